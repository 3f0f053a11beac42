"""What single commands cost on large sheets and tables: bytes in Redis, and CPU against a plain case."""

import asyncio
import itertools
import json
import random
import statistics
import tempfile
import time
from contextlib import AsyncExitStack

import redis

from tests.support.wire import Wire

from .load import Meter
from .noise import discard, greet
from .ours import SHEET, Ours, fight, hit, introductions
from .report import print_table, progress, spread
from .sheets import LARGE, NEAR_THE_BOUNDS, fill_table, items, open_items, put, seat_fighters, spells

HIT = {"target": "hero", "amount": 7, "effects": {"bleeding": 2}}
CURE = [("heal", {"target": "hero", "amount": 8}), ("status.clear", {"character": "hero", "status": "bleeding"})]


class Costs:
    """Each measurement yields rows. `scale` shrinks them."""

    def __init__(self, ours, pids, store, repeats, scale):
        self.service, self.pids, self.store, self.repeats = ours.service, pids, store, repeats
        self.scale = scale
        self.size = lambda full: max(2, round(full * scale))

    def new_table(self):
        table = self.service.create_table()
        wire = Wire(self.service, table.key)
        wire.table = table
        return wire

    async def cpu(self, wire, *command):
        """Seconds of the service and of Redis, and the answer."""
        with Meter(self.pids) as meter:
            answer = await wire.do(*command)
        return sum(meter.cpu[name] for name in self.pids), answer

    def memory(self, wire, seqs):
        """The mean for those events: their records, and their part of what Redis adds to the log and the ids.

        Redis takes memory for several events at a time, so its growth with one event says nothing.
        """
        log, ids = (f"amyrith:{{{wire.table.id}}}:{part}" for part in ("log", "ids"))
        sizes = [len(fields[b"record"]) for _, fields in self.store.xrange(log)]
        added = sum(self.store.memory_usage(key, samples=0) for key in (log, ids)) - sum(sizes)
        return f"{statistics.mean(sizes[seq - 1] for seq in seqs) + added / len(sizes):,.0f} bytes"

    async def forecast(self):
        ratios, simulated = [], []
        async with self.new_table() as gm:
            for turn in range(self.repeats):
                sides = await seat_fighters(gm, 4, 8)
                fights = self.size(60)
                simulated.append((await self.cpu(gm, "forecast", sides | {"fights": fights, "seed": turn}))[0] / fights)
                served = [await self.served_fight(gm, f"{turn}.{number}") for number in range(self.size(8))]
                ratios.append(simulated[-1] / statistics.mean(served))
        yield "CPU for a simulated fight of 4 against 8", f"{spread([1e3 * each for each in simulated], 1)} ms"
        yield "The same, against that fight served over the socket", f"{spread(ratios, 2)} ×"

    async def window(self):
        """Asked as the window asks: again with each answer's `resume`, until nothing is unfinished."""
        waits = {"first figures": [], "whole chart": [], "last fight": []}
        for turn in range(self.repeats):
            async with self.new_table() as gm:
                args = await seat_fighters(gm, 4, 8) | {"seed": turn}
                started, moments, result = time.monotonic(), [], {"unfinished": True}
                while result.get("unfinished") and (self.scale == 1 or len(moments) < self.size(100)):
                    result = (await gm.do("forecast.window", args | result.get("resume", {})))["result"]
                    moments.append((time.monotonic() - started, len(result.get("chart", ()))))
            charted = next(seconds for seconds, points in moments if points == moments[-1][1])
            for times, seconds in zip(waits.values(), (moments[0][0], charted, moments[-1][0]), strict=True):
                times.append(seconds)
        for name, times in waits.items():
            yield f"Until the forecast's window has its {name}, 4 against 8", f"{spread(times, 1)} s"

    async def served_fight(self, gm, name):
        """CPU seconds. It is played as the forecast plays it, and only the GM listens."""
        sides, chance = await seat_fighters(gm, 4, 8), random.Random(name)
        standing = {id: side for side, ids in sides.items() for id in ids}
        command = "combat.start", {"combat": name, "characters": list(standing)}
        with Meter(self.pids) as meter:
            while len(set(standing.values())) == 2:
                event = await gm.do(*command)
                for id, view in event["characters"].items():
                    if view["lp"]["value"] <= 0:
                        standing.pop(id, None)
                turn = event["result"].get("turn")
                command = "combat.next", {"combat": name}
                if turn and (id := turn["who"]["id"]) in standing:
                    enemies = [other for other, side in standing.items() if side != standing[id]]
                    if enemies:
                        command = "attack", {"attacker": id, "target": chance.choice(enemies), "weapon": "Langschwert"}
        await gm.do("combat.end", {"combat": name})
        return sum(meter.cpu[process] for process in self.pids)

    async def bytes(self):
        sheets = {"a plain sheet": SHEET, "300 skills and 50 weapons": LARGE, "a sheet of 220 KB": NEAR_THE_BOUNDS}
        for name, sheet in sheets.items():
            async with self.new_table() as gm:
                await put(gm, "hero", sheet)
                hits = []
                for _ in range(self.size(200)):
                    hits.append((await gm.do("damage", HIT))["seq"])
                    for command in CURE:
                        await gm.do(*command)
                yield f"Redis memory for a bleeding hit on {name}", self.memory(gm, hits)
                if sheet is NEAR_THE_BOUNDS:
                    sent = self.store.info("stats")["total_net_output_bytes"]
                    answer = await gm.do("log", {"limit": 200})
                    read = self.store.info("stats")["total_net_output_bytes"] - sent
                    figures = f"reads {read / 1e6:.2f} MB, returns {len(json.dumps(answer)) / 1e6:.2f} MB"
                    yield "`log` with `limit: 200` on that sheet", figures
        async with self.new_table() as gm:
            for id in ("hero", "ork"):
                await put(gm, id)
            attack = {"attacker": "ork", "target": "hero", "weapon": "Langschwert"}
            hits = []
            while len(hits) < self.size(50):
                event = await gm.do("attack", attack | {"defense": {"kind": "dodge", "check": "Gew(Athletik)"}})
                hits += [event["seq"]] * event["result"]["hit"]
                await gm.do("undo", {"seq": event["seq"]})
            yield "Redis memory for an attack that hits in spite of a dodge", self.memory(gm, hits)
        async with self.new_table() as gm:
            ids = await fill_table(gm, self.size(100))
            for id in ids:
                await gm.do("damage", {"target": id, "amount": 7})
            rest = await gm.do("rest", {"characters": ids, "hours": 8})
            yield f"Redis memory for a rest of {len(ids)} sheets of 70 KB", self.memory(gm, [rest["seq"]])

    async def hiding(self):
        for count in map(self.size, (30, 100)):
            async with self.new_table() as gm:
                players = [f"player{number}" for number in range(count)]
                await open_items(gm, players, self.size(180))
                sockets = [await greet(gm.table, gm.table.player_key(user), reading=True) for user in players]
                listening = asyncio.gather(*map(discard, sockets))
                await gm.do("state")
                edits = [{"id": "bystander", "patch": {"hidden": not number % 2}} for number in range(self.size(40))]
                took = [1e3 * (await self.cpu(gm, "character.edit", edit))[0] for edit in edits]
                await asyncio.gather(listening, *(socket.close() for socket in sockets))
            yield f"CPU for hiding a bystander from {count} players, with 180 open items", spread(took, 1) + " ms"

    async def library(self):
        async with AsyncExitStack() as stack:
            bare, full = [await stack.enter_async_context(self.new_table()) for _ in range(2)]
            await put(bare, "hero", owners=["anna"])
            await put(full, "hero", SHEET | {"items": items(100), "spells": spells(30)}, owners=["anna"])
            entries = items(self.size(2000))
            for start in range(0, len(entries), 500):
                await full.do("library.put", {"category": "item", "entries": entries[start : start + 500]})
            for gm in (bare, full):
                socket = await greet(gm.table, gm.table.player_key("anna"), reading=True)
                stack.push_async_callback(asyncio.wait_for, asyncio.create_task(discard(socket)), 30)
                stack.push_async_callback(socket.close)
            ratios = []
            for _ in range(self.repeats):
                took = {bare: [], full: []}
                for gm in [bare, full, full, bare] * self.size(25):
                    took[gm].append((await self.cpu(gm, "damage", HIT))[0])
                    for command in CURE:
                        await gm.do(*command)
                ratios.append(statistics.median(took[full]) / statistics.median(took[bare]))
        yield "CPU for a hit with 100 items, 30 spells and 2,000 entries, against a bare one", spread(ratios, 2) + " ×"

    async def retraction(self):
        """The commands are the benchmark's fight, sent one by one to a table with one socket."""
        ratios, back = [], self.size(500)
        for _ in range(self.repeats):
            async with self.new_table() as gm:
                script = fight()
                for _, *command in (*introductions(10), next(script)):
                    await gm.do(*command)
                wrong = await gm.do(*hit(0, effects={"bleeding": 2})[1:])
                with Meter(self.pids) as played:
                    for _, *command in itertools.islice(script, back - 1):
                        await gm.do(*command)
                took, _ = await self.cpu(gm, "retract", {"seq": wrong["seq"]})
                ratios.append(took / sum(played.cpu[name] for name in self.pids))
        yield f"CPU for retracting a hit from {back} events back, against those commands'", spread(ratios, 2) + " ×"


MEASUREMENTS = ("bytes", "hiding", "library", "retraction", "forecast", "window")


def run(names, repeats, scale=1):
    ours = Ours("redis")
    with (
        tempfile.TemporaryDirectory() as folder,
        ours.running(folder) as pids,
        redis.Redis.from_url(ours.redis.url) as store,
    ):

        async def rows(name):
            progress(f"Measuring: {name}")
            return [row async for row in getattr(Costs(ours, pids, store, repeats, scale), name)()]

        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            return [row for name in names for row in runner.run(rows(name))]


def show(rows):
    print_table(("Single commands, Redis", ""), rows)
