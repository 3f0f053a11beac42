"""One card for what befalls several characters: a line for each."""

from collections.abc import Callable
from typing import Any

from ....cards import Block, Card, Deck, Heading, Text, Verdict, Words
from ..rules.character.overrides import StatusChanged
from ..rules.damage.blows import Damaged, Exhausted, Fell, Lost
from ..rules.healing.commands import Healed
from ..rules.several import Several
from ..rules.toxins.commands import Poisoned
from .care import healed, poisoned, status_changed
from .combat import damaged, exhausted, fell, lost
from .parts import first_aid

_CARDS: dict[type, Callable[[Any, Words], Card]] = {
    Damaged: damaged,
    Lost: lost,
    Exhausted: exhausted,
    Fell: fell,
    Healed: healed,
    Poisoned: poisoned,
    StatusChanged: status_changed,
}

deck = Deck()


@deck.card
def several(result: Several, words: Words) -> Card | None:
    cards = [_CARDS[type(each)](each, words) for each in result.results]
    blocks: list[Block] = []
    for card in cards:
        if card.who and card.blocks:
            blocks.append(Heading(words.name(card.who), card.who))
            blocks += [Text(block.text, block.tone) if isinstance(block, Verdict) else block for block in card.blocks]
    actions = first_aid(result.notes, words)
    return Card(cards[0].title, blocks, actions=actions, needs_notes=not blocks) if cards else None
