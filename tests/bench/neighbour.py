"""A quiet table beside a noisy one, on a node and a Redis whose memory is capped."""

import asyncio
import multiprocessing
import os
import re
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.processes import Service, TableKeys
from tests.support.wire import Wire

from .load import Meter, pace, percentile, saturate
from .noise import BESIDE_A_LARGE_TABLE, LOADS
from .ours import Ours
from .report import print_table, progress
from .sheets import with_lists
from .sockets import PATIENCE_SECONDS, BenchError, Network

RATE = 50
NODE_MB, REDIS_MB, QUOTA_MB = 600, 100, 20
# What a load may add to the node's memory, and to the quiet table's p99.
MOST_MB, MOST_MS = 150, 50


def run(store, names, seconds, scale=1):
    """`scale` shrinks every load."""
    return {name: measure(store, name, seconds, scale) for name in names}


def measure(store, name, seconds, scale):
    """An error or a gap at the quiet table voids the run."""
    progress(LOADS[name][0])
    ours = Ours(store, "--maxmemory", f"{REDIS_MB}mb", table_quota_mb=QUOTA_MB)
    with tempfile.TemporaryDirectory() as folder, ours.running(folder) as pids, Network() as network:
        server = psutil.Process(pids["server"])
        if hasattr(server, "rlimit"):
            server.rlimit(psutil.RLIMIT_DATA, (NODE_MB << 20, NODE_MB << 20))
        pipe, far_end = multiprocessing.Pipe()
        table = ours.service.create_table()
        arguments = ours.service.url, table.id, table.key, name, seconds, scale, far_end
        maker = multiprocessing.get_context("spawn").Process(target=make_noise, args=arguments, daemon=True)
        maker.start()

        def hear():
            network.wait_for(lambda: pipe.poll() or not maker.is_alive())
            if not pipe.poll():
                raise BenchError(f"the load {name} failed")
            return pipe.recv()

        try:
            quiet = ours.open_tables(network, 1)
            if name in BESIDE_A_LARGE_TABLE:
                enlarge(network, quiet[0])
                ours.tally.clear()
            hear()
            with Meter(pids) as calm:
                alone = pace(network, quiet, RATE, seconds / 2)
            memory, beside = [server.memory_info().rss], []
            reset_peak(server)
            pipe.send("go")
            with Meter(pids) as loud:
                for _ in range(40):
                    beside += pace(network, quiet, RATE, max(seconds / 40, 1 / RATE))
                    memory.append(server.memory_info().rss)
            got = hear()
            memory.append(peak(server))
        finally:
            maker.kill()
            maker.join()
        ours.check()
    if not got:
        raise BenchError(f"the load {name} did nothing")
    return {
        "got": got,
        "share": 100 * (loud.cpu["server"] / loud.seconds - calm.cpu["server"] / calm.seconds),
        "memory": (max(memory) - memory[0]) / 1e6,
        "alone": 1e3 * percentile(alone, 99),
        "beside": 1e3 * percentile(beside, 99),
        "commands": len(beside),
    }


def enlarge(network, table):
    """To 2.3 MiB of state."""
    fight, sheet = table.script, with_lists(250, 1, letters=195)
    table.script = ((0, "character.put", sheet | {"id": str(number), "name": "Wälzer"}) for number in range(48))
    saturate(network, [table], each=48)
    table.script = fight


def reset_peak(process):
    with suppress(OSError):
        Path(f"/proc/{process.pid}/clear_refs").write_text("5")


def peak(process):
    """Linux knows the highest memory between two samples too."""
    with suppress(OSError):
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
    return 0


def misses(one):
    memory, delay = one["memory"] > MOST_MB, one["beside"] - one["alone"] > MOST_MS
    return [what for what, is_missed in (("memory", memory), ("p99", delay)) if is_missed]


class Remote(Service):
    """A service that another process has started."""

    def __init__(self, url):
        self.url, self.socket_url = url, url.replace("http", "ws", 1) + "/ws"


def make_noise(url, id, key, name, seconds, scale, pipe):
    table = TableKeys(Remote(url), id, key)

    async def go():
        got = Counter()
        async with Wire(table.service, table.key) as gm:
            load = LOADS[name][1](table, gm, lambda full: max(2, round(full * scale)))
            await anext(load)
            pipe.send("ready")
            # The node's delays are to be measured, and not this process's hold on the processors.
            os.nice(5)
            if await asyncio.to_thread(pipe.poll, PATIENCE_SECONDS):
                got[await asyncio.wait_for(anext(load), PATIENCE_SECONDS)] += 1
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds) as limit:
                        async for word in load:
                            got[word] += 1
                            # Python 3.11's `wait_for` swallows a cancellation that comes together with its result.
                            if limit.expired():
                                break
            pipe.send(got)

    asyncio.run(go())


def show(figures, store):
    rows = [
        (
            LOADS[name][0],
            ", ".join(f"{count:,} {word}" for word, count in one["got"].items()),
            f"{one['share']:.0f}",
            f"{one['memory']:.0f}",
            f"{one['alone']:.1f}",
            f"{one['beside']:.1f}",
            f"MISSED: {', '.join(misses(one))}" if misses(one) else "met",
        )
        for name, one in figures.items()
    ]
    header = (
        f"The noisy table ({store})",
        "It got",
        "Of a core, %",
        "More memory, MB",
        "Quiet p99 alone, ms",
        "Beside it",
        "Target",
    )
    print_table(header, rows)
    print(f"The quiet table lost none of {sum(one['commands'] for one in figures.values()):,} commands.")
    missed = [name for name, one in figures.items() if misses(one)]
    verdict = f"MISSED by {', '.join(missed)}" if missed else "met by every load"
    print(f"At most {MOST_MB} MB more, and the quiet table's p99 within {MOST_MS} ms of its own: {verdict}.\n")
