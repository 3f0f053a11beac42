"""The stash, buying and selling."""

import json

import pytest

from amyrith_service.rulesets.amyrith.rules.party.stash import MOST_PILES
from tests.rulesets.amyrith.cast import MAIL, button, text, told

CLUB = {"name": "Knüppel", "skill": "Hiebwaffen", "damage": 3, "price": 3}
CURSE = {"custom": [{"name": "Fluch", "secret": True, "rounds": 2, "changes": [{"on": "dice", "value": -1}]}]}
POTION = {"name": "Heiltrank", "price": 15, "use": {"heal": 4}}


def fell(table, id, **sheet):
    table.put(id, **{"weapons": [CLUB], "money": 5, **sheet})
    table.set("dead", id)


def things(table, user=None):
    return {thing["name"]: thing["count"] for thing in table.result("stash", user=user)["things"]}


def weapons(table, id):
    view = table.view(id)
    return view.get("secret", {}).get("whole", view).get("sheet", view["sheet"])["weapons"]


@pytest.fixture
def looted(table):
    fell(table, "a", armor=[MAIL], items=[{"name": "Ration", "count": 3}])
    fell(table, "b")
    table.do("stash.loot", targets=["a", "b"])
    return table


def test_the_card_that_ends_a_fight_gathers_what_a_player_may_see(table):
    fell(table, "a")
    fell(table, "unseen", hidden=True)
    fell(table, "bare", weapons=[], money=0)
    table.set("dead", "talula")
    table.do("combat.start", combat="c", characters=["ikit", "talula", "orc", "a", "unseen", "bare"])
    ended = table.do("combat.end", combat="c")
    assert button(ended["cards"][0], "stash.loot")["args"] == {"targets": ["a", "unseen"]}
    offer = button(table.seen_by("anna")["cards"][0], "stash.loot")
    assert offer["args"] == {"targets": ["a"]}
    assert told(table.do("stash.loot", offer["args"], user="anna")).count("Knüppel") == 1
    assert "nichts zu holen" in told(table.do("stash.loot", offer["args"]))


def test_things_arrive_unequipped_and_pile_again_without_their_numbers(looted):
    looted.do("stash.take", character="ikit", name="Knüppel", user="anna")
    looted.do("stash.take", character="ikit", name="Kettenhemd", user="anna")
    sheet = looted.view("ikit")["sheet"]
    taken = [(thing["name"], thing.get("equipped")) for thing in (*sheet["weapons"][2:], *sheet["armor"])]
    assert taken == [("Knüppel", False), ("Knüppel 2", False), ("Kettenhemd", False)]
    for name in ("Knüppel 2", "Knüppel"):
        looted.do("stash.put", character="ikit", name=name, user="anna")
    assert things(looted) == {"Knüppel": 2, "Ration": 3}
    assert looted.reloaded_items() == looted.items


def test_looting_for_oneself_wields_nothing_either(table):
    fell(table, "a")
    table.do("gear.loot", character="ikit", target="a")
    assert weapons(table, "ikit")[-1]["equipped"] is False


def test_the_slower_of_two_players_is_told_and_nothing_doubles(looted):
    looted.do("stash.take", character="ikit", name="Ration", count=2, money=10, user="anna")
    late = {"character": "talula", "user": "ben"}
    assert looted.refusal("stash.take", name="Ration", count=2, **late).retry == {"count": 1}
    assert looted.refusal("stash.take", name="Ration", money=1, **late).field == "money"
    assert looted.refusal("stash.take", **late).field == "money"
    looted.do("stash.take", name="Ration", **late)
    assert "schneller" in looted.refusal("stash.take", name="Ration", **late).message


def test_a_curse_stays_with_its_thing_and_reaches_no_player(table):
    fell(table, "a", weapons=[CLUB | {"effects": CURSE}])
    fell(table, "b")
    table.do("stash.loot", targets=["b", "a"], user="anna")
    seen = [table.seen_by("anna"), table.do("stash", character="ikit", user="anna"), table.snapshot("anna")]
    assert things(table, "anna") == {"Knüppel": 1, "Knüppel 2": 1}
    assert "Geheim: Fluch" in table.do("stash")["preview"]
    for command, id, user in [("take", "ikit", "anna"), ("put", "ikit", "anna"), ("take", "talula", "ben")]:
        name = next(name for name in things(table) if "2" in name) if command == "take" else "Knüppel 2"
        table.do(f"stash.{command}", character=id, name=name, user=user)
        seen += [table.seen_by(user), table.snapshot(user)]
    assert weapons(table, "talula")[-1]["effects"]["custom"][0]["name"] == "Fluch"
    assert "Fluch" not in json.dumps(seen)


def test_a_cursed_entry_is_bought_with_its_curse_and_without_a_word_of_it(table):
    table.do("library.put", category="weapon", entries=[CLUB | {"effects": CURSE}])
    table.do("money.add", character="ikit", amount=9)
    order = {"character": "ikit", "category": "weapon", "name": "Knüppel"}
    listed = table.do("shop", user="anna")
    table.do("gear.buy", user="anna", **order)
    assert "Fluch" in json.dumps(weapons(table, "ikit"))
    assert "Fluch" not in json.dumps([listed, table.seen_by("anna"), table.snapshot("anna")])


def test_the_stash_follows_the_library(table):
    table.do("library.put", category="poison", entries=[{"name": "Gift", "toxicity": 2}])
    table.do("library.put", category="weapon", entries=[CLUB | {"poison": "Gift"}])
    for id in "ab":
        fell(table, id, weapons=[CLUB | {"poison": "Gift"}])
    table.do("stash.loot", targets=["a", "b"])
    table.do("library.put", category="poison", entries=[{"name": "Sud", "toxicity": 2}], replaces="Gift")
    assert table.items["stash"][""].weapons[0].poison == "Sud"
    table.do("library.put", category="weapon", entries=[CLUB | {"price": 7}])
    table.do("gear.renew", category="weapon", name="Knüppel")
    assert table.result("gear.sell", name="Knüppel")["money"] == 7


def test_taking_the_loot_back_drops_what_was_built_on_it(looted):
    looting = len(looted.log)
    taking = looted.do("stash.take", character="ikit", name="Ration", user="anna")["seq"]
    assert looted.result("retract", seq=looting)["dropped"] == [taking]
    assert (things(looted), "items" in looted.view("ikit")["sheet"]) == ({}, False)
    assert looted.view("a")["sheet"]["money"] == 5


def test_putting_a_thing_in_outlasts_the_retraction_of_its_renaming(table):
    table.put("ikit", items=[{"name": "Seil"}])
    renaming = table.do("character.edit", id="ikit", patch={"items": [{"name": "Tau", "id": "Seil"}]})["seq"]
    table.do("stash.put", character="ikit", name="Tau")
    table.do("stash.take", character="talula", name="Tau")
    assert table.result("retract", seq=renaming)["dropped"] == []
    assert [item["name"] for item in table.view("talula")["sheet"]["items"]] == ["Seil"]


def test_a_full_stash_refuses_and_loses_nothing(table):
    fell(table, "a", weapons=[], items=[{"name": f"Ding {n}"} for n in range(MOST_PILES)])
    fell(table, "b")
    table.do("stash.loot", targets=["a"])
    refusal = table.refusal("stash.loot", targets=["b"])
    assert (refusal.code, refusal.field) == ("limit", "targets")


def test_the_gm_adds_a_find_and_a_player_discards_it(looted):
    looted.do("library.put", category="weapon", entries=[CLUB, CLUB | {"name": "Biss", "natural": True}])
    found = looted.do("stash.add", category="weapon", name="Knüppel", count=3, money=20)
    assert told(found) == "Gefunden: 3 × Knüppel und 20 Geld"
    assert (things(looted)["Knüppel"], looted.result("stash")["money"]) == (5, 30)
    assert looted.refusal("stash.add", category="weapon", name="Biss").reason == "gear.not_portable"
    assert looted.refusal("stash.add", money=1, user="anna").code == "forbidden"
    looted.do("stash.remove", name="Ration", count=2, user="anna")
    assert things(looted)["Ration"] == 1


def test_looting_stops_by_its_steps_before_it_has_stripped_a_crowd(table):
    for id in "abcdefgh":
        fell(table, id, items=[{"name": f"Ding {n}"} for n in range(200)])
    assert table.refusal("stash.loot", targets=list("abcdefgh"), user="anna").reason == "too_much_work"


def test_the_dead_and_onlookers_move_nothing(looted):
    looted.set("dead")
    for user in ("anna", "guest"):
        assert looted.refusal("gear.sell", name="Knüppel", user=user).code == "conflict"
        assert looted.refusal("stash.remove", name="Knüppel", user=user).code == "conflict"
        assert looted.refusal("stash.loot", targets=["a"], user=user).code == "conflict"
    assert looted.refusal("stash.take", character="ikit", money=1, user="anna").reason == "is_dead"


def test_a_sale_from_the_stash_cannot_be_kept_from_the_gm(looted):
    assert "verkauft" in told(looted.do("gear.sell", name="Knüppel", user="anna", visibility="self"))


def test_selling_rounds_the_whole_price_down_by_the_tables_option(looted):
    assert looted.refusal("gear.sell", name="Ration").reason == "shop.no_price"
    looted.do("table.configure", options={"sell_percent": 90})
    assert looted.result("gear.sell", name="Knüppel")["money"] == 5


def test_players_buy_what_has_a_price_and_only_where_there_is_a_shop(table):
    table.do("library.put", category="item", entries=[POTION, {"name": "Stock"}])
    table.do("money.add", character="ikit", amount=34)
    order = {"character": "ikit", "category": "item", "name": "Heiltrank", "user": "anna"}
    assert table.refusal("gear.add", **order).reason == "shop.buy_it"
    table.do("gear.add", **order | {"name": "Stock"})
    assert table.refusal("gear.buy", count=3, **order).field == "count"
    listed = text(table.do("shop", character="ikit", count=3, user="anna")["preview"])
    assert ("Ikit: 34" in listed, "Heilt 4" in listed, "Es fehlen 11" in listed, "Stock" in listed) == (1, 1, 1, 0)
    table.do("gear.buy", **order)

    table.do("shop.set", open=False)
    assert table.result("shop", user="anna")["wares"] == []
    assert table.refusal("gear.buy", **order).reason == table.refusal("gear.sell", **order).reason == "shop.closed"
    table.do("gear.buy", **order | {"user": None})
    assert table.view("ikit")["sheet"]["money"] == 4


@pytest.mark.parametrize("status", ["prone", "cover"])
def test_a_surprised_foe_is_not_looted_whatever_else_they_are(table, status):
    table.set("surprised", "orc")
    table.do("act", character="orc", action="lie" if status == "prone" else status)
    assert table.refusal("stash.loot", targets=["orc"], user="anna").reason == "gear.not_fallen"


def test_a_foe_who_has_not_fallen_after_all_keeps_only_their_own_things(table):
    fell(table, "a")
    table.put("b", weapons=[CLUB], money=7)
    blow = table.do("damage", target="b", amount=40)
    table.do("stash.loot", targets=["a", "b"], user="anna")
    table.do("stash.take", character="ikit", name="Knüppel", count=1, user="anna")
    corrected = table.do("retract", seq=blow["seq"], instead={"amount": 4})
    assert (corrected["result"]["dropped"], things(table), table.result("stash")["money"]) == ([], {}, 5)
    assert [len(weapons(table, id)) for id in ("ikit", "a", "b")] == [3, 0, 1]
    assert "Gruppenbeute: 12 → 5 Geld, „Knüppel“ 1 → 0" in told(corrected)
    assert "Kampf" not in told(corrected)


def test_taking_back_a_closed_shop_speaks_of_the_shop(table):
    assert "ob ein Händler da ist" in told(table.do("retract", seq=table.do("shop.set", open=False)["seq"]))


def test_what_befell_the_party_outlasts_the_retraction_of_one_hero(table):
    created = table.do("character.create", name="Cleo", user="cleo")
    cleo = created["result"]["who"]["id"]
    party = ["ikit", "talula", cleo]
    table.do("stash.add", money=30)
    table.do("stash.split", characters=party)
    table.do("xp.award", characters=party, amount=5)
    table.do("rest", characters=party, watches=party, hours=6)
    table.do("damage.each", targets=party, amount=2)
    alone = table.do("damage.each", targets=[cleo], amount=1)
    assert "each" not in table.do("retract.preview", seq=alone["seq"])["preview"]
    assert table.result("retract", seq=created["seq"])["dropped"] == [alone["seq"]]
    sheet = table.view("ikit")["sheet"]
    assert (sheet["money"], sheet["xp"], table.health(), table.snapshot()["clocks"]["time"]) == (15, 5, (12, 9), 21600)
