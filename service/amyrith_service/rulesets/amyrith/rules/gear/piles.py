"""Taking a thing out of a list of things, and putting it into one. Whatever moves goes through these two."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from .....rules import Refusal
from .....rules.ids import id_of, origin, unused, written
from .....rules.names import fold, numbered, unnumbered
from .....rules.secrets import is_marked

Things = tuple[Any, ...]


def count_of(thing: Any) -> int:
    """An item has a count, and so has anything in the stash."""
    count: int = getattr(thing, "count", 1)
    return count


def take_out(things: Things, thing: Any, count: int | None = None) -> tuple[Things, Any]:
    """The list afterwards, and what was taken: `count` of that thing, or all."""
    held = count_of(thing)
    if count is not None and count > held:
        raise Refusal("conflict", "gear.too_few", field="count", retry={"count": held}, name=thing.name, n=held)
    if count in (None, held):
        return swapped(things, thing, None), thing
    return swapped(things, thing, replace(thing, count=held - count)), replace(thing, count=count)


def put_into(things: Things, thing: Any, seq: int, at_first: Iterable[Any] = ()) -> tuple[Things, Any]:
    """The list afterwards, and the thing in it. Like things with a count pile up; others get their own name and id.

    When a retraction runs the event `seq` again, `at_first` is the list that it first found. So the id stays the same.
    """
    if pile := _pile_for(things, thing):
        grown = replace(pile, count=pile.count + thing.count)
        return swapped(things, pile, grown), grown
    # An open thing must not show that there is a secret one of its name.
    peers, earlier = ([other for other in each if is_marked(other) == is_marked(thing)] for each in (things, at_first))
    # If the pile that it first joined is gone, it is that pile now: later events mean it by that id.
    joined = _pile_for(earlier, thing)
    taken = {*map(id_of, peers), *(id_of(other) for other in earlier if other is not joined)}
    thing = renamed(thing, free_name(thing.name, tuple(peers)), unused(id_of(joined or thing), taken, seq))
    return (*things, thing), thing


def swapped(things: Things, old: Any, new: Any) -> Things:
    """With `new` in the place of `old`; None leaves no gap."""
    at = next(index for index, thing in enumerate(things) if thing is old)
    return (*things[:at], *([] if new is None else [new]), *things[at + 1 :])


def free_name(name: str, things: Things) -> str:
    if all(fold(thing.name) != fold(name) for thing in things):
        return name
    return numbered(unnumbered(name), 1, [thing.name for thing in things])[0]


def renamed(thing: Any, name: str, id: str) -> Any:
    return replace(thing, name=name, id=written(id, name))


def _pile_for(things: Iterable[Any], thing: Any) -> Any:
    return next((other for other in things if _are_alike(other, thing)), None) if hasattr(thing, "count") else None


def _are_alike(pile: Any, item: Any) -> bool:
    """In all but their count, and the number that either got beside an unlike one."""
    if fold(pile.name) != fold(item.name) and (
        origin(id_of(pile)) != origin(id_of(item)) or fold(unnumbered(pile.name)) != fold(unnumbered(item.name))
    ):
        return False
    return bool(replace(pile, name=item.name, id=item.id, count=item.count) == item)
