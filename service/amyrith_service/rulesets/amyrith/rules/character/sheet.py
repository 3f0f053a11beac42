"""A character's sheet: stored, shown in its view, and the arguments of `character.put`.

This is a stored format. A new field needs a default, its label, and a place in the form.
"""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Raw, field, json
from msgspec.structs import asdict
from pydantic import Field

from .....rules import Name, Refusal
from .....rules.ids import Id, SkillIds
from .....rules.library import Notes
from .....rules.ranks import require_distinct
from .....rules.schema import Schema
from .....rules.secrets import holds_mark, marked_in
from ..damage.hit_effects import Effects
from ..effects.model import Effect, Talent
from ..gear.model import Cost, Count, Item
from ..magic.model import Maneuver, Spell
from ..notation import parse_damage, with_plain_numbers
from ..statuses.status_table import Avoidable
from ..values import (
    Amount,
    ArmorClass,
    ArmorKind,
    Attribute,
    DamageType,
    Element,
    Meters,
    Points,
    Price,
    Rank,
    Score,
    half,
)

MOST_SKILLS = 300
USUAL_SPEED = 6
MOST_WEALTH = 10**12
CARRIERS = ("weapons", "items", "maneuvers", "spells")
"""The sheet's fields whose rows may carry effects."""
DERIVED: dict[Attribute, tuple[Attribute, Attribute]] = {"rea": ("int", "wah"), "wil": ("int", "aus")}

Base = Annotated[Score, Field(default=1)]
AutoDefense = Literal["ask", "unowned", "best", "dodge", "parry", "none"]
AutoNext = Literal["never", "unowned", "always"]
Wealth = Annotated[int, Field(ge=0, le=MOST_WEALTH)]
DamageText = Annotated[str, Field(min_length=1, max_length=60)]


class Attributes(Schema, frozen=True):
    """`rea` and `wil` are derived unless they are given."""

    aus: Base
    gew: Base
    koer: Base
    fin: Base
    int: Base
    wah: Base
    cha: Base
    bil: Base
    rea: Score | None = None
    wil: Score | None = None


class Armor(Schema, frozen=True):
    name: Name
    kind: ArmorKind
    physical: Points = 0
    thermal: Points = 0
    armor_class: ArmorClass = field(default="light", name="class")
    encumbrance: Rank = 0
    equipped: bool = True
    price: Price | None = None
    id: Id = ""


class Weapon(Schema, frozen=True):
    """`poison` is a name in the library, which lasts for `doses` hits or for ever. `ammunition` is an item's name."""

    name: Name
    skill: Name
    damage: Amount | DamageText
    type: DamageType | None = None
    element: Element | None = None
    material: Name | None = None
    penetration: Points = 0
    effects: Effects | None = None
    toxicity: Points = 0
    ranged: bool = False
    range: Meters | None = None
    ammunition: Name | None = None
    reload: Cost = 0
    poison: Name | None = None
    doses: Count | None = None
    natural: bool = False
    equipped: bool = True
    price: Price | None = None
    id: Id = ""

    def verify_notation(self, stored: bool) -> None:
        damage = with_plain_numbers(self.damage) if stored and isinstance(self.damage, str) else self.damage
        if parse_damage(damage) is None:
            raise Refusal("invalid", "damage_unreadable", field="damage", text=self.damage)


class Weakness(Schema, frozen=True):
    element: Element | None = None
    material: Name | None = None
    factor: Annotated[int, Field(ge=1, le=10)] = 2
    bonus: Points = 0

    def verify(self) -> None:
        if not (self.element or self.material):
            raise Refusal("invalid", "weakness_to_nothing")


class Resistance(Schema, frozen=True):
    """Damage that has any of these is multiplied by `factor`; 0 is immune."""

    type: DamageType | None = None
    element: Element | None = None
    material: Name | None = None
    factor: Annotated[float, Field(ge=0, le=1)] = 0.5

    def verify(self) -> None:
        if not (self.type or self.element or self.material):
            raise Refusal("invalid", "resistance_to_nothing", field="type")


class Sheet(Schema, frozen=True, dict=True):
    level: Annotated[Points, Field(default=1)]
    attributes: Annotated[Attributes, Field(default=Attributes(1, 1, 1, 1, 1, 1, 1, 1))]
    skills: Annotated[dict[Name, Rank], Field(default={}, max_length=MOST_SKILLS)]
    armor: Annotated[tuple[Armor, ...], Field(default=(), max_length=50)]
    weapons: Annotated[tuple[Weapon, ...], Field(default=(), max_length=50)]
    action_points: Annotated[int, Field(ge=2, le=20)] = 2
    # None is the usual speed. A float as the default would be stored with every sheet.
    speed: Meters | None = None
    social: bool = False
    dark_vision: bool = False
    capacity_bonus: Rank = 0
    weaknesses: Annotated[tuple[Weakness, ...], Field(max_length=20)] = ()
    # `unowned` is for new creatures: the best defence, or moving on, for as long as no player owns the character.
    auto_defense: AutoDefense = "ask"
    auto_next: AutoNext = "never"
    items: Annotated[tuple[Item, ...], Field(max_length=300)] = ()
    money: Wealth = 0
    xp: Wealth = 0
    species: Annotated[str, Field(max_length=200)] = ""
    notes: Notes = ""
    talents: Annotated[tuple[Talent, ...], Field(max_length=50)] = ()
    resistances: Annotated[tuple[Resistance, ...], Field(max_length=20)] = ()
    immune_to: Annotated[tuple[Avoidable, ...], Field(max_length=50)] = ()
    maneuvers: Annotated[tuple[Maneuver, ...], Field(max_length=50)] = ()
    spells: Annotated[tuple[Spell, ...], Field(max_length=100)] = ()
    skill_ids: SkillIds = {}

    def verify(self) -> None:
        require_distinct(self.skills, "skills")
        for named in CARRIERS:
            require_distinct((entry.name for entry in getattr(self, named)), named)
        for secret in (False, True):
            require_distinct((talent.name for talent in self.talents if talent.secret == secret), "talents")

    # A sheet outlives many hits, so what takes a walk through it is worked out once.

    @cached_property
    def base(self) -> dict[Attribute, int]:
        """All ten attributes, unmodified."""
        values: dict[Attribute, int] = asdict(self.attributes)  # type: ignore[assignment]
        for attribute, (first, second) in DERIVED.items():
            if values[attribute] is None:
                values[attribute] = half(values[first] + values[second])
        return values

    @cached_property
    def equipped(self) -> tuple[Armor, ...]:
        return tuple(piece for piece in self.armor if piece.equipped)

    @cached_property
    def worn(self) -> tuple[Armor, ...]:
        return tuple(piece for piece in self.equipped if piece.kind == "worn")

    @cached_property
    def encumbrance(self) -> int:
        return sum(piece.encumbrance for piece in self.worn)

    @cached_property
    def innate(self) -> tuple[Effect, ...]:
        """The talents that change a number."""
        return tuple(talent.effect for talent in self.talents if talent.changes)

    @cached_property
    def ticking(self) -> tuple[Effect, ...]:
        return tuple(talent.effect for talent in self.talents if talent.tick)

    @cached_property
    def secret_effects(self) -> tuple[tuple[Effect, str | None], ...]:
        """Each with the name of its carrier. A talent has none."""
        if not holds_mark(bytes(self.encoded)):
            return ()
        carried = [(effect, row.name) for rows in CARRIERS for row in getattr(self, rows) for effect in marked_in(row)]
        return (*carried, *((talent.effect, None) for talent in self.talents if talent.secret))

    @cached_property
    def encoded(self) -> Raw:
        return Raw(bytes(memoryview(json.encode(self))))

    @property
    def max_tp(self) -> int:
        attributes = self.attributes
        return attributes.gew + attributes.aus + 2 * attributes.koer + self.level

    @property
    def move_meters(self) -> float:
        return USUAL_SPEED if self.speed is None else self.speed

    @property
    def max_lp(self) -> int:
        return 3 * self.attributes.aus
