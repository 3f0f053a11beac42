"""An event as the log stores it. Results and cards are kept as they were told, so old events need no old rules."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Raw, Struct, field
from pydantic import Field

from amyrith_protocol import Role, Visibility
from amyrith_protocol.frames import Answer, MarkState

from ..proof.log import AddedThrow
from ..proof.seeds import Commitment, Seeds
from ..rules.dice import Throw
from ..rules.differences import Difference
from ..rules.play import Read
from .packing import pack_record, unpack

NULL = Raw(b"null")

EventNumber = Annotated[int, Field(ge=1, le=2**53)]


class Reader(Struct, frozen=True):
    """Whoever holds a key."""

    role: Role
    user: str | None = None


GM = Reader("gm")
ANY_PLAYER = Reader("player")
"""A player who owns nothing."""


class Audience(Struct, frozen=True, omit_defaults=True, gc=False):
    gm: bool
    players: Literal["all"] | tuple[str, ...]
    without: tuple[str, ...] = ()

    def includes(self, user: str | None) -> bool:
        """Whether that player belongs; None is any player whom the event does not mention."""
        return user not in self.without if self.players == "all" else user in self.players

    @property
    def named(self) -> tuple[str, ...]:
        return self.without if self.players == "all" else self.players


class Variant(Struct, frozen=True, gc=False):
    audience: Audience
    result: Raw
    cards: tuple[Raw, ...]


class Change(Struct, frozen=True, omit_defaults=True, gc=False):
    """An entity's `differences`, or else the entity whole: when it comes or goes, and always in format 1."""

    kind: str
    id: str
    before: Raw = NULL
    after: Raw = NULL
    differences: tuple[Difference, ...] | None = None


class Version(Struct, frozen=True, omit_defaults=True, gc=False):
    """How an event counts: not at all, or with other arguments."""

    retracted: bool = False
    target: str | None = None
    amount: int | None = None
    # As JSON text.
    defense: str | None = None
    # Of a report that ended several rounds: it now goes only as far as this one.
    round: int | None = None

    @property
    def redirects(self) -> bool:
        return self.target is not None or self.defense is not None

    @property
    def corrects(self) -> bool:
        return self.redirects or self.amount is not None


AS_SENT = Version()
RETRACTED = Version(retracted=True)


class Mark(Struct, frozen=True, omit_defaults=True, gc=False):
    """An event no longer counts as it was told; or, without a `state`, it does again."""

    seq: int
    state: MarkState | None
    # The event to retract in order to lift the mark.
    by: int | None = None
    # The players who see the mark.
    readers: tuple[Audience, ...] = ()
    # A checksum of a revised result, to tell when it changes once more.
    outcome: int = 0
    # The players who saw the mark before this one.
    cleared: tuple[Audience, ...] = ()


class Retraction(Struct, frozen=True, omit_defaults=True, gc=False):
    event: int
    before: Version
    after: Version
    # Those that it changes.
    marks: tuple[Mark, ...]
    added: tuple[AddedThrow, ...] = ()


def target_in(arguments: dict[str, Any]) -> str | None:
    """The one character that a command is aimed at. Empty for several with one `amount`, which can be corrected."""
    target: str | None = arguments.get("target")
    targets: Sequence[str] = arguments.get("targets") or ()
    if len(targets) > 1:
        return "" if "amount" in arguments else None
    return target if isinstance(target, str) else targets[0] if targets else None


def variant_for_player(variants: Sequence[Variant], user: str | None) -> Variant | None:
    for variant in variants:
        if variant.audience.includes(user):
            return variant
    return None


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    format: int
    seq: int
    id: str
    at: int
    # Random marks that chain the events, by which a node notices that the store's history is no longer its own.
    tip: str
    previous: str
    name: str
    args: Raw
    # Of everything that makes two commands the same. It must reach no player.
    digest: str
    # The first is the whole story, which the GM reads.
    variants: tuple[Variant, ...] = field(name="tellings")
    changes: tuple[Change, ...] = ()
    throws: tuple[Throw, ...] = ()
    # What selected the dice. Before format 3, `digest` did.
    dice_digest: str | None = None
    actor: str | None = None
    author: str | None = None
    visibility: Visibility = "public"
    # What the command asked for, if the rules narrowed it.
    asked_visibility: Visibility | None = None
    # What the command read besides the entities that it changed, and what its sender meant. Since format 3.
    reads: tuple[Read, ...] | None = None
    intention: dict[str, Any] | None = None
    # Formats 1 and 2 only: see `old_formats.py`.
    undoes: int | None = None
    retraction: Retraction | None = None
    # It has one target, which a retraction can replace.
    correctable: bool = False
    revealed: Seeds | None = None
    commitment: Commitment | None = None

    def size(self) -> int:
        """About how many bytes it takes unpacked."""
        told = sum([len(part) for variant in self.variants for part in (variant.result, *variant.cards)])
        whole = sum([len(change.before) + len(change.after) for change in self.changes])
        parts = sum([len(each.old) + len(each.new) for change in self.changes for each in change.differences or ()])
        return len(self.args) + told + whole + parts

    def variant_for(self, reader: Reader) -> Variant | None:
        return self.variants[0] if reader.role == "gm" else variant_for_player(self.variants, reader.user)


def readers_of(record: Record) -> tuple[Audience, ...]:
    """The players who were told of it."""
    return tuple(variant.audience for variant in record.variants if variant.audience.players)


def _assigned_fields(frame: Answer) -> dict[str, Any]:
    assigned = frame.model_fields_set
    return {name: value for name, value in vars(frame).items() if name in assigned or name == "type"}


encode = msgspec.json.Encoder(enc_hook=_assigned_fields).encode
"""Structs, and the protocol's frames with the fields that were assigned."""

_decode = msgspec.json.Decoder(Record).decode


verbatim: Callable[[Raw | bytes], Any] = Raw
"""JSON that is encoded already, such as a stored card, for any field of a frame."""


def pack(record: Record) -> bytes:
    return pack_record(encode(record))


def decode_record(data: bytes) -> Record:
    """In the format in which it was stored. Going through the log needs `upgraded_record`."""
    return _decode(unpack(data))
