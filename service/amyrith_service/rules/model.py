"""The values that rules read and return."""

import zlib
from collections.abc import Generator
from typing import ClassVar, Literal

from msgspec import Struct, json


class Entity(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One stored piece of a table. Its fields are a stored format: add fields with defaults, never rename one."""

    kind: ClassVar[str]
    most: ClassVar[int] = 200
    # So many more for the GM, of a kind that players can fill.
    reserve: ClassVar[int] = 0
    # Taking an event back leaves entities of this kind as they are.
    lasting: ClassVar[bool] = False

    id: str = ""

    def stored(self) -> bytes:
        return json.encode(self)

    def shown(self) -> Struct | None:
        """What clients get under `items`; characters in it must be `Who`s. None keeps the item in the service."""
        return None


class Character(Entity, frozen=True, kw_only=True):
    kind = "character"
    most = 1000
    # Fields in which today's rules keep count of something, and which events of formats 1 and 2 never changed.
    since_format_3: ClassVar[tuple[str, ...]] = ()

    name: str
    owners: tuple[str, ...] = ()
    hidden: bool = False
    # What players who do not own the character read in place of its name.
    alias: str | None = None

    @property
    def dead(self) -> bool:
        return False


def checksum(character: Character | None) -> int:
    """Stored to tell later whether the character has changed since."""
    return zlib.crc32(json.encode(character))


class Who(Struct, frozen=True, gc=False):
    """A character as results name it. Both fields are None for a reader from whom it is hidden."""

    id: str | None
    name: str | None


class Secrecy(Struct, frozen=True, omit_defaults=True, gc=False):
    """Marks a stored roll that was not public. Besides the GM, only the player `reader` saw it."""

    reader: str | None
    # The player who rolled it blind.
    sender: str | None = None


class Prompt(Entity, frozen=True, kw_only=True):
    """An open question to the owners of `character`, or to the GM alone. The GM may answer any."""

    most = 100
    reserve = 100

    character: str | None = None


class Note(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """Something that happened to one character. Readers who cannot see that character get none of its notes.

    One that is `secret`, or is about a secret value, is for the GM alone. See `secrets.py`.
    """

    audience: ClassVar[Literal["all", "owners"]] = "all"

    who: Who


class Result(Struct, kw_only=True):
    """What a command says to the whole table. Anything for fewer readers is a `Note`; the table fills `notes` in."""

    # A player is told of it even if all the characters that it names are hidden from them.
    stands_alone: ClassVar[bool] = False

    notes: tuple[Note, ...] = ()


class Later(Result):
    """A query's result that takes long. `work` yields every millisecond or so, and returns the real result.

    It runs while the table moves on, so it must work on a fork of the state, and name characters beforehand.
    """

    work: Generator[None, None, Result]
