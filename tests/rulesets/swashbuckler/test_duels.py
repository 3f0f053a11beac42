import json

import pytest

from tests.rulesets.swashbuckler.cast import FEINT, SHOT, defense, edit, new_table, report
from tests.support.pools import part, press, refusal, text_of

MISS = [2, 2, 2, 2]


def surprises(table, **args):
    return table.do("attack", FEINT | args, dice=MISS[:2])["result"]["pool"]["surprise"] == 1


@pytest.mark.parametrize(
    ("before", "successes", "hit", "decisive", "after"),
    [
        (2, 1, False, False, 2),
        (2, 2, True, False, 1),
        (2, 4, True, False, 1),
        (1, 4, True, False, 0),
        (0, 0, False, False, 0),
        (0, 1, True, True, 0),
    ],
)
def test_attack_wears_the_defence_down_by_one(table, before, successes, hit, decisive, after):
    table.do("character.set", character="count", defense=before)
    result = table.do("attack", FEINT, dice=[7] * successes + MISS[successes:])["result"]
    assert part(result, "successes", "hit", "decisive") == (successes, hit, decisive)
    assert (defense(table), "defeated" in table.view("count")["statuses"]) == (after, decisive)


def test_defeated_neither_attack_nor_are_attacked(table):
    table.do("status.set", character="count", status="defeated")
    assert refusal(table, "attack", **FEINT).field == "target"
    assert refusal(table, "shoot", **SHOT | {"attacker": "count", "target": "anne"}).field == "attacker"
    table.do("character.set", character="count", defense=1)
    assert table.view("count")["statuses"] == {}


@pytest.mark.parametrize("sides", [{"target": "anne"}, {"target": "brig"}, {"attacker": "sloop"}])
def test_duel_takes_two_people(table, sides):
    assert refusal(table, "attack", **FEINT | sides).field in sides


def test_manoeuvre_surprises_each_opponent_once(table):
    edit(table, "count", defense=9)
    table.do("character.put", id="guard", name="Guard", defense=9)
    assert surprises(table)
    assert not surprises(table, maneuver=" FINTE")
    assert surprises(table, maneuver="Ausfall")
    assert surprises(table, target="guard")
    assert not surprises(table, attacker="guard")


def test_listed_manoeuvres_alone_surprise(table):
    edit(table, "anne", maneuvers=["Finte"])
    assert not surprises(table, maneuver="Ausfall")
    assert refusal(table, "attack", **FEINT | {"maneuver": "Fintte"}).retry == {"maneuver": "Finte"}
    assert surprises(table)


@pytest.mark.parametrize(("bank", "successes", "scratches"), [(0, 3, 2), (1, 2, 1), (2, 1, 0), (5, 1, 0)])
def test_ten_is_a_success_and_a_scratch_or_goes_to_the_pool(table, bank, successes, scratches):
    result = table.do("attack", FEINT, bank=bank, dice=[10, 7, 10, 1])["result"]
    assert part(result, "successes", "scratches", "hit") == (successes, scratches, successes >= 2)
    assert (table.view("anne")["pool"], table.view("count")["scratches"]) == (2 - scratches, scratches)


def test_pool_dice_are_spent_once_on_any_later_attack(table):
    table.do("attack", FEINT, bank=3, dice=[10, 10, 10, 1])
    assert len(table.do("attack", FEINT, dice=MISS[:3])["result"]["dice"]) == 3
    assert len(table.do("attack", FEINT, spend=2)["result"]["dice"]) == 5
    assert refusal(table, "attack", **FEINT, spend=2).retry == {"spend": 1}


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("de", "Würfel 4 = 2 Grundwürfel + 1 Fechten + 1 Überraschung Erfolge 2 = 3 gewürfelt − 1 in den"),
        ("de", "Treffer 2 Erfolge (ab 7) 10 10 7 2"),
        ("en", "Successes 2 = 3 rolled − 1 to the combat pool"),
        ("en", "Hit 2 successes (on 7+)"),
    ],
)
def test_card_shows_the_arithmetic(language, expected):
    assert expected in text_of(new_table(language).do("attack", FEINT, bank=1, dice=[10, 10, 7, 2])["cards"][0])


def test_only_its_owners_learn_a_defence(table):
    table.do("attack", FEINT, attacker="count", target="anne", dice=[7, 7, 1, 1])
    assert "Passive Verteidigung: 2 → 1" in text_of(table.seen_by("anna")["cards"][0])
    assert table.seen_by("ben")["result"]["notes"] == []


def test_hidden_opponent_is_named_nowhere(table):
    edit(table, "count", hidden=True)
    first = len(table.log) + 1
    assert refusal(table, "attack", **FEINT, user="anna").code == "not_found"
    table.do("character.set", character="count", drama=1)
    table.do("attack", FEINT, attacker="count", target="anne", dice=MISS)
    table.do("cannon", SHOT, dice=[7] * 5)
    table.do("attack", FEINT, bank="ask", dice=[10, 2, 2, 2])
    heard = [table.snapshot("anna"), *(table.seen_by("anna", seq) for seq in range(first, len(table.log) + 1))]
    assert "Finte gegen Jemand" in json.dumps(heard)
    assert "count" not in json.dumps(heard).lower()


class TestChoosingAfterTheRoll:
    @pytest.fixture
    def pending(self, table):
        return table.do("attack", FEINT, bank="ask", dice=[10, 10, 7, 2])["result"]["pending"]

    @pytest.mark.parametrize(("choice", "hit"), [(0, True), (1, True), (2, False)])
    def test_owner_gets_a_button_for_each_choice(self, table, pending, choice, hit):
        assert (defense(table), table.snapshot("ben")["prompts"]) == (2, {})
        actions = table.snapshot("anna")["prompts"][pending]["actions"]
        assert [action["label"] for action in actions] == [
            "Keine aufsparen (3 Erfolge)",
            "1 Zehn aufsparen (2 Erfolge)",
            "2 Zehnen aufsparen (1 Erfolg)",
        ]
        event = press(table, actions[choice], user="anna")
        assert part(event["result"], "dice", "banked", "hit") == ([10, 10, 7, 2], choice, hit)
        assert (event["prompts"], table.view("anne")["pool"], defense(table)) == ({pending: None}, choice, 2 - hit)

    def test_it_is_answered_once_and_by_no_bystander(self, table, pending):
        assert refusal(table, "attack.bank", pending=pending, bank=0, user="ben").code == "forbidden"
        assert refusal(table, "attack", **FEINT).reason == "choice_open"
        table.do("attack.bank", pending=pending, bank=0)
        assert refusal(table, "attack.bank", pending=pending, bank=0).code == "conflict"

    def test_roll_without_a_ten_asks_nothing(self, table):
        assert table.do("attack", FEINT, bank="ask", dice=[7, 7, 1, 1])["result"]["hit"] is True

    def test_undoing_the_answer_asks_again(self, table, pending):
        table.do("undo", seq=table.do("attack.bank", pending=pending, bank=1)["seq"])
        assert (list(table.snapshot()["prompts"]), defense(table), table.view("anne")["pool"]) == ([pending], 2, 0)

    def test_nobody_is_defeated_twice(self, table, pending):
        table.do("status.set", character="count", status="defeated")
        assert part(table.do("attack.bank", pending=pending, bank=1)["result"], "hit", "banked") == (False, 1)

    @pytest.mark.parametrize(
        ("command", "args"),
        [("fight.end", {}), ("character.remove", {"id": "count"}), ("character.remove", {"id": "anne"})],
    )
    def test_question_goes_with_the_fight_or_a_fighter(self, table, pending, command, args):
        assert table.do(command, args)["prompts"] == {pending: None}

    def test_blind_attack_asks_the_gm_whatever_fell(self, table):
        table.do("character.set", character="anne", pool=100)
        pending = table.do("attack", FEINT, bank="ask", visibility="blind", user="anna")["result"]["pending"]
        assert table.snapshot("anna")["prompts"] == {}
        assert refusal(table, "attack.bank", pending=pending, bank=0, user="anna").code == "forbidden"
        table.do("attack.bank", pending=pending, bank=4)
        assert not table.seen_by("anna").keys() & {"result", "cards"}
        assert table.view("anne")["pool"] == 100


class TestTheFightsEnd:
    @pytest.fixture
    def fresh(self, table):
        fresh = table.snapshot()["characters"]
        report(table, 1)
        table.do("attack", FEINT, bank=1, dice=[10, 10, 7, 2])
        table.do("shoot", SHOT, dice=[7] * 5)
        table.do("attack", FEINT, dice=[7, 1, 1])
        assert set(table.view("count")["statuses"]) == {"shaken", "defeated"}
        return fresh

    @pytest.mark.parametrize(("command", "args"), [("fight.end", {}), ("combat.end", {"combat": "duel"})])
    def test_defence_returns_and_the_rest_is_cleared(self, table, fresh, command, args):
        table.do(command, args)
        assert table.snapshot()["characters"] == fresh

    def test_it_ends_for_those_named_alone(self, table, fresh):
        table.do("fight.end", characters=["count"])
        assert (table.view("count"), table.view("anne")["pool"]) == (fresh["count"], 1)

    def test_whoever_fights_on_elsewhere_does_not_recover(self, table, fresh):
        table.do("combat.round", combat="brawl", round=1, characters=["count"])
        table.do("combat.end", combat="duel")
        assert (table.view("anne"), defense(table)) == (fresh["anne"], 0)


def test_both_ways_to_end_a_fight_leave_the_same_table():
    tables = [new_table(), new_table()]
    for table, end in zip(tables, [("fight.end", {}), ("combat.end", {"combat": "duel"})], strict=True):
        table.do("combat.round", combat="duel", round=1, characters=["anne", "count"])
        table.do("attack", FEINT, dice=[9, 9, 9])
        table.do("character.set", character="anne", pool=1)
        assert "vorbei" not in table.do("fight.end", characters=["anne"])["cards"][0]["html"]
        assert table.snapshot()["clocks"]["combats"]
        assert "vorbei" in table.do(*end)["cards"][0]["html"]
    assert tables[0].snapshot() == tables[1].snapshot()
    assert not tables[0].snapshot()["clocks"]["combats"]
