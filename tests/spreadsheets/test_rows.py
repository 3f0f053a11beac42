"""Headers, subheadings, totals and merged cells mean the same in every format."""

import io

import pytest
from xlsxwriter import Workbook

from amyrith_service.spreadsheets.headers import Correction
from tests.spreadsheets.formats import ALL, MERGING, STYLING, Merged, Styled, csv, markdown, xlsx
from tests.spreadsheets.samples import entries, holds, places, read

HEAD = ["Rüstung", "P", "T"]
MAIL = {"name": "Brünne", "kind": "worn", "physical": 4, "thermal": 1}
HELMET = {"name": "Helm", "kind": "worn", "physical": 2, "thermal": 1}


def passed_over(reading, write):
    """Row numbers, not counting the rule of a Markdown table."""
    assert reading.report.problems == []
    return [remark.row - (write is markdown and remark.row > 1) for remark in reading.report.remarks]


@pytest.mark.parametrize("write", MERGING)
def test_a_merged_cell_holds_for_all_that_it_covers(write):
    rows = [[*HEAD, "Klasse"], ["Brünne", 4, 1, Merged("schwer", height=2)], ["Helm", Merged(2, width=2), None, None]]
    assert entries(write(rows)) == [MAIL | {"class": "heavy"}, HELMET | {"thermal": 2, "class": "heavy"}]


@pytest.mark.parametrize("write", MERGING)
def test_a_column_that_is_merged_throughout_is_one(write):
    rows = [[Merged("Rüstung", width=2), None, "P", "T"], [Merged("Brünne", width=2), None, 4, 1]]
    assert entries(write(rows)) == [MAIL]


@pytest.mark.parametrize("write", ALL)
@pytest.mark.parametrize(
    ("upper", "lower"),
    [
        ([Merged("Name", height=2), Merged("Schutz", width=2), None], [None, "P", "T"]),
        (["", Merged("Schutz", width=2), None], ["Rüstung", "physisch", "thermal"]),
        (["Rüstung", Merged("Werte", width=2), None], ["", "P", "T"]),
    ],
)
def test_a_header_of_two_rows_is_one(write, upper, lower):
    assert entries(write([upper, lower, ["Brünne", 4, 1]])) == [MAIL]


@pytest.mark.parametrize("write", ALL)
def test_a_second_row_of_units_belongs_to_the_header(write):
    rows = [["Gift", "Tox", "Dauer", "Gewicht"], ["", "", "(Tage)", "kg"], ["Sud", 1, 2, 3]]
    assert entries(write(rows)) == [{"name": "Sud", "toxicity": 1, "hours": 48, "notes": "Gewicht (kg): 3"}]


@pytest.mark.parametrize("write", ALL)
def test_rows_that_are_no_entries_are_named(write):
    rows = [
        [Merged("Unsere Kammer", width=3), None, None],
        HEAD,
        [Merged("Aus Metall", width=3), None, None],
        ["Brünne", 4, 1],
        ["Zwischensumme", 4, 1],
        HEAD,
        ["Kopfschutz", "", ""],
        ["Helm", 2, 1],
        ["Kittel", "-", "-"],
        ["Gesamt:", 6, 2],
        ["¹ nur in der Stadt", "", ""],
    ]
    reading = read(write(rows))
    assert [entry.data for entry in reading.entries] == [MAIL, HELMET, {"name": "Kittel", "kind": "worn"}]
    assert passed_over(reading, write) == [1, 3, 5, 6, 7, 10, 11]


@pytest.mark.parametrize("write", ALL)
def test_a_subheading_right_below_the_header_is_no_part_of_it(write):
    reading = read(write([["Gruppe", *HEAD], ["Aus Metall", "", "", ""], ["", "Helm", 2, 1]]))
    assert (reading.report.ignored, passed_over(reading, write)) == (["Gruppe"], [2])


@pytest.mark.parametrize("write", STYLING)
def test_a_name_alone_is_an_item_unless_it_is_set_off(write):
    rows = [["Gegenstand", "Anzahl"], [Styled("bold", "Werkzeug"), ""], ["Seil", ""], ["Essen:", ""], ["Brot", 2]]
    reading = read(write(rows))
    assert ([entry.name for entry in reading.entries], passed_over(reading, write)) == (["Seil", "Brot"], [2, 4])
    all_bold = [rows[0], [Styled("bold", "Seil"), ""], [Styled("bold", "Brot"), 2]]
    assert entries(write(all_bold)) == [{"name": "Seil", "count": 1}, {"name": "Brot", "count": 2}]


@pytest.mark.parametrize("write", STYLING)
def test_a_struck_out_entry_is_passed_over(write):
    reading = read(write([HEAD, [Styled("struck", "Alte Brünne"), 3, 1], ["Helm", 2, 1]]))
    assert ([entry.data for entry in reading.entries], passed_over(reading, write)) == ([HELMET], [2])


@pytest.mark.parametrize("write", ALL)
@pytest.mark.parametrize("cell", [Styled("raised", "2", "4"), Styled("struck", "3", "4"), Styled("struck", 4)])
def test_a_raised_or_struck_out_digit_is_refused(write, cell):
    [problem] = read(write([HEAD, ["Brünne", cell, 1]])).report.problems
    assert (problem.row, problem.column) == (3 if write is markdown else 2, "P")


@pytest.mark.parametrize("write", ALL)
@pytest.mark.parametrize("mark", ['"', "〃", "''", '-"-', "dito", "s. o."])
def test_a_ditto_mark_repeats_the_entry_above(write, mark):
    rows = [HEAD, ["Brünne", 4, 1], ["Helm", 2, mark], ["Kappe", mark, mark]]
    assert entries(write(rows)) == [MAIL, HELMET, HELMET | {"name": "Kappe"}]
    assert [problem.column for problem in read(write([HEAD, rows[2]])).report.problems] == ["T"]


@pytest.mark.parametrize("write", ALL)
@pytest.mark.parametrize("rows", [[["Seil", 1], ["Gift", 2], ["Zelt", 3]], [["Seil", "lang"], ["Zelt", "groß"]]])
def test_a_table_without_a_header_loses_no_row(write, rows):
    assert "fehlt die Spalte „Name“" in read(write(rows), "item").report.problems[0].message
    found = entries(write(rows), "item", corrections={0: Correction(columns={0: "name"})})
    assert found == [{"name": name, "count": 1, "notes": str(note)} for name, note in rows]


def test_the_gm_says_which_row_is_the_header_and_which_are_entries():
    said = Correction(columns={0: "name"}, header=1, rows={2: True, 3: False})
    reading = read("Ding;Info\nWerkzeug:;\nSeil;lang\nZelt;groß", "item", corrections={0: said})
    assert [entry.name for entry in reading.entries] == ["Werkzeug:", "Zelt"]
    assert [row.state for row in reading.report.tables[0].rows] == ["added", "skipped", "added"]


def test_quoted_cells_keep_their_separators_and_line_breaks():
    notes = ["a, " * 200 + "b", "eins\nzwei; drei", 'Zoll: 3"']
    text = f'Gegenstand,Notizen\nA,"{notes[0]}"\nB,"\n{notes[1]}"\nC,"Zoll: 3""\n"'
    assert [entry["notes"] for entry in entries(text)] == notes
    assert entries(f"Gegenstand;Notizen\nA;{notes[0]}")[0]["notes"] == notes[0]


@pytest.mark.parametrize(
    ("file", "place", "says"),
    [
        ('Rüstung;P;T\n"Brünne;4;1\nHelm 12";2;1', (2, None), "Anführungszeichen"),
        (csv([HEAD, ["Helm", 2, 1], ["Rüstung", "T", "P"]]), (3, None), "anderen Überschriften"),
        (
            csv([HEAD, ["Helm", 2, 1], [], ["Waffe", "DS", "Schaden"], ["Beil", 1, 3]]),
            (4, None),
            "anderen Überschriften",
        ),
        (csv([HEAD, ["Helm", 2, 1, *[""] * 250, "x"]]), (2, "IT"), "nur 200 Spalten"),
        (xlsx([HEAD, ["Helm", 2, 1], [*[None] * 253, "x"]]), (3, "IT"), "nur 200 Spalten"),
        ("{|\n! Rüstung !! Angelegt\n|-\n| Helm || [[Datei:Nein.png]]\n|}", (2, "Angelegt"), "weder Ja noch Nein"),
        ("{|\n! Rüstung !! P\n|-\n| Helm || <p>1</p><p>2</p>\n|}", (2, "P"), "keine Zahl"),
    ],
    ids=range(7),
)
def test_what_would_lose_or_join_cells_is_refused(file, place, says):
    problems = read(file).report.problems
    assert (places(problems), says in problems[0].message) == ([place], True)


def test_a_markdown_page_gives_each_table_and_no_prose():
    page = """# Gegenstände
Name | Notiz
--- | ---
[Seil](seil.md) | lang \\| fest<br>neu

Das war alles.

| Waffe | Fertigkeit | Schaden | Notiz |
|:--|---|--:|---|
| *Beil* | `Äxte` | Kör*2 | Kör*2 oder Gew*2 |
"""
    weapon = {"name": "Beil", "skill": "Äxte", "damage": "Kör*2", "notes": "Kör*2 oder Gew*2"}
    assert entries(page) == [weapon, {"name": "Seil", "count": 1, "notes": "lang | fest\nneu"}]


def test_sheets_that_are_not_read_are_named_and_number_formats_count():
    file = io.BytesIO()
    with Workbook(file) as book:
        sheet = book.add_worksheet("Gifte")
        sheet.write_row(0, 0, ["Gift", "Tox", "Stunden"])
        sheet.write_row(1, 0, ["Sud", 1])
        sheet.write(1, 2, 2, book.add_format({"num_format": '0 "Tage"'}))
        book.add_worksheet("Ideen").write(0, 0, "Später mehr")
        book.add_worksheet("Alt").hide()
    reading = read(file.getvalue())
    assert holds(reading.entries[0].data, {"hours": 48})
    assert [remark.message for remark in reading.report.remarks] == [
        "Das ausgeblendete Blatt „Alt“ wird übergangen.",
        "Die Tabelle „Ideen“ wird übergangen.",
    ]
