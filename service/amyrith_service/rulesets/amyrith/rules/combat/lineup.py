"""Working on a combat's order: laying a round out, calling its steps, and going back."""

from collections.abc import Iterable
from itertools import chain

from msgspec.structs import replace

from ..args import AmyrithPlay
from ..character.attributes import action_points, explain
from ..character.model import Figure
from ..character.modifiers import modifiers, terms_on
from ..results import total
from ..statuses.status_table import STATUSES
from .initiative import Initiative, roll_initiative, steps
from .order import Fighter, Order, Step

_SKIPPING = frozenset(id for id, rule in STATUSES.items() if rule.skips_steps)


class Lineup:
    """An order while one command changes it. `points` are those in hand, less those owed."""

    def __init__(self, play: AmyrithPlay, order: Order) -> None:
        self.id = order.id
        self.fighters = dict(order.fighters)
        self.steps = list(order.steps)
        self.at = order.at
        self.rolled: list[Initiative] = []
        self._play = play
        self._owed_later = dict(order.owed_later)
        # The fighters as they were when last looked at. Only a round's end changes more than their points.
        self._figures = self._read_figures()
        self._points = {id: figure.ready - order.owed.get(id, 0) for id, figure in self._figures.items()}
        play.count_work(len(self.steps))

    @property
    def current(self) -> Step | None:
        return self.steps[self.at] if self.at < len(self.steps) else None

    def enter(self, figure: Figure, initiative: int | None = None) -> None:
        """Take a character in, or give them another initiative. They get the steps that are still to come."""
        self._set_initiative(figure, initiative)
        self._figures[figure.id] = figure
        self._points.setdefault(figure.id, 0)
        gone, ahead = self.steps[: self.at + 1], self.steps[self.at + 1 :]
        if self.at >= len(self.steps):
            return
        had = sum(step.id == figure.id for step in gone)
        now, places = gone[-1], self._places()
        new = [step for step in self._steps_of(figure)[had:] if self._rank(step, places) > self._rank(now, places)]
        self.steps = gone + self._sorted([*(step for step in ahead if step.id != figure.id), *new])

    def leave(self, id: str) -> None:
        was_theirs = self.current is not None and self.current.id == id
        self.at -= sum(step.id == id for step in self.steps[: self.at])
        self.steps = [step for step in self.steps if step.id != id]
        del self.fighters[id]
        self._points[id] = 0
        if was_theirs:
            self._call_from(self.at)

    def next_step(self) -> bool:
        """False, with nothing changed, if the round has no step left."""
        if all(map(self._is_out, self.steps[self.at + 1 :])):
            return False
        self._call_from(self.at + 1)
        return True

    def previous_step(self) -> bool:
        """False, with nothing changed, if this is the round's first."""
        earlier = [index for index, step in enumerate(self.steps[: self.at]) if step.called]
        if earlier:
            self._take_back_from(earlier[-1] + 1)
            self.at = earlier[-1]
        return bool(earlier)

    def index_of(self, id: str, number: int, nth: int) -> int:
        """Where that fighter's nth step is. If it is gone, theirs of that number, else the first no higher."""
        same = (index for index, step in enumerate(self.steps) if (step.id, step.nth) == (id, nth))
        alike = (index for index, step in enumerate(self.steps) if (step.id, step.step) == (id, number))
        lower = (index for index, step in enumerate(self.steps) if step.step <= number)
        return next(chain(same, alike, lower), len(self.steps))

    def change_round(self, old: int, new: int) -> None:
        """Points lapse, and what is owed for the new round falls due. It is yet to be laid out."""
        if new < old:
            self._take_back_from(0)
            self._owed_later[old] = {id: -points for id, points in self._points.items() if points < 0}
        due = self._owed_later.get(new, {})
        self._owed_later = {number: owed for number, owed in self._owed_later.items() if number > new and owed}
        self.steps, self.at, self._points = [], 0, {id: -due.get(id, 0) for id in self._points}

    def lay_out(self, *, reroll: bool = False) -> None:
        self._figures |= self._read_figures()
        figures = [self._figures[id] for id in self.fighters]
        for figure in figures:
            self._set_initiative(figure, None if reroll else self.fighters[figure.id].rolled + _shift(figure))
        self.steps = self._sorted(step for figure in figures for step in self._steps_of(figure))
        self._call_from(0)

    def store(self, number: int) -> Order:
        play = self._play
        self._hand_out()
        ahead = map(self._foreseen, self.steps[self.at + 1 :])
        fighters = self.fighters
        for id, fighter in fighters.items():
            if fighter.who.name != self._figures[id].name:
                fighters[id] = replace(fighter, who=play.who(self._figures[id]))
        if self.current:
            play.who(self._figures[self.current.id])
        owed = {id: -points for id, points in self._points.items() if points < 0}
        steps = (*self.steps[: self.at + 1], *ahead)
        order = Order(
            id=self.id, round=number, fighters=fighters, steps=steps, at=self.at, owed=owed, owed_later=self._owed_later
        )
        play.put(order)
        return order

    def _read_figures(self) -> dict[str, Figure]:
        return self._play.find_all(self.fighters)

    def _set_initiative(self, figure: Figure, value: int | None) -> None:
        if value is None:
            self.rolled.append(roll := roll_initiative(self._play, figure))
            value = total(tuple(term for term in roll.terms if term.reason != "minimum"))
        reaction = total(explain(figure, "rea"))
        self.fighters[figure.id] = Fighter(self._play.who(figure), value - _shift(figure), max(value, 1), reaction)

    def _steps_of(self, figure: Figure) -> list[Step]:
        count = action_points(figure, stun=False)
        numbers = steps(self.fighters[figure.id].initiative, count)[:count]
        return [Step(figure.id, number, nth) for nth, number in enumerate(numbers)]

    def _places(self) -> dict[str, int]:
        return {id: place for place, id in enumerate(self.fighters)}

    def _rank(self, step: Step, places: dict[str, int]) -> tuple[int, int, int]:
        return -step.step, -self.fighters[step.id].reaction, places[step.id]

    def _sorted(self, unsorted: Iterable[Step]) -> list[Step]:
        places = self._places()
        return sorted(unsorted, key=lambda step: self._rank(step, places))

    def _is_out(self, step: Step) -> bool:
        return self._foreseen(step).out

    def _foreseen(self, step: Step) -> Step:
        figure, out, down = self._figures[step.id], False, False
        # Only a stun takes steps away, and it is a status.
        if figure.statuses:
            out = "stunned" in figure.statuses and step.nth < action_points(figure, stun=False) - action_points(figure)
            down = not out and not _SKIPPING.isdisjoint(figure.statuses)
        return step if (step.out, step.down) == (out or down, down) else replace(step, out=out or down, down=down)

    def _call_from(self, index: int) -> None:
        self.at = index
        for step in self.steps[index:]:
            is_out = self._is_out(step)
            self.steps[self.at] = replace(step, called=not is_out, out=is_out, down=False)
            if not is_out:
                self._points[step.id] += 1
                return
            self.at += 1

    def _take_back_from(self, index: int) -> None:
        for later, step in enumerate(self.steps[index:], index):
            self._points[step.id] -= step.called
            self.steps[later] = replace(step, called=False)

    def _hand_out(self) -> None:
        for id, points in self._points.items():
            ready = points if points > 0 else 0
            if self._figures[id].ready != ready and (figure := self._play.find(id)):
                self._play.put(replace(figure, ready=ready))


def _shift(figure: Figure) -> int:
    return total(terms_on(modifiers(figure), "initiative"))
