"""Encounters in the library, placed and started."""

import json

import pytest

from tests.rulesets.amyrith.cast import MAIL, Table

CLUB = {"name": "Keule", "skill": "Keulen", "damage": 4}
BANDIT = {"name": "Räuber", "attributes": {"aus": 2, "gew": 3, "koer": 2}, "skills": {"Keulen": 2}, "weapons": [CLUB]}
AMBUSH = {"name": "Hinterhalt", "creatures": {"Räuber": 2, "Wolf": 1}, "notes": "An der Furt."}


@pytest.fixture
def table():
    table = Table()
    table.do("library.import", creature=[BANDIT, {"name": "Wolf"}], encounter=[AMBUSH])
    return table


def place(table, encounter="Hinterhalt", **args):
    placed = table.result("encounter.place", encounter=encounter, **args)["characters"]
    return {who["name"]: who["id"] for who in placed}


def fighters(table):
    [order] = table.items["order"].values()
    return {fighter.who.name for fighter in order.fighters.values()}


def test_players_learn_nothing_until_it_starts(table):
    assert table.do("library.list", category="encounter", user="anna")["result"]["entries"] == []
    placed = place(table)
    assert list(placed) == ["Räuber 1", "Räuber 2", "Wolf"]
    told = json.dumps([table.seen_by("anna"), table.snapshot("anna")], ensure_ascii=False)
    assert not any(word in told for word in ("Räuber", "Wolf", "Hinterhalt"))

    table.do("encounter.start", encounter="Hinterhalt", heroes_surprised=True)
    assert "Hinterhalt" not in json.dumps(table.seen_by("anna"))
    assert fighters(table) == {"Ikit", "Talula", *placed}
    seen = table.snapshot("anna")["characters"]
    assert set(placed.values()) < set(seen)
    assert {id for id, view in seen.items() if "surprised" in view["statuses"]} == {"ikit", "talula"}


def test_the_surprised_lose_the_first_round_only(table):
    placed = place(table)
    turn = table.result("encounter.start", encounter="Hinterhalt", heroes=["ikit"], foes_surprised=True)
    acting = {1: set(), 2: set()}
    while turn["round"] < 3:
        acting[turn["round"]].add(turn["turn"]["who"]["name"])
        turn = table.result("combat.next", combat=turn["combat"])
    assert acting == {1: {"Ikit"}, 2: {"Ikit", *placed}}


def test_each_encounter_reveals_its_own_and_the_second_joins_the_fight(table):
    table.do("library.put", category="encounter", entries=[{"name": "Wache", "creatures": {"räuber": 1}}])
    first, second = place(table), place(table, "Wache")
    assert list(second) == ["Räuber 3"]
    table.do("encounter.start", encounter="Hinterhalt")
    assert table.view(second["Räuber 3"], "anna") is None
    joined = table.result("encounter.start", encounter="Wache")
    assert [each["who"]["name"] for each in joined["rolled"]] == ["Räuber 3"]
    assert fighters(table) == {"Ikit", "Talula", *first, *second}


def test_it_is_placed_once_and_started_once(table):
    assert table.refusal("encounter.start", encounter="Hinterhalt").reason == "encounter.not_placed"
    placed = place(table)
    for command in ("encounter.place", "encounter.creatures"):
        assert table.refusal(command, encounter="Hinterhalt").reason == "encounter.waiting"
    for id in placed.values():
        table.do("character.remove", id=id)
    assert table.items["placed"] == {}
    assert list(place(table, characters=["orc"])) == ["Orc"]
    table.do("encounter.start", encounter="Hinterhalt")
    assert table.refusal("encounter.start", encounter="Hinterhalt").reason == "encounter.not_placed"


def test_a_start_is_taken_back_whole(table):
    place(table)
    before = table.snapshot()
    started = table.do("encounter.start", encounter="Hinterhalt", heroes_surprised=True)
    table.do("retract", seq=started["seq"])
    assert table.snapshot() == before
    table.do("encounter.start", encounter="Hinterhalt")


def test_it_follows_a_renamed_creature_and_names_a_missing_one(table):
    table.do("library.put", category="creature", entries=[BANDIT | {"name": "Bandit"}], replaces="Räuber")
    assert table.result("library.list", category="encounter")["entries"][0]["creatures"] == {"Bandit": 2, "Wolf": 1}
    table.do("library.remove", category="creature", name="Wolf")
    assert "„Wolf“" in table.refusal("encounter.place", encounter="Hinterhalt").message


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("Wolf", "Wolf", 1),
        ("3 Räuber", "Räuber", 3),
        ("3x Wolf", "Wolf", 3),
        ("wolf × 2", "Wolf", 2),
        ("7 Zwerge", "7 Zwerge", 1),
    ],
)
def test_a_link_counts_creatures(table, text, name, count):
    table.do("library.put", category="creature", entries=[{"name": "7 Zwerge"}])
    [found] = table.result("encounter.creatures", text=text)["creatures"]
    assert (found["entry"]["name"], found["count"]) == (name, count)


def test_a_creatures_row_has_what_it_would_have_in_play(table):
    # It has no skill for the heavier weapon, and so hits with it too seldom.
    weapons = [{"name": "Hammer", "skill": "Hämmer", "damage": 6}, CLUB | {"damage": "Kör+3"}]
    guard = BANDIT | {"name": "Wache", "armor": [MAIL], "weapons": weapons, "skills": {"Keulen": 4}}
    table.do("library.put", category="creature", entries=[guard])
    [found] = table.result("library.search", text="Wache")["entries"]
    view = table.view(table.result("character.spawn", creature="Wache")["characters"][0]["id"])
    health = {"tp": view["tp"]["max"], "lp": view["lp"]["max"]}
    assert found["derived"] == health | {"physical": 3, "thermal": 1, "attack": [{"name": "Keule", "value": 5}]}
