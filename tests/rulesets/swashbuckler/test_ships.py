import pytest

from tests.rulesets.swashbuckler.cast import defense, edit, report
from tests.support.pools import part, refusal, text_of

FIRE = {"a": {"ship": "sloop", "captain": "anne"}, "b": {"ship": "brig"}}
BOARD = {"attacker": "sloop", "target": "brig", "heroes": 2}


def disable(table, id):
    table.do("character.set", character=id, defense=0)


def test_captains_successes_join_the_cannons(table):
    event = table.do("ship.fire", FIRE, dice=[7, 8, 1, 1, 1, 7, 7, 7, 1, 10, 1, 1])
    a, b = part(event["result"], "a", "b")
    assert (a["helm"]["dice"], b["helm"]["dice"]) == ([7, 8, 1], [1, 1])
    assert (part(a, "bonus", "dice"), part(b, "bonus", "dice")) == ((2, [7, 7, 7, 1]), (0, [10, 1, 1]))
    assert (defense(table, "sloop"), defense(table, "brig")) == (2, 1)
    assert table.view("brig")["statuses"] == {}
    assert "Breitseite 4 = 2 Kanonen + 2 vom Steuern" in text_of(event["cards"][0])


def test_ships_can_disable_each_other_at_once(table):
    result = table.do("ship.fire", FIRE, dice=[7] * 15)["result"]
    assert (result["a"]["successes"], result["b"]["successes"]) == (5, 5)
    assert table.view("sloop")["statuses"] == table.view("brig", "anna")["statuses"] == {"disabled": {}}


def test_disabled_ship_fires_but_does_not_steer(table):
    table.do("ship.steer", ship="sloop", captain="anne", dice=[7, 7, 7])
    disable(table, "sloop")
    a = table.do("ship.fire", FIRE)["result"]["a"]
    assert (a["helm"], len(a["dice"])) == (None, 2)
    assert refusal(table, "ship.steer", ship="sloop").reason == "adrift"


def test_captain_may_steer_once_before_each_exchange(table):
    table.do("ship.steer", ship="sloop", captain="anne", dice=[7, 7, 1])
    assert refusal(table, "ship.steer", ship="sloop", captain="anne", user="anna").reason == "steered"
    assert part(table.do("ship.fire", FIRE, dice=[1] * 9)["result"]["a"], "helm", "bonus") == (None, 2)
    assert table.do("ship.fire", FIRE, dice=[1] * 10)["result"]["a"]["bonus"] == 0


def test_refusal_names_the_side(table):
    edit(table, "anne", skills={"Schiffe Steuern": 3})
    refused = refusal(table, "ship.fire", **FIRE)
    assert refused.field == "a.skill"
    assert len(table.do("ship.fire", FIRE | refused.retry)["result"]["a"]["helm"]["dice"]) == 5
    assert refusal(table, "ship.fire", a={"ship": "sloop"}, b={"ship": "count"}).field == "b.ship"
    assert refusal(table, "ship.fire", a={"ship": "sloop"}, b={"ship": "sloop"}).field == "b.ship"


def test_damage_outlasts_the_duels_on_deck(table):
    report(table, 1, ["anne", "brig"])
    disable(table, "brig")
    table.do("combat.end", combat="duel")
    table.do("fight.end")
    assert defense(table, "brig") == 0
    table.do("fight.end", characters=["brig"])
    assert defense(table, "brig") == 4


def test_only_a_disabled_ship_is_boarded_unless_the_gm_overrules(table):
    refused = refusal(table, "ship.board", **BOARD)
    assert refused.code == "conflict"
    assert len(table.do("ship.board", BOARD | refused.retry)["result"]["attacker"]["dice"]) == 3


@pytest.mark.parametrize(
    ("args", "sizes"),
    [
        ({}, (3, 2)),
        ({"officers": 1}, (4, 2)),
        ({"officers": 5}, (5, 2)),
        ({"officers": 5, "fallen": 2}, (3, 2)),
        ({"heroes": 6, "fallen": 6}, (0, 2)),
        ({"officers": 2, "fallen": 1, "heroes_with": "target"}, (3, 3)),
    ],
)
def test_officers_add_dice_and_fallen_heroes_take_them(table, args, sizes):
    disable(table, "brig")
    result = table.do("ship.board", BOARD | args)["result"]
    assert (len(result["attacker"]["dice"]), len(result["target"]["dice"])) == sizes


@pytest.mark.parametrize(
    ("dice", "winner", "freed"), [([7, 1, 1], "attacker", 2), ([7, 7, 1], "target", 0), ([1, 1, 1], "target", 0)]
)
def test_crew_may_win_without_its_heroes_but_not_on_a_tie(table, dice, winner, freed):
    disable(table, "brig")
    assert part(table.do("ship.board", BOARD, fallen=2, dice=dice)["result"], "winner", "freed") == (winner, freed)
    assert refusal(table, "ship.board", **BOARD, fallen=3).field == "fallen"
