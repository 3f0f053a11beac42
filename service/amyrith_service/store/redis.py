"""The store that many nodes share. Everything on a table goes through `tables.lua`, in batches."""

import asyncio
import contextlib
import json
import logging
import secrets
from collections.abc import Awaitable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from redis.exceptions import NoScriptError, ResponseError

from .batch import Batcher
from .interface import (
    BEAT_SECONDS,
    FORMAT,
    LEASE_SECONDS,
    MOST_TICKETS,
    PAGE,
    PAGE_BYTES,
    PROBE_BYTES,
    Cause,
    Commit,
    Head,
    Heartbeat,
    LogEntry,
    Store,
    StoredTable,
    StoreError,
    Tail,
    Usage,
    pieces_of,
    size_of,
)
from .redis_link import FAILURES, Link, connect, public_url

log = logging.getLogger(__name__)

SCRIPT = (Path(__file__).parent / "tables.lua").read_bytes()
TABLES = "amyrith:tables"
TICKET = "amyrith:ticket:"
ITEM = "item:"
BULK_BYTES = 256 * 1024
# Names that no table has. Each shard is probed through the first of them that it holds.
PROBES = [f"probe-{number}" for number in range(4096)]
# By a part of the message, since redis-py cuts off the codes that it knows.
_CAUSES: dict[str, Cause] = {"'maxmemory'": "memory_full", "MISCONF": "disk_full", "read only replica": "read_only"}

Value = str | bytes | int
Operation = tuple[str, str, Sequence[Value]]
"""Table, name and arguments."""


@lru_cache(maxsize=8192)
def _keys(table: str) -> tuple[bytes, ...]:
    # The braces keep a table's keys on one Cluster shard.
    return tuple(f"amyrith:{{{table}}}:{part}".encode() for part in ("state", "log", "ids", "keys"))


class RedisStore(Store):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._node = secrets.token_hex(8)
        # Each load takes a connection of its own.
        self._loading = asyncio.Semaphore(4)
        self._batcher = Batcher(self._flush)
        # Large commits queue apart, or other tables would wait for all the time that they take on their way.
        self._bulk_batcher = Batcher(self._flush_by_table)
        self._shard_batchers: dict[str, Batcher[Operation]] = {}
        self._listener: asyncio.Task[None] | None = None
        self._script = link.client.register_script(SCRIPT)
        self._marks: dict[str, bytes] = {}
        self._follower = asyncio.create_task(self._follow_master())

    @classmethod
    async def open(cls, url: str) -> "RedisStore":
        try:
            return cls(await connect(url))
        except (*FAILURES, ValueError) as error:
            raise StoreError(f"Redis at {public_url(url)} cannot be reached ({str(error).rstrip('.')})") from error

    async def close(self) -> None:
        for batcher in (self._batcher, self._bulk_batcher, *self._shard_batchers.values()):
            await batcher.finish()
        for task in filter(None, (self._listener, self._follower)):
            task.cancel()
            await asyncio.wait([task])
        with contextlib.suppress(*FAILURES):
            await self._link.close()

    def _run(self, table: str, name: str, *args: Value) -> Awaitable[Any]:
        batcher = self._shard_batcher(table) if self._link.is_cluster else self._batcher
        return batcher.submit((table, name, args))

    def _shard_of(self, table: str) -> str:
        with contextlib.suppress(*FAILURES, KeyError):
            return str(self._link.client.get_node_from_key(_keys(table)[0]).name)
        return ""

    def _shard_batcher(self, table: str) -> Batcher[Operation]:
        """One queue for each shard, so that a dead shard holds up only its own tables."""
        shard = self._shard_of(table)
        if shard not in self._shard_batchers:
            self._shard_batchers[shard] = Batcher(self._flush_by_table)
        return self._shard_batchers[shard]

    async def _flush_by_table(self, operations: list[Operation]) -> list[Any]:
        # A Cluster runs no script across hash slots.
        by_table: dict[str, list[Operation]] = {}
        for operation in operations:
            by_table.setdefault(operation[0], []).append(operation)
        results = await asyncio.gather(*map(self._flush, by_table.values()), return_exceptions=True)
        answers = {
            table: iter(result if isinstance(result, list) else [result] * len(by_table[table]))
            for table, result in zip(by_table, results, strict=True)
        }
        return [next(answers[table]) for table, _, _ in operations]

    async def _flush(self, operations: list[Operation]) -> list[Any]:
        keys: list[bytes] = []
        args: list[Value] = [self._node, FORMAT]
        for table, name, values in operations:
            keys += _keys(table)
            args += (name, len(values), *values)
        # The client spends a microsecond or more on each argument, so all that is text travels as one.
        texts = msgspec.json.encode([None if type(value) is bytes else value for value in args])
        sent = [texts, *[value for value in args if type(value) is bytes]]
        try:
            try:
                # The script's object does the same, but its checks slow every commit down.
                answers = await self._link.client.evalsha(self._script.sha, len(keys), *keys, *sent)
            except NoScriptError:
                answers = await self._script(keys, sent)
        except FAILURES as error:
            raise self._failure(error) from error
        answers = [self._failure(answer) if type(answer) is bytes else answer for answer in answers]
        if not self._link.is_cluster and any(type(a) is StoreError and a.cause == "read_only" for a in answers):
            # Our master has become a replica; a new connection finds its successor.
            await self._reconnect()
        return answers

    def _failure(self, error: Exception | bytes) -> StoreError:
        """Of the client, or of one operation of the script."""
        text = error.decode(errors="replace") if isinstance(error, bytes) else str(error) or type(error).__name__
        cause: Cause = next((cause for part, cause in _CAUSES.items() if part in text), "unreachable")
        return self.report(StoreError(f"Redis: {text}", cause))

    async def _reconnect(self) -> None:
        with contextlib.suppress(*FAILURES):
            await self._link.client.connection_pool.disconnect()

    async def _follow_master(self) -> None:
        """A master that was replaced goes on taking writes for some seconds, and then loses them."""
        if self._link.new_masters:
            async for _ in self._link.new_masters():
                log.info("The Sentinels name a new master")
                await self._reconnect()

    async def _plain(self, *command: Value) -> Any:
        try:
            return await self._link.client.execute_command(*command)
        except FAILURES as error:
            raise self._failure(error) from error

    async def _listen(self) -> None:
        while True:
            with contextlib.suppress(*FAILURES):
                async with self._link.listener() as client, client.pubsub() as channel:
                    await channel.subscribe(f"amyrith:node:{self._node}")
                    while True:
                        message = await channel.get_message(timeout=BEAT_SECONDS)
                        if message is None:
                            # Only a write shows that a silent connection is dead.
                            await channel.ping()
                        elif message["type"] == "message" and self.on_nudge:
                            text = message["data"].decode()
                            self.on_nudge(text[1:], text[0] == "d")
            await asyncio.sleep(0.5)

    async def check(self) -> None:
        for outcome in await asyncio.gather(*map(self._probe, self._probes()), return_exceptions=True):
            if outcome:
                raise outcome

    def _probes(self) -> list[str]:
        if not self._link.is_cluster:
            return PROBES[:1]
        # A slot that no shard serves counts as a shard, whose probe fails.
        probes: dict[str, str] = {}
        shards = {node.name for node in self._link.client.get_primaries()}
        for name in PROBES:
            probes.setdefault(self._shard_of(name), name)
            if probes.keys() >= shards:
                break
        return list(probes.values())

    async def _probe(self, name: str) -> None:
        (mark,) = await self._run(name, "probe", secrets.token_hex(8), bytes(PROBE_BYTES))
        known, self._marks[name] = self._marks.get(name, mark), mark
        if known != mark:
            self.report(StoreError("Redis has lost its data since this node started", "emptied"))

    async def warnings(self) -> list[str]:
        warnings = []
        for name, safe, risk in (
            ("appendonly", "yes", "a crash of Redis loses everything since its last snapshot"),
            ("maxmemory-policy", "noeviction", "Redis may drop parts of a table when its memory is full"),
        ):
            try:
                value = (await self._link.client.config_get(name)).get(name)
            except ResponseError:
                return [
                    "Redis does not show its settings. Make sure of `appendonly yes` and `maxmemory-policy noeviction`."
                ]
            except FAILURES as error:
                raise self._failure(error) from error
            if value != safe:
                warnings.append(f"Redis runs with `{name} {value}`, so {risk}. Set it to `{safe}`.")
        return warnings

    async def tables(self) -> list[str]:
        return sorted(table.decode() for table in await self._plain("SMEMBERS", TABLES))

    async def create(
        self,
        table: str,
        stored: StoredTable,
        keys: Mapping[str, bytes],
        log: Sequence[LogEntry] = (),
        *,
        replace: bool = False,
    ) -> bool:
        attempt = secrets.token_hex(8)
        entries = [(entry.seq, entry.id, entry.record) for entry in log]
        items = {ITEM + key: data for key, data in stored.items.items()}
        fields: dict[str, Value] = {"format": stored.format, "ruleset": stored.ruleset, "trimmed": stored.trimmed}
        fields["size"] = size_of(stored, log)
        if stored.ack is not None:
            fields["ack"] = stored.ack
        fields["head"] = _head_text(stored.head)
        if replace and await self.exists(table):
            finish: list[Value] = [attempt, 0, *_flat([*items.items(), *fields.items()])]
            return bool(await self._run(table, "replace", len(entries), attempt, *_flat(entries), *finish))
        if not await self._run(table, "begin", attempt):
            return False
        await self._plain("SADD", TABLES, table)
        for piece in pieces_of(items):
            await self._run(table, "add", attempt, *_flat(piece))
        for start in range(0, len(entries), PAGE):
            await self._run(table, "append", attempt, *_flat(entries[start : start + PAGE]))
        return bool(await self._run(table, "finish", attempt, len(keys), *_flat([*keys.items(), *fields.items()])))

    async def delete(self, table: str) -> bool:
        existed, tickets = await self._run(table, "delete")
        for name in json.loads(tickets):
            await self._plain("DEL", TICKET + name)
        await self._plain("SREM", TABLES, table)
        return bool(existed)

    async def load(self, table: str) -> StoredTable | None:
        # Not in the script: Lua would copy a large table several times, while all others wait.
        async with self._loading:
            fields = {name.decode(): value for name, value in (await self._plain("HGETALL", _keys(table)[0])).items()}
        if "head" not in fields:
            return None
        items = {name.removeprefix(ITEM): fields[name] for name in sorted(fields) if name.startswith(ITEM)}
        ack = int(fields["ack"]) if "ack" in fields else None
        ruleset = fields["ruleset"].decode()
        return StoredTable(int(fields["format"]), ruleset, _head(fields["head"]), items, int(fields["trimmed"]), ack)

    async def usage(self, table: str, item: str = "") -> Usage | None:
        answer = await self._run(table, "usage", ITEM + item)
        if not answer:
            return None
        ruleset, seq, size, used, data = answer
        return Usage(ruleset.decode(), seq, size, used or None, data or None)

    def commit(self, commit: Commit) -> Awaitable[int]:
        head = commit.after
        seq = head.seq + 1
        args: list[Value] = [_head_text(head), f"{head.epoch} {seq} {commit.tip}", seq, commit.id, commit.record]
        args.append(commit.quota)
        size = len(commit.record)
        for key, data in commit.writes:
            args += (ITEM + key, data or b"")
            size += len(data or b"")
        if size > BULK_BYTES:
            return self._bulk_batcher.submit((commit.table, "commit", args))
        return self._run(commit.table, "commit", *args)

    async def tail(self, table: str, after: int, id: str = "", limit: int = PAGE) -> Tail | None:
        answer = await self._run(table, "tail", after + 1, id, limit, PAGE_BYTES)
        return Tail(_head(answer[0]), answer[2:], answer[1] or None) if answer else None

    async def newest(self, table: str, upto: int, limit: int = PAGE, room: int = PAGE_BYTES) -> list[bytes]:
        return list(await self._run(table, "newest", upto, limit, room))

    async def renew_epoch(self, table: str, old: str, new: str) -> None:
        await self._run(table, "renew_epoch", old, new)

    async def trim(self, table: str, upto: int, ids: Sequence[str]) -> None:
        await self._run(table, "trim", upto, *ids)

    async def beat(
        self, table: str, *, wants_lease: bool, ack: int | None, first: int | None = None
    ) -> Heartbeat | None:
        if self._listener is None:
            self._listener = asyncio.create_task(self._listen())
        terms: list[Value] = [-1 if ack is None else ack, LEASE_SECONDS * 1000, "" if first is None else first]
        answer = await self._run(table, "beat", int(wants_lease), *terms)
        if not answer:
            return None
        head, keys_version, holds, confirmed = answer
        return Heartbeat(_head(head), keys_version, bool(holds), None if confirmed < 0 else confirmed)

    async def keys(self, table: str) -> dict[str, bytes]:
        return _pairs(await self._run(table, "keys"))

    async def change_keys(self, table: str, add: Mapping[str, bytes], remove: Sequence[str] = ()) -> bool:
        return bool(await self._run(table, "change_keys", len(remove), *remove, *_flat(list(add.items()))))

    async def put_ticket(self, name: str, value: bytes, seconds: int, table: str = "") -> bool:
        if table and await self._run(table, "list_ticket", name, seconds, MOST_TICKETS) < 0:
            return False
        await self._plain("SET", TICKET + name, value, "EX", seconds)
        return True

    async def tickets(self, table: str) -> dict[str, bytes]:
        (names,) = await self._run(table, "tickets")
        return {name: value for name in json.loads(names) if (value := await self._plain("GET", TICKET + name))}

    async def take_ticket(self, name: str) -> bytes | None:
        value: bytes | None = await self._plain("GETDEL", TICKET + name)
        return value


def _head_text(head: Head) -> str:
    return f"{head.epoch} {head.seq} {head.tip}"


def _head(text: bytes) -> Head:
    epoch, seq, tip = text.decode().split(" ")
    return Head(epoch, int(seq), tip)


def _flat(groups: Sequence[Sequence[Value]]) -> list[Value]:
    return [value for group in groups for value in group]


def _pairs(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}
