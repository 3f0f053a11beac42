"""Support for checks that take effect at once, and checks of several characters."""

import pytest

from tests.rulesets.amyrith.cast import button, told

CARE = {"healer": "talula", "target": "ikit"}
RUN = "Gew(Athletik)"


def redo(table, character, face, helper="orc", pool=2):
    table.do("support", helper=helper, character=character, dice=[2] + [9] * (pool - 1))
    return table.do("reroll", character=character, positions=[1], dice=[face])


def test_a_supported_stabilising_holds_or_comes_undone(table):
    table.set("dying")
    failed = table.do("stabilize", CARE, dice=[9, 9])
    assert button(failed["cards"][0], "support")["args"] == {"character": "talula", "roll": failed["seq"]}
    redo(table, "talula", 2)
    assert "dying" not in table.statuses()
    table.set("dying")
    table.do("stabilize", CARE, dice=[2, 9])
    assert "Verblutend" in told(redo(table, "talula", 12))
    assert "dying" in table.statuses()


def test_a_supported_detoxifying_costs_its_point_once(table):
    table.hit(0, toxicity=2)
    table.do("detox.other", CARE, dice=[9, 2])
    redo(table, "talula", 2)
    assert (table.load(), table.health()[0]) == (0, 13)


def test_a_check_that_was_built_on_stays(table):
    table.hit(18)
    table.do("treat", CARE, dice=[9, 9])
    table.hit(1)
    assert table.refusal("support", helper="orc", character="talula").reason == "check_built_on"


def test_both_sides_of_an_opposed_check_can_be_supported(table):
    sides = {"a": {"character": "ikit", "check": RUN}, "b": {"character": "talula", "check": RUN}}
    table.do("opposed", sides, dice=[9] * 8)
    assert "Ikit gewinnt" in told(redo(table, "ikit", 2, pool=4))
    assert "Talula gewinnt mit 1 Erfolg Vorsprung" in told(redo(table, "talula", 1, pool=4))


def test_a_supported_extended_check_counts_its_roll_anew(table):
    id = table.result("extended.start", character="ikit", check=RUN, goal=3, dice=[2, 9, 9, 9])["id"]
    table.do("extended.roll", id=id, dice=[9, 2, 9, 9])
    then = redo(table, "ikit", 2, pool=4)["result"]["then"]
    assert (then["state"], then["standing"]["total"], then["standing"]["rolls"]) == ("done", 3, 2)
    assert table.snapshot()["items"] == {}


def test_support_can_save_the_quarry(table):
    sides = {"quarry": {"character": "ikit", "check": RUN}, "pursuer": {"character": "talula", "check": RUN}}
    id = table.result("chase.start", **sides)["id"]
    assert table.result("chase.roll", id=id, dice=[9, 9, 9, 9, 2, 9, 9, 9])["state"] == "caught"
    assert redo(table, "ikit", 2, pool=4)["result"]["then"]["state"] == "running"
    assert f"chase:{id}" in table.snapshot()["items"]


def test_a_player_opposes_anyone_in_sight_and_learns_no_sheet_beforehand(table):
    table.put("lurker", hidden=True)
    sides = {"a": {"character": "ikit", "check": RUN}, "b": {"character": "orc", "check": "Gew(Atletik)"}}
    assert table.result("opposed", user="anna", **sides)["b"]["target"] == 6
    assert "Orc" not in str(table.do("odds.opposed", user="anna", **sides))
    assert table.refusal("opposed", user="ben", **sides).code == "forbidden"
    assert (
        table.refusal("opposed", user="anna", **sides | {"b": {"character": "lurker", "check": RUN}}).code
        == "not_found"
    )


def test_a_group_rolls_on_one_card(table):
    table.put("lurker", hidden=True)
    table.set("asleep", "orc")
    table.do("check.group", characters=["ikit", "talula", "orc", "lurker"], check="Wah", dice=[2, 9, 9, 9, 2, 2])
    card = told(table.seen_by("anna"))
    assert "1 von 3 gelungen" in card
    assert "Orc kann nicht handeln." in card


def test_sight_is_left_out_of_one_roll(table):
    table.do("scene.set", light="twilight")
    targets = [
        table.result("check", character="ikit", check="Wah", ignore_sight=way)["target"] for way in (False, True)
    ]
    assert targets == [2, 4]


def test_a_helper_listens_without_sight_too_and_may_have_bonus_dice(table):
    table.do("scene.set", light="darkness")
    table.do("check", character="ikit", check="Wah(Athletik)", ignore_sight=True)
    helping = table.result("support", helper="talula", character="ikit", bonus_dice=1)["support"]
    assert (helping["target"], len(helping["dice"])) == (6, 3)


@pytest.mark.parametrize(
    ("check", "dice", "target"),
    [("Gew(Athletik-3) +2W", 6, 3), ("gew(athletik +1 Würfel) -1", 5, 5), ("Gew, −1 W12", 3, 4), ("Gew+1d+1", 5, 5)],
)
def test_bonus_dice_are_written_in_the_check(table, check, dice, target):
    result = table.result("check", character="ikit", check=check)
    assert (len(result["dice"]), result["target"]) == (dice, target)


def test_a_corrected_check_keeps_its_bonus_dice(table):
    assert table.refusal("check", character="ikit", check="Gew(Atletik) +2W").retry == {
        "check": "Gewandtheit(Athletik) +2W"
    }


def test_every_form_that_rolls_a_check_takes_bonus_dice_and_shows_odds(table):
    described = table.result("describe")["commands"]
    for name, spec in table.ruleset.commands.items():
        if "modifier" in spec.args.model_fields and not spec.query and not name.endswith(".each"):
            assert "bonus_dice" in spec.args.model_fields, name
            assert described[name]["preview"]["args"]["bonus_dice"] == "bonus_dice", name
    table.set("dying")
    [odds] = table.result("odds.stabilize", bonus_dice=-1, **CARE)["checks"]
    assert (odds["success"], "dying" in table.statuses()) == (pytest.approx(4 / 12), True)
