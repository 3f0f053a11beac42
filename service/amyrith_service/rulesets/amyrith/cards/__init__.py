"""Amyrith's results put into words."""

from ....cards import Deck, rounds
from . import care, checks, combat, notes

DECK = Deck(rounds.deck, checks.deck, combat.deck, care.deck, notes.deck)
