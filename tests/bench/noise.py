"""What a noisy table does. Each load sets its table up, yields, and then yields a word for each thing that it got."""

import asyncio
import itertools
import json
import random
import select
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.processes import TableKeys
from tests.support.wire import Wire

from .sheets import BULKY, NEAR_THE_BOUNDS, copies_of, fill_table, items, noise, open_items, prose, put, seat_fighters

LOADS = {}
# Beside these, the quiet table is so large that its own commands need a thread.
BESIDE_A_LARGE_TABLE = {"previews"}


def load(title):
    def register(function):
        LOADS[function.__name__] = title, function
        return function

    return register


def outcome(answer):
    return answer.get("code", "answered")


async def status_of(table, *request):
    return f"status {(await asyncio.to_thread(table.api, *request))[0]}"


async def greet(table, key, *, reading, **hello):
    """A socket whose frames nobody decodes, so that the noise costs its maker little."""
    socket = await connect(table.service.socket_url, proxy=None, max_size=None, ping_interval=None, open_timeout=60)
    if not reading:
        socket.transport.pause_reading()
    await socket.send(json.dumps({"type": "hello", "protocol": 1, "key": key, **hello}))
    return socket


async def discard(socket):
    with suppress(ConnectionClosed):
        while True:
            await socket.recv(decode=False)


async def play_long(gm, ids, events):
    for number in range(events):
        name = "heal" if number // len(ids) % 2 else "damage"
        await gm.do(name, {"target": ids[number % len(ids)], "amount": 7})


@load("Hits and rests on a table of 7 MB")
async def rests(table, gm, size):
    ids = await fill_table(gm, size(100))
    yield
    while True:
        await play_long(gm, ids, len(ids))
        yield outcome(await gm.ask("rest", {"characters": ids, "hours": 8}))


@load("A player fills the log with edits of 200 KB")
async def quota(table, gm, size):
    await put(gm, "hero", owners=["anna"])
    chance = random.Random(1)
    await gm.socket.close()
    async with Wire(table.service, table.player_key("anna")) as anna:
        yield
        while True:
            carried = [item | {"notes": chance.randbytes(300).hex()} for item in items(300)]
            yield outcome(await anna.ask("character.edit", {"id": "hero", "patch": {"items": carried}}))


@load("178 sockets say hello to a table of 7 MB and do not read")
async def deaf(table, gm, size):
    players = [f"player{number}" for number in range(20)]
    await fill_table(gm, size(100), players)
    keys = [table.player_key(user) for user in players]
    yield
    while True:
        sockets = [await greet(table, keys[n % len(keys)], reading=False) for n in range(size(178))]
        waiting = [socket.transport.get_extra_info("socket") for socket in sockets]
        while waiting:
            await asyncio.sleep(0.1)
            for greeted in select.select(waiting, [], [], 0)[0]:
                waiting.remove(greeted)
                yield "welcomed"
        for socket in sockets:
            socket.transport.abort()


@load("100 players and 180 open items: hiding a bystander and the attacker")
async def hiding(table, gm, size):
    players = [f"player{number}" for number in range(size(100))]
    await open_items(gm, players, size(180))
    sockets = [await greet(table, table.player_key(user), reading=True) for user in players]
    listening = [asyncio.create_task(discard(socket)) for socket in sockets]
    yield
    for hidden, id in itertools.cycle(itertools.product((True, False), ("bystander", "ork"))):
        assert not any(task.done() for task in listening)
        yield outcome(await gm.ask("character.edit", {"id": id, "patch": {"hidden": hidden}}))


async def long_history(gm, size):
    """Returns the first hit's number."""
    ids = await fill_table(gm, size(20))
    await play_long(gm, ids, size(1000))
    return len(ids) + 1


@load("50 sockets resume 1,000 events on large sheets, half of them without reading")
async def resuming(table, gm, size):
    await long_history(gm, size)
    key = table.player_key("anna")
    yield
    while True:
        sockets = [await greet(table, key, reading=not n % 2, since=0) for n in range(size(50))]
        frames = 0
        with suppress(ConnectionClosed, TimeoutError):
            while frames <= size(1000):
                await asyncio.wait_for(sockets[0].recv(decode=False), 15)
                frames += 1
                yield "frames"
        for socket in sockets:
            socket.transport.abort()


@load("Refused undos from 1,000 events back")
async def undos(table, gm, size):
    first = await long_history(gm, size)
    yield
    while True:
        yield outcome(await gm.ask("undo", {"seq": first}))


@load("Retracting from 450 events back on large sheets, and bringing it back")
async def retractions(table, gm, size):
    ids = await fill_table(gm, size(20))
    wrong = (await gm.do("damage", {"target": ids[0], "amount": 5}))["seq"]
    await play_long(gm, ids, size(450))
    yield
    while True:
        wrong = (await gm.do("retract", {"seq": wrong}))["seq"]
        yield "answered"


@load("Importing 5,000 weapons, and exporting them as a workbook")
async def spreadsheets(table, gm, size):
    yield
    for damage in itertools.cycle((1, 2)):
        rows = "".join(f"Waffe {number};Schwerter;{damage}\n" for number in range(size(5000)))
        upload = "POST", "/library/weapon", f"Waffe;Fertigkeit;Schaden\n{rows}".encode()
        for request in (upload, ("GET", "/library")):
            yield await status_of(table, *request)


@load("`log` with `limit: 200` on large sheets, new and old")
async def log(table, gm, size):
    await long_history(gm, size)
    yield
    for before in itertools.cycle((None, size(200))):
        yield outcome(await gm.ask("log", {"limit": 200, "before": before}))


@load("Exports and dice logs of a table of 7 MB")
async def downloads(table, gm, size):
    await fill_table(gm, size(100))
    await put(gm, "roller", BULKY | {"skills": {"Athletik": 2}, "weapons": []})
    for _ in range(size(1000)):
        await gm.do("check", {"character": "roller", "check": "Gew(Athletik)"})
    yield
    for route in itertools.cycle(("/export", "/dice")):
        yield await status_of(table, "GET", route)


@load("`gear.renew` of a long note into 30,000 copies, and spawning 100 of a large creature")
async def multiplying(table, gm, size):
    await gm.do("library.put", {"category": "item", "entries": [{"name": "Ding", "notes": prose("", 5000)}]})
    for number in range(size(100)):
        await put(gm, f"c{number}", items=copies_of("Ding", 300))
    await gm.do("library.put", {"category": "creature", "entries": [NEAR_THE_BOUNDS | {"name": "Riese"}]})
    yield
    while True:
        yield outcome(await gm.ask("gear.renew", {"category": "item", "name": "Ding"}))
        yield outcome(await gm.ask("character.spawn", {"creature": "Riese", "count": 100}))


def long_notes(count, seed):
    """With 370 rows, a spreadsheet of 1.8 MiB that hardly compresses."""
    rows = "".join(f"Ding {number};{noise(f'{seed} {number}', 5000)}\n" for number in range(count))
    return f"Gegenstand;Notizen\n{rows}".encode()


@load("Imports of 1.8 MiB, up to the quota and beyond")
async def imports(table, gm, size):
    yield
    for seed in itertools.count():
        yield await status_of(table, "POST", "/library/item", long_notes(size(370), seed))


def copy_of(table):
    status, made = table.api("POST", "/copies", {"name": "Kopie"})
    assert status == 201, made
    return TableKeys(table.service, made["table"], made["key"])


@load("Previews at a table and its copy, of 5,000 weapons and of creatures that name 199 long items")
async def previews(table, gm, size):
    assert await status_of(table, "POST", "/library/item", long_notes(199, 0)) == "status 200"
    things = ", ".join(f"Ding {number}" for number in range(199))
    creatures = "Kreatur;Gegenstände\n" + "".join(f"Wesen {number};{things}\n" for number in range(size(900)))
    weapons = "Waffe;Fertigkeit;Schaden\n" + "".join(f"Waffe {n};Schwerter;1\n" for n in range(size(4800)))
    tables = table, copy_of(table)
    yield
    for category, sheet in itertools.cycle((("creature", creatures), ("weapon", weapons))):
        route = f"/library/{category}?preview=1"
        for status in await asyncio.gather(*(status_of(each, "POST", route, sheet.encode()) for each in tables)):
            yield status


@load("Copying and deleting a table of 7 MB that does not compress")
async def copies(table, gm, size):
    for batch in range(size(35)):
        entries = [{"name": f"Ding {batch}.{n}", "notes": noise(f"{batch}.{n}", 5000)} for n in range(40)]
        await gm.do("library.put", {"category": "item", "entries": entries})
    yield
    while True:
        yield await status_of(await asyncio.to_thread(copy_of, table), "DELETE")


@load("Opening 15 copies of a table of 7 MB")
async def family(table, gm, size):
    await fill_table(gm, size(100))
    tables = [copy_of(table) for _ in range(size(15))]
    yield
    for copy in itertools.cycle(tables):
        socket = await greet(copy, copy.key, reading=True)
        yield "limit" if b'"type":"error"' in (await socket.recv(decode=False))[:200] else "welcomed"
        socket.transport.abort()


@load("A player hands on long notes, while the GM and another player roll")
async def hoarding(table, gm, size):
    mules = [f"mule{number}" for number in range(size(10))]
    for id in ("anna", "ben", *mules):
        await put(gm, id, owners=[id])
    await gm.socket.close()
    anna, ben, gm = (Wire(table.service, key) for key in (*map(table.player_key, ("anna", "ben")), table.key))
    async with anna, ben, gm:
        yield
        for turn in itertools.count():
            carried = [{"name": f"Ding {turn}.{n}", "notes": noise(f"{turn}.{n}", 5000)} for n in range(40)]
            yield outcome(await anna.ask("character.edit", {"id": "anna", "patch": {"items": carried}}))
            for item in carried:
                await anna.ask("gear.give", {"character": "anna", "to": mules[turn % len(mules)], "name": item["name"]})
            for other in (ben, gm):
                await other.do("check", {"character": "ben", "check": "Gew(Athletik)"})


@load("Previewing a retraction from 2,000 events back, 40 of them with 2 MB each")
async def far_back(table, gm, size):
    for id in ("hero", "other", "third"):
        await put(gm, id)
    await gm.do("library.put", {"category": "creature", "entries": [NEAR_THE_BOUNDS | {"name": "Riese"}]})
    wrong = (await gm.do("damage", {"target": "hero", "amount": 1}))["seq"]
    for _ in range(size(20)):
        spawned = await gm.do("character.spawn", {"creature": "Riese", "count": 10})
        await gm.do("undo", {"seq": spawned["seq"]})
    await play_long(gm, ["hero", "other", "third"], size(2000))
    yield
    while True:
        yield outcome(await gm.ask("retract.preview", {"seq": wrong}))


@load("Four forecasts at once, of 10 against 40")
async def forecasts(table, gm, size):
    sides = await seat_fighters(gm, size(10), size(40))
    yield
    while True:
        for number in range(4):
            await gm.send({"type": "command", "id": str(number), "name": "forecast", "args": sides | {"fights": 2}})
        for _ in range(4):
            yield outcome(await gm.receive())
