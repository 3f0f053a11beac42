"""What characters carry: taking it from the library, handing it on, equipping it and dropping it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec.structs import replace
from pydantic import ValidationInfo, field_validator

from .....rules import Args, CharacterId, Commands, Name, Note, Refusal, Result, Who
from .....rules.creatures import numbered, unnumbered
from .....rules.library import Category, Entry, Json, in_library
from .....rules.library_commands import put_entries
from .....rules.names import fold, nearly
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.put import with_sheet
from ..character.sheet import Armor, Sheet, Weapon
from ..library import CREATURES, categories
from ..values import MOST_POINTS
from .model import Count, Item

Carried = Literal["weapon", "armor", "item", "talent", "spell", "maneuver"]
Change = Literal["gained", "lost", "equipped", "unequipped", "renewed", "left", "reloading", "reloaded"]
EntryName = Annotated[Name, in_library("$category")]

commands = Commands()


class GearChanged(Note, frozen=True, kw_only=True, tag="gear"):
    """For the owners: other players do not see a sheet. `count` is that of an item."""

    audience = "owners"

    change: Change
    name: str
    count: int | None = None


class Rearranged(Result):
    who: Who | None = None


class Handed(Result):
    who: Who
    to: Who
    looted: bool = False
    nothing: bool = False


def carried(sheet: Sheet, category: Category[Any]) -> tuple[Any, ...]:
    things: tuple[Any, ...] = getattr(sheet, category.carried or "")
    return things


def carriable(id: str | None = None) -> list[Category[Any]]:
    return [category for category in categories().values() if category.carried and id in (None, category.id)]


def _declared(id: str) -> Category[Any]:
    if id not in categories():
        raise Refusal("invalid", "not_choice", field="category", expected=", ".join(each.id for each in carriable()))
    return categories()[id]


def find_carried(figure: Figure, name: str, category: str | None) -> tuple[Category[Any], Any]:
    things = [(each, thing) for each in carriable(category) for thing in carried(figure.sheet, each)]
    found = [(each, thing) for each, thing in things if fold(thing.name) == fold(name)]
    if len({each for each, _ in found}) > 1:
        raise Refusal("invalid", "gear.which_category", field="category", name=name, character=figure.name)
    if found:
        return found[0]
    meant = nearly(name, [thing.name for _, thing in things])
    retry = {"name": meant} if meant else None
    raise Refusal("not_found", "library.not_carried", field="name", retry=retry, name=name, character=figure.name)


def exchanged(play: AmyrithPlay, figure: Figure, category: Category[Any], old: Any, new: Any) -> Figure:
    """`new` takes the place of `old` on the sheet. Either may be None."""
    things = [new if thing is old else thing for thing in carried(figure.sheet, category)]
    things = [thing for thing in (things if old is not None else [*things, new]) if thing is not None]
    most = CREATURES.json_schema["properties"][category.carried]["maxItems"]
    if len(things) > most:
        raise Refusal("limit", "gear.too_many", name=figure.name, most=most)
    sheet = replace(figure.sheet, **{category.carried or "": tuple(things)})
    sheet.verify()
    return with_sheet(play, figure, sheet)


def gain(play: AmyrithPlay, figure: Figure, category: Category[Any], thing: Any) -> Figure:
    """Items of one name pile up, a second weapon or piece of armour gets a number, and nothing else is held twice."""
    things = carried(figure.sheet, category)
    known = next((other for other in things if fold(other.name) == fold(thing.name)), None)
    count = thing.count if isinstance(thing, Item) else None
    if isinstance(known, Item):
        if known.count + thing.count > MOST_POINTS:
            raise Refusal("limit", "gear.too_many", field="count", name=figure.name, most=MOST_POINTS)
        thing = replace(known, count=known.count + thing.count)
    elif isinstance(known, Weapon | Armor):
        [name] = numbered(unnumbered(thing.name), 1, [other.name for other in things])
        known, thing = None, replace(thing, name=name)
    elif known is not None:
        raise Refusal("conflict", "gear.has_already", field="name", name=known.name, character=figure.name)
    if not getattr(thing, "secret", False):
        tell(play, figure, "gained", thing.name, count)
    return exchanged(play, figure, category, known, thing)


def part_with(
    play: AmyrithPlay, figure: Figure, category: Category[Any], thing: Any, count: int | None
) -> tuple[Figure, Any]:
    """The character afterwards, and what they parted with: `count` of it, or all."""
    held = thing.count if isinstance(thing, Item) else 1
    if count is not None and count > held:
        raise Refusal("conflict", "gear.too_few", field="count", retry={"count": held}, name=thing.name, n=held)
    if isinstance(thing, Weapon):
        figure = replace(figure, unloaded={name: n for name, n in figure.unloaded.items() if name != thing.name})
    left = replace(thing, count=held - count) if count is not None and count < held else None
    return exchanged(play, figure, category, thing, left), thing if left is None else replace(thing, count=count)


def tell(play: AmyrithPlay, figure: Figure, change: Change, name: str, count: int | None = None) -> None:
    play.note(GearChanged(who=play.who(figure), change=change, name=name, count=count))


def is_portable(thing: object) -> bool:
    if isinstance(thing, Armor):
        return thing.kind == "worn"
    return isinstance(thing, Item) or (isinstance(thing, Weapon) and not thing.natural)


def hand_over(
    play: AmyrithPlay, giver: Figure, taker: Figure, category: Category[Any], thing: Any, count: int | None = None
) -> tuple[Figure, Figure]:
    giver, given = part_with(play, giver, category, thing, count)
    # Without an owner, only the GM would read it, and then every thing twice.
    if giver.owners:
        tell(play, giver, "lost", given.name, given.count if isinstance(given, Item) else None)
    return giver, gain(play, taker, category, replace(given, equipped=False) if isinstance(given, Armor) else given)


class AddGear(Args):
    """`count` is by default that of the entry. The GM may bring the `entry` itself, say from another world."""

    character: CharacterId
    category: Carried
    name: EntryName | None = None
    count: Count | None = None
    entry: Json | None = None

    @field_validator("entry")
    @classmethod
    def _fit_category(cls, entry: Json | None, info: ValidationInfo) -> Json | None:
        category = categories().get(info.data.get("category", ""))
        return category.normalised(entry) if category and entry is not None else entry


@commands.player("gear.add")
def add(play: AmyrithPlay, args: AddGear) -> Rearranged:
    figure = play.own(args.character)
    category = _declared(args.category)
    if args.entry is not None:
        if not play.is_gm:
            raise Refusal("forbidden", "gm_field", field="entry")
        thing = category.value_of(args.entry)
    elif args.name is not None:
        thing = category.find(play, args.name)
    else:
        raise Refusal("invalid", "missing", field="name")
    if isinstance(thing, Item):
        figure = gain(play, figure, category, replace(thing, count=args.count or thing.count))
    else:
        for _ in range(args.count or 1):
            figure = gain(play, figure, category, thing)
    play.put(figure)
    return Rearranged(play.who(figure))


class Naming(Args):
    """`category` is needed only if two things of different kinds have that name."""

    character: CharacterId
    name: Name
    category: Carried | None = None


class RemoveGear(Naming):
    count: Count | None = None


@commands.player("gear.remove")
def remove(play: AmyrithPlay, args: RemoveGear) -> Rearranged:
    figure = play.own(args.character)
    figure, dropped = part_with(play, figure, *find_carried(figure, args.name, args.category), args.count)
    tell(play, figure, "lost", dropped.name, dropped.count if isinstance(dropped, Item) else None)
    play.put(figure)
    return Rearranged(play.who(figure))


class GiveGear(Naming):
    to: CharacterId
    count: Count | None = None


@commands.player("gear.give")
def give(play: AmyrithPlay, args: GiveGear) -> Handed:
    giver, taker = play.own(args.character), other_than(play, args.character, args.to, "to")
    category, thing = find_carried(giver, args.name, args.category)
    if not (play.is_gm or is_portable(thing)):
        raise Refusal("conflict", "gear.not_portable", field="name", name=thing.name)
    for figure in hand_over(play, giver, taker, category, thing, args.count):
        play.put(figure)
    return Handed(play.who(giver), play.who(taker))


def other_than(play: AmyrithPlay, own: str, id: str, field: str) -> Figure:
    figure = play.character(id, field)
    if id == own:
        raise Refusal("invalid", "gear.to_oneself", field=field)
    return figure


class EquipGear(Naming):
    equipped: bool


@commands.player("gear.equip")
def equip(play: AmyrithPlay, args: EquipGear) -> Rearranged:
    figure = play.own(args.character)
    category, thing = find_carried(figure, args.name, args.category)
    if not isinstance(thing, Weapon | Armor):
        raise Refusal("invalid", "gear.not_equippable", field="name", name=thing.name)
    if thing.equipped != args.equipped:
        tell(play, figure, "equipped" if args.equipped else "unequipped", thing.name)
        play.put(exchanged(play, figure, category, thing, replace(thing, equipped=args.equipped)))
    return Rearranged(play.who(figure))


class RenewGear(Args):
    """`formerly` is the name that the copies have, if the entry was renamed."""

    category: Carried
    name: EntryName
    formerly: Name | None = None


class Renewed(Result):
    name: str
    creatures: int


@commands.gm("gear.renew")
def renew(play: AmyrithPlay, args: RenewGear) -> Renewed:
    """Pass an entry on to its copies: those of characters, and those of the library's creatures."""
    category = _declared(args.category)
    entry = category.entry(play, args.name)
    renewal = _Renewal(play, category, category.value_of(entry.data), args.formerly or entry.name)
    for figure in play.characters():
        olds = carried(figure.sheet, category)
        play.step(len(olds) // 10 + 1)
        for old, new in zip(olds, renewal.of(olds), strict=True):
            if new != old:
                tell(play, figure, "renewed", new.name)
                play.put(figure := exchanged(play, figure, category, old, new))
    creatures = list(filter(None, map(renewal.of_creature, CREATURES.entries(play))))
    return Renewed(entry.name, put_entries(play, CREATURES, creatures, "name").changed)


@dataclass(frozen=True)
class _Renewal:
    """Makes the copies that are called `name` like `thing`."""

    play: AmyrithPlay
    category: Category[Any]
    thing: Any
    name: str

    def of(self, things: Sequence[Any]) -> list[Any]:
        renewed = list(things)
        for index, old in enumerate(things):
            if self._is_copy(old):
                own = {field: getattr(old, field) for field in self.category.own_of(old)}
                renewed[index] = replace(self.thing, name=self._new_name(old, renewed), **own)
        return renewed

    def of_creature(self, creature: Entry) -> Json | None:
        field = self.category.carried or ""
        things = [self.category.value_of(data) for data in creature.data.get(field, ())]
        renewed = self.of(things)
        return None if renewed == things else creature.data | {field: [*map(self.category.data_of, renewed)]}

    def _is_copy(self, old: Any) -> bool:
        """A "Dolch 2" is a second "Dolch", unless the library has an entry of that very name."""
        if fold(old.name) == fold(self.name):
            return True
        is_numbered = isinstance(old, Weapon | Armor) and fold(unnumbered(old.name)) == fold(self.name)
        return is_numbered and self.category.get(self.play, old.name) is None

    def _new_name(self, old: Any, held: Sequence[Any]) -> str:
        if fold(self.name) == fold(self.thing.name):
            return str(old.name)
        return numbered(self.thing.name, 1, [other.name for other in held])[0]
