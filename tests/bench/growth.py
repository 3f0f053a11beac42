"""Whether a hit costs more on a table with many characters, or with a long history."""

import itertools
import statistics
import tempfile

from .load import Meter, saturate
from .ours import Ours, fight, healing, hit
from .report import print_table, progress, spread
from .sockets import Network

FEW_EVENTS = 100


def hits_and_healings():
    for number in itertools.count():
        yield hit(number % 10)
        yield healing(number % 10)


def table_with(ours, network, characters, events):
    (table,) = ours.seat(network, 1, characters)
    if events > characters:
        table.script = fight()
        # Whole rounds, so that everyone is healed.
        saturate(network, [table], each=(events - characters) // 10 * 10 + 1)
    table.script = hits_and_healings()
    return table


def run(store, events, hits, repeats):
    """For each repeat, the median hit's CPU (service and Redis) and time on the larger table, over the smaller's."""
    ours, ratios = Ours(store), {}
    with tempfile.TemporaryDirectory() as folder, ours.running(folder) as pids, Network() as network:
        progress(f"Playing {events:,} events on one table ({store})")
        old = table_with(ours, network, 10, events)
        for _ in range(repeats):
            small, crowded = (table_with(ours, network, characters, FEW_EVENTS) for characters in (10, 100))
            ours.tally.clear()
            samples = {small: [], crowded: [], old: []}
            for order in itertools.islice(itertools.cycle(itertools.permutations(samples)), hits):
                for table in order:
                    with Meter(pids) as meter:
                        saturate(network, [table], each=1)
                    samples[table].append((sum(meter.cpu[name] for name in pids), meter.seconds))
                    saturate(network, [table], each=1)
            ours.check()
            for size, table in (("characters", crowded), ("events", old)):
                for index, figure in enumerate(("cpu", "time")):
                    large, base = (statistics.median(sample[index] for sample in samples[t]) for t in (table, small))
                    ratios.setdefault((size, figure), []).append(large / base)
    return ratios


def show(by_store, events):
    labels = {"characters": "100 characters against 10", "events": f"After {events:,} events against {FEW_EVENTS}"}
    rows = [
        (f"{label}, {store}", *(spread(ratios[size, figure], 2) + " ×" for figure in ("cpu", "time")))
        for size, label in labels.items()
        for store, ratios in by_store.items()
    ]
    print_table(("One hit", "CPU", "Time"), rows)
