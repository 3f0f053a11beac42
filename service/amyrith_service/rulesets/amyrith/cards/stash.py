"""The windows of the stash and the shop, and the cards of their commands."""

from collections.abc import Sequence
from typing import Any

from ....cards import Action, Aside, Block, Buttons, Card, Deck, Row, Table, Tags, Text, Verdict, Words
from ....rules import Who
from ..rules.party.sharing import Gathered, Lot, Split, Stashed, StashSeen, Visitor
from ..rules.party.trade import ShopSeen, ShopSet, Traded
from ..rules.party.wares import Ware
from .parts import name_list

deck = Deck()

# Said outright, or a player's form would fill in their own character.
_FROM_THE_STASH = {"character": None}


@deck.card
def stash(result: StashSeen, words: Words) -> Card:
    visitor = result.visitor
    purse = words("shop.purse", name=words.name(visitor.who), n=visitor.money) if visitor else ""
    buttons = _share(result.party, words) if result.money >= len(result.party) else []
    if visitor:
        buttons += _own_buttons(visitor, result.money, words)
    if result.fallen:
        choices: list[tuple[int | str, str]] = [(str(who.id), words.name(who)) for who in result.fallen]
        label, targets = words("ui.command.stash.loot"), {"targets": [id for id, _ in choices]}
        buttons.append(
            Action(f"{label} …", "stash.loot", targets, ("targets",), anyone=True, choices={"targets": choices})
        )
    buttons.append(
        Action(f"{words('ui.command.stash.add')} …", "stash.add", {}, ("category", "name", "count", "money"))
    )
    columns = [words("stash.column.thing"), words("stash.column.count"), words("stash.column.values")]
    rows = [
        Row(
            f"{ware.category}:{ware.name}",
            [ware.name, str(ware.count), _values(ware, words)],
            _offers(ware, proceeds, visitor, words),
        )
        for ware, proceeds in zip(result.things, result.proceeds, strict=True)
    ]
    things = Table(columns, rows) if rows else Text(words("stash.empty"), "faint")
    blocks: list[Block] = [Verdict(words("stash.money", n=result.money), "plain", purse), Buttons(buttons), things]
    return Card(words("ui.command.stash"), blocks)


def _share(party: Sequence[Who], words: Words) -> list[Action]:
    characters = [who.id for who in party]
    return [Action(words("ui.command.stash.split"), "stash.split", {"characters": characters})] if party else []


def _own_buttons(visitor: Visitor, money: int, words: Words) -> list[Action]:
    id, buttons = visitor.who.id, []

    def offer(key: str, command: str, ask: tuple[str, ...], **more: Any) -> None:
        label = words(f"stash.{key}")
        buttons.append(Action(f"{label} …", command, {"character": id}, ask, id, title=label, **more))

    if money:
        offer("take_money", "stash.take", ("money",))
    if visitor.money:
        offer("put_money", "stash.put", ("money",))
    if visitor.carried:
        offer("put_thing", "stash.put", ("name", "count"), choices={"name": [(name, name) for name in visitor.carried]})
    return buttons


def _offers(ware: Ware, proceeds: int | None, visitor: Visitor | None, words: Words) -> list[Action]:
    """Each names its count, so that nobody takes or sells what has come since they looked."""
    whole, offers = {"category": ware.category, "name": ware.name, "count": ware.count}, []
    if visitor:
        id, title = visitor.who.id, words("stash.taking", name=ware.name)
        label = words("stash.take_one" if ware.count > 1 else "stash.take")
        offers.append(Action(label, "stash.take", whole | {"character": id, "count": 1}, character=id))
        if ware.count > 1:
            several = whole | {"character": id}
            offers.append(Action(words("stash.take_several"), "stash.take", several, ("count",), id, title=title))
    if proceeds is not None:
        title = words("stash.selling", name=ware.name, n=proceeds)
        offers.append(
            Action(words("stash.sell"), "gear.sell", whole | _FROM_THE_STASH, ("count",), anyone=True, title=title)
        )
    elif ware.price is None:
        title = words("stash.discarding", name=ware.name)
        offers.append(Action(words("stash.discard"), "stash.remove", whole, ("count",), anyone=True, title=title))
    return offers


def _values(ware: Ware, words: Words, *, with_price: bool = True) -> list[Block]:
    numbers = (
        "damage",
        "penetration",
        "physical",
        "thermal",
        "encumbrance",
        "heal",
        *(["price"] if with_price else []),
    )
    parts = [
        ware.skill,
        *(words(f"stash.value.{name}", n=n) for name in numbers if (n := getattr(ware, name))),
        ware.notes,
    ]
    text = " · ".join(filter(None, parts))
    curses = Tags([words("stash.curse", name=name) for name in ware.curses])
    return [Text(text, "faint"), curses] if text else [curses]


@deck.card
def shop(result: ShopSeen, words: Words) -> Card:
    blocks: list[Block] = []
    if result.buyer:
        blocks.append(Verdict(words("shop.purse", name=words.name(result.buyer), n=result.money), "plain"))
    if not result.open:
        blocks.append(Text(words("shop.closed"), "bad"))
    if result.wares:
        columns = [words("stash.column.thing"), words("shop.price"), words("stash.column.values"), ""]
        blocks.append(Table(columns, [_on_sale(ware, result, words) for ware in result.wares]))
    elif result.open:
        blocks.append(Text(words("shop.nothing_found" if result.is_narrowed else "shop.empty"), "faint"))
    if result.unlisted:
        blocks.append(Text(words("shop.unlisted", n=result.unlisted), "faint"))
    switch = Action(words("shop.close" if result.open else "shop.open"), "shop.set", {"open": not result.open})
    return Card(words("ui.command.shop"), [*blocks, Buttons([switch])])


def _on_sale(ware: Ware, shop: ShopSeen, words: Words) -> Row:
    cost, actions = (ware.price or 0) * ware.count, []
    lack: list[Block] = []
    if shop.buyer and cost > (shop.money or 0):
        lack = [Text(words("shop.lacking", n=cost - (shop.money or 0)), "bad")]
    elif shop.buyer:
        label = words("shop.buy_several", count=ware.count, n=cost) if ware.count > 1 else words("shop.buy")
        args = {"character": shop.buyer.id, "category": ware.category, "name": ware.name, "count": ware.count}
        actions = [Action(label, "gear.buy", args, character=shop.buyer.id)]
    cells: list[str | Block | list[Block]] = [ware.name, str(ware.price), _values(ware, words, with_price=False), lack]
    return Row(f"{ware.category}:{ware.name}", cells, actions)


@deck.card
def gathered(result: Gathered, words: Words) -> Card:
    if not (result.money or result.things):
        return Card(words("stash.gathered"), [Text(words("gear.nothing_to_loot"), "faint")])
    blocks: list[Block] = [Verdict(words("stash.money", n=f"+{result.money}"), "good")] if result.money else []
    if result.things:
        blocks.append(Text(", ".join(map(_lot, result.things))))
    if result.fallen:
        blocks.append(Aside(words("stash.from", names=name_list(result.fallen, words))))
    actions = [Action(words("stash.show"), "stash", {}, anyone=True, repeat=True)]
    return Card(
        words("stash.gathered"), blocks, actions=actions + (_share(result.party, words) if result.money else [])
    )


@deck.card
def stashed(result: Stashed, words: Words) -> Card:
    parts = [result.thing and _lot(result.thing), result.money and words("stash.sum", n=result.money)]
    what = words("stash.and").join(str(part) for part in parts if part)
    return Card(words(f"stash.did.{result.way}", what=what), who=result.who)


@deck.card
def split(result: Split, words: Words) -> Card:
    left = words("stash.left", n=result.left) if result.left else ""
    names = Text(name_list(result.characters, words))
    return Card(words("stash.shared"), [Verdict(words("stash.each", n=result.each), "good", left), names])


@deck.card
def traded(result: Traded, words: Words) -> Card:
    key = f"shop.did.{result.way}" if result.who else "shop.did.sell_stash"
    return Card(words(key, what=_lot(Lot(result.name, result.count)), n=result.money), who=result.who)


@deck.card
def shop_set(result: ShopSet, words: Words) -> Card:
    if not result.open:
        return Card(words("shop.closed"))
    return Card(words("shop.opened"), actions=[Action(words("shop.visit"), "shop", {}, anyone=True, repeat=True)])


def _lot(lot: Lot) -> str:
    return f"{lot.count}\xa0×\xa0{lot.name}" if lot.count > 1 else lot.name
