import json

import pytest

from tests.rulesets.amyrith.cast import MAIL, Table, button, text, told

STRIKE = {"attacker": "orc", "target": "ikit", "weapon": "Schwert"}
PLATE = {"name": "Platte", "kind": "worn", "physical": 5, "class": "heavy", "encumbrance": 2}


def test_initiative_counts_level_reaction_armour_and_frost(table):
    table.put("ikit", armor=[MAIL, PLATE], level=3)
    table.put("talula", armor=[PLATE])
    table.put("orc", attributes={"rea": 5}, action_points=3)
    table.set("frostbitten", "talula")
    order = table.result("initiative", characters=["ikit", "talula", "orc"], dice=[8, 2, 3])["order"]
    assert [(entry["who"]["id"], entry["value"], entry["tracker"], entry["steps"]) for entry in order] == [
        ("orc", 9, 9.05, [9, 5, 3]),
        ("ikit", 9, 9.02, [9, 5]),
        ("talula", 1, 1.02, [1]),
    ]


def test_the_card_says_why_seven_became_four(table):
    table.put("ikit", armor=[MAIL])
    card = told(table.do("attack", **STRIKE, defense="none", dice=[2, 3, 4, 9]))
    assert "Schaden 7 = 3 Körperkraft + 2 Schwert + 2 besser getroffen" in card
    assert "Erlitten 4 = 7 Schaden − 3 Kettenhemd" in card


def test_a_parry_ignores_encumbrance_and_a_botched_one_turns_a_miss_into_a_hit(table):
    table.put("ikit", armor=[MAIL])
    result = table.result("attack", **STRIKE, defense={"kind": "parry"}, dice=[9, 9, 9, 9, 12, 12, 9, 9])
    assert (result["defense"]["target"], result["hit"], result["damage"]["amount"]) == (6, True, 6)


def test_a_helpless_target_rolls_no_defence(table):
    table.set("surprised")
    result = table.result("attack", **STRIKE, defense={"kind": "dodge"}, dice=[2, 9, 9, 9])
    assert (result["defense_kind"], "defense" in result, table.health()) == ("helpless", False, (14, 4))


def test_only_ranged_attacks_are_harder_on_the_prone(table):
    table.set("prone")
    targets = [table.result("attack", **STRIKE | {"weapon": name})["attack"]["target"] for name in ("bogen", "Schwert")]
    assert targets == [3, 6]


def test_weapon_damage_uses_the_current_strength(table):
    table.set("shocked", "orc")
    assert table.result("attack", **STRIKE, defense="none", dice=[2, 9])["damage"]["amount"] == 3


def test_panic_forbids_attacking_but_not_defending(table):
    table.set("panicked", "orc")
    table.set("panicked")
    assert table.refusal("attack", **STRIKE).reason == "unable.panicked"
    assert table.result("attack", **STRIKE, overrule=True, defense={"kind": "dodge"})["defense"]["dice"]


def test_a_waiting_attack_is_answered_once_by_its_target(table):
    pending = table.result("attack", **STRIKE, dice=[2, 3, 4, 9])["pending"]
    assert table.items == table.reloaded_items()
    assert table.snapshot("ben")["prompts"] == {}
    actions = table.snapshot("anna")["prompts"][pending]["actions"]
    assert [action["label"] for action in actions[:3]] == ["Parade 37\xa0%", "Ausweichen 10\xa0%", "Keine Abwehr"]
    assert table.refusal("defend", **actions[1]["args"], user="ben").code == "forbidden"
    result = table.result("defend", **actions[1]["args"], dice=[2, 9, 9, 9])
    assert (result["attack"]["dice"], result["damage"]["taken"]) == ([2, 3, 4, 9], 6)
    assert table.refusal("defend", **actions[0]["args"], user="anna").code == "conflict"
    assert table.refusal("defend", pending="nothing", defense="none").code == "not_found"


@pytest.mark.parametrize("way", ["cancel", "remove"])
def test_a_waiting_attack_can_be_withdrawn(table, way):
    pending = table.result("attack", **STRIKE, dice=[2, 9, 9, 9])["pending"]
    table.do("attack.cancel", pending=pending) if way == "cancel" else table.do("character.remove", id="orc")
    assert table.snapshot()["prompts"] == {}
    assert table.refusal("defend", pending=pending, defense="none").code == "conflict"


@pytest.mark.parametrize("visibility", ["blind", "gm"])
def test_answering_a_secret_attack_shows_none_of_its_dice(table, visibility):
    pending = table.result("attack", **STRIKE, dice=[2, 3, 4, 9], visibility=visibility)["pending"]
    assert "am-die" not in table.snapshot("anna")["prompts"][pending]["html"]
    table.do("defend", pending=pending, defense="none", user="anna")
    event = table.seen_by("anna")
    assert (event.get("result") or None, event.get("cards") or None, table.health()) == (None, None, (7, 9))


@pytest.mark.parametrize(("answer", "told"), [("public", True), ("gm", False), ("blind", False)])
def test_a_whispering_attacker_learns_the_outcome_unless_the_defence_is_secret_too(table, answer, told):
    table.put("orc", owners=["ben"])
    pending = table.result("attack", **STRIKE, modifier=8, bonus_dice=20, user="ben", visibility="gm")["pending"]
    table.do("defend", pending=pending, defense="none", user="anna", visibility=answer)
    assert ("result" in table.seen_by("ben"), "result" in table.seen_by("anna")) == (told, False)


def test_a_hidden_attacker_stays_unnamed(table):
    table.put("orc", hidden=True)
    pending = table.result("attack", **STRIKE, dice=[2, 9, 9, 9])["pending"]
    frames = [table.seen_by("anna"), table.snapshot("anna")]
    table.do("defend", pending=pending, defense="none", user="anna")
    assert "orc" not in json.dumps([*frames, table.seen_by("anna")]).lower()


def test_damage_can_wait_for_the_gm():
    table = Table(confirm_damage=True)
    held = table.result("attack", **STRIKE, defense="none", dice=[2, 3, 4, 9])["held"]
    prompt = table.snapshot()["prompts"][held]
    assert (table.health(), table.snapshot("anna")["prompts"]) == ((14, 9), {})
    assert "7 Schaden" in text(prompt["html"])
    assert table.refusal("damage.apply", pending=held, user="anna").code == "forbidden"
    table.do("damage.apply", button(prompt, "damage.apply")["args"])
    assert table.health() == (7, 9)
    assert table.refusal("damage.apply", pending=held).code == "conflict"


def test_armour_is_chosen_once_a_round(table):
    table.put("ikit", armor=[MAIL, PLATE, {"name": "Schild", "kind": "magic", "thermal": 1}])
    table.round(1)
    table.do("armor.choose", character="ikit", worn="kettenhemd", user="anna")
    table.do("armor.choose", character="ikit", magic="Schild", user="anna")
    assert table.hit(4, type="thermal")["result"]["taken"] == 2
    assert table.refusal("armor.choose", character="ikit", worn="Platte").reason == "armor_chosen"
    table.round(2)
    assert table.view("ikit")["protection"]["worn"] == "Kettenhemd"
    assert table.result("armor.choose", character="ikit")["worn"] == "Platte"


@pytest.mark.parametrize(
    ("blow", "amount", "taken"),
    [({"material": "silber"}, 8, 5), ({"element": "fire"}, 7, 6), ({"element": "fire", "material": "Silber"}, 8, 7)],
)
def test_the_worst_weakness_raises_damage_before_armour(table, blow, amount, taken):
    table.put("ikit", armor=[MAIL], weaknesses=[{"material": "Silber"}, {"element": "fire", "factor": 1, "bonus": 3}])
    result = table.hit(4, **blow)["result"]
    assert (result["amount"], result["taken"]) == (amount, taken)


def test_other_players_learn_no_health(table):
    table.hit(16)
    assert "9 → 7 von 9" in told(table.seen_by("anna"))
    assert (table.seen_by("ben")["result"]["notes"], "von 9" in told(table.seen_by("ben"))) == ([], False)


def test_a_fall_meets_a_resistance(table):
    table.put("ikit", resistances=[{"type": "physical"}])
    assert "Sturz −" in told(table.do("fall", character="ikit", meters=4))
