import io
import re
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from amyrith_service import rulesets
from amyrith_service.rules.library import Entry
from amyrith_service.rulesets.amyrith import examples
from amyrith_service.spreadsheets.columns import layouts
from amyrith_service.spreadsheets.workbook import workbook_of
from tests.spreadsheets.samples import FILES, entries, read
from tests.support.local import LocalTable

BITE = {
    "name": "Biss, giftig",
    "skill": "Raufen",
    "damage": "Kör*2",
    "natural": True,
    "range": 3,
    "poison": "Krötensud",
}
CHANGES = [
    {"on": "dice", "value": 2, "attribute": "gew", "roll": "attack", "skill": "Äxte"},
    {"on": "target", "value": -1, "roll": "check"},
    {"on": "ranged_against", "value": -2},
    *({"on": on, "value": 1} for on in ("koer", "damage", "thermal", "physical", "action_points", "capacity")),
]
RICH = {
    "effect": [{"name": "Rausch", "changes": CHANGES, "seconds": 5400}],
    "weapon": [{"name": "=1+1", "skill": "@A1", "damage": 0, "effects": {"crippled": {"gew": 1}}, "secret": True}],
    "spell": [{"name": "Ball", "skills": ["Feuer"], "range": 30, "radius": 4.5}],
    "maneuver": [{"name": "Rolle", "kind": "movement", "check": "Gew(Akrobatik)"}],
    "item": [
        {
            "name": "Trank",
            "count": 3,
            "price": 0,
            "notes": "Rot.\nSüß.",
            "use": {"heal": 4, "ap": 0, "effects": {"shocked": 1}},
        },
        {"name": "Summe"},
    ],
    "poison": [{"name": "Fieber", "toxicity": 0, "hours": 1.125, "kind": "disease", "attributes": {"koer": 2}}],
    "drug": [{"name": "Harz", "kind": "mental", "level": 2, "carrier": "resin"}],
    "skill": [{"name": "Reiten", "attribute": "gew"}, {"name": "Kochen"}],
    "species": [
        {"name": "Echse", "attributes": {"aus": 2, "cha": -1}, "dark_vision": True},
        {"name": "Troll", "armor": [{"name": "Schwarte", "kind": "natural", "physical": 1}]},
    ],
    "creature": [
        {"name": "Spinne", "weapons": [BITE], "items": [{"name": "Summe", "count": 2}], "money": 1500, "speed": 7.5},
        {"name": "Geist", "weaknesses": [{"material": "Silber"}], "skills": {"Spuk 2": 1}, "auto_defense": "ask"},
    ],
    "encounter": [
        {"name": "Gruft", "creatures": {"Spinne": 3, "Geist": 1}, "hidden": False, "notes": "Hinter der Tür."}
    ],
}


def exported(table):
    state = table.engine.state
    return workbook_of(layouts(state.ruleset, state.settings.language), state.of_kind(Entry))


def assert_moves_whole(table, language):
    reading = read(exported(table), table=LocalTable(language=language))
    assert reading.report.problems == []
    assert reading.library == table.items["library"]


@pytest.fixture(params=["de", "en"])
def stocked(request):
    table = LocalTable(language=request.param)
    for entry in read(FILES).entries:
        table.do("library.put", category=entry.category, entries=[entry.data])
    table.do("library.import", RICH)
    kinds = {"effect": "EFFECTS", "talent": "TALENTS", "spell": "SPELLS", "maneuver": "MANEUVERS"}
    table.do("library.import", {id: getattr(examples, name)[request.param] for id, name in kinds.items()})
    return table


@pytest.mark.parametrize("language", ["de", "en"])
def test_an_export_imports_unchanged_in_either_language(stocked, language):
    assert len({entry.category for entry in stocked.items["library"].values()}) == len(stocked.ruleset.library)
    assert_moves_whole(stocked, language)
    again = read(exported(stocked), table=stocked)
    assert (again.added, again.changed, again.report.ignored) == ([], [], [])


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_any_rulesets_characters_move_as_creatures(ruleset):
    table = LocalTable(ruleset)
    for example in table.ruleset.interface.examples["de"]:
        table.do("character.put", example)
        table.do("library.save", character=example["id"])
    reading = read(exported(table), table=LocalTable(ruleset))
    assert (reading.report.problems, reading.library) == ([], table.items["library"])


def test_cells_are_plain_to_read_and_no_formula(stocked):
    file = exported(stocked)
    book = CalamineWorkbook.from_filelike(io.BytesIO(file))
    cells = {cell for name in book.sheet_names for row in book.get_sheet_by_name(name).to_python() for cell in row}
    assert {"=1+1", "Säbel, Schleuder", "Ausweichen 1, Schwerter 2", "48 h", "Summe × 2", "90 min"} <= cells
    assert not [cell for cell in cells if str(cell).startswith('json:[{"on"')]
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_entries_that_look_like_other_rows_stay_entries():
    table = LocalTable()
    names = ["Total", "Werkzeug:", "Name", "dito", "Pike¹", "Gegenstände", "* Stern"]
    items = [{"name": "Zwischensumme", "count": 3}, *({"name": name} for name in names)]
    table.do("library.import", item=items, creature=[{"name": "Geist"}, {"name": "Wolf", "level": 2}])
    assert_moves_whole(table, "de")


def test_a_value_too_long_for_one_cell_goes_on_in_the_next():
    table = LocalTable()
    spells = [
        {"name": f"Zauber {n}", "skills": ["Magie"], "notes": "Es blitzt … und „kracht“. " * 60} for n in range(42)
    ]
    table.do("library.import", creature=[{"name": "Erzmagierin", "spells": spells}, {"name": "Wolf", "level": 2}])
    assert_moves_whole(table, "en")
    assert read(exported(table)).report.ignored == []


def test_every_choice_of_a_drop_down_imports():
    with zipfile.ZipFile(io.BytesIO(exported(LocalTable()))) as archive:
        sheets = "".join(archive.read(name).decode() for name in archive.namelist() if "worksheets/" in name)
    [offered] = re.findall('<formula1>"(Jedes Mal fragen.*?)"', sheets)
    rows = [f"Wolf {number};{choice}" for number, choice in enumerate(offered.split(","))]
    found = {entry.get("auto_defense", "unowned") for entry in entries("\n".join(["Kreatur;Abwehr", *rows]))}
    assert (len(rows), found) == (6, {"ask", "unowned", "best", "dodge", "parry", "none"})


def test_the_empty_export_is_a_template_with_a_sheet_for_each_category():
    table = LocalTable()
    reading = read(exported(table))
    assert [shown.category for shown in reading.report.tables] == [category.id for category in table.ruleset.library]
    assert (reading.report.problems, reading.entries, reading.report.ignored) == ([], [], [])


TEXT = st.lists(st.sampled_from([*"aä ,;-=\"'\n\r\t\0\xa0😀1", "_x000D_", "json:", "a\u0308", "Name"]), max_size=5).map(
    "".join
)


@settings(derandomize=True, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck))
@given(TEXT, TEXT)
def test_any_text_survives(name, notes):
    table = LocalTable()
    table.do("library.put", category="item", entries=[{"name": f"{name}x{name}", "notes": notes}])
    table.do("library.put", category="creature", entries=[{"name": "K", "skills": {f"{name}x": 1}, "species": notes}])
    assert_moves_whole(table, "de")
