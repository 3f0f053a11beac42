"""The results in words."""

from ....cards import Deck, rounds
from . import checks, creation, duels, odds, ships

deck = Deck(rounds.deck, checks.deck, creation.deck, duels.deck, odds.deck, ships.deck)
