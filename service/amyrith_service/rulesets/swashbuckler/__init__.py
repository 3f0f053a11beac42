"""The swashbuckling d10 system: skill pools, duels and ships."""

from pathlib import Path

from ...rules import Commands, rounds
from ...rules.creatures import flat_bestiary
from ...rules.library_commands import library_commands
from ...ruleset import Ruleset
from .cards import deck
from .interface import INTERFACE
from .rules import characters, checks, creation, drama, duels, fights, model, odds, planning, ranged, ships

_CHAPTERS = (characters, creation, planning, checks, drama, duels, ranged, ships, fights, odds)
_LIBRARY = (flat_bestiary(model.Fighter, characters.Sheet, characters.checked),)

RULESET = Ruleset(
    sides=model.SIDES,
    character=model.Fighter,
    options=model.Campaign,
    commands=Commands(*(chapter.commands for chapter in _CHAPTERS), library_commands(_LIBRARY)),
    deck=deck,
    messages=Path(__file__).parent / "messages",
    view=characters.view,
    counts_rounds=fights.counts_rounds,
    items=(model.LastRoll, model.BankChoice, model.Steering, *rounds.ITEMS),
    forget=fights.forget,
    library=_LIBRARY,
    interface=INTERFACE,
)
