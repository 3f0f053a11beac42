"""Things, skills and library entries stay themselves through a renaming, and only like things pile up."""

import json

import pytest

from tests.rulesets.amyrith.cast import FIGHTER, MAIL, told

HIT = [2, 9, 9, 9]
SWORD = FIGHTER["weapons"][0]
BOW = {"name": "Bogen", "skill": "Bögen", "damage": 2, "ranged": True, "ammunition": "Pfeil"}
WEAK, STRONG = ({"name": "Trank", "count": 4, "use": {"heal": heal}} for heal in (2, 8))
CURSE = {"custom": [{"name": "Fluch", "secret": True, "tick": {"every": "round", "loss": 1}}]}


def sheet(table, id="ikit"):
    return table.view(id)["sheet"]


def piles(table, id="ikit"):
    return {item["name"]: (item["count"], item.get("use", {}).get("heal")) for item in sheet(table, id)["items"]}


def renaming(table, field, old, new, **more):
    """The edit that an editor which is opened now will send."""
    seen = sheet(table)
    if field == "skills":
        id = seen.get("skill_ids", {}).get(old, old)
        patch = {"skills": {old: None, new: seen["skills"][old]}, "skill_ids": {new: id}}
        base = {"skills": {old: seen["skills"][old], new: None}, "skill_ids": seen.get("skill_ids", {})}
        return {"id": "ikit", "patch": patch, "base": base}
    rows = [row | {"name": new, "id": row.get("id", old), **more} if row["name"] == old else row for row in seen[field]]
    return {"id": "ikit", "patch": {field: rows}, "base": {field: seen[field]}}


def rename(table, *args, **more):
    return table.do("character.edit", renaming(table, *args, **more))


def rename_entry(table, category, old, new):
    entry = next(each for each in entries(table, category) if each["name"] == old)
    return table.do("library.put", category=category, entries=[entry | {"name": new}], replaces=old)


def entries(table, category):
    return table.result("library.list", category=category)["entries"]


def shoot(table, weapon="Bogen", attacker="ikit"):
    return table.do("attack", attacker=attacker, target="orc", weapon=weapon, defense="none", dice=HIT[:3])


def curses(table, id="ikit"):
    return [curse["carrier"] for curse in table.view(id).get("secret", {}).get("curses", ())]


@pytest.mark.parametrize(
    ("command", "args", "left"), [("gear.give", {"to": "talula", "count": 2}, 2), ("gear.use", {}, 3)]
)
@pytest.mark.parametrize("edit_first", [False, True])
def test_a_potion_is_renamed_while_it_is_used(table, command, args, left, edit_first):
    table.put("ikit", items=[WEAK])
    steps = [(command, args | {"character": "ikit", "name": "Trank"})]
    steps.append(("character.edit", renaming(table, "items", "Trank", "Elixier")))
    for step in reversed(steps) if edit_first else steps:
        table.do(*step)
    assert piles(table) == {"Elixier": (left, 2)}


def test_a_skill_is_renamed_while_it_is_advanced(table):
    table.put("ikit", xp=9)
    edit = renaming(table, "skills", "Schwerter", "Klingen")
    table.do("character.advance", character="ikit", skill="Schwerter", cost=4)
    table.do("character.edit", edit)
    now = sheet(table)
    assert (now["skills"]["Klingen"], "Schwerter" in now["skills"], now["xp"]) == (3, False, 5)
    assert table.refusal("character.advance", character="ikit", skill="Schwerter").retry == {"skill": "Klingen"}
    table.do("character.advance", character="ikit", skill="Schwerter", untrained=True)
    rename(table, "skills", "Schwerter", "Säbel")
    assert [sheet(table)["skills"][name] for name in ("Klingen", "Säbel")] == [3, 1]
    assert sheet(table)["weapons"][0]["skill"] == "Klingen"


def test_a_rank_is_edited_while_its_skill_is_renamed(table):
    rename(table, "skills", "Schwerter", "Klingen")
    table.do("character.edit", id="ikit", patch={"skills": {"Schwerter": 5}}, base={"skills": {"Schwerter": 2}})
    assert (sheet(table)["skills"]["Klingen"], len(sheet(table)["skills"])) == (5, len(FIGHTER["skills"]))


def test_what_names_a_skill_follows_it(table):
    bonus = [{"on": "target", "value": 1, "skill": "Schwerter"}]
    weapons = [SWORD, SWORD | {"name": "Säbel", "skill": "Athletik oder Schwerter"}]
    spells, talents = [{"name": "Klinge", "skills": ["Schwerter"]}], [{"name": "Fechter", "changes": bonus}]
    table.put("ikit", weapons=weapons, spells=spells, talents=talents)
    table.do("effect.add", targets=["ikit"], effect={"name": "Segen", "changes": bonus})
    before = table.target("Gew(Schwerter)")
    rename(table, "skills", "Schwerter", "Klingen")
    rename(table, "skills", "Klingen", "Fechten")
    assert (table.target("Gew(Fechten)"), before) == (8, 8)
    assert [weapon["skill"] for weapon in sheet(table)["weapons"]] == ["Fechten", "Athletik oder Fechten"]
    assert sheet(table)["spells"][0]["skills"] == ["Fechten"]


def test_state_follows_its_thing(table):
    bow = BOW | {"reload": 3, "poison": "Sud", "doses": 2, "effects": CURSE}
    table.do("library.put", category="poison", entries=[{"name": "Sud", "toxicity": 1}])
    table.put(
        "ikit",
        weapons=[bow],
        items=[{"name": "Pfeil", "count": 5}],
        armor=[MAIL, MAIL | {"name": "Wams", "physical": 1}],
    )
    table.do("armor.choose", character="ikit", worn="Wams")
    table.do("combat.start", combat="c", characters=["ikit"], initiative={"ikit": 9})
    shoot(table)
    rename(table, "weapons", "Bogen", "Armbrust", damage=3)
    rename(table, "items", "Pfeil", "Bolzen")
    rename(table, "armor", "Wams", "Weste")
    view = table.view("ikit")
    assert (view["saved"]["unloaded"], view["protection"]["worn"]) == ({"Armbrust": 3}, "Weste")
    assert [view["sheet"]["weapons"][0][field] for field in ("ammunition", "doses")] == ["Bolzen", 1]
    assert curses(table) == ["Armbrust"]


def test_a_new_thing_may_take_a_former_name(table):
    table.put("ikit", weapons=[SWORD | {"effects": CURSE}])
    table.do("character.edit", id="ikit", patch={"weapons": [SWORD, SWORD | {"name": "Zorn", "id": "Schwert"}]})
    assert curses(table) == ["Zorn"]
    ids = [weapon["id"] for weapon in sheet(table)["weapons"]]
    table.do("character.edit", id="ikit", patch={"weapons": [SWORD | {"name": "Zorn"}, SWORD]})
    assert ([weapon["id"] for weapon in sheet(table)["weapons"]], curses(table)) == (ids[::-1], ["Zorn"])
    assert ids[0] != ids[1]


def test_a_player_cannot_crowd_a_curse_out(table):
    table.put("ikit", weapons=[SWORD | {"effects": CURSE}])
    full = SWORD | {"effects": {"custom": [{"name": f"Glanz {n}"} for n in range(5)]}}
    assert table.refusal("character.edit", id="ikit", patch={"weapons": [full]}, user="anna").code == "invalid"


def test_the_card_of_a_players_edit_names_a_renaming_and_no_id(table):
    table.put("ikit", items=[WEAK])
    event = table.do("character.edit", renaming(table, "items", "Trank", "Elixier"), user="anna")
    assert told(event).splitlines()[1:] == ["Elixier, Name Trank → Elixier"]


@pytest.mark.parametrize("way", ["gear.give", "gear.loot"])
@pytest.mark.parametrize("theirs", [STRONG, WEAK | {"notes": "Bitter"}, WEAK | {"use": {"heal": 2, "effects": CURSE}}])
def test_unlike_items_stay_apart_and_like_ones_find_each_other(table, way, theirs):
    table.put("ikit", items=[WEAK])
    table.set("unconscious", "orc", value=9)
    for _ in range(2):
        table.put("orc", items=[theirs], weapons=[])
        if way == "gear.give":
            table.do(way, character="orc", to="ikit", name="Trank")
        else:
            table.do(way, character="ikit", target="orc")
    assert piles(table) == {"Trank": (4, 2), "Trank 2": (8, theirs["use"]["heal"])}
    assert curses(table) == (["Trank 2"] if "effects" in theirs["use"] else [])
    table.put("orc", items=[theirs])
    table.do("gear.give", character="ikit", to="orc", name="Trank 2")
    assert piles(table, "orc") == {"Trank": (12, theirs["use"]["heal"])}


def test_an_item_that_is_typed_in_while_an_unlike_one_arrives_stays_apart(table):
    table.put("ikit", items=[STRONG])
    table.do("character.edit", id="ikit", patch={"items": [WEAK]}, base={"items": None})
    assert piles(table) == {"Trank": (4, 8), "Trank 2": (4, 2)}


def test_a_looted_bow_shoots_the_arrows_that_got_a_number(table):
    table.put("ikit", weapons=[], items=[{"name": "Pfeil"}])
    table.put("talula", weapons=[BOW], items=[{"name": "Pfeil", "count": 3, "notes": "Schwarz"}])
    table.do("gear.loot", character="ikit", target="talula", overrule=True)
    table.do("gear.equip", character="ikit", name="Bogen", equipped=True)
    shoot(table)
    shoot(table)
    assert piles(table) == {"Pfeil 2": (2, None)}


def test_copies_follow_an_entry_through_two_renamings(table):
    arrows = [{"name": "Pfeil", "count": 5}]
    archer = {"name": "Schütze", "weapons": [BOW], "items": arrows}
    table.do("library.import", {"item": arrows, "weapon": [BOW], "creature": [archer]})
    table.put("ikit", weapons=[BOW], items=arrows)
    rename_entry(table, "item", "Pfeil", "Jagdpfeil")
    table.do("library.put", category="item", entries=[{"name": "Pfeil", "notes": "Ein anderer"}])
    rename_entry(table, "item", "Jagdpfeil", "Kriegspfeil")
    table.do("gear.renew", category="item", name="Pfeil")
    assert sheet(table)["items"] == arrows
    table.do("gear.renew", category="item", name="Kriegspfeil")
    shoot(table)
    assert piles(table) == {"Kriegspfeil": (4, None)}
    [archer], [bow] = entries(table, "creature"), entries(table, "weapon")
    links = [each["ammunition"] for each in (bow, archer["weapons"][0], sheet(table)["weapons"][0])]
    assert (links, archer["items"][0]["name"]) == (["Kriegspfeil"] * 3, "Kriegspfeil")


def test_a_bow_shoots_renamed_arrows_that_were_never_passed_on(table):
    table.do("library.put", category="item", entries=[{"name": "Pfeil", "count": 5}])
    table.put("ikit", weapons=[BOW])
    rename_entry(table, "item", "Pfeil", "Jagdpfeil")
    table.do("gear.add", character="ikit", category="item", name="Jagdpfeil")
    shoot(table)
    assert piles(table) == {"Jagdpfeil": (4, None)}


def test_a_copy_keeps_its_curse_and_the_name_that_its_owner_gave_it(table):
    table.put("ikit", weapons=[SWORD | {"effects": CURSE}])
    table.put("orc", spells=[{"name": "Licht", "skills": ["Magie"], "effects": CURSE}])
    rename(table, "weapons", "Schwert", "Zorn")
    spell = {"name": "Licht", "skills": ["Magie"], "cost": 2}
    table.do("library.import", {"weapon": [SWORD | {"damage": 9}], "spell": [spell]})
    table.do("gear.renew", category="weapon", name="Schwert")
    table.do("gear.renew", category="spell", name="Licht")
    assert (curses(table), sheet(table)["weapons"][0]["damage"]) == (["Zorn"], 9)
    assert table.view("orc")["secret"]["whole"]["sheet"]["spells"] == [spell | {"effects": CURSE}]


def test_a_copy_that_is_saved_under_its_own_name_belongs_to_that_entry(table):
    table.do("library.put", category="weapon", entries=[SWORD])
    rename(table, "weapons", "Schwert", "Zorn", damage=9)
    table.do("library.save", character="ikit", category="weapon", name="Zorn")
    table.do("gear.renew", category="weapon", name="Schwert")
    assert sheet(table)["weapons"][0]["damage"] == 9
    assert entries(table, "weapon") == [SWORD, SWORD | {"name": "Zorn", "damage": 9}]


def test_links_follow_a_renamed_poison_and_drug_although_others_take_their_names(table):
    drug = {"name": "Harz", "kind": "mental", "level": 1, "carrier": "resin", "toxicity": 1}
    items = [{"name": "Phiole", "use": {"poison": "Sud", "drug": "Harz"}}, {"name": "Kraut", "use": {"cures": "Sud"}}]
    table.do("library.import", {"poison": [{"name": "Sud", "toxicity": 1}], "drug": [drug], "item": items})
    table.put("ikit", items=items, weapons=[SWORD | {"poison": "Sud"}])
    table.do("poison", target="talula", name="Sud")
    rename_entry(table, "poison", "Sud", "Natternsud")
    rename_entry(table, "drug", "Harz", "Traumharz")
    table.do("library.import", {"poison": [{"name": "Sud", "toxicity": 9}], "drug": [drug | {"toxicity": 9}]})
    table.do("gear.use", character="ikit", name="Phiole")
    table.do("gear.use", character="ikit", name="Kraut", target="talula")
    assert (table.load(), "ailments" in table.view("talula")["toxicity"]) == (2, False)
    assert sheet(table)["weapons"][0]["poison"] == "Natternsud"
    assert entries(table, "item")[1]["use"] == {"poison": "Natternsud", "drug": "Traumharz"}


def test_a_creatures_weapon_follows_its_skill(table):
    table.do("library.put", category="creature", entries=[{"name": "Wache", **FIGHTER}])
    changed = {"name": "Wache", "weapons": [SWORD], "skills": {"Klingen": 2}, "skill_ids": {"Klingen": "Schwerter"}}
    table.do("library.put", category="creature", entries=[changed])
    assert entries(table, "creature")[0]["weapons"][0]["skill"] == "Klingen"


def test_an_id_gives_no_former_name_away(table):
    table.do("library.put", category="item", entries=[{"name": "Giftbecher"}])
    rename_entry(table, "item", "Giftbecher", "Wein")
    table.do("gear.add", character="ikit", category="item", name="Wein")
    read = [table.snapshot("anna"), table.do("library.list", category="item", user="anna")]
    assert "id" in sheet(table)["items"][0]
    assert "gift" not in json.dumps(read).lower().replace("(gift)", "").replace("& gifte", "")


def test_a_typed_value_leaves_the_rest_of_a_librarys_poison_or_drug(table):
    venom = {"name": "Sud", "toxicity": 1, "hours": 3, "kind": "disease", "checks": 2}
    drug = {"name": "Harz", "kind": "mental", "level": 1, "carrier": "resin"}
    table.do("library.import", {"poison": [venom], "drug": [drug | {"toxicity": 2}]})
    table.do("poison", target="orc", name="Sud", toxicity=2)
    [ailment] = table.view("orc")["toxicity"]["ailments"]
    assert (table.load("orc"), ailment["seconds"], ailment["kind"], ailment["checks"]) == (2, 10_800, "disease", 2)
    table.do("drug.use", drug | {"character": "ikit", "level": 2})
    assert table.load() == 2


@pytest.mark.parametrize(
    ("change", "tp", "lp", "load"),
    [({"tp": -2}, 5, 9, 0), ({"tp": 99, "lp": 99}, 14, 9, 0), ({"tp": -99, "lp": -1, "load": -1}, 0, 8, 0)],
)
def test_a_relative_change_stops_at_the_bounds(table, change, tp, lp, load):
    table.hit(7)
    table.do("character.set", change, character="ikit", relative=True)
    assert (table.health(), table.load()) == ((tp, lp), load)
    assert table.refusal("character.set", character="ikit", tp=-1).field == "tp"


def test_a_pile_stays_itself_when_its_first_part_is_taken_back(table):
    for giver in ("ikit", "talula"):
        table.put(giver, items=[{"name": "Pfeil", "count": 9}])
    first = table.do("gear.give", character="ikit", to="orc", name="Pfeil", count=2)
    table.do("gear.give", character="talula", to="orc", name="Pfeil", count=3)
    table.do("character.edit", id="orc", patch={"items": [{"name": "Pfeil", "count": 5, "notes": "Rot"}]})
    table.do("retract", seq=first["seq"])
    assert table.view("orc")["sheet"]["items"] == [{"name": "Pfeil", "count": 3, "notes": "Rot"}]


@pytest.mark.parametrize(("field", "name"), [("weapons", "Schwert"), ("armor", "Kettenhemd")])
@pytest.mark.parametrize("keep", ["mine", "theirs"])
def test_an_edit_does_not_bring_back_what_was_handed_over_meanwhile(table, field, name, keep):
    table.put("ikit", armor=[MAIL])
    edit = renaming(table, field, name, "Erbstück")
    edit["patch"]["notes"] = "Geerbt"
    table.do("gear.give", character="ikit", to="talula", name=name)
    left = sheet(table).get(field)
    table.do("character.edit", args=edit, keep=keep)
    assert (sheet(table).get(field), sheet(table)["notes"]) == (left, "Geerbt")
    refusal = table.refusal("character.edit", args=edit)
    assert refusal.code == "conflict"
    assert f"Nicht mehr auf dem Bogen: {name}." in refusal.message
    table.do("character.edit", edit | refusal.retry)


def test_a_single_item_that_is_renamed_while_it_is_handed_over_stays_one(table):
    table.put("ikit", items=[{"name": "Seil"}])
    edit = renaming(table, "items", "Seil", "Tau")
    table.do("gear.give", character="ikit", to="talula", name="Seil")
    table.do("character.edit", edit, keep="mine")
    assert not sheet(table).get("items")
