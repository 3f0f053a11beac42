"""Toxic load, being poisoned, and what the hours do to both."""

from msgspec.structs import replace

from .....rules import Note
from ..args import AmyrithPlay
from ..character.attributes import capacity
from ..character.model import NO_TOXINS, Ailment, Figure, Toxins
from ..checks.rolling import save
from ..damage.health import hurt
from ..damage.resistances import susceptibility
from ..results import Saved, Term, total
from ..statuses.status_table import StatusId
from ..statuses.statuses import end, gain
from ..time.clock import HOUR, now
from ..values import MOST_POINTS, AilmentKind

POISONINGS = {"poisoned": 1, "severely_poisoned": 2}
SEVERE_SAVE = Term("severely_poisoned", -3)


class PoisonDamage(Note, frozen=True, kw_only=True, tag="poison_damage"):
    """For the owners, since the damage gives the load away."""

    audience = "owners"

    taken: int
    hours: int = 1


class AilmentChanged(Note, frozen=True, kw_only=True, tag="ailment"):
    audience = "owners"

    name: str
    ailment: AilmentKind
    change: str
    secret: bool = False


def limit(figure: Figure, id: StatusId) -> int:
    """The load from which that poisoning holds."""
    return max(capacity(figure) * POISONINGS[id], 1)


def add_load(play: AmyrithPlay, figure: Figure, amount: int) -> Figure:
    if amount < 1 or figure.dead:
        return figure
    figure = set_load(play, figure, min(figure.toxins.load + amount, MOST_POINTS), now(play))
    if "severely_poisoned" in figure.statuses:
        rolled = save(play, figure, "unconscious", "aus", SEVERE_SAVE)
        play.note(Saved(who=play.who(figure), against="unconscious", roll=rolled))
        if not rolled.passed:
            figure = gain(play, figure, "unconscious", 1)
    return figure


def set_load(play: AmyrithPlay, figure: Figure, load: int, moment: int) -> Figure:
    """Set the load, and bring the statuses, the hourly timer and the named ailments in line with it."""
    figure = rebased(figure, moment)
    toxins = figure.toxins
    for id in POISONINGS:
        holds = load and not figure.dead and load >= limit(figure, id)
        figure = gain(play, figure, id, forced=True) if holds else end(play, figure, id)
    poisoned = "poisoned" in figure.statuses
    next_hour, ailments = None, toxins.ailments
    if poisoned:
        next_hour = moment + HOUR if toxins.next_hour is None else toxins.next_hour
        for ailment in ailments:
            if not ailment.active:
                tell(play, figure, ailment, "active")
        ailments = tuple(replace(ailment, active=True) for ailment in ailments)
    if (load, next_hour, ailments) == (toxins.load, toxins.next_hour, toxins.ailments):
        return figure
    return with_toxins(figure, Toxins(load, next_hour, ailments), moment)


def is_timed(toxins: Toxins) -> bool:
    return toxins.next_hour is not None or any(ailment.until is not None for ailment in toxins.ailments)


def with_toxins(figure: Figure, toxins: Toxins, moment: int) -> Figure:
    toxins = replace(toxins, as_of=moment if is_timed(toxins) else 0)
    return replace(figure, toxins=NO_TOXINS if toxins == NO_TOXINS else toxins)


def rebased(figure: Figure, moment: int) -> Figure:
    """Undoing a jump can leave timers that were set after it far ahead. They keep what was left of them."""
    ahead = figure.toxins.as_of - moment
    return with_toxins(figure, shifted(figure.toxins, -ahead), moment) if ahead > 0 else figure


def shifted(toxins: Toxins, seconds: int) -> Toxins:
    def later(moment: int | None) -> int | None:
        return None if moment is None else moment + seconds

    ailments = tuple(replace(each, until=later(each.until)) for each in toxins.ailments)
    return replace(toxins, next_hour=later(toxins.next_hour), ailments=ailments, as_of=toxins.as_of + seconds)


def end_ailment(play: AmyrithPlay, figure: Figure, ailment: Ailment, moment: int, change: str) -> Figure:
    tell(play, figure, ailment, change)
    figure = rebased(figure, moment)
    others = tuple(other for other in figure.toxins.ailments if other.name != ailment.name)
    return with_toxins(figure, replace(figure.toxins, ailments=others), moment)


def tell(play: AmyrithPlay, figure: Figure, ailment: Ailment, change: str) -> None:
    who = play.who(figure)
    play.note(AilmentChanged(who=who, name=ailment.name, ailment=ailment.kind, change=change, secret=ailment.secret))


def in_effect(figure: Figure) -> bool:
    """A named poison or disease is at work, so the body sheds no load."""
    return any(ailment.active for ailment in figure.toxins.ailments)


def next_moment(figure: Figure) -> int | None:
    """When time next does something to this character's toxins."""
    toxins = figure.toxins
    moments = [ailment.until for ailment in toxins.ailments if ailment.until is not None]
    if toxins.next_hour is not None and not _steady(figure):
        moments.append(toxins.next_hour)
    return min(moments, default=None)


def reach(play: AmyrithPlay, figure: Figure, moment: int) -> Figure:
    """Do what is due at `moment`: the poisoned hour first, then ailments run out."""
    figure = catch_up(figure, moment)
    toxins = figure.toxins
    if toxins.next_hour is not None and toxins.next_hour <= moment:
        figure = with_toxins(figure, replace(toxins, next_hour=moment + HOUR), moment)
        if excess := _hourly_damage(figure):
            play.note(PoisonDamage(who=play.who(figure), taken=excess))
            figure = hurt(play, figure, excess)
        if figure.dead:
            return figure
        if not in_effect(figure):
            figure = set_load(play, figure, toxins.load - 1, moment)
    for ailment in toxins.ailments:
        if ailment.until is not None and ailment.until <= moment:
            figure = end_ailment(play, figure, ailment, moment, "over")
    return figure


def catch_up(figure: Figure, moment: int) -> Figure:
    """Pass the full hours up to `moment` in which nothing happens, all at once."""
    toxins = figure.toxins
    if toxins.next_hour is None:
        idle = (moment - toxins.as_of) // HOUR * HOUR
        return with_toxins(figure, toxins, toxins.as_of + idle) if toxins.ailments and idle > 0 else figure
    if toxins.next_hour > moment or not _steady(figure):
        return figure
    last_hour = moment - (moment - toxins.next_hour) % HOUR
    return with_toxins(figure, replace(toxins, next_hour=last_hour + HOUR), last_hour)


def _steady(figure: Figure) -> bool:
    """An hour brings neither damage nor relief."""
    return in_effect(figure) and not _hourly_damage(figure)


def _hourly_damage(figure: Figure) -> int:
    excess = max(figure.toxins.load - capacity(figure), 0)
    return excess + total(susceptibility(figure.sheet, excess, "toxic"))
