"""From bytes on the wire to a checked frame or body."""

import json
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError

from amyrith_protocol.frames import Ack, Command

from .. import limits
from ..rules import Refusal
from ..rules.validation import refusal_of

Model = TypeVar("Model", bound=BaseModel)

_decode = msgspec.json.Decoder(dict[str, Any]).decode


def read_frame(text: str) -> Command | Ack:
    data = read_object(text)
    if data.get("type") == "command":
        return as_model(Command, data)
    if data.get("type") == "ack":
        return as_model(Ack, data)
    raise Refusal("invalid", "frame_type", field="type", expected="command, ack")


def read_object(text: str) -> dict[str, Any]:
    try:
        data = _decode(text)
    except RecursionError:
        raise Refusal("limit", "too_deep", most=limits.NESTING) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("invalid", "not_json", why=str(error)[:200]) from None
    if len(text) > 2 * limits.NESTING and _may_be_too_deep(text) and _is_too_deep(data):
        raise Refusal("limit", "too_deep", most=limits.NESTING)
    return data


def _may_be_too_deep(text: str) -> bool:
    return text.count("{") + text.count("[") > limits.NESTING


def _is_too_deep(data: Any) -> bool:
    level = [data]
    for _ in range(limits.NESTING):
        children = (child for value in level for child in (value.values() if isinstance(value, dict) else value))
        level = [child for child in children if isinstance(child, dict | list)]
    return bool(level)


def as_model(model: type[Model], data: dict[str, Any]) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        known = tuple(field.alias or name for name, field in model.model_fields.items())
        raise refusal_of(error, data, known=known) from None


def id_in(text: str) -> str | None:
    """The id of a frame that was refused, read leniently, so that its sender is not left waiting."""
    with suppress(ValueError, RecursionError, AttributeError):
        id = json.loads(text, parse_int=len).get("id")
        if isinstance(id, str):
            id.encode()
            return id[:1000]
    return None
