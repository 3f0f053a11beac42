"""The party's stash as it is stored, and moving things and money in and out of it."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, json
from msgspec.structs import asdict, replace

from .....rules import Entity, Refusal
from .....rules.ids import find, id_for, id_of, intend, origin, refuse_id
from .....rules.library import Category, Json
from .....rules.names import fold, nearly, unnumbered
from ..args import AmyrithPlay
from ..character.sheet import MOST_WEALTH, Armor, Weapon
from ..gear.model import Count, Item
from ..gear.piles import Things, count_of, put_into, renamed, take_out
from ..values import MOST_POINTS

MOST_PILES = 300

# The stash's field for each category of the library.
FIELDS = {"weapon": "weapons", "armor": "armor", "item": "items"}


class WeaponPile(Weapon, frozen=True, kw_only=True):
    count: Count = 1


class ArmorPile(Armor, frozen=True, kw_only=True):
    count: Count = 1


Pile = WeaponPile | ArmorPile | Item


class Contents(Struct, frozen=True):
    """The arguments of `stash.restore`. The piles are JSON, since links to secret entries are cut only there."""

    money: int
    weapons: list[Json]
    armor: list[Json]
    items: list[Json]


class Stash(Entity, frozen=True, kw_only=True):
    """Its fields are named like a sheet's, so that the same paths lead to its links."""

    kind = "stash"

    money: int = 0
    weapons: tuple[WeaponPile, ...] = ()
    armor: tuple[ArmorPile, ...] = ()
    items: tuple[Item, ...] = ()

    def piles(self) -> list[tuple[str, Pile]]:
        """Each with its category."""
        return [(category, pile) for category, field in FIELDS.items() for pile in getattr(self, field)]

    def shown(self) -> Contents:
        return Contents(self.money, *json.decode(json.encode([self.weapons, self.armor, self.items])))


ITEMS = (Stash,)


def stash_of(play: AmyrithPlay) -> Stash:
    return play.item(Stash) or Stash()


def with_money(stash: Stash, amount: int, field: str = "money") -> Stash:
    if stash.money + amount < 0:
        raise Refusal("conflict", "stash.too_little_money", field=field, n=stash.money)
    if stash.money + amount > MOST_WEALTH:
        raise Refusal("limit", "stash.too_much", field=field, most=MOST_WEALTH)
    return replace(stash, money=stash.money + amount)


def deposit(play: AmyrithPlay, stash: Stash, category: Category[Any], thing: Any, field: str) -> tuple[Stash, Pile]:
    """The stash afterwards, and the pile that the thing is in."""
    place = FIELDS[category.id]
    first = play.command.origin and play.command.origin.items[Stash.kind].get("")
    at_first: Things = getattr(first, place) if first else ()
    piles, pile = put_into(getattr(stash, place), piled(_unnumbered(thing), count_of(thing)), play.seq, at_first)
    play.count_work(len(piles) // 10 + 1)
    stash = replace(stash, **{place: piles})
    if pile.count > MOST_POINTS:
        raise Refusal("limit", "stash.too_much", field=field, most=MOST_POINTS)
    if sum(len(getattr(stash, each)) for each in FIELDS.values()) > MOST_PILES:
        raise Refusal("limit", "stash.full", field=field, most=MOST_PILES)
    return stash, pile


def withdraw(stash: Stash, category: str, pile: Pile, count: int | None) -> tuple[Stash, Pile]:
    """The stash afterwards, and what was taken: `count` of that pile, or all."""
    piles, taken = take_out(getattr(stash, FIELDS[category]), pile, count)
    return replace(stash, **{FIELDS[category]: piles}), taken


def as_things(pile: Pile) -> list[Any]:
    """What a sheet holds for it: weapons and armour one by one."""
    return [pile] if isinstance(pile, Item) else [_single(pile)] * pile.count


def reshaped(stash: Stash, category: str, change: Callable[[Things], Things]) -> Stash:
    """`change` gets one thing for each pile of that category, as a sheet would hold it, and returns as many."""
    piles = getattr(stash, FIELDS[category])
    things = change(tuple(_single(pile) for pile in piles))
    changed = (piled(thing, pile.count) for thing, pile in zip(things, piles, strict=True))
    return replace(stash, **{FIELDS[category]: tuple(changed)})


def find_pile(play: AmyrithPlay, stash: Stash, name: str, category: str | None) -> tuple[str, Pile]:
    """The pile that the argument `name` means, with its category."""
    lists = {id: getattr(stash, field) for id, field in FIELDS.items() if category in (None, id)}
    found = [(id, pile) for id, piles in lists.items() if (pile := find(piles, name))]
    found = [(id, pile) for id, pile in found if fold(pile.name) == fold(name)] or found
    if len(found) > 1:
        raise Refusal("invalid", "stash.which_category", field="category", name=name)
    if not found:
        refuse_id(name, "name")
        meant = nearly(name, [pile.name for piles in lists.values() for pile in piles])
        raise Refusal("not_found", "stash.not_there", field="name", retry={"name": meant} if meant else None, name=name)
    intend(play, "name", found[0][1])
    return found[0]


def _unnumbered(thing: Any) -> Any:
    """Without the number that it got beside a namesake on its sheet."""
    stem = unnumbered(thing.name)
    return renamed(thing, stem, id_for(stem)) if origin(id_of(thing)) == id_for(stem) else thing


def piled(thing: Any, count: int) -> Pile:
    if isinstance(thing, Item):
        return replace(thing, count=count)
    kind = WeaponPile if isinstance(thing, Weapon) else ArmorPile
    return replace(kind(**asdict(thing)), equipped=False, count=count)


def _single(pile: Pile) -> Item | Weapon | Armor:
    if isinstance(pile, Item):
        return pile
    kind = Weapon if isinstance(pile, Weapon) else Armor
    return kind(**{name: value for name, value in asdict(pile).items() if name != "count"})
