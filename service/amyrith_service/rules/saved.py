"""What `character.restore` reads from a view in every ruleset.

A view holds the character's state a second time under `saved`: the stored fields themselves, with a version. So a new
field is saved and restored with no further line. A view without `saved` is version 1, which each ruleset upgrades.
"""

from typing import Annotated, Any, Literal

from msgspec import to_builtins
from msgspec.structs import replace
from pydantic import ConfigDict, Discriminator, Field, Tag

from .commands import Args, Name
from .model import Character

VERSION = 2

SHOWN_ANYWAY = (*Character.__struct_fields__, "sheet")
"""The stored fields that a view shows as they are, and `saved` therefore leaves out."""


class SavedView(Args):
    """A view holds derived values too, and may come from a later release, so unknown names are passed over."""

    model_config = ConfigDict(extra="ignore")

    name: Name
    owners: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    hidden: bool = False
    alias: Name | None = None


class SavedState(Args):
    """Extend it `@with_fields(TheCharacter, without=SHOWN_ANYWAY)`."""

    version: Literal[2]


def _version_of(view: Any) -> str:
    return "saved view" if isinstance(view, dict) and view.get("saved") is not None else "first view"


# For `Annotated[Annotated[View, CURRENT] | Annotated[FirstView, FIRST], BY_VERSION]`: only one of them reads a view.
CURRENT, FIRST, BY_VERSION = Tag("saved view"), Tag("first view"), Discriminator(_version_of)


def saved_state(character: Character, version: int = VERSION) -> dict[str, Any]:
    """A view's `saved`, for a character who has a `sheet`."""
    state: dict[str, Any] = to_builtins(replace(character, sheet=None))
    for name in SHOWN_ANYWAY:
        state.pop(name, None)
    return {"version": version, **state}
