"""MediaWiki tables as their page shows them."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import Node, Tag, Template, Wikilink
from mwparserfromhell.wikicode import Wikicode

from .markup import BREAKS, look_within
from .rows import Box, Grid, Look, Unreadable, spread

# MediaWiki's own limit.
MOST_SPANNED = 1000
_START = re.compile(r"^[ \t:]*\{\|", re.MULTILINE)
_EMPHASIS = re.compile("'{2,}")
_EMPHASISED = re.compile("''.+''|<b>.+</b>")
_PICTURE = re.compile(r"\s*(datei|bild|file|image):", re.IGNORECASE)
_CATEGORY = re.compile(r"\s*(kategorie|category):", re.IGNORECASE)
_UNSEEN = re.compile(r"display:\s*none", re.IGNORECASE)


def has_table(text: str) -> bool:
    return bool(_START.search(text))


def grids(text: str, name: str) -> Iterator[Grid]:
    text, starts = _START.subn("{|", text)
    # A stray '' ends with its line in MediaWiki, but would swallow the following cells here.
    page = mwparserfromhell.parse(text, skip_style_tags=True)
    found = [tag for tag in page.filter_tags() if tag.wiki_markup == "{|"]
    # The parser takes a table without its end for text.
    if len(found) + sum(comment.count("\n{|") for comment in page.filter_comments()) < starts:
        raise Unreadable("wiki_unclosed")
    for table in found:
        first = _children(table, "td", "th")
        captions = [cell for cell in first if cell.startswith("|+")]
        rows = [(Look(), [cell for cell in first if cell not in captions])]
        rows += [(_look(Look(), row), _children(row, "td", "th")) for row in _children(table, "tr")]
        caption = _text(captions[0], Look()).removeprefix("+").strip() if captions else ""
        yield Grid(caption or name, [spread(_boxes([row for row in rows if row[1]]))])


def _children(parent: Tag, *names: str) -> list[Tag]:
    return [node for node in parent.contents.nodes if isinstance(node, Tag) and str(node.tag) in names]


def _boxes(rows: list[tuple[Look, list[Tag]]]) -> Iterator[Box]:
    last_covered: dict[int, int] = {}
    for number, (row_look, cells) in enumerate(rows, 1):
        at = 0
        for cell in cells:
            while last_covered.get(at, 0) >= number:
                at += 1
            look, height, width = _look(row_look, cell), _span(cell, "rowspan"), _span(cell, "colspan")
            is_bold = look.bold or bool(_EMPHASISED.fullmatch(cell.contents.strip()))
            yield Box(number, at, _text(cell, look), is_bold, height, width)
            last_covered |= dict.fromkeys(range(at, at + width), number + height - 1)


def _attribute(tag: Tag, name: str) -> str:
    return str(tag.get(name).value).strip() if tag.has(name) else ""


def _span(cell: Tag, name: str) -> int:
    value = _attribute(cell, name)
    return min(int(value), MOST_SPANNED) if re.fullmatch("[1-9][0-9]{0,8}", value) else 1


def _look(around: Look, tag: Tag) -> Look:
    return look_within(around, str(tag.tag).lower(), _attribute(tag, "style"))


def _text(cell: Tag, look: Look) -> str:
    """A picture or a ditto mark that stands alone may mean a value, so it stays."""
    alone = cell.contents.strip()
    is_sign = alone == "''" or any(_PICTURE.match(str(link.title)) for link in cell.contents.ifilter_wikilinks())
    return _shown(cell.contents, look).strip() or (alone if is_sign else "")


def _shown(code: Wikicode, look: Look) -> str:
    return "".join(_node_shown(node, look) for node in code.nodes)


def _node_shown(node: Node, look: Look) -> str:
    if isinstance(node, Template):
        # It may stand for any value, so it is left for the cell's reader to refuse.
        return str(node)
    if isinstance(node, Wikilink):
        is_unseen = _PICTURE.match(str(node.title)) or _CATEGORY.match(str(node.title))
        return "" if is_unseen else _shown(node.text or node.title, look)
    if isinstance(node, Tag):
        name = str(node.tag).lower()
        if name == "ref" or _UNSEEN.search(_attribute(node, "style")):
            return ""
        edge = "\n" if name in BREAKS else ""
        return edge + _shown(node.contents, _look(look, node)) + (edge if node.contents else "")
    return look.drawn(_EMPHASIS.sub("", str(Wikicode([node]).strip_code(collapse=False))))
