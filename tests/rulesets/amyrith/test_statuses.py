import pytest

from tests.rulesets.amyrith.cast import MAIL, Table, button

FAIL = [9, 9, 9]


@pytest.fixture
def table():
    table = Table()
    table.round(1)
    return table


def test_what_armour_keeps_out_and_what_it_does_not(table):
    table.put("ikit", armor=[MAIL])
    effects = dict.fromkeys(["bleeding", "burning", "stunned", "frostbitten", "shocked", "panicked"], 2)
    table.hit(3, effects=effects | {"crippled": {"gew": 1}})
    assert set(table.statuses()) == {"burning", "panicked"}
    assert table.view("ikit")["saved"]["stun_due"] == {"value": 2, "damage": 0}


def test_a_status_is_replaced_only_by_one_that_lasts_as_long(table):
    table.set("shocked", value=3)
    table.round(3)
    table.set("shocked", value=1)
    assert table.statuses() == {"shocked": {"rounds": 2}}
    table.set("shocked", value=2)
    table.round(5)
    assert table.statuses() == {"shocked": {"rounds": 1}}
    table.set("shocked", value=5)
    table.set("shocked", value=2, replace=True)
    assert table.statuses() == {"shocked": {"rounds": 2}}


@pytest.mark.parametrize(("amount", "fire"), [(3, (3, 3)), (4, (3, 1)), (5, (4, 1))])
def test_the_hotter_fire_stays_and_the_newer_on_a_tie(table, amount, fire):
    table.hit(4, effects={"burning": 3})
    table.hit(amount, effects={"burning": 1})
    assert table.statuses()["burning"] == dict(zip(("value", "rounds"), fire, strict=True))


def test_a_fire_goes_out_at_zero(table):
    table.hit(3, effects={"burning": 9})
    table.round(3)
    assert (table.health(), table.statuses()) == ((8, 9), {})


def test_several_stunning_hits_make_one_save(table):
    table.hit(3, effects={"stunned": 1})
    table.hit(1, effects={"stunned": 5})
    save = table.round(2, dice=FAIL)["result"]["notes"][0]
    assert (save["roll"]["target"], table.statuses()) == (2, {"stunned": {"value": 5, "rounds": 1}})
    assert table.view("ikit")["action_points"] == {"value": 0, "max": 2, "ready": 0}


def test_a_stun_that_leaves_an_action_point_knocks_nobody_out(table):
    for number in (2, 3):
        table.hit(1, effects={"stunned": 1})
        table.round(number, dice=FAIL)
    assert table.statuses() == {"stunned": {"value": 1, "rounds": 1}}


def test_the_unconscious_roll_no_saves(table):
    table.hit(1, effects={"stunned": 1})
    table.set("unconscious", value=1)
    table.hit(0, effects={"panicked": 2, "stunned": 1})
    assert table.refusal("combat.round", combat="c", round=3, characters=["ikit"], dice=[1]).reason == "left_over_dice"
    table.round(3)
    assert table.statuses() == {"panicked": {"value": 2, "rounds": 1}, "prone": {}}
    assert table.round(4)["result"]["notes"][0]["roll"]["target"] == 3


def test_surprise_ends_with_the_round_and_sleep_with_damage(table):
    table.set("surprised")
    table.round(2)
    table.set("asleep")
    table.do("loss", target="ikit", amount=2)
    assert (table.health(), table.statuses()) == ((12, 9), {"asleep": {}})
    table.hit(2)
    assert (table.health(), table.statuses()) == ((12, 7), {})


def test_the_helpless_bleed_from_tp_but_burn_from_lp(table):
    table.hit(3, effects={"bleeding": 1, "burning": 1})
    table.set("restrained")
    table.round(2)
    assert table.health() == (10, 7)


def test_loss_ignores_armour_and_exhaustion_stops_at_tp(table):
    table.put("ikit", armor=[MAIL])
    table.do("exhaust", character="ikit", amount=20)
    assert (table.health(), table.statuses()) == ((0, 9), {})
    table.do("loss", target="ikit", amount=2)
    assert table.health() == (0, 7)


def test_only_frostbite_from_before_freezes_solid(table):
    table.hit(23, element="cold", effects={"frostbitten": 1}, dice=[1])
    assert "frozen_solid" not in table.statuses()
    table.hit(1, element="cold")
    table.round(3)
    assert set(table.statuses()) == {"dying", "frozen_solid"}


def test_only_a_higher_crippling_replaces_one(table):
    table.hit(1, effects={"crippled": {"koer": 2}})
    table.do("heal", target="ikit", amount=5, to_crippled=5)
    table.hit(1, effects={"crippled": {"gew": 2}})
    assert table.statuses()["crippled"] == {"value": 2, "koer": 2, "healing_left": 1}
    table.hit(1, effects={"crippled": {"gew": 3}})
    assert table.statuses()["crippled"] == {"value": 3, "gew": 3, "healing_left": 9}


def test_healing_is_halved_then_pays_bleeding_then_crippling_then_lp(table):
    table.hit(15, effects={"bleeding": 2, "crippled": {"gew": 1}}, toxicity=3)
    table.do("heal", target="ikit", amount=13, to_crippled=2)
    assert (table.health(), table.statuses()["crippled"]["healing_left"]) == ((2, 9), 1)
    table.do("heal", target="ikit", amount=3, source="medicine")
    table.do("heal", target="ikit", amount=9, pool="lp")
    assert table.health() == (5, 9)


def test_healing_shortens_bleeding_unless_severely_poisoned(table):
    table.hit(1, effects={"bleeding": 4})
    table.do("heal", target="ikit", amount=2)
    table.set("severely_poisoned")
    table.do("heal", target="ikit", amount=9, source="medicine")
    assert (table.health(), table.statuses()["bleeding"]) == ((13, 9), {"value": 2, "rounds": 2})


def test_healing_another_names_the_healer(table):
    table.hit(5)
    assert table.refusal("heal", target="ikit", amount=2, user="ben").code == "forbidden"
    table.do("heal", target="ikit", amount=2, healer="talula", user="ben")
    assert table.health() == (11, 9)


def test_stabilising_wakes_nobody_and_a_new_wound_undoes_it(table):
    first_aid = button(table.hit(23, dice=[9])["cards"][0], "stabilize")["args"]
    assert table.result("stabilize", **first_aid, healer="talula", dice=[5, 9])["check"]["target"] == 4
    assert "dying" in table.statuses()
    table.do("stabilize", first_aid, healer="talula", dice=[4, 9])
    assert table.statuses() == {"unconscious": {"rounds": 6}, "prone": {}}
    assert table.refusal("damage", target="ikit", amount=1, dice=[12]).reason == "left_over_dice"
    table.hit(1)
    assert "dying" in table.statuses()
    table.do("heal", target="ikit", amount=2)
    assert set(table.statuses()) == {"unconscious", "prone"}


def test_dying_from_a_tick_counts_from_the_next_round(table):
    table.hit(22, effects={"bleeding": 1})
    table.round(2, dice=[1])
    table.round(4)
    assert table.health() == (0, 0)
    table.round(5)
    assert table.health() == (0, -1)


def test_the_dead_stay_as_they_are_until_the_gm_sets_lp(table):
    table.hit(50, effects={"bleeding": 2}, toxicity=5)
    dead = table.view("ikit")
    assert (table.health(), dead["statuses"]) == ((0, -27), {"dead": {}})
    table.hit(5)
    table.do("heal", target="ikit", amount=99)
    table.do("fall", character="ikit", meters=9)
    table.set("prone")
    table.round(9)
    assert table.view("ikit") == dead
    assert table.refusal("status.clear", character="ikit", status="dead").reason == "revive_by_lp"
    table.do("character.set", character="ikit", lp=-3)
    assert table.statuses() == {"dying": {}}


def test_a_fall_check_never_makes_it_worse(table):
    result = table.result("fall", character="ikit", meters=4, skill="Athletik", dice=[12, 12])
    assert result["amount"] == 6
    assert table.result("fall", character="orc", meters=2, skill="Athletik", dice=[1, 9])["amount"] == 0


@pytest.mark.parametrize(
    ("command", "args", "field"),
    [
        ("status.set", {"character": "ikit", "status": "sleepy"}, "status"),
        ("rest", {"characters": ["ikit"], "hours": -3}, "hours"),
        ("combat.round", {"combat": "c", "round": 1_000_000, "characters": []}, "round"),
        ("character.set", {"character": "ikit", "tp": 15}, "tp"),
        ("heal", {"target": "ikit", "amount": 1, "to_crippled": 2}, "to_crippled"),
        ("attack", {"attacker": "ikit", "target": "orc", "weapon": "Axt"}, "weapon"),
        ("character.put", {"id": "x", "name": "X", "skills": {"Bögen": 1, "boegen": 2}}, "skills"),
        (
            "character.put",
            {"id": "x", "name": "X", "weapons": [{"name": "Axt", "skill": "Äxte", "damage": "2W6"}]},
            "weapons.0.damage",
        ),
    ],
)
def test_bad_input_names_its_field(table, command, args, field):
    assert table.refusal(command, **args).field == field


def test_a_sheet_edit_keeps_wounds_and_fells_nobody(table):
    table.hit(20, effects={"bleeding": 1})
    assert table.put("ikit").get("transient")
    table.put("ikit", level=3)
    assert (table.health(), set(table.statuses())) == ((2, 3), {"bleeding"})
    table.put("ikit", attributes={"aus": 1})
    assert (table.health(), set(table.statuses())) == ((0, 1), {"bleeding"})
