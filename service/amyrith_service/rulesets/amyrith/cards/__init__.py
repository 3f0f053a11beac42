"""Amyrith's results put into words."""

from ....cards import Deck

DECK = Deck()
