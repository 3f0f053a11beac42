"""What the end of a round does to one character."""

from collections.abc import Iterator

from msgspec.structs import replace

from ..args import AmyrithPlay
from ..character.attributes import action_points
from ..character.model import Figure, Status
from ..checks.rolling import save
from ..damage.health import keep
from ..effects import effects
from ..results import Saved, Term
from ..statuses.status_table import STATUSES, StatusId, StatusRule
from ..statuses.statuses import end, gain, with_status
from ..statuses.ticks import tick_status
from ..time.clock import now
from ..values import Attribute


def end_round(play: AmyrithPlay, figure: Figure) -> None:
    if counts_rounds(figure):
        keep(play, figure, after_round(play, figure, now(play)))


def counts_rounds(figure: Figure) -> bool:
    if not (figure.statuses or figure.effects or figure.stun_due or figure.sheet.ticking):
        return False
    if figure.stun_due or any(map(effects.counts_rounds, figure.effects)):
        return True
    if any(effect.tick and effect.tick.every == "round" for effect in figure.sheet.ticking):
        return not figure.dead
    return any(
        status.rounds or STATUSES[id].save or STATUSES[id].lasts == "this_round"
        for id, status in figure.statuses.items()
    )


def after_round(play: AmyrithPlay, figure: Figure, moment: int) -> Figure:
    """Each step finds nothing to do once the character is dead, since death leaves no other status and no effect."""
    figure = _tick_statuses(play, figure)
    figure = effects.tick_at_round_end(play, figure)
    figure = _save_against_stun(play, figure)
    figure = _save_against_statuses(play, figure)
    figure = effects.save_at_round_end(play, figure, moment)
    figure = _count_statuses(play, figure)
    return effects.count_at_round_end(play, figure, moment)


def after_quiet_rounds(figure: Figure, rounds: int) -> Figure:
    """Round ends that only count down."""
    counted = {id: replace(each, rounds=each.rounds - rounds) for id, each in figure.statuses.items() if each.rounds}
    return effects.after_rounds(replace(figure, statuses=figure.statuses | counted) if counted else figure, rounds)


def rounds_to_next_change(figure: Figure) -> int | None:
    """How many round ends come before a count runs out; None if none is running."""
    counts = [status.rounds for status in figure.statuses.values()] + [running.rounds for running in figure.effects]
    return min((count - 1 for count in counts if count), default=None)


def _tick_statuses(play: AmyrithPlay, figure: Figure) -> Figure:
    for id, rule in STATUSES.items():
        status, tick = figure.statuses.get(id), rule.tick
        if status is None or tick is None:
            continue
        if not rule.counts:
            left = _counted(status)
            figure = with_status(figure, id, replace(left, rounds=left.rounds or tick.every))
            if left.rounds:
                continue
        elif status.fresh:
            continue
        figure = tick_status(play, figure, tick, tick.amount or status.value, id)
        if rule.counts and not figure.dead:
            left = replace(_counted(status) if rule.lasts == "x_ticks" else status, value=status.value - tick.fades)
            figure = _wear_off(play, figure, id, left)
    return figure


def _save_against_stun(play: AmyrithPlay, figure: Figure) -> Figure:
    due = figure.stun_due
    if due is None:
        return figure
    figure = replace(figure, stun_due=None)
    if _saves(play, figure, "stunned", "wil", Term("damage", -due.damage)):
        return figure
    out_of_points = "stunned" in figure.statuses and action_points(figure) == 0
    return gain(play, figure, "unconscious" if out_of_points else "stunned", due.value)


def _save_against_statuses(play: AmyrithPlay, figure: Figure) -> Figure:
    for id, rule, status in _running(figure):
        can_save = "unconscious" not in figure.statuses
        if rule.save and can_save and _saves(play, figure, id, rule.save, Term(id, -status.value)):
            figure = end(play, figure, id)
    return figure


def _count_statuses(play: AmyrithPlay, figure: Figure) -> Figure:
    for id, rule, status in _running(figure):
        if rule.lasts == "this_round":
            figure = end(play, figure, id)
        elif rule.counts and rule.lasts != "x_ticks" and status.rounds:
            figure = _wear_off(play, figure, id, _counted(status))
    return figure


def _running(figure: Figure) -> Iterator[tuple[StatusId, StatusRule, Status]]:
    return ((id, rule, figure.statuses[id]) for id, rule in STATUSES.items() if id in figure.statuses)


def _counted(status: Status) -> Status:
    return replace(status, rounds=status.rounds - (not status.fresh), fresh=False)


def _wear_off(play: AmyrithPlay, figure: Figure, id: StatusId, left: Status) -> Figure:
    spent = not left.rounds or (STATUSES[id].value is not None and left.value < 1)
    return end(play, figure, id) if spent else with_status(figure, id, left)


def _saves(play: AmyrithPlay, figure: Figure, against: StatusId, attribute: Attribute, harder: Term) -> bool:
    rolled = save(play, figure, against, attribute, harder)
    play.note(Saved(who=play.who(figure), against=against, roll=rolled))
    return rolled.passed
