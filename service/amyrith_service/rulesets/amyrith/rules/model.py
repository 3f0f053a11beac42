"""A character as it is stored. This is a stored format: add fields with defaults, and never rename one.

Moments (`next_hour`, `until`, `last_use`, ...) are on the table's `Elapsed` timeline, not in world time.
"""

from typing import Literal

from msgspec import Struct, field

from ....rules import Character

Attribute = Literal["aus", "gew", "koer", "fin", "int", "wah", "cha", "bil", "rea", "wil"]
DamageType = Literal["physical", "thermal", "toxic"]
Element = Literal["fire", "cold", "lightning"]
ArmorKind = Literal["natural", "worn", "magic"]
ArmorClass = Literal["light", "medium", "heavy"]
AilmentKind = Literal["poison", "disease"]
HabitKind = Literal["physical", "mental"]
StatusId = Literal[
    "bleeding",
    "burning",
    "stunned",
    "panicked",
    "unconscious",
    "frostbitten",
    "shocked",
    "crippled",
    "dying",
    "prone",
    "restrained",
    "asleep",
    "surprised",
    "frozen_solid",
    "poisoned",
    "severely_poisoned",
    "dead",
]


class Value(Struct, frozen=True, omit_defaults=True):
    """An immutable part of a stored item or a result."""


class Armor(Value, frozen=True):
    name: str
    kind: ArmorKind
    physical: int = 0
    thermal: int = 0
    armor_class: ArmorClass = field(default="light", name="class")
    encumbrance: int = 0


class Crippling(Value, frozen=True):
    koer: int = 0
    gew: int = 0


class Effects(Value, frozen=True):
    """The X of each status that a hit may cause; 0 is none."""

    bleeding: int = 0
    burning: int = 0
    stunned: int = 0
    frostbitten: int = 0
    shocked: int = 0
    panicked: int = 0
    crippled: Crippling | None = None


class Weapon(Value, frozen=True):
    name: str
    skill: str
    damage: int | str
    type: DamageType | None = None
    element: Element | None = None
    material: str | None = None
    penetration: int = 0
    effects: Effects | None = None
    toxicity: int = 0
    ranged: bool = False


class Weakness(Value, frozen=True):
    element: Element | None = None
    material: str | None = None
    factor: int = 2
    bonus: int = 0


class Sheet(Value, frozen=True):
    level: int
    # Holds `rea` and `wil` only if the sheet sets them directly.
    attributes: dict[Attribute, int]
    skills: dict[str, int]
    armor: tuple[Armor, ...]
    weapons: tuple[Weapon, ...]
    action_points: int = 2
    social: bool = False
    dark_vision: bool = False
    capacity_bonus: int = 0
    weaknesses: tuple[Weakness, ...] = ()

    @property
    def max_tp(self) -> int:
        attributes = self.attributes
        return attributes["gew"] + attributes["aus"] + 2 * attributes["koer"] + self.level

    @property
    def max_lp(self) -> int:
        return 3 * self.attributes["aus"]

    @property
    def capacity(self) -> int:
        return self.attributes["aus"] + self.capacity_bonus


class Status(Value, frozen=True):
    value: int = 0
    # 0 for a status that does not run out. For `dying`, the rounds until the next LP goes.
    rounds: int = 0
    # Gained in the current round, whose end does not count yet.
    fresh: bool = False
    koer: int = 0
    gew: int = 0
    healing_left: int = 0


class StunDue(Value, frozen=True):
    """The save that this round's stunning hits call for."""

    value: int
    damage: int


class Ailment(Value, frozen=True):
    """A named poison or disease."""

    name: str
    kind: AilmentKind = "poison"
    level: int = 0
    until: int | None = None
    active: bool = False
    attributes: dict[Attribute, int] = {}
    checks: int = 0


class Toxins(Value, frozen=True):
    load: int = 0
    next_hour: int | None = None
    ailments: tuple[Ailment, ...] = ()
    # A view knows no clock, so it counts what is left from this moment, which lags by less than an hour.
    as_of: int = 0


class Habit(Value, frozen=True):
    points: int = 0
    withdrawal: int = 0


class Substance(Value, frozen=True):
    name: str
    kind: HabitKind
    uses: int
    last_use: int


class Interval(Value, frozen=True):
    """The time after a resistance roll in which weaker substances call for none."""

    level: int
    since: int
    until: int


class Addiction(Value, frozen=True):
    last_use: int
    # Full weeks without a use that have already cost a point.
    clean_weeks: int = 0
    physical: Habit = Habit()
    mental: Habit = Habit()
    substances: tuple[Substance, ...] = ()
    interval: Interval | None = None


class Choice(Value, frozen=True):
    """The armour or spell that a character relies on, and the combat round in which it was picked."""

    name: str
    combat: str | None = None
    round: int = 0


NO_TOXINS = Toxins()


class Figure(Character, frozen=True, kw_only=True):
    sheet: Sheet
    tp: int
    lp: int
    statuses: dict[StatusId, Status] = {}
    stun_due: StunDue | None = None
    # None while untreated; otherwise the extra LP that the treatment has yet to give.
    treatment: int | None = None
    choices: dict[ArmorKind, Choice] = {}
    toxins: Toxins = NO_TOXINS
    addiction: Addiction | None = None

    @property
    def dead(self) -> bool:
        return "dead" in self.statuses
