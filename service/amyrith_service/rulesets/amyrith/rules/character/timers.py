"""Carrying a view's moments over to the table that restores it."""

from dataclasses import dataclass

from msgspec.structs import replace

from ..time.clock import HOUR, WEEK
from ..toxins import addiction, toxins
from .model import Addiction, Figure, Toxins


@dataclass(frozen=True)
class Resumption:
    """The view was taken at the moment `then`, and goes on at `now`. Views before version 3 have no `then`.

    Unless it is `known`, `then` is a guess, which holds for a timer if the view could have looked so at that moment.
    Otherwise the view is old or from another table, and the timer goes on from what it shows.
    """

    now: int
    then: int | None
    known: bool

    def of(self, figure: Figure) -> Figure:
        state, by = self.of_toxins(figure.toxins), 0 if self.then is None else self.now - self.then
        waits = {way: until + by for way, until in figure.detox_waits.items()}
        figure = replace(figure, addiction=self._of_addiction(figure), detox_waits=waits)
        return toxins.with_toxins(figure, state, state.as_of)

    def of_toxins(self, state: Toxins) -> Toxins:
        timers = (state.as_of + HOUR, state.next_hour, *(ailment.until for ailment in state.ailments))
        return toxins.shifted(state, self._shift(state.as_of, min(due for due in timers if due is not None)))

    def _of_addiction(self, figure: Figure) -> Addiction | None:
        if (habits := figure.addiction) is None:
            return None
        week_began = habits.last_use + habits.clean_weeks * WEEK
        return addiction.shifted(habits, self._shift(week_began, addiction.next_moment(figure)))

    def _shift(self, since: int, until: int | None) -> int:
        then = self.then
        if then is not None and (self.known or (since <= then and (until is None or then < until))):
            return self.now - then
        return self.now - since


def with_running_timers(figure: Figure, present: Figure) -> Figure:
    """Timers that read like those of the `present` character stay as they run, to the second."""
    if _toxins_from_0(figure.toxins) == _toxins_from_0(present.toxins):
        figure = replace(figure, toxins=present.toxins)
    if _addiction_from_0(figure.addiction) == _addiction_from_0(addiction.within_levels(present).addiction):
        figure = replace(figure, addiction=present.addiction)
    return figure


def _toxins_from_0(state: Toxins) -> Toxins:
    return toxins.shifted(state, -state.as_of)


def _addiction_from_0(habits: Addiction | None) -> Addiction | None:
    return habits and addiction.shifted(habits, -habits.last_use)
