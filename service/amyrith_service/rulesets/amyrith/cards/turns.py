"""Cards for initiative and the end of a round."""

from collections.abc import Sequence

from ....cards import Aside, Block, Card, Deck, Dice, Rows, Sum, Text, Words
from ....cards.rounds import round_reported
from ....rules.rounds import RoundReported
from ..rules.combat.initiative import Initiative, InitiativeRolled
from ..rules.combat.turns import TurnMoved
from .parts import first_aid, labelled

deck = Deck()


@deck.card
def round_ended(result: RoundReported, words: Words) -> Card | None:
    card = round_reported(result, words)
    if card:
        card.actions = first_aid(result.notes, words)
    return card


@deck.card
def turn_moved(result: TurnMoved, words: Words) -> Card | None:
    card = round_ended(result, words)
    if not result.rolled:
        return card
    if card is None:
        return Card(words("initiative.title"), _initiatives(result.rolled, words))
    card.blocks, card.needs_notes = [*card.blocks, *_initiatives(result.rolled, words)], False
    return card


@deck.card
def initiative_rolled(result: InitiativeRolled, words: Words) -> Card | None:
    return Card(words("initiative.title"), _initiatives(result.order, words)) if result.order else None


def _initiatives(rolled: Sequence[Initiative], words: Words) -> list[Block]:
    faces = [face for entry in rolled for face in entry.dice]
    values = Rows([(words.name(entry.who), str(entry.value)) for entry in rolled], inline=True)
    blocks: list[Block] = [values, Dice(faces, ["miss"] * len(faces), label=words("term.d12"))]
    if kept := [f"{words.name(entry.who)} {entry.keeps}" for entry in rolled if entry.keeps]:
        blocks.insert(0, Text(words("initiative.kept", values=", ".join(kept)), "bad"))
    for entry in rolled:
        steps = words.count("initiative.steps", len(entry.steps), steps=", ".join(map(str, entry.steps)))
        if lost := len(entry.steps) - entry.action_points:
            steps += " " + words("initiative.stunned", n=lost)
        blocks += [Sum(f"{words.name(entry.who)}:", entry.value, labelled(entry.terms, words)), Aside(steps)]
    return blocks
