"""What a table stores. All of this is a released format: add fields with defaults, and rename none."""

from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType
from pydantic import Field

from amyrith_protocol import Visibility

from ....rules import Character, Entity, Name, Options, Play, Prompt, Secrecy, Who
from ....rules.ids import SkillIds
from ....rules.schema import Schema

SIDES = 10
BASE_DICE = 2
MOST = 100
"""The limit of a defence, a stock of dice, and a ship's values."""
MOST_NAMES = 200
MOST_SCRATCHES = 10_000

LOWEST_SUCCESS = {"over_the_top": 5, "heroic": 6, "normal": 7, "dark": 8, "horror": 9}

Amount = Annotated[int, Field(ge=0, le=MOST)]
Rank = Annotated[int, Field(ge=0, le=50)]
AttributeValue = Annotated[int, Field(ge=1, le=5)]
Attributes = Annotated[dict[Name, AttributeValue], Field(max_length=MOST_NAMES)]
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_NAMES)]


class Campaign(Options):
    tone: Literal["over_the_top", "heroic", "normal", "dark", "horror"] = "normal"
    campaign: Literal["beginner", "heroes"] = "beginner"
    skill_points: Annotated[int, Field(ge=0, le=100_000)] = 0
    cannons_shake: bool = True


class Ship(Schema, frozen=True):
    cannons: Amount
    crew: Annotated[Amount, Field(default=0)]
    equipment: Annotated[Amount, Field(default=0)]
    gunwale: Annotated[Amount, Field(default=0)]


class Guard(Schema, frozen=True):
    """The points that a passive defence has lost. `pressure` stays for the fight, and is a ship's damage.

    Points lost to shots are `shaken` in the round of the shot, `fading` in the next one, and then come back.
    """

    pressure: Amount = 0
    shaken: Amount = 0
    fading: Amount = 0


class Fighter(Character, frozen=True, kw_only=True):
    """A person, or with `ship` a vessel. The fields up to `ship` are the sheet, and the others the state."""

    attributes: Attributes = {}
    skills: Annotated[dict[Name, Rank], Field(max_length=MOST_NAMES)] = {}
    skill_ids: SkillIds = {}
    defense: Amount = 0
    maneuvers: Names = ()
    ship: Ship | None = None

    guard: Guard = Guard()
    defeated: bool = False
    drama: Amount = 0
    pool: Amount = 0
    scratches: Annotated[int, Field(ge=0, le=MOST_SCRATCHES)] = 0
    # The manoeuvres that this character has faced in this fight, whoever used them.
    seen: Names = ()

    @property
    def shaken_by(self) -> int:
        return self.guard.shaken + self.guard.fading

    @property
    def defense_left(self) -> int:
        return max(self.defense - self.guard.pressure - self.shaken_by, 0)

    @property
    def disabled(self) -> bool:
        return self.ship is not None and self.guard.pressure >= max(self.defense, 1)


_OWN = Fighter.__struct_fields__[len(Character.__struct_fields__) :]
SHEET, STATE = _OWN[: _OWN.index("guard")], _OWN[_OWN.index("guard") :]

Table = Play[Fighter, Campaign]


class Pool(Struct, frozen=True):
    """Where a roll's dice come from. `value` is the rank of the skill `name`, or the value of that attribute."""

    name: str
    value: int
    attribute: bool = False
    surprise: int = 0
    spent: int = 0
    drama: int = 0

    @property
    def size(self) -> int:
        return (0 if self.attribute else BASE_DICE) + self.value + self.surprise + self.spent + self.drama


class Roll(Struct, frozen=True):
    """`lowest` is the lowest face that succeeded when it was rolled; `user` and `visibility` say who may see it."""

    pool: Pool
    faces: tuple[int, ...]
    lowest: int
    visibility: Visibility = "public"
    user: str | None = None
    entered: bool | UnsetType = UNSET

    @property
    def secrecy(self) -> Secrecy | None:
        if self.visibility == "public":
            return None
        return Secrecy(None, self.user) if self.visibility == "blind" else Secrecy(self.user)

    @property
    def successes(self) -> int:
        return sum(face >= self.lowest for face in self.faces)


class Task(Struct, frozen=True, tag="task"):
    difficulty: int
    landing: bool = False


class Thrust(Struct, frozen=True, tag="thrust"):
    """An attack, with what it has done so far. `guard` is the target's afterwards, and `pending` the open choice."""

    target: str
    maneuver: str
    bank: int | Literal["ask"]
    banked: int = 0
    scratches: int = 0
    hit: bool = False
    guard: Guard = Guard()
    pending: str | None = None
    # The event that first rolled it.
    begun: int | None = None


class Shot(Struct, frozen=True, tag="shot"):
    """The first `harmless` successes cost no defence; None if none does. `lost` points are already taken."""

    target: str
    cannon: bool
    harmless: int | None
    lost: int = 0
    guard: Guard = Guard()


class Helm(Struct, frozen=True, tag="helm"):
    ship: str


Purpose = Task | Thrust | Shot | Helm


GM_ONLY = "\ngm"


class LastRoll(Entity, frozen=True, kw_only=True):
    """The roll to which the character `id` could add drama dice. Kept apart, so that rolling changes no character.

    The id of one that the GM rolled unseen ends in `GM_ONLY`, or it would show in taking the place of a known one.
    """

    kind = "last_roll"
    most = 2 * Character.most

    seq: int
    roll: Roll
    purpose: Purpose


class BankChoice(Prompt, frozen=True, kw_only=True):
    """An attack that waits to hear how many of its tens go into the combat pool."""

    kind = "bank"

    attacker: Who
    target: Who
    roll: Roll
    thrust: Thrust
    most_banked: int
    drama_roll: int | None = None


class Steering(Entity, frozen=True, kw_only=True):
    """The bonus dice that the event `seq` won for the next broadside of the ship `id`."""

    kind = "steering"
    most = Character.most

    seq: int
    bonus: int
