"""The time that has passed at the table."""

from .....rules import Entity
from ..args import AmyrithPlay

ROUND = 6
MINUTE = 60
HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY


class Elapsed(Entity, frozen=True, kw_only=True):
    """Seconds by which world time has moved forward.

    Timers count on this, so setting the world's clock for the first time or back neither fires nor stalls them.
    """

    kind = "elapsed"
    on_undo = "clock"

    seconds: int
    # False while only `rest` has moved the world's clock, which then has nothing to do with any client's.
    reported: bool = True


ITEMS = (Elapsed,)


def now(play: AmyrithPlay) -> int:
    elapsed = play.item(Elapsed)
    return elapsed.seconds if elapsed else 0


def reported(play: AmyrithPlay) -> bool:
    elapsed = play.item(Elapsed)
    return elapsed is not None and elapsed.reported


def seconds_in(hours: float) -> int:
    return max(1, round(hours * HOUR))
