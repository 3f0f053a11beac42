"""Record what a release stores: `python -m tests.promises.record_stores <release> <the Python that has it>`.

Run it once, when a version is released. A recording is never made again.
"""

import asyncio
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import redis

from tests.promises import recordings
from tests.promises.evenings import EVENINGS, resolved, step
from tests.support.processes import RedisServer, Service
from tests.support.wire import Wire

# Dated 1 January 2025, so that the seeds are overdue for the tests from their first day on.
LONG_AGO = (
    "import runpy, time; clock = time.time; shift = clock() - 1735689600; time.time = lambda: clock() - shift;"
    "runpy.run_module('amyrith_service', run_name='__main__')"
)


def data_files(service, prefix):
    return {f"{prefix}/{path.name}": path.read_bytes() for path in service.folder.glob("data/*") if path.is_file()}


async def send(wire, frame):
    await wire.send(frame)
    answer = await wire.next(id=frame["id"])
    assert answer["type"] == "event", answer
    return answer


async def seen_with(service, key):
    async with Wire(service, key, since=0) as wire:
        return {
            "key": key,
            "welcome": wire.welcome,
            "events": [await wire.receive() for _ in range(wire.welcome["seq"])],
            "library": (await wire.do("library.search"))["result"],
        }


async def play(service, ruleset):
    """The table, and all that its people knew of it."""
    evening = EVENINGS[ruleset]
    table = service.create_table(name="Größe & Weh „€“", ruleset=ruleset, options=evening.options)
    anna, revoked = table.player_key("anna"), table.api("POST", "/keys", {"role": "gm", "label": "Alter Laptop"})[1]
    table.api("DELETE", f"/keys/{revoked['id']}")
    async with Wire(service, table.key, writer=True) as gm:
        await gm.next(held=True)
        answers, sent = {}, []
        for frame in evening.before:
            command = resolved(frame, answers)
            answers[frame["id"]] = await send(gm, command)
            sent.append({"command": command, "answer": answers[frame["id"]]})
        confirmed = len(answers) - 2
        await gm.send({"type": "ack", "seq": confirmed})
    async with Wire(service, table.key, writer=True) as gm:
        assert (await gm.next(held=True))["after"] == confirmed
        prompts = list(gm.welcome["prompts"])
    assert len(prompts) == bool(evening.answer)
    answer = [step("answer", evening.answer["name"], evening.answer["args"] | {"pending": id}) for id in prompts]
    return {
        "table": table.id,
        "readers": {"gm": await seen_with(service, table.key), "anna": await seen_with(service, anna)},
        "revoked": revoked["key"],
        "keys": table.api("GET", "/keys")[1],
        "dice": table.api("GET", "/dice")[1],
        "confirmed": confirmed,
        "sent": sent,
        "afterwards": [
            {"command": frame} for frame in [step("undo", "undo", {"seq": evening.undo}), *answer, *evening.afterwards]
        ],
    }


async def play_on(service, known):
    async with Wire(service, known["readers"]["gm"]["key"]) as gm:
        answers = {sent["command"]["id"]: sent["answer"] for sent in known["sent"]}
        for later in known["afterwards"]:
            later["command"] = resolved(later["command"], answers)
            answer = answers[later["command"]["id"]] = await send(gm, later["command"])
            later["changes"] = {part: answer[part] for part in ("characters", "prompts", "clocks") if part in answer}


async def record(release, python, folder):
    files = {}
    with ExitStack() as stack:
        server = stack.enter_context(RedisServer(folder / "server"))
        for store, url in (("sqlite", None), ("redis", server.url)):
            service = Service(folder / store, url, first_table=False)
            service.command = (python, "-c", LONG_AGO)
            stack.enter_context(service)
            tables = {ruleset: await play(service, ruleset) for ruleset in EVENINGS}
            service.terminate()
            if url:
                redis.Redis.from_url(url).save()
                files["dump.rdb"] = (server.folder / "dump.rdb").read_bytes()
            else:
                files |= data_files(service, "data")
                assert service.cli("backups", "make").returncode == 0
                (backup,) = service.folder.glob("data/backups/*manual*")
                files[f"backups/{backup.name}"] = backup.read_bytes()
                for ruleset, known in tables.items():
                    files[f"{ruleset}.export.json"] = service.cli("export", known["table"], "-o", "-").stdout.encode()
            service.start()
            for known in tables.values():
                await play_on(service, known)
            files[f"{store}.json"] = tables
    recordings.write(release, "stores", files)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(record(sys.argv[1], shutil.which(sys.argv[2]), Path(scratch)))
