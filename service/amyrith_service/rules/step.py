"""The one way to run a command. Play, previews, retractions and forecasts all call `step`."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from amyrith_protocol import Visibility

from .commands import Command
from .dice import Dice, Throw
from .model import Character, Result
from .play import Play, Read
from .refusal import Refusal
from .state import Edit, State


class Outcome(Struct):
    """All that a command came to. `Play` explains the fields of the same names."""

    result: Result
    edits: Sequence[Edit] = ()
    reads: set[Read] = set()
    intention: dict[str, Any] | None = None
    throws: Sequence[Throw] = ()
    any_entered: bool = False
    visibility: Visibility = "public"
    confidant: str | None = None
    concealed: bool = False
    named: Mapping[str, Character] = {}
    next_command: tuple[str, dict[str, Any]] | None = None


def step(state: State, command: Command, dice: Dice) -> Outcome:
    """Raises a `Refusal`. The state stays as it is: `state.apply(outcome.edits)` moves it on."""
    play: Play[Any, Any] = Play(state, command, dice)
    try:
        result = command.spec.handler(play, command.args)
    except Refusal as refusal:
        raise _with_aliases(refusal, play) from None
    if play.notes:
        result.notes = tuple(play.notes)
    items = state.items
    edits = [(old, new) for (kind, id), new in play.writes.items() if (old := items[kind].get(id)) != new]
    play.reads.update(play.writes)
    return Outcome(
        result,
        edits,
        play.reads,
        play.intention,
        dice.throws,
        dice.any_entered,
        play.visibility,
        play.confidant,
        play.concealed,
        play.named,
        play.next_command,
    )


def _with_aliases(refusal: Refusal, play: Play[Any, Any]) -> Refusal:
    """A player reads the alias of another's character in a refusal too."""
    for key, character in refusal.characters.items():
        if character.alias and not play.may_act(character):
            refusal.values[key] = character.alias
    return refusal
