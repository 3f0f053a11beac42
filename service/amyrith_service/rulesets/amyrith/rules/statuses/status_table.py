"""Every status, defined once. A new one also needs its words in `messages/statuses.*.toml`, and its icon.

At a round's end the statuses tick, are saved against and count down in the order of this table.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ..character.changes import Change, Subject
from ..values import PHYSICAL, Attribute, DamageType

Deed = Literal["acting", "attacking"]
"""Whoever cannot attack can only defend themselves and move."""
Number = Literal["value", "koer", "gew"]
"""One of a running status's numbers."""


@dataclass(frozen=True)
class Bite:
    """What a tick does. `damage` meets armour, `loss` does not, and `life` passes TP as well.

    Without an `amount` it is the status's value, which then `fades` by so much.
    """

    kind: Literal["damage", "loss", "life"]
    amount: int | None = None
    type: DamageType = "physical"
    fades: int = 0
    every: int = 1


@dataclass(frozen=True, kw_only=True)
class StatusRule:
    icon: str
    """A file in the module's `icons`."""
    lasts: Literal["x_rounds", "x_ticks", "x_rounds_or_open", "next_round", "this_round", "open", "load"]
    """Rounds count from the next one on, ticks from this one. `open` is until it is cleared, and `load` follows the
    toxic load."""
    stacks: Literal["longer", "plus_one", "hotter", "stronger", "never"]
    """Gained again: the longer one stays; both numbers rise by 1; the higher value stays, the newer (`hotter`) or the
    older (`stronger`) of equals; nothing happens."""
    value: Literal["x", "hit"] | None = None
    """Its strength: its X, or the damage of the hit less 1."""
    changes: tuple[Change, ...] = ()
    lowers: Mapping[Subject, Number] = field(default_factory=dict)
    """Changes that go by its own numbers."""
    tick: Bite | None = None
    save: Attribute | None = None
    """With Belastbarkeit and harder by its value, it is shaken off at a round's end."""
    on_hit: Literal["wound", "any", "save"] | None = None
    """A hit can cause it: if damage passes the armour, always, or through a save at the round's end."""
    brings: "tuple[StatusId, ...]" = ()
    helpless: bool = False
    forbids: Deed | None = None
    grave: bool = False
    loses_steps: bool = False
    """In a combat its bearer is passed over, though nothing forbids them to act."""

    def __post_init__(self) -> None:
        goes_by_value = self.lowers or self.save or (self.tick and self.tick.amount is None)
        if not self.value and (goes_by_value or self.stacks in ("plus_one", "hotter", "stronger")):
            raise ValueError(f"The status with the icon {self.icon} needs a value")
        if self.lasts == "x_ticks" and not self.tick:
            raise ValueError(f"The status with the icon {self.icon} needs a tick")

    @property
    def skips_steps(self) -> bool:
        return self.loses_steps or self.forbids == "acting"

    @property
    def counts(self) -> bool:
        """Whether it runs out after its `rounds`."""
        return self.lasts in ("x_rounds", "x_ticks", "x_rounds_or_open", "next_round")

    @property
    def numbers(self) -> tuple[Number, ...]:
        """Those that a reader needs besides the rounds."""
        return ("value",) if self.tick and self.tick.amount is None else tuple(self.lowers.values())


def _lower(points: int, *subjects: Subject) -> tuple[Change, ...]:
    return tuple(Change(subject, -points) for subject in subjects)


STATUSES: dict[str, StatusRule] = {
    "bleeding": StatusRule(
        icon="drop", lasts="x_ticks", stacks="plus_one", value="x", tick=Bite("loss"), on_hit="wound"
    ),
    "burning": StatusRule(
        icon="flame",
        lasts="x_ticks",
        stacks="hotter",
        value="hit",
        tick=Bite("damage", type="thermal", fades=1),
        on_hit="any",
    ),
    "stunned": StatusRule(
        icon="stars", lasts="next_round", stacks="longer", value="x", lowers={"action_points": "value"}, on_hit="save"
    ),
    "panicked": StatusRule(
        icon="panic", lasts="x_rounds", stacks="longer", value="x", save="wil", on_hit="any", forbids="attacking"
    ),
    "unconscious": StatusRule(
        icon="sleep", lasts="x_rounds_or_open", stacks="longer", brings=("prone",), helpless=True, forbids="acting"
    ),
    "frostbitten": StatusRule(
        icon="snow",
        lasts="x_rounds",
        stacks="longer",
        changes=_lower(1, *PHYSICAL) + _lower(4, "initiative"),
        on_hit="wound",
    ),
    "shocked": StatusRule(
        icon="bolt", lasts="x_rounds", stacks="longer", changes=_lower(2, "koer", "gew"), on_hit="wound"
    ),
    "crippled": StatusRule(
        icon="crutch", lasts="open", stacks="stronger", value="x", lowers={"koer": "koer", "gew": "gew"}, on_hit="wound"
    ),
    "dying": StatusRule(icon="pulse", lasts="open", stacks="never", tick=Bite("life", 1, every=3), grave=True),
    "prone": StatusRule(icon="down", lasts="open", stacks="never", changes=_lower(2, "ranged_against")),
    "cover": StatusRule(icon="wall", lasts="open", stacks="stronger", value="x", lowers={"ranged_against": "value"}),
    "restrained": StatusRule(icon="rope", lasts="open", stacks="never", helpless=True),
    "asleep": StatusRule(icon="moon", lasts="open", stacks="never", helpless=True, forbids="acting"),
    "surprised": StatusRule(icon="alert", lasts="this_round", stacks="never", helpless=True, loses_steps=True),
    "frozen_solid": StatusRule(icon="ice", lasts="open", stacks="never", helpless=True, forbids="acting"),
    "poisoned": StatusRule(icon="flask", lasts="load", stacks="never", changes=_lower(1, "wah")),
    "severely_poisoned": StatusRule(
        icon="poison", lasts="load", stacks="never", changes=_lower(1, "wah", "gew", "koer")
    ),
    "dead": StatusRule(icon="skull", lasts="open", stacks="never", forbids="acting", grave=True),
}

if TYPE_CHECKING:
    StatusId = str
    Avoidable = str
else:
    StatusId = Literal[tuple(STATUSES)]
    # Those to which a character can be immune.
    Avoidable = Literal[tuple(id for id, rule in STATUSES.items() if not rule.grave)]

HIT_STATUSES = tuple(id for id, rule in STATUSES.items() if rule.on_hit)
