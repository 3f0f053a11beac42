"""Checking all of an export, and only then storing it."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from itertools import repeat

import msgspec

from ... import rulesets
from ...proof.seeds import Seeds
from ...rules import Command, Refusal
from ...rules.dice import Dice
from ...rules.state import Settings
from ...rules.step import step
from ...store import FORMAT, Head, LogEntry, Store, StoredTable
from ...store.interface import size_of
from ..access.keys import KeyRecord, present_keys
from ..access.tables import SETTINGS_KEY, Summary, name_in, new_epoch
from ..commands.engine import Engine
from ..commands.request import authorise, own_request
from ..old_formats import is_retired, upgraded_record
from ..past import Past
from ..record import GM, Record, encode, pack
from ..state import SEEDS_KEY, TableState, first_items, item_key
from .files import Export, damaged, typed
from .format import Header


async def import_table(store: Store, export: Export, *, replace: bool = False) -> Summary:
    """The table keeps its id, so its present keys stay good. It gets fresh seeds and a new epoch."""
    table = export.header.table
    stored, keys, log = await asyncio.to_thread(checked, export)
    if not await store.create(table, stored, await present_keys(store, table, keys), log, replace=replace):
        raise Refusal("conflict", "table_exists", table=table)
    used = export.records[-1].at if export.records else None
    name = name_in(stored.items[SETTINGS_KEY])
    return Summary(table, name, stored.ruleset, stored.head.seq, size_of(stored, log), used)


def checked(export: Export) -> tuple[StoredTable, dict[str, bytes], list[LogEntry]]:
    """The table, its keys and its log, as they are to be stored."""
    header, records = export.header, export.records
    _check_history(export)
    head = Head(new_epoch(), header.seq, records[-1].tip if records else "0")
    items = {key: encode(item) for key, item in header.items.items()}
    items[SEEDS_KEY] = encode(Seeds.fresh(header.seq, int(time.time())))
    engine = _checked_game(header, head, items)
    past = Past(engine.state, head, _no_log)
    for index, stored_record in reversed(list(enumerate(records))):
        with _blaming(f"log[{index}]"):
            record = upgraded_record(stored_record)
            past.step_back(record)
            past.step_forward(record).frame(GM)
            past.step_back(record)
    keys = {id: encode(_checked_key(id, key)) for id, key in header.keys.items()}
    if export.altered:
        raise Refusal("invalid", "file_altered")
    if export.unsealed:
        _check_characters(engine)

    stored = StoredTable(FORMAT, header.ruleset, head, items, header.after, header.confirmed)
    return stored, keys, [LogEntry(record.seq, record.id, pack(record)) for record in records]


def _no_log(after: int, upto: int) -> AsyncIterator[Record]:
    raise AssertionError("the check hands `Past` each record itself")


def _check_characters(engine: Engine) -> None:
    """The ruleset's own test of a character from outside is `character.restore`. Its outcome is thrown away."""
    if "character.restore" not in engine.commands:
        return
    for id, character in engine.state.characters.items():
        view = msgspec.json.decode(engine.views.character(character).of(GM) or b"")
        request = own_request("check", "character.restore", {"id": id, "view": view})
        try:
            step(engine.state, Command(*authorise(request, engine.commands, engine.state)), Dice(repeat(1), repeat(1)))
        except Refusal as refusal:
            raise damaged(f"items.{item_key(character.kind, id)}", engine.state.words.refusal(refusal)) from None


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    """Showing a value is the one full test of it, and a ruleset may trip over nonsense in any way."""
    try:
        yield
    except Exception as error:
        raise damaged(where, f"{type(error).__name__}: {error}") from None


def _check_history(export: Export) -> None:
    header, ids, tip = export.header, set(), None
    for index, record in enumerate(export.records):
        where, expected = f"log[{index}]", header.after + index + 1
        if record.seq != expected:
            raise Refusal("invalid", "file_event_missing", seq=expected)
        if not re.fullmatch(r"[0-9a-f]+", record.tip) or tip not in (None, record.previous):
            raise damaged(where, "`tip` and `previous` do not chain")
        if not record.id or record.id in ids:
            raise damaged(where, "`id` is not unique")
        ids.add(record.id)
        tip = record.tip
    last = header.after + len(export.records)
    if last < header.seq:
        raise Refusal("invalid", "file_event_missing", seq=last + 1)
    if last > header.seq or (header.confirmed or 0) > header.seq:
        raise damaged("seq", "`log` or `confirmed` lies beyond it")


def _checked_game(header: Header, head: Head, items: dict[str, bytes]) -> Engine:
    ruleset = rulesets.load(header.ruleset)
    kinds = TableState(ruleset, first_items(Settings(name="", language="en", options={}), 0)).kinds
    for key, fields in header.items.items():
        if is_retired(key):
            continue
        kind = kinds.get(key.partition(":")[0])
        if kind is None:
            raise Refusal("invalid", "file_unknown_item", item=key[:200], ruleset=header.ruleset)
        if item_key(kind.kind, typed(fields, kind, f"items.{key}").id) != key:
            raise damaged(f"items.{key}", "`id` differs")
    if SETTINGS_KEY not in items:
        raise damaged(f"items.{SETTINGS_KEY}", "it is missing")
    with _blaming(f"items.{SETTINGS_KEY}"):
        engine = Engine(ruleset, head, items)
    for character in engine.state.characters.values():
        with _blaming(f"items.{item_key(character.kind, character.id)}"):
            engine.views.character(character)
    with _blaming("items"):
        encode(engine.views.snapshot(GM))
    return engine


def _checked_key(id: str, fields: object) -> KeyRecord:
    key = typed(fields, KeyRecord, f"keys.{id}")
    if not re.fullmatch(r"[0-9a-f]{8} [0-9a-f]{64}", f"{id} {key.hash}"):
        raise damaged(f"keys.{id}", "`hash` or the id is malformed")
    if key.role == "player" and not key.user:
        raise damaged(f"keys.{id}", "`user` is missing")
    return key
