"""Exports and dice logs as editors save them, as accidents leave them, and as forgers alter them."""

import gzip
import hashlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amyrith_service.rules import Refusal
from amyrith_service.table.transfer.files import read_document, read_export
from amyrith_service.table.transfer.importing import checked
from tests.hosting.command_line import amyrith
from tests.support.wire import Wire


@pytest.fixture
def service(sqlite_service):
    return sqlite_service


@pytest.fixture
async def closed(service, evening):
    async with Wire(service, evening.key) as gm:
        await gm.do("dice.reveal")
    return evening


def readable(export, **options):
    return json.dumps(export, ensure_ascii=False, **options)


RESAVED = {
    "bom and crlf": lambda e: readable(e, indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda e: readable(e, indent="\t").encode("utf-16"),
    "ansi": lambda e: readable(e).replace("−", "\\u2212").encode("cp1252", "backslashreplace"),
    "sorted, with an end mark": lambda e: json.dumps(e, sort_keys=True).encode() + b"\r\n\x1a",
}


@pytest.mark.parametrize("how", RESAVED)
async def test_file_that_was_saved_again_imports_as_it_was(evening, tmp_path, how):
    export = evening.api("GET", "/export")[1]
    assert (await amyrith("import", "-", "--data-dir", tmp_path, input=RESAVED[how](export))).stderr == ""
    again = json.loads((await amyrith("export", "-o", "-", "--data-dir", tmp_path)).stdout)
    assert again["items"]["settings:"]["name"] == "Größe & Weh „€“"
    assert all(again[part] == export[part] for part in ("items", "keys", "log", "confirmed"))


def changed(data, path, value):
    """As JSON, with the value at `path` replaced, or dropped for `...`."""
    target = data = json.loads(json.dumps(data))
    for step in path[:-1]:
        target = target[step]
    if value is ...:
        del target[path[-1]]
    else:
        target[path[-1]] = value
    return json.dumps(data)


async def test_broken_file_names_its_cause_and_stores_nothing(evening, tmp_path):
    export = evening.api("GET", "/export")[1]
    text, ikit = json.dumps(export, indent=1), ("items", "character:ikit")
    unsealed = export | {"checksum": None}
    cases = [
        (b"", "is empty"),
        (gzip.compress(text.encode()), "Unpack"),
        ("<html>Sign in</html>", "neither"),
        (json.dumps(evening.api("GET", "/dice")[1]), "is a dice log"),
        *((text[:cut], "breaks off") for cut in (5, len(text) // 2, -1)),
        (text.encode("utf-16")[:-3], "breaks off"),
        (text + "\nBye", "other text"),
        (text.replace('"version": 1,', '"version": 1'), "line 4"),
        (text.encode("utf-16-be"), "save it as UTF-8"),
        (readable(export).encode("cp850", "replace"), "not UTF-8"),
        (readable(export).encode("ascii", "replace"), "checksum"),
        (text.replace("Troll", "\\ud800"), "damaged"),
        (changed(export, ["version"], 2), "newer version"),
        (changed(export, ["log", 2, "format"], 99), "newer version"),
        (changed(export, ["ruleset"], "chess"), "no ruleset “chess”"),
        (changed(export, ["table"], "a{b}"), "table"),
        (changed(export, ["log", 4], ...), "Event 5 is missing"),
        (changed(export, ["log", 9], ...), "Event 10 is missing"),
        (changed(export, ["log", 5, "id"], "first-roll"), "log[5]"),
        (changed(export, ["log", 7, "changes", 0, "differences"], [{"id": 3}]), "log[7]"),
        (changed(export, [*ikit, "name"], 7), "items.character:ikit"),
        (changed(export, [*ikit, "id"], "other"), "items.character:ikit"),
        (changed(export, [*ikit, "name"], "Ikki"), "checksum"),
        (changed(export, ["items", "settings:"], ...), "items.settings"),
        (changed(export, ["items", "seeds"], {}), "no entry like “seeds”"),
        (changed(export, ["keys", next(iter(export["keys"])), "hash"], "x"), "keys."),
        (changed(unsealed, [*ikit, "tp"], 9999), "items.character:ikit"),
        (changed(unsealed, [*ikit, "sheet", "weapons", 0, "damage"], "viel"), "items.character:ikit"),
        (changed(unsealed, [*ikit, "sheet", "attributes", "koer"], -3), "items.character:ikit"),
    ]
    for content, cause in cases:
        done = await amyrith("import", "-", "--data-dir", tmp_path, input=content)
        assert (done.exit_code, len(done.stderr.splitlines())) == (1, 1), cause
        assert cause in done.stderr
    assert "no table" in (await amyrith("tables", "list", "--data-dir", tmp_path)).stdout
    meant = changed(unsealed, [*ikit, "name"], "Ikki")
    assert (await amyrith("import", "-", "--data-dir", tmp_path, input=meant)).exit_code == 0


def paths_in(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [deeper for step, child in children for deeper in [(*path, step), *paths_in(child, (*path, step))]]


async def test_any_one_wrong_value_is_refused_before_the_store_is_touched(evening):
    export = evening.api("GET", "/export")[1]

    @settings(derandomize=True, max_examples=300, deadline=None, database=None)
    @given(st.sampled_from(paths_in(export)[:-1]), st.sampled_from([..., None, -7, 10**30, "ÿ", [[]], {"x": {}}]))
    def refuse(path, value):
        content = changed(export, path, value)
        if json.loads(content) != export:
            with pytest.raises(Refusal):
                checked(read_export(read_document(content.encode())))

    refuse()


async def verify(content, *options):
    done = await amyrith(
        "verify", "-", *options, input=content if isinstance(content, str | bytes) else json.dumps(content)
    )
    return done.exit_code, done.stdout + done.stderr


@pytest.mark.parametrize("route", ["/dice", "/export"])
async def test_closed_evening_verifies_and_lists_entered_dice_apart(closed, route):
    file, noted = closed.api("GET", route)[1], closed.commitment["open"]
    code, text = await verify(RESAVED["utf-16"](file), "--hash", f"{noted[:8].upper()} {noted[8:]}")
    assert (code, "PASSED. Your hash vouches for 12 of the 12" in text) == (0, True), text
    assert "Event 7: 1 2 3 4\n  Event 10: 12 1 1 1" in text
    assert "add --hash" in (await verify(file))[1]
    assert (await verify(file, "--hash", "0" * 64))[0] == 1
    assert (await verify(file, "--hash", "abc"))[0] == 2
    assert (await verify(json.dumps(file)[:-9]))[0] == 2


async def test_players_log_verifies_without_the_secret_rolls(closed):
    code, text = await verify(closed.api("GET", "/dice", key=closed.anna)[1])
    assert (code, "revealed seed: 8" in text) == (0, True)


@pytest.mark.parametrize(("route", "events"), [("/dice", "events"), ("/export", "log")])
async def test_one_altered_face_or_dropped_event_fails(closed, route, events):
    file = closed.api("GET", route)[1] | {"checksum": None}
    face = file[events][4]["throws"][0]["faces"][2]
    result = (events, 4, "result") if route == "/dice" else (events, 4, "tellings", 0, "result")
    for path, value, fault in [
        ((events, 4, "throws", 0, "faces", 2), face % 12 + 1, "Event 5: a die does not follow"),
        ((*result, "dice", 2), face % 12 + 1, "Event 5: the result shows other dice"),
        *(((events, index), ..., f"Event {index + 1} is missing") for index in (0, 4, 10)),
    ]:
        code, text = await verify(changed(file, path, value))
        assert (code, fault in text, "FAILED" in text) == (1, True, True), text


async def test_forger_cannot_shelter_behind_the_noted_hash(closed):
    log, noted = closed.api("GET", "/dice")[1], closed.commitment["open"]
    real, running = log["periods"]
    forged = real | {"open_seed": "x", "open_hash": hashlib.sha256(b"x").hexdigest(), "upto": 1}
    assert "Two seeds" in (await verify(log | {"periods": [forged, real, running]}, "--hash", noted))[1]
    assert (await verify(log | {"first": 6, "events": log["events"][5:]}, "--hash", noted))[0] == 1
    assert (await verify(log, "--hash", running["open_hash"]))[0] == 3
    assert (await verify(log | {"sides": 300}))[0] == 2


@pytest.mark.parametrize("route", ["/dice", "/export?reveal=false"])
async def test_open_evening_is_no_pass(evening, route):
    code, text = await verify(evening.api("GET", route)[1], "--hash", evening.commitment["open"])
    assert (code, "NOT VERIFIED" in text, "PASSED" in text) == (3, True, False)
