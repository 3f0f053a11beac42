"""A command frame, checked and ready to run."""

import hashlib
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from amyrith_protocol.frames import Command

from ... import rulesets
from ...rules import Args, CommandSpec, Refusal
from ...rules.names import nearly
from ...rules.secrets import MARKED, holds_mark
from ...rules.validation import validate
from ..record import GM, Reader, encode
from ..state import TableState

_canonical = msgspec.json.Encoder(order="sorted").encode


class Request(Struct, frozen=True):
    command: Command
    reader: Reader
    # The player whose rights count; None for the GM's.
    actor: str | None
    args_json: bytes
    digest: str

    @property
    def cut_for(self) -> Reader:
        """A query's result may be passed on to the acting player, so it is theirs even on a GM's connection."""
        return self.reader if self.actor is None else Reader("player", self.actor)


def request_of(command: Command, reader: Reader) -> Request:
    if reader.role != "gm" and (command.as_ is not None or command.author is not None):
        raise Refusal("forbidden", "gm_field", field="as" if command.as_ is not None else "author")
    actor = command.as_ if reader.role == "gm" else reader.user
    args_json = _canonical(command.args)
    rest = encode((command.id, command.name, command.dice or None, command.visibility, actor))
    return Request(command, reader, actor, args_json, hashlib.sha256(rest + args_json).hexdigest()[:32])


def own_request(id: str, name: str, args: dict[str, Any]) -> Request:
    """A command that the service sends itself, with the GM's rights."""
    return request_of(Command(id=id, name=name, args=args), GM)


def authorise(request: Request, commands: Mapping[str, CommandSpec], state: TableState) -> tuple[CommandSpec, Args]:
    command = request.command
    spec = commands.get(command.name)
    if spec is None:
        raise _unknown(command.name, commands, state)
    if request.actor is not None:
        if spec.gm_only:
            raise Refusal("forbidden", "gm_only", name=command.name)
        if command.dice and not state.options.player_dice:
            raise Refusal("forbidden", "no_player_dice", field="dice")
        if not spec.query and holds_mark(request.args_json):
            raise Refusal("forbidden", "secret_of_gm", field=_field_with_secret(command.args))
    sides = state.ruleset.sides
    if command.dice and not all(1 <= face <= sides for face in command.dice):
        raise Refusal("invalid", "bad_face", field="dice", sides=sides)
    try:
        return spec, validate(spec.args, command.args, as_json=request.args_json, stored=spec.args.restores)
    except Refusal as refusal:
        raise _blame_ruleset(refusal, request, state) from None


def _field_with_secret(args: Mapping[str, Any]) -> str | None:
    """An edit's fields are those of its patch."""
    fields = args["patch"] if isinstance(args.get("patch"), dict) else args
    return next((name for name, value in fields.items() if MARKED.cut(value) is not value), None)


def _unknown(name: str, commands: Mapping[str, CommandSpec], state: TableState) -> Refusal:
    others = [other for other in rulesets.names() if name in rulesets.load(other).commands]
    if others:
        ours = rulesets.name_of(state.ruleset)
        return Refusal("invalid", "other_ruleset", field="name", name=name, others=", ".join(others), ours=ours)
    if meant := nearly(name, commands):
        return Refusal("invalid", "misspelt_command", field="name", name=name, meant=meant)
    return Refusal("invalid", "no_command", field="name", name=name)


def _blame_ruleset(refusal: Refusal, request: Request, state: TableState) -> Refusal:
    """Say so if the arguments are those of another ruleset's command of the same name."""
    ours = state.ruleset.commands.get(request.command.name)
    given = request.command.args.keys()
    if ours is None or given <= _names(ours):
        return refusal
    for other in rulesets.names():
        spec = rulesets.load(other).commands.get(request.command.name)
        required = {name for name, field in spec.args.model_fields.items() if field.is_required()} if spec else set()
        if spec and required <= given <= _names(spec):
            field = min(given - _names(ours))
            return Refusal("invalid", "other_arguments", field=field, other=other, ours=rulesets.name_of(state.ruleset))
    return refusal


def _names(spec: CommandSpec) -> set[str]:
    return {field.alias or name for name, field in spec.args.model_fields.items()}
