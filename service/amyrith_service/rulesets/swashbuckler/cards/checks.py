"""Cards for checks, and for values that the GM sets."""

from ....cards import Block, Card, Deck, Text, Verdict, Words
from ..rules.characters import Adjusted, StockSet
from ..rules.checks import Checked
from .pools import drama_actions, pool_name, roll_blocks, successes

deck = Deck()


def difficulty_line(difficulty: int, words: Words) -> Text:
    return Text(words.count("check.needs", difficulty, name=words(f"ui.choice.difficulty.{difficulty}")), "faint")


@deck.card
def checked(result: Checked, words: Words) -> Card:
    kind = "landing" if result.landing else "attribute" if result.pool.attribute else "skill"
    verdict = Verdict(
        words(f"{'landing' if result.landing else 'check'}.{result.outcome}"),
        "good" if result.outcome == "success" else "bad",
        successes(result.successes, result.lowest, words),
    )
    blocks = [difficulty_line(result.difficulty, words), *roll_blocks(result, words), verdict]
    title = words(f"check.title.{kind}", name=pool_name(result.pool, words))
    return Card(title, blocks, result.who, drama_actions(result.who, result.roll, words))


@deck.card
def adjusted(result: Adjusted, words: Words) -> Card:
    return Card(words("set.title"), who=result.who, needs_notes=True)


@deck.note
def stock_set(note: StockSet, words: Words) -> list[Block]:
    return [Text(words(f"set.{note.stock}", before=note.before, after=note.after))]
