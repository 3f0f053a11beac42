"""The card of a danger: who escaped, and what befell the others."""

from ....cards import Block, Card, Deck, Heading, Text, Verdict, Words
from ..rules.damage.blows import Damaged, Fell
from ..rules.prepared.dangers import DangerSprung
from ..rules.toxins.commands import Poisoned
from .care import poisoned
from .combat import damaged, fell
from .parts import first_aid, side_blocks, trial_name

deck = Deck()


@deck.card
def sprung(result: DangerSprung, words: Words) -> Card:
    rolls = [member.check for member in result.checks if member.check]
    only = result.targets[0] if len(result.targets) == 1 else None
    blocks: list[Block] = []
    if result.checks:
        spared, count = sum(roll.passed for roll in rolls), len(result.checks)
        text = words("danger.spared" if spared else "danger.caught") if only else words("danger.of", n=spared, of=count)
        blocks.append(Verdict(text, "good" if spared == count else "plain" if spared else "bad"))
    for member in result.checks:
        unable = Text(words("group.unable", name=words.name(member.who)), "faint")
        blocks += side_blocks(member.check, words, named=not only) if member.check else [unable]
    for who in result.targets:
        harms = [block for harm in result.harms if harm.who == who for block in _harm(harm, words)]
        blocks += [Heading(words.name(who), who), *harms] if harms and not only else harms
    title = words("danger.trap", check=trial_name(rolls[0].trial, words)) if rolls else words("danger.title")
    return Card(title, blocks, only, first_aid(result.notes, words), needs_notes=not blocks)


def _harm(harm: Damaged | Poisoned, words: Words) -> list[Block]:
    if isinstance(harm, Fell):
        card = fell(harm, words)
        return [Text(card.title), *card.blocks]
    return list((poisoned(harm, words) if isinstance(harm, Poisoned) else damaged(harm, words)).blocks)
