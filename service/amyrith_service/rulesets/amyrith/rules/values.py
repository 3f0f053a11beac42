"""The game's fixed choices, and the bounds of its numbers."""

from typing import Annotated, Literal

from msgspec import Struct
from pydantic import Field

MOST_POINTS = 1_000_000
MOST_X = 1000
LARGEST_POOL = 60
MOST_BONUS_DICE = 30

Attribute = Literal["aus", "gew", "koer", "fin", "int", "wah", "cha", "bil", "rea", "wil"]
DamageType = Literal["physical", "thermal", "toxic"]
Element = Literal["fire", "cold", "lightning"]
ArmorKind = Literal["natural", "worn", "magic"]
ArmorClass = Literal["light", "medium", "heavy"]
AilmentKind = Literal["poison", "disease"]
HabitKind = Literal["physical", "mental"]

PHYSICAL: tuple[Attribute, ...] = ("aus", "gew", "koer")
MENTAL: tuple[Attribute, ...] = ("fin", "int", "wah")

Amount = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Price = Annotated[int, Field(ge=0, le=10**9)]
Points = Annotated[int, Field(ge=0, le=1000)]
Rank = Annotated[int, Field(ge=0, le=100)]
Score = Annotated[int, Field(ge=0, le=30)]
X = Annotated[int, Field(ge=0, le=MOST_X)]
Modifier = Annotated[int, Field(ge=-100, le=100)]
BonusDice = Annotated[int, Field(ge=-MOST_BONUS_DICE, le=MOST_BONUS_DICE)]
Hours = Annotated[float, Field(gt=0, le=1_000_000)]
Meters = Annotated[float, Field(ge=0, le=100_000)]
Distance = Annotated[float, Field(ge=0, le=10**9)]
Large = Annotated[int, Field(ge=0, le=10**16)]
Moment = Annotated[int, Field(ge=-(10**17), le=10**17)]
CheckText = Annotated[str, Field(min_length=1, max_length=300, json_schema_extra={"format": "check"})]
ItemId = Annotated[str, Field(min_length=1, max_length=40)]


class Value(Struct, frozen=True, omit_defaults=True):
    """An immutable part of a stored entity or a result that is never an argument."""


def half(value: int) -> int:
    """Rounded up."""
    return (value + 1) // 2
