"""What characters carry: taking it from the library, handing it on, equipping it and dropping it."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, UnsetType
from msgspec.structs import replace
from pydantic import ValidationInfo, field_validator

from .....rules import Args, CharacterId, Commands, Name, Note, Refusal, Result, Who
from .....rules.ids import find, intend, refuse_id
from .....rules.library import Category, in_library
from .....rules.names import fold, nearly
from .....rules.secrets import is_marked
from .....rules.sheets import Json
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.put import with_sheet
from ..character.sheet import Armor, Sheet, Weapon
from ..library import CREATURES, categories
from ..refusals import require_living
from ..values import MOST_POINTS
from .model import Count, Item
from .piles import Things, put_into, swapped, take_out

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
    secret: bool | UnsetType = UNSET


class Rearranged(Result):
    who: Who | None = None


class Handed(Result):
    who: Who
    to: Who
    looted: bool = False
    nothing: bool = False


def carried(sheet: Sheet, category: Category[Any]) -> Things:
    things: Things = getattr(sheet, category.carried or "")
    return things


def carriable(id: str | None = None) -> list[Category[Any]]:
    return [category for category in categories().values() if category.carried and id in (None, category.id)]


def declared(id: str) -> Category[Any]:
    if id not in categories():
        raise Refusal("invalid", "not_choice", field="category", expected=", ".join(each.id for each in carriable()))
    return categories()[id]


def find_carried(play: AmyrithPlay, figure: Figure, name: str, category: str | None) -> tuple[Category[Any], Any]:
    """The thing that the argument `name` means."""
    lists = [
        (each, [thing for thing in carried(figure.sheet, each) if play.is_gm or not is_marked(thing)])
        for each in carriable(category)
    ]
    found = [(each, thing) for each, things in lists if (thing := find(things, name))]
    found = [(each, thing) for each, thing in found if fold(thing.name) == fold(name)] or found
    if len(found) > 1:
        raise Refusal("invalid", "gear.which_category", field="category", name=name, character=figure)
    if not found:
        refuse_id(name, "name")
        meant = nearly(name, [thing.name for _, things in lists for thing in things if not is_marked(thing)])
        retry = {"name": meant} if meant else None
        raise Refusal("not_found", "library.not_carried", field="name", retry=retry, name=name, character=figure)
    intend(play, "name", found[0][1])
    return found[0]


def exchanged(play: AmyrithPlay, figure: Figure, category: Category[Any], old: Any, new: Any) -> Figure:
    return _carrying(play, figure, category, swapped(carried(figure.sheet, category), old, new))


def _carrying(play: AmyrithPlay, figure: Figure, category: Category[Any], things: Things) -> Figure:
    return with_sheet(play, figure, replace(figure.sheet, **{category.carried or "": things}))


def gain(play: AmyrithPlay, figure: Figure, category: Category[Any], thing: Any) -> Figure:
    """A talent, spell or manoeuvre is held once."""
    first = play.command.origin and play.command.origin.characters.get(figure.id)
    at_first = carried(first.sheet, category) if isinstance(first, Figure) else ()
    things, held = put_into(carried(figure.sheet, category), thing, play.seq, at_first)
    if held.name != thing.name and not isinstance(thing, Item | Weapon | Armor):
        raise Refusal("conflict", "gear.has_already", field="name", name=thing.name, character=figure)
    if isinstance(held, Item) and held.count > MOST_POINTS:
        raise Refusal("limit", "gear.too_many", field="count", name=figure, most=MOST_POINTS)
    if len(things) > (most := CREATURES.json_schema["properties"][category.carried]["maxItems"]):
        raise Refusal("limit", "gear.too_many", name=figure, most=most)
    if not fold(held.name):
        raise Refusal("invalid", "empty", field="name")
    tell(play, figure, "gained", held.name, thing.count if isinstance(thing, Item) else None, secret=is_marked(thing))
    return _carrying(play, figure, category, things)


def part_with(
    play: AmyrithPlay, figure: Figure, category: Category[Any], thing: Any, count: int | None
) -> tuple[Figure, Any]:
    """The character afterwards, and what they parted with: `count` of it, or all."""
    things, taken = take_out(carried(figure.sheet, category), thing, count)
    if isinstance(thing, Weapon):
        figure = replace(figure, unloaded={name: n for name, n in figure.unloaded.items() if name != thing.name})
    return _carrying(play, figure, category, things), taken


def tell(
    play: AmyrithPlay, figure: Figure, change: Change, name: str, count: int | None = None, *, secret: bool = False
) -> None:
    play.note(GearChanged(who=play.who(figure), change=change, name=name, count=count, secret=secret or UNSET))


def is_portable(thing: object) -> bool:
    if isinstance(thing, Armor):
        return thing.kind == "worn"
    return isinstance(thing, Item) or (isinstance(thing, Weapon) and not thing.natural)


def portables(figure: Figure) -> list[tuple[Category[Any], Any]]:
    return [(each, thing) for each in carriable() for thing in carried(figure.sheet, each) if is_portable(thing)]


def unequipped(thing: Any) -> Any:
    return replace(thing, equipped=False) if isinstance(thing, Weapon | Armor) else thing


def hand_over(
    play: AmyrithPlay, giver: Figure, taker: Figure, category: Category[Any], thing: Any, count: int | None = None
) -> tuple[Figure, Figure]:
    giver, given = part_with(play, giver, category, thing, count)
    # Without an owner, only the GM would read it, and then every thing twice.
    if giver.owners:
        tell(play, giver, "lost", given.name, given.count if isinstance(given, Item) else None, secret=is_marked(given))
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
    category = declared(args.category)
    if args.entry is not None:
        if not play.is_gm:
            raise Refusal("forbidden", "gm_field", field="entry")
        thing = category.value_of(args.entry)
    elif args.name is not None:
        thing = category.find(play, args.name)
        if not play.is_gm and getattr(thing, "price", None):
            raise Refusal("conflict", "shop.buy_it", field="name", name=thing.name, cost=thing.price)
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
    figure, dropped = part_with(play, figure, *find_carried(play, figure, args.name, args.category), args.count)
    tell(
        play,
        figure,
        "lost",
        dropped.name,
        dropped.count if isinstance(dropped, Item) else None,
        secret=is_marked(dropped),
    )
    play.put(figure)
    return Rearranged(play.who(figure))


class GiveGear(Naming):
    to: CharacterId
    count: Count | None = None
    overrule: bool = False


@commands.player("gear.give")
def give(play: AmyrithPlay, args: GiveGear) -> Handed:
    giver, taker = play.own(args.character), other_than(play, args.character, args.to, "to")
    require_living(play, giver, "character", args.overrule)
    category, thing = find_carried(play, giver, args.name, args.category)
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
    category, thing = find_carried(play, figure, args.name, args.category)
    if not isinstance(thing, Weapon | Armor):
        raise Refusal("invalid", "gear.not_equippable", field="name", name=thing.name)
    if thing.equipped != args.equipped:
        tell(play, figure, "equipped" if args.equipped else "unequipped", thing.name)
        play.put(exchanged(play, figure, category, thing, replace(thing, equipped=args.equipped)))
    return Rearranged(play.who(figure))
