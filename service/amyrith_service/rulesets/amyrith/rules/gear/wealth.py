"""Money, loot and experience."""

from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, Character, CharacterId, Commands, Name, Note, Refusal, Result, Who
from .....rules.library import Category
from ..args import AmyrithPlay
from ..character.experience import is_level_due
from ..character.model import Figure
from ..character.sheet import MOST_WEALTH, Wealth
from ..refusals import actor, overrulable, require_living
from ..statuses.statuses import is_down
from .carrying import Handed, Rearranged, gain, other_than, part_with, portables, tell, unequipped
from .model import Item

Change = Annotated[int, Field(ge=-MOST_WEALTH, le=MOST_WEALTH)]
Group = Annotated[tuple[CharacterId, ...], Field(min_length=1, max_length=Character.most)]


commands = Commands()


class MoneyChanged(Note, frozen=True, kw_only=True, tag="money"):
    audience = "owners"

    before: int
    after: int


class XpChanged(MoneyChanged, frozen=True, kw_only=True, tag="xp"):
    level_due: int | None = None


def added(play: AmyrithPlay, figure: Figure, stock: str, amount: int, field: str = "amount") -> Figure:
    """`stock` is `money` or `xp`."""
    before: int = getattr(figure.sheet, stock)
    if before + amount < 0:
        raise Refusal("conflict", f"gear.too_little_{stock}", field=field, name=figure, n=before)
    if before + amount > MOST_WEALTH:
        raise Refusal("limit", "gear.too_many", field=field, name=figure, most=MOST_WEALTH)
    figure = replace(figure, sheet=replace(figure.sheet, **{stock: before + amount}))
    if amount and stock == "money":
        play.note(MoneyChanged(who=play.who(figure), before=before, after=before + amount))
    elif amount:
        due = figure.sheet.level + 1 if amount > 0 and is_level_due(play, figure) else None
        play.note(XpChanged(who=play.who(figure), before=before, after=before + amount, level_due=due))
    return figure


class AddMoney(Args):
    """A negative `amount` is spent."""

    character: CharacterId
    amount: Change


@commands.player("money.add")
def add_money(play: AmyrithPlay, args: AddMoney) -> Rearranged:
    figure = play.own(args.character)
    play.put(added(play, figure, "money", args.amount))
    return Rearranged(play.who(figure))


class GiveMoney(Args):
    character: CharacterId
    to: CharacterId
    amount: Annotated[Wealth, Field(ge=1)]
    overrule: bool = False


@commands.player("money.give")
def give_money(play: AmyrithPlay, args: GiveMoney) -> Handed:
    giver, taker = play.own(args.character), other_than(play, args.character, args.to, "to")
    require_living(play, giver, "character", args.overrule)
    play.put(added(play, giver, "money", -args.amount))
    play.put(added(play, taker, "money", args.amount))
    return Handed(play.who(giver), play.who(taker))


class Loot(Args):
    character: CharacterId
    target: CharacterId
    overrule: bool = False


@commands.player("gear.loot")
def loot(play: AmyrithPlay, args: Loot) -> Handed:
    """All that the fallen carried."""
    looter = actor(play, args.character, "character", args.overrule)
    fallen = other_than(play, args.character, args.target, "target")
    require_lootable(play, fallen, "target", args.overrule)
    things, money = strip(play, fallen), fallen.sheet.money
    for category, thing in things:
        looter = gain(play, looter, category, unequipped(thing))
    play.put(added(play, looter, "money", money))
    return Handed(play.who(fallen), play.who(looter), looted=True, nothing=not (things or money))


def is_lootable(play: AmyrithPlay, figure: Figure) -> bool:
    """Another player's character has to be dead for it."""
    return figure.dead or (is_down(figure) and (play.may_act(figure) or not figure.owners))


def require_lootable(play: AmyrithPlay, figure: Figure, field: str, overrule: bool) -> None:
    if not is_lootable(play, figure):
        overrulable(play, overrule, Refusal("conflict", "gear.not_fallen", field=field, name=figure))


def strip(play: AmyrithPlay, figure: Figure) -> list[tuple[Category[Any], Any]]:
    """Store the character without their money and portable things, and return the things."""
    things = portables(figure)
    for category, thing in things:
        play.count_work(len(things) // 10 + 1)
        figure, _ = part_with(play, figure, category, thing, None)
        # Without an owner, only the GM would read it, and then every thing twice.
        if figure.owners:
            tell(play, figure, "lost", thing.name, thing.count if isinstance(thing, Item) else None)
    emptied = replace(figure, sheet=replace(figure.sheet, money=0))
    play.put(added(play, figure, "money", -figure.sheet.money) if figure.owners else emptied)
    return things


class Award(Args):
    """Each of them gets `amount`."""

    characters: Group
    amount: Change
    reason: Name | None = None


class Awarded(Result):
    characters: tuple[Who, ...]
    amount: int
    reason: str | None


@commands.gm("xp.award")
def award(play: AmyrithPlay, args: Award) -> Awarded:
    figures = [play.character(id, "characters") for id in dict.fromkeys(args.characters)]
    for figure in figures:
        play.put(added(play, figure, "xp", args.amount))
    return Awarded(tuple(map(play.who, figures)), args.amount, args.reason)
