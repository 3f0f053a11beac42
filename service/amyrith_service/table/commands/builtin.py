"""The commands that every table has, whatever its ruleset."""

from functools import cache

from amyrith_protocol import Event, Language

from ... import catalog
from ...cards import Deck
from ...rules import Args
from ...ruleset import Ruleset
from ..record import encode, verbatim
from ..retraction import commands as retraction
from . import editing, log, managing
from .declaring import Call, TableCommands

commands = TableCommands(managing.commands, editing.commands, log.commands, retraction.commands)
deck = Deck(managing.deck, editing.deck)


class NoArgs(Args):
    pass


class DescribeArgs(Args):
    language: Language | None = None


@commands.table("state", gm_only=False, query=True)
async def state(call: Call, args: NoArgs) -> Event:
    return await call.work(call.views.snapshot, call.reader)


@commands.table("describe", gm_only=False, query=True)
async def describe(call: Call, args: DescribeArgs) -> Event:
    event = Event(seq=0)
    event.result = verbatim(
        await call.work(_description, call.state.ruleset, args.language or call.state.settings.language)
    )
    return event


@cache
def _description(ruleset: Ruleset, language: Language) -> bytes:
    return encode(catalog.describe(ruleset, {**ruleset.commands, **commands}, language))
