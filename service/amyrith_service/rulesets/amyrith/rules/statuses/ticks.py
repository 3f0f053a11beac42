"""One tick of a status or an effect."""

from typing import Literal

from .....rules import Note
from ..args import AmyrithPlay
from ..character.model import Figure
from ..damage.armor import reductions
from ..damage.health import hurt, lose, lose_lp
from ..damage.resistances import susceptibility
from ..effects.model import Effect
from ..healing.heal import mend
from ..results import Ticked, total
from .status_table import Bite

_APPLY = {"damage": hurt, "loss": lose, "life": lose_lp}


class EffectTicked(Note, frozen=True, kw_only=True, tag="effect_tick"):
    """`taken` is what was left of `amount` after armour, or after whatever takes its share of healing."""

    name: str
    tick: Literal["damage", "loss", "heal"]
    every: Literal["round", "hour"]
    amount: int
    taken: int
    times: int = 1
    secret: bool = False


def tick_status(play: AmyrithPlay, figure: Figure, tick: Bite, amount: int, cause: str) -> Figure:
    taken = _taken(figure, tick, amount)
    play.note(Ticked(who=play.who(figure), cause=cause, amount=amount, taken=taken))
    return _APPLY[tick.kind](play, figure, taken)


def tick_effect(play: AmyrithPlay, figure: Figure, effect: Effect) -> Figure:
    """A tick that changes nothing is not told."""
    tick, told = effect.tick, len(play.notes)
    if tick is None or figure.dead:
        return figure
    kind: Literal["damage", "loss", "heal"]
    if tick.heal:
        after, terms = mend(play, figure, tick.heal, "auto", "magic")
        kind, amount, taken = "heal", tick.heal, total(terms)
    else:
        kind, amount, type = "damage" if tick.damage else "loss", tick.damage or tick.loss, tick.type or "physical"
        if tick.damage:
            amount += total(susceptibility(figure.sheet, amount, type))
        taken = _taken(figure, Bite(kind, type=type), amount)
        after = _APPLY[kind](play, figure, taken)
    if after != figure:
        who, name = play.who(figure), effect.name
        note = EffectTicked(
            who=who, name=name, tick=kind, every=tick.every, amount=amount, taken=taken, secret=effect.secret
        )
        play.notes.insert(told, note)
    return after


def _taken(figure: Figure, tick: Bite, amount: int) -> int:
    return amount + total(reductions(figure, amount, tick.type)) if tick.kind == "damage" else amount
