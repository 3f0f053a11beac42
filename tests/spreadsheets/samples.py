"""Tables as a GM keeps them, and reading them without a socket. The values are invented."""

from amyrith_service.rules.library import Entry
from amyrith_service.spreadsheets.columns import layouts
from amyrith_service.spreadsheets.grids import Upload, grids_of
from amyrith_service.spreadsheets.importing import Import
from amyrith_service.spreadsheets.report import Report
from amyrith_service.spreadsheets.words import words_for
from tests.support.local import LocalTable

WEAPONS = (
    "Unsere Waffenkammer;;;;;;\r\n;;;;;;\r\n"
    "Bezeichnung;Fertigkeit;Schaden;DS;Effekte;Fernkampf;Preis\r\n"
    "Säbel;Schwerter;Kör + 2;-;Blutend 2, Betäubt (1);;12,5\r\n;;;;;;\r\n"
    "Schleuder;Wurfwaffen;3 P;1;;x;2\r\n"
    "Glutstab;Stäbe;4 T;–;;nein;\r\n"
).encode("cp1252")
ARMOR = """Aus unserem Wiki:
{| class="wikitable"
! Rüstung !! P !! T !! Klasse !! BE
|-
| '''Steppwams''' || 1 || 2 || leicht || –
|-
! colspan="5" | Metall
|-
| style="color:red" | [[Schuppe|Schuppenpanzer]]<ref>selten</ref>
| 4
| 1
| Schwer
| 2
|}
""".encode()
POISONS = "Gift\tToxizität\tDauer\nKrötensud\t2\t1,5 Stunden\nNachtkraut\t4\t2 Tage\n".encode("utf-16")
CREATURES = (
    "Kreatur,Stufe,Aus,Gew,KÖR,Wahrnehmung,Fertigkeiten,Waffen,Rüstung\r\n"
    'Strauchdieb,2,3,4,2,3,"Schwerter 2, Ausweichen 1","säbel, Schleuder",Steppwams\r\n'
).encode("utf-8-sig")
FILES = {"waffen.csv": WEAPONS, "ruestungen.wiki": ARMOR, "gifte.tsv": POISONS, "kreaturen.csv": CREATURES}
SABRE = {"name": "Säbel", "skill": "Schwerter", "damage": "Kör + 2", "effects": {"bleeding": 2, "stunned": 1}}


def read(files, category=None, table=None, corrections=None):
    """`files` is one text or file, or several by name."""
    state = (table or LocalTable()).engine.state
    files = files if isinstance(files, dict) else {"": files}
    uploads = [Upload(name, data.encode() if isinstance(data, str) else data) for name, data in files.items()]
    language = state.settings.language
    report = Report(words_for(state.ruleset, language))
    reading = Import(layouts(state.ruleset, language), dict(state.of_kind(Entry)), report)
    reading.read([grid for upload in uploads for grid in grids_of(upload)], category, corrections or {})
    return reading


def entries(*args, **more):
    reading = read(*args, **more)
    assert reading.report.problems == []
    return [entry.data for entry in reading.entries]


def holds(actual, part):
    """Whether `actual` has all of `part`, in which None means absent."""
    if isinstance(part, dict):
        return isinstance(actual, dict) and all(holds(actual.get(name), value) for name, value in part.items())
    if isinstance(part, list):
        return isinstance(actual, list) and len(actual) == len(part) and all(map(holds, actual, part))
    return actual == part


def places(messages):
    return [(message.row, message.column) for message in messages]
