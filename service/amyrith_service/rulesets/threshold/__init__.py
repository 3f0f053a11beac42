"""The d10 threshold system: an attribute's dice against difficulty less skill."""

from pathlib import Path

from ...rules import Commands, Options
from ...rules.creatures import flat_bestiary
from ...rules.library_commands import library_commands
from ...ruleset import Ruleset
from .cards import deck
from .interface import INTERFACE
from .rules import characters, checks, odds

_LIBRARY = (flat_bestiary(characters.Hero, characters.Sheet, characters.checked),)

RULESET = Ruleset(
    sides=checks.SIDES,
    character=characters.Hero,
    options=Options,
    commands=Commands(characters.commands, checks.commands, odds.commands, library_commands(_LIBRARY)),
    deck=deck,
    messages=Path(__file__).parent / "messages",
    view=characters.view,
    library=_LIBRARY,
    interface=INTERFACE,
)
