"""The commands that run a combat step by step."""

from typing import Annotated, Literal

from msgspec.structs import asdict, replace
from pydantic import Field

from .....rules import Args, CharacterId, Name, Refusal
from .....rules.clocks import Combat
from .....rules.rounds import ReportRound, Round, RoundReported, Rounds, same_dice, step_back
from ..args import AmyrithPlay
from ..character.model import Figure
from ..party.sharing import fallen_in
from ..time.commands import pass_round
from .actions import leave_cover
from .aftermath import note_unsettled
from .ammunition import reload_all
from .initiative import Initiative
from .lineup import Lineup
from .order import Order, Step, Turn, orders_of
from .round_end import end_round

MOST_FIGHTERS = 200

InitiativeValue = Annotated[int, Field(ge=1, le=10_000)]


class TurnMoved(RoundReported, kw_only=True, omit_defaults=True):
    """`order` comes with the start of a combat, and `rolled` holds the initiatives that this command rolled."""

    turn: Turn | None
    order: tuple[Turn, ...] = ()
    rolled: tuple[Initiative, ...] = ()


def _end_combat(play: AmyrithPlay, combat: Combat) -> None:
    if order := play.item(Order, combat.id):
        play.drop(Order, order.id)
        for id in order.fighters:
            # A table of an earlier release may have the character in a second fight, whose points these are.
            if (figure := play.find(id)) and not orders_of(play, id):
                play.put(replace(figure, ready=0))
    reload_all(play, combat)
    leave_cover(play, combat.characters)
    note_unsettled(play, combat)


def _after_round(play: AmyrithPlay, combat: Combat) -> None:
    if play.item(Order, combat.id):
        pass_round(play, combat.id, [order.id for order in play.items(Order)])


def _report_round(play: AmyrithPlay, args: ReportRound) -> RoundReported:
    """Where there is an order, it follows: who is not listed leaves, and newcomers roll."""
    combat, order = play.item(Combat, args.combat), play.item(Order, args.combat)
    if not (combat and order) or args.before not in (None, combat.round):
        return ROUNDS.report(play, args)
    step_back(play, combat, args.round, args, extend=_with_turn)
    lineup = Lineup(play, order)
    for id in order.fighters:
        if id not in args.characters:
            lineup.leave(id)
    for id in args.characters:
        if id not in lineup.fighters:
            _enter(play, lineup, id, None, "characters")
    return _moved(lineup, _go_to(play, lineup, combat, args.round, args.characters))


ROUNDS = Rounds(end_round, _end_combat, _after_round, fallen_in)
commands = ROUNDS.commands(_report_round)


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
        return _stale(combat)
    stranger = next((id for id in args.initiative if id not in args.characters), None)
    # A retraction may have taken them off the table, and so off the list.
    if stranger and not play.command.origin:
        raise Refusal("invalid", "turns.not_listed", field="initiative", name=play.character(stranger).name)
    number = max(combat.round, 1) if combat else args.round
    reported = ROUNDS.report(play, ReportRound(combat=args.combat, round=number, characters=args.characters))
    lineup = Lineup(play, Order(id=args.combat))
    for id in dict.fromkeys(args.characters):
        _enter(play, lineup, id, args.initiative.get(id), "characters")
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
    """With `wait`, an open prompt keeps the `round` from ending, or even the `step`.

    A player never ends a round over a question to someone else.
    """

    wait: Literal["never", "round", "step"] = "never"


class MoveIntended(NextArgs):
    """The move began in `round`. It `reached` a fighter's step, as their id, its number and which of theirs it is."""

    round: int
    reached: tuple[str, int, int] | None = None
    ends_round: bool = False


@commands.player("combat.next")
def next_turn(play: AmyrithPlay, args: NextArgs) -> TurnMoved:
    combat, order = _running(play, args.combat)
    current = order.current and play.find(order.current.id)
    if _has_moved(play, combat, order, args.before):
        return _stale(combat)
    if not (play.is_gm or (current and play.may_act(current))):
        raise Refusal("forbidden", "turns.not_yours")
    lineup = Lineup(play, order)
    is_last = not lineup.next_step()
    if is_last and not play.is_gm and _is_anyone_asked(play, order, others=True):
        raise Refusal("conflict", "turns.others_asked")
    if (args.wait == "step" or (args.wait == "round" and is_last)) and _is_anyone_asked(play, order):
        raise Refusal("conflict", "turns.open_prompts", retry={"wait": "never"})
    play.go_on_as_table()
    reported = _go_to(play, lineup, combat, combat.round + is_last)
    play.intend(round=combat.round, reached=_place(lineup.current), ends_round=is_last)
    return _moved(lineup, reported)


@commands.again("combat.next")
def go_on_to(play: AmyrithPlay, args: MoveIntended) -> TurnMoved:
    """To the turn that was reached, however many steps that takes now. A move of another round no longer counts."""
    combat, order = _running(play, args.combat)
    if combat.round != args.round:
        return _stale(combat)
    play.go_on_as_table()
    lineup = Lineup(play, order)
    while args.ends_round and lineup.next_step():
        pass
    reported = _go_to(play, lineup, combat, combat.round + args.ends_round)
    while args.reached and lineup.at < lineup.index_of(*args.reached) and lineup.next_step():
        pass
    return _moved(lineup, reported)


@commands.gm("combat.back")
def previous_turn(play: AmyrithPlay, args: BackArgs) -> TurnMoved:
    combat, order = _running(play, args.combat)
    if _has_moved(play, combat, order, args.before):
        return _stale(combat)
    lineup = Lineup(play, order)
    if not lineup.previous_step():
        step_back(play, combat, combat.round - 1, extend=_with_turn)
        raise Refusal("conflict", "turns.at_start")
    play.intend(round=combat.round, reached=_place(lineup.current))
    return _moved(lineup, RoundReported(combat.id, combat.round))


@commands.again("combat.back")
def go_back_to(play: AmyrithPlay, args: MoveIntended) -> TurnMoved:
    combat, order = _running(play, args.combat)
    if combat.round != args.round:
        return _stale(combat)
    lineup = Lineup(play, order)
    while args.reached and lineup.at > lineup.index_of(*args.reached) and lineup.previous_step():
        pass
    return _moved(lineup, RoundReported(combat.id, combat.round))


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
    lineup = Lineup(play, order)
    if args.character not in order.fighters or args.initiative is not None or args.reroll:
        _enter(play, lineup, args.character, args.initiative, "character")
    return _moved(lineup, _go_to(play, lineup, combat, combat.round))


@commands.gm("combat.leave")
def leave(play: AmyrithPlay, args: LeaveArgs) -> TurnMoved:
    combat, order = _running(play, args.combat)
    figure, lineup = play.character(args.character), Lineup(play, order)
    if figure.id in order.fighters:
        lineup.leave(figure.id)
        leave_cover(play, [figure.id])
    return _moved(lineup, _go_to(play, lineup, combat, combat.round))


def forget(play: AmyrithPlay, figure: Figure) -> None:
    for order in orders_of(play, figure.id):
        _take_out(play, order, figure.id)


def _take_out(play: AmyrithPlay, order: Order, id: str) -> None:
    combat, lineup = _running(play, order.id)[0], Lineup(play, order)
    lineup.leave(id)
    _moved(lineup, _go_to(play, lineup, combat, combat.round))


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


def _is_anyone_asked(play: AmyrithPlay, order: Order, *, others: bool = False) -> bool:
    """A player is held up only by questions to those whom they can see. `others` leaves out their own characters."""
    for prompt in play.prompts():
        asked = play.find(prompt.character or "")
        is_ours = asked is None or asked.id in order.fighters
        if is_ours and (play.is_gm or (asked and not asked.hidden and not (others and play.may_act(asked)))):
            return True
    return False


def _enter(play: AmyrithPlay, lineup: Lineup, id: str, initiative: int | None, field: str) -> None:
    """A character is in one fight at a time."""
    if id not in lineup.fighters and len(lineup.fighters) >= MOST_FIGHTERS:
        raise Refusal("limit", "turns.too_many", most=MOST_FIGHTERS)
    for other in orders_of(play, id):
        if other.id != lineup.id:
            _take_out(play, other, id)
    lineup.enter(play.character(id, field), initiative)


def _go_to(
    play: AmyrithPlay, lineup: Lineup, combat: Combat, number: int, ticking: tuple[str, ...] | None = None
) -> RoundReported:
    """Tell the combat's clock of the fighters and the round. A new round is laid out."""
    ids = ticking or tuple(lineup.fighters)
    if number != combat.round:
        lineup.change_round(combat.round, number)
    elif ids == combat.characters:
        return RoundReported(combat.id, number)
    report = ReportRound.model_construct(combat=combat.id, round=number, characters=ids)
    reported = ROUNDS.report(play, report)
    if number not in (0, combat.round):
        with same_dice(play, combat.id, number - 1, "initiative:"):
            lineup.lay_out(reroll=bool(reported.ended) and play.options.initiative_each_round)
    return reported


def _place(step: Step | None) -> tuple[str, int, int] | None:
    return (step.id, step.step, step.nth) if step else None


def _moved(lineup: Lineup, reported: RoundReported, *, whole: bool = False) -> TurnMoved:
    order = lineup.store(reported.round)
    rolled = tuple(sorted(lineup.rolled, key=lambda entry: -entry.tracker))
    return TurnMoved(**asdict(reported), turn=order.turn, order=order.shown().order if whole else (), rolled=rolled)


def _with_turn(play: AmyrithPlay, reported: RoundReported) -> TurnMoved:
    return _moved(Lineup(play, _running(play, reported.combat)[1]), reported)


def _stale(combat: Combat) -> TurnMoved:
    return TurnMoved(combat.id, combat.round, stale=True, turn=None)
