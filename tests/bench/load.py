"""Putting tables under load, and timing it. A table has one command under way at a time, as boardgame.io requires."""

import os
import random
import statistics
import sys
import time
from collections import deque
from dataclasses import dataclass, field
from time import perf_counter

import psutil

SEATS = 5


class Table:
    """A GM and four players. Every command brings one event to each seat, which then calls `arrived`."""

    def __init__(self):
        self.seats = []
        self.due = deque()
        self.on_done = None
        self._unheard = 0

    def send_command(self):
        raise NotImplementedError

    def start(self):
        self._unheard = len(self.seats)
        self.send_command()

    def arrived(self):
        self._unheard -= 1
        if not self._unheard:
            self.on_done(self)


def wait_until_seated(network, tables):
    waiting = [seat for table in tables for seat in table.seats]

    def all_seated():
        while waiting and waiting[-1].seated:
            waiting.pop()
        return not waiting

    network.wait_for(all_seated)


def saturate(network, tables, *, each=sys.maxsize, seconds=float("inf")):
    """Every table sends its next command as soon as the last seat has the event. Returns how many there were."""
    end, left, done = perf_counter() + seconds, dict.fromkeys(tables, each), 0

    def go_on(table):
        nonlocal done
        done += 1
        left[table] -= 1
        if left[table] and perf_counter() < end:
            table.start()
        else:
            del left[table]

    for table in tables:
        table.on_done = go_on
        table.start()
    while left:
        network.wait_for(lambda before=done: done > before)
    return done


def pace(network, tables, rate, seconds):
    """Evenly spaced commands on random tables. Returns each one's seconds from when it was due to the last seat."""
    latencies, total = [], int(rate * seconds)

    def note(table):
        latencies.append(perf_counter() - table.due.popleft())
        if table.due:
            table.start()

    for table in tables:
        table.on_done = note
    chosen, first = random.Random(0).choices(tables, k=total), perf_counter()
    for number, table in enumerate(chosen):
        due = first + number / rate
        network.pump(due - perf_counter())
        while (early := due - perf_counter()) > 0:
            network.pump(early)
        table.due.append(due)
        if len(table.due) == 1:
            table.start()
    network.wait_for(lambda: len(latencies) == total)
    return latencies


def cpu_seconds(pid):
    """User and system time of all the process's threads."""
    if sys.platform == "linux":
        # The process's own CPU clock counts nanoseconds, where /proc counts hundredths of a second.
        return time.clock_gettime((~pid << 3) | 2)
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


@dataclass
class Meter:
    """`with Meter(pids) as meter` leaves the block's `seconds`, and `cpu` seconds by name, the generator's too."""

    pids: dict[str, int]
    seconds: float = 0
    cpu: dict[str, float] = field(default_factory=dict)

    def _read(self):
        return {name: cpu_seconds(pid) for name, pid in {**self.pids, "generator": os.getpid()}.items()}

    def __enter__(self):
        self.cpu, self.seconds = self._read(), perf_counter()
        return self

    def __exit__(self, *_):
        self.seconds = perf_counter() - self.seconds
        self.cpu = {name: now - self.cpu[name] for name, now in self._read().items()}


def percentile(values, percent):
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]
