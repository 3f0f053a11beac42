"""The party, which is the characters that have owners, as far as one reader may know it."""

from typing import Literal

from msgspec import Struct

from .....rules import Args, Commands, Refusal, Result, Who
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.skills import WOUND_CARE, listed
from ..refusals import unable
from ..statuses.status_table import StatusId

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
    """`healer` is the GM's suggestion for a camp, if someone needs one."""

    stands_alone = True

    heroes: tuple[Hero, ...]
    healer: Who | None = None


class PartyArgs(Args):
    pass


def heroes(play: AmyrithPlay) -> list[Figure]:
    """Those of whom the acting user knows."""
    return [figure for figure in play.characters() if figure.owners and play.sees(figure.id)]


def require_member(play: AmyrithPlay) -> None:
    """Only the GM and those who play a living hero dispose of what the party owns."""
    if not (play.is_gm or any(play.may_act(hero) and not hero.dead for hero in heroes(play))):
        raise Refusal("conflict", "stash.nobody_able")


def needs_treatment(figure: Figure) -> bool:
    return not figure.dead and figure.lp < figure.sheet.max_lp and figure.treatment is None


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
    figures = heroes(play)
    healer = _best_healer(figures) if play.is_gm and any(map(needs_treatment, figures)) else None
    return Party(tuple(_hero(play, figure) for figure in figures), play.who(healer) if healer else None)


def _best_healer(figures: list[Figure]) -> Figure | None:
    def ability(figure: Figure) -> tuple[int, int]:
        ranks = [skill[1] for name in WOUND_CARE if (skill := listed(figure.sheet, name))]
        return max(ranks, default=0), figure.sheet.base["fin"]

    return max((figure for figure in figures if not unable(figure)), key=ability, default=None)


def _hero(play: AmyrithPlay, figure: Figure) -> Hero:
    sheet = figure.sheet
    numbers = Numbers(figure.tp, sheet.max_tp, figure.lp, sheet.max_lp, sheet.money, sheet.xp)
    return Hero(play.who(figure), health_of(figure), tuple(figure.statuses), numbers if play.may_act(figure) else None)
