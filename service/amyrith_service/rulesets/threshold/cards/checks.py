"""Cards for a check and its odds."""

from collections.abc import Iterator

from ....cards import Block, Card, Deck, Dice, Mark, Sum, Text, Verdict, Words
from ....cards.chances import percent, success_rows
from ..rules.checks import Challenge, Checked
from ..rules.odds import Odds

deck = Deck()


@deck.card
def checked(result: Checked, words: Words) -> Card:
    blocks = list(_conditions(result.challenge, words))
    if result.dice:
        blocks.append(Dice(result.dice, list(_marks(result))))
    if result.swallowed:
        terms = [(result.successes + result.swallowed, words("check.tens")), (-result.swallowed, words("check.gone"))]
        blocks.append(Sum(words("check.successes"), result.successes, terms))
    return Card(_title(result.challenge), [*blocks, *_verdict(result, words)], result.who)


@deck.card
def odds(result: Odds, words: Words) -> Card:
    chance = words("odds.success", chance=percent(result.success, words))
    botch = words("odds.botch", chance=percent(result.botch, words))
    blocks = [*_conditions(result.challenge, words), Verdict(chance, "plain", botch)]
    return Card(_title(result.challenge), [*blocks, success_rows(result.at_least, words)], result.who)


def _title(challenge: Challenge) -> str:
    return f"{challenge.attribute} ({challenge.skill})" if challenge.skill else challenge.attribute


def _conditions(challenge: Challenge, words: Words) -> Iterator[Block]:
    terms = [(challenge.difficulty, words("check.difficulty"))]
    if challenge.modifier:
        terms.append((challenge.modifier, words("check.harder" if challenge.modifier > 0 else "check.easier")))
    if challenge.skill and challenge.rank:
        terms.append((-challenge.rank, challenge.skill))
    yield Sum(words("check.threshold"), challenge.threshold, terms)
    if challenge.skill and not challenge.rank:
        yield Text(words("check.untrained", skill=challenge.skill), "faint")
    if challenge.surplus:
        yield Text(words.count("check.surplus", challenge.surplus), "faint")
    if challenge.needed > 1:
        yield Text(words("check.needed", n=challenge.needed), "faint")
    if not challenge.pool:
        yield Text(words("check.no_dice", attribute=challenge.attribute), "faint")


def _marks(result: Checked) -> Iterator[Mark]:
    counted = 0
    for face in result.dice:
        if face >= result.challenge.lowest:
            counted += 1
            yield "aside" if counted <= result.swallowed else "hit"
        else:
            yield "botch" if face == 1 and result.outcome == "botch" else "miss"


def _verdict(result: Checked, words: Words) -> Iterator[Block]:
    if result.outcome == "success":
        yield Verdict(words("check.success"), "good", words("check.degree", n=result.successes))
    elif result.outcome == "failure":
        yield Verdict(words("check.failure"), "bad", words.count("check.count", result.successes))
    else:
        cushion = words.count("check.cushion", result.cushion or 0)
        yield Verdict(words("check.slight" if result.slight else "check.botch"), "awful", cushion)
        if not result.slight:
            yield Text(words("check.severity"), "faint")
