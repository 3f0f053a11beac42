"""Each table's present keys, noted beside the backups. All of this blocks.

A backup holds the keys of its own time. The note outlasts the table and the SQLite file, so a table that comes back
admits exactly those whom it admitted last. Without a note, its keys have not changed since it was made.
"""

import logging
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

log = logging.getLogger(__name__)

VERSION = 1


class KeyNote(Struct, frozen=True):
    version: int
    keys: dict[str, bytes]
    # The table was removed on purpose, and not lost.
    deleted: bool


class KeyNotes:
    def __init__(self, backup_folder: Path) -> None:
        self._folder = backup_folder / "keys"

    def tables(self) -> set[str]:
        return {path.stem for path in self._folder.glob("*.json")}

    def read(self, table: str) -> KeyNote | None:
        try:
            note = msgspec.json.decode(self._path(table).read_bytes(), type=KeyNote)
        except (OSError, msgspec.DecodeError):
            return None
        return note if note.version == VERSION else None

    def write(self, table: str, keys: Mapping[str, bytes], *, deleted: bool = False) -> None:
        """Never raises: a full disk must not keep a key from being revoked."""
        draft = self._folder / "draft"
        try:
            self._folder.parent.mkdir(mode=0o700, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            draft.write_bytes(msgspec.json.encode(KeyNote(VERSION, dict(keys), deleted)))
            draft.replace(self._path(table))
        except OSError as error:
            log.warning("A table's keys were not noted for its backups: %s", error, extra={"table": table})

    def remove(self, table: str) -> None:
        self._path(table).unlink(missing_ok=True)

    def _path(self, table: str) -> Path:
        return self._folder / f"{table}.json"
