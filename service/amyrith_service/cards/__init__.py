"""Cards: results put into words. Rulesets describe a card as plain text in blocks; only `html` makes markup."""

from .blocks import Action, Block, Card, Dice, Heading, Mark, Rows, Sum, Text, Tone, Verdict
from .deck import Deck
from .words import Words

__all__ = [
    "Action",
    "Block",
    "Card",
    "Deck",
    "Dice",
    "Heading",
    "Mark",
    "Rows",
    "Sum",
    "Text",
    "Tone",
    "Verdict",
    "Words",
]
