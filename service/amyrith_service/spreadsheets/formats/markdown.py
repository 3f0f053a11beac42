"""Markdown tables as their page shows them. Rows are numbered like the file's lines."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from .markup import BREAKS, INLINE, look_within
from .rows import Box, Grid, Look, spread

_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| \t]+")
_BAR = re.compile(r"(?<!\\)\|")
_FRAME = re.compile(r"^\||(?<!\\)\|$")
_TAG = re.compile(r"<(/?)(\w+)")
_PARSER = MarkdownIt().enable("strikethrough")


def has_table(lines: list[str]) -> bool:
    return bool(_headers(lines))


def grids(lines: list[str], name: str) -> Iterator[Grid]:
    """Each table is titled by the heading before it, and holds the lines up to the next one."""
    starts = [0, *_headers(lines)[1:], len(lines)]
    title = name
    for (start, end), header in zip(pairwise(starts), _headers(lines), strict=True):
        headings = (line.strip("# \t") for line in reversed(lines[:header]) if line.startswith("#"))
        title = next(headings, title)
        yield Grid(title, [spread(box for index in range(start, end) for box in _boxes(index + 1, lines[index]))])


def _headers(lines: list[str]) -> list[int]:
    """The lines that stand first in a table, above its rule."""
    return [
        index
        for index, (line, below) in enumerate(pairwise(lines))
        if "|" in line and _RULE.fullmatch(below) and not (index and lines[index - 1].lstrip().startswith("|"))
    ]


def _boxes(number: int, line: str) -> Iterator[Box]:
    if not _BAR.search(line):
        # Text around a table is set off from it, like a heading across it.
        yield Box(number, 0, line.strip(), bold=True, width=2)
    elif not _RULE.fullmatch(line):
        for column, cell in enumerate(_BAR.split(_FRAME.sub("", line.strip()))):
            parts = list(_parts(cell.strip()))
            is_bold = all(look.bold for look, text in parts if text.strip())
            yield Box(number, column, "".join(look.drawn(text) for look, text in parts), is_bold)


def _parts(cell: str) -> Iterator[tuple[Look, str]]:
    # A star after a letter or a digit multiplies, as in `Kör*2`, and would pair up with the next.
    [inline] = _PARSER.parseInline(re.sub(r"(?<=\w)\*(?=\w)", r"\\*", cell))
    looks = [Look()]
    for token in inline.children or ():
        tag, nesting = token.tag, int(token.nesting)
        if found := token.type == "html_inline" and _TAG.match(token.content):
            tag, nesting = found[2].lower(), -1 if found[1] else 1
        if tag in BREAKS:
            yield Look(), "\n"
        elif not nesting or tag not in INLINE:
            yield looks[-1], "" if token.content.startswith("<!--") else token.content
        elif nesting > 0:
            looks.append(look_within(looks[-1], tag, token.content))
        elif len(looks) > 1:
            looks.pop()
