"""Files as rows of text.

It runs as a process of its own, which `sandbox` starts: a small workbook can ask its reader for gigabytes.
"""

import csv
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import Struct
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ..decoding import decode
from . import wiki

MOST_ROWS = 5000
# Titles and headers, which are no entries.
SPARE_ROWS = 200
MOST_COLUMNS = 200
MOST_GRIDS = 50
MOST_UNPACKED_MIB = 50
MOST_MEMORY_BYTES = 512 << 20
# If several fit alike, the first counts: it splits no text by accident.
SEPARATORS = "\t;,|"
_EXCEL_97 = b"\xd0\xcf\x11\xe0"
_XLSX_ERROR = re.compile(rb'(<c [^<>]*) t="e"')
_ODS_ERROR = re.compile(rb'office:value-type="\w+" office:[\w-]+="0?" calcext:value-type="error"')


class Row(Struct, array_like=True):
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: list[str]


class Split(Struct):
    """The rows that are not empty. `broken` is a row that could not be split, and ends them."""

    rows: list[Row]
    broken: int | None = None


class Grid(Struct):
    """A sheet or a table. A text has one split for each separator, and its headers tell which was meant."""

    title: str
    splits: list[Split]


class Upload(Struct):
    name: str
    data: bytes


class Failure(Struct):
    """`reason` is a message under `error.sheet`."""

    file: str
    reason: str
    most: int | None = None


class Unreadable(Exception):
    pass


def grids_of(upload: Upload) -> list[Grid]:
    if upload.data.startswith((b"PK\x03\x04", _EXCEL_97)):
        return _workbook(upload.data)
    decoded = decode(upload.data)
    if decoded is None:
        raise Unreadable("unreadable")
    text = decoded.text
    if wiki.has_table(text):
        return _wiki(text, upload.name)
    return [Grid(upload.name, [_separated(text, separator) for separator in SEPARATORS])]


def _workbook(data: bytes) -> list[Grid]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data) if data.startswith(_EXCEL_97) else _unpacked(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = ((name, book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in names)
        return [Grid(name, [Split(list(_rows(cells)))]) for name, cells in sheets]
    # zipfile raises a RuntimeError for a password or an unknown compression.
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise Unreadable("unreadable") from None


def _unpacked(data: bytes) -> io.BytesIO:
    """With error cells such as `#DIV/0!` as text. The reader would give them as empty, and so as a default."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(file, "w") as plain:
        if sum(member.file_size for member in packed.infolist()) > MOST_UNPACKED_MIB << 20:
            raise Unreadable("unpacks_too_large", MOST_UNPACKED_MIB)
        for name in dict.fromkeys(packed.namelist()):
            # No more than it says, which may be a lie.
            content = packed.open(name).read(packed.getinfo(name).file_size)
            content = _XLSX_ERROR.sub(rb'\1 t="str"', content)
            plain.writestr(name, _ODS_ERROR.sub(b'office:value-type="string"', content))
    file.seek(0)
    return file


def _wiki(text: str, name: str) -> list[Grid]:
    try:
        return [Grid(caption or name, [Split(list(_rows(cells)))]) for caption, cells in wiki.tables(text)]
    except wiki.Unclosed:
        raise Unreadable("wiki_unclosed") from None


def _separated(text: str, separator: str) -> Split:
    records: list[list[str]] = []
    try:
        for record in csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        ):
            records.append(record)
    except csv.Error:
        return Split(list(_rows(records)), broken=len(records) + 1)
    return Split(list(_rows(records)))


def _rows(cells: Iterable[Sequence[object]]) -> Iterator[Row]:
    count = 0
    for number, row in enumerate(cells, 1):
        if any(cell != "" for cell in row):
            texts = [_text(cell) for cell in row]
            if any(texts[MOST_COLUMNS:]):
                raise Unreadable("too_many_columns", MOST_COLUMNS)
            count += 1
            if count > MOST_ROWS + SPARE_ROWS:
                raise Unreadable("too_many_rows", MOST_ROWS)
            yield Row(number, texts[:MOST_COLUMNS])


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = f"{cell:.15g}"
    # A workbook's 1.125 is no text in which the point might group thousands.
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text


def _read_all(uploads: list[Upload]) -> list[Grid] | Failure:
    grids: list[Grid] = []
    for upload in uploads:
        try:
            grids += grids_of(upload)
            if len(grids) > MOST_GRIDS:
                raise Unreadable("too_many_tables", MOST_GRIDS)
            if sum(max(len(split.rows) for split in grid.splits) for grid in grids) > MOST_ROWS + SPARE_ROWS:
                raise Unreadable("too_many_rows", MOST_ROWS)
        except Unreadable as error:
            return Failure(upload.name, *error.args)
    return grids


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    uploads = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[Upload])
    sys.stdout.buffer.write(msgspec.msgpack.encode(_read_all(uploads)))


if __name__ == "__main__":
    main()
