"""Cards for the combat tracker."""

from ..rules.rounds import CombatEnded, RoundReported
from .blocks import Card, Text
from .deck import Deck
from .words import Words

deck = Deck()


@deck.card
def round_reported(result: RoundReported, words: Words) -> Card | None:
    if result.ended:
        return Card(_rounds(words, "round.ended", result.ended), needs_notes=True)
    lines = []
    if result.taken_back:
        lines.append(Text(_rounds(words, "round.taken_back", result.taken_back)))
    if result.stands:
        lines.append(Text(_rounds(words, "round.stands", result.stands), "bad"))
    return Card(words("round.back", round=result.round), lines) if lines else None


@deck.card
def combat_ended(result: CombatEnded, words: Words) -> Card:
    return Card(words("round.combat_ended"), needs_notes=True)


def _rounds(words: Words, key: str, rounds: tuple[int, ...]) -> str:
    return words.count(key, len(rounds), first=min(rounds), last=max(rounds))
