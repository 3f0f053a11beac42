"""Dangers as a journal's links write them."""

import json

import pytest

from tests.rulesets.amyrith.cast import MAIL, Table, told

POISON = {"name": "Nachtschatten", "toxicity": 2, "hours": 2}
CURSE = {"name": "Fluch", "secret": True, "rounds": 9, "changes": [{"on": "dice", "value": -1}]}
PASS, FAIL = [2, 9, 9, 9], [9, 9, 9, 9]


def stocked():
    table = Table()
    table.put("ikit", armor=[MAIL])
    table.do("library.import", poison=[POISON], effect=[CURSE])
    return table


@pytest.fixture
def table():
    return stocked()


@pytest.mark.parametrize(
    ("text", "command", "args"),
    [
        ("Schaden 8", "damage", {"target": "ikit", "amount": 8}),
        ("schaden 8 Feuer", "damage", {"target": "ikit", "amount": 8, "element": "fire"}),
        ("Schaden 8 physisch, DS 2", "damage", {"target": "ikit", "amount": 8, "penetration": 2}),
        ("Damage 5 toxic", "damage", {"target": "ikit", "amount": 5, "type": "toxic"}),
        ("Sturz 6m", "fall", {"character": "ikit", "meters": 6}),
        (
            "Fall 12,5 m Wasser (Athletik)",
            "fall",
            {"character": "ikit", "meters": 12.5, "ground": "water", "skill": "Athletik"},
        ),
        ("Gift Nachtschatten", "poison", {"target": "ikit", "name": "Nachtschatten"}),
        ("Falle Gift 2", "poison", {"target": "ikit", "toxicity": 2}),
        ("Effekt Fluch", "effect.add", {"targets": ["ikit"], "effect": "Fluch"}),
        (
            "Effekt Rauch: -1 Würfel; 3 Runden",
            "effect.add",
            {"targets": ["ikit"], "effect": "Rauch: -1 Würfel; 3 Runden"},
        ),
    ],
)
def test_it_does_what_the_command_does(table, text, command, args):
    other, before = stocked(), table.view("ikit")
    dice = [2, 9] if "skill" in args else None
    table.do("danger", targets=["ikit"], text=text, dice=dice)
    other.do(command, args, dice=dice)
    assert table.view("ikit") == other.view("ikit") != before


def test_those_who_fail_or_cannot_act_take_all_of_it(table):
    table.do("status.set", character="orc", status="unconscious")
    trap = "Falle Gew(Athletik-2): Schaden 4; Gift Nachtschatten"
    event = table.do("danger", targets=["ikit", "talula", "orc"], text=trap, dice=PASS + FAIL)
    views = [table.view(id) for id in ("ikit", "talula", "orc")]
    lost = [[view[bar]["max"] - view[bar]["value"] for bar in ("tp", "lp")] for view in views]
    assert lost == [[0, 0], [4, 0], [0, 4]]
    assert [view["toxicity"]["load"] for view in views] == [0, 2, 2]
    assert "Entkommen: 1 von 3" in json.dumps(event)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Steinschlag", "danger.unreadable"),
        ("Falle Gew(Athletik)", "danger.unreadable"),
        ("Schaden 2W6", "danger.damage"),
        ("Schaden 1.000", "danger.damage"),
        ("Schaden 4 Feuer Kälte", "danger.damage"),
        ("Schaden 4; Bumm", "danger.damage"),
        ("Sturz tief", "danger.fall"),
        ("Gew: Sturz 6 km", "danger.fall"),
        ("Gew(Athletik+20): Gift Lotus", "library.no_entry"),
        ("Glück: Schaden 3", "no_attribute"),
    ],
)
def test_what_is_not_understood_whole_is_refused(table, text, reason):
    refusal = table.refusal("danger", targets=["ikit"], text=text)
    assert (refusal.reason, refusal.field) == (reason, "text")


@pytest.mark.parametrize("text", ["Gewandtheid: Gift Nachtschatten", "Gewandtheit: Gift Nachtschaten"])
def test_a_typo_gets_a_correction(table, text):
    assert table.refusal("danger", targets=["ikit"], text=text).retry == {"text": "Gewandtheit: Gift Nachtschatten"}


def test_players_set_none_off_and_learn_no_secret(table):
    assert table.refusal("danger", targets=["ikit"], text="Schaden 1", user="anna").code == "forbidden"
    table.do("library.put", category="poison", entries=[POISON | {"secret": True}])
    for text in ("Effekt Fluch", "Schaden 5; Effekt Fluch; Gift Nachtschatten"):
        table.do("danger", targets=["ikit", "talula"], text=text)
        told = json.dumps([table.seen_by("anna"), table.snapshot("anna"), table.do("log", user="anna")])
        assert "Fluch" not in told
        assert "Nachtschatten" not in told
        assert ("Gefahr" in told) == ("Schaden" in text)
    assert table.view("ikit", "anna")["tp"]["value"] == 12


def test_it_keeps_its_poison_when_a_renaming_is_taken_back(table):
    renamed = table.do("library.put", category="poison", entries=[POISON | {"name": "Lotus"}], replaces=POISON["name"])
    table.do("danger", targets=["ikit"], text="Gew: Gift Lotus; Sturz 4 m", dice=FAIL)
    tp = table.view("ikit")["tp"]
    table.do("retract", seq=renamed["seq"])
    view = table.view("ikit")
    assert (view["tp"], view["toxicity"]["ailments"][0]["name"]) == (tp, "Nachtschatten")


def test_the_card_has_the_values_after_the_last_consequence(table):
    said = told(table.do("danger", targets=["orc"], text="Sturz 4 m; Gift 1; Schaden 3; Gift 1; Schaden 2"))
    assert [line for line in said.splitlines() if line.startswith("TP")] == ["TP: 14 → 3 von 14"]
    assert "Toxische Belastung: 0 → 2" in said


@pytest.mark.parametrize(("meters", "tp"), [(0, 14), (0.5, 11)])
def test_only_a_fall_from_some_height_hurts(table, meters, tp):
    table.do("fall", character="orc", meters=meters)
    assert (table.health("orc")[0], list(table.statuses("orc"))) == (tp, ["prone"])


def test_an_antidote_tells_what_it_removed(table):
    table.do("danger", targets=["orc"], text="Gift 2")
    assert "Toxische Belastung −2" in told(table.do("detox.remedy", target="orc", amount=5))
    assert "−" not in told(table.do("detox.remedy", target="orc", amount=5))
