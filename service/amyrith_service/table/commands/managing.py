"""The GM's commands for the table as a whole."""

from typing import Any

from msgspec.structs import replace
from pydantic import Field

from amyrith_protocol import Language

from ...cards import Card, Deck, Rows, Text, Words
from ...proof.seeds import Commitment, Seeds
from ...rules import Args, Character, CharacterId, Name, Result, Who
from ...rules.step import Outcome
from ...rules.validation import validate
from ..state import TablePlay, table_of
from .declaring import Call, Happening, TableCommands

commands = TableCommands()
deck = Deck()


class Removed(Result):
    character: Who


class Configured(Result):
    pass


class Revealed(Result):
    seed: str
    hash: str
    quiet: bool
    next: Commitment


class RevealArgs(Args):
    quiet: bool = False


class RemoveArgs(Args):
    id: CharacterId


class ConfigureArgs(Args):
    name: Name | None = None
    language: Language | None = None
    options: dict[str, Any] = Field(default_factory=dict)


@commands.gm("character.remove")
def remove(play: TablePlay, args: RemoveArgs) -> Removed:
    character = play.character(args.id, "id")
    ruleset = table_of(play).ruleset
    for prompt in play.prompts():
        if prompt.character == character.id:
            play.drop(type(prompt), prompt.id)
    if ruleset.forget:
        ruleset.forget(play, character)
    play.drop(Character, character.id)
    return Removed(play.who(character))


@commands.gm("table.configure")
def configure(play: TablePlay, args: ConfigureArgs) -> Configured:
    old = play.state.settings
    options = old.options | args.options
    validate(type(play.options), options, within="options")
    play.put(replace(old, name=args.name or old.name, language=args.language or old.language, options=options))
    return Configured()


@commands.table("dice.reveal")
async def reveal(call: Call, args: RevealArgs) -> Happening:
    old, new = call.state.seeds, Seeds.fresh(call.seq, call.now)
    return Happening(Outcome(Revealed(old.open, old.commitment().open, args.quiet, new.commitment())), seeds=new)


@deck.card
def revealed(result: Revealed, words: Words) -> Card | None:
    if result.quiet:
        return None
    rows = [
        (words("reveal.seed"), _in_groups(result.seed)),
        (words("reveal.hash"), _in_groups(result.hash)),
        (words("reveal.next"), _in_groups(result.next.open)),
    ]
    return Card(words("reveal.title"), [Text(words("reveal.text")), Rows(rows)])


def _in_groups(digits: str) -> str:
    return " ".join(digits[start : start + 8] for start in range(0, len(digits), 8))
