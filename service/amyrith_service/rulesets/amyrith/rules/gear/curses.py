"""Secret effects on a player's weapons and items. The stored sheet holds them, and the sheet in a view does not."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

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

    def inherit(thing: Thing) -> Thing:
        field = "weapons" if isinstance(thing, Weapon) else "items"
        old = _predecessor(thing, getattr(stored, field), getattr(edited, field))
        if old is None:
            return thing
        if _lifted(old, lambda *_: True) == thing:
            return old
        named = {fold(effect.name) for effect in _custom(thing) if effect.secret}
        kept = [effect for effect in _custom(old) if effect.secret and fold(effect.name) not in named]
        return _with_custom(thing, (*_custom(thing), *kept)[:MOST_CUSTOM])

    return _each(edited, inherit)


def _predecessor(thing: Thing, before: tuple[Thing, ...], after: tuple[Thing, ...]) -> Thing | None:
    """The one of that name; else the one in its place, if that has only been renamed."""
    if same := next((old for old in before if fold(old.name) == fold(thing.name)), None):
        return same
    old = before[after.index(thing)] if len(before) == len(after) else None
    return old if old and replace(_lifted(old, lambda *_: True), name=thing.name) == thing else None


def _each(sheet: Sheet, change: Callable[[Thing], Any]) -> Sheet:
    return replace(sheet, weapons=tuple(map(change, sheet.weapons)), items=tuple(map(change, sheet.items)))


def _lifted(thing: Thing, lifts: Callable[[Thing, Effect], bool]) -> Thing:
    return _with_custom(thing, tuple(each for each in _custom(thing) if not (each.secret and lifts(thing, each))))


def _effects(thing: Thing) -> Effects | None:
    return thing.effects if isinstance(thing, Weapon) else thing.use.effects if thing.use else None


def _custom(thing: Thing) -> tuple[Effect, ...]:
    effects = _effects(thing)
    return effects.custom if effects else ()


def _with_custom(thing: Thing, custom: tuple[Effect, ...]) -> Thing:
    """An empty shell would give away that something was there."""
    if custom == _custom(thing):
        return thing
    changed = replace(_effects(thing) or Effects(), custom=custom)
    effects = None if changed == Effects() else changed
    if isinstance(thing, Weapon):
        return replace(thing, effects=effects)
    use = replace(thing.use or Use(), effects=effects)
    return replace(thing, use=None if use == Use() else use)
