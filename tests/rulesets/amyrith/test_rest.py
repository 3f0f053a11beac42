"""Rest, treatment, and the other ways in which time is let pass."""

import pytest

from tests.rulesets.amyrith.cast import FIGHTER, HOUR, button, told

CARE = {"healer": "talula", "target": "ikit"}


def rest(table, hours, **more):
    return table.do("rest", characters=["ikit"], hours=hours, treated=["ikit"], **more)


@pytest.mark.parametrize(("watch", "health"), [(3 * HOUR, (33, 8)), (3 * HOUR + 1, (21, 7))])
def test_rests_add_up_across_a_watch(table, watch, health):
    table.put("ikit", level=20)
    table.hit(35)
    rest(table, 3.5)
    table.do("time.pass", span=watch)
    rest(table, 4.5)
    assert table.health() == health


def test_a_short_rest_after_a_night_is_no_second_night(table):
    rest(table, 6)
    table.hit(10)
    rest(table, 1)
    assert table.health()[0] == 7


def test_hours_that_have_passed_count_once_and_leave_the_clock(table):
    table.hit(10)
    table.wait(2 * HOUR)
    assert rest(table, 2, passed=True)["result"]["seconds"] == 2 * HOUR
    assert table.health()[0] == 10
    assert "zählten schon" in told(rest(table, 2, passed=True))
    assert table.health()[0] == 10


def test_hours_that_have_passed_poisoned_restore_nothing(table):
    table.hit(10, toxicity=3)
    table.wait(2 * HOUR)
    rest(table, 2, passed=True)
    assert table.health()[0] == 7


def test_a_lethal_rest_asks_first(table):
    table.set("dying")
    refusal = table.refusal("rest", characters=["orc"], hours=8, ask_first=True)
    assert "Sterben würde: Ikit." in refusal.message
    table.do("rest", characters=["orc"], hours=8, **refusal.retry)
    assert "dead" in table.statuses()
    table.do("rest", characters=["orc"], hours=8, ask_first=True)


def test_only_a_healer_s_first_treatment_counts(table):
    table.hit(22)
    table.do("treat", CARE, dice=[9, 9])
    assert "Ändert nichts" in told(table.do("treat", CARE, dice=[1, 1]))
    table.do("treat", healer="orc", target="ikit", dice=[2, 9])
    table.do("rest", characters=["ikit"], hours=8)
    assert table.health()[1] == 2
    assert not table.result("treat", dice=[9, 9], **CARE)["repeated"]
    table.do("loss", target="ikit", amount=15)
    assert not table.result("treat", dice=[9, 9], **CARE)["repeated"]


@pytest.mark.parametrize("damage", [13, 20, 25])
def test_lowering_and_raising_endurance_heals_nothing(table, damage):
    table.hit(damage)
    before = table.health()
    for endurance in (1, 0, 3):
        table.put("ikit", attributes=FIGHTER["attributes"] | {"aus": endurance})
    assert table.health() == before


def test_nobody_without_load_is_detoxified(table):
    assert table.refusal("detox.other", **CARE).reason == "no_load"


def test_curing_takes_the_disease_before_an_older_poison(table):
    table.do("poison", target="ikit", toxicity=1, name="Natterngift")
    table.do("poison", target="ikit", toxicity=1, name="Fieber", kind="disease")
    table.do("cure", CARE, dice=[2, 9])
    assert [each["name"] for each in table.view("ikit")["toxicity"]["ailments"]] == ["Natterngift"]


@pytest.mark.parametrize(("status", "rolls"), [("restrained", False), ("asleep", False), ("surprised", True)])
def test_who_breaks_a_fall(table, status, rolls):
    table.set(status)
    assert (table.result("fall", character="ikit", meters=1, skill="Athletik")["check"] is not None) == rolls


def test_a_fight_s_end_offers_to_play_it_out(table):
    table.round(1)
    table.hit(1, effects={"bleeding": 3})
    ended = table.do("combat.end", combat="c")
    assert "Blutend" in told(ended)
    action = button(ended["cards"][0], "time.play_out")
    assert table.do(action["command"], action["args"])["result"]["passed"] == 18
    assert (table.health(), table.statuses()) == ((4, 9), {})
    assert table.refusal(action["command"], **action["args"]).reason == "nothing_to_play_out"


def test_a_fight_s_end_counts_harmful_effects_but_names_no_secret_one(table):
    table.do("combat.start", combat="c", characters=["ikit", "orc"])
    table.do("effect.add", targets=["ikit"], effect="Säure: 2 Verlust je Runde, 2 Runden")
    table.do("effect.add", targets=["ikit", "orc"], effect="Quell: 1 Heilung je Stunde")
    table.do("effect.add", targets=["orc"], effect="Fluch: 1 Verlust je Runde, 9 Runden, geheim")
    ended = table.do("combat.end", combat="c")
    assert ("Ikit\nSäure" in told(ended), "Orc" in told(ended)) == (True, False)
    assert table.result("time.play_out", **button(ended["cards"][0], "time.play_out")["args"])["passed"] == 18
    assert (table.health(), list(table.view("ikit")["effects"])) == ((10, 9), ["Quell"])


def test_one_button_serves_all_who_are_dying(table):
    table.round(1)
    for id in ("ikit", "orc"):
        table.set("dying", id)
    first_aid, *others = table.do("combat.end", combat="c")["cards"][0]["actions"]
    assert (first_aid["choices"], len(others)) == ({"target": [["ikit", "Ikit"], ["orc", "Orc"]]}, 2)


def test_playing_out_a_death_asks_first_and_offers_first_aid(table):
    table.round(1)
    table.set("dying")
    card = table.do("combat.end", combat="c")["cards"][0]
    assert button(card, "stabilize")["args"] == {"target": "ikit"}
    assert table.refusal("time.play_out", **button(card, "time.play_out")["args"]).reason == "lethal.certain"


def test_undoing_a_new_table_s_first_rest_takes_the_clock_back(table):
    rest = table.do("rest", characters=["ikit"], hours=8)
    table.do("undo", seq=rest["seq"])
    assert not table.snapshot()["clocks"]["time"]


def test_a_refusal_has_no_decimal_point(table):
    assert "größer als 0 sein" in table.refusal("rest", characters=["ikit"], hours=0).message
