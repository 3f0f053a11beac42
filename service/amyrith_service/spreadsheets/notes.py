"""Cells that no field takes, as lines of an entry's notes: `Gewicht: 1,5`."""

import re
from collections.abc import Sequence

from ..rules.names import plain

_DECIMAL = re.compile(r"[-−]?[0-9]+[.,][0-9]{1,2}")


def with_lines(notes: str, noted: Sequence[tuple[str, str]], point: str, *, replacing: bool) -> str:
    """`noted` are headers, which may be empty, with their cells.

    With `replacing`, the notes are an entry's old ones: the lines of these headers are renewed, and all others stay.
    """
    lines = notes.split("\n") if notes else []
    for label in dict.fromkeys(_label(header) for header, _ in noted):
        texts = [_number(text, point) for header, text in noted if text and _label(header) == label]
        new = [line for text in texts for line in (f"{label}: {text}" if label else text).split("\n")]
        old = [at for at, line in enumerate(lines) if replacing and _is_of(line, label, new)]
        start = old[0] if old else len(lines)
        lines = [*lines[:start], *new, *(line for at, line in enumerate(lines) if at > start and at not in old)]
    return "\n".join(lines)


def _is_of(line: str, label: str, new: list[str]) -> bool:
    return line in new or bool(label and line.lower().startswith(f"{label.lower()}:"))


def _label(header: str) -> str:
    """The same however a file cases it."""
    header = header.rstrip(":")
    if header.isupper() or header.islower():
        return header.upper() if len(header) < 4 else header.capitalize()
    return header


def _number(text: str, point: str) -> str:
    return re.sub("[.,]", point, plain(text)) if _DECIMAL.fullmatch(text) else text
