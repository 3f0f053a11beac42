"""The benchmark: `python scripts/bench.py`. docs/performance.md explains its method."""

import argparse
import os
import platform
import signal
import sys

from . import clicks, costs, crowd, growth, neighbour, speed
from .noise import LOADS
from .others import install_peers
from .sockets import BenchError

PARTS = ("speed", "growth", "costs", "clicks", "neighbour", "crowd")


def read_options():
    parser = argparse.ArgumentParser("python scripts/bench.py", formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=PARTS, help="what to run")
    add(
        "--servers",
        nargs="+",
        choices=speed.NAMES,
        default=list(speed.NAMES),
        help="speed, growth, neighbour: whom to run",
    )
    add("--earlier", metavar="PYTHON", help="the Python of an earlier release, to compare with")
    add("--repeats", type=int, default=5, help="speed, growth, costs, clicks: turns of each")
    add("--rate", type=int, default=500, help="speed, crowd: commands a second")
    add("--tables", type=int, default=200, help="speed: tables of five sockets")
    add("--seconds", type=float, default=10, help="speed: length of a turn at the fixed rate")
    add("--events", type=int, default=100_000, help="growth: the long history")
    add("--costs", nargs="+", choices=costs.MEASUREMENTS, default=costs.MEASUREMENTS, help="costs: which")
    add("--loads", nargs="+", choices=LOADS, default=list(LOADS), help="neighbour: what the noisy table does")
    add("--noise", type=float, default=15, help="neighbour: seconds of each load")
    add("--crowd", type=int, default=2000, help="crowd: tables of five sockets")
    add("--warm-up", type=int, default=crowd.WARM_UP_EACH, help="crowd: commands of each table before the soak")
    add("--soak", type=float, default=600, help="crowd: seconds at the fixed rate")
    options = parser.parse_args()
    options.servers = [name for name in speed.NAMES if name in options.servers]
    options.servers = [name for name in options.servers if name != "earlier" or options.earlier]
    if options.servers[0] not in ("redis", "sqlite"):
        parser.error("--servers needs redis or sqlite")
    return options


def allow_sockets(count):
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))
    except (ValueError, OSError):
        sys.exit(f"This run needs {count} open files, and the system allows {hard}. Raise `ulimit -n`.")


def main():
    options = read_options()
    if os.name == "nt":
        sys.exit("The benchmark needs Linux or macOS. On Windows, run it in WSL.")
    # Leaving by an exception stops the servers too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    allow_sockets(5 * max(options.tables, options.crowd if "crowd" in options.parts else 0) + 1000)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    if "speed" in options.parts:
        if {"boardgame", "colyseus"} & set(options.servers):
            install_peers()
        results = speed.run(
            options.servers, options.tables, options.rate, options.seconds, options.repeats, options.earlier
        )
        speed.show(*results, options.rate)
    stores = [name for name in options.servers if name in ("redis", "sqlite")]
    if "growth" in options.parts:
        growth.show({store: growth.run(store, options.events, 60, options.repeats) for store in stores}, options.events)
    if "costs" in options.parts:
        costs.show(costs.run(options.costs, options.repeats))
    if "clicks" in options.parts:
        clicks.show(clicks.run(3 * options.repeats))
    if "neighbour" in options.parts:
        for store in stores:
            neighbour.show(neighbour.run(store, options.loads, options.noise), store)
    if "crowd" in options.parts:
        size = options.crowd, options.rate, options.soak
        crowd.show(crowd.run(*size, options.warm_up), *size)


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        sys.exit(f"The run is void: {error}")
