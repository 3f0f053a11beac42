"""Ids of carried things, skills and library entries.

An empty `id` stands for the id that the name gives. So one is written out only after a renaming, or if that id is
taken. It is a digest, because players read it, and a former name may be a secret. A copy has the id of its library
entry; a further copy on the same sheet has a suffix too.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from hashlib import blake2b
from itertools import count
from typing import Annotated, Any, Protocol, TypeVar

from pydantic import Field

from .commands import Name
from .names import fold
from .play import Play
from .refusal import Refusal

Id = Annotated[str, Field(max_length=200, json_schema_extra={"format": "id"})]
"""As an argument, a former name will do."""
SkillIds = Annotated[dict[Name, Name], Field(max_length=300, json_schema_extra={"format": "id", "ids_of": "skills"})]
"""By the skill's name, for those whose id is written out."""

_ID = re.compile(r"#[0-9a-f]{12}(~[0-9.]{1,30})?")


class Thing(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=Thing)


def is_id(name: str) -> bool:
    return bool(_ID.fullmatch(name))


@lru_cache(maxsize=4096)
def id_for(name: str) -> str:
    """The id that a name gives. An id gives itself."""
    return name if is_id(name) else "#" + blake2b(fold(name).encode(), digest_size=6).hexdigest()


def id_of(thing: Thing) -> str:
    return id_for(thing.id or thing.name)


def row_id(row: Mapping[str, Any]) -> str:
    """The same for a thing as JSON."""
    return id_for(row.get("id") or row["name"])


def written(id: str, name: str) -> str:
    """What the field `id` holds for a thing of that name."""
    return "" if id == id_for(name) else id


def with_id(row: Mapping[str, Any], id: str) -> dict[str, Any]:
    rest = {key: value for key, value in row.items() if key != "id"}
    return rest | {"id": id} if written(id, row["name"]) else rest


def origin(id: str) -> str:
    """The id of the library entry of which this is a copy, if there is one."""
    return id.partition("~")[0]


def unused(id: str, taken: Collection[str], seq: int) -> str:
    """`id`, or else a new one of the same origin, which is the same whenever the event `seq` runs again."""
    if id not in taken:
        return id
    return next(new for number in count(1) if (new := f"{origin(id)}~{seq}.{number}") not in taken)


def find(things: Collection[T], name: str) -> T | None:
    """The thing of that name; else the one with that id, which is also the one that first had the name."""
    wanted = fold(name)
    named = next((thing for thing in things if fold(thing.name) == wanted), None)
    return named or next((thing for thing in things if id_of(thing) == id_for(name)), None)


def intend(play: Play[Any, Any], field: str, thing: Thing) -> None:
    """Note which thing the argument `field` meant, in case its renaming is taken back."""
    if thing.id:
        play.intend(**{field: id_of(thing)})


def refuse_id(name: str, field: str) -> None:
    """For a lookup that found nothing: its own refusal would show the id to people."""
    if is_id(name):
        raise Refusal("not_found", "ranks.gone", field=field)


def skill_with_id(id: str, skills: Iterable[str], ids: Mapping[str, str]) -> str | None:
    return next((skill for skill in skills if id_for(ids.get(skill, skill)) == id), None)
