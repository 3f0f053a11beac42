"""The evening's recap: what it adds up, and what each reader gets of it."""

import json
import re

import pytest
from msgspec.structs import replace

from amyrith_service import catalog, limits, rulesets
from tests.support.local import LocalTable

BRENNA, JOREN, BANDIT, WOLF = (f"example-{name}" for name in ("brenna", "joren", "bandit", "wolf"))
DAY = 86_400


@pytest.fixture
def table():
    table = LocalTable("amyrith")
    owners = {BRENNA: ["anna"], JOREN: ["ben"]}
    for name, args in catalog.example_commands(table.ruleset, "de"):
        if name == "character.put":
            table.do(name, args | {"owners": owners.get(args["id"], []), "name": args["id"][8:].title()})
    return table


def recap(table, user=None, **args):
    return table.do("recap", args, user=user)["result"]


def text(table, user=None, **args):
    return " ".join(re.sub("<[^>]*>", " ", table.do("recap", args, user=user)["preview"]).split())


def gains(table, user=None, **args):
    return {each["name"]: (each["amounts"], each["things"]) for each in recap(table, user, **args)["gains"]}


def end_evening(table):
    table.log = [replace(record, at=record.at - DAY) for record in table.log]


def fight(table, rounds, *characters):
    for number in range(1, rounds + 1):
        table.do("combat.round", combat="c", round=number, characters=list(characters))
    table.do("combat.end", combat="c")


def test_an_evening_adds_up(table):
    table.do("character.edit", id=BANDIT, patch={"money": 30})
    table.do("time.pass", span=2 * DAY + 3 * 3600)
    fight(table, 3, BRENNA, JOREN, BANDIT)
    table.do("status.set", character=BANDIT, status="dead")
    table.do("status.set", character=JOREN, status="dying")
    table.do("status.clear", character=JOREN, status="dying")
    table.do("stash.loot", targets=[BANDIT])
    table.do("xp.award", characters=[BRENNA, JOREN], amount=5)
    table.do("character.set", character=BRENNA, lp=1, load=table.view(BRENNA)["toxicity"]["capacity"])
    told = text(table)
    for line in (
        "Vergangene Zeit: 2 Tage, 3 Stunden",
        "Brenna, Joren gegen Bandit (3 Runden)",
        "Verblutend: Joren",
        "Tot: Bandit",
        "Joren: +5 EP",
        "Gruppenbeute: +30 Geld, ",
        "Brenna: Verwundet, Vergiftet",
    ):
        assert line in told
    assert len(gains(table)["Gruppenbeute"][1]) == len(table.do("stash")["result"]["things"]) > 0


def test_what_was_taken_back_is_left_out_even_a_week_later(table):
    taken = [
        table.do("xp.award", characters=[BRENNA], amount=5)["seq"],
        table.do("status.set", character=JOREN, status="dead")["seq"],
        table.do("time.pass", span=DAY)["seq"],
    ]
    table.do("xp.award", characters=[BRENNA], amount=2)
    end_evening(table)
    for seq in reversed(taken):
        table.do("retract", seq=seq)
    for user in (None, "anna", "ben"):
        then, today = recap(table, user, earlier=1), recap(table, user)
        assert (then["seconds"], then["falls"]) == (0, [])
        assert gains(table, user, earlier=1) == {"Brenna": ({"xp": 2}, [])}
        assert (today["seconds"], today["gains"], today["has_earlier"]) == (0, [], True)


def test_a_player_reads_only_what_they_know(table):
    table.do("character.edit", id=WOLF, patch={"hidden": True})
    table.do("character.edit", id=BANDIT, patch={"alias": "Fremder"})
    fight(table, 1, BRENNA, BANDIT, WOLF)
    table.do("status.set", character=WOLF, status="dead")
    table.do("money.add", character=JOREN, amount=4711)
    table.do("xp.award", characters=[JOREN], amount=815, visibility="gm")
    table.do("xp.award", characters=[JOREN], amount=3)
    secrets = ("Wolf", "Bandit", "4711", "818")
    assert all(word in text(table) for word in secrets)
    for answer in (table.do("recap", user="anna"), table.do("recap", shared=True)):
        assert [word for word in (*secrets, "815", "wolf") if word in json.dumps(answer)] == []
        assert "Brenna gegen Fremder" in answer["preview"]
        assert "Joren: +3 EP" in answer["preview"]
    assert gains(table, "ben")["Joren"][0] == {"money": 4711, "xp": 818}


def test_spending_experience_and_editing_a_sheet_are_no_loot(table):
    table.do("xp.award", characters=[BRENNA], amount=5)
    table.do("character.advance", character=BRENNA, attribute="gew", cost=4)
    table.do("character.edit", id=BRENNA, patch={"money": 99, "items": [{"name": "Seil"}]})
    assert gains(table) == {"Brenna": ({"xp": 5}, [])}


def test_a_clocks_first_report_is_no_time_passed(table):
    table.do("time.set", seconds=1000 * DAY)
    table.do("time.set", seconds=1001 * DAY)
    assert recap(table)["seconds"] == DAY


def test_it_says_when_it_did_not_read_the_whole_evening(table, monkeypatch):
    assert not recap(table)["incomplete"]
    monkeypatch.setattr(limits, "RECAP_EVENTS", 2)
    assert "Der Anfang des Abends kann fehlen" in text(table)


@pytest.mark.parametrize("ruleset", ["amyrith", "swashbuckler", "threshold"])
@pytest.mark.parametrize("language", ["de", "en"])
def test_every_table_has_one(ruleset, language):
    table = LocalTable(ruleset, language)
    assert recap(table)["began"] is None
    for name, args in catalog.example_commands(rulesets.load(ruleset), language):
        table.do(name, args)
    assert recap(table)["began"] == 0


def test_a_creature_that_never_came_has_not_fallen(table):
    table.do("library.save", character=WOLF, name="Rudeltier")
    spawned = table.do("character.spawn", creature="Rudeltier", ids=["stray"])
    table.do("damage", target="stray", amount=500)
    retraction = table.do("retract", seq=spawned["seq"])
    assert recap(table)["falls"] == []
    table.do("retract", seq=retraction["seq"])
    removed = table.do("character.remove", id="stray")
    assert [fall["status"] for fall in recap(table)["falls"]] == ["dead"]
    table.do("retract", seq=removed["seq"])
    assert [fall["status"] for fall in recap(table)["falls"]] == ["dead"]
