"""No round's end is lost, doubled or rerolled, however the tracker and undo are used."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.local import Refused
from tests.support.party import CHECK, SURE, local_party


def report(table, round, characters=("ikit", "troll"), **more):
    return table.do("combat.round", {"combat": "c", "round": round, "characters": characters, **more})


def tp(table, id="ikit"):
    return table.view(id)["tp"]["value"]


def fight(bleeding=3):
    table = local_party()
    report(table, 1)
    table.do("damage", target="ikit", amount=1, effects={"bleeding": bleeding})
    return table


def saves(event):
    return [note["roll"]["dice"] for note in event["result"]["notes"] if "roll" in note]


def test_stale_report_changes_nothing():
    table = fight()
    report(table, 2, **{"from": 1})
    answer = report(table, 3, **{"from": 1})
    assert (answer["transient"], answer["result"]["stale"], tp(table)) == (True, True, 10)
    table.do("combat.end", combat="c")
    assert report(table, 5)["transient"]
    assert (tp(table), table.snapshot()["clocks"]["combats"]) == (10, {})


def test_character_listed_twice_ticks_once():
    table = fight()
    report(table, 2, ["ikit", "ikit"])
    assert tp(table) == 10


def test_round_zero_has_no_end():
    table = local_party()
    table.do("damage", target="ikit", amount=1, effects={"bleeding": 3})
    for round in (0, 1, 0, 1):
        report(table, round)
    assert tp(table) == 13


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 8), max_size=10))
def test_any_walk_of_the_tracker_gives_each_round_one_state(walk):
    table = fight(bleeding=2)
    table.do("status.set", character="troll", status="panicked", value=3)
    states = {1: table.snapshot()["characters"]}
    for round in walk:
        report(table, round)
        assert states.setdefault(round, table.snapshot()["characters"]) == table.snapshot()["characters"]
        assert tp(table) == 13 - 2 * min(round - 1, 2)


@pytest.mark.parametrize("back", ["tracker", "undo"])
def test_round_ends_again_with_the_dice_it_had(back):
    table = fight()
    for id in ("ikit", "troll"):
        table.do("status.set", character=id, status="panicked", value=2)
    first = report(table, 2)
    report(table, 1) if back == "tracker" else table.do("undo", seq=first["seq"])
    assert len(saves(first)) == 2
    assert saves(report(table, 2, ["troll", "ikit"])) == saves(first)[::-1]


def test_end_that_stands_is_told_to_the_gm_alone():
    table = fight()
    report(table, 2)
    table.do("damage", target="ikit", amount=1)
    event = report(table, 1)
    assert event["result"]["stands"] == [1]
    assert [card["audience"] for card in event["cards"]] == [{"gm": True, "players": []}]


def test_wound_from_after_a_round_does_not_tick_when_that_round_ends_again():
    table = fight()
    report(table, 2)
    table.do("damage", target="troll", amount=1, effects={"bleeding": 2})
    for _ in range(2):
        report(table, 1)
        assert (tp(table), tp(table, "troll")) == (13, 13)
        report(table, 2)
        assert (tp(table), tp(table, "troll")) == (10, 13)
    report(table, 3)
    assert tp(table, "troll") == 11


def test_forgotten_hit_ticks_when_the_round_ends_again():
    table = fight()
    report(table, 2)
    report(table, 1)
    table.do("damage", target="troll", amount=1, effects={"bleeding": 2})
    report(table, 2)
    assert tp(table, "troll") == 11


@pytest.mark.parametrize(("round", "code"), [(1_000_000, "invalid"), (5000, "limit")])
def test_absurd_jump_names_the_field(round, code):
    with pytest.raises(Refused) as refused:
        report(fight(), round)
    assert (refused.value.code, refused.value.field) == (code, "round")


def test_long_fights_leave_little_behind():
    table = fight()
    for round in range(2, 40):
        table.do("status.set", character="troll", status="panicked", value=2)
        report(table, round)
    assert len(table.items["round_dice"]) == 10
    table.do("combat.end", combat="c")
    assert not table.items["round_dice"]
    for number in range(250):
        table.do("combat.round", combat=f"c{number}", round=1, characters=[])
        table.do("combat.end", combat=f"c{number}")
    assert len(table.items["combat"]) == 100


def test_undo_of_a_round_moves_the_clock_back():
    table = fight()
    event = table.do("undo", seq=report(table, 2)["seq"])
    assert (event["clocks"]["combats"]["c"]["round"], tp(table)) == (1, 13)
    report(table, 2, **{"from": 1})
    assert tp(table) == 10


def test_undo_of_a_round_is_refused_if_a_later_round_would_tick_twice():
    table = fight(bleeding=1)
    second = report(table, 2)
    table.do("damage", target="troll", amount=1, effects={"bleeding": 2})
    report(table, 3)
    with pytest.raises(Refused, match="conflict"):
        table.do("undo", seq=second["seq"])


def test_undo_of_a_round_does_not_revive_an_ended_combat():
    table = fight()
    second = report(table, 2)
    table.do("combat.end", combat="c")
    table.do("undo", seq=second["seq"])
    assert (tp(table), table.snapshot()["clocks"]["combats"]) == (13, {})


def test_undo_brings_back_a_removed_character_and_ignores_later_checks():
    table = fight()
    before = table.view("ikit")
    hit = table.do("damage", target="ikit", amount=2)
    table.do("check", CHECK)
    table.do("undo", seq=table.do("character.remove", id="ikit")["seq"])
    undo = table.do("undo", seq=hit["seq"])
    assert table.view("ikit") == before
    for seq, code in ((undo["seq"], "conflict"), (999, "not_found"), (table.do("dice.reveal")["seq"], "conflict")):
        with pytest.raises(Refused, match=code):
            table.do("undo", seq=seq)


def test_retracting_a_creation_closes_what_waits_for_that_character():
    table = local_party()
    table.do("attack", attacker="troll", target="ikit", weapon="Schwert", **SURE)
    table.do("extended.start", CHECK, goal=100)
    table.do("retract", seq=1)
    assert (table.snapshot()["prompts"], table.snapshot()["items"]) == ({}, {})


@pytest.mark.parametrize("gone", ["ikit", "troll"])
def test_undo_reopens_no_prompt_about_a_character_who_is_gone(gone):
    table = local_party()
    pending = table.do("attack", attacker="troll", target="ikit", weapon="Schwert", **SURE)["result"]["pending"]
    cancelled = table.do("attack.cancel", pending=pending)
    table.do("character.remove", id=gone)
    table.do("undo", seq=cancelled["seq"])
    assert table.snapshot()["prompts"] == {}
