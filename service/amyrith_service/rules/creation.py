"""What making a hero means in every ruleset."""

from itertools import count
from typing import Annotated, Any

from pydantic import Field

from .commands import Args, CharacterId
from .names import fold
from .play import Play
from .refusal import Refusal

Typed = Annotated[str, Field(max_length=200)]


class Naming(Args):
    """Without `character` it is a new one, which needs a `name`."""

    character: CharacterId | None = None
    name: Typed = ""


def identity(play: Play[Any, Any], args: Naming) -> dict[str, Any]:
    """The `id`, `name` and `owners` of the hero. A player may make a new character only while none of theirs lives."""
    name = args.name.strip() if fold(args.name) else ""
    if args.character is not None:
        known = play.own(args.character)
        return {"id": known.id, "name": name or known.name, "owners": known.owners}
    if not play.is_gm and any(play.may_act(one) and not one.dead for one in play.characters()):
        raise Refusal("forbidden", "creation.has_one", field="character")
    ids = (f"hero-{play.seq}" + (f"-{number}" if number else "") for number in count())
    id = next(id for id in ids if play.find(id) is None)
    return {"id": id, "name": name, "owners": () if play.user is None else (play.user,)}


def require_name(name: str) -> None:
    if not name:
        raise Refusal("invalid", "creation.no_name", field="name")


def matches(name: str, search: str) -> bool:
    return fold(search) in fold(name)
