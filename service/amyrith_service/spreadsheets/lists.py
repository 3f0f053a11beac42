"""Cells that list several things, with or without a number for each."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from ..rules import Refusal
from ..rules.names import plain
from .cells import line

T = TypeVar("T")

# The most parts that one name can fall into, as `Axt, groß` falls into two.
MOST_PARTS_OF_NAME = 4
_COMMA = r"[,;\n•]"
_OR = r"[/|]|\s(?:oder|or)\s"
_AND = r"&|\s(?:und|and|\+)\s"
_COUNT = r"(?P<count>[+-]?[0-9]{1,9})"
# It has digits only in brackets, since they could be another name's number.
_NAME = r"(?P<name>[^\W\d_](?:[^0-9()]|\([^\W\d][^()]*\)|\([^()]*[^\W\d]\))*?(?<=[\w).]))"
_COUNTED = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>.+?)(?: x| ?[×*]) ?{_COUNT}",
        rf"{_COUNT} ?(?:x |[×*] ?)(?P<name>.+)",
        rf"{_NAME} ?[:=]? ?(?P<open>\()?{_COUNT}[x×]?(?(open)\))",
        rf"{_COUNT} {_NAME}",
    )
]
_LONGEST_COUNTED = 250


def parts(text: str, separators: str = _COMMA) -> list[str]:
    return [line(part) for part in re.split(separators, text, flags=re.IGNORECASE) if part.strip()]


def choices(text: str) -> list[str]:
    """For values that are checked against a known set, so that a wrong split shows."""
    return parts(text, f"{_COMMA}|{_OR}|{_AND}")


def names(text: str) -> list[str]:
    """For free names, of which `Lesen und Schreiben` may be one or two."""
    found = parts(text, f"{_COMMA}|{_OR}")
    for name in found:
        if re.search(rf"{_AND}|^[^(]*\)|\([^)]*$", name, re.IGNORECASE):
            raise Refusal("invalid", "sheet.one_or_more", text=name)
    return found


def counted(text: str) -> tuple[str, int] | None:
    """`Äxte 2`, `Betäubt (1)`, `Pfeil × 20` or `20 Pfeil` as a name and its number."""
    text = line(plain(text))
    found = len(text) <= _LONGEST_COUNTED and next(filter(None, (each.fullmatch(text) for each in _COUNTED)), None)
    return (found["name"], int(found["count"])) if found else None


def counts(text: str) -> Iterator[tuple[str, int]]:
    """After a number, a slash or an "and" separates as a comma does."""
    for part in parts(text, rf"{_COMMA}|(?<=[0-9)]) *(?:[/|]|{_AND})(?=\s*(?:[^\W\d]|[0-9]+ ?[x× ]))"):
        found = counted(part)
        if found is None:
            raise Refusal("invalid", "sheet.not_counted" if re.search("[0-9]", part) else "sheet.no_count", text=part)
        yield found


def known(text: str, find: Callable[[str], T]) -> Iterator[T]:
    """What `find` gives for each name. A name may hold a separator itself, so the longest that it knows wins."""
    pieces = re.split(rf"({_COMMA}|/|{_AND})", text, flags=re.IGNORECASE)
    start = 0
    while start < len(pieces):
        end = start + 1
        if pieces[start].strip():
            found, end = _longest(pieces, start, find)
            yield found
        start = end + 1


def _longest(pieces: list[str], start: int, find: Callable[[str], T]) -> tuple[T, int]:
    """`pieces` are parts and separators in turn."""
    for end in range(min(start + 2 * MOST_PARTS_OF_NAME - 1, len(pieces)), start + 1, -2):
        with suppress(Refusal):
            return find(line("".join(pieces[start:end]))), end
    return find(line(pieces[start])), start + 1
