"""What stands and what goes when an event is taken back: turns, time, corrections, and rules that have changed."""

import pytest

from amyrith_service.rulesets.amyrith.rules.damage import blows
from amyrith_service.table.retraction import logged
from tests.rulesets.amyrith.cast import HOUR, Table, told
from tests.rulesets.amyrith.test_turns import HIT, STRIKE, back, go, now, ready, start


@pytest.fixture
def table():
    return Table()


def time(table):
    return table.snapshot()["clocks"]["time"]


@pytest.mark.parametrize("way", ["retract", "combat.back", "combat.round"])
def test_attack_after_a_rounds_end_stands_and_its_point_stays_spent(table, way):
    start(table)
    table.hit(1, effects={"bleeding": 2})
    end = go(table, 4)
    attack = table.do("attack", **STRIKE, defense="none", dice=HIT)
    if way == "retract":
        move = go(table)
        event = table.do("retract", seq=end["seq"])
        assert event["result"]["dropped"] == [move["seq"]]
    else:
        event = back(table) if way == "combat.back" else table.round(1)
        assert event["result"]["taken_back"] == [1]
    assert event["marks"][str(end["seq"])]["state"] == ("retracted" if way == "retract" else "undone")
    assert str(attack["seq"]) not in event["marks"]
    assert (now(table), time(table), table.health(), table.health("orc")) == ((1, "orc", 3), None, (13, 9), (9, 9))
    go(table)
    assert (now(table), time(table), table.health(), ready(table)) == ((2, "ikit", 9), 6, (11, 9), 0)


def test_retracting_a_start_drops_the_fights_moves_and_keeps_its_hits(table):
    started = start(table)
    table.do("attack", **STRIKE, defense="none", dice=HIT)
    go(table, 5)
    table.round(3)
    event = table.do("retract", seq=started["seq"])
    assert (event["clocks"]["combats"], table.snapshot()["items"], table.health("orc")) == ({"c": None}, {}, (9, 9))


def test_latecomer_who_is_taken_back_is_not_rolled_in_by_a_later_report(table):
    start(table)
    joined = table.do("combat.join", combat="c", character="talula")
    table.do("combat.round", combat="c", round=2, characters=["ikit", "orc", "talula"])
    table.do("retract", seq=joined["seq"])
    assert table.snapshot()["clocks"]["combats"]["c"] == {"round": 2, "characters": ["ikit", "orc"]}


def test_fight_goes_on_without_a_fighter_whose_creation_is_retracted(table):
    start(table, ikit=9, orc=6, talula=1)
    while now(table) != (2, "orc", 6):
        go(table)
    table.do("retract", seq=2)
    assert (now(table), table.view("talula")) == ((2, "orc", 6), None)


def test_initiative_is_not_rolled_anew_by_stepping_back():
    table = Table(initiative_each_round=True)
    start(table)
    first = go(table, 4)["result"]["rolled"]
    for _ in range(3):
        back(table)
        assert go(table)["result"]["rolled"] == first


def test_report_that_stood_does_not_end_a_retracted_round_again(table):
    table.round(1)
    table.hit(1, effects={"bleeding": 2})
    end = table.round(2)
    table.hit(1)
    assert table.round(1)["result"]["stands"] == [1]
    table.round(2)
    table.do("retract", seq=end["seq"])
    assert (table.snapshot()["clocks"]["combats"]["c"]["round"], table.health()) == (1, (12, 9))


def test_later_jump_in_time_counts_as_so_many_seconds_more(table):
    wrong = table.wait(5 * HOUR)
    table.wait(HOUR)
    assert table.do("retract", seq=wrong["seq"])["result"]["dropped"] == []
    assert time(table) == HOUR


def test_fights_side_by_side_share_their_seconds(table):
    start(table)
    table.do("combat.start", combat="d", characters=["talula"])
    seen = []
    for combat, number in (("c", 2), ("d", 2), ("d", 4), ("c", 3), ("c", 5)):
        characters = table.snapshot()["clocks"]["combats"][combat]["characters"]
        table.do("combat.round", combat=combat, round=number, characters=characters)
        seen.append(time(table))
    assert seen == [6, 6, 18, 18, 24]


@pytest.mark.parametrize("way", ["combat.start", "combat.join", "combat.round"])
def test_character_is_in_one_fight_at_a_time(table, way):
    start(table)
    if way == "combat.start":
        table.do(way, combat="d", characters=["ikit", "talula"])
    else:
        table.do("combat.start", combat="d", characters=["talula"])
        more = {"character": "ikit"} if way == "combat.join" else {"round": 1, "characters": ["talula", "ikit"]}
        table.do(way, combat="d", **more)
    assert (table.snapshot()["clocks"]["combats"]["c"]["characters"], now(table)) == (["orc"], (1, "orc", 6))


def test_new_target_makes_their_best_defence_unasked_and_one_card_says_what_holds(table):
    table.put("talula", skills={"Ausweichen": 3}, weapons=[])
    table.put("orc", weapons=[{"name": "Axt", "skill": "Schwerter", "damage": 3, "effects": {"bleeding": 2}}])
    table.round(1)
    attack = table.do("attack", attacker="orc", target="ikit", weapon="Axt", dice=HIT)
    table.do("defend", pending=attack["result"]["pending"], defense={"kind": "parry"}, dice=[9] * 4)
    table.round(2)
    event = table.do("retract", seq=attack["seq"], instead={"target": "talula"})
    assert ("Ausweichen" in told(event), table.snapshot()["prompts"]) == (True, {})
    assert "Das gilt jetzt\nAngriff: Orc, Ikit\nIkit: TP 9 → 14, nicht mehr Blutend" in told(event)
    refusal = table.refusal("retract", seq=attack["seq"], instead={"defense": {"kind": "hop"}})
    assert (refusal.code, refusal.field) == ("invalid", "instead.defense.kind")


@pytest.mark.parametrize("instead", [{"target": "talula"}, {"amount": 1}, None])
def test_events_and_state_agree_on_prompts_when_a_held_hit_is_corrected(instead):
    table = Table(confirm_damage=True)
    attack = table.do("attack", **STRIKE, dice=HIT)
    table.do("defend", pending=attack["result"]["pending"], defense="none")
    before = table.snapshot()["prompts"]
    event = table.do("retract", seq=attack["seq"], instead=instead)
    assert {id: one for id, one in (before | event["prompts"]).items() if one} == table.snapshot()["prompts"]


class TestWhenARuleHasChanged:
    @pytest.fixture
    def events(self, table, monkeypatch):
        events = {
            "check": table.do("check", character="talula", check="Gew(Athletik)"),
            "coin": table.do("money.add", character="ikit", amount=1),
            "hit": table.hit(2),
            "fall": table.do("fall", character="ikit", meters=2),
        }
        monkeypatch.setattr(blows, "DAMAGE_PER_STEP", 8)
        return {name: event["seq"] for name, event in events.items()}

    @pytest.mark.parametrize("gone", [False, True])
    @pytest.mark.parametrize("unrelated", ["check", "coin"])
    def test_what_does_not_depend_keeps_what_it_stored(self, table, events, unrelated, gone, monkeypatch):
        if gone:
            monkeypatch.delitem(table.engine.commands, "fall")
        event = table.do("retract", seq=events[unrelated])
        assert (table.health(), list(event["marks"])) == ((9, 9), [str(events[unrelated])])
        assert table.view("ikit")["sheet"].get("money", 0) == (unrelated != "coin")

    def test_what_depends_is_named(self, table, events):
        refusal = table.refusal("retract", seq=events["hit"])
        assert (refusal.code, refusal.reason) == ("conflict", "retract.other_rules")
        assert "Sturz: Ikit" in refusal.message
        table.do("retract", seq=events["fall"])
        table.do("retract", seq=events["hit"])
        assert table.health() == (14, 9)


def test_only_what_read_a_changed_entity_runs_again(table, monkeypatch):
    wrong = table.do("damage", target="talula", amount=1)
    for _ in range(5):
        table.do("attack", **STRIKE, defense="none", dice=[9] * 4)
    later = table.do("damage", target="talula", amount=1)
    ran, step = set(), logged.step
    monkeypatch.setattr(logged, "step", lambda state, command, dice: ran.add(command.seq) or step(state, command, dice))
    table.do("retract", seq=wrong["seq"])
    assert (ran, table.health("talula")) == ({later["seq"]}, (13, 9))


def test_a_restored_event_that_is_dropped_since_is_not_struck_again(table):
    found = table.do("money.add", character="ikit", amount=5)
    spent = table.do("money.add", character="ikit", amount=-5)
    restored = table.do("retract", seq=table.do("retract", seq=spent["seq"])["seq"])
    assert table.result("retract", seq=found["seq"])["dropped"] == [spent["seq"]]
    assert table.refusal("retract", seq=restored["seq"]).reason == "undone_already"
