import json

import pytest

from tests.rulesets.amyrith.cast import FIGHTER, MAIL, told

HIT, MISS = [2, 9, 9, 9], [9, 9, 9, 9]
SWORD = FIGHTER["weapons"][0]
CROSSBOW = {"name": "Armbrust", "skill": "Bögen", "damage": 2, "ranged": True, "ammunition": "Bolzen", "reload": 3}
VENOM = {"name": "Sud", "toxicity": 3, "hours": 2, "attributes": {"gew": 1}}


def carried(table, field="items", id="ikit"):
    return {thing["name"]: thing.get("count") for thing in table.view(id)["sheet"].get(field, ())}


def attack(table, weapon, dice=HIT, **more):
    return table.do("attack", attacker="ikit", target="orc", weapon=weapon, defense="none", dice=dice, **more)


def test_items_pile_up_and_part_by_count(table):
    table.do("library.put", category="item", entries=[{"name": "Pfeil", "count": 20}])
    table.do("gear.add", character="ikit", category="item", name="pfeil", user="anna")
    table.do("gear.add", character="ikit", category="item", name="Pfeil", count=3)
    event = table.do("gear.give", character="ikit", to="talula", name="Pfeil", count=5, user="anna")
    assert (carried(table), carried(table, id="talula")) == ({"Pfeil": 18}, {"Pfeil": 5})
    assert "Erhält 5 × Pfeil" in told(table.seen_by("ben"))
    assert "Pfeil" not in json.dumps(table.seen_by("cleo", event["seq"]))
    assert table.refusal("gear.remove", character="ikit", name="Pfeil", count=19).retry == {"count": 18}
    table.do("gear.remove", character="ikit", name="Pfeil")
    assert carried(table) == {}


def test_a_second_weapon_gets_a_number_and_both_follow_the_library_when_told(table):
    table.do("library.put", category="weapon", entries=[SWORD])
    table.do("library.put", category="creature", entries=[{"name": "Wache", "weapons": [SWORD]}])
    table.do("gear.add", character="ikit", category="weapon", name="Schwert")
    table.do("gear.equip", character="ikit", name="Schwert 2", equipped=False)
    table.do("library.put", category="weapon", entries=[SWORD | {"damage": 9}])
    assert table.view("ikit")["sheet"]["weapons"][0] == SWORD
    table.do("gear.renew", category="weapon", name="Schwert")
    first, _, second = table.view("ikit")["sheet"]["weapons"]
    del second["id"]
    assert (first, second) == (SWORD | {"damage": 9}, SWORD | {"damage": 9, "name": "Schwert 2", "equipped": False})
    assert table.result("library.list", category="creature")["entries"][0]["weapons"] == [first]


def test_a_change_spares_what_only_looks_like_a_copy(table):
    table.do("library.import", {"weapon": [SWORD, SWORD | {"name": "Schwert 2"}], "item": [{"name": "Brief"}]})
    weapons, items = [SWORD | {"name": "Schwert 2", "damage": 1}], [{"name": "Brief 2", "count": 1, "notes": "Für Ben"}]
    table.put("ikit", weapons=weapons, items=items)
    table.do("gear.renew", category="weapon", name="Schwert")
    table.do("gear.renew", category="item", name="Brief")
    assert [table.view("ikit")["sheet"][field] for field in ("weapons", "items")] == [weapons, items]


def test_a_new_name_is_passed_on_too(table):
    table.put("ikit", weapons=[SWORD, SWORD | {"name": "Degen"}])
    table.do("gear.add", character="ikit", category="weapon", entry=SWORD)
    table.do("library.put", category="weapon", entries=[SWORD | {"name": "Degen"}])
    table.do("gear.renew", category="weapon", name="Degen", formerly="Schwert")
    assert list(carried(table, "weapons")) == ["Degen 2", "Degen", "Degen 3"]


def test_a_coating_belongs_to_the_copy(table):
    coated = SWORD | {"poison": "Sud", "doses": 2}
    table.put("ikit", weapons=[coated])
    table.do("library.save", character="ikit", category="weapon", name="Schwert")
    assert table.result("library.list", category="weapon")["entries"] == [SWORD]
    table.do("gear.renew", category="weapon", name="Schwert")
    assert table.view("ikit")["sheet"]["weapons"] == [coated]


def test_a_weapon_that_is_gone_needs_no_reloading(table):
    table.put("ikit", weapons=[CROSSBOW], items=[{"name": "Bolzen"}])
    table.do("combat.start", combat="c", characters=["ikit"], initiative={"ikit": 9})
    attack(table, "Armbrust", MISS)
    assert table.view("ikit")["saved"]["unloaded"] == {"Armbrust": 3}
    table.do("gear.remove", character="ikit", name="Armbrust")
    assert "unloaded" not in table.view("ikit")["saved"]


@pytest.mark.parametrize("back", ["undo", "retract"])
@pytest.mark.parametrize(
    ("command", "args", "says"),
    [
        ("gear.add", {"category": "item", "name": "Seil"}, "Erhält Seil"),
        ("gear.give", {"to": "talula", "name": "Schwert"}, "Gibt Schwert ab"),
        ("gear.remove", {"name": "Trank", "count": 2}, "Gibt 2 × Trank ab"),
        ("gear.equip", {"name": "Schwert", "equipped": False}, "Legt Schwert ab"),
        ("gear.use", {"name": "Trank"}, "Trank: noch 1"),
        ("gear.loot", {"target": "orc"}, "Erhält Schwert 2"),
        ("money.add", {"amount": -2}, "Geld 5 → 3"),
        ("money.give", {"to": "talula", "amount": 5}, "Geld 5 → 0"),
        ("character.advance", {"attribute": "aus", "cost": 4}, "EP 4 → 0"),
        ("xp.award", {"characters": ["ikit", "talula"], "amount": 3}, "EP 4 → 7"),
    ],
)
def test_each_is_one_event_with_a_card_and_is_taken_back(table, command, args, says, back):
    table.do("library.put", category="item", entries=[{"name": "Seil"}])
    table.put("ikit", items=[{"name": "Trank", "count": 2, "use": {"heal": 2}}], money=5, xp=4)
    table.set("unconscious", "orc", value=2)
    before = table.snapshot()["characters"]
    event = table.do(command, args if command == "xp.award" else args | {"character": "ikit"})
    assert says in told(table.seen_by("anna"))
    assert table.snapshot()["characters"] != before
    table.do(back, seq=event["seq"])
    assert table.snapshot()["characters"] == before


def test_what_is_not_equipped_neither_hinders_nor_serves(table):
    table.put("ikit", armor=[MAIL | {"equipped": False}], weapons=[SWORD | {"equipped": False}])
    assert table.result("initiative", characters=["ikit"], dice=[5])["order"][0]["value"] == 5 + 1 + 2
    assert table.refusal("attack", attacker="ikit", target="orc", weapon="Schwert").reason == "gear.unequipped"
    parry = table.result("attack", attacker="orc", target="ikit", weapon="Schwert", defense={"kind": "parry"})
    assert parry["defense"]["target"] == 4


def test_only_the_gm_brings_an_entry_from_elsewhere(table):
    args = {"character": "ikit", "category": "armor", "entry": MAIL | {"notes": "Rostig"}}
    assert table.refusal("gear.add", **args, user="anna").code == "forbidden"
    assert table.refusal("gear.add", **args | {"entry": {"name": "Helm"}}).field == "entry.kind"
    table.do("gear.add", args)
    assert table.view("ikit")["sheet"]["armor"] == [MAIL]


def test_a_secret_talent_from_the_library_stays_a_secret(table):
    table.do("library.put", category="talent", entries=[{"name": "Fluch", "secret": True}])
    assert "Fluch" in told(table.do("gear.add", character="ikit", category="talent", name="Fluch"))
    assert "Fluch" not in json.dumps([table.seen_by("anna"), table.snapshot("anna")])


def test_an_antidote_helps_before_its_healing_is_halved(table):
    table.do("library.put", category="poison", entries=[VENOM])
    table.put("talula", items=[{"name": "Theriak", "use": {"heal": 4, "detox": 3, "cures": "sud"}}])
    table.do("poison", target="ikit", name="Sud")
    table.hit(10)
    table.do("gear.use", character="talula", name="Theriak", target="ikit", user="ben")
    assert (table.health(), table.statuses(), table.view("ikit")["attributes"]["gew"]) == ((8, 9), {}, 4)


def test_the_library_gives_what_a_poison_or_a_drug_leaves_out(table):
    table.do("library.put", category="poison", entries=[VENOM])
    drug = {"name": "Harz", "kind": "mental", "level": 1, "carrier": "resin", "toxicity": 1}
    table.do("library.put", category="drug", entries=[drug])
    table.do("poison", target="orc", name="sud", hours=1)
    assert [(each["name"], each["seconds"]) for each in table.view("orc")["toxicity"]["ailments"]] == [("Sud", 3600)]
    table.put("ikit", items=[{"name": "Pfeife", "use": {"drug": "Harz"}}])
    table.do("drug.use", character="ikit", name="Harz", user="anna")
    table.do("gear.use", character="ikit", name="Pfeife", user="anna")
    assert (table.load(), table.view("ikit")["secret"]["addiction"]["substances"][0]["uses"]) == (2, 2)
    assert table.refusal("poison", target="orc", name="Unbekannt").code == "not_found"
    assert table.refusal("poison", target="orc").field == "toxicity"


def test_a_coating_lasts_for_its_hits(table):
    table.do("library.put", category="poison", entries=[VENOM | {"toxicity": 1}])
    table.put("ikit", items=[{"name": "Phiole", "use": {"poison": "Sud", "doses": 2}}])
    table.put("orc", attributes={"aus": 9, "koer": 9})
    table.do("gear.use", character="ikit", name="Phiole", weapon="Schwert", user="anna")
    loads = []
    for dice in (HIT, MISS, HIT, HIT):
        attack(table, "Schwert", dice)
        loads.append(table.load("orc"))
    assert (loads, table.view("ikit")["sheet"]["weapons"][0], table.load()) == ([1, 1, 2, 2], SWORD, 0)


def test_a_crossbow_is_reloaded_over_several_steps_and_only_in_a_fight(table):
    table.put("ikit", weapons=[CROSSBOW], items=[{"name": "Bolzen", "count": 9}])
    attack(table, "Armbrust", MISS)
    attack(table, "Armbrust", MISS)
    table.do("combat.start", combat="c", characters=["ikit"], initiative={"ikit": 9})
    attack(table, "Armbrust", MISS)
    for owed in (3, 2, 1):
        table.do("combat.next", combat="c")
        refused = table.refusal("attack", attacker="ikit", target="orc", weapon="Armbrust")
        assert f"noch {owed} AP" in refused.message
        table.do("gear.reload", character="ikit", weapon="Armbrust", user="anna")
        assert table.view("ikit")["action_points"]["ready"] == 0
    table.do("combat.next", combat="c")
    attack(table, "Armbrust", MISS)
    assert carried(table) == {"Bolzen": 5}
    table.do("combat.end", combat="c")
    assert "unloaded" not in table.view("ikit")["saved"]


def test_looting_takes_all_that_can_be_carried_in_one_event(table):
    claws = {"name": "Klauen", "skill": "Raufen", "damage": 3, "natural": True}
    hide = {"name": "Haut", "kind": "natural", "physical": 1}
    table.put("orc", weapons=[SWORD, claws], armor=[MAIL, hide], items=[{"name": "Zahn", "count": 2}], money=7)
    args = {"character": "ikit", "target": "orc", "user": "anna"}
    assert table.refusal("gear.loot", **args).code == "conflict"
    table.set("unconscious", "orc", value=2)
    before = table.items
    event = table.do("gear.loot", **args)
    assert "Gibt" not in told(event)
    assert ("Geld 0 → 7" in told(event), "Geld 7 → 0" in told(event)) == (True, False)
    assert table.view("orc")["sheet"].get("money", 0) == 0
    sheet = table.view("ikit")["sheet"]
    assert (sheet["money"], sheet["armor"], carried(table)) == (7, [MAIL | {"equipped": False}], {"Zahn": 2})
    assert list(carried(table, "weapons")) == ["Schwert", "Bogen", "Schwert 2"]
    assert (list(carried(table, "weapons", "orc")), list(carried(table, "armor", "orc"))) == (["Klauen"], ["Haut"])
    table.do("undo", seq=event["seq"])
    assert table.items == before
    assert ["nichts zu holen" in told(table.do("gear.loot", **args)) for _ in range(2)] == [False, True]
    table.set("asleep", "talula")
    assert table.refusal("gear.loot", **args | {"target": "talula"}).code == "conflict"


def test_money_changes_hands_and_never_goes_below_nothing(table):
    table.do("money.add", character="ikit", amount=10, user="anna")
    table.do("money.give", character="ikit", to="talula", amount=4, user="anna")
    assert [table.view(id)["sheet"]["money"] for id in ("ikit", "talula")] == [6, 4]
    assert table.refusal("money.add", character="ikit", amount=-7).code == "conflict"
    assert table.refusal("money.give", character="ikit", to="ikit", amount=1).field == "to"


def test_a_group_gets_xp_and_everyone_sees_who_advances(table):
    table.do("xp.award", characters=["ikit", "talula"], amount=30, reason="Der Ork")
    assert "+30 EP" in told(table.seen_by("ben"))
    table.hit(2)
    table.do("character.advance", character="ikit", attribute="koer", cost=25, user="anna")
    assert "Körperkraft 3 → 4" in told(table.seen_by("ben"))
    assert (table.view("ikit")["sheet"]["xp"], table.view("ikit")["tp"]) == (5, {"value": 14, "max": 16})
    assert "Schwerter 2 → 3" in told(table.do("character.advance", character="ikit", skill="schwerter"))


@pytest.mark.parametrize("args", [{"skill": "Reiten", "cost": 1}, {}])
def test_advancing_needs_a_value_and_its_xp(table, args):
    assert table.refusal("character.advance", character="ikit", **args).code in ("invalid", "conflict")
