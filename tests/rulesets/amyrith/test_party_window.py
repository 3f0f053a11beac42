"""What each reader learns of the party."""

import json

import pytest

from amyrith_service import catalog
from tests.support.local import LocalTable

BRENNA, JOREN = "example-brenna", "example-joren"


@pytest.fixture
def table():
    table = LocalTable("amyrith")
    owners = {BRENNA: ["anna"], JOREN: ["ben"]}
    for name, args in catalog.example_commands(table.ruleset, "de"):
        if name == "character.put":
            table.do(name, args | {"owners": owners.get(args["id"], [])})
    return table


def heroes(table, user=None):
    return {hero["who"]["id"]: hero for hero in table.do("party", user=user)["result"]["heroes"]}


@pytest.mark.parametrize(
    ("command", "args", "health"),
    [
        ("status.set", {"status": "prone"}, "unhurt"),
        ("character.set", {"tp": 1}, "scratched"),
        ("character.set", {"lp": 1}, "wounded"),
        ("status.set", {"status": "dying"}, "dying"),
        ("status.set", {"status": "dead"}, "dead"),
    ],
)
def test_a_companion_shows_what_one_could_see(table, command, args, health):
    table.do(command, args, character=JOREN)
    joren = heroes(table, "anna")[JOREN]
    assert (joren["health"], joren["numbers"]) == (health, None)
    assert joren["statuses"] == list(table.view(JOREN)["statuses"])


def test_numbers_are_for_owners_and_the_gm(table):
    table.do("character.edit", id=JOREN, patch={"money": 4711, "xp": 815})
    for user, knows in ((None, True), ("ben", True), ("anna", False), ("guest", False)):
        answer = json.dumps(table.do("party", user=user))
        assert ("4711" in answer, "815" in answer) == (knows, knows)
    assert set(heroes(table)) == {BRENNA, JOREN}


def test_a_hidden_hero_is_left_out_and_an_alias_kept(table):
    table.do("character.edit", id=JOREN, patch={"hidden": True})
    table.do("character.edit", id=BRENNA, patch={"alias": "Die Fremde"})
    assert "joren" not in json.dumps(table.do("party", user="anna")).lower()
    preview = table.do("party", user="ben")["preview"]
    assert ("Joren" in preview, "Die Fremde" in preview, "Brenna" in preview) == (True, True, False)


def test_an_empty_party_says_who_would_belong_to_it():
    assert "Noch spielt niemand" in LocalTable("amyrith").do("party", user="anna")["preview"]
