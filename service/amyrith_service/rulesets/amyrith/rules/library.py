"""Amyrith's categories of the library. Other chapters add theirs as `CATEGORIES`."""

from collections import Counter
from functools import cache
from typing import Annotated, Any

from msgspec.structs import asdict, replace
from pydantic import Field

from ....rules import Name, Refusal
from ....rules.creatures import MOST_AT_ONCE
from ....rules.library import Bestiary, Category, Entry
from ....rules.names import fold
from ....rules.schema import Schema
from ..parts import gather
from .args import AmyrithPlay
from .character.links import follow_entry, relinked_sheet
from .character.model import Figure
from .character.sheet import Armor, AutoDefense, AutoNext, Sheet, Weapon
from .gear.model import Drug, Item, Poison

# As they are listed. An import reads them in this order too, so each may name entries of earlier ones.
_ORDER = (
    "effect",
    "weapon",
    "armor",
    "item",
    "talent",
    "spell",
    "maneuver",
    "poison",
    "drug",
    "skill",
    "species",
    "creature",
    "encounter",
)


class Creature(Sheet, frozen=True, kw_only=True):
    """Unless it says otherwise, it defends itself and passes the turn on."""

    name: Name
    auto_defense: AutoDefense = "unowned"
    auto_next: AutoNext = "unowned"


class Encounter(Schema, frozen=True):
    """`creatures` are counts, by the names of the library's."""

    name: Name
    creatures: Annotated[dict[Name, Annotated[int, Field(ge=1, le=MOST_AT_ONCE)]], Field(max_length=MOST_AT_ONCE)] = {}
    hidden: bool = True

    def verify(self) -> None:
        if sum(self.creatures.values()) > MOST_AT_ONCE:
            raise Refusal("invalid", "encounter.count", field="creatures", most=MOST_AT_ONCE)


def _follow_creature(play: AmyrithPlay, before: Entry, after: Entry | None) -> None:
    for entry in ENCOUNTERS.entries(play):
        counts = entry.data.get("creatures", {})
        if after and fold(before.name) in map(fold, counts):
            followed: Counter[str] = Counter()
            for name, count in counts.items():
                followed[after.name if fold(name) == fold(before.name) else name] += count
            play.put(replace(entry, data=entry.data | {"creatures": dict(followed)}))


def _create(id: str, creature: Creature) -> Figure:
    sheet = Sheet(**{name: value for name, value in asdict(creature).items() if name != "name"})
    return Figure(id=id, name=creature.name, sheet=sheet, tp=sheet.max_tp, lp=sheet.max_lp)


def _entry_of(figure: Figure) -> Creature:
    return Creature(name=figure.name, **asdict(figure.sheet))


def _coating(weapon: Weapon) -> tuple[str, ...]:
    return ("poison",) if weapon.doses else ()


WEAPONS = Category("weapon", Weapon, carried="weapons", own=("equipped", "doses"), also_own=_coating)
ARMOR = Category("armor", Armor, carried="armor", own=("equipped",))
GOODS = Category("item", Item, carried="items", own=("count",), on_rename=follow_entry)
POISONS = Category(
    "poison", Poison, gm_only=True, on_rename=follow_entry, links=("poison", "cures"), link_details=("doses",)
)
DRUGS = Category("drug", Drug, on_rename=follow_entry, links=("drug",))
CREATURES = Bestiary(
    "creature", Creature, create=_create, entry_of=_entry_of, relink=relinked_sheet, on_rename=_follow_creature
)
ENCOUNTERS = Category("encounter", Encounter, gm_only=True)

CATEGORIES = (WEAPONS, ARMOR, GOODS, POISONS, DRUGS, CREATURES, ENCOUNTERS)


@cache
def categories() -> dict[str, Category[Any]]:
    found = {category.id: category for part in gather(__package__, "CATEGORIES").values() for category in part}
    return {id: found[id] for id in sorted(found, key=_ORDER.index)}
