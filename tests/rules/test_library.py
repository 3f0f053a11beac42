"""The library's commands, which every ruleset has."""

import json

import pytest

from amyrith_service import rulesets
from amyrith_service.rules.names import numbered
from tests.support.local import LocalTable, Refused
from tests.support.party import local_party

ROPE = {"name": "Seil", "count": 1, "notes": "Zehn Schritt Hanf"}
MAP = {"name": "Schatzkarte", "count": 1, "secret": True}


def refusal(table, command, **args):
    with pytest.raises(Refused) as refused:
        table.do(command, **args)
    return refused.value


def listed(table, category="item", **more):
    return table.do("library.list", category=category, **more)["result"]["entries"]


@pytest.fixture
def table():
    table = local_party()
    table.do("library.put", category="item", entries=[ROPE, MAP, {"name": "Hanfsack"}])
    return table


def test_entries_are_replaced_by_name_and_renamed_in_one_event(table):
    result = table.do("library.put", category="item", entries=[{"name": "SEIL"}, {"name": "Öl"}])["result"]
    assert (result["added"], result["changed"]) == (1, 1)
    table.do("library.put", category="item", entries=[{"name": "Tau"}], replaces="seil")
    assert [entry["name"] for entry in listed(table)] == ["Hanfsack", "Öl", "Schatzkarte", "Tau"]
    assert refusal(table, "library.put", category="item", entries=[{"name": "Öl"}], replaces="Tau").code == "conflict"
    assert refusal(table, "library.put", category="item", entries=[{"name": "Oel"}], fresh=True).retry
    assert table.items == table.reloaded_items()


@pytest.mark.parametrize(
    ("entries", "field"),
    [
        ([{"name": "A", "skill": "B", "damage": "viel"}], "entries.0.damage"),
        ([{"name": "A", "skill": "B", "damage": 1}] * 2, "entries.1.name"),
        ([{"name": " ", "skill": "B", "damage": 1}], "entries.0.name"),
        ([{"name": "A", "skill": "B", "damage": 1, "secret": "ja"}], "entries.0.secret"),
    ],
)
def test_a_bad_entry_is_refused_at_its_field(table, entries, field):
    refused = refusal(table, "library.put", category="weapon", entries=entries)
    assert (refused.code, refused.field) == ("invalid", field)


def test_players_learn_nothing_of_a_secret_entry(table):
    assert [entry["name"] for entry in listed(table, user="anna")] == ["Hanfsack", "Seil"]
    assert table.do("library.search", text="karte", user="anna")["result"]["total"] == 0
    refused = refusal(table, "gear.add", character="ikit", category="item", name="Schatzkart", user="anna")
    assert (refused.code, refused.retry) == ("not_found", None)
    event = table.do("library.put", category="item", entries=[MAP | {"count": 2}])
    assert event["library"] == ["item"]
    assert "Schatzkarte" not in json.dumps(event["cards"])
    assert table.seen_by("anna") == {"type": "event", "seq": event["seq"]}
    table.do("library.put", category="item", entries=[ROPE | {"secret": True}])
    assert table.seen_by("anna")["library"] == ["item"]


def test_the_welcome_does_not_carry_it(table):
    assert "Seil" not in json.dumps(table.snapshot())


def test_search_puts_names_before_notes(table):
    found = table.do("library.search", text="hanf")["result"]
    assert [each["entry"]["name"] for each in found["entries"]] == ["Hanfsack", "Seil"]
    found = table.do("library.search", limit=1)["result"]
    assert (len(found["entries"]), found["total"], found["counts"]["item"]) == (1, 3, 3)


def test_what_a_sheet_holds_is_saved_without_its_state(table):
    table.do("gear.equip", character="ikit", name="Schwert", equipped=False)
    table.do("library.save", character="ikit", category="weapon", name="schwert")
    assert listed(table, "weapon") == [{"name": "Schwert", "skill": "Schwerter", "damage": "Kör+2"}]


def test_saving_asks_before_it_changes_an_entry(table):
    for _ in range(2):
        table.do("library.save", character="ikit", fresh=True)
    table.do("gear.remove", character="ikit", name="Schwert")
    assert refusal(table, "library.save", character="ikit", fresh=True).retry == {"fresh": False}


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_a_character_is_saved_spawned_and_duplicated(ruleset):
    table = LocalTable(ruleset)
    example = table.ruleset.interface.examples["de"][0]
    table.do("character.put", example, id="a", name="Wache 3", owners=["anna"])
    table.do("library.save", character="a")
    table.do("character.spawn", creature="Wache", ids=["b", "c"], hidden=True)
    table.do("character.duplicate", character="a", id="d")
    views = table.snapshot()["characters"]
    assert [views[id]["name"] for id in "bcd"] == ["Wache 4", "Wache 5", "Wache 6"]
    assert all(views[id]["sheet"] == views["a"]["sheet"] and not views[id]["owners"] for id in "bcd")
    assert set(table.snapshot("ben")["characters"]) == {"a", "d"}
    assert refusal(table, "character.spawn", creature="Wache", ids=["e", "a"]).code == "conflict"


def test_a_single_creature_gets_a_number_only_beside_its_like():
    assert numbered("Wolf", 1, ["Wolfshund 2"]) == ["Wolf"]
    assert numbered("Wolf", 1, ["wolf"]) == ["Wolf 2"]


@pytest.mark.parametrize(("keep", "damage"), [("mine", 7), ("theirs", 5)])
def test_an_entry_that_someone_else_has_changed_merges_or_asks(table, keep, damage):
    axe = {"name": "Axt", "skill": "Äxte", "damage": 4}

    def edit(**changes):
        return {"category": "weapon", "entries": [axe | changes], "replaces": "Axt", "base": axe}

    table.do("library.put", category="weapon", entries=[axe])
    table.do("library.put", edit(name="Beil", damage=5))
    table.do("library.put", edit(notes="Rostig"))
    refused = refusal(table, "library.put", **edit(damage=7, penetration=1))
    assert (refused.code, refused.field, refused.retry) == ("conflict", "entries.0.damage", {"keep": "mine"})
    table.do("library.put", edit(damage=7, penetration=1), keep=keep)
    [entry] = table.do("library.list", category="weapon")["result"]["entries"]
    assert entry == axe | {"name": "Beil", "damage": damage, "penetration": 1, "notes": "Rostig", "id": entry["id"]}
