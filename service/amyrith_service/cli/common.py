"""What the commands share: settings, the store, the user's language, and failing in one line."""

import asyncio
import locale
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import typer
from pydantic import ValidationError

from amyrith_protocol import Language

from ..cards import Words
from ..rules import Refusal
from ..rules.names import fold
from ..settings import ServiceSettings
from ..store import FolderInUse, Store, StoreError
from ..store.opening import SQLITE_FILE, open_store
from ..table.access.tables import Summary, list_tables
from .windows import ManySockets

T = TypeVar("T")

RedisUrl = Annotated[str | None, typer.Option(help="Keep tables in this Redis instead of SQLite.", metavar="URL")]
DataDir = Annotated[Path | None, typer.Option(help="Folder of the SQLite file and the admin key.", metavar="DIR")]
TableChoice = Annotated[str | None, typer.Argument(help="The table's id or name; not needed if there is only one.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, as the HTTP API does.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask.")]


def user_language() -> Language:
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    return "de" if (setting or locale.getlocale()[0] or "").lower().startswith(("de", "german")) else "en"


@cache
def words() -> Words:
    words = Words(user_language(), Path(__file__).parent / "messages")
    # Whoever starts with scripts/start.py has no `amyrith` on their PATH.
    program = os.environ.get("AMYRITH_STARTED_AS", "amyrith")
    words.messages = {key: message.replace("{program}", program) for key, message in words.messages.items()}
    return words


def printable(text: str) -> str:
    """Users' text with no way to move the cursor or start a line."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def say(key: str, /, **values: object) -> None:
    """Print a message. A terminal that lacks a letter gets a question mark, not a crash."""
    text = words()(key, **{name: printable(str(value)) for name, value in values.items()})
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)


def fail(key: str, /, **values: object) -> NoReturn:
    print(printable(words()(key, **values)), file=sys.stderr)
    raise typer.Exit(1)


def confirm(question: str, otherwise: str, /, **values: object) -> None:
    say(question, **values)
    if sys.stdin.readline().strip().lower() not in ("y", "yes", "j", "ja"):
        fail(otherwise)


def print_rows(heading: str, rows: Sequence[Sequence[object]]) -> None:
    cells = [words()(heading).split("|"), *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("cli.line", text="  ".join(map(str.ljust, row, widths)).rstrip())


def date_of(seconds: int | None) -> str:
    return "-" if seconds is None else f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def size_of(size: int) -> str:
    return f"{size >> 20} MB" if size >= 10 << 20 else f"{-(-size >> 10)} KB"


def require_text(*arguments: str | None) -> None:
    """Python hands on the bytes of an argument in another encoding as halves of surrogate pairs."""
    for argument in filter(None, arguments):
        if any("\ud800" <= char <= "\udfff" for char in argument):
            fail("cli.not_text", text=argument)


def read_settings(**options: Any) -> ServiceSettings:
    """Options that were given win over variables."""
    try:
        return ServiceSettings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        fail("cli.bad_setting", option=name.replace("_", "-"), variable=name.upper(), why=problem["msg"])


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        fail("cli.refused", why=words().refusal(refusal))
    except UnicodeEncodeError as error:
        fail("cli.not_text", text=error.object)
    except StoreError as error:
        fail("cli.damaged" if error.cause == "damaged" else "cli.refused", why=error)


def run(work: Coroutine[Any, Any, T]) -> T:
    with refusals():
        if sys.platform == "win32":
            with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(ManySockets())) as runner:
                return runner.run(work)
        import uvloop

        return uvloop.run(work)


@asynccontextmanager
async def opened_store(settings: ServiceSettings, *, serving: bool = False) -> AsyncIterator[Store]:
    try:
        store = await open_store(settings.redis_url, settings.data_dir, serving=serving)
    except FolderInUse:
        fail("cli.folder_in_use", path=settings.data_dir)
    except StoreError as error:
        if error.cause == "damaged":
            raise
        fail("cli.no_redis" if settings.redis_url else "cli.no_data_dir", why=error)
    try:
        yield store
    finally:
        await store.close()


def on_store(
    redis_url: str | None, data_dir: Path | None, work: Callable[[Store], Awaitable[T]], *, may_create: bool = False
) -> T:
    """A folder without a store is most likely mistyped: only what adds a table may make one, and it says so."""
    settings = read_settings(redis_url=redis_url, data_dir=data_dir)
    if not settings.redis_url and not (settings.data_dir / SQLITE_FILE).exists():
        if not may_create:
            fail("cli.no_store", path=settings.data_dir)
        if not settings.data_dir.exists():
            print(printable(words()("cli.new_store", path=settings.data_dir)), file=sys.stderr)

    async def opened() -> T:
        async with opened_store(settings) as store:
            return await work(store)

    return run(opened())


async def choose_table(store: Store, wanted: str | None) -> Summary:
    require_text(wanted)
    tables = await list_tables(store)
    matches = [table for table in tables if table.table == wanted]
    matches = matches or [table for table in tables if wanted is None or fold(table.name) == fold(wanted)]
    if not matches:
        fail("cli.no_such_table" if wanted else "cli.no_tables", wanted=wanted)
    if len(matches) > 1:
        fail("cli.which_table", tables=", ".join(f"{table.table} ({table.name})" for table in matches[:10]))
    return matches[0]
