"""Copies of the SQLite file: making them, and choosing which to keep. All of this blocks."""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any, Literal, get_args

from filelock import FileLock
from msgspec import Struct

from .interface import StoreError
from .key_notes import KeyNotes
from .sqlite_file import WHOLE, cause_of, folder_of

Kind = Literal["daily", "hourly", "quit", "manual", "before-restore", "before-loss"]

# Only days with a backup count, so weeks without play push nothing out.
DAYS_KEPT = 10
DAYS_KEPT_WHOLE = 3
MANUAL_KEPT = 7
# The room for the backups of the whole days: this many bytes, or this many copies if that is more.
ROOM_BYTES = 2 << 30
ROOM_COPIES = 8
# An evening that runs past midnight is one day.
DAY_BEGINS = timedelta(hours=6)
LOCK_SECONDS = 10 * 60

_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}})-({'|'.join(get_args(Kind))})")
_HEADS = f"SELECT id, epoch, seq FROM tables WHERE {WHOLE} ORDER BY id"


class Backup(Struct, frozen=True):
    name: str
    kind: str
    made: int
    size: int
    path: Path

    @property
    def day(self) -> date:
        return _day_of(datetime.fromtimestamp(self.made))


def _day_of(moment: datetime) -> date:
    return (moment - DAY_BEGINS).date()


def list_backups(file: Path) -> list[Backup]:
    """The newest first."""
    backups = []
    for path in sorted(folder_of(file).glob("*.sqlite3"), reverse=True):
        # Another process may be thinning them out.
        with suppress(FileNotFoundError):
            if named := _NAME.fullmatch(path.stem):
                made = int(datetime.strptime(named[1], _STAMP).timestamp())
                backups.append(Backup(path.stem, named[2], made, path.stat().st_size, path))
    return backups


@contextmanager
def _failures_of(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{path}: {error}", cause_of(error)) from error


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with _failures_of(path), closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=3)) as db:
        yield db


def _rows(path: Path, query: str, *values: str) -> list[Any]:
    with _reading(path) as db:
        return db.execute(query, values).fetchall()


def _heads_in(backup: Backup) -> list[Any]:
    """One that cannot be read holds no table."""
    with suppress(StoreError):
        return _rows(backup.path, _HEADS)
    return []


def items_in(backup: Backup, key: str) -> dict[str, bytes]:
    """One item of each table that the backup holds."""
    query = f"SELECT tbl, data FROM items JOIN tables ON id = tbl WHERE key = ? AND {WHOLE} ORDER BY tbl"
    return dict(_rows(backup.path, query, key))


def require_sound(path: Path) -> None:
    (verdict,) = _rows(path, "PRAGMA quick_check(1)")[0]
    if verdict != "ok":
        raise StoreError(f"{path}: {' '.join(verdict.split())}", "damaged")


@contextmanager
def scratch_folder(file: Path) -> Iterator[Path]:
    """For one backup or restore at a time, of all processes. So any other scratch folder was left by a killed one."""
    folder = folder_of(file)
    with _failures_of(folder):
        folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(folder / "lock", timeout=LOCK_SECONDS, thread_local=False):
            for left in folder.glob("tmp*"):
                shutil.rmtree(left, ignore_errors=True)
            scratch = folder / "tmp"
            scratch.mkdir(mode=0o700, exist_ok=True)
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)


def make_backup(file: Path, kind: Kind) -> Backup:
    with scratch_folder(file) as scratch:
        return back_up_through(scratch, file, kind)


def back_up_through(scratch: Path, file: Path, kind: Kind) -> Backup:
    """One instant of a file that may be in use. Only a sound copy makes an older one go."""
    require_sound(file)
    folder, moment = folder_of(file), datetime.now()
    # Two backups of one second must not share a name, and must sort in their order.
    while any(folder.glob(f"{moment:{_STAMP}}-*")):
        moment += timedelta(seconds=1)
    path, draft = folder / f"{moment:{_STAMP}}-{kind}.sqlite3", scratch / "draft"
    with _reading(file) as db:
        # The game matters more than its backup.
        if shutil.disk_usage(folder).free < 2 * file.stat().st_size:
            raise StoreError(f"too little room is left for a backup in {folder}", "disk_full")
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        draft.replace(path)
        backups = list_backups(file)
        # The new one need not be the newest: the clock may have been set back.
        kept = {path} | {backup.path for backup in _worth_keeping(file, backups)}
        for old in backups:
            if old.path not in kept:
                old.path.unlink()
    return next(backup for backup in backups if backup.path == path)


def _worth_keeping(file: Path, backups: list[Backup]) -> Iterator[Backup]:
    """By days and not by number, so that restarts and restores cannot push an evening's good state out."""
    days = list(dict.fromkeys(backup.day for backup in backups))
    for day in days[:DAYS_KEPT]:
        yield next(backup for backup in backups if backup.day == day)
    yield from [backup for backup in backups if backup.kind == "manual"][:MANUAL_KEPT]
    yield from [backup for backup in backups if backup.kind == "before-loss" and _lost_tables(file, backup)]

    recent = [backup for backup in backups if backup.day in days[:DAYS_KEPT_WHOLE]]
    # Of a day's restores, the first replaced what was played; the later ones mostly replaced each other.
    yield from {backup.day: backup for backup in recent if backup.kind == "before-restore"}.values()
    room = max(ROOM_BYTES, ROOM_COPIES * max(backup.size for backup in recent))
    # A large store keeps a part of them, evenly spread. Dropping the one nearest to its neighbour keeps it even.
    while sum(backup.size for backup in recent) > room:
        del recent[min(range(1, len(recent) - 1), key=lambda i: recent[i - 1].made - recent[i + 1].made)]
    yield from recent


def _lost_tables(file: Path, backup: Backup) -> set[str]:
    """Those of the backup that the store lacks, though nobody deleted them."""
    notes = KeyNotes(folder_of(file))
    missing = {head[0] for head in _heads_in(backup)} - {head[0] for head in _rows(file, _HEADS)}
    return {table for table in missing if not ((note := notes.read(table)) and note.deleted)}


def backup_of_lost_store(file: Path) -> Backup | None:
    """If the store is empty though nobody emptied it: its last backup, which now stays until its tables are back."""
    if _rows(file, _HEADS):
        return None
    last = next((backup for backup in list_backups(file) if _lost_tables(file, backup)), None)
    if last is None or last.kind == "before-loss":
        return last
    with _failures_of(last.path):
        last.path.replace(last.path.with_stem(last.name.removesuffix(last.kind) + "before-loss"))
    return backup_of_lost_store(file)


def back_up_if_due(file: Path, kind: Kind = "hourly") -> Backup | None:
    """Nothing is due while no table changes. Either way, clear what killed backups and deleted tables have left."""
    heads = _rows(file, _HEADS)
    if not heads and not folder_of(file).exists():
        return None
    with scratch_folder(file) as scratch:
        backups = list_backups(file)
        held = [_heads_in(backup) for backup in backups]
        notes = KeyNotes(folder_of(file))
        # Listed first, so that the note of a table that is being made cannot seem to be without one.
        for table in notes.tables() - {head[0] for some in (_rows(file, _HEADS), *held) for head in some}:
            notes.remove(table)
        if not heads or heads in held:
            require_sound(file)
            return None
        is_first = _day_of(datetime.now()) not in {backup.day for backup in backups}
        return back_up_through(scratch, file, "daily" if kind == "hourly" and is_first else kind)


def set_aside(file: Path) -> Path:
    """Move a damaged file out of the way, with its journal, and keep it for whoever can rescue more."""
    kept = file.with_name(f"damaged-{datetime.now():{_STAMP}}{file.suffix}")
    for ending in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            Path(f"{file}{ending}").replace(f"{kept}{ending}")
    return kept
