"""The order of a combat that `combat.start` began, as it is stored and shown."""

from typing import ClassVar

from .....rules import Entity, Who
from ..args import AmyrithPlay
from ..values import Value


class Fighter(Value, frozen=True):
    """`rolled` leaves out what statuses and effects add; `initiative` is this round's value, with them."""

    who: Who
    rolled: int
    initiative: int
    reaction: int


class Step(Value, frozen=True):
    """The `nth` of a character's steps, from 0. Once `called`, it has given its point.

    `meters` are those that the moves of this step have paid for.
    """

    id: str
    step: int
    nth: int = 0
    called: bool = False
    out: bool = False
    down: bool = False
    meters: float = 0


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
    # Points that were spent before the turn went back. The next steps pay them off, and give none.
    owed: dict[str, int] = {}
    # The same by round, for rounds whose start was taken back.
    owed_later: dict[int, dict[str, int]] = {}

    @property
    def current(self) -> Step | None:
        return self.steps[self.at] if self.at < len(self.steps) else None

    @property
    def turn(self) -> Turn | None:
        step = self.current
        return Turn(self.fighters[step.id].who, step.step, False, step.out, step.down) if step else None

    def shown(self) -> ShownOrder:
        order = tuple(
            Turn(self.fighters[step.id].who, step.step, index < self.at, step.out, step.down)
            for index, step in enumerate(self.steps)
        )
        # A retraction keeps what a mapping holds, and not its order.
        ranked = sorted(self.fighters.items(), key=lambda each: (-each[1].initiative, each[0]))
        fighters = tuple(Standing(fighter.who, fighter.initiative) for _, fighter in ranked)
        return ShownOrder(self.round, self.turn, order, fighters)


ITEMS = (Order,)


def orders_of(play: AmyrithPlay, id: str) -> list[Order]:
    return [order for order in play.items(Order) if id in order.fighters]
