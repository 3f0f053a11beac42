"""Previews for the roll dialogs."""

from ....cards import Block, Card, Deck, Verdict, Words
from ....cards.chances import decimal, percent, success_rows
from ..rules.odds import AttackOdds, BoardOdds, CheckOdds, PoolOdds, ShotOdds
from .pools import pool_name, pool_sum
from .ships import party_blocks

deck = Deck()


@deck.card
def check_odds(result: CheckOdds, words: Words) -> Card:
    return _pool_odds(result, "odds.success", words)


@deck.card
def attack_odds(result: AttackOdds, words: Words) -> Card:
    return _pool_odds(result, "odds.hit", words)


@deck.card
def shot_odds(result: ShotOdds, words: Words) -> Card:
    return _pool_odds(result, "odds.hit", words)


@deck.card
def board_odds(result: BoardOdds, words: Words) -> Card:
    blocks = [*party_blocks(result.attacker, "attacker", words), *party_blocks(result.target, "target", words)]
    chance = Verdict(words("odds.success", chance=percent(result.success, words)), "plain")
    return Card(words("board.title"), [*blocks, chance])


def _pool_odds(result: PoolOdds, key: str, words: Words) -> Card:
    mean = words("odds.mean", mean=decimal(result.mean, words), lowest=result.lowest)
    if result.success is None:
        verdict = Verdict(words("odds.unknown"), "plain", mean)
    else:
        verdict = Verdict(words(key, chance=percent(result.success, words)), "plain", mean)
    blocks: list[Block] = [*pool_sum(result.pool, words), verdict, success_rows(result.at_least, words)]
    return Card(pool_name(result.pool, words), blocks, result.who)
