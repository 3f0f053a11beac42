"""Commands that work on the table as a whole: its log, its seeds or its views. No retraction runs them again."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct

from amyrith_protocol import Event

from ...proof.seeds import Seeds
from ...rules import Commands, CommandSpec
from ...rules.step import Outcome
from ..past import Past, Work
from ..record import Reader, Retraction, Variant
from ..state import TableState
from ..views.snapshot import Views


class Call(Struct, frozen=True):
    """What such a command's handler gets."""

    state: TableState
    views: Views
    commands: Commands
    past: Callable[[], Past]
    work: Work
    reader: Reader
    # The acting player, for whom a query's result is cut even on a GM's connection; else the reader.
    acting: Reader
    seq: int
    now: int
    # The event's random mark.
    tip: str


class Happening(Struct, frozen=True):
    """What becomes an event."""

    outcome: Outcome
    # Who is told what, if the handler has settled that itself.
    variants: tuple[Variant, ...] = ()
    retraction: Retraction | None = None
    # New seeds, which reveal the old ones.
    seeds: Seeds | None = None


Handler = TypeVar("Handler", bound=Callable[[Call, Any], Awaitable[Event | Happening]])


@dataclass(frozen=True, slots=True)
class TableSpec(CommandSpec):
    handler: Callable[[Call, Any], Any]


class TableCommands(Commands):
    def table(self, name: str, *, gm_only: bool = True, query: bool = False) -> Callable[[Handler], Handler]:
        """The handler is `async (call, args)`. A query returns its answer, any other command what happens."""

        def register(handler: Handler) -> Handler:
            self.include({name: TableSpec(get_type_hints(handler)["args"], handler, gm_only, query)})
            return handler

        return register
