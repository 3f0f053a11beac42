import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amyrith_service.rules import Refusal
from amyrith_service.rules.names import fold
from amyrith_service.rulesets.amyrith.rules.notation import parse_check, parse_damage
from amyrith_service.table.commands.engine import Engine


@pytest.mark.parametrize(
    ("check", "attribute", "skill", "target"),
    [
        ("Gewandtheit(Athletik-3)", "gew", "Athletik", 3),
        ("Gewandheits(Athletiks)-Probe", "gew", "Athletik", 6),
        ("Fingerfertigkeit (Heilkunde Wunden -2)", "fin", "Heilkunde (Wunden)", 4),
        ("Fingerfertigkeits(Heilkunde Gift)-Probe", "fin", "Heilkunde (Gift)", 5),
        ("Charisma(Heilkunde (Krankheiten) -2)", "cha", "Heilkunde (Krankheiten)", 5),
        ("Aus(Belastbarkeit-3)-Probe", "aus", "Belastbarkeit", 2),
        ("Will(Belastbarkeit–1)", "wil", "Belastbarkeit", 4),
        ("Willenkraft(belastbarkeit)", "wil", "Belastbarkeit", 5),
        ("Willenskraft-Probe", "wil", None, 4),
        ("Wahrnehmungsproben", "wah", None, 4),
        ("Wah(Drogen&Gifte)", "wah", "Drogen & Gifte", 5),
        ("Wah(Drogen &amp; Gifte)", "wah", "Drogen & Gifte", 5),
        ("Reaktion(Akrobatik oder Athletik)", "rea", "Athletik", 6),
        ("Intelligenz / Willenskraft (Belastbarkeit)", "wil", "Belastbarkeit", 5),
        ("Kör.(BOEGEN + 2)", "koer", "Bögen", 7),
        ("Ko\u0308rperkraft(Bo\u0308gen—1)", "koer", "Bögen", 4),
        ("K&ouml;r(Schwerter)", "koer", "Schwerter", 6),
        ("\xa0agility（Athletik）-1", "gew", "Athletik", 5),
        ("gew(Athletik-3+1)", "gew", "Athletik", 4),
        ("gew(Erste-Hilfe-1)", "gew", "Erste-Hilfe", 3),
        ("gew(-3)", "gew", None, 1),
        ("gew()", "gew", None, 4),
        ("Gew +2", "gew", None, 6),
    ],
)
def test_a_check_is_read_as_people_write_it(table, check, attribute, skill, target):
    result = table.result("check", character="ikit", check=check)
    assert (result["trial"]["attribute"], result["trial"]["skill"], result["target"]) == (attribute, skill, target)


@pytest.mark.parametrize(
    ("check", "meant"),
    [
        ("Gew(Atletik-3)", "Gewandtheit(Athletik-3)"),
        ("Gewantheit(Athletik)", "Gewandtheit(Athletik)"),
        ("Gew(Athletiks)", "Gewandtheit(Athletik)"),
        ("Rea(Atletik oder Reiten)", "Reaktion(Athletik oder Reiten)"),
    ],
)
def test_a_typo_gets_a_suggestion_that_works(table, check, meant):
    refusal = table.refusal("check", character="ikit", check=check)
    assert (refusal.code, refusal.field, refusal.retry) == ("invalid", "check", {"check": meant})
    assert table.result("check", character="ikit", **refusal.retry)["trial"]["rank"] == 2


def test_a_suggestion_for_one_side_keeps_the_rest_of_it(table):
    a, b = {"character": "ikit", "check": "Gew"}, {"character": "orc", "check": "Gew(Atletik)"}
    refusal = table.refusal("opposed", a=a, b=b)
    assert (refusal.field, refusal.retry) == ("b.check", {"b": b | {"check": "Gewandtheit(Athletik)"}})


def test_untrained_says_that_a_near_miss_is_meant(table):
    assert table.result("check", character="ikit", check="Gew(Atletik)", untrained=True)["target"] == 4


@pytest.mark.parametrize("check", ["(Athletik)", "Gew(Athletik", "Gew)(", "Gew(Athletik-)", "Gew(A)(B)", "Gew(A-101)"])
def test_nonsense_is_refused(table, check):
    assert table.refusal("check", character="ikit", check=check).field == "check"


PIECES = ["Gew", "Kör.", "Wille", "(", ")", "-", "−", "+", " ", "/", "3", "99", "²", "٣", "s", "-Probe", " oder ", "&"]


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.one_of(st.text(max_size=300), st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join)))
def test_any_text_is_read_or_refused(written):
    formula = parse_damage(written)
    assert formula is None or formula.attribute or formula.bonus >= 0
    try:
        notation = parse_check(written)
    except Refusal as refusal:
        assert refusal.code == "invalid"
    else:
        assert notation.attributes
        assert abs(notation.modifier) <= 100


@pytest.mark.parametrize("number", ["4²", "4₂", "4②", "²", "4½", "4 2"])
def test_no_notation_reads_a_raised_digit_or_two_numbers_as_one(table, number):
    for damage in (number, f"Kör+{number}", f"Kör*{number}"):
        weapon = {"name": "Axt", "skill": "Äxte", "damage": damage}
        assert table.refusal("character.put", id="ikit", name="Ikit", weapons=[weapon]).reason == "damage_unreadable"
    for check in (f"Gew(Athletik-{number})", f"Gew(Reiten+{number})", f"Gew-{number}", f"Gew +{number} Würfel"):
        assert table.refusal("check", character="ikit", check=check, untrained=True).code == "invalid"
    for line in ("+{} Würfel", "+{} Gew", "+1 Gew, {} Runden", "{} Schaden pro Runde"):
        assert table.refusal("effect.add", targets=["ikit"], effect=f"Segen: {line.format(number)}").code == "invalid"
    for text in ("Schaden {}", "Schaden 3 DS {}", "Sturz {} m", "Gift {}"):
        assert table.refusal("danger", targets=["ikit"], text=text.format(number)).field == "text"


def test_damage_that_only_an_earlier_release_read_is_kept_until_it_is_typed_anew(table):
    sheet = {
        "weapons": [
            {"name": "Axt", "skill": "Äxte", "damage": "Kör+42"},
            {"name": "Keule", "skill": "Keulen", "damage": 3},
        ]
    }
    table.do("character.put", sheet, id="ork", name="Ork")
    table.do("library.save", character="ork", name="Ork")
    table.stored = {key: data.replace(b"+42", "+4²".encode()) for key, data in table.stored.items()}
    table.engine = Engine(table.ruleset, table.engine.head, table.stored)

    assert "4²" in str(table.do("library.list", category="creature")["result"])
    table.do("character.restore", id="copy", view=table.view("ork"))
    assert table.view("copy")["sheet"] == table.view("ork")["sheet"]
    attack = {"attacker": "copy", "target": "ork", "weapon": "Axt", "untrained": True}
    assert table.refusal("attack", **attack).reason == "damage_unreadable"
    table.do("attack", attack | {"weapon": "Keule"})
    base = {"weapons": table.view("copy")["sheet"]["weapons"]}
    table.do("character.edit", id="copy", base=base, patch={"weapons": [base["weapons"][0] | {"damage": "Kör+4"}]})
    table.do("attack", attack)


def test_wide_digits_are_digits_and_a_name_matches_with_a_raised_one():
    assert parse_damage("Kör＋１２").bonus == 12
    assert fold("Plane 4 m²") == fold("plane 4 m2")
