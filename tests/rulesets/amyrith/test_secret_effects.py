"""A secret effect's name reaches no player and nothing that Foundry stores."""

import json

import pytest

from amyrith_service.table.record import Reader
from tests.rulesets.amyrith.cast import FIGHTER, Table, told
from tests.rulesets.amyrith.test_effects import give

CURSE = {"name": "Fluch", "secret": True, "changes": [{"on": "dice", "value": -1}]}
BLADE = {"name": "Klinge", "skill": "Schwerter", "damage": 4}
CURSED_BLADE = BLADE | {"effects": {"custom": [CURSE]}}
POTION = {"name": "Trank", "count": 2, "use": {"heal": 1, "effects": {"custom": [CURSE]}}}


def within_reach(table):
    """All that Anna is sent, and the cards and views that the writer puts into Foundry."""
    anna = Reader("player", "anna")
    events = [table.seen_by("anna", seq) for seq in range(1, len(table.log) + 1)]
    cards = [card for event in table.result("log", limit=200)["events"] for card in event.get("cards", ())]
    lists = [table.do("library.list", category=each, reader=anna) for each in ("weapon", "item", "effect")]
    stored = [card for card in cards if not card.get("secret")]
    return json.dumps([events, table.snapshot("anna"), table.do("log", limit=200, reader=anna), lists, stored])


def curses(table, id="ikit"):
    return [(each["carrier"], each["name"]) for each in table.view(id).get("secret", {}).get("curses", ())]


def test_a_secret_effect_shows_only_to_the_gm(table):
    curse = {"tick": {"every": "round", "loss": 1}, "save": "Wil(-3)", "secret": True}
    give(table, "Fluch", ("dice", -1), ("physical", 1), **curse)
    table.put("ikit", talents=[{"name": "Fluchmal", "changes": [{"on": "target", "value": -1}], "secret": True}])
    check = table.do("check", character="ikit", check="Gew(Athletik)", user="anna")
    assert "Fluch: −1 Würfel" in told(check)
    assert "3 = 4 Gewandtheit − 1 Verfassung" in told(table.seen_by("anna"))
    table.hit(3)
    assert "Fluch: −1" in told(table.wait(18))
    seen = [table.seen_by("anna", seq) for seq in range(1, len(table.log) + 1)]
    odds = table.do("odds", character="ikit", check="Gew", user="anna")
    assert "Fluch" not in json.dumps([seen, odds, table.snapshot("anna")])
    # What the writer puts into Foundry is the view without `secret`, and the cards that are not.
    assert "Fluch" not in json.dumps([card for card in check["cards"] if not card.get("secret")])
    table.do("character.restore", id="ikit", view=table.view("ikit", "anna"))
    assert list(table.view("ikit")["secret"]["effects"]) == ["Fluch", "Fluchmal"]


def test_it_stays_secret_through_a_fight_undo_and_retraction(table):
    table.do("combat.start", combat="c", characters=["ikit", "orc"], initiative={"ikit": 9, "orc": 5})
    line = "Fluch: -1 Würfel, +1 Schaden, -2 Ini, +1 Schutz, 1 Verlust je Runde, Probe Wil(-9), 4 Runden, geheim"
    given = table.do("effect.add", targets=["ikit", "orc"], effect=line, keep=True)
    attack = table.do("attack", attacker="ikit", target="orc", weapon="Schwert", user="anna")
    table.do("defend", pending=attack["result"]["pending"], defense={"kind": "dodge"})
    hit = table.hit(3)
    table.round(3)
    table.do("undo", seq=table.do("effect.remove", character="ikit", name="Fluch")["seq"])
    for event in (hit, given):
        table.do("retract", seq=table.do("retract", seq=event["seq"])["seq"])
    table.do("combat.end", combat="c")
    assert "„Fluch“ endet" in told(table.do("rest", characters=["ikit"], hours=1))
    assert "Fluch" not in within_reach(table)


def test_a_cursed_weapon_or_item_works_unseen(table):
    table.do("library.put", category="item", entries=[POTION])
    table.do("gear.add", character="ikit", category="item", name="Trank")
    table.put("orc", weapons=[CURSED_BLADE])
    table.do("gear.give", character="orc", to="ikit", name="Klinge")
    assert table.view("ikit", "anna")["sheet"]["weapons"][-1] == BLADE
    table.do("gear.use", character="ikit", name="Trank", user="anna")
    table.do("attack", attacker="ikit", target="talula", weapon="Klinge", defense="none", dice=[2, 9, 9])
    assert [list(table.view(id)["secret"]["effects"]) for id in ("ikit", "talula")] == [["Fluch"]] * 2
    assert curses(table) == [("Klinge", "Fluch"), ("Trank", "Fluch")]
    table.do("effect.remove", character="ikit", name="fluch", carrier="Klinge")
    assert curses(table) == [("Trank", "Fluch")]
    assert table.refusal("effect.remove", character="ikit", name="Fluch", carrier="Klinge").code == "not_found"
    assert "Fluch" not in within_reach(table)


@pytest.mark.parametrize(
    ("weapons", "carriers"),
    [
        ([*FIGHTER["weapons"], BLADE | {"damage": 9}], ["Klinge"]),
        ([BLADE | {"name": "Zorn", "id": "Klinge", "damage": 1}], ["Zorn"]),
        (FIGHTER["weapons"][:1], []),
    ],
)
def test_a_curse_stays_on_a_weapon_that_its_player_edits(table, weapons, carriers):
    table.put("ikit", weapons=[CURSED_BLADE])
    table.do("character.edit", id="ikit", patch={"weapons": weapons}, user="anna")
    assert curses(table) == [(carrier, "Fluch") for carrier in carriers]
    assert "Fluch" not in within_reach(table)


def test_a_curse_is_restored_from_the_gm_s_view_and_outlasts_foundry_s(table):
    table.put("ikit", weapons=[CURSED_BLADE], items=[POTION])
    view, other = table.view("ikit"), Table()
    table.do("character.restore", id="ikit", view=table.view("ikit", "anna"))
    other.do("character.restore", id="copy", view=view)
    assert table.view("ikit") == other.view("copy") == view


@pytest.mark.parametrize("patch", [{"talents": [CURSE]}, {"weapons": [CURSED_BLADE]}, {"items": [POTION]}])
def test_a_player_hides_nothing_from_the_card_of_their_edit(table, patch):
    refusal = table.refusal("character.edit", id="ikit", patch=patch, user="anna")
    assert (refusal.code, [refusal.field]) == ("forbidden", list(patch))


HEXED = {"effects": {"custom": [CURSE]}}
CARRIERS = {
    "weapon": ("weapons", BLADE, CURSED_BLADE),
    "item": ("items", {"name": "Apfel", "count": 1}, {"name": "Apfel", "count": 1, "use": HEXED}),
    "spell": ("spells", {"name": "Licht", "skills": ["Magie"]}, {"name": "Licht", "skills": ["Magie"]} | HEXED),
    "maneuver": ("maneuvers", {"name": "Finte"}, {"name": "Finte"} | HEXED),
}


def whole_sheet(table, id="ikit"):
    view = table.view(id)
    return view.get("secret", {}).get("whole", view)["sheet"]


@pytest.mark.parametrize("id", ["ikit", "orc"])
@pytest.mark.parametrize("category", CARRIERS)
def test_whatever_carries_a_secret_effect_looks_as_it_would_without(table, category, id):
    field, plain, cursed = CARRIERS[category]
    table.do("library.put", category=category, entries=[cursed])
    table.put(id, **{field: []})
    table.do("gear.add", character=id, category=category, name=plain["name"])
    assert table.result("library.list", category=category, user="anna")["entries"] == [plain]
    assert (table.view(id)["sheet"][field], whole_sheet(table, id)[field]) == ([plain], [cursed])
    table.put(id, **{field: [plain]})
    assert curses(table, id) == [(plain["name"], "Fluch")]
    table.do("effect.remove", character=id, name="Fluch", carrier=plain["name"])
    assert "secret" not in table.view(id)
    assert "Fluch" not in within_reach(table)


def test_a_spell_s_odds_keep_its_secret_effect_from_the_caster(table):
    table.put("ikit", spells=[CARRIERS["spell"][2]])
    odds = {user: table.do("odds.cast", character="ikit", spell="Licht", user=user) for user in ("anna", None)}
    assert ["Fluch" in json.dumps(each) for each in odds.values()] == [False, True]


def test_a_spell_whose_upgrade_lengthens_a_secret_effect_can_still_be_edited_and_restored(table):
    spell = {"name": "Licht", "skills": ["Magie"], "upgrades": [{"name": "Länger", "rounds": 1}]}
    assert table.refusal("character.edit", id="ikit", patch={"spells": [spell]}).reason == "spell.nothing_to_lengthen"
    table.put("ikit", spells=[spell | {"effects": {"custom": [CURSE | {"rounds": 1}]}}])
    table.do("character.edit", id="ikit", patch={"spells": [spell | {"cost": 1}]}, user="anna")
    assert curses(table) == [("Licht", "Fluch")]
    Table().do("character.restore", id="copy", view=table.view("ikit", "anna"))


def test_a_secret_talent_stays_on_the_sheet_and_does_not_exist_for_its_player(table):
    table.put("ikit", talents=[CURSE])
    for name in ("Fluch", "Fluchh"):
        refusal = table.refusal("gear.remove", character="ikit", name=name, user="anna")
        assert (refusal.code, refusal.retry) == ("not_found", None)
    table.do("character.edit", id="ikit", patch={"talents": [{"name": "Fluch"}]}, user="anna")
    assert whole_sheet(table)["talents"] == [{"name": "Fluch"}, CURSE]
    table.do("gear.remove", character="ikit", name="Fluch", user="anna")
    assert whole_sheet(table)["talents"] == [CURSE]
    table.do("effect.remove", character="ikit", name="Fluch")
    assert "secret" not in table.view("ikit")


def test_the_gm_s_edit_removes_a_secret_only_if_they_saw_it(table):
    table.put("orc", talents=[CURSE], weapons=[CURSED_BLADE])
    hit = table.do("money.add", character="orc", amount=1)
    table.do("character.edit", id="orc", patch={"talents": None, "weapons": [BLADE]}, base={"weapons": [BLADE]})
    assert (whole_sheet(table, "orc")["talents"], curses(table, "orc")) == ([CURSE], [("Klinge", "Fluch")])
    table.do("character.edit", id="orc", patch={"talents": None}, base={"talents": [CURSE]})
    table.do("retract", seq=hit["seq"])
    assert ("talents" in whole_sheet(table, "orc"), curses(table, "orc")) == (False, [("Klinge", "Fluch")])


def test_an_open_and_a_secret_effect_of_one_name_tick_and_end_apart(table):
    for line in ("Segen: 1 Verlust je Stunde", "Segen: 2 Verlust je Stunde, geheim"):
        table.do("effect.add", targets=["ikit"], effect=line)
    table.do("time.pass", span=2 * 3600)
    assert [note["taken"] for note in table.seen_by("anna")["result"]["notes"] if "taken" in note] == [2]
    table.do("character.restore", id="ikit", view=table.view("ikit", "anna"))
    table.do("effect.remove", character="ikit", name="Segen", secret=True)
    assert (list(table.view("ikit")["effects"]), "secret" in table.view("ikit")) == (["Segen"], False)


def test_a_player_sends_no_secret_with_any_command(table):
    assert table.refusal("damage", target="ikit", amount=1, **HEXED, user="anna").code == "forbidden"
