"""The clocks that a table keeps. Clients report them as absolute values, so two reports are one."""

from typing import Annotated, Any

from pydantic import Field

from .commands import Args
from .model import Entity
from .play import Play

# Within what JavaScript counts exactly.
Seconds = Annotated[int, Field(ge=-(10**15), le=10**15)]


class WorldTime(Entity, frozen=True, kw_only=True):
    kind = "time"

    seconds: int


class Combat(Entity, frozen=True, kw_only=True):
    """`round` is where the tracker stands. Every round before `settled` has had its end, and has none again."""

    kind = "combat"

    round: int
    first: int
    settled: int
    characters: tuple[str, ...] = ()
    # The event that ended the combat.
    ended: int | None = None


class SetTime(Args):
    seconds: Seconds
    before: Annotated[Seconds | None, Field(alias="from")] = None


def running_combats(play: Play[Any, Any]) -> list[Combat]:
    return [combat for combat in play.items(Combat) if combat.ended is None]
