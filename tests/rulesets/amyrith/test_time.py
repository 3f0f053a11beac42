import pytest

from amyrith_service.rulesets.amyrith.rules.time.passage import Passage
from tests.rulesets.amyrith.cast import DAY, HOUR, Table, told

CARE = {"healer": "talula", "target": "ikit"}


def test_capacity_takes_bonuses_but_no_penalties(table):
    table.put("ikit", capacity_bonus=2)
    table.set("frostbitten")
    table.hit(0, toxicity=4)
    assert (table.view("ikit")["toxicity"]["capacity"], "poisoned" in table.statuses()) == (5, False)
    table.put("ikit", capacity_bonus=0)
    assert "poisoned" in table.statuses()


def test_no_load_is_no_poisoning(table):
    table.put("ikit", attributes={"aus": 0})
    assert table.statuses() == {}


def test_every_further_dose_calls_for_the_severe_save(table):
    table.hit(0, toxicity=6, dice=[2, 9, 9])
    assert "unconscious" not in table.statuses()
    table.hit(0, toxicity=1, dice=[3, 9, 9])
    assert table.statuses()["unconscious"] == {"rounds": 1}
    assert table.hit(0, toxicity=1)["result"]["notes"][0]["kind"] == "save"


def test_a_named_poison_starts_with_the_poisoning_and_outlasts_it(table):
    table.do("poison", target="ikit", name="Beispielgift", toxicity=2, hours=3, attributes={"gew": 2}, checks=1)
    assert (table.view("ikit")["attributes"]["gew"], table.target("Cha")) == (4, 4)
    table.hit(0, toxicity=2)
    table.wait(2 * HOUR)
    assert (table.health(), table.load()) == ((12, 9), 4)
    table.do("detox.remedy", target="ikit", amount=3)
    assert (table.view("ikit")["attributes"]["gew"], table.target("Cha"), table.statuses()) == (2, 3, {})
    table.wait(HOUR)
    assert table.view("ikit")["attributes"]["gew"] == 4


def test_a_poison_that_never_took_hold_runs_out_too(table):
    table.do("poison", target="ikit", name="Beispielgift", toxicity=1, hours=2.5, checks=1)
    table.wait(HOUR + 5)
    assert table.view("ikit")["toxicity"]["ailments"][0]["seconds"] == 5400
    table.wait(5395)
    table.hit(0, toxicity=2)
    assert table.target("Cha") == 4


def test_curing_a_disease(table):
    table.hit(5)
    table.do("poison", target="ikit", name="Beispielfieber", kind="disease", level=2, toxicity=3)
    table.wait(30 * DAY)
    assert table.load() == 3
    assert table.result("cure", **CARE, dice=[1, 5])["check"]["target"] == 5
    table.wait(HOUR)
    assert (table.health(), table.load()) == ((11, 9), 2)


def test_detoxifying_oneself_costs_a_point_for_each_one_shed(table):
    table.hit(0, toxicity=5)
    assert table.result("detox.self", character="ikit", dice=[2, 3, 9])["check"]["target"] == 4
    assert (table.health(), table.load()) == ((12, 9), 3)
    table.wait(599)
    assert table.refusal("detox.self", character="ikit").reason == "detox_wait"
    table.wait(1)
    assert table.result("detox.self", character="ikit", skill="Belastbarkeit", dice=[9, 9, 9])["check"]["target"] == 3
    assert (table.health(), table.load()) == ((12, 9), 3)


def test_detoxifying_another_costs_one_point_and_takes_training(table):
    table.put("orc", skills={})
    table.hit(0, toxicity=5)
    assert table.refusal("detox.other", healer="orc", target="ikit").reason == "needs_skill"
    table.do("detox.other", CARE, dice=[1, 2])
    assert (table.health(), table.load(), table.statuses()) == ((13, 9), 2, {})
    assert table.refusal("detox.other", **CARE).reason == "detox_wait"


@pytest.mark.parametrize(("hours", "tp", "load"), [(3, 1, 2), (5, 7, 2), (8.9, 14, 2), (10, 14, 2), (11, 14, 1)])
def test_rest_counts_from_the_end_of_the_poisoning(table, hours, tp, load):
    table.hit(10, toxicity=5)
    table.do("rest", characters=["ikit"], hours=hours)
    assert (table.health()[0], table.load()) == (tp, load)


def test_six_hours_restore_all_tp_to_those_who_rest(table):
    for id in ("ikit", "orc"):
        table.put(id, level=20)
        table.do("exhaust", character=id, amount=99)
    assert table.result("rest", characters=["ikit"], hours=5)["seconds"] == 5 * HOUR
    assert table.health() == (15, 9)
    table.do("exhaust", character="ikit", amount=99)
    table.do("rest", characters=["ikit"], hours=6)
    assert (table.health(), table.health("orc")) == ((33, 9), (0, 9))


def test_a_treatment_s_extra_successes_count_once(table):
    table.hit(22)
    table.do("treat", CARE, dice=[1, 2])
    healed = []
    for hours in (7, 16, 8):
        table.do("rest", characters=["ikit"], hours=hours)
        healed.append(table.health()[1])
    assert healed == [1, 5, 6]
    table.hit(15)
    table.do("rest", characters=["ikit"], hours=8)
    assert table.health()[1] == 5
    table.do("rest", characters=["ikit"], hours=8, treated=["ikit"])
    assert table.health()[1] == 6


def test_timers_survive_the_first_report_and_an_earlier_time(table):
    table.hit(0, toxicity=5)
    table.do("time.set", seconds=10**9)
    table.wait(HOUR - 10)
    assert table.do("time.set", seconds=-50)["characters"] == {}
    table.wait(9)
    assert table.load() == 5
    table.wait(1)
    assert table.load() == 4


def test_a_stale_report_changes_nothing(table):
    table.wait(60)
    assert table.do("time.set", {"seconds": 999, "from": 0})["transient"]


def test_rounds_end_on_multiples_of_six_and_before_the_hour(table):
    table.do("time.set", seconds=6)
    table.hit(0, toxicity=4)
    table.wait(HOUR - 7)
    table.set("surprised", "orc")
    table.wait(1)
    assert table.statuses("orc") == {}
    table.set("surprised")
    table.wait(6)
    assert table.health() == (13, 9)


def test_seconds_passing_do_not_hold_up_stepping_back(table):
    table.hit(1, effects={"bleeding": 3}, toxicity=4)
    table.round(1)
    table.round(2)
    table.wait(6)
    assert table.round(1)["result"]["taken_back"] == [1]


def test_a_century_takes_no_more_steps_than_a_month(monkeypatch):
    steps = []
    step = Passage._step
    monkeypatch.setattr(Passage, "_step", lambda *args: steps.append(1) or step(*args))
    counts = []
    for seconds in (30 * DAY, 36_500 * DAY):
        table = Table()
        for number in range(50):
            table.put(f"c{number}")
            table.do("damage", target=f"c{number}", amount=1, effects={"bleeding": 2}, toxicity=3 + number % 3)
            if number % 2:
                table.do("poison", target=f"c{number}", name="Beispielfieber", kind="disease", toxicity=0)
        steps.clear()
        table.wait(seconds)
        counts.append(len(steps))
        assert len(table.seen_by("anna")["cards"]) == 1
    # The dice differ, and with them how long the dying lie unconscious.
    assert 0 < counts[1] < 1.1 * counts[0]


def test_a_jump_in_which_too_much_happens_is_refused(table):
    for number in range(31):
        table.put(f"c{number}", level=1000)
        table.do("effect.add", targets=[f"c{number}"], effect="Zehrung: 1 Verlust je Runde")
    table.wait(0)
    assert table.refusal("time.set", seconds=DAY).code == "limit"


def test_the_preview_tells_certain_from_possible_deaths(table):
    table.wait(1)
    table.hit(23, dice=[1])
    table.do("character.set", character="talula", tp=0, lp=4)
    table.set("burning", "talula", damage=4)
    table.do("character.set", character="orc", lp=1)
    table.do("damage", target="orc", amount=0, effects={"stunned": 9})
    table.set("stunned", "orc", value=2)
    table.set("burning", "orc", value=3, damage=4)
    before = table.items
    answer = table.do("time.preview", hours=1)
    deaths = [(death["who"]["id"], death["certain"], death["owners"]) for death in answer["result"]["deaths"]]
    assert deaths == [("ikit", True, ["anna"]), ("orc", False, []), ("talula", True, ["ben"])]
    assert (answer["transient"], table.items, "dice" in str(answer)) == (True, before, False)
    assert table.result("time.preview", seconds=30)["deaths"][0]["who"]["id"] == "orc"


def test_a_long_jump_in_a_running_combat_warns_the_gm(table):
    table.round(1)
    assert not table.wait(6)["cards"]
    assert "nie beendet" in told(table.wait(DAY))
    assert not told(table.seen_by("anna"))


def test_the_first_report_only_sets_the_clock_even_after_a_rest(table):
    table.do("rest", characters=["ikit"], hours=1)
    table.hit(0, toxicity=5)
    assert (table.result("time.set", seconds=10**9)["passed"], table.load()) == (0, 5)
    table.wait(HOUR)
    assert table.load() == 4


def test_retracting_a_jump_strands_no_timer_that_was_set_after_it(table):
    jump = table.wait(30 * DAY)
    table.do("poison", target="ikit", name="Beispielgift", toxicity=4, hours=1)
    table.do("detox.self", character="ikit", dice=[9, 9, 9])
    table.do("addiction.set", character="orc", physical=10)
    table.do("retract", seq=jump["seq"])
    table.wait(2 * HOUR)
    assert (table.health(), table.load()) == ((12, 9), 3)
    table.do("detox.self", character="ikit")
    table.wait(DAY)
    assert table.view("orc")["secret"]["addiction"]["physical"]["withdrawal"] == 3
