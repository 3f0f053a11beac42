"""Checks whose successes add up: long tasks and chases."""

from typing import Annotated, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace
from pydantic import Field

from .....rules import Args, Commands, Entity, Refusal, Result, Secrecy, Who
from ..args import Acting, AmyrithPlay, Side
from ..character.model import Figure
from ..refusals import actor, require_able
from ..results import Roll
from ..values import ItemId, Points, Value
from .commands import CheckArgs
from .last_check import LastCheck, Paired, Sequel, move_on, remember, stored_as
from .rolling import prepare_side, prepare_written, roll, situation

Count = Annotated[int, Field(ge=1, le=1000)]
TaskState = Literal["running", "done", "failed", "ended"]
ChaseState = Literal["running", "caught", "escaped", "ended"]

commands = Commands()


class Runner(Value, frozen=True):
    who: Who
    check: str
    modifier: int = 0
    total: int = 0
    bonus_dice: int = 0
    ignore_sight: bool = False


class TaskStanding(Struct, frozen=True):
    id: str
    who: Who
    total: int
    goal: int | None
    rolls: int
    tries: int | None


class ShownTask(TaskStanding, frozen=True):
    """The arguments of `extended.restore`."""

    runner: Runner


class Task(Entity, frozen=True, kw_only=True):
    kind = "extended"
    most = 100
    reserve = 100

    runner: Runner
    goal: int | None = None
    tries: int | None = None
    rolls: int = 0
    secrecy: Secrecy | None = None

    def standing(self) -> TaskStanding:
        return TaskStanding(self.id, self.runner.who, self.runner.total, self.goal, self.rolls, self.tries)

    def shown(self) -> ShownTask | None:
        return None if self.secrecy else ShownTask(**asdict(self.standing()), runner=self.runner)


class ChaseStanding(Struct, frozen=True):
    id: str
    quarry: Who
    pursuer: Who
    quarry_total: int
    pursuer_total: int
    lead: int


class ShownChase(ChaseStanding, frozen=True):
    """The arguments of `chase.restore`. The `runners` are a list, which leaves out a hidden one."""

    runners: tuple[Runner, ...]
    escape_lead: int | None


class Chase(Entity, frozen=True, kw_only=True):
    kind = "chase"
    most = 100
    reserve = 100

    quarry: Runner
    pursuer: Runner
    escape_lead: int | None = None
    secrecy: Secrecy | None = None

    @property
    def lead(self) -> int:
        return self.quarry.total - self.pursuer.total

    def standing(self) -> ChaseStanding:
        quarry, pursuer = self.quarry, self.pursuer
        return ChaseStanding(self.id, quarry.who, pursuer.who, quarry.total, pursuer.total, self.lead)

    def shown(self) -> ShownChase | None:
        if self.secrecy:
            return None
        return ShownChase(**asdict(self.standing()), runners=(self.quarry, self.pursuer), escape_lead=self.escape_lead)


ITEMS = (Task, Chase)

Running = TypeVar("Running", Task, Chase)


class StartTask(CheckArgs):
    goal: Count | None = None
    tries: Count | None = None


class ItemArgs(Args):
    id: ItemId


class RollOn(ItemArgs):
    overrule: bool = False


class TaskRolled(Result):
    id: str
    state: TaskState
    standing: TaskStanding
    check: Roll | None = None
    roll: int | None = None


@commands.player("extended.start")
def start_task(play: AmyrithPlay, args: StartTask) -> TaskRolled:
    figure = actor(play, args.character, "character", args.overrule)
    runner = _runner(play.who(figure), args)
    task = Task(id=_new_id(play, Task), runner=runner, goal=args.goal, tries=args.tries)
    return _work(play, task, figure, untrained=args.untrained)


@commands.player("extended.roll")
def continue_task(play: AmyrithPlay, args: RollOn) -> TaskRolled:
    task = _running(play, Task, args.id)
    return _work(play, task, actor(play, task.runner.who.id or "", "id", args.overrule), untrained=True)


@commands.player("extended.end")
def end_task(play: AmyrithPlay, args: ItemArgs) -> TaskRolled:
    task = _running(play, Task, args.id)
    runner = replace(task.runner, who=play.who(play.own(task.runner.who.id or "", "id")))
    play.drop(Task, task.id)
    return TaskRolled(task.id, "ended", replace(task, runner=runner).standing())


@stored_as("task")
class Working(Sequel, frozen=True):
    before: Task

    def after(self, check: Roll) -> tuple[Task, TaskState]:
        task = replace(self.before, runner=_further(self.before.runner, check), rolls=self.before.rolls + 1)
        if task.goal and task.runner.total >= task.goal:
            return task, "done"
        return task, "running" if task.rolls != task.tries else "failed" if task.goal else "ended"

    def conclude(self, play: AmyrithPlay, check: Roll) -> TaskRolled:
        task, state = self.after(check)
        _store(play, task, state)
        return TaskRolled(task.id, state, task.standing())

    def holds(self, play: AmyrithPlay, roll: Roll) -> bool:
        return self.after(roll)[1] != "running" or play.item(Task, self.before.id) is not None

    def redo(self, play: AmyrithPlay, last: LastCheck) -> TaskRolled:
        return self.conclude(play, last.roll)


def _work(play: AmyrithPlay, task: Task, figure: Figure, *, untrained: bool) -> TaskRolled:
    check = _run(play, task.runner, figure, untrained=untrained)
    result = Working(task).conclude(play, check)
    result.check, result.roll = check, remember(play, figure, check, Working(task))
    return result


class StartChase(Acting):
    """The quarry first rolls `head_start` checks alone, on top of a `lead` in successes."""

    quarry: Side
    pursuer: Side
    head_start: Annotated[int, Field(ge=0, le=10)] = 0
    lead: Points = 0
    escape_lead: Count | None = None


class ChaseRolled(Result):
    id: str
    state: ChaseState
    standing: ChaseStanding
    rolls: tuple[Roll, ...] = ()
    roll: int | None = None


@stored_as("chase")
class Chasing(Paired, frozen=True):
    before: Chase

    def after(self) -> tuple[Chase, ChaseState]:
        before, (flight, pursuit) = self.before, self.rolls
        chase = replace(before, quarry=_further(before.quarry, flight), pursuer=_further(before.pursuer, pursuit))
        return chase, _judge_chase(before, chase, flight, pursuit)

    def conclude(self, play: AmyrithPlay) -> ChaseRolled:
        chase, state = self.after()
        _store(play, chase, state)
        return ChaseRolled(chase.id, state, chase.standing())

    def holds(self, play: AmyrithPlay, roll: Roll) -> bool:
        present = all(play.find(each.trial.who.id or "") for each in self.rolls)
        return present and (self.after()[1] != "running" or play.item(Chase, self.before.id) is not None)


@commands.gm("chase.start")
def start_chase(play: AmyrithPlay, args: StartChase) -> ChaseRolled:
    if args.quarry.character == args.pursuer.character:
        raise Refusal("invalid", "chases_self", field="pursuer.character")
    quarry, pursuer = (
        _enter(play, side, name, args) for name, side in (("quarry", args.quarry), ("pursuer", args.pursuer))
    )
    fleeing = play.character(args.quarry.character)
    rolls = tuple(_run(play, quarry, fleeing, untrained=True) for _ in range(args.head_start))
    if rolls:
        move_on(play, fleeing)
    quarry = replace(quarry, total=args.lead + sum(max(check.successes, 0) for check in rolls))
    chase = Chase(
        id=_new_id(play, Chase), quarry=quarry, pursuer=pursuer, escape_lead=args.escape_lead, secrecy=play.secrecy()
    )
    play.put(chase)
    return ChaseRolled(chase.id, "running", chase.standing(), rolls)


@commands.player("chase.roll")
def continue_chase(play: AmyrithPlay, args: RollOn) -> ChaseRolled:
    before = _running(play, Chase, args.id)
    figures = _racers(play, before)
    if not any(play.may_act(figure) for figure in figures):
        raise Refusal("forbidden", "not_in_chase", field="id")
    for figure in figures:
        if figure.hidden and not play.may_act(figure):
            continue  # The refusal would name them.
        require_able(play, figure, "id", args.overrule)
    flight = _run(play, before.quarry, figures[0], untrained=True)
    chasing = Chasing((flight, _run(play, before.pursuer, figures[1], untrained=True)), before)
    result = chasing.conclude(play)
    numbers = [remember(play, figure, own, chasing) for figure, own in zip(figures, chasing.rolls, strict=True)]
    result.rolls, result.roll = chasing.rolls, numbers[0] or numbers[1]
    return result


@commands.gm("chase.end")
def end_chase(play: AmyrithPlay, args: ItemArgs) -> ChaseRolled:
    chase = _running(play, Chase, args.id)
    for figure in _racers(play, chase):
        play.who(figure)
    play.drop(Chase, chase.id)
    return ChaseRolled(chase.id, "ended", chase.standing())


def forget(play: AmyrithPlay, figure: Figure) -> None:
    for task in play.items(Task):
        if task.runner.who.id == figure.id:
            play.drop(Task, task.id)
    for chase in play.items(Chase):
        if figure.id in (chase.quarry.who.id, chase.pursuer.who.id):
            play.drop(Chase, chase.id)


def _new_id(play: AmyrithPlay, kind: type[Running]) -> str:
    """A restored one bears the number of another table's event."""
    id = str(play.seq)
    while play.item(kind, id):
        id += "+"
    return id


def _judge_chase(before: Chase, after: Chase, flight: Roll, pursuit: Roll) -> ChaseState:
    """A botch loses. So does falling behind, which for the pursuer means: after having drawn level."""
    if (flight.outcome == "botch") != (pursuit.outcome == "botch"):
        return "caught" if flight.outcome == "botch" else "escaped"
    if after.lead < 0:
        return "caught"
    away = after.lead >= after.escape_lead if after.escape_lead else after.lead > 0 and before.lead == 0
    return "escaped" if away else "running"


def _enter(play: AmyrithPlay, side: Side, name: str, args: Acting) -> Runner:
    figure = actor(play, side.character, f"{name}.character", args.overrule)
    return _runner(prepare_side(play, figure, side, name, args.untrained).who, side)


def _runner(who: Who, args: Side | CheckArgs) -> Runner:
    return Runner(who, args.check, args.modifier, 0, args.bonus_dice, args.ignore_sight)


def _run(play: AmyrithPlay, runner: Runner, figure: Figure, *, untrained: bool) -> Roll:
    return roll(play, figure, prepare_written(play, figure, runner.check, situation(runner), untrained=untrained))


def _further(runner: Runner, check: Roll) -> Runner:
    return replace(runner, who=check.trial.who, total=runner.total + check.score)


def _racers(play: AmyrithPlay, chase: Chase) -> list[Figure]:
    figures = [figure for runner in (chase.quarry, chase.pursuer) if (figure := play.find(runner.who.id or ""))]
    if len(figures) < 2:
        raise Refusal("conflict", "not_running", field="id")
    return figures


def _running(play: AmyrithPlay, kind: type[Running], id: str) -> Running:
    item = play.item(kind, id)
    runners = (item.runner,) if isinstance(item, Task) else (item.quarry, item.pursuer) if item else ()
    if item is None or not play.knows(item.secrecy) or not any(play.sees(runner.who.id) for runner in runners):
        raise Refusal("not_found", "not_running", field="id")
    play.follow_up(item.secrecy)
    return item


def _store(play: AmyrithPlay, item: Task | Chase, state: str) -> None:
    if state == "running":
        play.put(replace(item, secrecy=play.secrecy()))
    else:
        play.drop(type(item), item.id)
