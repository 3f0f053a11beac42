"""The stash's commands: gathering loot, putting in, taking out, and sharing the money."""

from collections.abc import Iterable
from typing import Literal

from .....rules import Args, CharacterId, Commands, Name, Refusal, Result, Who
from .....rules.clocks import Combat
from .....rules.names import fold
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.sheet import Wealth
from ..gear.carrying import EntryName, declared, find_carried, is_portable, part_with, portables
from ..gear.model import Count
from ..gear.piles import count_of
from ..gear.wealth import Group, added, is_lootable, require_lootable, strip
from ..refusals import require_living, unable
from ..values import Value
from .heroes import heroes, require_member
from .stash import as_things, deposit, find_pile, piled, stash_of, with_money, withdraw
from .trade import Portable, is_shop_open, proceeds, receive
from .wares import Ware, ware_of

commands = Commands()


class Lot(Value, frozen=True):
    """So many of one thing."""

    name: str
    count: int


def fallen_in(play: AmyrithPlay, combat: Combat) -> tuple[Who, ...]:
    return _with_loot(play, filter(None, map(play.find, combat.characters)))


def _with_loot(play: AmyrithPlay, figures: Iterable[Figure]) -> tuple[Who, ...]:
    """The fallen foes among them who still carry something."""
    foes = (figure for figure in figures if not figure.owners and play.sees(figure.id))
    return tuple(play.who(foe) for foe in foes if is_lootable(play, foe) and (foe.sheet.money or portables(foe)))


def _living(play: AmyrithPlay) -> tuple[Who, ...]:
    return tuple(play.who(hero) for hero in heroes(play) if not hero.dead)


class LookArgs(Args):
    """`character` is whom the window's buttons take and put for."""

    character: CharacterId | None = None


class Visitor(Value, frozen=True):
    who: Who
    money: int
    carried: tuple[str, ...]


class StashSeen(Result):
    """`proceeds` is what one of each thing would bring, in their order; None where it cannot be sold now."""

    stands_alone = True

    money: int
    things: tuple[Ware, ...]
    proceeds: tuple[int | None, ...]
    visitor: Visitor | None
    party: tuple[Who, ...]
    fallen: tuple[Who, ...]


@commands.player("stash", query=True)
def look(play: AmyrithPlay, args: LookArgs) -> StashSeen:
    stash, visitor = stash_of(play), None
    if args.character:
        figure = play.own(args.character)
        visitor = Visitor(play.who(figure), figure.sheet.money, tuple(thing.name for _, thing in portables(figure)))
    piles = sorted(stash.piles(), key=lambda each: fold(each[1].name))
    sells = play.is_gm or is_shop_open(play)
    return StashSeen(
        stash.money,
        tuple(ware_of(play, category, pile, pile.count) for category, pile in piles),
        tuple(proceeds(play, pile.price, 1) if sells and pile.price is not None else None for _, pile in piles),
        visitor,
        _living(play),
        _with_loot(play, play.characters()),
    )


class LootArgs(Args):
    targets: Group
    overrule: bool = False


class Gathered(Result):
    """`party` are those among whom its card offers to share the money."""

    stands_alone = True

    fallen: tuple[Who, ...]
    money: int
    things: tuple[Lot, ...]
    party: tuple[Who, ...]


@commands.player("stash.loot")
def loot(play: AmyrithPlay, args: LootArgs) -> Gathered:
    if not (play.is_gm or any(play.may_act(hero) and not unable(hero) for hero in heroes(play))):
        raise Refusal("conflict", "stash.nobody_able")
    stash = before = stash_of(play)
    fallen = [play.character(id, "targets") for id in dict.fromkeys(args.targets)]
    if play.command.origin and not args.overrule:
        # One foe who has not fallen after all does not cost the party all the others' things.
        fallen = [figure for figure in fallen if is_lootable(play, figure)] or fallen
    counts: dict[str, int] = {}
    for figure in fallen:
        require_lootable(play, figure, "targets", args.overrule)
        stash = with_money(stash, figure.sheet.money, "targets")
        for category, thing in strip(play, figure):
            stash, pile = deposit(play, stash, category, thing, "targets")
            counts[pile.name] = counts.get(pile.name, 0) + count_of(thing)
    if stash != before:
        play.put(stash)
    things = tuple(Lot(name, counts[name]) for name in sorted(counts, key=fold))
    return Gathered(tuple(map(play.who, fallen)), stash.money - before.money, things, _living(play))


class MoveArgs(Args):
    """A thing, money, or both. Without `count`, all of that thing."""

    character: CharacterId
    name: Name | None = None
    category: Portable | None = None
    count: Count | None = None
    money: Wealth = 0
    overrule: bool = False


class Stashed(Result):
    """Without `who`, it came from nobody or went to nobody."""

    who: Who | None
    way: Literal["put", "take", "add", "remove"]
    thing: Lot | None
    money: int


@commands.player("stash.put")
def put(play: AmyrithPlay, args: MoveArgs) -> Stashed:
    figure = added(play, _mover(play, args), "money", -args.money, "money")
    stash, lot = with_money(stash_of(play), args.money), None
    if args.name:
        category, thing = find_carried(play, figure, args.name, args.category)
        if not is_portable(thing):
            raise Refusal("conflict", "gear.not_portable", field="name", name=thing.name)
        figure, thing = part_with(play, figure, category, thing, args.count)
        stash, _ = deposit(play, stash, category, thing, "name")
        lot = Lot(thing.name, count_of(thing))
    play.put(figure)
    play.put(stash)
    return Stashed(play.who(figure), "put", lot, args.money)


@commands.player("stash.take")
def take(play: AmyrithPlay, args: MoveArgs) -> Stashed:
    figure = _mover(play, args)
    stash, lot = with_money(stash_of(play), -args.money), None
    if args.name:
        category, pile = find_pile(play, stash, args.name, args.category)
        stash, pile = withdraw(stash, category, pile, args.count)
        figure = receive(play, figure, declared(category), as_things(pile))
        lot = Lot(pile.name, pile.count)
    play.put(added(play, figure, "money", args.money, "money"))
    play.put(stash)
    return Stashed(play.who(figure), "take", lot, args.money)


def _mover(play: AmyrithPlay, args: MoveArgs) -> Figure:
    figure = play.own(args.character)
    require_living(play, figure, "character", args.overrule)
    if not (args.name or args.money):
        raise Refusal("invalid", "stash.nothing_named", field="money")
    return figure


class FindArgs(Args):
    """A copy of an entry, money, or both. `count` is by default that of the entry."""

    category: Portable | None = None
    name: EntryName | None = None
    count: Count | None = None
    money: Wealth = 0


@commands.gm("stash.add")
def add(play: AmyrithPlay, args: FindArgs) -> Stashed:
    if not (args.name or args.money):
        raise Refusal("invalid", "stash.nothing_named", field="name")
    stash, lot = with_money(stash_of(play), args.money), None
    if args.name:
        if args.category is None:
            raise Refusal("invalid", "missing", field="category")
        thing = declared(args.category).find(play, args.name)
        if not is_portable(thing):
            raise Refusal("conflict", "gear.not_portable", field="name", name=thing.name)
        count = args.count or count_of(thing)
        stash, pile = deposit(play, stash, declared(args.category), piled(thing, count), "name")
        lot = Lot(pile.name, count)
    play.put(stash)
    return Stashed(None, "add", lot, args.money)


class DiscardArgs(Args):
    """Without `count`, all of that thing."""

    name: Name
    category: Portable | None = None
    count: Count | None = None


@commands.player("stash.remove")
def remove(play: AmyrithPlay, args: DiscardArgs) -> Stashed:
    require_member(play)
    stash = stash_of(play)
    stash, pile = withdraw(stash, *find_pile(play, stash, args.name, args.category), args.count)
    play.put(stash)
    return Stashed(None, "remove", Lot(pile.name, pile.count), 0)


class SplitArgs(Args):
    characters: Group


class Split(Result):
    """`left` stays in the stash."""

    characters: tuple[Who, ...]
    each: int
    left: int


@commands.gm("stash.split")
def split(play: AmyrithPlay, args: SplitArgs) -> Split:
    figures = [play.character(id, "characters") for id in dict.fromkeys(args.characters)]
    stash = stash_of(play)
    each, left = divmod(stash.money, len(figures))
    if not each:
        raise Refusal("conflict", "stash.nothing_to_split", field="characters", n=stash.money)
    for figure in figures:
        play.put(added(play, figure, "money", each, "characters"))
    play.put(with_money(stash, left - stash.money))
    return Split(tuple(map(play.who, figures)), each, left)
