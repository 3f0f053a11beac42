"""Cards for moving, cover and a table's own manoeuvres."""

from ....cards import Action, Aside, Block, Buttons, Card, Deck, Text, Words
from ....cards.chances import decimal
from ..rules.combat.actions import Acted, Fitted
from .parts import side_blocks

deck = Deck()


def meters(value: float, words: Words) -> str:
    rounded = round(value, 1)
    return words("act.meters", n=int(rounded) if rounded % 1 == 0 else decimal(rounded, words))


def reach_blocks(distance: float | None, out_of_range: bool, out_of_sight: bool, words: Words) -> list[Block]:
    """A distance that is too far stands on the closed card, and any other with the sums."""
    if distance is None:
        return []
    remarks = [words("act.out_of_range")] * out_of_range + [words("act.out_of_sight")] * out_of_sight
    if not remarks:
        return [Aside(words("act.distance", distance=meters(distance, words)))]
    return [Text(f"{meters(distance, words)}: {', '.join(remarks)}", "bad")]


@deck.card
def acted(result: Acted, words: Words) -> Card:
    title = result.maneuver or words(f"ui.label.act.{result.action}")
    blocks = side_blocks(result.check, words, named=False) if result.check else []
    if result.cost:
        blocks.append(Aside(words("spell.cost", n=result.cost)))
    if result.meters is not None:
        blocks.append(_way(result, result.meters, words))
    return Card(title, blocks, result.who)


def _way(result: Acted, most: float, words: Words) -> Text:
    if result.distance is None:
        return Text(words("act.up_to", most=meters(most, words)) if most else words("act.stays"))
    if result.out_of_range:
        return Text(words("act.falls_short", most=meters(most, words), distance=meters(result.distance, words)), "bad")
    return Text(meters(result.distance, words))


@deck.card
def fitted(result: Fitted, words: Words) -> Card:
    title = meters(result.distance, words)
    if not result.action:
        return Card(title)
    args = {"character": result.who.id, "action": result.action, "distance": result.distance}
    label = f"{words(f'ui.label.act.{result.action}')}: {title}"
    return Card(title, [Buttons([Action(label, "act", args, character=result.who.id)])])
