"""From the bytes of a file, however an editor saved them, to checked values."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from ...decoding import CODE_PAGE, decode
from ...proof import log as dice
from ...rules import Refusal
from ...store import FORMAT
from ..record import Record, encode
from . import format
from .format import Checksum, Header

T = TypeVar("T")

DICE_LOG = dice.DiceLog.__struct_config__.tag
_VERSIONS = {format.NAME: format.VERSION, DICE_LOG: dice.VERSION}


@dataclass(frozen=True)
class Document:
    """An export or a dice log, of a version that we know."""

    fields: dict[str, Any]
    code_page_guessed: bool

    @property
    def is_export(self) -> bool:
        return bool(self.fields["format"] == format.NAME)


@dataclass(frozen=True)
class Export:
    header: Header
    records: list[Record]
    altered: bool
    """Its checksum does not match."""
    unsealed: bool
    """It has no checksum, so someone means to have edited it."""


def read_document(content: bytes) -> Document:
    text, guessed = _text_of(content)
    fields = _parse(text.lstrip("\ufeff").rstrip("\0\x1a \t\r\n"))
    name = fields.get("format") if isinstance(fields, dict) else None
    if not isinstance(name, str) or name not in _VERSIONS:
        raise Refusal("invalid", "file_foreign")
    _require_known(fields.get("version"), _VERSIONS[name], "version")
    return Document(fields, guessed)


def _text_of(content: bytes) -> tuple[str, bool]:
    if content.startswith((b"PK\3\4", b"\x1f\x8b")):
        raise Refusal("invalid", "file_packed")
    decoded = decode(content)
    if decoded is None:
        raise Refusal("invalid", "file_encoding")
    return decoded.text, decoded.encoding == CODE_PAGE


def _parse(text: str) -> Any:
    if not text:
        raise Refusal("invalid", "file_empty")
    if text.lstrip()[0] != "{":
        raise Refusal("invalid", "file_foreign")
    try:
        fields = json.loads(text, parse_float=format.read_float)
        # Half a surrogate pair is legal JSON, and could be neither stored nor sent.
        encode(fields)
    except json.JSONDecodeError as error:
        if "}" not in text[error.pos :] or error.msg.startswith("Unterminated"):
            raise Refusal("invalid", "file_surplus" if error.msg == "Extra data" else "file_cut_off") from None
        raise Refusal("invalid", "file_not_json", line=error.lineno, column=error.colno, why=error.msg) from None
    except (ValueError, RecursionError, OverflowError) as error:
        raise damaged("JSON", error) from None
    return fields


def _require_known(version: object, known: int, where: str) -> None:
    if type(version) is not int or version < 1:
        raise Refusal("invalid", "file_no_version", where=where)
    if version > known:
        raise Refusal("invalid", "file_newer", found=version, known=known)


def damaged(where: str, why: object) -> Refusal:
    return Refusal("invalid", "file_damaged", where=where[:200], why=str(why)[:200])


def typed(value: object, kind: type[T], where: str) -> T:
    try:
        return msgspec.json.decode(encode(value), type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(where, error) from None


def read_export(document: Document) -> Export:
    if not document.is_export:
        raise Refusal("invalid", "file_dice_log")
    fields = dict(document.fields)
    events, promised = fields.pop("log", None), fields.pop("checksum", None)
    header = typed(fields, Header, "$")
    if not isinstance(events, list):
        raise damaged("log", "Expected `array`")
    checksum, records = Checksum(), []
    checksum.add(fields)
    for index, event in enumerate(events):
        where = f"log[{index}]"
        if isinstance(event, dict):
            _require_known(event.get("format"), FORMAT, where)
        records.append(typed(event, Record, where))
        if not records[-1].variants:
            raise damaged(where, "`variants` is empty")
        checksum.add(event)
    # Only the checksum can confirm a guess at the code page.
    if document.code_page_guessed and promised != checksum.text():
        raise Refusal("invalid", "file_code_page")
    return Export(header, records, altered=promised not in (None, checksum.text()), unsealed=promised is None)
