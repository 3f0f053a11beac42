"""The results in words."""

from ....cards import Deck, library, rounds
from . import checks, creation, duels, odds, planning, ships

deck = Deck(library.deck, rounds.deck, checks.deck, creation.deck, duels.deck, odds.deck, planning.deck, ships.deck)
