"""Items, poisons and drugs, as sheets and the library hold them. This is a stored format."""

from typing import Annotated, Literal

from pydantic import Field

from .....rules import Name
from .....rules.ids import Id
from .....rules.library import Notes, in_library
from .....rules.schema import Schema
from ..damage.hit_effects import Effects
from ..values import MOST_POINTS, AilmentKind, Amount, Attribute, HabitKind, Hours, Points, Price, Score

Carrier = Literal["smoke", "alcohol", "fat", "focus", "resin", "powder", "blood"]
Count = Annotated[int, Field(ge=1, le=MOST_POINTS)]
PoisonName = Annotated[Name, in_library("poison")]
DrugName = Annotated[Name, in_library("drug")]
Cost = Annotated[int, Field(ge=0, le=20)]


class Use(Schema, frozen=True):
    """What using one up does. `poison` and `drug` are names in the library. On a weapon it lasts `doses` hits."""

    heal: Amount = 0
    toxicity: Points = 0
    detox: Amount = 0
    cures: Name | None = None
    effects: Effects | None = None
    poison: PoisonName | None = None
    doses: Count = 1
    drug: DrugName | None = None
    ap: Cost = 1


class Item(Schema, frozen=True):
    name: Name
    count: Annotated[Count, Field(default=1)]
    notes: Notes = ""
    use: Use | None = None
    price: Price | None = None
    id: Id = ""


class Poison(Schema, frozen=True):
    """A poison or disease. Without `hours` it lasts until it is cured. `attributes` and `checks` are penalties."""

    name: Name
    toxicity: Points
    hours: Hours | None = None
    kind: AilmentKind = "poison"
    level: Score = 0
    attributes: Annotated[dict[Attribute, Score], Field(max_length=10)] = {}
    checks: Score = 0
    secret: bool = False


class Drug(Schema, frozen=True):
    name: Name
    kind: HabitKind
    level: Score
    carrier: Carrier
    toxicity: Points = 0
    secret: bool = False
