"""A cell is understood whole, or refused by its row and column."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from amyrith_service.rules import Refusal
from amyrith_service.rules.library import Category
from amyrith_service.shelves import Copies
from amyrith_service.spreadsheets import values
from amyrith_service.spreadsheets.columns import copier, layouts
from amyrith_service.spreadsheets.values import Member
from tests.spreadsheets.formats import ALL, csv
from tests.spreadsheets.samples import entries, holds, places, read
from tests.support.local import LocalTable

NEEDED = {
    "weapon": {"Fertigkeit": "Äxte", "Schaden": "3"},
    "poison": {"Tox": "1"},
    "spell": {"Fertigkeit": "Magie"},
}
AXE = {"name": "Axt, groß", "skill": "Äxte", "damage": 5}


@pytest.fixture(scope="module")
def stocked():
    table = LocalTable()
    table.do(
        "library.import", weapon=[AXE, AXE | {"name": "Axt"}], item=[{"name": "Pfeil"}, {"name": "Nadel und Faden"}]
    )
    return table


def one_cell(category, header, text):
    others = {name: value for name, value in NEEDED.get(category, {}).items() if name != header.split()[0]}
    row = {"Name": "Ding", **others, header: text}
    return csv([list(row), list(row.values())])


@pytest.mark.parametrize(
    ("category", "header", "text", "expected"),
    [
        ("weapon", "Schaden (thermal)", "Kör+2", {"damage": "Kör+2", "type": "thermal"}),
        ("skill", "Attribut", "Gewandtheit", {"attribute": "gew"}),
        ("species", "Attribute", "Kör +1, Cha -1", {"attributes": {"koer": 1, "cha": -1}}),
        ("weapon", "Schaden (T)", "3 P", {"damage": 3, "type": "physical"}),
        ("weapon", "Schaden (P/T)", "3", {"damage": 3, "type": None}),
        ("weapon", "Fernkampf (ja/nein)", "ja", {"ranged": True}),
        ("weapon", "Nachladen", "2 AP", {"reload": 2}),
        ("weapon", "DS¹", "2", {"penetration": 2}),
        ("weapon", "Munition", "Keine", {"ammunition": None}),
        ("weapon", "Effekte", "keine", {"effects": None}),
        ("weapon", "Effekte", "Blutend 2 und Betäubt (1)", {"effects": {"bleeding": 2, "stunned": 1}}),
        ("item", "Anzahl (Stk.)", "3 Stück", {"count": 3}),
        ("item", "Gift", "Sud", {"use": {"poison": "Sud"}}),
        ("item", "Name", "Fass 1 m³", {"name": "Fass 1 m³"}),
        ("item", "Notizen (intern)", "nein¹", {"notes": "nein¹"}),
        ("effect", "Dauer (Runden)", "2 h", {"seconds": 7200, "rounds": None}),
        ("effect", "Dauer in Tagen", "1", {"seconds": 86_400}),
        ("effect", "Runden", "3 Runden", {"rounds": 3}),
        ("poison", "Dauer [min]", "90", {"hours": 1.5}),
        ("poison", "Dauer in Stunden", "3", {"hours": 3}),
        ("spell", "Fertigkeit", "Feuer / Eis oder Luft", {"skills": ["Feuer", "Eis", "Luft"]}),
        ("creature", "Fertigkeiten", "Lesen und Schreiben: 2", {"skills": {"Lesen und Schreiben": 2}}),
        ("creature", "Fertigkeiten", "Wissen (3. Reich) 2", {"skills": {"Wissen (3. Reich)": 2}}),
        ("creature", "Waffen", "Axt, groß, Axt", {"weapons": [{"name": "Axt, groß"}, {"name": "Axt"}]}),
        ("creature", "Inventar", "Nadel und Faden und 20x Pfeil", {"items": [{"count": 1}, {"count": 20}]}),
        ("creature", "Abwehr", "Keine", {"auto_defense": "none"}),
    ],
)
def test_a_cell_is_read_whole(stocked, category, header, text, expected):
    [entry] = entries(one_cell(category, header, text), category, stocked)
    assert holds(entry, expected), entry


@pytest.mark.parametrize(
    ("category", "header", "text", "says"),
    [
        ("weapon", "Name", "Pike¹", "„¹“"),
        ("weapon", "Fertigkeit", "Äxte*", "„*“"),
        ("weapon", "Schaden", "4 2", "nicht als Schaden"),
        ("weapon", "Schaden", "4&sup2", "„²“"),
        ("weapon", "Munition", "ja", "kein Name"),
        ("weapon", "Munition", "Pfeil (20)", "kein Name"),
        ("weapon", "Fertigkeit", "siehe Beil", "kein Name"),
        ("weapon", "Name", "#NV", "„#NV“"),
        ("effect", "Dauer", "2-3 Runden", "keine Dauer"),
        ("weapon", "Fernkampf", "ja?", "„?“"),
        ("weapon", "DS", "2 m", "keine Zahl"),
        ("weapon", "Notizen", "json:{", "beschädigt"),
        ("effect", "Dauer", "1.000 Runden", "keine Dauer"),
        ("effect", "Wirkung", "+2 Würfel gegen Untote", "gegen Untote"),
        ("effect", "Wirkung", "+999 Würfel", "zu große Zahlen"),
        ("spell", "Fertigkeit", "Feuer und Eis", "ein Name oder"),
        ("creature", "Fertigkeiten", "Äxte 2 Ausweichen 1", "mit Kommas"),
        ("creature", "Fertigkeiten", "Äxte ca. 3", "„ca.“"),
        ("creature", "Waffen", "Axt, " * 51, "höchstens 50"),
    ],
)
def test_a_cell_that_says_more_than_its_field_holds_is_refused(stocked, category, header, text, says):
    problems = read(one_cell(category, header, text), category, stocked).report.problems
    assert (places(problems), says in problems[0].message) == ([(2, header)], True), problems


@pytest.mark.parametrize(
    ("category", "header"),
    [
        ("spell", "Kosten (AP)"),
        ("weapon", "Schaden (zweihändig)"),
        ("poison", "Dauer (10 min)"),
        ("armor", "Rüstung (schwer)"),
    ],
)
def test_a_bracket_that_is_not_understood_is_refused(category, header):
    assert places(read(one_cell(category, header, "1"), category).report.problems) == [(1, header)]


@pytest.mark.parametrize("column", ["Name", "Notizen", "Anzahl", "Heilt", "Effekte", "Geheim"])
@pytest.mark.parametrize("value", ["{", "[1]", '{"a":1}', "-1.5"])
def test_an_exact_value_of_the_wrong_kind_is_refused_at_its_cell(column, value):
    file = one_cell("item", column, f"json:{value}").replace("\n", ";Gewicht\n")
    assert places(read(file, "item").report.problems) == [(2, column)]


# Each holds the number `{}`, and nothing that could be another value.
RIGHT = ["{}", "+{}", " {} ", "{},0", "{}.0", "{}\u200b", "\xa0{}"]
# Each says something else or more, so only a refusal is right, or the number itself where it is just annotated.
ANNOTATED = ["{}²", "¹{}", "{}₂", "{}①", "{}*", "{}†", "{}[1]", "{}^2", "{} (7)", "{}?", "7\u0336{}", "ca. {}", "{} kg"]
OTHER = ["{}-7", "{}–7", "{}/7", "{} 7", "{} bis 7", "{}½", "{},5", "{}.000", "{}W6", "{}%", ">{}", "{}\u0336", "{}+"]
FIELDS = [
    ("weapon", "Schaden", "{}", lambda n: {"damage": n}),
    ("weapon", "Schaden", "Kör+{}", lambda n: {"damage": f"Kör+{n}"}),
    ("weapon", "DS", "{}", lambda n: {"penetration": n}),
    ("weapon", "Effekte", "Blutend {}, Betäubt 1", lambda n: {"effects": {"bleeding": n, "stunned": 1}}),
    ("creature", "Fertigkeiten", "Äxte {} / Reiten 1", lambda n: {"skills": {"Äxte": n, "Reiten": 1}}),
    ("creature", "Inventar", "{} × Pfeil", lambda n: {"items": [{"name": "Pfeil", "count": n}]}),
    ("creature", "Inventar", "Pfeil ({})", lambda n: {"items": [{"name": "Pfeil", "count": n}]}),
    ("effect", "Dauer", "{} Runden", lambda n: {"rounds": n}),
    ("effect", "Dauer (Runden)", "{}", lambda n: {"rounds": n}),
    ("effect", "Wirkung", "+{} Würfel", lambda n: {"changes": [{"on": "dice", "value": n}]}),
]


@settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(FIELDS), st.sampled_from(RIGHT + ANNOTATED + OTHER), st.integers(2, 6), st.sampled_from(ALL))
def test_any_spelling_is_read_rightly_or_refused(stocked, field, spelling, number, write):
    category, header, pattern, meant = field

    def outcome(spelling):
        rows = [
            line.split(";") for line in one_cell(category, header, pattern.format(spelling.format(number))).splitlines()
        ]
        return read(write(rows), category, stocked)

    [plain], reading = outcome("{}").entries, outcome(spelling)
    assert holds(plain.data, meant(number))
    if reading.report.problems:
        assert [problem.column for problem in reading.report.problems] == [header]
    else:
        [entry] = reading.entries
        assert spelling not in OTHER
        assert str(entry.data).replace("+ ", "+") == str(plain.data)


def test_copies_that_no_table_could_hold_are_refused_before_one_is_built(monkeypatch):
    table = LocalTable()
    names = [f"D{number}" for number in range(199)]
    table.do("library.import", item=[{"name": name, "notes": "x" * 1000} for name in names])
    monkeypatch.setattr(Category, "normalised", lambda *_: pytest.fail("An entry was built"))
    with pytest.raises(Refusal) as refusal:
        read(csv([["Kreatur", "Inventar"], *([f"Händler {n}", ",".join(names)] for n in range(200))]), table=table)
    assert (refusal.value.code, refusal.value.reason) == ("limit", "sheet.too_much")


def test_a_map_of_library_names_and_a_unit_in_the_label_need_only_their_field(stocked):
    lookup = copier(layouts(stocked.ruleset, "de"), stocked.items["library"])
    stock, notation = Member("stock", {"type": "map", "key": {}}, ["Vorrat"]), Copies("weapon", counted=True)
    found = values.read(stock, notation, "3 × axt, Axt, groß", lookup)
    assert found == {"stock": {"Axt": 3, "Axt, groß": 1}}
    assert values.write(stock, notation, found["stock"], None) == "Axt × 3, Axt, groß"
    reach = Member("reach", {"type": "number", "fractions": True}, ["Reichweite in Metern"])
    assert values.read(reach, None, "1,5 m", lookup) == {"reach": 1.5}
