"""Secret effects on a player's weapons and items. The stored sheet holds them, and the sheet in a view does not."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from .....rules import Refusal
from .....rules.ids import id_of
from .....rules.names import fold
from ..character.sheet import Sheet, Weapon
from ..damage.hit_effects import MOST_CUSTOM, Effects
from ..effects.model import Effect
from .model import Item, Use

Thing = Weapon | Item


def curses(sheet: Sheet) -> Iterator[tuple[Thing, Effect]]:
    things: tuple[Thing, ...] = (*sheet.weapons, *sheet.items)
    return ((thing, effect) for thing in things for effect in _custom(thing) if effect.secret)


def without_curses(sheet: Sheet, lifts: Callable[[Thing, Effect], bool] = lambda thing, effect: True) -> Sheet:
    return _each(sheet, lambda thing: _lifted(thing, lifts)) if any(curses(sheet)) else sheet


def with_curses_of(stored: Sheet, edited: Sheet) -> Sheet:
    """The sheet that was edited by someone who could not see the stored one's curses."""
    if not any(curses(stored)):
        return edited
    olds = {(type(thing), id_of(thing)): thing for thing, _ in curses(stored)}
    return _each(edited, lambda thing: with_curses(olds.get((type(thing), id_of(thing)), thing), thing))


def with_curses(old: Any, new: Any) -> Any:
    """`new` takes the place of `old`, and keeps its secret effects. They tick in their order, so that stays too."""
    named = {fold(effect.name) for effect in _custom(new) if effect.secret}
    kept = [effect for effect in _custom(old) if effect.secret and fold(effect.name) not in named]
    if not kept:
        return new
    both = (*_custom(new), *kept)
    if len(both) > MOST_CUSTOM:
        raise Refusal("limit", "gear.too_many", name=new.name, most=MOST_CUSTOM)
    return _with_custom(new, _custom(old) if _custom(_lifted(old, lambda *_: True)) == _custom(new) else both)


def _each(sheet: Sheet, change: Callable[[Thing], Any]) -> Sheet:
    return replace(sheet, weapons=tuple(map(change, sheet.weapons)), items=tuple(map(change, sheet.items)))


def _lifted(thing: Thing, lifts: Callable[[Thing, Effect], bool]) -> Thing:
    return _with_custom(thing, tuple(each for each in _custom(thing) if not (each.secret and lifts(thing, each))))


def _effects(thing: Thing) -> Effects | None:
    return getattr(thing.use if isinstance(thing, Item) else thing, "effects", None)


def _custom(thing: Thing) -> tuple[Effect, ...]:
    effects = _effects(thing)
    return effects.custom if effects else ()


def _with_custom(thing: Thing, custom: tuple[Effect, ...]) -> Thing:
    """An empty shell would give away that something was there."""
    if custom == _custom(thing):
        return thing
    changed = replace(_effects(thing) or Effects(), custom=custom)
    effects = None if changed == Effects() else changed
    if not isinstance(thing, Item):
        return replace(thing, effects=effects)
    use = replace(thing.use or Use(), effects=effects)
    return replace(thing, use=None if use == Use() else use)
