import pytest

from tests.rulesets.swashbuckler.cast import FEINT, SHOT, defense, edit, new_table, report
from tests.support.pools import part, press, refusal, text_of


def faces(successes):
    return [7] * successes + [1] * (5 - successes)


@pytest.mark.parametrize(("successes", "shaken", "left"), [(0, 0, 2), (2, 0, 2), (3, 1, 1), (5, 3, 0)])
def test_shot_takes_a_point_for_each_success_above_the_defence(table, successes, shaken, left):
    assert table.do("shoot", SHOT, dice=faces(successes))["result"]["shaken"] == shaken
    assert defense(table) == left
    assert table.view("count")["statuses"] == ({"shaken": {"value": shaken, "rounds": 1}} if shaken else {})


def test_shot_decides_no_duel_but_opens_the_way_for_a_blade(table):
    table.do("shoot", SHOT, dice=faces(4))
    table.do("shoot", SHOT, dice=[10] * 5)
    assert part(table.view("count"), "statuses", "scratches") == ({"shaken": {"value": 7, "rounds": 1}}, 0)
    assert table.do("attack", FEINT, dice=[7, 1, 1, 1])["result"]["decisive"] is True


def test_each_shot_lasts_to_the_end_of_the_round_after_it(table):
    edit(table, "count", defense=3)
    report(table, 1)
    table.do("shoot", SHOT, dice=faces(4))
    report(table, 2)
    assert defense(table) == 2
    table.do("shoot", SHOT, dice=faces(4))
    assert defense(table) == 0
    assert "Passive Verteidigung: 0 → 1" in text_of(report(table, 3)["cards"][0])
    report(table, 4)
    assert (defense(table), table.view("count")["statuses"]) == (3, {})


def test_pressure_outlasts_a_shot(table):
    report(table, 1)
    table.do("shoot", SHOT, dice=faces(3))
    table.do("attack", FEINT, dice=[7, 1, 1, 1])
    report(table, 50)
    assert defense(table) == 1


def test_stepping_back_shakes_again(table):
    report(table, 1)
    table.do("shoot", SHOT, dice=faces(3))
    seen = []
    for round in (2, 3, 2, 1, 2, 3):
        report(table, round)
        seen.append(defense(table))
    assert seen == [1, 2, 1, 1, 1, 2]


@pytest.mark.parametrize(("shake", "successes", "left"), [(True, 0, 2), (True, 1, 1), (True, 4, 0), (False, 4, 2)])
def test_cannon_throws_a_metre_and_takes_a_point_for_each_success(shake, successes, left):
    table = new_table(cannons_shake=shake)
    event = table.do("cannon", SHOT, dice=faces(successes))
    assert part(event["result"], "meters", "shaken") == (successes, successes * shake)
    assert defense(table) == left
    assert ("actions" in event["cards"][0]) == (successes > 0)


@pytest.mark.parametrize(("dice", "verdict"), [([7, 7, 1], "Elegant gelandet"), ([7, 1, 1], "Unsanft gelandet")])
def test_cannons_card_offers_the_landing_to_whoever_flies(table, dice, verdict):
    (action,) = table.do("cannon", SHOT, dice=faces(1))["cards"][0]["actions"]
    assert action["character"] == "count"
    assert verdict in text_of(press(table, action, dice=dice)["cards"][0])
    assert defense(table) == 1


def test_landing_finds_the_skill_in_either_language(table):
    edit(table, "count", skills={"athletics": 4})
    assert len(table.do("land", character="count")["result"]["dice"]) == 6
    edit(table, "count", skills={"Atletik": 4})
    assert refusal(table, "land", character="count").retry == {"skill": "Atletik"}
