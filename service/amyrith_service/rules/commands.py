"""How a ruleset declares its commands and their arguments."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar, get_type_hints

from msgspec import Struct
from pydantic import BaseModel, ConfigDict, Field

from amyrith_protocol import Visibility

from .model import Result

if TYPE_CHECKING:
    from .state import State

CharacterId = Annotated[str, Field(min_length=1, max_length=200, json_schema_extra={"format": "character"})]
Name = Annotated[str, Field(min_length=1, max_length=200)]

EACH = ".each"
"""A command with this ending does for several `targets`, in one event, what the one without it does for one."""

Handler = TypeVar("Handler", bound=Callable[[Any, Any], Result])


class Args(BaseModel):
    """Arguments are validated as JSON, strictly: no unknown names, and no "5" or 5.0 for 5."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)

    # They hold what a table had stored. See `Schema.verify_notation`.
    restores: ClassVar[bool] = False


class Options(Args):
    """A table's options. A ruleset adds its own, each with a default."""

    player_dice: bool = False


class SheetArgs(Args):
    """What `character.put` takes in every ruleset."""

    id: Name
    name: Name
    owners: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    hidden: bool = False
    alias: Name | None = None


@dataclass(frozen=True, slots=True)
class CommandSpec:
    args: type[Args]
    handler: Callable[[Any, Any], Result]
    gm_only: bool
    query: bool
    again: "CommandSpec | None" = None
    """What a retraction runs in its place, if the command noted an intention. See `Play.intend`."""


class Command(Struct, frozen=True):
    """A command with checked arguments, ready for `step`."""

    spec: CommandSpec
    args: Args
    # The number that its event gets.
    seq: int = 0
    # The acting player; None for the GM.
    user: str | None = None
    visibility: Visibility = "public"
    # While a retraction runs it again: the table as it first found it.
    origin: "State | None" = None
    may_step_back: bool = True
    # What the GM has since said that its hit deals, before armour.
    corrected_amount: int | None = None
    # The GM has since given its hit another target or defence, so nobody is asked about it.
    redirected: bool = False
    # Other tables are waiting: raise `NotBrief` rather than do much work.
    brief: bool = False


class Commands(dict[str, CommandSpec]):
    """Commands by name. A handler is `(play, args) -> Result`, and the annotation of `args` is its schema.

    A `query` only answers its sender: whatever it changed or rolled is thrown away, and its dice are not the table's.
    """

    def __init__(self, *parts: Mapping[str, CommandSpec]) -> None:
        for part in parts:
            self.include(part)

    def include(self, part: Mapping[str, CommandSpec]) -> None:
        if twice := self.keys() & part.keys():
            raise ValueError(f"Two commands are called {min(twice)}")
        self.update(part)

    def gm(self, name: str, *, query: bool = False) -> Callable[[Handler], Handler]:
        return self._register(name, gm_only=True, query=query)

    def player(self, name: str, *, query: bool = False) -> Callable[[Handler], Handler]:
        """Open a command to players. The handler must fetch the acting character with `play.own`."""
        return self._register(name, gm_only=False, query=query)

    def again(self, name: str) -> Callable[[Handler], Handler]:
        """Register the handler for that command's intention. It gets the sent arguments with the intended on top."""

        def register(handler: Handler) -> Handler:
            sent = self[name]
            self[name] = replace(sent, again=replace(sent, args=get_type_hints(handler)["args"], handler=handler))
            return handler

        return register

    def _register(self, name: str, *, gm_only: bool, query: bool) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.include({name: CommandSpec(get_type_hints(handler)["args"], handler, gm_only, query)})
            return handler

        return register
