"""What a release stored opens whole and plays on. Only processes, sockets and files are used, no internals."""

import hashlib
import hmac
import itertools
import json
import zipfile
from contextlib import ExitStack

import pytest

from tests.promises.recordings import FOLDER, RELEASES, RULESETS, frame_losses, losses, read_json
from tests.support.processes import RedisServer, Service, TableKeys
from tests.support.wire import Wire

# The first release made no backups.
SOURCES = [*itertools.product(RELEASES, ["sqlite", "redis", "export"]), *itertools.product(RELEASES[1:], ["backup"])]
# What playing on must give under any later rules. The rest of a view may follow the clock.
PLAYED = {"name", "tp", "lp", "defense", "drama", "statuses", "sheet", "secret"}


@pytest.fixture(scope="module", params=SOURCES, ids="-".join)
def opened(request, tmp_path_factory):
    """Today's service on the old data, what its people knew, and where the data came from."""
    (release, source), folder = request.param, tmp_path_factory.mktemp("released")
    with ExitStack() as stack, zipfile.ZipFile(FOLDER / release / "stores.zip") as recorded:
        url = None
        if source == "sqlite":
            recorded.extractall(folder, [name for name in recorded.namelist() if name.startswith("data/")])
        elif source == "redis":
            recorded.extract("dump.rdb", folder)
            url = stack.enter_context(RedisServer(folder, "--appendonly", "no")).url
        service = Service(folder, url, first_table=False)
        if source == "export":
            for ruleset in RULESETS:
                imported = service.cli("import", recorded.extract(f"{ruleset}.export.json", folder))
                assert imported.returncode == 0, imported.stderr
        elif source == "backup":
            recorded.extractall(folder / "data", [name for name in recorded.namelist() if name.startswith("backups/")])
            restored = service.cli("backups", "restore", "--yes")
            assert restored.returncode == 0, restored.stderr
        stack.enter_context(service)
        yield service, read_json(release, "stores", "redis.json" if url else "sqlite.json"), source
    assert "Traceback" not in service.output, service.output


def without_wording(frame):
    """A prompt's text and buttons are made afresh for each reader, and may improve."""
    prompts = {
        id: prompt and {name: prompt[name] for name in ("kind", "character")}
        for id, prompt in frame.get("prompts", {}).items()
    }
    return frame | {"prompts": prompts} if prompts else frame


async def opens_whole(service, reader, moved):
    then = without_wording(reader["welcome"])
    # A moved table gets a new epoch, and seeds that are a day old are revealed by an event of their own.
    changing = {"commands", "commitment", "seq", *(["epoch"] if moved else [])}
    resume = {} if moved else {"epoch": then["epoch"]}
    async with Wire(service, reader["key"], since=0, **resume) as wire:
        assert frame_losses({name: then[name] for name in then.keys() - changing}, wire.welcome) == []
        assert wire.welcome["characters"].keys() == then["characters"].keys()
        assert set(then["commands"]) <= set(wire.welcome["commands"])
        assert wire.welcome["seq"] - then["seq"] in (0, 1)
        for event in reader["events"]:
            now = await wire.receive()
            assert frame_losses(without_wording(event), now) == []
            assert len(now.get("cards", [])) == len(event.get("cards", []))
        if "library" in reader:
            assert frame_losses(reader["library"], (await wire.do("library.search"))["result"]) == []


def derived(seed, event, sides):
    """The faces by the recipe in docs/dice.md."""
    for block in itertools.count():
        for byte in hmac.digest(seed.encode(), f"{event['seq']}:{event['digest']}:{block}".encode(), "sha256"):
            if byte < 256 - 256 % sides:
                yield byte % sides + 1


def recomputed(log):
    """The events whose open dice follow from a revealed seed."""
    for period in (period for period in log["periods"] if period.get("open_seed")):
        assert hashlib.sha256(period["open_seed"].encode()).hexdigest() == period["open_hash"]
        for event in log["events"][period["after"] : period["upto"]]:
            throws = [throw for throw in event.get("throws", []) if throw["source"] == "seed"]
            if faces := [face for throw in throws if not throw.get("secret") for face in throw["faces"]]:
                assert faces == list(itertools.islice(derived(period["open_seed"], event, log["sides"]), len(faces)))
                yield event["seq"]


def timeless(value):
    """Without the seconds that are left of anything, since rounds pass world time now."""
    if isinstance(value, dict):
        return {name: timeless(each) for name, each in value.items() if name != "seconds"}
    return list(map(timeless, value)) if isinstance(value, list) else value


def played(changes):
    characters = {
        id: view and timeless({name: view[name] for name in view.keys() & PLAYED})
        for id, view in changes.get("characters", {}).items()
    }
    return without_wording({part: changes[part] for part in changes.keys() - {"clocks"}} | {"characters": characters})


async def state(gm):
    answer = await gm.do("state")
    return {part: answer.get(part, {}) for part in ("characters", "prompts", "items", "clocks", "settings")}


async def retracts_from(gm, answers):
    """An early event that concerns only the trader goes, from under the fight and all earlier corrections."""
    before = await state(gm)
    retraction = await gm.do("retract", {"seq": answers["aside"]["seq"]})
    after = await state(gm)
    assert (
        frame_losses(answers["trader"]["characters"]["trader"]["sheet"], after["characters"]["trader"]["sheet"]) == []
    )
    assert after["characters"]["trader"] != before["characters"]["trader"]
    after["characters"]["trader"] = before["characters"]["trader"]
    assert after == before
    await gm.do("retract", {"seq": retraction["seq"]})
    assert await state(gm) == before


async def each_command_goes_and_comes_back(gm, answers):
    """Unless it is taken back already, or what depends on it would come out otherwise under today's rules."""
    before, refused = await state(gm), {}
    free = {"open", "blind", "aside", "retraction", "undo-oops"} & answers.keys()
    one_of_each = {answer["name"]: id for id, answer in answers.items()}
    for id in sorted({*one_of_each.values(), *free}):
        retraction = await gm.ask("retract", {"seq": answers[id]["seq"]})
        if retraction["type"] == "event":
            await gm.do("retract", {"seq": retraction["seq"]})
        else:
            assert retraction["code"] == "conflict", (id, retraction)
            refused[id] = retraction["reason"]
        assert await state(gm) == before, id
    assert not refused.keys() & free, refused


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_table_opens_whole_and_plays_on(opened, ruleset):
    service, tables, source = opened
    known, moved = tables[ruleset], source in ("export", "backup")
    table = TableKeys(service, known["table"], known["readers"]["gm"]["key"])
    answers = {sent["command"]["id"]: sent["answer"] for sent in known["sent"]}

    for reader in known["readers"].values():
        await opens_whole(service, reader, moved)
    keys = [{name: key[name] for name in key.keys() - {"used"}} for key in known["keys"]["keys"]]
    assert losses(keys, table.api("GET", "/keys")[1]["keys"]) == []
    async with Wire(service, known["revoked"]) as stranger:
        assert stranger.welcome["code"] == "unauthorized"

    seen = {"seq": answers["open"]["seq"], "id": "open"}
    async with Wire(service, table.key, writer=True, since=len(answers), seen=seen) as writer:
        assert not writer.welcome["gap"]
        assert (await writer.next(held=True))["after"] == known["confirmed"]

    async with Wire(service, table.key) as gm:
        for sent in known["sent"]:
            await gm.send(sent["command"])
            assert frame_losses(without_wording(sent["answer"]), await gm.next(id=sent["command"]["id"])) == []
        assert (await gm.ask("dice.reveal", id="open"))["code"] == "id_reused"

        if "aside" in answers:
            await retracts_from(gm, answers)
        for later in known["afterwards"]:
            await gm.send(later["command"])
            answer = await gm.next(id=later["command"]["id"])
            assert answer["type"] == "event", answer
            assert frame_losses(played(later["changes"]), answer) == [], later["command"]
        # The other sources hold the same log.
        if source == "sqlite":
            await each_command_goes_and_comes_back(gm, answers)

    log = table.api("GET", "/dice")[1]
    assert losses(known["dice"]["events"], log["events"][: len(answers)]) == []
    # An export leaves the seeds in use behind.
    provable = {answers[id]["seq"] for id in (["roll"] if source == "export" else ["roll", "open"])}
    assert provable <= set(recomputed(log))

    status, export = table.api("GET", "/export?reveal=false")
    assert (status, len(export["log"])) == (200, log["last"])


@pytest.mark.parametrize("release", RELEASES)
def test_a_saved_dice_log_verifies_and_a_forged_one_does_not(release, tmp_path):
    log, path = read_json(release, "stores", "sqlite.json")["amyrith"]["dice"], tmp_path / "dice.json"
    command = ("verify", path, "--hash", log["periods"][0]["open_hash"])
    path.write_text(json.dumps(log), "utf-8")
    assert Service(tmp_path).cli(*command).returncode == 0

    faces = next(event for event in log["events"] if "throws" in event)["throws"][0]["faces"]
    faces[0] = faces[0] % 12 + 1
    path.write_text(json.dumps(log), "utf-8")
    assert Service(tmp_path).cli(*command).returncode == 1
