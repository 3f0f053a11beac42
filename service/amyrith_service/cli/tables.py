"""`amyrith tables …`. These work on the store itself, whether or not a service is running."""

import json
from typing import Annotated, Any

import msgspec
import typer

from amyrith_protocol.http import NewInvitation, NewTable

from ..rules.validation import validate
from ..store import Store
from ..table.access import tables as table_store
from ..table.access.keys import KeyRecord, list_keys, revoke_key, rotate_key
from ..table.access.tickets import make_invitation
from .common import (
    AsJson,
    DataDir,
    RedisUrl,
    TableChoice,
    Yes,
    choose_table,
    confirm,
    date_of,
    fail,
    on_store,
    print_rows,
    require_text,
    say,
    size_of,
)
from .pairing import print_code

NamedTable = Annotated[str, typer.Argument(help="The table's id or name.")]
KeyId = Annotated[str, typer.Argument(help="The key's id, from `amyrith tables keys`.")]
_DEFAULTS = {name: field.default for name, field in (NewTable.model_fields | NewInvitation.model_fields).items()}

app = typer.Typer(help="Manage tables and their keys.", no_args_is_help=True)


@app.command("list")
def list_tables(as_json: AsJson = False, redis_url: RedisUrl = None, data_dir: DataDir = None) -> None:
    """Show all tables."""
    tables = on_store(redis_url, data_dir, table_store.list_tables)
    if as_json:
        print(json.dumps({"tables": msgspec.to_builtins(tables)}))
    elif tables:
        rows = [(t.table, t.ruleset, t.seq, size_of(t.size), date_of(t.used), t.name) for t in tables]
        print_rows("tables.columns", rows)
    else:
        say("tables.none")


def _option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        fail("tables.bad_option", text=text)
    try:
        return name, msgspec.json.decode(value)
    except msgspec.DecodeError:
        return name, value


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="The table's name.")],
    ruleset: Annotated[str, typer.Option(help="The rules that it plays by.")] = _DEFAULTS["ruleset"],
    language: Annotated[str, typer.Option(help="The language of its cards: de or en.")] = _DEFAULTS["language"],
    option: Annotated[
        list[str] | None, typer.Option(help="An option of the ruleset; may be repeated.", metavar="NAME=VALUE")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the id and a GM's key instead of a code.")] = False,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Make a table, and a pairing code for its GM."""
    require_text(name, ruleset, language, *(option or ()))
    fields = {"name": name, "ruleset": ruleset, "language": language, "options": dict(map(_option, option or ()))}

    async def work(store: Store) -> None:
        table, key = await table_store.create_table(store, validate(NewTable, fields), with_key=as_json)
        if as_json:
            print(json.dumps({"table": table, "key": key}))
        else:
            say("tables.created", table=table)
            await print_code(store, table, name)

    on_store(redis_url, data_dir, work, may_create=True)


@app.command()
def delete(
    table: NamedTable,
    yes: Yes = False,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Delete a table with its characters, log and keys, for good."""
    chosen = on_store(redis_url, data_dir, lambda store: choose_table(store, table))
    if not yes:
        confirm("tables.confirm", "tables.kept", name=chosen.name, table=chosen.table)
    on_store(redis_url, data_dir, lambda store: store.delete(chosen.table))
    say("tables.deleted", name=chosen.name)


@app.command()
def keys(
    table: TableChoice = None, as_json: AsJson = False, redis_url: RedisUrl = None, data_dir: DataDir = None
) -> None:
    """Show who has a key. The keys themselves are not stored."""

    async def work(store: Store) -> dict[str, KeyRecord]:
        return await list_keys(store, (await choose_table(store, table)).table)

    found = on_store(redis_url, data_dir, work).items()
    if as_json:
        print(json.dumps({"keys": [key.listed(id) for id, key in found]}))
    else:
        print_rows(
            "tables.key_columns", [(id, k.role, date_of(k.created), k.user or "", k.label or "") for id, k in found]
        )


@app.command()
def revoke(table: NamedTable, key: KeyId, redis_url: RedisUrl = None, data_dir: DataDir = None) -> None:
    """Revoke a key, which closes its connections."""

    async def work(store: Store) -> None:
        await revoke_key(store, (await choose_table(store, table)).table, key)

    on_store(redis_url, data_dir, work)
    say("tables.revoked", id=key)


@app.command()
def rotate(
    table: NamedTable, key: KeyId, as_json: AsJson = False, redis_url: RedisUrl = None, data_dir: DataDir = None
) -> None:
    """Replace a key with a new one that has the same rights."""

    async def work(store: Store) -> tuple[str, str]:
        return await rotate_key(store, (await choose_table(store, table)).table, key)

    new, id = on_store(redis_url, data_dir, work)
    if as_json:
        print(json.dumps({"key": new, "id": id}))
    else:
        say("tables.rotated", old=key, id=id, key=new)


@app.command()
def invite(
    days: Annotated[int, typer.Option(help="How long it is good for.")] = _DEFAULTS["days"],
    as_json: AsJson = False,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Make an invitation, with which a GM can create one table in the console."""
    invitation, expires = on_store(
        redis_url, data_dir, lambda store: make_invitation(store, validate(NewInvitation, {"days": days}).days)
    )
    if as_json:
        print(json.dumps({"invitation": invitation, "expires": expires}))
    else:
        say("tables.invitation", invitation=invitation, until=date_of(expires))
