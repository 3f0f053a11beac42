"""What the table's own commands have beyond a ruleset's, and how they ask for it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

from amyrith_protocol import Event, Visibility

from ...proof.seeds import Seeds
from ...rules import Args, Character, Commands, CommandSpec, Options, Play, Refusal, Result
from ...rules.commands import Handler
from ...rules.dice import Dice
from ..past import Past
from ..record import Reader, Retraction, Variant
from ..state import Edit, TableState
from ..views.snapshot import Views, is_shown

Reads = Callable[[Past, Any, Reader], Awaitable[Any]]
"""`(past, args, reader)`: whatever the handler needs of the log. It is the only part of a command that may wait."""


class TablePlay(Play[Character, Options]):
    """Every command gets one. Rulesets know it only as a `Play`."""

    __slots__ = (
        "history",
        "now",
        "reader",
        "reply",
        "retraction",
        "seeds",
        "state",
        "tip",
        "undoes",
        "variants",
        "views",
    )

    views: Views
    reader: Reader
    now: int
    tip: str
    """The event's random mark."""
    history: Any
    """What the command's `reads` returned."""

    def __init__(self, state: TableState, dice: Dice, seq: int, user: str | None, visibility: Visibility) -> None:
        super().__init__(state.items, state.options, dice, seq, user, visibility)
        self.state = state
        self.reply: Event | None = None
        """A query's answer, if the handler has cut it for the reader itself."""
        self.seeds: Seeds | None = None
        """New seeds, which reveal the old ones."""
        self.undoes: int | None = None
        self.retraction: Retraction | None = None
        self.variants: tuple[Variant, ...] = ()
        """Who is told what, if the handler has settled that itself."""

    def perform(self, spec: CommandSpec, args: Args) -> Result:
        try:
            result = spec.handler(self, args)
        except Refusal as refusal:
            raise self._disguised(refusal) from None
        if self.notes:
            result.notes = tuple(self.notes)
        if self.visibility == "self" and self.confidant and any(map(_concerns_the_gm, self.edits())):
            self.visibility = "gm"
        return result

    def _disguised(self, refusal: Refusal) -> Refusal:
        """A player reads the alias of another's character in a refusal too."""
        characters = self.state.characters.values()
        aliases = {other.name: other.alias for other in characters if other.alias and not self.may_act(other)}
        for key, value in refusal.values.items():
            if isinstance(value, str):
                refusal.values[key] = aliases.get(value, value)
        return refusal

    def edits(self) -> list[Edit]:
        items = self.state.items
        return [(old, new) for (kind, id), new in self.writes.items() if (old := items[kind].get(id)) != new]


def _concerns_the_gm(edit: Edit) -> bool:
    return any(isinstance(entity, Character) or is_shown(entity) for entity in edit)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadingSpec(CommandSpec):
    reads: Reads


class TableCommands(Commands):
    def reading(self, name: str, reads: Reads, *, gm_only: bool, query: bool = False) -> Callable[[Handler], Handler]:
        """Register a command that needs the log."""

        def register(handler: Handler) -> Handler:
            self.include({name: ReadingSpec(get_type_hints(handler)["args"], handler, gm_only, query, reads=reads)})
            return handler

        return register
