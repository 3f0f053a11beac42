"""`character.edit`, and the words for what has changed."""

import pytest

from amyrith_service import rulesets
from tests.rulesets.amyrith.cast import told
from tests.support.local import Refused
from tests.support.moves import new_table
from tests.support.party import local_party


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_edit_changes_only_what_it_names(ruleset):
    table = new_table(ruleset)
    id, before = next(iter(table.snapshot()["characters"].items()))
    table.do("character.edit", id=id, patch={"alias": "Jemand"})
    event = table.do("character.edit", id=id, patch={"skills": {"Tanzen": 2}}, user="anna")
    assert table.view(id)["sheet"] == before["sheet"] | {"skills": before["sheet"]["skills"] | {"Tanzen": 2}}
    assert "Tanzen – → 2" in told(event)
    assert table.seen_by("ben") == {"type": "event", "seq": event["seq"]}
    assert not table.do("character.edit", id=id, patch={"skills": {"Tanzen": None}, "alias": None})["cards"]
    assert table.view(id) == before


def test_card_words_a_players_edit_as_the_editor_does():
    table = local_party()
    weapons = [
        {"name": "Schwert", "skill": "Schwerter", "damage": 9},
        {"name": "Dolch", "skill": "Dolche", "damage": 2},
    ]
    patch = {"name": "Iki", "attributes": {"gew": 5}, "weapons": weapons, "dark_vision": True}
    assert told(table.do("character.edit", id="ikit", patch=patch, user="anna")).splitlines()[1:6] == [
        "Name Ikit → Iki",
        "Attribute, Gewandtheit 4 → 5",
        "Waffen: „Dolch“ kommt hinzu",
        "Schwert, Schaden Kör+2 → 9",
        "Sieht im Dunkeln nein → ja",
    ]


def test_null_clears_a_field_that_put_would_leave_alone():
    table = local_party()
    table.do("character.edit", id="ikit", patch={"notes": "Schuldet Geld", "attributes": None})
    table.do("character.edit", id="ikit", patch={"notes": None})
    sheet = table.view("ikit")["sheet"]
    assert ("notes" in sheet, sheet["attributes"]["gew"]) == (False, 1)


def test_only_the_same_field_changed_twice_asks():
    table = local_party()
    table.do("character.edit", id="ikit", patch={"attributes": {"gew": 5}, "skills": {"Reiten": 1}})
    table.do("character.edit", id="ikit", patch={"attributes": {"aus": 4}}, base={"attributes": {"aus": 3}})
    same = {"id": "ikit", "patch": {"attributes": {"gew": 5}}, "base": {"attributes": {"gew": 4}}}
    assert table.do("character.edit", same)["transient"]
    for patch, base, field in [
        ({"attributes": {"gew": 6}}, same["base"], "attributes.gew"),
        ({"skills": {"Reiten": 2}}, {"skills": {"Reiten": None}}, "skills.Reiten"),
    ]:
        with pytest.raises(Refused, match="conflict") as refused:
            table.do("character.edit", id="ikit", patch=patch, base=base)
        assert refused.value.field == field
        table.do("character.edit", {"id": "ikit", "patch": patch, "base": base} | refused.value.retry)


def test_undoing_a_creation_says_that_the_character_is_gone():
    table = local_party()
    assert told(table.do("undo", seq=3)).splitlines()[2:] == ["Troll: ist nicht mehr am Tisch"]


def test_the_log_says_who_came_and_went():
    table = local_party()
    assert table.do("character.put", id="new", name="Mira")["summary"] == "Neu am Tisch: Mira"
    assert "summary" not in table.do("character.put", id="new", name="Mira", level=2)
    assert "Mira" in table.do("character.remove", id="new")["summary"]
