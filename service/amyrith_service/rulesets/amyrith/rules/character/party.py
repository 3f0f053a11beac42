"""The party, which is the characters that have owners, as far as one reader may know it."""

from typing import Literal

from msgspec import Struct

from .....rules import Args, Commands, Result, Who
from ..args import AmyrithPlay
from ..statuses.status_table import StatusId
from .model import Figure

commands = Commands()

Health = Literal["unhurt", "scratched", "wounded", "dying", "dead"]


class Numbers(Struct, frozen=True):
    tp: int
    max_tp: int
    lp: int
    max_lp: int
    money: int
    xp: int


class Hero(Struct, frozen=True):
    """Only its owners and the GM get its `numbers`."""

    who: Who
    health: Health
    statuses: tuple[StatusId, ...]
    numbers: Numbers | None


class Party(Result):
    stands_alone = True

    heroes: tuple[Hero, ...]


class PartyArgs(Args):
    pass


def health_of(figure: Figure) -> Health:
    """What a companion could see."""
    if figure.dead:
        return "dead"
    if "dying" in figure.statuses:
        return "dying"
    if figure.lp < figure.sheet.max_lp:
        return "wounded"
    return "scratched" if figure.tp < figure.sheet.max_tp else "unhurt"


@commands.player("party", query=True)
def party(play: AmyrithPlay, args: PartyArgs) -> Party:
    return Party(tuple(_hero(play, figure) for figure in play.characters() if figure.owners and play.sees(figure.id)))


def _hero(play: AmyrithPlay, figure: Figure) -> Hero:
    sheet = figure.sheet
    numbers = Numbers(figure.tp, sheet.max_tp, figure.lp, sheet.max_lp, sheet.money, sheet.xp)
    return Hero(play.who(figure), health_of(figure), tuple(figure.statuses), numbers if play.may_act(figure) else None)
