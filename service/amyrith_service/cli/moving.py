"""`amyrith export` and `amyrith import`."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from ..rules import Refusal
from ..settings import ADMIN_KEY_FILE
from ..store import Store
from ..store.opening import LOCK_FILE
from ..table.access.tables import load_table
from ..table.nodes.replica import Replica
from ..table.transfer.exporting import close_evening, export_table
from ..table.transfer.files import read_document, read_export
from ..table.transfer.importing import import_table
from .common import DataDir, RedisUrl, TableChoice, choose_table, fail, on_store, say, words

STANDARD_STREAM = Path("-")


def read_file(path: Path) -> bytes:
    return sys.stdin.buffer.read() if path == STANDARD_STREAM else path.read_bytes()


def _is_the_services(path: Path) -> bool:
    """A database, its journal or backup, or the files beside it, in whichever data folder they lie."""
    name = path.resolve().name.lower()
    return bool(re.search(r"\.sqlite3(-wal|-shm)?$", name)) or name in (ADMIN_KEY_FILE, LOCK_FILE)


@contextmanager
def _whole_or_not_at_all(path: Path) -> Iterator[BinaryIO]:
    """A failed export must not take the place of a good one."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    if path.exists() and not path.is_file():
        fail("move.not_a_file", path=path)
    if _is_the_services(path):
        fail("move.service_file", path=path)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def export_command(
    table: TableChoice = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file; - for standard output.", metavar="FILE", show_default="ID.json"),
    ] = None,
    reveal: Annotated[
        bool | None,
        typer.Option(
            help="Reveal the seeds first, so that all rolls can be checked. With --reveal, a card says so.",
            show_default="reveal without a card",
        ),
    ] = None,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Save a whole table as a file. It may be in play."""

    async def work(store: Store) -> None:
        chosen = await choose_table(store, table)
        path = output or Path(f"{chosen.table}.json")
        try:
            with _whole_or_not_at_all(path) as file:
                if reveal is not False:
                    replica = Replica(chosen.table, store, await load_table(store, chosen.table))
                    await close_evening(replica, quiet=not reveal)
                async for piece in export_table(store, chosen.table):
                    file.write(piece)
        except OSError as error:
            fail("move.cannot_write", path=path, why=error.strerror)
        if path != STANDARD_STREAM:
            say("move.exported", name=chosen.name, path=path)

    on_store(redis_url, data_dir, work)


def import_command(
    file: Annotated[Path, typer.Argument(help="An export; - for standard input.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the table if it is here already.")] = False,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Load a table from a file. One that is here already keeps its present keys."""
    try:
        export = read_export(read_document(read_file(file)))
    except OSError as error:
        fail("move.cannot_read", path=file, why=error.strerror)
    except Refusal as refusal:
        fail("cli.refused", why=words().refusal(refusal))
    table = on_store(redis_url, data_dir, lambda store: import_table(store, export, replace=replace), may_create=True)
    say("move.imported", name=table.name, table=table.table, seq=table.seq)
