"""`character.edit`, and the words for what has changed."""

import pytest

from amyrith_service import rulesets
from tests.campaign.openings import new_table
from tests.rulesets.amyrith.cast import told
from tests.support.local import Refused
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


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_put_keeps_what_it_does_not_name(ruleset):
    table = new_table(ruleset)
    id = next(iter(table.snapshot()["characters"]))
    table.do("character.edit", id=id, patch={"alias": "Jemand", "hidden": True, "skills": {"Tanzen": 2}})
    before = table.view(id)
    table.do("character.put", id=id, name="Neu")
    assert table.view(id) == before | {"name": "Neu"}
    table.do("character.put", id=id, name="Neu", skills={}, owners=[])
    assert (table.view(id)["sheet"], table.view(id)["owners"]) == (before["sheet"] | {"skills": {}}, [])


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_a_skill_keeps_the_rank_that_it_got_while_it_was_renamed(ruleset):
    table = new_table(ruleset)
    id = next(iter(table.snapshot()["characters"]))
    table.do("character.put", id=id, name="Neu", skills={"Tanzen": 3})
    patch = {"skills": {"Tanzen": None, "Ballett": 2}, "skill_ids": {"Ballett": "Tanzen"}}
    table.do("character.edit", id=id, patch=patch, base={"skills": {"Tanzen": 2, "Ballett": None}})
    assert table.view(id)["sheet"]["skills"] == {"Ballett": 3}


def test_a_clash_is_worded_and_either_answer_keeps_the_other_changes():
    axe, rope = {"name": "Axt", "skill": "Äxte", "damage": 4}, {"name": "Seil", "count": 1}
    edit = {
        "id": "ikit",
        "base": {"weapons": [axe], "money": 10, "items": None},
        "patch": {"weapons": [axe | {"damage": 7, "penetration": 1}], "money": 15, "items": [rope]},
    }
    for keep, damage in (("mine", 7), ("theirs", 5)):
        table = local_party()
        table.do("character.edit", id="ikit", patch={"weapons": [axe | {"damage": 5}], "money": 8, "items": [rope]})
        with pytest.raises(Refused, match=r"so überschreiben: Axt, Schaden 5 → 7\.$") as refused:
            table.do("character.edit", edit)
        assert (refused.value.field, refused.value.retry) == ("weapons.Axt.damage", {"keep": "mine"})
        table.do("character.edit", edit, keep=keep)
        sheet = table.view("ikit")["sheet"]
        assert sheet["weapons"] == [axe | {"damage": damage, "penetration": 1}]
        assert (sheet["money"], sheet["items"]) == (13, [rope | {"count": 2}])


@pytest.mark.parametrize(
    "bad", [{"items": 5}, {"items": [{"name": 5}]}, {"skills": []}, {"skill_ids": 1, "skills": {}}]
)
def test_an_unsound_base_or_patch_is_refused(bad):
    table = local_party()
    good = {
        field: {"Tanzen": "x"} if field == "skill_ids" else {"Tanzen": 2} if field == "skills" else [] for field in bad
    }
    for edit in ({"patch": bad}, {"patch": good, "base": bad}, {"patch": bad | {"level": 3}, "base": {"level": 2}}):
        with pytest.raises(Refused, match="invalid"):
            table.do("character.edit", edit, id="ikit")


def test_card_words_a_players_edit_as_the_editor_does():
    table = local_party()
    weapons = [
        {"name": "Schwert", "skill": "Schwerter", "damage": 9},
        {"name": "Dolch", "skill": "Dolche", "damage": 2},
    ]
    patch = {"name": "Iki", "attributes": {"gew": 5}, "weapons": weapons, "dark_vision": True}
    assert told(table.do("character.edit", id="ikit", patch=patch, user="anna")).splitlines()[1:6] == [
        "Attribute, Gewandtheit 4 → 5",
        "Name Ikit → Iki",
        "Waffen: „Dolch“ kommt hinzu (Fertigkeit Dolche; Schaden 2)",
        "Schwert, Schaden Kör+2 → 9",
        "Sieht im Dunkeln nein → ja",
    ]


def test_null_clears_a_field():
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
