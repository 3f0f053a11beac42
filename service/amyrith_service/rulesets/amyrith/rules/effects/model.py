"""What a table enters as an effect or a talent, and what a character keeps of a running one."""

from typing import Annotated, Literal

from pydantic import Field

from .....rules import Name, Refusal
from .....rules.ids import Id
from .....rules.library import Notes
from .....rules.names import fold
from .....rules.schema import Schema
from ..character.changes import Change
from ..notation import require_check
from ..values import MOST_X, CheckText, DamageType, Large, Points, X

MOST_CHANGES = 10
MOST_EFFECTS = 20
LONGEST = 100 * 365 * 86_400

Icon = Literal[
    "boon",
    "bane",
    "shield",
    "flame",
    "snow",
    "bolt",
    "drop",
    "flask",
    "poison",
    "pulse",
    "stars",
    "moon",
    "rope",
    "anchor",
    "alert",
]
Changes = Annotated[tuple[Change, ...], Field(max_length=MOST_CHANGES)]


class Tick(Schema, frozen=True):
    """One of `damage`, which meets armour, `loss`, which does not, and `heal`, which is magic."""

    every: Literal["round", "hour"]
    damage: Points = 0
    loss: Points = 0
    heal: Points = 0
    type: DamageType | None = None

    def verify(self) -> None:
        if sum(map(bool, (self.damage, self.loss, self.heal))) != 1:
            raise Refusal("invalid", "effect.one_tick", field="damage")


class Effect(Schema, frozen=True):
    """Without `rounds` or `seconds` it lasts until it is removed. `save` is a check that shakes it off."""

    name: Name
    changes: Changes = ()
    rounds: Annotated[int, Field(ge=1, le=MOST_X)] | None = None
    seconds: Annotated[int, Field(ge=1, le=LONGEST)] | None = None
    tick: Tick | None = None
    save: CheckText | None = None
    icon: Icon | None = None
    secret: bool = False

    def verify_notation(self, stored: bool) -> None:
        require_check(self.save, "save", stored)

    def verify(self) -> None:
        _require_name(self.name)
        if self.rounds and self.seconds:
            raise Refusal("invalid", "effect.two_durations", field="seconds")


class Talent(Schema, frozen=True):
    """An effect that is part of the sheet."""

    name: Name
    changes: Changes = ()
    tick: Tick | None = None
    icon: Icon | None = None
    secret: bool = False
    notes: Notes = ""
    id: Id = ""

    def verify(self) -> None:
        _require_name(self.name)

    @property
    def effect(self) -> Effect:
        return Effect(self.name, self.changes, tick=self.tick, icon=self.icon, secret=self.secret)


class Running(Schema, frozen=True):
    """It counts what is left and not moments, so it needs no clock to be shown, saved or undone. 0 is no end."""

    effect: Effect
    rounds: X = 0
    # Gained in the current round, whose end does not count yet.
    fresh: bool = False
    seconds: Large = 0
    # The seconds until its next hourly tick.
    next_hour: Large = 0
    # A secret talent as 0.1.0 stored it: its protection is natural, and it outlasts death.
    innate: bool = False


def _require_name(name: str) -> None:
    if not fold(name):
        raise Refusal("invalid", "empty", field="name")
