"""The commands that run a combat step by step. Rounds still end through `combat.round`'s own code."""

from collections.abc import Callable
from typing import Annotated, Literal, cast

from msgspec import Struct, json
from msgspec.structs import asdict
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Name, Refusal
from .....rules.clocks import Combat
from .....rules.rounds import ROUNDS_KEPT, ReportRound, Round, RoundReported, round_commands
from ..args import AmyrithPlay
from ..character.model import Figure
from .aftermath import note_unsettled
from .ammunition import reload_all
from .initiative import Initiative
from .lineup import Lineup
from .order import LeftRound, Order, Turn, orders_of
from .round_end import end_round

MOST_FIGHTERS = 200

InitiativeValue = Annotated[int, Field(ge=1, le=10_000)]


def _end_combat(play: AmyrithPlay, combat: Combat) -> None:
    if order := play.item(Order, combat.id):
        lineup = Lineup(play, order)
        lineup.leave_round(combat.round, forwards=True)
        play.drop(Order, order.id)
        _forget_rounds(play, combat.id, keep=range(0))
    reload_all(play, combat)
    note_unsettled(play, combat)


commands = Commands(round_commands(end_round, _end_combat))
_report_round = cast("Callable[[AmyrithPlay, ReportRound], RoundReported]", commands.pop("combat.round").handler)


class TurnMoved(RoundReported, kw_only=True, omit_defaults=True):
    """`order` comes with the start of a combat, and `rolled` holds the initiatives that this command rolled."""

    turn: Turn | None
    order: tuple[Turn, ...] = ()
    rolled: tuple[Initiative, ...] = ()


class StartArgs(Args):
    combat: Name
    characters: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_FIGHTERS)]
    initiative: Annotated[dict[CharacterId, InitiativeValue], Field(max_length=MOST_FIGHTERS)] = {}
    round: Annotated[Round, Field(ge=1)] = 1


@commands.gm("combat.start")
def start(play: AmyrithPlay, args: StartArgs) -> TurnMoved:
    """A combat that has only counted rounds so far gets its order where it stands."""
    combat = play.item(Combat, args.combat)
    if combat and (combat.ended is not None or play.item(Order, combat.id)):
        return _stale(play, combat)
    if stranger := next((id for id in args.initiative if id not in args.characters), None):
        raise Refusal("invalid", "turns.not_listed", field="initiative", name=play.character(stranger).name)
    number = max(combat.round, 1) if combat else args.round
    reported = _report_round(play, ReportRound(combat=args.combat, round=number, characters=args.characters))
    lineup = Lineup(play, Order(id=args.combat))
    for id in dict.fromkeys(args.characters):
        lineup.enter(play.character(id), args.initiative.get(id))
    lineup.lay_out()
    return _moved(lineup, reported, whole=True)


class Position(Args):
    """Where the sender sees the combat. `who` and `step` are those of the turn, if there is one."""

    round: Round
    who: CharacterId | None = None
    step: InitiativeValue | None = None


class BackArgs(Args):
    combat: Name
    before: Annotated[Position | None, Field(alias="from")] = None


class NextArgs(BackArgs):
    """With `wait`, an open prompt keeps the `round` from ending, or even the `step`."""

    wait: Literal["never", "round", "step"] = "never"


@commands.player("combat.next")
def next_turn(play: AmyrithPlay, args: NextArgs) -> TurnMoved:
    combat, order = _running(play, args.combat)
    if play.told and args.before:
        return _catch_up(play, args.combat, json.decode(play.told, type=Reached))
    current = order.current and play.find(order.current.id)
    if _has_moved(play, combat, order, args.before):
        return _stale(play, combat)
    if not (play.is_gm or (current and play.may_act(current))):
        raise Refusal("forbidden", "turns.not_yours")
    lineup = Lineup(play, order)
    is_last = not lineup.next_step()
    if (args.wait == "step" or (args.wait == "round" and is_last)) and _is_anyone_asked(play, order):
        raise Refusal("conflict", "turns.open_prompts", retry={"wait": "never"})
    play.go_on_as_table()
    return _moved(lineup, _go_to(play, lineup, combat, combat.round + is_last))


class Reached(Struct):
    round: int
    turn: Turn | None


def _catch_up(play: AmyrithPlay, id: str, goal: Reached) -> TurnMoved:
    """After a retraction, go on to the turn that the table reached, however many steps that takes now.

    Otherwise one step more or less, of someone who no longer fell, would leave every later report stale.
    """
    play.go_on_as_table()
    moved = None
    while _is_before(order := _running(play, id)[1], goal):
        play.step(len(order.steps))
        combat, lineup = _running(play, id)[0], Lineup(play, order)
        moved = _moved(lineup, _go_to(play, lineup, combat, combat.round + (not lineup.next_step())))
    return moved or _stale(play, _running(play, id)[0])


def _is_before(order: Order, goal: Reached) -> bool:
    if order.round != goal.round or not (goal.turn and order.current):
        return order.round < goal.round
    places = [(step.id, step.step) for step in order.steps]
    wanted = goal.turn.who.id, goal.turn.step
    # Only if there is a step left, since the round must not end early.
    is_ahead = places.index(wanted) > order.at if wanted in places else order.current.step > goal.turn.step
    return is_ahead and not all(step.out for step in order.steps[order.at + 1 :])


@commands.gm("combat.back")
def previous_turn(play: AmyrithPlay, args: BackArgs) -> TurnMoved:
    combat, order = _running(play, args.combat)
    if _has_moved(play, combat, order, args.before):
        return _stale(play, combat)
    lineup = Lineup(play, order)
    is_first = not lineup.previous_step()
    if is_first and combat.round <= combat.first:
        raise Refusal("conflict", "turns.at_start")
    return _moved(lineup, _go_to(play, lineup, combat, combat.round - is_first))


class LeaveArgs(Args):
    combat: Name
    character: CharacterId


class JoinArgs(LeaveArgs):
    """For someone who is in the combat already, it sets their `initiative`, or rolls it again if told to."""

    initiative: InitiativeValue | None = None
    reroll: bool = False


@commands.gm("combat.join")
def join(play: AmyrithPlay, args: JoinArgs) -> TurnMoved:
    combat, order = _running(play, args.combat)
    figure, lineup = play.character(args.character), Lineup(play, order)
    if figure.id not in order.fighters or args.initiative is not None or args.reroll:
        _enter(lineup, figure, args.initiative)
    return _moved(lineup, _go_to(play, lineup, combat, combat.round))


@commands.gm("combat.leave")
def leave(play: AmyrithPlay, args: LeaveArgs) -> TurnMoved:
    combat, order = _running(play, args.combat)
    figure, lineup = play.character(args.character), Lineup(play, order)
    if figure.id in order.fighters:
        lineup.leave(figure.id)
    return _moved(lineup, _go_to(play, lineup, combat, combat.round))


@commands.gm("combat.round")
def report_round(play: AmyrithPlay, args: ReportRound) -> RoundReported:
    """Where there is an order, it follows: who is not listed leaves, and newcomers roll."""
    combat, order = play.item(Combat, args.combat), play.item(Order, args.combat)
    if not (combat and order) or args.before not in (None, combat.round):
        return _report_round(play, args)
    lineup = Lineup(play, order)
    for id in order.fighters:
        if id not in args.characters:
            lineup.leave(id)
    for id in args.characters:
        if id not in lineup.fighters:
            _enter(lineup, play.character(id, "characters"), None)
    return _moved(lineup, _go_to(play, lineup, combat, args.round, args.characters))


def forget(play: AmyrithPlay, figure: Figure) -> None:
    for order in orders_of(play, figure.id):
        lineup = Lineup(play, order)
        for id in order.fighters:
            if id == figure.id or play.find(id) is None:
                lineup.leave(id)
        lineup.store(order.round)


def _running(play: AmyrithPlay, id: str) -> tuple[Combat, Order]:
    combat, order = play.item(Combat, id), play.item(Order, id)
    if combat is None or combat.ended is not None:
        raise Refusal("not_found", "turns.no_combat", field="combat")
    if order is None:
        raise Refusal("conflict", "turns.no_order", field="combat")
    return combat, order


def _has_moved(play: AmyrithPlay, combat: Combat, order: Order, before: Position | None) -> bool:
    """A hidden character's turn is nobody's to a player, who could otherwise guess whose it is."""
    step = order.current
    now = (combat.round, step.id, step.step) if step and play.sees(step.id) else (combat.round, None, None)
    return before is not None and (before.round, before.who, before.step) != now


def _is_anyone_asked(play: AmyrithPlay, order: Order) -> bool:
    """A player is held up only by questions to those whom they can see."""
    for prompt in play.prompts():
        asked = play.find(prompt.character or "")
        is_ours = asked is None or asked.id in order.fighters
        if is_ours and (play.is_gm or (asked and not asked.hidden)):
            return True
    return False


def _enter(lineup: Lineup, figure: Figure, initiative: int | None) -> None:
    if figure.id not in lineup.fighters and len(lineup.fighters) >= MOST_FIGHTERS:
        raise Refusal("limit", "turns.too_many", most=MOST_FIGHTERS)
    lineup.enter(figure, initiative)


def _go_to(
    play: AmyrithPlay, lineup: Lineup, combat: Combat, number: int, ticking: tuple[str, ...] | None = None
) -> RoundReported:
    if number != combat.round:
        lineup.leave_round(combat.round, forwards=number > combat.round)
    report = ReportRound.model_construct(combat=combat.id, round=number, characters=ticking or tuple(lineup.fighters))
    reported = _report_round(play, report)
    if number != combat.round:
        if number:
            lineup.begin_round(number, forwards=number > combat.round)
        _forget_rounds(play, combat.id, keep=range(number - ROUNDS_KEPT // 2, number + ROUNDS_KEPT // 2))
    return reported


def _forget_rounds(play: AmyrithPlay, combat: str, keep: range) -> None:
    for left in play.items(LeftRound):
        of_combat, _, number = left.id.rpartition(":")
        if of_combat == combat and int(number) not in keep:
            play.drop(LeftRound, left.id)


def _moved(lineup: Lineup, reported: RoundReported, *, whole: bool = False) -> TurnMoved:
    shown = lineup.store(reported.round).shown()
    rolled = tuple(sorted(lineup.rolled, key=lambda entry: -entry.tracker))
    return TurnMoved(**asdict(reported), turn=shown.turn, order=shown.order if whole else (), rolled=rolled)


def _stale(play: AmyrithPlay, combat: Combat) -> TurnMoved:
    return TurnMoved(combat.id, combat.round, stale=True, turn=None)
