"""Making a hero, levels, and the sheet for paper."""

import json

import pytest

from tests.support.local import LocalTable, Refused

PLAN = {
    "species": "Varani",
    "attributes": {"aus": 4, "gew": 5, "koer": 3},
    "skills": {"Schwerter": 3, "Athletik": 1},
    "talents": ["Dicke Haut"],
    "weapons": ["Langschwert"],
    "armor": ["Lederwams"],
    "items": ["Proviant"],
}
CURSE = {"name": "Fluch", "secret": True, "changes": [{"on": "gew", "value": -2}]}


@pytest.fixture
def table():
    table = LocalTable()
    table.do("character.put", id="hero", name="Neu", owners=["anna"])
    return table


@pytest.fixture
def made(table):
    table.do("character.create", PLAN, character="hero", user="anna")
    return table


def refusal(table, command, *args, **more):
    with pytest.raises(Refused) as refused:
        table.do(command, *args, **more)
    return refused.value


def plan(table, **args):
    return table.do("character.plan", character="hero", user="anna", **args)


def due(table):
    return table.do("character.due", character="hero", user="anna")["result"]["level"]


def award(table, amount):
    return table.do("xp.award", characters=["hero"], amount=amount)


def test_a_player_fills_an_empty_sheet_in_one_event_that_can_be_taken_back(table):
    before = table.view("hero")
    event = table.do("character.create", PLAN, character="hero", name="Ikit", user="anna")
    view = table.view("hero")
    assert (view["name"], view["tp"], view["lp"]) == ("Ikit", {"value": 16, "max": 16}, {"value": 12, "max": 12})
    assert (view["protection"]["physical"], view["sheet"]["items"]) == (2, [{"name": "Proviant", "count": 5}])
    assert "9 von 20" in event["cards"][0]["html"]
    assert "Beispiel" not in json.dumps(view)
    assert "Schwerter" not in json.dumps(table.seen_by("ben"))
    assert refusal(table, "character.create", PLAN, character="hero", overwrite=True, user="anna").code == "conflict"
    table.do("undo", seq=event["seq"])
    assert table.view("hero") == before


def test_budgets_count_and_the_gm_sees_what_is_over(table):
    table.do("table.configure", options={"attribute_points": 5, "skill_points": 2})
    greedy = {"attributes": {"int": 9}, "skills": {"Athletik": 3}, "talents": ["Dicke Haut", "Adlerauge"]}
    card = table.do("character.create", greedy, character="hero", user="anna")["cards"][0]["html"]
    for line in ("Attributspunkte zu viel: 3", "Fertigkeitspunkte zu viel: 1", "Talente zu viel: 1", "Intelligenz 9 l"):
        assert line in card


def test_the_draft_shows_the_odds_that_the_hero_will_have(table):
    roll = plan(table, attributes=PLAN["attributes"], skills=PLAN["skills"])["result"]["roll"]
    table.do("character.create", PLAN, character="hero")
    odds = table.do("odds", character="hero", check="Gew(Schwerter)")["result"]
    assert (roll["pool"], roll["target"], roll["success"]) == (5, 7, odds["success"])


def test_a_species_changes_attributes_for_free_and_brings_its_traits(table):
    hide = {"name": "Schuppen", "kind": "natural", "physical": 1}
    species = {"name": "Echse", "attributes": {"aus": 2, "cha": -1, "wil": 1}, "dark_vision": True, "armor": [hide]}
    table.do("library.put", category="species", entries=[species | {"talents": [CURSE]}])
    draft = plan(table, species="Echse", attributes={"gew": 4})
    assert "Fluch" not in json.dumps(draft)
    assert draft["result"]["attributes"]["gew"] == 4
    event = table.do("character.create", character="hero", species="Echse", attributes={"aus": 6}, user="anna")
    view = table.view("hero")
    assert [view["base"][name] for name in ("aus", "cha", "wil")] == [8, 1, 6]
    assert view["sheet"]["dark_vision"]
    assert view["protection"]["physical"] == 1
    assert event["result"]["account"]["above_cap"] == {}
    assert "Fluch" in view["secret"]["effects"]
    assert "Fluch" not in json.dumps(table.seen_by("anna"))


def test_the_library_takes_the_place_of_the_examples_and_a_draft_outlives_an_entry(table):
    def weapons(**args):
        return [offer["thing"]["name"] for offer in plan(table, step="gear", **args)["result"]["lists"][0]["offers"]]

    axe = {"name": "Axt", "skill": "Äxte", "damage": 4}
    table.do("library.put", category="weapon", entries=[axe | {"name": "Geheim", "secret": True}])
    assert "Langschwert" in weapons()
    assert refusal(table, "character.create", character="hero", weapons=["Geheim"], user="anna").code == "not_found"
    table.do("library.put", category="weapon", entries=[axe])
    assert weapons() == ["Axt"]
    assert weapons(weapons={"Dolch": True}) == ["Axt", "Dolch"]
    assert {"Äxte", "Belastbarkeit"} <= {skill["name"] for skill in plan(table, step="skills")["result"]["skills"]}
    table.do("library.remove", category="weapon", name="Axt")
    result = plan(table, weapons={"Axt": True, "Dolch": True})["result"]
    assert (result["gone"], result["create"]["weapons"]) == (["Axt"], ["Dolch"])


def test_a_hero_keeps_their_gear_when_its_renaming_is_taken_back(table):
    axe = {"name": "Axt", "skill": "Äxte", "damage": 4}
    table.do("library.put", category="weapon", entries=[axe])
    renaming = table.do("library.put", category="weapon", entries=[axe | {"name": "Beil"}], replaces="Axt")
    table.do("character.create", character="hero", weapons=["Beil"], user="anna")
    table.do("retract", seq=renaming["seq"])
    assert [weapon["name"] for weapon in table.view("hero")["sheet"]["weapons"]] == ["Axt"]


def test_a_new_hero_starts_like_any_new_sheet(table):
    id = table.do("character.create", name="Joren")["result"]["who"]["id"]
    usual = table.do("describe")["result"]["new_sheet"]
    assert {name: table.view(id)["sheet"].get(name) for name in usual} == usual


def test_a_player_without_a_character_makes_one_but_no_second(table):
    assert refusal(table, "character.create", name=" ", user="ben").field == "name"
    id = table.do("character.create", PLAN, name="Joren", user="ben")["result"]["who"]["id"]
    assert table.view(id)["owners"] == ["ben"]
    assert refusal(table, "character.create", name="Noch einer", user="ben").code == "forbidden"
    assert refusal(table, "character.create", character="hero", user="ben").code == "forbidden"
    table.do("damage", target=id, amount=999)
    heir = table.do("character.create", PLAN, name="Erbin", user="ben")["result"]["who"]["id"]
    assert (table.view(heir)["owners"], table.view(id)["name"]) == (["ben"], "Joren")
    assert refusal(table, "character.create", name="Noch einer", user="ben").code == "forbidden"


def test_a_level_is_due_whatever_was_spent_and_one_event_raises_several_values(made):
    award(made, 15)
    made.do("character.advance", character="hero", skill="Athletik", cost=12, user="anna")
    assert due(made) is None
    assert "Stufe 2 ist fällig" in award(made, 7)["cards"][0]["html"]
    assert due(made) == 2
    chosen = {"attributes": {"koer": 1}, "skills": {"Schwerter": 2, "Reiten": 1}, "cost": 10}
    window = made.do("character.growth", chosen, character="hero", user="anna")
    assert "Ein Talent steht noch aus" in window["preview"]
    event = made.do("character.advance", window["result"]["advance"], user="anna")
    assert event["result"]["talent_due"]
    view = made.view("hero")
    assert (view["sheet"]["level"], view["tp"]["max"], view["sheet"].get("xp", 0)) == (2, 19, 0)
    assert view["sheet"]["skills"] == {"Schwerter": 5, "Athletik": 2, "Reiten": 1}
    made.do("character.advance", character="hero", talent="Adlerauge", user="anna")
    assert "steht noch aus" not in made.do("character.growth", character="hero")["preview"]
    award(made, 17)
    assert due(made) is None
    award(made, 1)
    assert due(made) == 3
    made.do("character.edit", id="hero", patch={"level": 3})
    assert due(made) is None
    made.do("character.edit", id="hero", patch={"xp": 0})
    award(made, 20)
    assert due(made) == 4


@pytest.mark.parametrize("args", [{"skill": "Atletik"}, {"skills": {"Atletik": 1}}])
def test_a_typo_spends_nothing(made, args):
    award(made, 5)
    refused = refusal(made, "character.advance", args, character="hero", cost=5)
    assert "Athletik" in refused.message
    assert made.view("hero")["sheet"]["xp"] == 5
    made.do("character.advance", refused.retry, character="hero", cost=5)
    assert made.view("hero")["sheet"]["skills"] == {"Schwerter": 3, "Athletik": 2}


@pytest.mark.parametrize("user", [None, "anna"])
def test_secrets_change_nothing_on_paper_whoever_prints(made, user):
    def printed():
        answer = made.do("character.print", character="hero", user=user)
        return answer["result"], answer["preview"]

    plain = printed()
    made.do("library.put", category="poison", entries=[{"name": "Schleichgift", "toxicity": 2, "secret": True}])
    sheet = made.view("hero")["sheet"]
    sword = sheet["weapons"][0]
    sword |= {"poison": "Schleichgift", "effects": sword["effects"] | {"custom": [CURSE]}}
    made.do("character.put", id="hero", name="Neu", weapons=[sword], talents=[*sheet["talents"], CURSE])
    made.do("effect.add", targets=["hero"], effect=CURSE | {"name": "Bann"})
    assert made.view("hero")["attributes"]["gew"] == 1
    assert printed() == plain
    assert refusal(made, "character.print", character="hero", user="ben").code == "forbidden"


def test_a_retraction_tells_an_attribute_once(table):
    raised = table.do("character.advance", character="hero", attribute="aus")
    assert table.do("retract.preview", seq=raised["seq"])["preview"].count("Ausdauer 2 → 1") == 1
