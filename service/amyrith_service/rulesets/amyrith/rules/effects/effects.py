"""Gaining, losing and running a table's own effects."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from .....rules import Note, Refusal
from .....rules.names import fold
from ..args import AmyrithPlay
from ..character.model import Figure
from ..checks.rolling import prepare_reflex, roll
from ..results import Roll
from ..statuses.statuses import outlasts
from ..statuses.ticks import tick_effect
from ..time.clock import HOUR, ROUND
from ..toxins.toxins import set_load
from .model import MOST_EFFECTS, Effect, Running

Outcome = Literal["gained", "outlasted", "crowded", "ended"]


class EffectChanged(Note, frozen=True, kw_only=True, tag="effect"):
    """`outlasted`: one of that name runs longer, and stays. `crowded`: the character has no room for more."""

    effect: Effect
    change: Outcome


class Shaken(Note, frozen=True, kw_only=True, tag="effect_save"):
    name: str
    roll: Roll
    secret: bool = False


def find(figure: Figure, name: str, secret: bool) -> Running | None:
    """An open and a secret effect may have one name, and then know nothing of each other."""
    return next((running for running in figure.effects if key_of(running.effect) == (fold(name), secret)), None)


def key_of(effect: Effect) -> tuple[str, bool]:
    return fold(effect.name), effect.secret


def gain(play: AmyrithPlay, figure: Figure, effect: Effect, moment: int, *, insist: bool = True) -> Figure:
    """One of the same name gives way, unless it has longer to run. One too many is refused, or else only told."""
    hourly = effect.tick is not None and effect.tick.every == "hour"
    new = Running(effect, effect.rounds or 0, False, effect.seconds or 0, HOUR if hourly else 0)
    earlier = find(figure, effect.name, effect.secret)
    if earlier and not outlasts(_length(new), _length(earlier)):
        _tell(play, figure, effect, "outlasted")
        return figure
    others = tuple(running for running in figure.effects if running is not earlier)
    if len(others) >= MOST_EFFECTS:
        if not insist:
            _tell(play, figure, effect, "crowded")
            return figure
        raise Refusal("limit", "effect.too_many", name=figure, most=MOST_EFFECTS)
    _tell(play, figure, effect, "gained")
    return _with_effects(play, figure, (*others, replace(new, fresh=counts_rounds(new))), moment)


def end(play: AmyrithPlay, figure: Figure, running: Running, moment: int) -> Figure:
    _tell(play, figure, running.effect, "ended")
    others = tuple(other for other in figure.effects if key_of(other.effect) != key_of(running.effect))
    return _with_effects(play, figure, others, moment)


def counts_rounds(running: Running) -> bool:
    effect = running.effect
    return bool(running.rounds or effect.save or (effect.tick and effect.tick.every == "round"))


def harming(figure: Figure) -> list[Effect]:
    """The running effects that do harm each round."""
    running = (each.effect for each in figure.effects if not each.innate)
    return [effect for effect in running if effect.tick and effect.tick.every == "round" and not effect.tick.heal]


def tick_at_round_end(play: AmyrithPlay, figure: Figure) -> Figure:
    for effect in (*figure.sheet.ticking, *(running.effect for running in figure.effects if not running.fresh)):
        if effect.tick and effect.tick.every == "round":
            figure = tick_effect(play, figure, effect)
    return figure


def save_at_round_end(play: AmyrithPlay, figure: Figure, moment: int) -> Figure:
    for running in figure.effects:
        effect = running.effect
        if effect.save and not running.fresh:
            trial = prepare_reflex(play, figure, effect.save)
            rolled = roll(play, figure, trial, f"save.{effect.name}", secret=effect.secret)
            play.note(Shaken(who=trial.who, name=effect.name, roll=rolled, secret=effect.secret))
            if rolled.passed:
                figure = end(play, figure, running, moment)
    return figure


def count_at_round_end(play: AmyrithPlay, figure: Figure, moment: int) -> Figure:
    for running in figure.effects:
        if running.rounds == 1 and not running.fresh:
            figure = end(play, figure, running, moment)
    return _each(figure, lambda running: replace(running, fresh=False) if running.fresh else _less(running, 1))


def after_rounds(figure: Figure, rounds: int) -> Figure:
    """Count round ends at which nothing else happens."""
    return _each(figure, lambda running: _less(running, rounds))


def after_seconds(figure: Figure, seconds: int) -> Figure:
    """Count time in which no effect runs out, and no tick does anything."""

    def aged(running: Running) -> Running:
        next_hour = running.next_hour and (running.next_hour - seconds - 1) % HOUR + 1
        return replace(running, seconds=running.seconds and max(running.seconds - seconds, 1), next_hour=next_hour)

    return _each(figure, aged) if seconds else figure


def _less(running: Running, rounds: int) -> Running:
    return replace(running, rounds=running.rounds - rounds) if running.rounds else running


def _each(figure: Figure, change: Callable[[Running], Running]) -> Figure:
    changed = tuple(map(change, figure.effects))
    return figure if changed == figure.effects else replace(figure, effects=changed)


def _length(running: Running) -> int:
    return running.seconds or running.rounds * ROUND


def _with_effects(play: AmyrithPlay, figure: Figure, effects: tuple[Running, ...], moment: int) -> Figure:
    """The toxic capacity may have moved with them."""
    return set_load(play, replace(figure, effects=effects), figure.toxins.load, moment)


def _tell(play: AmyrithPlay, figure: Figure, effect: Effect, change: Outcome) -> None:
    play.note(EffectChanged(who=play.who(figure), effect=effect, change=change))
