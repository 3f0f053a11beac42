"""`forecast`: what comes of many fights."""

from collections.abc import Generator
from statistics import fmean
from typing import Annotated

from pydantic import Field

from .....rules import Commands, Result, Who
from .....rules.model import Later
from ..args import AmyrithPlay
from ..values import Value
from .fight import Ending, Fight
from .sides import Sides, arena_of, opponents_of

MOST_FIGHTS = 1000

commands = Commands()


class ForecastArgs(Sides):
    fights: Annotated[int, Field(ge=1, le=MOST_FIGHTS)] = 200


class Risk(Value, frozen=True):
    who: Who
    down: float
    death: float


class Forecast(Result):
    """Shares of the `fights`, and the mean of their `rounds`."""

    fights: int
    win: float
    wipe: float
    down: float
    death: float
    rounds: float
    heroes: tuple[Risk, ...]


@commands.gm("forecast", query=True)
def forecast(play: AmyrithPlay, args: ForecastArgs) -> Later:
    series = Series(play, args)

    def work() -> Generator[None, None, Forecast]:
        while len(series.endings) < args.fights:
            yield from series.play_one()
        return series.forecast()

    return Later(work())


class Series:
    """The fights of one forecast. The nth depends on the seed and n alone, so more fights only refine the answer."""

    def __init__(self, play: AmyrithPlay, sides: Sides) -> None:
        self.arena, self.seed = arena_of(play, opponents_of(play, sides), sides.tactics), sides.seed
        self.heroes = [play.who(play.character(id)) for id in self.arena.heroes]
        self.endings: list[Ending] = []

    def play_one(self) -> Generator[None, None, None]:
        self.endings.append((yield from Fight(self.arena, f"{self.seed}:{len(self.endings)}").play()))

    def forecast(self) -> Forecast:
        ends = self.endings
        risks = tuple(
            Risk(who, fmean(who.id in end.down for end in ends), fmean(who.id in end.dead for end in ends))
            for who in self.heroes
        )
        columns = zip(*((end.win, end.wipe, bool(end.down), bool(end.dead), end.rounds) for end in ends), strict=True)
        win, wipe, down, death, rounds = map(fmean, columns)
        return Forecast(len(ends), win, wipe, down, death, rounds, risks)
