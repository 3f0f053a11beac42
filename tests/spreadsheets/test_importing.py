import io

import pytest
from xlsxwriter import Workbook

from amyrith_service.spreadsheets.headers import Correction
from tests.spreadsheets.formats import ods
from tests.spreadsheets.samples import ARMOR, FILES, POISONS, SABRE, WEAPONS, entries, places, read
from tests.support.local import LocalTable

SLING = {"name": "Schleuder", "skill": "Wurfwaffen", "damage": 3, "type": "physical", "penetration": 1, "ranged": True}
QUILT = {"name": "Steppwams", "kind": "worn", "physical": 1, "thermal": 2}
CLEAN = "Waffe;Fertigkeit;Schaden;DS;Gewicht\nBeil;Äxte;5;1;1,5\n"
HATCHET = {"name": "Beil", "skill": "Äxte", "damage": 5, "penetration": 1, "notes": "Gewicht: 1,5"}


def workbook(**sheets):
    file = io.BytesIO()
    with Workbook(file) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number + 2, 1, row)
    return file.getvalue()


def test_weapons_with_a_title_and_prices():
    reading = read(WEAPONS, "weapon")
    assert [entry.data for entry in reading.entries] == [
        SABRE | {"notes": "Preis: 12,5"},
        SLING | {"price": 2},
        {"name": "Glutstab", "skill": "Stäbe", "damage": 4, "type": "thermal"},
    ]
    assert places(reading.report.remarks) == [(1, None), (4, "Preis")]


def test_a_wiki_table_loses_its_markup():
    scales = {"name": "Schuppenpanzer", "kind": "worn", "physical": 4, "thermal": 1, "class": "heavy", "encumbrance": 2}
    assert entries(ARMOR) == [QUILT, scales]


def test_a_wiki_cell_stands_in_all_that_it_spans():
    page = """<!--
{| old
-->
:{|
|+ style="color:red" | ''Kammer''
! Waffe !! Fertigkeit !! Schaden !! DS !! Effekte
|-
| [[Datei:Beil.png|20px]] ''Beil || rowspan="2" | [[Äxte]] || colspan=2 | 2 || Blutend&nbsp;1<br />Betäubt 2
|-
| [https://wiki.test/axt Axt] <!-- neu --> || 5 || +1 ||
|}"""
    reading = read(page.replace("\n", "\r"))
    assert reading.report.tables[0].title == "Kammer"
    assert [entry.data for entry in reading.entries] == [
        {"name": "Beil", "skill": "Äxte", "damage": 2, "penetration": 2, "effects": {"bleeding": 1, "stunned": 2}},
        {"name": "Axt", "skill": "Äxte", "damage": 5, "penetration": 1},
    ]
    [problem] = read(page.replace("|| 5", "|| {{Schaden|5}}")).report.problems
    assert (problem.row, problem.column) == (3, "Schaden")


def test_durations_become_hours():
    assert [(poison["name"], poison["hours"]) for poison in entries(POISONS)] == [
        ("Krötensud", 1.5),
        ("Nachtkraut", 48),
    ]
    assert entries("Gift;Tox;Dauer (Tage)\nSud;1;2")[0]["hours"] == 48


def test_effects_are_read_like_their_chat_line_and_named_by_weapons():
    effects = "Effekt;Wirkung;Dauer\nSchwäche;-1 Kör, -2 Würfel Angriff;3 Runden"
    weapons = "Waffe;Fertigkeit;Schaden;Eigene Effekte\nFluchklinge;Dolche;2;Schwäche"
    weakness, blade = entries({"a": weapons, "b": effects})
    changes = [{"on": "koer", "value": -1}, {"on": "dice", "value": -2, "roll": "attack"}]
    assert [weakness] == blade["effects"]["custom"] == [{"name": "Schwäche", "changes": changes, "rounds": 3}]


def test_creatures_find_the_gear_of_the_same_upload_in_any_order():
    reading = read({str(number): data for number, data in enumerate(reversed(FILES.values()))})
    assert [table.category for table in reading.report.tables] == ["creature", "poison", "armor", "weapon"]
    thief = reading.entries[-1].data
    assert (thief["weapons"], thief["armor"]) == ([SABRE, SLING | {"price": 2}], [QUILT])
    assert (thief["skills"], thief["attributes"]["koer"]) == ({"Schwerter": 2, "Ausweichen": 1}, 2)


@pytest.mark.parametrize(
    "file",
    [
        CLEAN.replace(";", "\t"),
        CLEAN.replace("1,5", "1.5").replace(";", ", "),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        "sep=;\n" + CLEAN,
        "Waffen\n\n" + CLEAN + " \n;;;;prüfen\nSumme;;5;;\n",
        ";;\n;WAFFE ;FERTIGKEIT;SCHADEN:;ds;GEWICHT;\n;Beil ;A\u0308xte;5.0;+1;1,5;\n",
        "Gewicht;penetration;Damage;skill;Name\n1,5;1;5;Äxte;Beil\nGewicht;penetration;Damage;skill;Name",
        "| Waffe | Fertigkeit | Schaden | DS | Gewicht |\n|---|:--|---|---|---|\n| Beil | Äxte | 5 | 1 | 1,5 |",
        workbook(
            Ideen=[["Später mehr"]],
            Kammer=[["Waffe", "Fertigkeit", "Schaden", "DS", "Gewicht"], [], ["Beil", "Äxte", 5, 1, 1.5]],
        ),
        ods([["Waffe", "Fertigkeit", "Schaden", "DS", "Gewicht"], ["Beil", "Äxte", 5, 1, 1.5]]),
    ],
    ids=range(10),
)
@pytest.mark.parametrize("category", [None, "weapon"])
def test_a_file_as_people_keep_it_reads_like_a_clean_one(file, category):
    assert entries(file, category) == entries(CLEAN, category) == [HATCHET]


@pytest.mark.parametrize(
    ("category", "text", "row", "column", "says"),
    [
        ("weapon", "Titel\n\nWaffe;Fertigkeit;Schaden\nBeil;Äxte;2W6", 4, "Schaden", "„2W6“ ist nicht als Schaden"),
        ("weapon", "Waffe;Fertigkeit;Schaden;DS\nBeil;Äxte;5;1.000", 2, "DS", "kann 1000 oder eine Kommazahl"),
        ("weapon", "Waffe;Fertigkeit;Schaden;DS\nBeil;Äxte;5;1,5", 2, "DS", "keine ganze Zahl"),
        ("weapon", "Waffe;Fertigkeit;Schaden;DS\nBeil;Äxte;5;-1", 2, "DS", "mindestens 0"),
        ("weapon", "Waffe;Fertigkeit;Schaden;Effekte\nBeil;Äxte;5;Blutent 1", 2, "Effekte", "„Blutend“ gemeint"),
        ("weapon", "Waffe;Fertigkeit;Schaden;Effekte\nBeil;Äxte;5;Blutend", 2, "Effekte", "fehlt die Zahl"),
        ("weapon", "Waffe;Fertigkeit;Schaden;Fernkampf\nBeil;Äxte;5;10 m", 2, "Fernkampf", "weder Ja noch Nein"),
        ("weapon", "Waffe;Fertigkeit;Schaden;Typ\nBeil;Äxte;5 T;physisch", 2, "Typ", "widerspricht"),
        ("weapon", "Waffe;Fertigkeit;Schaden\nBeil;;5", 2, "Fertigkeit", "fehlt"),
        ("weapon", "Waffe;Schaden\nBeil;5\nAxt;6", 1, None, "fehlt die Spalte „Fertigkeit“"),
        ("weapon", "Waffe,Fertigkeit,Schaden,Last\nBeil,Äxte,5,1,5", 2, "E", "hinter der letzten Überschrift"),
        ("weapon", 'Waffe;Fertigkeit;Schaden\n"Beil;Äxte;5\nAxt;Äxte;6', 2, None, "Anführungszeichen"),
        ("weapon", "Waffe;Fertigkeit;Schaden\nBeil;Äxte;5\nBEIL;Äxte;6", 3, "Waffe", "schon in Zeile 2"),
        ("armor", "Rüstung;BE;Behinderung\nHelm;1;2", 1, "Behinderung", "dasselbe wie „BE“"),
        ("armor", "Rüstung;Klasse\nHelm;wuchtig", 2, "Klasse", "Leicht, Mittel, Schwer"),
        ("poison", "Gift;Toxizität;Dauer\nSud;1;3", 2, "Dauer", "fehlt die Einheit"),
        ("creature", "Kreatur;Waffen\nWolf;Biss", 2, "Waffen", "„Biss“ steht nicht in der Bibliothek"),
        (None, "Name;Fertigkeit;DS;Fernkampf\nBeil;Äxte;1;", 1, None, "fehlt die Spalte „Schaden“"),
        (None, "Name\nSeil", None, None, "Art der Einträge wählen"),
        ("item", "", None, None, "keine Tabelle"),
    ],
)
def test_what_is_unclear_is_named_with_its_row_and_column(category, text, row, column, says):
    [problem] = read(text, category).report.problems
    assert (problem.row, problem.column) == (row, column)
    assert says in problem.message


def test_a_formula_that_failed_is_no_empty_cell():
    rows = [["Waffe", "Fertigkeit", "Schaden", "DS"], ["Beil", "Äxte", 5, "#DIV/0!"]]
    file = io.BytesIO()
    with Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, rows[0])
        sheet.write_row(1, 0, rows[1][:3])
        sheet.write_formula(1, 3, "=1/0", None, "#DIV/0!")
    for data in (file.getvalue(), ods(rows)):
        assert [problem.message for problem in read(data).report.problems] == [
            "Zeile 2, Spalte „DS“: „#DIV/0!“ ist der Fehler einer Formel. Bitte den Wert eintragen."
        ]


def test_the_gm_reassigns_columns_and_names_the_category():
    text = "Ding;Können;Wucht;DS;Intern\nBeil;Äxte;5;alt;weg"
    assert read(text).report.tables[0].category is None
    columns = {0: "name", 1: "skill", 2: "damage", 3: "notes", 4: ""}
    found = entries(text, corrections={0: Correction(category="weapon", columns=columns)})
    assert found == [{"name": "Beil", "skill": "Äxte", "damage": 5, "notes": "DS: alt"}]


def test_importing_again_updates_by_name_and_keeps_what_the_file_has_no_column_for():
    table = LocalTable()
    table.do("library.put", category="weapon", entries=[SLING | {"secret": True, "notes": "Fundstück"}, SABRE])
    text = "Waffe;Fertigkeit;Schaden;DS\nSchleuder;Wurfwaffen;4;\nSäbel;Schwerter;Kör + 2;"
    reading = read(text, table=table)
    kept = {"name": "Schleuder", "skill": "Wurfwaffen", "ranged": True, "secret": True, "notes": "Fundstück"}
    assert ([entry.data for entry in reading.changed], reading.added) == (
        [kept | {"damage": 4, "type": "physical"}],
        [],
    )
    assert [row.state for row in reading.report.tables[0].rows] == ["changed", "same"]


@pytest.mark.parametrize(
    ("header", "cell", "notes"),
    [
        ("Gewicht", "2", "Erbstück\nGewicht: 2\nFarbe: rot"),
        ("GEWICHT", "", "Erbstück\nFarbe: rot"),
        ("Länge", "3", "Erbstück\nGewicht: 1\nFarbe: rot\nLänge: 3"),
        ("", "Erbstück", "Erbstück\nGewicht: 1\nFarbe: rot"),
        ("Notizen", "neu", "neu"),
    ],
)
def test_importing_again_renews_only_the_lines_of_the_notes_that_the_file_has_columns_for(header, cell, notes):
    table = LocalTable()
    table.do("library.put", category="item", entries=[{"name": "Seil", "notes": "Erbstück\nGewicht: 1\nFarbe: rot"}])
    assert entries(f"Gegenstand;Anzahl;{header}\nSeil;2;{cell}", table=table)[0]["notes"] == notes


def test_the_remark_on_a_noted_cell_names_what_is_wrong_with_it():
    remarks = read("Waffe;Fertigkeit;Schaden;Preis;Reichweite\nBeil;Äxte;5;12,5;weit".encode(), "weapon").report.remarks
    price, reach = (remark.message for remark in remarks)
    assert "„12,5“ ist keine ganze Zahl. Die Zelle steht deshalb nur in den Notizen." in price
    assert "„weit“ ist keine Zahl." in reach


def test_a_price_that_is_no_whole_number_stays_in_the_notes_until_it_is_mended():
    table = LocalTable()
    table.do("library.put", category="item", entries=[{"name": "Seil", "price": 3, "notes": "Erbstück"}])
    [rope] = entries("Gegenstand;Preis\nSeil;5 Silber", table=table)
    assert rope == {"name": "Seil", "count": 1, "notes": "Erbstück\nPreis: 5 Silber"}
    table.do("library.put", category="item", entries=[rope])
    assert entries("Gegenstand;Preis\nSeil;0", table=table) == [rope | {"price": 0, "notes": "Erbstück"}]


def test_importing_again_leaves_renamed_things_and_skills_as_they_are():
    table = LocalTable()
    table.do("library.put", category="item", entries=[{"name": "Seil"}])
    table.do("library.put", category="item", entries=[{"name": "Tau"}], replaces="Seil")
    smith = {"name": "Schmied", "skills": {"Hämmern": 2}, "skill_ids": {"Hämmern": "Schmieden"}}
    table.do("library.put", category="creature", entries=[smith | {"items": [{"name": "Tau", "id": "Strick"}]}])
    files = {"a": "Gegenstand;Anzahl\nTau;1", "b": "Kreatur;Fertigkeiten\nSchmied;Hämmern 2"}
    reading = read(files, table=table)
    assert (len(reading.entries), reading.added, reading.changed) == (2, [], [])


@pytest.mark.parametrize(
    ("category", "table", "expected"),
    [
        ("weapon", "Name;Fertigkeit;Schaden;Reichweite\nPike;Speere;4;4,5 m", {"range": 4.5}),
        ("weapon", "Name;Fertigkeit;Schaden;RW\nBogen;Bögen;4;20/40/80", {"range": None, "notes": "RW: 20/40/80"}),
        ("spell", "Name;Fertigkeit;Reichweite;Radius\nBall;Feuer;Sicht;3", {"radius": 3, "notes": "Reichweite: Sicht"}),
        ("maneuver", "Name;Art;Eigene Probe\nRolle;Bewegung;Gew(Reiten)", {"kind": "movement", "check": "Gew(Reiten)"}),
        ("maneuver", "Name;Typ;Probe\nHieb;Offensiv;Gew(Äxte)", {"kind": None, "notes": "Probe: Gew(Äxte)"}),
        ("creature", "Name;Aus;Bewegung\nWolf;2;12 m", {"speed": 12}),
    ],
)
def test_metres_and_kinds_are_read_and_other_words_stay_in_the_notes(category, table, expected):
    (entry,) = entries(table, category)
    assert {name: entry.get(name) for name in expected} == expected
