"""Letting time pass: from one thing that happens to the next, whatever lies between them."""

import heapq
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from .....rules import Refusal
from ..args import AmyrithPlay
from ..character.model import Figure
from ..combat.round_end import after_quiet_rounds, after_round, counts_rounds, rounds_to_next_change
from ..effects import effects
from ..effects.model import Effect
from ..statuses.statuses import ticking
from ..statuses.ticks import tick_effect
from ..toxins import addiction, toxins
from .clock import HOUR, ROUND

# Far above real use; it keeps one table's jump from holding up the others on its node.
MOST_STEPS = 30_000

_ROUND_END, _TIMER = 0, 1


@dataclass
class _Progress:
    """How far one character has come."""

    # The moment from which their effects count the seconds, and their first round's end that is not counted yet.
    aged: int
    round_end: int
    # How many round ends from that one on will only count down; None if all will.
    quiet: int | None = 0
    # Hourly ticks that did nothing, and will do nothing until something else has happened.
    idle: list[Effect] = field(default_factory=list)


class Passage:
    """Takes the characters from the moment `start` to `end`; `world` is the world time at `start`.

    Things happen in the order of their moment, a round's end first, and then of the character's id. So a long jump
    rolls the same dice in the same order as its steps. Those who are `fighting` get their round ends from the tracker.
    With `fixed_dice` every die shows the same, so a save that changed nothing once never will.
    """

    def __init__(
        self, play: AmyrithPlay, start: int, end: int, world: int, fighting: Container[str], *, fixed_dice: bool
    ) -> None:
        self._play, self._offset, self._fighting = play, world - start, fighting
        self._fixed_dice = fixed_dice
        self._queue: list[tuple[int, int, str]] = []
        self.start, self.end = start, end
        living = (figure for figure in play.characters() if not figure.dead)
        self.figures = {figure.id: addiction.rebased(toxins.rebased(figure, start), start) for figure in living}
        self._progress = {id: _Progress(start, self._next_multiple(start + 1, ROUND)) for id in self.figures}
        self.died: dict[str, int] = {}
        # The last moment up to which a character was poisoned, their load could not drop, and rounds harmed them.
        self.poisoned_until: dict[str, int] = {}
        self.burdened_until: dict[str, int] = {}
        self.ticked_until: dict[str, int] = {}

    def run(self) -> None:
        for figure in self.figures.values():
            self._schedule(figure, self.start)
        steps = 0
        while self._queue:
            steps += 1
            if steps > MOST_STEPS:
                raise Refusal("limit", "jump_too_eventful", most=MOST_STEPS)
            moment, phase, id = heapq.heappop(self._queue)
            self._step(self.figures[id], moment, phase)
        for id, figure in self.figures.items():
            if id not in self.died:
                self._observe(figure, self.end)
                figure = self._skip_rounds(figure, self.end)
                figure = effects.after_seconds(figure, self.end - self._progress[id].aged)
                self.figures[id] = toxins.catch_up(figure, self.end)

    def _step(self, figure: Figure, moment: int, phase: int) -> None:
        self._observe(figure, moment)
        if phase == _ROUND_END:
            figure = self._end_round(self._skip_rounds(figure, moment - 1), moment)
        else:
            figure = self._reach(self._skip_rounds(figure, moment), moment)
        if figure.dead:
            self.died[figure.id] = moment
            # The hours that were skipped before must leave no trace, or a jump would differ from its steps.
            figure = replace(figure, toxins=replace(figure.toxins, as_of=moment if figure.toxins.ailments else 0))
        else:
            self._schedule(figure, moment)
        self.figures[figure.id] = figure

    def _end_round(self, before: Figure, moment: int) -> Figure:
        progress, throws = self._progress[before.id], len(self._play.dice.throws)
        before = toxins.catch_up(before, moment - 1)
        if ticking(before) or effects.harming(before):
            self.ticked_until[before.id] = moment
        after = after_round(self._play, before, moment)
        progress.round_end = moment + ROUND
        repeats = self._fixed_dice or throws == len(self._play.dice.throws)
        if repeats and after == after_quiet_rounds(before, 1):
            progress.quiet = rounds_to_next_change(after)
        else:
            progress.quiet, progress.idle = 0, []
        return after

    def _skip_rounds(self, figure: Figure, moment: int) -> Figure:
        """Count the quiet round ends up to `moment`, all at once."""
        progress = self._progress[figure.id]
        rounds = (moment - progress.round_end) // ROUND + 1
        progress.round_end += rounds * ROUND
        return after_quiet_rounds(figure, rounds) if rounds and figure.id not in self._fighting else figure

    def _reach(self, figure: Figure, moment: int) -> Figure:
        """Do what is due: toxins, addiction, the effects' hourly ticks, and then effects run out."""
        play, progress = self._play, self._progress[figure.id]
        elapsed = moment - progress.aged
        ticks = [effect for effect, due in self._hourly(figure, moment) if due == moment]
        over = [running for running in figure.effects if 0 < running.seconds <= elapsed]
        figure = untouched = effects.after_seconds(toxins.catch_up(figure, moment), elapsed)
        if (due := toxins.next_moment(figure)) is not None and due <= moment:
            figure = toxins.reach(play, figure, moment)
        if not figure.dead:
            figure = addiction.reach(play, figure, moment)
        for effect in ticks:
            figure = tick_effect(play, figure, effect)
        for running in over:
            figure = figure if figure.dead else effects.end(play, figure, running, moment)
        progress.aged, progress.quiet = moment, 0
        progress.idle = [*progress.idle, *ticks] if figure == untouched else []
        return figure

    def _hourly(self, figure: Figure, moment: int) -> Iterator[tuple[Effect, int]]:
        """Each hourly tick, and when it is next due from `moment` on. A talent's goes by the world's full hours."""
        aged = self._progress[figure.id].aged
        moment = max(moment, aged + 1)
        for effect in figure.sheet.ticking:
            if effect.tick and effect.tick.every == "hour":
                yield effect, self._next_multiple(moment, HOUR)
        for running in figure.effects:
            if running.next_hour:
                yield running.effect, moment + (aged + running.next_hour - moment) % HOUR

    def _observe(self, figure: Figure, moment: int) -> None:
        poisoned = "poisoned" in figure.statuses
        if poisoned:
            self.poisoned_until[figure.id] = moment
        if poisoned or toxins.in_effect(figure):
            self.burdened_until[figure.id] = moment

    def _schedule(self, figure: Figure, moment: int) -> None:
        progress = self._progress[figure.id]
        timers = [toxins.next_moment(figure), addiction.next_moment(figure)]
        timers += [progress.aged + running.seconds for running in figure.effects if running.seconds]
        timers += [due for effect, due in self._hourly(figure, moment) if effect not in progress.idle]
        # An undo can bring back a timer that has run out since.
        coming = [(max(due, moment), _TIMER) for due in timers if due is not None]
        if progress.quiet is not None and figure.id not in self._fighting and counts_rounds(figure):
            coming.append((progress.round_end + progress.quiet * ROUND, _ROUND_END))
        if coming and min(coming)[0] <= self.end:
            heapq.heappush(self._queue, (*min(coming), figure.id))

    def _next_multiple(self, moment: int, length: int) -> int:
        """The first moment from this one on at which world time is a multiple of `length`."""
        return moment + -(moment + self._offset) % length
