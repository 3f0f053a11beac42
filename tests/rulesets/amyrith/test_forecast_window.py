"""The forecast's window: it adds up to `forecast`, and starts anew only when it must."""

import html

import pytest

from amyrith_service.rulesets.amyrith.rules.forecast import window
from amyrith_service.rulesets.amyrith.rules.forecast.tally import share
from tests.rulesets.amyrith.cast import FIGHTER, Table

BANDIT = FIGHTER | {"name": "Räuber", "level": 0}


@pytest.fixture
def table(monkeypatch):
    for name, value in {
        "FIGHTS": 12,
        "FIRST_FIGHTS": 2,
        "CHART_FIGHTS": 2,
        "FIRST_CHART_FIGHTS": 1,
        "COMMANDS_PER_QUERY": 100,
    }.items():
        monkeypatch.setattr(window, name, value)
    table = Table()
    table.do("library.import", creature=[BANDIT], encounter=[{"name": "Furt", "creatures": {"Räuber": 2}}])
    return table


def ask(table, earlier=None, **args):
    return table.result("forecast.window", **args, **(earlier["resume"] if earlier else {}))


def finished(table, **args):
    result = ask(table, **args)
    assert result["unfinished"]
    while result["unfinished"]:
        result = ask(table, result, **args)
    return result


def test_its_figures_and_its_chart_are_those_of_the_query(table):
    result, heroes = finished(table, encounter="Furt"), ["ikit", "talula"]
    figures, whole = result["figures"], table.result("forecast", heroes=heroes, encounter="Furt", fights=12)
    assert figures["fights"] == 12
    assert 0 < whole["down"] < 1 or 0 < whole["win"] < 1
    for fact in ("win", "down", "death"):
        assert figures[fact]["value"] == pytest.approx(whole[fact])
    assert [hero["down"]["value"] for hero in figures["heroes"]] == [hero["down"] for hero in whole["heroes"]]
    assert sum(part["value"] for part in figures["outcomes"].values()) == pytest.approx(1)
    assert [point["count"] for point in result["chart"]] == [1, 2, 3, 4, 5]
    five = table.result("forecast", heroes=heroes, creatures={"Räuber": 5}, fights=2)
    assert result["chart"][-1]["wipe"]["value"] == five["wipe"]


def test_only_what_bears_on_the_fight_starts_it_anew(table):
    result = finished(table, encounter="Furt")
    table.do("time.set", seconds=0)
    table.do("time.set", seconds=600)
    table.do("check", character="ikit", check="Gew")
    table.do("damage", target="orc", amount=3)
    table.do("library.put", category="item", entries=[{"name": "Seil"}])
    assert ask(table, result, encounter="Furt") == result
    for command, args in [
        ("damage", {"target": "ikit", "amount": 3}),
        ("table.configure", {"options": {"severe_wounds": True}}),
        ("scene.set", {"light": "darkness"}),
        ("library.put", {"category": "creature", "entries": [BANDIT | {"level": 3}]}),
    ]:
        seq = table.do(command, args)["seq"]
        assert ask(table, result, encounter="Furt")["figures"]["fights"] < 12, command
        table.do("undo", seq=seq)


def test_plus_goes_on_from_the_chart_and_can_be_saved(table):
    result = finished(table, encounter="Furt")
    assert result["saving"] is None
    more = ask(table, result, encounter="Furt", **result["foes"][0]["more"])
    assert (more["foes"][0]["count"], more["figures"]["fights"] > 2) == (3, True)
    table.do("library.put", category="encounter", entries=[{"name": "Lager", "creatures": {"Räuber": 5}}])
    assert ask(table, encounter="Lager", **result["foes"][0]["more"])["foes"][0]["count"] == 5
    table.do("library.put", more["saving"])
    assert table.result("library.list", category="encounter")["entries"][0]["creatures"] == {"Räuber": 3}


def test_marked_characters_and_the_running_fight(table):
    marked = ask(table, foes=["orc", "ikit"], counts={"Orc": 3})
    assert [(foes["name"], foes["count"]) for foes in marked["foes"]] == [("Orc", 3)]
    for marks, heroes in [(["orc", "ikit"], ["ikit"]), (["orc"], ["ikit", "talula"]), (["ikit"], ["ikit", "talula"])]:
        figures = ask(table, foes=marks, creatures={"Räuber": 1})["figures"]
        assert [hero["who"]["id"] for hero in figures["heroes"]] == heroes
    table.do("combat.start", combat="c", characters=["ikit", "orc"])
    table.do("character.set", character="orc", tp=0, lp=0)
    running = ask(table, combat="c", heroes=["ikit", "talula"], encounter="Furt")
    assert (running["figures"]["win"]["value"], running["chart"]) == (1, [])
    assert running["foes"] == [{"name": "Orc", "count": 0}]


def test_the_running_fight_counts_no_old_death_and_says_when_it_is_over(table):
    table.do("combat.start", combat="c", characters=["ikit", "talula", "orc"])
    table.do("status.set", character="talula", status="dead")
    running = ask(table, combat="c")
    assert [hero["who"]["id"] for hero in running["figures"]["heroes"]] == ["ikit"]
    assert running["foes"] == [{"name": "Orc", "count": 1}]
    table.do("combat.end", combat="c")
    assert "ist vorbei" in table.do("forecast.window", combat="c")["preview"]


def test_an_empty_side_says_what_to_choose_and_players_get_nothing(table):
    assert "Wähle eine Begegnung" in table.do("forecast.window")["preview"]
    assert table.refusal("forecast.window", foes=["orc"], user="anna").code == "forbidden"


@pytest.mark.parametrize(
    ("counts", "sentence"),
    [
        ({"clean": 500}, "Die Gruppe siegt fast immer; niemand geht zu Boden."),
        (
            {"clean": 370, "costly": 120, "wipe": 10, "death": 125, "death:0": 110, "death:1": 30},
            "Die Gruppe siegt fast immer; in einem von vier Kämpfen stirbt jemand, meist Ikit.",
        ),
        (
            {"clean": 100, "hard": 300, "draw": 100, "down": 300, "down:0": 200, "down:1": 190},
            "Die Gruppe siegt in acht von zehn Kämpfen; in sechs von zehn Kämpfen geht jemand zu Boden.",
        ),
        ({"wipe": 490, "hard": 10, "death": 9}, "Die Gruppe siegt fast nie; in fast jedem Kampf gehen alle zu Boden."),
    ],
)
def test_the_sentence(table, counts, sentence):
    tallies = {key: counts | {"fights": 500} for key in ask(table, foes=["orc"])["resume"]["tallies"]}
    assert sentence in html.unescape(table.do("forecast.window", foes=["orc"], tallies=tallies)["preview"])


def test_the_interval_is_wilsons():
    assert [round(end, 4) for end in (share(0, 10).high, share(5, 10).low, share(50, 100).high)] == [
        0.2775,
        0.2366,
        0.5962,
    ]
