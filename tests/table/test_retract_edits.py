"""Edits count as what was changed, and commands keep to the thing that they named, when an earlier event goes."""

import pytest

from amyrith_service import rulesets
from amyrith_service.rules.state import key_of
from amyrith_service.store import Head
from amyrith_service.table.commands.engine import Engine
from amyrith_service.table.old_formats import upgraded_record
from amyrith_service.table.record import decode_record, encode
from amyrith_service.table.retraction.logged import Logged
from tests.promises.recordings import read_json
from tests.rulesets.amyrith.cast import FIGHTER, Table
from tests.rulesets.amyrith.test_identity import HIT, SWORD, WEAK, entries, piles, rename, rename_entry, sheet
from tests.support.local import LocalTable

ROPE = {"name": "Seil", "count": 1}


@pytest.fixture
def table():
    return Table()


def retract(table, event, dropped=()):
    """Also checks that bringing it back is exact."""
    before = table.snapshot()
    table.do("retract", seq=table.do("retract", seq=event["seq"])["seq"])
    assert table.snapshot() == before
    assert table.do("retract", seq=event["seq"])["result"]["dropped"] == [each["seq"] for each in dropped]


@pytest.mark.parametrize("way", ["edit", "players edit", "put"])
@pytest.mark.parametrize("count", [1, 4])
def test_an_edit_outlasts_a_drink(table, way, count):
    table.put("ikit", items=[WEAK | {"count": count}], money=5)
    drink = table.do("gear.use", character="ikit", name="Trank")
    seen = sheet(table).get("items", [])
    changes = {"items": [ROPE, *seen], "notes": "Schulden", "attributes": FIGHTER["attributes"] | {"cha": 5}}
    if way == "put":
        table.put("ikit", **changes)
    else:
        user = "anna" if way == "players edit" else None
        table.do("character.edit", id="ikit", patch=changes, base={"items": seen}, user=user)
    retract(table, drink)
    assert piles(table) == {"Trank": (count, 2), "Seil": (1, None)}
    assert (sheet(table)["notes"], sheet(table)["attributes"]["cha"]) == ("Schulden", 5)


def test_an_edit_adds_so_many_more_and_wins_a_clash(table):
    first = table.do("character.edit", id="ikit", patch={"money": 10, "level": 2, "items": [WEAK]})
    patch = {"money": 13, "level": 3, "items": [WEAK | {"count": 5}]}
    table.do("character.edit", id="ikit", patch=patch, base={"money": 10, "level": 2})
    retract(table, first)
    assert (sheet(table)["money"], sheet(table)["level"], piles(table)) == (3, 3, {"Trank": (1, 2)})


def test_an_edit_brings_no_thing_back_that_was_never_given(table):
    table.put("ikit", weapons=[])
    gift = table.do("gear.give", character="orc", to="ikit", name="Schwert")
    table.do("character.edit", id="ikit", patch={"weapons": [SWORD | {"damage": 9}], "level": 2})
    retract(table, gift)
    assert (sheet(table)["weapons"], sheet(table)["level"], sheet(table, "orc")["weapons"][0]) == ([], 2, SWORD)


def test_the_log_keeps_only_the_row_that_was_changed(table):
    items = [{"name": f"Ding {number}", "count": 1} for number in range(50)]
    table.put("ikit", items=items)
    table.put("ikit", items=[*items[:9], items[9] | {"count": 3}, *items[10:]])
    change = {"before": {"items": [items[9]]}, "after": {"items": [items[9] | {"count": 3}]}}
    assert table.log[-1].intention == {"change": change}


def test_a_typed_difference_outlasts_the_hit_before_it(table):
    hit = table.hit(7)
    table.do("character.set", character="ikit", tp=-2, relative=True)
    retract(table, hit)
    assert table.health() == (12, 9)


def test_what_was_done_with_renamed_things_outlasts_the_renaming(table):
    spell = {"name": "Licht", "skills": ["Schwerter"]}
    table.put("ikit", items=[WEAK], spells=[spell], maneuvers=[{"name": "Finte"}])
    renamings = [
        rename(table, *names)
        for names in (
            ("items", "Trank", "Sud"),
            ("weapons", "Schwert", "Zorn"),
            ("spells", "Licht", "Glanz"),
            ("maneuvers", "Finte", "Trick"),
            ("skills", "Schwerter", "Klingen"),
        )
    ]
    table.do("gear.use", character="ikit", name="Sud")
    table.do("attack", attacker="ikit", target="orc", weapon="Zorn", maneuver="Trick", defense="none", dice=HIT)
    table.do("cast", character="ikit", spell="Glanz")
    table.do("check", character="ikit", check="Gew(Klingen+1)")
    table.do("character.advance", character="ikit", skill="Klingen")
    table.do("character.edit", id="ikit", patch={"skills": {"Klingen": 7}})
    assert table.view("orc")["tp"]["value"] == 9
    for renaming in renamings:
        retract(table, renaming)
    assert (piles(table), sheet(table)["spells"], table.health("orc")) == ({"Trank": (3, 2)}, [spell], (9, 9))
    assert sheet(table)["skills"] == FIGHTER["skills"] | {"Schwerter": 7}


def test_a_hit_with_a_second_sword_outlasts_the_first_sword_but_not_its_own(table):
    table.put("ikit", weapons=[])
    first, second = (table.do("gear.give", character=id, to="ikit", name="Schwert") for id in ("talula", "orc"))
    hit = table.do("attack", attacker="ikit", target="orc", weapon="Schwert 2", defense="none", dice=HIT)
    preview = table.do("retract.preview", seq=second["seq"])
    assert (preview["result"]["dropped"], "#" in preview["preview"].replace("&#", "")) == ([hit["seq"]], False)
    retract(table, first)
    assert (len(sheet(table)["weapons"]), table.health("orc")) == (1, (9, 9))


def test_a_change_to_an_entry_and_its_copies_outlast_its_renaming(table):
    table.do("library.put", category="item", entries=[WEAK])
    renaming = rename_entry(table, "item", "Trank", "Sud")
    table.do("library.put", category="item", entries=[WEAK | {"name": "Sud", "notes": "Bitter"}])
    table.do("gear.add", character="ikit", category="item", name="Sud")
    retract(table, renaming)
    assert entries(table, "item") == sheet(table)["items"] == [WEAK | {"notes": "Bitter"}]


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_a_put_counts_as_what_it_changed(ruleset):
    table = LocalTable(ruleset)
    table.do("character.put", id="a", name="A", skills={"Reiten": 1})
    wrong = table.do("character.put", id="a", name="A", skills={"Reiten": 4})
    table.do("character.put", id="a", name="A", skills={"Reiten": 4, "Tanzen": 2})
    retract(table, wrong)
    assert table.view("a")["sheet"]["skills"] == {"Reiten": 1, "Tanzen": 2}


@pytest.mark.parametrize(
    ("ruleset", "retracted", "dependent"), [("amyrith", "gear-3", "coat"), ("threshold", "guard", "slip")]
)
def test_events_from_before_ids_and_partial_puts_run_again(ruleset, retracted, dependent):
    """`gear-3` gave a second dagger, which had no id. `slip` was a put that wiped the skills that it left out."""
    export, table = read_json("931f0f4", "stores", f"{ruleset}.export.json"), LocalTable(ruleset)
    table.log = [upgraded_record(decode_record(encode(event))) for event in export["log"]]
    table.stored |= {key: encode(item) for key, item in export["items"].items()}
    table.engine = Engine(table.ruleset, Head("epoch", len(table.log), table.log[-1].tip), table.stored)
    seqs, before = {record.id: record.seq for record in table.log}, table.snapshot()
    past, state = table._past(), table.engine.state
    for record in reversed(table.log):
        past.step_back(record)
        if record.name.startswith(("gear.", "character.", "xp.")):
            event = Logged(record, past.state, table.engine.commands, state.seeds, ())
            assert {key_of(edit): edit for edit in event.unchanged.edits} == event.edits, record.id
    retraction = table.do("retract", seq=seqs[retracted])
    assert seqs[dependent] in retraction["result"]["dropped"]
    table.do("retract", seq=retraction["seq"])
    assert table.snapshot() == before
