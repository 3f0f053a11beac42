"""Gaining and losing statuses by their rules. Each function returns the changed character, and notes what happened."""

from msgspec.structs import replace

from ..args import AmyrithPlay
from ..character.model import Figure, Status
from ..results import Ended, Gained, Immune
from ..values import MOST_X
from .status_table import STATUSES, StatusId, StatusRule

HEALING_PER_CRIPPLING = 3

_HELPLESS = frozenset(id for id, rule in STATUSES.items() if rule.helpless)


def helpless(figure: Figure) -> bool:
    return not _HELPLESS.isdisjoint(figure.statuses)


def is_down(figure: Figure) -> bool:
    """Helpless, and not by surprise alone."""
    return not _HELPLESS.isdisjoint(figure.statuses.keys() - {"surprised"})


def ticking(figure: Figure) -> tuple[StatusId, ...]:
    return tuple(id for id in figure.statuses if STATUSES[id].tick)


def with_status(figure: Figure, id: StatusId, status: Status) -> Figure:
    return replace(figure, statuses={**figure.statuses, id: status})


def gain(
    play: AmyrithPlay,
    figure: Figure,
    id: StatusId,
    x: int | None = None,
    *,
    hit: int | None = None,
    gew: int = 0,
    forced: bool = False,
) -> Figure:
    """`hit` is the value of a status that goes by the hit, and `gew` Gewandtheit's share of a crippling.

    Only if `forced` does it take hold of someone who is immune to it.
    """
    if id in figure.sheet.immune_to and not forced:
        play.note(Immune(who=play.who(figure), status=id))
        return figure
    rule, running = STATUSES[id], figure.statuses.get(id)
    status = _stacked(rule, running, _new(rule, x, hit, gew))
    if status is not None and status != running:
        numbers = {"value": status.value, "rounds": status.rounds, "koer": status.koer, "gew": status.gew}
        play.note(Gained(who=play.who(figure), status=id, **numbers))
        figure = with_status(figure, id, status)
    if id == "unconscious":
        figure = replace(figure, stun_due=None)
    for brought in rule.brings:
        figure = gain(play, figure, brought, forced=True)
    return figure


def end(play: AmyrithPlay, figure: Figure, id: StatusId) -> Figure:
    if id not in figure.statuses:
        return figure
    play.note(Ended(who=play.who(figure), status=id))
    return replace(figure, statuses={other: status for other, status in figure.statuses.items() if other != id})


def outlasts(new: int, left: int) -> bool:
    """Whether a duration is at least what is left of another. 0 is no end."""
    return not new or 0 < left <= new


def rounds_to_live(figure: Figure) -> int | None:
    """The round ends until a dying character is dead, if nobody helps and nothing else hurts them."""
    status, tick = figure.statuses.get("dying"), STATUSES["dying"].tick
    if status is None or tick is None or tick.amount is None:
        return None
    later_ticks = (figure.lp + figure.sheet.attributes.aus) // tick.amount
    return status.rounds + status.fresh + max(later_ticks, 0) * tick.every


def sound(id: StatusId, status: Status) -> Status:
    """A status from outside, with the numbers that its rule counts on and no others."""
    rule = STATUSES[id]
    least = _new(rule, None, None, 0)
    rounds = (status.rounds or least.rounds) if rule.counts or least.rounds else 0
    kept = Status(max(status.value, 1) if rule.value else 0, rounds, status.fresh and bool(rounds))
    if least.healing_left:
        return replace(kept, koer=status.koer, gew=status.gew, healing_left=max(status.healing_left, 1))
    return kept


def _new(rule: StatusRule, x: int | None, hit: int | None, gew: int) -> Status:
    if x is None and rule.lasts == "x_rounds_or_open":
        return Status()
    x = x or 1
    value = 0 if rule.value is None else hit if rule.value == "hit" and hit is not None else x
    if "gew" in rule.numbers:
        return Status(x, koer=x - gew, gew=gew, healing_left=HEALING_PER_CRIPPLING * x)
    if rule.counts:
        return Status(value, 1 if rule.lasts == "next_round" else x, fresh=rule.lasts != "x_ticks")
    return Status(value, rule.tick.every, fresh=True) if rule.tick else Status(value)


def _stacked(rule: StatusRule, running: Status | None, new: Status) -> Status | None:
    """What the character has afterwards."""
    if rule.value and new.value < 1:
        return running
    if running is None:
        return new
    if rule.stacks == "plus_one":
        return replace(running, value=min(running.value + 1, MOST_X), rounds=min(running.rounds + 1, MOST_X))
    takes_over = {
        "longer": outlasts(new.rounds, running.rounds),
        "hotter": new.value >= running.value,
        "stronger": new.value > running.value,
        "never": False,
    }
    return new if takes_over[rule.stacks] else running
