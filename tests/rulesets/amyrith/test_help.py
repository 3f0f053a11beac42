"""The sentences that explain statuses and abbreviations, and the rounds that the dying have left."""

import json

import pytest

from amyrith_service.rulesets.amyrith.rules.statuses.status_table import STATUSES, Bite, StatusRule
from tests.rulesets.amyrith.cast import Table
from tests.support.local import LocalTable


def texts(table):
    catalog = table.do("describe")["result"]
    return {status["id"]: status.get("help") for status in catalog["statuses"]} | catalog["glossary"]


@pytest.mark.parametrize("ruleset", ["amyrith", "swashbuckler"])
@pytest.mark.parametrize("language", ["de", "en"])
def test_everything_has_a_finished_sentence(ruleset, language):
    found = texts(LocalTable(ruleset, language))
    assert found
    assert [id for id, text in found.items() if not text or "{" in text or ": ." in text] == []


def test_numbers_come_from_the_rule(monkeypatch):
    table = LocalTable()
    assert "−2 Körperkraft, −2 Gewandtheit" in texts(table)["shocked"]
    assert "Alle 3 Runden geht 1 LP" in texts(table)["dying"]
    monkeypatch.setitem(
        STATUSES, "dying", StatusRule(icon="", lasts="open", stacks="never", tick=Bite("life", 1, every=7))
    )
    assert "Alle 7 Runden" in texts(table)["dying"]


def test_sentences_follow_the_tables_options():
    table = LocalTable()
    assert "Abwehren kostet keinen" in texts(table)["AP"]
    table.do("table.configure", options={"defense_costs_point": True, "severe_wounds": True})
    assert "kostet auch jede Abwehr einen" in texts(table)["AP"]
    assert "−4 auf alle eigenen Proben" in texts(table)["dying"]


@pytest.mark.parametrize("below_zero", [0, 1, 2])
def test_the_dying_die_when_their_sheet_and_card_said(below_zero):
    table = LocalTable()
    table.do("character.put", id="ikit", name="Ikit", owners=["anna"], attributes={"aus": 2})
    table.do("combat.round", combat="c", round=1, characters=["ikit"])
    view = table.view("ikit")
    hit = table.do("loss", target="ikit", amount=view["tp"]["value"] + view["lp"]["value"] + below_zero, dice=[1])
    left = table.view("ikit", "anna")["death_in"]
    assert f"Tod in spätestens {left} Rd." in json.dumps(hit["cards"], ensure_ascii=False)
    # It would tell a companion the LP.
    assert "death_in" not in json.dumps(table.seen_by("ben"))
    assert "Tod in" not in json.dumps(table.seen_by("ben"))
    for ended in range(left):
        assert table.view("ikit")["death_in"] == left - ended
        table.do("combat.round", combat="c", round=ended + 2, characters=["ikit"])
    assert list(table.view("ikit")["statuses"]) == ["dead"]
    assert "death_in" not in table.view("ikit")


def test_death_is_explained_with_creatures_that_are_out_at_zero():
    helps = (Table(creatures_out_at_zero=on).result("describe")["statuses"][-1]["help"] for on in (False, True))
    assert ["schon auf 0" in help for help in helps] == [False, True]
