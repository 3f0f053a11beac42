"""What a table enters as a manoeuvre or a spell."""

from typing import Annotated, Literal

from pydantic import Field

from .....rules import Name, Refusal
from .....rules.ids import Id
from .....rules.library import Notes
from .....rules.ranks import require_distinct
from .....rules.schema import Schema
from ..damage.hit_effects import Effects
from ..notation import require_check
from ..values import Attribute, BonusDice, CheckText, DamageType, Element, Meters, Modifier, Points, Rank

MOST_UPGRADES = 8

ActionPoints = Annotated[int, Field(ge=0, le=20)]
ManeuverKind = Literal["attack", "defense", "movement", "other"]
Count = Annotated[int, Field(ge=1, le=30)]


class Maneuver(Schema, frozen=True):
    """`cost` is exhaustion. `damage`, `penetration` and `effects` are added to the weapon's.

    One that is no attack is an action of its own: its custom effects go on whoever takes it and passes its `check`.
    """

    name: Name
    kind: ManeuverKind = "attack"
    check: CheckText | None = None
    ap: ActionPoints = 1
    cost: Points = 0
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    damage: Modifier = 0
    penetration: Points = 0
    effects: Effects | None = None
    notes: Notes = ""
    id: Id = ""

    def verify_notation(self, stored: bool) -> None:
        require_check(self.check, "check", stored)

    def verify(self) -> None:
        if self.check and self.kind == "attack":
            raise Refusal("invalid", "maneuver.attack_with_check", field="kind")


class Upgrade(Schema, frozen=True):
    """Each time that it is bought, at `most`, it costs `successes` and adds the rest."""

    name: Name
    successes: Count = 1
    most: Count | None = None
    damage: Points = 0
    heal: Points = 0
    rounds: Rank = 0


class Spell(Schema, frozen=True):
    """`cost` is exhaustion, and `resist` the check with which a target may withstand it."""

    name: Name
    skills: Annotated[tuple[Name, ...], Field(min_length=1, max_length=10)]
    attribute: Attribute = "int"
    modifier: Modifier = 0
    ap: ActionPoints = 1
    cost: Points = 0
    range: Meters | None = None
    radius: Meters | None = None
    resist: CheckText | None = None
    damage: Points = 0
    type: DamageType | None = None
    element: Element | None = None
    penetration: Points = 0
    heal: Points = 0
    effects: Effects | None = None
    upgrades: Annotated[tuple[Upgrade, ...], Field(max_length=MOST_UPGRADES)] = ()
    notes: Notes = ""
    id: Id = ""

    def verify_notation(self, stored: bool) -> None:
        require_check(self.resist, "resist", stored)

    def verify(self) -> None:
        require_distinct((upgrade.name for upgrade in self.upgrades), "upgrades")


def require_lasting(spell: Spell, within: str = "") -> None:
    """This is no part of `verify`, which also sees spells whose secret effects have been left out."""
    lasting = spell.effects and any(effect.rounds or effect.seconds for effect in spell.effects.custom)
    for index, upgrade in enumerate(spell.upgrades):
        if upgrade.rounds and not lasting:
            raise Refusal("invalid", "spell.nothing_to_lengthen", field=f"{within}upgrades.{index}.rounds")
