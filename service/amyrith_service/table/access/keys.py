"""A table's keys. The store holds only their hashes."""

import hmac
import re
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from amyrith_protocol import Role

from ... import limits
from ...rules import Refusal
from ...rules.names import fold
from ...store import Store, StoreError
from ..record import Reader, encode
from .tickets import Code, hashed, make_code, open_codes, require_user, take_code

TABLE_ID = re.compile(r"[0-9a-f]{12}")
_KEY = re.compile(rf"amy_({TABLE_ID.pattern})_([0-9a-f]{{8}})_[0-9a-f]{{48}}")
# A key's last use is only this exact, so that using it seldom costs a write.
USE_SECONDS = 10 * 60


class KeyRecord(Struct, frozen=True, omit_defaults=True):
    hash: str
    role: Role
    user: str | None
    label: str | None
    created: int
    used: int | None = None
    # When it was revoked. Such a record opens nothing: it keeps its user from getting a new key without the GM.
    revoked: int | None = None

    def listed(self, id: str) -> dict[str, object]:
        """What a list of keys shows of it: all but the hash."""
        return {"id": id} | {name: value for name, value in asdict(self).items() if name not in ("hash", "revoked")}


class Identity(Struct, frozen=True):
    """A key that has been checked."""

    table: str
    key_id: str
    reader: Reader


def make_key(table: str, role: Role, user: str | None, label: str | None) -> tuple[str, str, bytes]:
    """The key, its id, and what the store keeps. A key names its table, so none can open another."""
    require_user(role, user)
    id = secrets.token_hex(4)
    key = f"amy_{table}_{id}_{secrets.token_hex(24)}"
    return key, id, encode(KeyRecord(hashed(key), role, user, label, int(time.time())))


async def list_keys(store: Store, table: str, *, revoked: bool = False) -> dict[str, KeyRecord]:
    """The keys that work, or else the revoked ones whose users are still barred. The oldest first."""
    keys = {id: msgspec.json.decode(data, type=KeyRecord) for id, data in (await store.keys(table)).items()}
    wanted = [(id, key) for id, key in keys.items() if (key.revoked is not None) == revoked]
    return dict(sorted(wanted, key=lambda entry: (entry[1].revoked or entry[1].created, entry[0])))


async def present_keys(store: Store, table: str, saved: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """For a table that comes back from a backup or an export: their `saved` keys only if the store knows no others."""
    last = await store.last_keys(table)
    return saved if last is None else last


async def known_spelling(store: Store, table: str, user: str) -> str:
    """A name that was typed, as the table's keys and codes have it: "ben" is the "Ben" who was invited before."""
    holders: list[KeyRecord | Code] = [*(await list_keys(store, table)).values()]
    holders += (await open_codes(store, table)).values()
    alike = [holder.user for holder in holders if holder.user and fold(holder.user) == fold(user)]
    return user if user in alike or not alike else alike[0]


async def check_key(store: Store, key: str) -> Identity:
    parts = _KEY.fullmatch(key.strip())
    data = (await store.keys(parts[1])).get(parts[2]) if parts else None
    if parts and data:
        record = msgspec.json.decode(data, type=KeyRecord)
        if hmac.compare_digest(record.hash, hashed(parts[0])):
            if (now := int(time.time())) - (record.used or 0) > USE_SECONDS:
                # A store that takes no writes must not keep anyone from reading.
                with suppress(StoreError):
                    await _rewrite(store, parts[1], parts[2], replace(record, used=now))
            return Identity(parts[1], parts[2], Reader(record.role, record.user))
    raise Refusal("unauthorized", "bad_key")


async def add_key(store: Store, table: str, role: Role, user: str | None, label: str | None = None) -> tuple[str, str]:
    """The new key and its id."""
    key, id, record = make_key(table, role, user, label)
    if len(await list_keys(store, table)) >= limits.KEYS:
        raise Refusal("limit", "too_many_keys", most=limits.KEYS)
    if not await store.change_keys(table, {id: record}):
        raise Refusal("not_found", "no_table")
    return key, id


async def invite(
    store: Store, table: str, role: Role, user: str | None, by: str, *, automatic: bool
) -> tuple[str, Code]:
    """A code that no person has decided on is refused to a barred user. Any other lifts the bar."""
    bars = [id for id, key in (await list_keys(store, table, revoked=True)).items() if key.user == user]
    if bars and automatic:
        raise Refusal("forbidden", "user_barred", field="user")
    made = await make_code(store, table, role, user, by)
    if bars:
        await store.change_keys(table, {}, bars)
    return made


async def lift_bar(store: Store, table: str, id: str) -> None:
    if id not in await list_keys(store, table, revoked=True) or not await store.change_keys(table, {}, [id]):
        raise Refusal("not_found", "no_key")


async def redeem_code(store: Store, text: str, label: str | None) -> tuple[str, Code]:
    """A new key, and what it is for."""
    code = await take_code(store, text)
    key, _ = await add_key(store, code.table, code.role, code.user, label)
    return key, code


async def label_key(store: Store, table: str, id: str, label: str) -> None:
    if not await _rewrite(store, table, id, replace(await _find(store, table, id), label=label)):
        raise Refusal("not_found", "no_key")


async def rotate_key(store: Store, table: str, old_id: str) -> tuple[str, str]:
    old = await _find(store, table, old_id)
    key, id, record = make_key(table, old.role, old.user, old.label)
    await _remove(store, table, old_id, old, {id: record})
    return key, id


async def revoke_key(store: Store, table: str, id: str) -> None:
    """Its user is barred from automatic codes. A table keeps one bar a user, and as many as it may have keys."""
    key, bars = await _find(store, table, id), await list_keys(store, table, revoked=True)
    bar = {}
    if key.user and all(other.user != key.user for other in bars.values()):
        # Under a new id and with the hash of no key, so that nothing can take it for the key that it was.
        bar[secrets.token_hex(4)] = encode(replace(key, hash=secrets.token_hex(32), revoked=int(time.time())))
    await _remove(store, table, id, key, bar)
    if bar and len(bars) >= limits.KEYS:
        await store.change_keys(table, {}, [next(iter(bars))])


async def _find(store: Store, table: str, id: str) -> KeyRecord:
    if key := (await list_keys(store, table)).get(id):
        return key
    raise Refusal("not_found", "no_key")


async def _rewrite(store: Store, table: str, id: str, key: KeyRecord) -> bool:
    # Removing it in the same step fails if it was revoked meanwhile, so it cannot come back.
    return await store.change_keys(table, {id: encode(key)}, [id])


async def _remove(store: Store, table: str, id: str, key: KeyRecord, successors: dict[str, bytes]) -> None:
    """The open codes that its holder may know go too, or they would let them back in."""
    for name, code in (await open_codes(store, table)).items():
        if code.by == id or (code.role, code.user) == (key.role, key.user):
            await store.take_ticket(name)
    if not await store.change_keys(table, successors, [id]):
        raise Refusal("not_found", "no_key")
