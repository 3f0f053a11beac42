import pytest

from tests.rulesets.swashbuckler.cast import FEINT, FENCING, SHOT, defense, edit, new_table
from tests.support.pools import part, refusal, text_of

STEPS = {
    1: [3, 8, 12, 16, 20, 24, 28, 32],
    2: [2, 6, 9, 16, 20, 24, 28, 32],
    3: [2, 4, 9, 12, 15, 24, 28, 32],
    4: [2, 4, 6, 12, 15, 18, 21, 32],
    5: [2, 4, 6, 8, 15, 18, 21, 24],
}
# 150 + 70 + 30, which leaves 10.
GIFTED = {"Geschick": 5, "Stärke": 4, "Ausstrahlung": 3}


def skill(name, attribute, rank):
    return {"name": name, "attribute": attribute, "rank": rank}


@pytest.mark.parametrize("attribute", STEPS)
def test_skill_costs_follow_the_formula(table, attribute):
    for rank, step in enumerate([0, *STEPS[attribute]]):
        result = table.do("skill.cost", attribute=attribute, rank=rank, user="ben")["result"]
        assert part(result, "step", "total") == (step, sum(STEPS[attribute][:rank]))


@pytest.mark.parametrize(("value", "cost"), [(1, 0), (2, 10), (3, 30), (4, 70), (5, 150)])
def test_what_attributes_leave_carries_over(table, value, cost):
    result = table.do("character.cost", attributes={"Geschick": value}, user="ben")["result"]
    assert part(result, "attribute_cost", "carried", "left") == (cost, 260 - cost, 260 - cost)


def test_build_may_spend_the_last_point():
    table = new_table(skill_points=10)
    plan = {"attributes": GIFTED, "skills": [skill("Fechten", "Geschick", 3), skill("Ringen", "strength", 1)]}
    result = table.do("character.build", plan, character="anne", defense=2)["result"]
    assert [item["cost"] for item in result["skills"]] == [12, 2, 6]
    assert part(result, "left", "valid") == (0, True)
    assert "result" not in table.seen_by("ben")
    view = table.view("anne", "anna")
    assert (view["sheet"]["skills"], view["defense"]["max"]) == ({"Fechten": 3, "Ringen": 1}, 2)
    assert list(view["attributes"].values()) == [4, 5, 1, 1, 1, 3]


def test_the_form_asks_before_it_builds_over_a_finished_hero(table):
    fields = table.do("describe")["result"]["commands"]["character.build"]["fields"]
    ask = {field["name"]: field["start"] for field in fields if "start" in field}
    before = table.view("anne")
    refused = refusal(table, "character.build", character="anne", **ask)
    assert (refused.reason, table.view("anne")) == ("would_lose", before)
    table.do("character.build", ask | refused.retry, character="anne")
    assert table.view("anne")["sheet"]["skills"] == {}
    table.do("character.build", ask, character="anne", attributes=GIFTED)
    assert table.view("anne")["attributes"]["Geschick"] == 5


def test_attributes_may_cost_exactly_260(table):
    assert table.do("character.build", character="anne", attributes=GIFTED | {"Intelligenz": 2})["result"]["left"] == 0


@pytest.mark.parametrize(
    ("options", "plan", "field", "says"),
    [
        (
            {"skill_points": 500},
            {"attributes": GIFTED | {"Intelligenz": 3}},
            "attributes",
            "280 EP, erlaubt sind 260: 20",
        ),
        ({}, {"attributes": GIFTED, "skills": [skill("Fechten", "Geschick", 3)]}, "skills", "12 EP, verfügbar sind 10"),
        ({}, {"skills": [skill("Fechten", "Geschick", 4)]}, "skills", "Fechten hat Rang 4"),
        ({"campaign": "heroes"}, {"skills": [skill("Fechten", "Geschick", 6)]}, "skills", "höchstens 5"),
        ({}, {"defense": 4}, "defense", "höchstens 3"),
    ],
)
def test_build_says_what_is_overspent(options, plan, field, says):
    table = new_table(**options)
    refused = refusal(table, "character.build", character="anne", **plan)
    assert (refused.code, refused.field) == ("invalid", field)
    assert says in refused.message
    priced = table.do("character.cost", plan)
    assert priced["result"]["valid"] is False
    assert says in text_of(priced["preview"])


def test_heroes_start_with_rank_five():
    table = new_table(campaign="heroes")
    assert (
        table.do("character.build", character="anne", skills=[skill("Fechten", "Geschick", 5)])["result"]["left"] == 201
    )


@pytest.mark.parametrize(
    ("plan", "field"),
    [
        ({"attributes": {"Glück": 2}}, "attributes"),
        ({"skills": [skill("Fechten", "Mut", 1)]}, "skills"),
        ({"skills": [skill("Fechten", "Geschick", 1), skill("fechten", "Stärke", 1)]}, "skills"),
        ({"defense": 1, "defense_attribute": "Mut"}, "defense_attribute"),
    ],
)
def test_unclear_plan_is_refused(table, plan, field):
    assert refusal(table, "character.cost", **plan).field == field


def test_gm_may_put_any_sheet(table):
    edit(table, "count", attributes={"Strength": 5, "Geschick": 5, "Glück": 4}, skills={"Fechten": 9}, defense=12)
    assert table.view("count")["sheet"]["attributes"] == {"Stärke": 5, "Geschick": 5, "Glück": 4}
    assert len(table.do("check", character="count", attribute="Glueck", difficulty=1)["result"]["dice"]) == 4


def test_misspelt_or_doubled_attribute_is_refused(table):
    put = {"id": "count", "name": "Count"}
    assert refusal(table, "character.put", **put, attributes={"Geschik": 4}).retry == {"attributes": {"Geschick": 4}}
    assert refusal(table, "character.put", **put, attributes={"Stärke": 4, "Strength": 2}).reason == "ranks.twice"


def test_new_sheet_keeps_the_state_of_the_fight(table):
    table.do("attack", FEINT, dice=[7, 7, 1, 1])
    edit(table, "count", defense=0)
    edit(table, "count", defense=5)
    assert part(table.view("count"), "defense", "seen") == ({"value": 4, "max": 5}, ["Finte"])


@pytest.mark.parametrize("value", [0, 1, 2])
def test_bar_shows_what_the_gm_typed_even_while_shaken(table, value):
    table.do("shoot", SHOT, dice=[7, 7, 7, 1, 1])
    table.do("character.set", character="count", defense=value)
    assert defense(table) == value
    assert ("shaken" in table.view("count")["statuses"]) == (value < 2)
    assert refusal(table, "character.set", character="count", defense=3).field == "defense"


@pytest.mark.parametrize(("status", "left"), [("shaken", 1), ("defeated", 2)])
def test_gm_sets_and_clears_a_status(table, status, left):
    before = table.view("count")
    table.do("status.set", character="count", status=status)
    assert (list(table.view("count")["statuses"]), defense(table)) == ([status], left)
    table.do("status.clear", character="count", status=status)
    assert table.view("count") == before


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("character.put", {"id": "anne", "name": "Anne"}),
        ("character.build", {"character": "count"}),
        ("character.build", {"name": "Zweite"}),
        ("character.set", {"character": "anne", "drama": 9}),
        ("status.set", {"character": "count", "status": "defeated"}),
        ("status.clear", {"character": "anne", "status": "defeated"}),
        ("fight.end", {}),
        ("ship.fire", {"a": {"ship": "sloop"}, "b": {"ship": "brig"}}),
        ("ship.board", {"attacker": "sloop", "target": "brig", "heroes": 1}),
        ("ship.steer", {"ship": "brig", "captain": "anne"}),
        ("ship.steer", {"ship": "sloop", "captain": "count"}),
        ("check", FENCING | {"character": "count"}),
        ("odds", FENCING | {"character": "count"}),
        ("land", {"character": "count"}),
        ("drama", {"character": "count"}),
        *((command, FEINT | {"attacker": "count", "target": "anne"}) for command in ("attack", "odds.attack")),
        *((command, SHOT | {"attacker": "count", "target": "anne"}) for command in ("shoot", "cannon", "odds.shoot")),
    ],
)
def test_player_acts_only_with_their_own_characters(table, command, args):
    assert refusal(table, command, **args, user="anna").code == "forbidden"
