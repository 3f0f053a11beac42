"""Excel's workbooks. calamine gives values and merged ranges; fonts, units and errors come from the XML."""

import io
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from .archive import parsed
from .rows import Box, Grid, Look, number_text, spread

_SHIFTS = {"superscript": 1, "subscript": -1}
# The built-in number formats that show more than a number.
_FORMATS = {"9": "0%", "10": "0.00%"}
_UNIT = re.compile(r'[^;"]*?(?:"\s*([^\W\d][^"]*)"|(%))')


class _Style(NamedTuple):
    look: Look = Look()
    unit: str = ""


def grids(data: bytes, members: Mapping[str, bytes]) -> Iterator[Grid]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    styles = _styles(parsed(members.get("xl/styles.xml")))
    strings = parsed(members.get("xl/sharedStrings.xml")).findall("si")
    paths = dict(_paths(members))
    for sheet in book.sheets_metadata:
        if sheet.visible != SheetVisibleEnum.Visible:
            yield Grid(sheet.name, [], hidden=True)
            continue
        boxes = _boxes(book.get_sheet_by_name(sheet.name), parsed(members[paths[sheet.name]]), styles, strings)
        yield Grid(sheet.name, [spread(boxes, padded=True)])


def _paths(members: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    targets = {link.get("Id"): link.get("Target", "") for link in parsed(members["xl/_rels/workbook.xml.rels"])}
    for sheet in parsed(members["xl/workbook.xml"]).iter("sheet"):
        target = targets[next((value for name, value in sheet.items() if name.endswith(":id")), None)]
        yield sheet.get("name", ""), "xl/" + target.lstrip("/").removeprefix("xl/")


def _styles(root: Element) -> dict[str, _Style]:
    looks = {str(index): _look(font) for index, font in enumerate(root.iterfind("fonts/font"))}
    formats = _FORMATS | {each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("numFmts/*")}
    styles = {}
    for index, style in enumerate(root.iterfind("cellXfs/xf")):
        unit = _UNIT.match(formats.get(style.get("numFmtId", ""), ""))
        styles[str(index)] = _Style(looks.get(style.get("fontId", ""), Look()), (unit[1] or unit[2]) if unit else "")
    return styles


def _look(font: Element) -> Look:
    set_to = {part.tag: part.get("val", "true") for part in font if part.get("val") not in ("0", "false")}
    return Look("b" in set_to, "strike" in set_to, _SHIFTS.get(set_to.get("vertAlign", ""), 0))


def _boxes(sheet: CalamineSheet, root: Element, styles: Mapping[str, _Style], strings: list[Element]) -> Iterator[Box]:
    values = sheet.to_python(skip_empty_area=False)
    boxes = {}
    for (row, column), cell in _cells(root):
        style = styles.get(cell.get("s", "0"), _Style())
        value = values[row][column] if row < len(values) and column < len(values[row]) else ""
        string = strings[int(cell.findtext("v") or 0)] if cell.get("t") == "s" and value != "" else cell.find("is")
        text = _marked_up(string, style.look) or style.look.drawn(_text(cell, value, style.unit))
        boxes[row, column] = Box(row + 1, column, text, style.look.bold)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        first = boxes.get((top, left), Box(top + 1, left, ""))
        # LibreOffice keeps what a merge hides.
        for row in range(top, min(bottom + 1, len(values))):
            for column in range(left, min(right + 1, len(values[row]))):
                boxes.pop((row, column), None)
        boxes[top, left] = first._replace(height=bottom - top + 1, width=right - left + 1)
    return iter(boxes.values())


def _cells(root: Element) -> Iterator[tuple[tuple[int, int], Element]]:
    """Those with content. A row or a cell without its address follows the one before."""
    row = -1
    for line in root.iterfind("sheetData/row"):
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line.iterfind("c"):
            column = xl_cell_to_rowcol(cell.get("r"))[1] if cell.get("r") else column + 1
            if len(cell):
                yield (row, column), cell


def _text(cell: Element, value: object, unit: str) -> str:
    """calamine gives an error, and a formula that was never calculated, as empty."""
    if cell.get("t") == "e":
        return cell.findtext("v") or "#N/A"
    if cell.find("f") is not None and not cell.findtext("v") and cell.get("t") != "str":
        return f"={cell.findtext('f')}"
    return number_text(value, unit) if isinstance(value, int | float) and not isinstance(value, bool) else str(value)


def _marked_up(string: Element | None, cell_look: Look) -> str:
    """The text of a cell whose parts have fonts of their own, if a part is struck out or shifted."""
    runs = [] if string is None else [(run.find("rPr"), run.findtext("t", "")) for run in string.iterfind("r")]
    parts = [(cell_look if font is None else _look(font), text) for font, text in runs]
    is_marked = any(look.struck or look.shift for look, _ in parts)
    return "".join(look.drawn(text) for look, text in parts) if is_marked else ""
