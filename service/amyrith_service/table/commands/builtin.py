"""The commands that every table has, whatever its ruleset."""

from functools import lru_cache

from amyrith_protocol import Event, Language

from ... import catalog
from ...cards import Deck
from ...rules import Args
from ...ruleset import Ruleset
from ..recap import commands as recap
from ..record import encode, verbatim
from ..retraction import commands as retraction
from . import editing, log, managing
from .declaring import Call, TableCommands

commands = TableCommands(managing.commands, editing.commands, log.commands, retraction.commands, recap.commands)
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
    ruleset, language = call.state.ruleset, args.language or call.state.settings.language
    worded = tuple(ruleset.help(call.state.options, ruleset.words(language)).items())
    event.result = verbatim(await call.work(_description, ruleset, language, worded))
    return event


@lru_cache(maxsize=32)
def _description(ruleset: Ruleset, language: Language, worded: tuple[tuple[str, str], ...]) -> bytes:
    described = catalog.describe(ruleset, {**ruleset.commands, **commands}, language)
    return encode(catalog.with_help(described, ruleset, dict(worded)))
