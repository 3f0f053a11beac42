"""The commands that every table has, whatever its ruleset."""

from functools import cache

from amyrith_protocol import Event, Language

from ... import catalog
from ...cards import Deck
from ...rules import Args, Result
from ...ruleset import Ruleset
from ..record import encode, verbatim
from ..retraction import retracting
from . import editing, log, managing, undo
from .declaring import TableCommands, TablePlay

commands = TableCommands(managing.commands, editing.commands, log.commands, undo.commands, retracting.commands)
deck = Deck(managing.deck, editing.deck, undo.deck)


class NoArgs(Args):
    pass


class DescribeArgs(Args):
    language: Language | None = None


@commands.player("state", query=True)
def state(play: TablePlay, args: NoArgs) -> Result:
    play.reply = play.views.snapshot(play.reader)
    return Result()


@commands.player("describe", query=True)
def describe(play: TablePlay, args: DescribeArgs) -> Result:
    play.reply = Event(seq=0)
    play.reply.result = verbatim(_description(play.state.ruleset, args.language or play.state.settings.language))
    return Result()


@cache
def _description(ruleset: Ruleset, language: Language) -> bytes:
    return encode(catalog.describe(ruleset, {**ruleset.commands, **commands}, language))
