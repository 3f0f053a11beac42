"""What `character.put` means in every ruleset: a field that is left out stays as it is.

A ruleset's own handler always gets the whole sheet, and stores it.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from msgspec import json
from pydantic import ConfigDict

from .commands import Args, CharacterId, CommandSpec, SheetArgs
from .model import Character, Result
from .play import Play
from .sheets import Change, Json, applied, change_between, identified
from .validation import validate

View = Callable[[Any], Json]

_SKILLS = {"skills", "skill_ids"}


class ChangeArgs(Args):
    """What a retraction runs in place of a command that changed a sheet."""

    model_config = ConfigDict(extra="ignore")

    id: CharacterId
    change: Change


def with_partial_put(commands: Mapping[str, CommandSpec], view: View) -> dict[str, CommandSpec]:
    whole = commands["character.put"]

    def put(play: Play[Any, Any], args: SheetArgs) -> Result:
        known = play.find(args.id)
        current = put_arguments(whole.args, view, known) if known else defaults(whole.args) | {"id": args.id}
        fields = together(args.model_fields_set, current)
        given = args.model_dump(mode="json", by_alias=True, include=args.model_fields_set)
        before = {field: current[field] for field in fields if field in current}
        after = identified(before | given, before, play.seq)
        if known:
            play.intend(change=change_between(before, after))
        # What is checked already is not checked again: a sheet may be large.
        checked = {field: getattr(args, field) for field in given if after.get(field) == given[field]}
        rest = {field: value for field, value in current.items() if field not in fields} | after
        rest = {field: value for field, value in rest.items() if field not in checked.keys() & defaults(whole.args)}
        return whole.handler(play, validate(whole.args, rest).model_copy(update=checked))

    def again(play: Play[Any, Any], args: ChangeArgs) -> Result:
        current = put_arguments(whole.args, view, play.character(args.id, "id"))
        return whole.handler(play, validate(whole.args, applied(args.change, current, play.seq)))

    partial = replace(whole, handler=put, again=replace(whole, args=ChangeArgs, handler=again))
    return {**commands, "character.put": partial}


def put_arguments(args: type[Args], view: View, character: Character) -> Json:
    """Every argument with which `character.put` would make that character's sheet, as its owners see it."""
    common = {field: getattr(character, field) for field in SheetArgs.model_fields}
    return defaults(args) | _as_json(view(character)["sheet"]) | _as_json(common)


@cache
def defaults(args: type[Args]) -> Json:
    optional = {name: field for name, field in args.model_fields.items() if not field.is_required()}
    return _as_json({name: field.get_default(call_default_factory=True) for name, field in optional.items()})


def together(fields: Collection[str], sheet: Json) -> set[str]:
    """Skills and their ids only change together."""
    return {*fields, *(_SKILLS & sheet.keys() if _SKILLS & {*fields} else ())}


def _as_json(value: Any) -> Json:
    decoded: Json = json.decode(json.encode(value, enc_hook=dict))
    return decoded
