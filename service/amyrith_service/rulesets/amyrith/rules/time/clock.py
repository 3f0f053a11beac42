"""The time that has passed at the table."""

from msgspec import Struct

from .....rules import Entity
from ..args import AmyrithPlay

ROUND = 6
MINUTE = 60
HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY


class Reading(Struct, frozen=True):
    seconds: int


class Elapsed(Entity, frozen=True, kw_only=True):
    """Seconds by which world time has moved forward.

    Timers count on this, so setting the world's clock for the first time or back neither fires nor stalls them.
    """

    kind = "elapsed"

    seconds: int
    # False while no client has reported its clock, so that the world's has nothing to do with any client's.
    reported: bool = True
    # By combat: the rounds whose seconds a fight beside it has let pass already.
    shared_rounds: dict[str, int] = {}

    def shown(self) -> Reading:
        """Views hold moments, so whoever keeps a view needs this to tell what was left of them."""
        return Reading(self.seconds)


ITEMS = (Elapsed,)


def now(play: AmyrithPlay) -> int:
    elapsed = play.item(Elapsed)
    return elapsed.seconds if elapsed else 0


def reported(play: AmyrithPlay) -> bool:
    elapsed = play.item(Elapsed)
    return elapsed is not None and elapsed.reported


def seconds_in(hours: float) -> int:
    return max(1, round(hours * HOUR))
