"""Files as rows of text.

It runs as a process of its own, which `sandbox` starts: a small workbook can ask its reader for gigabytes.
"""

import re
import sys
import zipfile
import zlib
from xml.parsers.expat import ExpatError

import msgspec
from msgspec import Struct
from python_calamine import CalamineError

from .. import limits
from ..decoding import decode
from .formats import archive, markdown, ods, separated, wiki, xlsx
from .formats.rows import MOST_ROWS, SPARE_ROWS, Grid, Split, Unreadable

MOST_GRIDS = 50
MOST_MEMORY_BYTES = 512 << 20
# An export's `json:` cells take more room than their values.
MOST_LETTERS = 2 * limits.TABLE_BYTES
# Also the envelope of an xlsx file with a password.
_EXCEL_97 = b"\xd0\xcf\x11\xe0"


class Upload(Struct):
    name: str
    data: bytes


class Failure(Struct):
    """`reason` is a message under `error.sheet`."""

    file: str
    reason: str
    most: int | None = None


def grids_of(upload: Upload) -> list[Grid]:
    if upload.data.startswith(_EXCEL_97):
        raise Unreadable("old_excel")
    if upload.data.startswith(b"PK\x03\x04"):
        return _workbook(upload.data)
    decoded = decode(upload.data)
    if decoded is None:
        raise Unreadable("unreadable")
    text = re.sub("\r\n?", "\n", decoded.text)
    if wiki.has_table(text):
        return list(wiki.grids(text, upload.name))
    if markdown.has_table(lines := text.split("\n")):
        return list(markdown.grids(lines, upload.name))
    return [separated.grid(text, upload.name)]


def _workbook(data: bytes) -> list[Grid]:
    try:
        members = archive.unpacked(data)
        return list(ods.grids(members) if "content.xml" in members else xlsx.grids(data, members))
    # zipfile raises a RuntimeError for a password or an unknown compression.
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ExpatError, LookupError, ValueError):
        raise Unreadable("unreadable") from None


def _letters(split: Split) -> int:
    """Merged cells and shared texts count as often as they stand."""
    return sum(len(row.cells) + sum(map(len, row.cells)) for row in split.rows)


def _read_all(uploads: list[Upload]) -> list[Grid] | Failure:
    grids: list[Grid] = []
    rows = letters = 0
    for upload in uploads:
        try:
            for grid in grids_of(upload):
                grids.append(grid)
                rows += min((len(split.rows) for split in grid.splits), default=0)
                letters += max(map(_letters, grid.splits), default=0)
            if len(grids) > MOST_GRIDS:
                raise Unreadable("too_many_tables", MOST_GRIDS)
            if rows > MOST_ROWS + SPARE_ROWS:
                raise Unreadable("too_many_rows", MOST_ROWS)
            if letters > MOST_LETTERS:
                raise Unreadable("too_much", limits.TABLE_BYTES >> 20)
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
