"""What `character.restore` reads from a view in every ruleset."""

from typing import Annotated

from pydantic import ConfigDict, Field

from .commands import Args, Name


class SavedView(Args):
    """A view holds derived values too, and may come from a later release, so unknown names are passed over."""

    model_config = ConfigDict(extra="ignore")

    name: Name
    owners: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    hidden: bool = False
