"""Amyrith: pools of twelve-sided dice, wounds and statuses, poison and addiction."""

from pathlib import Path

from ...rules import Commands
from ...rules.library_commands import library_commands
from ...ruleset import Ruleset
from .cards import DECK
from .help import explain
from .interface import INTERFACE
from .rules import COMMANDS, ITEMS, forget
from .rules.args import AmyrithOptions
from .rules.character.model import Figure
from .rules.character.view import view
from .rules.checks.rolling import SIDES
from .rules.combat.round_end import counts_rounds
from .rules.library import categories
from .rules.prepared.creature_row import derived
from .rules.recap import RECAP
from .shelves import SHELVES

LIBRARY = tuple(categories().values())

RULESET = Ruleset(
    sides=SIDES,
    character=Figure,
    options=AmyrithOptions,
    commands=Commands(COMMANDS, library_commands(LIBRARY, {"creature": derived})),
    deck=DECK,
    messages=Path(__file__).parent / "messages",
    view=view,
    items=ITEMS,
    library=LIBRARY,
    shelves=SHELVES,
    forget=forget,
    counts_rounds=counts_rounds,
    interface=INTERFACE,
    help=explain,
    recap=RECAP,
)
