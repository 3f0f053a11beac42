"""Of a secret poison, players get only what the character can feel."""

import json

import pytest

from tests.rulesets.amyrith.cast import Table, told
from tests.rulesets.amyrith.test_secret_effects import BLADE, whole_sheet, within_reach

POISON = {"name": "Königsgift", "toxicity": 4, "hours": 48, "checks": 1}
APPLE = {"name": "Apfel", "count": 2}
POISONED_APPLE = APPLE | {"use": {"poison": "Königsgift"}}


def is_within_reach(table):
    return "nigsgift" in within_reach(table)


def ailments(table, id="ikit"):
    return [each["name"] for each in table.view(id)["secret"]["whole"]["toxicity"]["ailments"]]


@pytest.mark.parametrize(("secret", "visibility"), [(True, "public"), (True, "blind"), (False, "blind")])
def test_its_victim_feels_it_and_learns_neither_its_name_nor_its_hours(table, secret, visibility):
    table.do("library.put", category="poison", entries=[POISON | {"secret": secret}])
    given = table.do("poison", target="ikit", name="Königsgift", visibility=visibility)
    assert "Königsgift" in told(given)
    view = table.view("ikit", "anna")
    assert (view["toxicity"]["load"], "poisoned" in view["statuses"]) == (4, True)
    assert "ailments" not in json.dumps(view)
    assert table.result("odds", character="ikit", check="Gew", user="anna") != Table().result(
        "odds", character="ikit", check="Gew", user="anna"
    )
    assert table.refusal("detox.remedy", target="ikit", cures="Königsgift", user="anna").reason == "no_ailment"
    table.do("character.restore", id="ikit", view=view)
    other = Table()
    other.do("character.restore", id="ikit", view=table.view("ikit"))
    assert ailments(table) == ailments(other) == ["Königsgift"]
    cured = table.do("cure", healer="ikit", target="ikit", dice=[1])
    assert "Königsgift" in told(cured)
    assert not is_within_reach(table)


def test_an_open_poison_is_named_to_its_victim(table):
    table.do("poison", target="ikit", **POISON)
    assert is_within_reach(table)


def test_a_thing_does_not_name_its_secret_poison(table):
    table.do("library.put", category="poison", entries=[POISON | {"secret": True}])
    table.do("library.put", category="weapon", entries=[BLADE | {"poison": "Königsgift"}])
    table.put("ikit", items=[POISONED_APPLE], weapons=[BLADE | {"poison": "Königsgift", "doses": 1}])
    assert table.view("ikit", "anna")["sheet"]["items"] == [APPLE]
    assert table.result("library.search", text="königs", user="anna")["total"] == 0
    table.do("character.edit", id="ikit", patch={"items": [APPLE | {"notes": "rot"}]}, user="anna")
    table.do("gear.use", character="ikit", name="Apfel", target="talula", user="anna")
    table.do("attack", attacker="ikit", target="orc", weapon="Klinge", defense="none", dice=[2, 9, 9])
    assert ailments(table, "talula") == ailments(table, "orc") == ["Königsgift"]
    table.do("library.remove", category="poison", name="Königsgift")
    assert whole_sheet(table)["items"][0].get("use", {}) == {}
    assert not is_within_reach(table)


def test_sheets_follow_when_a_poison_becomes_secret_or_open(table):
    table.do("library.put", category="poison", entries=[POISON])
    table.put("ikit", items=[POISONED_APPLE])
    for secret, item in ((True, APPLE), (False, POISONED_APPLE)):
        table.do("library.put", category="poison", entries=[POISON | {"secret": secret}])
        for event in (table.seen_by("anna"), table.seen_by("anna", len(table.log))):
            assert event["characters"]["ikit"]["sheet"]["items"] == [item]


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("gear.use", {"character": "orc", "name": "Apfel", "target": "ikit"}),
        ("attack", {"attacker": "orc", "target": "ikit", "weapon": "Klinge", "defense": "none", "dice": [2, 9, 9]}),
    ],
)
def test_whatever_brings_a_poison_blind_leaves_it_unnamed(table, command, args):
    table.do("library.put", category="poison", entries=[POISON])
    table.put("orc", items=[POISONED_APPLE], weapons=[BLADE | {"poison": "Königsgift"}])
    table.do(command, **args, visibility="blind")
    assert ailments(table) == ["Königsgift"]
    assert "nigsgift" not in json.dumps([table.snapshot("anna"), table.seen_by("anna")])


def test_doses_do_not_betray_a_secret_poison_and_outlast_an_edit(table):
    table.do("library.put", category="poison", entries=[POISON | {"secret": True}])
    dosed = {"poison": "Königsgift", "doses": 3}
    table.put("ikit", items=[APPLE | {"use": dosed}], weapons=[BLADE | dosed])
    sheet = table.view("ikit", "anna")["sheet"]
    assert (sheet["items"], sheet["weapons"]) == ([APPLE], [BLADE])
    patch = {"items": [APPLE | {"use": {"heal": 1}}], "weapons": [BLADE | {"damage": 5}]}
    table.do("character.edit", id="ikit", patch=patch, user="anna")
    table.do("character.restore", id="ikit", view=table.view("ikit", "anna"))
    whole = whole_sheet(table)
    assert (whole["items"][0]["use"], whole["weapons"]) == (dosed | {"heal": 1}, [BLADE | dosed | {"damage": 5}])


@pytest.mark.parametrize("field", ["cures", "poison", "drug"])
def test_a_players_guess_gets_the_same_answer_whether_or_not_it_is_right(table, field):
    knowing = Table()
    drug = {"name": "Königsgift", "kind": "mental", "level": 1, "carrier": "fat", "secret": True}
    knowing.do("library.put", category="poison", entries=[POISON | {"secret": True}])
    knowing.do("library.put", category="drug", entries=[drug])
    patch = {"items": [APPLE | {"use": {field: "Königsgift"}}]}
    right, wrong = (each.refusal("character.edit", id="ikit", patch=patch, user="anna") for each in (knowing, table))
    assert (right.code, right.message) == ("not_found", wrong.message)


@pytest.mark.parametrize("use", [{"doses": 2}, {}, {"ap": 1}, {"doses": 2, "heal": 1}])
def test_what_a_player_writes_beside_a_secret_link_reads_as_it_would_without(table, use):
    table.do("library.put", category="poison", entries=[POISON | {"secret": True}])
    views = []
    for hidden in ({}, {"poison": "Königsgift", "doses": 3}):
        table.put("ikit", items=[], weapons=[])
        table.put("ikit", items=[APPLE | ({"use": hidden} if hidden else {})], weapons=[BLADE | hidden])
        patch = {"items": [APPLE | {"use": use}], "weapons": [BLADE | {"doses": 2}]}
        table.do("character.edit", id="ikit", patch=patch, user="anna")
        views.append(table.view("ikit", "anna")["sheet"])
    assert views[0] == views[1]
    assert whole_sheet(table)["items"][0]["use"]["doses"] == 3


def test_coating_a_blade_is_no_test_for_a_secret_poison(table):
    table.do("library.put", category="poison", entries=[POISON | {"secret": True}, {"name": "Sud", "toxicity": 1}])
    answers = []
    for apple in (APPLE, POISONED_APPLE):
        table.put("ikit", items=[apple], weapons=[BLADE])
        answers.append(table.refusal("gear.use", character="ikit", name="Apfel", weapon="Klinge", user="anna").message)
    assert answers[0] == answers[1]
    table.put("ikit", items=[APPLE | {"use": {"poison": "Sud"}}], weapons=[BLADE | {"poison": "Königsgift"}])
    coating = {"character": "ikit", "name": "Apfel", "weapon": "Klinge"}
    assert ["giftig" in table.refusal("gear.use", **coating, user=user).message for user in (None, "anna")] == [1, 0]


def test_the_stash_follows_a_poison_into_secrecy_and_keeps_it_when_it_is_restored(table):
    table.do("library.put", category="poison", entries=[POISON])
    table.put("ikit", items=[POISONED_APPLE])
    table.do("stash.put", character="ikit", name="Apfel")
    table.do("library.put", category="poison", entries=[POISON | {"secret": True}])
    copy = table.seen_by("anna")["items"]["stash:"]
    assert copy["items"] == [APPLE]
    table.do("stash.restore", copy | {"money": 7})
    assert table.snapshot()["items"]["stash:"] == copy | {"money": 7, "items": [POISONED_APPLE]}
    table.do(
        "library.put", category="poison", entries=[POISON | {"name": "Sud", "secret": True}], replaces="Königsgift"
    )
    assert "items" not in table.seen_by("anna")
