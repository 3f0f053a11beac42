"""CPU per command, throughput and latency of every server, in turns."""

import gc
import tempfile

from .load import Meter, pace, percentile, saturate
from .others import Boardgame, Colyseus, Relay
from .ours import Ours
from .report import print_table, progress, spread
from .sockets import Network

NAMES = {
    "redis": "Ours, Redis",
    "sqlite": "Ours, SQLite",
    "earlier": "Earlier release, Redis",
    "relay": "Bare relay",
    "boardgame": "boardgame.io",
    "colyseus": "Colyseus",
}
WARM_UP_EACH = 30


def measure(target, tables, rate, seconds):
    """One turn on a fresh process: warm up, then the fixed rate, then as fast as it goes."""
    with tempfile.TemporaryDirectory() as folder, target.running(folder) as pids, Network() as network:
        seated = target.open_tables(network, tables)
        saturate(network, seated, each=WARM_UP_EACH)
        # Lets a just-in-time compiler finish, and keeps the generator's own collector out of the latencies.
        network.idle(seconds / 20)
        gc.disable()
        try:
            with Meter(pids) as paced:
                latencies = pace(network, seated, rate, seconds)
            with Meter(pids) as flat_out:
                commands = saturate(network, seated, seconds=seconds * 0.3)
        finally:
            gc.enable()
        target.check()
    return {
        **{f"paced {name}": 1e6 * cpu / len(latencies) for name, cpu in paced.cpu.items()},
        **{f"saturated {name}": 1e6 * cpu / commands for name, cpu in flat_out.cpu.items()},
        **{f"busy {name}": 100 * cpu / flat_out.seconds for name, cpu in flat_out.cpu.items()},
        "per second": commands / flat_out.seconds,
        "p50": 1e3 * percentile(latencies, 50),
        "p99": 1e3 * percentile(latencies, 99),
    }


def run(names, tables, rate, seconds, repeats, earlier=None):
    """Each server's turns, and the frame sizes. One of ours must come first: the relay's frames are as large as its."""
    turns, sizes = {name: [] for name in names}, None
    for repeat in range(repeats):
        first = repeat % len(names)
        for name in names[first:] + names[:first]:
            others = {"boardgame": Boardgame, "colyseus": Colyseus, "relay": lambda sizes=sizes: Relay(*sizes)}
            others["earlier"] = lambda: Ours("redis", python=earlier)
            target = others[name]() if name in others else Ours(name)
            turn = measure(target, tables, rate, seconds)
            sizes = sizes or target.frame_sizes
            turns[name].append(turn)
            progress(f"{NAMES[name]}: " + ", ".join(f"{figure} {value:.4g}" for figure, value in turn.items()))
    return turns, sizes


def show(turns, sizes, rate):
    def columns(*figures):
        for name, own in turns.items():
            cells = [spread([turn[key] for turn in own], digits) if key in own[0] else "" for key, digits in figures]
            yield NAMES[name], *cells

    print(f"Our mean command has {sizes[0]} bytes, and our mean event {sizes[1]:,}. Every command did its work.\n")
    print_table(
        ("Saturated", "Server CPU, µs", "Redis CPU, µs", "Commands a second", "Server busy, %", "Generator busy, %"),
        columns(
            *(
                (key, 0)
                for key in ("saturated server", "saturated redis", "per second", "busy server", "busy generator")
            )
        ),
    )
    print_table(
        (f"At {rate} a second", "Server CPU, µs", "Redis CPU, µs", "p50, ms", "p99, ms"),
        columns(("paced server", 0), ("paced redis", 0), ("p50", 2), ("p99", 2)),
    )
    if "redis" in turns:
        print_table(("Ours on Redis, turn by turn", "Saturated", f"At {rate} a second"), _comparisons(turns))


def _comparisons(turns):
    def ratios(above, below, figure):
        return spread([a[figure] / b[figure] for a, b in zip(turns[above], turns[below], strict=True)], 2) + " ×"

    for other, name in (("relay", "the relay"), ("earlier", "the earlier release")):
        if other in turns:
            both = (ratios("redis", other, f"{load} server") for load in ("saturated", "paced"))
            yield f"CPU per command, against {name}", *both
    for peer in ("boardgame", "colyseus"):
        if peer in turns:
            both = (ratios(peer, "redis", f"{load} server") for load in ("saturated", "paced"))
            yield f"Commands per CPU second, against {NAMES[peer]}", *both
            yield f"p99, against {NAMES[peer]}", "", ratios("redis", peer, "p99")
