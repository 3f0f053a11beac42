"""The parts that results are made of, and the notes that several chapters write."""

from typing import Literal

from ....rules import Note, Who
from .statuses.status_table import StatusId
from .values import Attribute, DamageType, Element, Value

Outcome = Literal["critical", "success", "failure", "botch", "impossible"]


class Term(Value, frozen=True, gc=False):
    """One number in a sum, and why. `name` is the table's own word for it, such as an armour's."""

    reason: str
    value: int
    name: str | None = None


Terms = tuple[Term, ...]


def total(terms: Terms) -> int:
    # Quicker than `sum` on so few, and this is the rules' most frequent call.
    added = 0
    for term in terms:
        added += term.value
    return added


class Trial(Value, frozen=True):
    """A check that is ready to be rolled: `pool` adds up to its dice, and 4, `rank` and `modifiers` to its target."""

    who: Who
    attribute: Attribute
    skill: str | None
    rank: int
    pool: Terms
    modifiers: Terms
    ignore_sight: bool = False


class Roll(Value, frozen=True):
    dice: tuple[int, ...]
    target: int
    successes: int
    outcome: Outcome
    trial: Trial

    @property
    def passed(self) -> bool:
        return self.successes > 0

    @property
    def score(self) -> int:
        """What it counts against an opponent or towards a total."""
        return self.successes if self.outcome == "botch" else max(self.successes, 0)


class Breakdown(Value, frozen=True):
    """`parts` add up to the damage before armour; with `reductions`, to what is taken."""

    type: DamageType
    parts: Terms
    reductions: Terms
    element: Element | None = None
    toxicity: int = 0


class Damage(Value, frozen=True):
    amount: int
    taken: int
    breakdown: Breakdown


class Gained(Note, frozen=True, kw_only=True, tag="gained"):
    status: StatusId
    value: int = 0
    rounds: int = 0
    koer: int = 0
    gew: int = 0


class Ended(Note, frozen=True, kw_only=True, tag="ended"):
    status: StatusId


class Immune(Note, frozen=True, kw_only=True, tag="immune"):
    status: StatusId


class Saved(Note, frozen=True, kw_only=True, tag="save"):
    against: StatusId
    roll: Roll


class SaveDue(Note, frozen=True, kw_only=True, tag="save_due"):
    harder: int


class Collapsed(Note, frozen=True, kw_only=True, tag="collapse"):
    """The W12 of a character whose LP have run out."""

    dice: tuple[int, ...]
    endurance: int


class Ticked(Note, frozen=True, kw_only=True, tag="tick"):
    cause: str
    amount: int
    taken: int
    times: int = 1


class Change(Value, frozen=True, gc=False):
    before: int
    after: int
    limit: int


class Health(Note, frozen=True, kw_only=True, tag="health"):
    audience = "owners"

    tp: Change
    lp: Change
    load: Change
    death_in: int | None = None
