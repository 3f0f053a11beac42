"""What a hero can choose from: the library's entries, or the examples while it has none of their kind."""

from typing import Annotated, Any

from msgspec import Struct
from pydantic import Field

from .....rules import Name
from .....rules.creation import matches
from .....rules.ids import is_id, row_id
from .....rules.library import Category, Entry, secrets_of
from .....rules.names import fold, nearly
from .....rules.schema import Schema
from .....rules.sheets import Json
from ... import examples
from ..args import AmyrithPlay
from ..character.sheet import Armor
from ..effects.model import Talent
from ..library import categories
from ..values import Attribute

MOST_LISTED = 40


class Skill(Schema, frozen=True):
    """`attribute` is the one that it is usually rolled with."""

    name: Name
    attribute: Attribute | None = None


class Species(Schema, frozen=True):
    """`attributes` are changes, which cost no points."""

    name: Name
    attributes: Annotated[dict[Attribute, Annotated[int, Field(ge=-10, le=10)]], Field(max_length=10)] = {}
    dark_vision: bool = False
    social: bool = False
    armor: Annotated[tuple[Armor, ...], Field(max_length=10)] = ()
    talents: Annotated[tuple[Talent, ...], Field(max_length=10)] = ()


CATEGORIES = (Category("skill", Skill), Category("species", Species))


class Offer(Struct, frozen=True):
    thing: Any
    notes: str
    chosen: bool


class Shortlist(Struct, frozen=True):
    """`more` counts those that a search would find."""

    category: str
    offers: tuple[Offer, ...]
    more: int
    examples: bool


class Offers:
    """As players see them, whoever asks: the choice ends up on a player's sheet."""

    def __init__(self, play: AmyrithPlay) -> None:
        self._examples = examples.LIBRARY[play.state.settings.language]
        self._secrets = secrets_of(categories().values(), play.item)
        self._entries: dict[str, dict[str, Json]] = {id: {} for id in categories()}
        for entry in play.items(Entry):
            if not entry.gm_only:
                self._entries[entry.category][fold(entry.name)] = entry.data

    def find(self, category: str, name: str, *, secrets: bool = False) -> Any:
        """An example is found even when it is no longer listed, since a draft may hold it."""
        data = self._entries[category].get(fold(name)) or self._example_entries(category).get(fold(name))
        if is_id(name):
            data = next((each for each in self._entries[category].values() if row_id(each) == name), None)
        return data and categories()[category].value_of(data if secrets else self._secrets.without(data))

    def lasting_name(self, category: str, name: str) -> str:
        lasting: str = self._entries[category].get(fold(name), {}).get("id", name)
        return lasting

    def shortlist(self, category: str, chosen: list[str], search: str) -> Shortlist:
        own, ready = self._entries[category], self._example_entries(category)
        picked = set(map(fold, chosen))
        known = {key: data for key, data in ready.items() if not own or key in picked} | own
        found = [key for key in known if matches(key, search) and _is_for_heroes(category, known[key])]
        listed = {*found[:MOST_LISTED], *picked}
        offers = [
            Offer(self.find(category, key), own[key].get("notes", "") if key in own else "", key in picked)
            for key in sorted(listed & known.keys())
        ]
        return Shortlist(category, tuple(offers), len({*found} - listed), not own)

    def skills(self) -> list[Skill]:
        """The library's, the rulebook's, and those that the weapons and spells on offer call for."""
        found = {}
        for data in (self._entries["weapon"] or self._example_entries("weapon")).values():
            found[fold(data["skill"])] = Skill(data["skill"], "gew")
        for data in (self._entries["spell"] or self._example_entries("spell")).values():
            found |= {fold(name): Skill(name, data.get("attribute", "int")) for name in data["skills"]}
        for key, data in (self._example_entries("skill") | self._entries["skill"]).items():
            found[key] = Skill(data["name"], data.get("attribute"))
        return [found[key] for key in sorted(found) if key]

    def _example_entries(self, category: str) -> dict[str, Json]:
        return {fold(data["name"]): data for data in self._examples.get(category, ())}


def _is_for_heroes(category: str, data: Json) -> bool:
    """Claws, fur and wards are no gear to pick."""
    return data["kind"] == "worn" if category == "armor" else not data.get("natural")


class SkillOffer(Struct, frozen=True):
    """`is_new` if nothing but the search names it."""

    name: str
    attribute: Attribute | None
    is_new: bool = False


def skill_offers(offers: Offers, held: list[str], search: str) -> tuple[tuple[SkillOffer, ...], int]:
    """The skills to list, and how many more a search would find. A search lists near misses too, to catch a typo."""
    known = {fold(skill.name): SkillOffer(skill.name, skill.attribute) for skill in offers.skills()}
    for name in held:
        known[fold(name)] = SkillOffer(name, getattr(known.get(fold(name)), "attribute", None))
    found = [key for key in sorted(known) if matches(key, search) or nearly(search, [key])]
    kept = {*found[:MOST_LISTED], *map(fold, held)}
    listed = [known[key] for key in found if key in kept]
    more = len(found) - len(listed)
    if fold(search) and fold(search) not in known:
        listed.append(SkillOffer(search.strip(), None, is_new=True))
    return tuple(listed), more
