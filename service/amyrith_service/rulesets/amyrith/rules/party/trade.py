"""Buying from the library at its prices, and selling."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Entity, Name, Refusal, Result, Who
from .....rules.library import Category, readable_entries
from .....rules.names import fold
from ..args import AmyrithPlay
from ..character.model import Figure
from ..gear.carrying import EntryName, declared, find_carried, gain, is_portable, part_with, unequipped
from ..gear.model import Count, Item
from ..gear.piles import count_of
from ..gear.wealth import added
from ..refusals import require_living
from .heroes import require_member
from .stash import FIELDS, find_pile, stash_of, with_money, withdraw
from .wares import Ware, ware_of

MOST_LISTED = 100

Portable = Literal["weapon", "armor", "item"]

commands = Commands()


class Opening(Struct, frozen=True):
    open: bool


class Shop(Entity, frozen=True, kw_only=True):
    kind = "shop"

    open: bool = True

    def shown(self) -> Opening:
        return Opening(self.open)


ITEMS = (Shop,)


def is_shop_open(play: AmyrithPlay) -> bool:
    return (play.item(Shop) or Shop()).open


def proceeds(play: AmyrithPlay, price: int, count: int) -> int:
    return price * count * play.options.sell_percent // 100


def receive(play: AmyrithPlay, figure: Figure, category: Category[Any], things: Iterable[Any]) -> Figure:
    """They arrive unequipped, and without notes: the command's card names them once."""
    told = len(play.notes)
    for thing in things:
        figure = gain(play, figure, category, unequipped(thing))
    del play.notes[told:]
    return figure


def _require_shop(play: AmyrithPlay) -> None:
    if not (play.is_gm or is_shop_open(play)):
        raise Refusal("conflict", "shop.closed")


class SetShop(Args):
    open: bool


class ShopSet(Result):
    open: bool


@commands.gm("shop.set")
def set_shop(play: AmyrithPlay, args: SetShop) -> ShopSet:
    play.put(Shop(open=args.open))
    return ShopSet(args.open)


class BrowseArgs(Args):
    """`character` is who would buy, and `count` how many."""

    character: CharacterId | None = None
    category: Portable | None = None
    search: Annotated[str, Field(max_length=200)] = ""
    count: Count = 1


class ShopSeen(Result):
    """`unlisted` further wares fit too. A player sees none while the shop is closed."""

    stands_alone = True

    open: bool
    buyer: Who | None
    money: int | None
    wares: tuple[Ware, ...]
    unlisted: int
    is_narrowed: bool


@commands.player("shop", query=True)
def browse(play: AmyrithPlay, args: BrowseArgs) -> ShopSeen:
    figure, is_open = play.own(args.character) if args.character else None, is_shop_open(play)
    categories, wanted = [args.category] if args.category else FIELDS, fold(args.search)
    found = [
        entry
        for entry in (readable_entries(play) if is_open or play.is_gm else ())
        if entry.category in categories and "price" in entry.data and wanted in entry.id.partition(":")[2]
    ]
    found.sort(key=lambda entry: entry.id.partition(":")[2])
    wares = tuple(
        ware_of(play, entry.category, declared(entry.category).value_of(entry.data), args.count)
        for entry in found[:MOST_LISTED]
    )
    buyer, money = (play.who(figure), figure.sheet.money) if figure else (None, None)
    return ShopSeen(is_open, buyer, money, wares, len(found) - len(wares), bool(args.category or wanted))


class BuyArgs(Args):
    character: CharacterId
    category: Portable
    name: EntryName
    count: Count = 1
    overrule: bool = False


class Traded(Result):
    """Without `who`, it was sold from the stash."""

    who: Who | None
    way: Literal["buy", "sell"]
    name: str
    count: int
    money: int


@commands.player("gear.buy")
def buy(play: AmyrithPlay, args: BuyArgs) -> Traded:
    figure, category = play.own(args.character), declared(args.category)
    require_living(play, figure, "character", args.overrule)
    _require_shop(play)
    thing = category.find(play, args.name)
    cost, money = _price(thing) * args.count, figure.sheet.money
    if cost > money:
        field = "count" if money >= thing.price else "name"
        raise Refusal("conflict", "shop.too_dear", field=field, name=figure, cost=cost, n=money)
    things = [replace(thing, count=args.count)] if isinstance(thing, Item) else (thing for _ in range(args.count))
    play.put(added(play, receive(play, figure, category, things), "money", -cost))
    return Traded(play.who(figure), "buy", thing.name, args.count, cost)


class SellArgs(Args):
    """Without `character`, from the stash and into it. Without `count`, all of that thing."""

    character: CharacterId | None = None
    name: Name
    category: Portable | None = None
    count: Count | None = None
    overrule: bool = False


@commands.player("gear.sell")
def sell(play: AmyrithPlay, args: SellArgs) -> Traded:
    _require_shop(play)
    if args.character is None:
        return _sell_from_stash(play, args)
    figure = play.own(args.character)
    require_living(play, figure, "character", args.overrule)
    category, thing = find_carried(play, figure, args.name, args.category)
    if not is_portable(thing):
        raise Refusal("conflict", "gear.not_portable", field="name", name=thing.name)
    figure, sold = part_with(play, figure, category, thing, args.count)
    count = count_of(sold)
    money = proceeds(play, _price(sold), count)
    play.put(added(play, figure, "money", money, "name"))
    return Traded(play.who(figure), "sell", sold.name, count, money)


def _sell_from_stash(play: AmyrithPlay, args: SellArgs) -> Traded:
    require_member(play)
    stash = stash_of(play)
    stash, sold = withdraw(stash, *find_pile(play, stash, args.name, args.category), args.count)
    money = proceeds(play, _price(sold), sold.count)
    play.put(with_money(stash, money, "name"))
    return Traded(None, "sell", sold.name, sold.count, money)


def _price(thing: Any) -> int:
    price: int | None = thing.price
    if price is None:
        raise Refusal("conflict", "shop.no_price", field="name", name=thing.name)
    return price
