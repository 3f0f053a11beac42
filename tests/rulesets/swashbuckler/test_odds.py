import icepool
import pytest

from tests.rulesets.swashbuckler.cast import FEINT, FENCING, SHOT, edit, new_table
from tests.support.pools import text_of


def successes(dice, lowest=7):
    return dice @ icepool.d10.map(lambda face: int(face >= lowest))


def chances(die):
    return [float(die.probability(">=", count)) for count in range(die.max_outcome() + 1)]


@pytest.mark.parametrize(("tone", "lowest"), [("over_the_top", 5), ("normal", 7), ("horror", 9)])
@pytest.mark.parametrize("difficulty", [1, 3, 7])
def test_check(tone, lowest, difficulty):
    odds = new_table(tone=tone).do("odds", FENCING, skill="Pistole", difficulty=difficulty)["result"]
    assert odds["success"] == float(successes(5, lowest).probability(">=", difficulty))
    assert (odds["at_least"], odds["mean"]) == (chances(successes(5, lowest)), float(successes(5, lowest).mean()))


@pytest.mark.parametrize("bank", [0, 1, 2, 9, "ask"])
@pytest.mark.parametrize("defense", [0, 2, 5])
def test_attack_with_surprise_pool_and_banking(table, bank, defense):
    edit(table, "count", defense=defense)
    table.do("character.set", character="anne", pool=2)
    kept = 0 if bank == "ask" else bank
    roll = 6 @ icepool.d10.map(lambda face: icepool.Vector([int(face >= 7), int(face == 10)]))
    left = roll.map(lambda counts: counts[0] - min(counts[1], kept), star=False)
    odds = table.do("odds.attack", FEINT, bank=bank, spend=2)["result"]
    assert odds["success"] == float(left.probability(">=", max(defense, 1)))
    assert odds["at_least"] == chances(left)


def test_shot_and_cannon(table):
    assert table.do("odds.shoot", SHOT)["result"]["success"] == float(successes(5).probability(">", 2))
    assert table.do("odds.cannon", SHOT)["result"]["success"] == float(successes(5).probability(">", 0))


@pytest.mark.parametrize(("attacker", "target", "ours", "theirs"), [("sloop", "brig", 4, 2), ("brig", "sloop", 7, 6)])
def test_boarding(table, attacker, target, ours, theirs):
    odds = table.do("odds.board", attacker=attacker, target=target, heroes=1, officers=1)["result"]
    assert odds["success"] == float((successes(ours) > successes(theirs)).probability(True))


@pytest.mark.parametrize(("command", "args"), [("odds.attack", FEINT), ("odds.shoot", SHOT)])
def test_odds_tell_a_player_nothing_of_anothers_defence(table, command, args):
    before = table.do(command, args, user="anna")
    edit(table, "count", defense=1)
    after = table.do(command, args, user="anna")
    assert (before["result"], before["preview"]) == (after["result"], after["preview"])
    assert "mindestens 2 Erfolge" in text_of(after["preview"])
