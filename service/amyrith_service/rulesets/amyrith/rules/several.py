"""`damage.each` and its like: one event, and so one card, for what befalls several characters."""

from typing import Annotated, Any

from pydantic import Field, create_model

from ....rules import Args, CharacterId, Commands, CommandSpec, Refusal, Result
from ....rules.commands import EACH
from .args import AmyrithPlay
from .character import overrides
from .damage import blows
from .healing import commands as healing
from .toxins import commands as toxins

MOST_TARGETS = 100

Targets = Annotated[tuple[CharacterId, ...], Field(min_length=1, max_length=MOST_TARGETS)]


class Several(Result):
    """What the command answers for each of the targets. All their notes are here."""

    results: tuple[Result, ...]


def _for_each(spec: CommandSpec) -> CommandSpec:
    """It takes `targets` in place of the one character. A refusal for one of them holds for all."""
    fields = spec.args.model_fields
    target = "target" if "target" in fields else "character"
    shared: dict[str, Any] = {name: (field.annotation, field) for name, field in fields.items() if name != target}

    def run(play: AmyrithPlay, args: Any) -> Several:
        given = {name: getattr(args, name) for name in args.model_fields_set if name in shared}
        each = (spec.args.model_construct(**given, **{target: id}) for id in dict.fromkeys(args.targets))
        try:
            return Several(tuple(spec.handler(play, one) for one in each))
        except Refusal as refusal:
            refusal.field = "targets" if refusal.field == target else refusal.field
            raise

    args = create_model(f"{spec.args.__name__}Each", __base__=Args, targets=(Targets, ...), **shared)
    return CommandSpec(args, run, spec.gm_only, query=False)


_SINGLE = Commands(blows.commands, healing.commands, overrides.commands, toxins.commands)
_NAMES = ("damage", "loss", "exhaust", "fall", "heal", "poison", "status.set")

commands = Commands({name + EACH: _for_each(_SINGLE[name]) for name in _NAMES})
