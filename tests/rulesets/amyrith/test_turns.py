"""A combat's order, its points, and defences that need no question."""

import random

import pytest

from tests.rulesets.amyrith.cast import Table, told

MISS, HIT = [9, 9, 9, 9], [2, 9, 9, 9]
STRIKE = {"attacker": "ikit", "target": "orc", "weapon": "Schwert"}


def start(table, **initiative):
    initiative = initiative or {"ikit": 9, "orc": 6}
    return table.do("combat.start", combat="c", characters=list(initiative), initiative=initiative)


def go(table, times=1, command="combat.next", **more):
    return [table.do(command, combat="c", **more) for _ in range(times)][-1]


def back(table, times=1):
    return go(table, times, "combat.back")


def order(table, user=None):
    return [(turn["who"]["id"], turn["step"]) for turn in table.snapshot(user)["items"]["order:c"]["order"]]


def now(table, user=None):
    snapshot = table.snapshot(user)
    turn = snapshot["items"]["order:c"]["turn"]
    return snapshot["clocks"]["combats"]["c"]["round"], turn and turn["who"]["id"], turn and turn["step"]


def ready(table, id="ikit"):
    return table.view(id)["action_points"]["ready"]


def test_only_those_without_an_initiative_roll_and_a_card_says_so(table):
    event = table.do("combat.start", combat="c", characters=["ikit", "orc"], initiative={"orc": 20}, dice=[4])
    assert order(table) == [("orc", 20), ("orc", 10), ("ikit", 7), ("ikit", 4)]
    assert "Ikit: 7" in told(event)
    assert "Orc" not in told(event)


def test_a_second_start_changes_nothing(table):
    start(table)
    go(table)
    assert start(table)["result"]["stale"]
    assert now(table) == (1, "orc", 6)


def test_two_clicks_from_one_position_move_once(table):
    start(table)
    position = {"from": {"round": 1, "who": "ikit", "step": 9}}
    table.do("combat.next", {"combat": "c", **position}, user="anna")
    assert table.do("combat.next", {"combat": "c", **position}, user="anna")["result"]["stale"]
    assert now(table) == (1, "orc", 6)


def test_a_combat_that_only_counted_rounds_gets_its_order_where_it_stands(table):
    table.round(3)
    table.do("attack", **STRIKE, defense="none", dice=MISS)
    assert table.refusal("combat.next", combat="c").reason == "turns.no_order"
    start(table)
    assert now(table) == (3, "ikit", 9)


def test_stepping_back_takes_the_point_back_and_never_gives_a_spent_one_again(table):
    start(table)
    go(table)
    back(table)
    assert (now(table), ready(table, "orc")) == ((1, "ikit", 9), 0)
    go(table)
    table.do("attack", attacker="orc", target="ikit", weapon="Schwert", defense="none", dice=MISS)
    back(table)
    go(table)
    assert (now(table), ready(table, "orc")) == ((1, "orc", 6), 0)
    go(table, 2)
    assert ready(table, "orc") == 1


def test_stepping_back_over_a_round_s_end_gives_back_wounds_and_points(table):
    start(table)
    table.hit(1, effects={"bleeding": 2})
    go(table, 3)
    before = table.snapshot()
    go(table)
    assert (table.health(), ready(table)) == ((11, 9), 1)
    back(table)
    assert table.snapshot() == before
    back(table, 3)
    assert table.refusal("combat.back", combat="c").reason == "turns.at_start"


def test_initiative_of_each_round_is_no_reroll_after_stepping_back():
    table = Table(initiative_each_round=True)
    start(table)
    go(table, 3)
    go(table, dice=[1, 12])
    second = order(table)
    assert second == [("orc", 15), ("orc", 8), ("ikit", 4), ("ikit", 2)]
    back(table)
    assert now(table) == (1, "orc", 3)
    go(table)
    assert order(table) == second


def test_next_round_is_the_same_as_every_turn():
    tables = Table(), Table()
    for table in tables:
        start(table)
        table.hit(2, effects={"bleeding": 2, "frostbitten": 2})
    go(tables[0], 4)
    tables[1].round(2)
    first, second = (table.snapshot() for table in tables)
    assert first == second
    assert now(tables[0]) == (2, "orc", 6)


def test_a_newcomer_has_the_steps_still_to_come_and_a_new_initiative_gives_no_third(table):
    start(table)
    go(table)
    table.do("combat.join", combat="c", character="talula", initiative=8)
    assert order(table) == [("ikit", 9), ("orc", 6), ("ikit", 5), ("talula", 4), ("orc", 3)]
    table.do("combat.join", combat="c", character="ikit", initiative=3)
    assert order(table) == [("ikit", 9), ("orc", 6), ("talula", 4), ("orc", 3), ("ikit", 2)]
    assert table.do("combat.join", combat="c", character="ikit")["transient"]


@pytest.mark.parametrize("how", ["combat.leave", "character.remove", "combat.round"])
def test_the_turn_moves_on_from_someone_who_leaves(table, how):
    start(table)
    args = {
        "combat.leave": {"combat": "c", "character": "ikit"},
        "character.remove": {"id": "ikit"},
        "combat.round": {"combat": "c", "round": 1, "characters": ["orc"]},
    }
    table.do(how, args[how])
    assert (order(table), now(table), ready(table, "orc")) == ([("orc", 6), ("orc", 3)], (1, "orc", 6), 1)
    assert go(table, 2)["result"]["round"] == 2


def test_if_nobody_can_act_each_click_ends_one_round(table):
    start(table)
    for id in ("ikit", "orc"):
        table.set("asleep", id)
    assert [go(table) and now(table) for _ in range(2)] == [(2, None, None), (3, None, None)]


def test_the_restrained_keep_their_steps(table):
    table.set("restrained")
    start(table)
    assert now(table) == (1, "ikit", 9)


def test_points_count_only_in_the_combat(table):
    start(table)
    table.do("attack", attacker="talula", target="orc", weapon="Schwert", defense="none", dice=MISS)
    refusal = table.refusal("attack", attacker="orc", target="ikit", weapon="Schwert")
    assert (refusal.message, refusal.retry) == ("Orc hat gerade keinen Aktionspunkt.", {"overrule": True})
    table.do("combat.end", combat="c")
    assert ready(table) == 0
    assert not table.items["order"]
    assert table.result("attack", attacker="orc", target="ikit", weapon="Schwert")["pending"]


def test_undoing_an_attack_gives_its_point_back(table):
    start(table)
    event = table.do("attack", **STRIKE, defense="none", dice=HIT)
    table.do("undo", seq=event["seq"])
    assert ready(table) == 1


def test_an_ambusher_is_in_the_players_order_only_once_revealed(table):
    table.put("orc", hidden=True)
    start(table, orc=20, ikit=9)
    assert (order(table, "anna"), now(table, "anna")) == ([("ikit", 9), ("ikit", 5)], (1, None, None))
    assert "orc" not in str(table.seen_by("anna")).lower()
    table.put("orc", hidden=False)
    assert table.seen_by("anna")["items"]["order:c"]["turn"]["who"]["id"] == "orc"


def test_a_player_ends_a_turn_and_a_round_beside_an_ambusher_and_learns_nothing_of_him(table):
    table.put("orc", hidden=True)
    table.do("status.set", character="orc", status="bleeding", value=2)
    start(table, orc=20, ikit=9)
    go(table, 2)
    for _ in range(2):
        go(table, user="anna")
        assert "orc" not in str(table.seen_by("anna")).lower()
    assert now(table) == (2, "orc", 20)
    assert table.view("orc")["tp"]["max"] - table.view("orc")["tp"]["value"] == 2


def test_ending_a_round_with_an_open_prompt_asks_first(table):
    start(table)
    table.do("attack", **STRIKE)
    go(table, 3, wait="round")
    refusal = table.refusal("combat.next", combat="c", wait="round")
    assert go(table, **refusal.retry)["result"]["round"] == 2


@pytest.mark.parametrize(
    ("habit", "owners", "dice", "kind"),
    [
        ("best", [], HIT, "parry"),
        ("best", [], MISS, "none"),
        ("dodge", ["ben"], HIT, "dodge"),
        ("dodge", ["ben"], MISS, "none"),
        ("ask", ["ben"], MISS, "none"),
        ("none", [], HIT, "none"),
        ("unowned", [], HIT, "parry"),
        ("unowned", ["ben"], HIT, None),
        ("ask", [], HIT, None),
    ],
)
def test_a_defence_that_is_made_unasked(table, habit, owners, dice, kind):
    table.put("orc", auto_defense=habit, owners=owners)
    result = table.result("attack", **STRIKE, dice=dice)
    assert (result.get("defense_kind"), "pending" in result) == (kind, kind is None)


def test_the_best_defence_follows_the_sheet(table):
    table.put("orc", auto_defense="best", skills={"Schwerter": 1, "Bögen": 0, "Ausweichen": 3})
    assert table.result("attack", **STRIKE, dice=HIT)["defense_kind"] == "dodge"


def test_the_helpless_are_not_asked(table):
    table.set("restrained", "orc")
    assert table.result("attack", **STRIKE, dice=HIT)["defense_kind"] == "helpless"
    start(table)
    assert table.result("attack", **STRIKE, dice=MISS)["defense_kind"] == "helpless"


def test_a_defence_can_cost_a_point():
    table = Table(defense_costs_point=True)
    start(table)
    assert table.result("attack", **STRIKE, dice=HIT)["defense_kind"] == "none"
    go(table, 2)
    pending = table.result("attack", **STRIKE, dice=HIT)["pending"]
    table.do("defend", pending=pending, defense={"kind": "dodge"})
    assert ready(table, "orc") == 0


@pytest.mark.parametrize("seed", range(8))
def test_no_walk_back_and_forth_gives_more_points_than_steps(seed):
    chance, table = random.Random(seed), Table()
    start(table)
    spent = dict.fromkeys([(number, id) for number in range(1, 61) for id in ("ikit", "orc")], 0)
    for _ in range(60):
        number, who, _ = now(table)
        while ready(table, who) and chance.random() < 0.7:
            table.do("attack", attacker=who, target="talula", weapon="Schwert", defense="none", dice=MISS)
            spent[number, who] += 1
        at_start = now(table) == (1, "ikit", 9)
        match chance.randrange(5):
            case 0 | 1 if not at_start:
                back(table)
            case 2:
                table.round(max(number + chance.choice([-1, 1]), 1))
            case _:
                go(table)
    assert max(spent.values()) == 2


def test_a_creature_moves_on_once_its_attack_is_answered(table):
    table.put("orc", auto_next="unowned")
    table.put("ikit", auto_next="unowned")
    start(table, orc=9, ikit=6)
    pending = table.result("attack", attacker="orc", target="ikit", weapon="Schwert")["pending"]
    assert now(table) == (1, "orc", 9)
    table.do("defend", pending=pending, defense="none", user="anna")
    assert now(table) == (1, "ikit", 6)
    table.do("attack", **STRIKE, defense="none", dice=MISS)
    assert now(table) == (1, "ikit", 6)


def test_a_creature_moves_on_while_another_combat_waits_for_a_defence(table):
    for id in ("orc", "wolf"):
        table.put(id, **table.view("orc")["sheet"] | {"auto_next": "unowned"})
    start(table, orc=9, ikit=6)
    table.do("combat.start", combat="d", characters=["wolf", "talula"], initiative={"wolf": 9, "talula": 6})
    pending = table.result("attack", attacker="wolf", target="talula", weapon="Schwert")["pending"]
    table.do("attack", attacker="orc", target="ikit", weapon="Schwert", defense="none", dice=MISS)
    assert now(table) == (1, "ikit", 6)
    table.do("defend", pending=pending, defense="none")
    assert table.snapshot()["items"]["order:d"]["turn"]["who"]["id"] == "talula"


def test_a_roll_for_initiative_in_a_running_combat_says_that_it_does_not_count(table):
    start(table)
    event = table.do("initiative", characters=["ikit", "talula"], dice=[12, 1])
    assert [entry.get("keeps") for entry in event["result"]["order"]] == [9, None]
    assert "Dort gilt weiter: Ikit 9\n" in told(event)
    assert order(table)[0] == ("ikit", 9)


def test_a_sleeper_s_steps_may_come_back_and_a_stunned_one_does_not(table):
    table.set("asleep", "orc")
    table.set("stunned", "orc", value=1)
    start(table)
    steps = table.snapshot()["items"]["order:c"]["order"]
    assert [(step.get("out"), step.get("down")) for step in steps[1::2]] == [(True, None), (True, True)]


def test_taking_back_a_few_seconds_names_them(table):
    start(table)
    table.hit(1, effects={"bleeding": 3})
    ended = table.do("combat.end", combat="c")
    table.do("time.play_out", characters=["ikit"])
    assert "Die Weltzeit geht um 18 s zurück." in told(table.do("retract", seq=ended["seq"]))


def test_an_attack_and_its_answer_are_one_thread(table):
    for answer, more in (("defend", {"defense": "none"}), ("attack.cancel", {})):
        asked = table.do("attack", **STRIKE, dice=HIT)
        answered = table.do(answer, pending=asked["result"]["pending"], **more)
        assert {card["thread"] for card in asked["cards"] + answered["cards"]} == {f"attack:{asked['seq']}"}
