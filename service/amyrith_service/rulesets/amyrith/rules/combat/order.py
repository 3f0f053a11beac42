"""The order of a combat that `combat.start` began, as it is stored and shown."""

from typing import ClassVar

from .....rules import Entity, Who
from .....rules.clocks import Combat
from .....rules.rounds import RoundEnd
from ..args import AmyrithPlay
from ..values import Value


class Fighter(Value, frozen=True):
    """`rolled` leaves out what statuses and effects add; `initiative` is this round's value, with them."""

    who: Who
    rolled: int
    initiative: int
    reaction: int


class Step(Value, frozen=True):
    """The `nth` of a character's steps, from 0. Once `called`, it has given its point."""

    id: str
    step: int
    nth: int = 0
    called: bool = False
    out: bool = False
    down: bool = False


class Turn(Value, frozen=True):
    """A step as readers get it. It is `out` if it was passed over, or will be as things stand.

    A step to come is also `down` if it is out only for as long as its character cannot act.
    """

    vanishes: ClassVar = True

    who: Who
    step: int
    past: bool = False
    out: bool = False
    down: bool = False


class Standing(Value, frozen=True):
    who: Who
    initiative: int


class ShownOrder(Value, frozen=True):
    round: int
    turn: Turn | None
    order: tuple[Turn, ...]
    fighters: tuple[Standing, ...]


class Order(Entity, frozen=True, kw_only=True):
    """Its id is the combat's. `at` is the step in play, and lies beyond the last while nobody can act."""

    kind = "order"

    round: int = 0
    fighters: dict[str, Fighter] = {}
    steps: tuple[Step, ...] = ()
    at: int = 0
    # Points that were spent before the turn went back: the steps that gave them give nothing a second time.
    owed: dict[str, int] = {}

    @property
    def current(self) -> Step | None:
        return self.steps[self.at] if self.at < len(self.steps) else None

    def shown(self) -> ShownOrder:
        order = tuple(
            Turn(self.fighters[step.id].who, step.step, index < self.at, step.out, step.down)
            for index, step in enumerate(self.steps)
        )
        fighters = tuple(Standing(fighter.who, fighter.initiative) for fighter in self.fighters.values())
        return ShownOrder(self.round, order[self.at] if self.current else None, order, fighters)


class LeftRound(Entity, frozen=True, kw_only=True):
    """A round as the combat left it, so that coming back neither rolls again nor hands out points twice."""

    kind = "left_round"
    most = RoundEnd.most + Combat.most
    on_undo = "loose"

    fighters: dict[str, Fighter]
    steps: tuple[Step, ...] = ()
    points: dict[str, int] = {}


ITEMS = (Order, LeftRound)


def orders_of(play: AmyrithPlay, id: str) -> list[Order]:
    return [order for order in play.items(Order) if id in order.fighters]
