"""What a ruleset tells the recap about itself. All of it is optional; see docs/recap.md."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple


class Holding(NamedTuple):
    """An amount of what the message `recap.amount.<key>` words; or, with a `thing`, a number of those.

    The thing has a `name`, and its `key` outlives a renaming. A secret one is left out for everyone.
    """

    key: str
    amount: int
    thing: Any = None


@dataclass(frozen=True, kw_only=True)
class RecapRules:
    falls: Sequence[str] = ()
    """Statuses that mean someone fell, mildest first. Those that are `defeated` follow by themselves."""
    holdings: Callable[[Any], Iterable[Holding]] = lambda entity: ()
    """What a character has, or an item of a kind in `shared`."""
    shared: Collection[str] = ()
    """Kinds of items whose holdings all players know. `recap.holder.<kind>` names each."""
    announced: Collection[str] = ()
    """Commands whose result tells the whole table how they changed a character's holdings."""
    uncounted: Collection[str] = ()
    """Commands whose changes are no gain or loss, such as spending experience."""
    condition: Callable[[Any], str | None] = lambda character: None
    """The key of a message for how hurt a character looks to anyone."""
