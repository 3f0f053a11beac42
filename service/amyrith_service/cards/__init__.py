"""Cards: results put into words. Rulesets describe a card as plain text in blocks; only `html` makes markup."""

from .blocks import (
    Action,
    Aside,
    Block,
    Buttons,
    Card,
    Dice,
    Heading,
    Mark,
    Meter,
    Row,
    Rows,
    Sum,
    Table,
    Tags,
    Text,
    Tiles,
    Tone,
    Verdict,
    Waiting,
)
from .deck import Deck
from .words import Words

__all__ = [
    "Action",
    "Aside",
    "Block",
    "Buttons",
    "Card",
    "Deck",
    "Dice",
    "Heading",
    "Mark",
    "Meter",
    "Row",
    "Rows",
    "Sum",
    "Table",
    "Tags",
    "Text",
    "Tiles",
    "Tone",
    "Verdict",
    "Waiting",
    "Words",
]
