"""LibreOffice's workbooks. calamine reports neither their merged cells nor their fonts."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from xml.etree.ElementTree import Element

from .archive import parsed
from .rows import MOST_COLUMNS, MOST_ROWS, SPARE_ROWS, Box, Grid, Look, Unreadable, number_text, spread

_SPACES = {"s": " ", "tab": " ", "line-break": "\n"}
_LINE_THROUGH = {"style:text-line-through-style", "style:text-line-through-type"}
_UNIT = re.compile(r"(?<=[0-9])\s*(%|[^\W\d][^0-9]*)$")


class _Styles:
    def __init__(self, *documents: Element) -> None:
        self._by_name = {style.get("style:name"): style for root in documents for style in root.iter("style")}
        self._known: dict[str | None, dict[str, str]] = {}

    def properties(self, name: str | None) -> dict[str, str]:
        if name not in self._known and name is not None and name in self._by_name:
            style = self._by_name[name]
            own = {key: value for part in style for key, value in part.items()}
            # LibreOffice writes either of these, or both.
            if lines := {own[key] for key in own.keys() & _LINE_THROUGH}:
                own["line-through"] = "none" if "none" in lines else "line"
            self._known[name] = self.properties(style.get("style:parent-style-name")) | own
        return self._known.get(name, {})


def grids(members: Mapping[str, bytes]) -> Iterator[Grid]:
    content = parsed(members["content.xml"])
    styles = _Styles(parsed(members.get("styles.xml")), content)
    for table in content.iter("table"):
        name = table.get("table:name", "")
        if styles.properties(table.get("table:style-name")).get("table:display") == "false":
            yield Grid(name, [], hidden=True)
        else:
            yield Grid(name, [spread(_boxes(table, styles), padded=True)])


def _boxes(table: Element, styles: _Styles) -> Iterator[Box]:
    columns = (each for each in table.iter("table-column") for _ in range(_count(each, "columns-repeated")))
    defaults = dict(enumerate(each.get("table:default-cell-style-name") for each in islice(columns, MOST_COLUMNS)))
    number = 1
    for row in table.iter("table-row"):
        boxes, repeats = list(_row_boxes(row, styles, defaults)), _count(row, "rows-repeated")
        if boxes and repeats > MOST_ROWS + SPARE_ROWS:
            raise Unreadable("too_many_rows", MOST_ROWS)
        yield from (box._replace(row=number + repeat) for box in boxes for repeat in range(repeats))
        number += repeats


def _row_boxes(row: Element, styles: _Styles, defaults: Mapping[int, str | None]) -> Iterator[Box]:
    column = 0
    for cell in row:
        repeats = _count(cell, "columns-repeated")
        is_filled = cell.tag == "table-cell" and (len(cell) or cell.get("office:value-type"))
        for at in range(column, column + min(repeats, MOST_COLUMNS + 1)) if is_filled else ():
            name = cell.get("table:style-name") or row.get("table:default-cell-style-name") or defaults.get(at)
            font = styles.properties(name)
            if text := _text(cell, styles, font):
                yield Box(0, at, text, _look(font).bold, _count(cell, "rows-spanned"), _count(cell, "columns-spanned"))
        column += repeats


def _count(element: Element, what: str) -> int:
    return int(element.get(f"table:number-{what}", 1))


def _text(cell: Element, styles: _Styles, font: dict[str, str]) -> str:
    shown = "\n".join(_shown(paragraph, styles, font) for paragraph in cell.iterfind("p"))
    value = cell.get("office:value")
    if value is None or cell.get("calcext:value-type") == "error":
        unshown = ("office:string-value", "office:boolean-value", "office:date-value", "office:time-value")
        return shown or next(filter(None, map(cell.get, unshown)), "")
    unit = _UNIT.search(shown)
    return _look(font).drawn(number_text(float(value), unit[1] if unit else ""))


def _shown(element: Element, styles: _Styles, font: dict[str, str]) -> str:
    font = font | styles.properties(element.get("text:style-name"))
    look = _look(font)
    parts = [_SPACES.get(element.tag, "") * int(element.get("text:c", 1)), look.drawn(element.text or "")]
    for child in element:
        parts += ["" if child.tag == "annotation" else _shown(child, styles, font), look.drawn(child.tail or "")]
    return "".join(parts)


def _look(font: Mapping[str, str]) -> Look:
    # The position is `super`, `sub` or a percentage, followed by the size.
    position = font.get("style:text-position", "0%").split()[0]
    shift = 0 if position == "0%" else -1 if position.startswith(("sub", "-")) else 1
    return Look(font.get("fo:font-weight") == "bold", font.get("line-through") == "line", shift)
