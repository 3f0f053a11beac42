"""What can be used once: pairing codes, invitations and the host's sign-in links. The store holds only hashes."""

import hashlib
import secrets
import time

import msgspec
from msgspec import Struct

from amyrith_protocol import Role

from ... import limits
from ...rules import Refusal
from ...rules.names import plain
from ...store import FORMAT, Store
from ...store.interface import MOST_TICKETS
from ..record import encode

# No 0, 1, I, L or O, which people mix up.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
SIGN_IN_SECONDS = 5 * 60


class Code(Struct, frozen=True):
    """What a pairing code is good for."""

    format: int
    table: str
    role: Role
    user: str | None
    id: str = ""
    expires: int | None = None
    # The id of the key that made it.
    by: str | None = None


class Pass(Struct, frozen=True, omit_defaults=True):
    """What an invitation or a sign-in link is good for."""

    format: int
    # The only account of this computer that may use it.
    account: int | None = None


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def require_user(role: Role, user: str | None) -> None:
    if role == "player" and not user:
        raise Refusal("invalid", "needs_user", field="user")


def _code_name(text: str) -> str:
    return "code:" + hashed("".join(char for char in plain(text).upper() if char.isalnum()))


async def make_code(
    store: Store, table: str, role: Role = "gm", user: str | None = None, by: str | None = None
) -> tuple[str, Code]:
    """The text to type, and what it is good for."""
    require_user(role, user)
    if not await store.exists(table):
        raise Refusal("not_found", "no_table")
    text = "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(2))
    code = Code(FORMAT, table, role, user, secrets.token_hex(4), int(time.time()) + limits.CODE_SECONDS, by)
    if not await store.put_ticket(_code_name(text), encode(code), limits.CODE_SECONDS, table):
        raise Refusal("limit", "too_many_codes", most=MOST_TICKETS)
    return text, code


async def take_code(store: Store, text: str) -> Code:
    data = await store.take_ticket(_code_name(text))
    if data is None:
        raise Refusal("unauthorized", "bad_code")
    return msgspec.json.decode(data, type=Code)


async def open_codes(store: Store, table: str) -> dict[str, Code]:
    """By their ticket's name, oldest first."""
    codes = {name: msgspec.json.decode(data, type=Code) for name, data in (await store.tickets(table)).items()}
    return dict(sorted(codes.items(), key=lambda entry: entry[1].expires or 0))


async def cancel_code(store: Store, table: str, id: str) -> None:
    name = next((name for name, code in (await open_codes(store, table)).items() if code.id == id), None)
    if name is None or await store.take_ticket(name) is None:
        raise Refusal("not_found", "no_open_code")


async def make_invitation(store: Store, days: int) -> tuple[str, int]:
    seconds = days * limits.DAY_SECONDS
    return await _make(store, "invitation", "inv", seconds), int(time.time()) + seconds


async def take_invitation(store: Store, invitation: str) -> bool:
    return await _take(store, "invitation", invitation) is not None


async def make_sign_in(store: Store, account: int | None = None) -> str:
    """Whoever can write to the store is the host, so this needs no word with the running service."""
    return await _make(store, "sign-in", "in", SIGN_IN_SECONDS, account)


async def take_sign_in(store: Store, secret: str) -> Pass | None:
    return await _take(store, "sign-in", secret)


async def _make(store: Store, kind: str, prefix: str, seconds: int, account: int | None = None) -> str:
    secret = f"{prefix}_{secrets.token_hex(16)}"
    await store.put_ticket(f"{kind}:{hashed(secret)}", encode(Pass(FORMAT, account)), seconds)
    return secret


async def _take(store: Store, kind: str, secret: str) -> Pass | None:
    data = await store.take_ticket(f"{kind}:{hashed(secret.strip())}")
    return msgspec.json.decode(data, type=Pass) if data else None
