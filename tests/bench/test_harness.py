"""The benchmark in miniature, so that it keeps up with the service. Nothing here judges a time."""

import time
from contextlib import suppress

import psutil
import pytest
import redis

from tests.bench import costs, crowd, growth, neighbour, speed
from tests.bench.load import saturate
from tests.bench.noise import LOADS
from tests.bench.ours import Ours, character_id, hit
from tests.bench.sockets import BenchError, Network
from tests.support.processes import RedisServer


def test_speed_reports_both_stores_and_the_relay(capsys):
    turns, sizes = speed.run(["redis", "sqlite", "relay"], tables=3, rate=100, seconds=0.3, repeats=1)
    speed.show(turns, sizes, 100)
    assert sizes[1] > sizes[0] > 0
    report = capsys.readouterr().out
    assert all(f"| {row} |" in report for row in ("Ours, Redis", "Ours, SQLite", "Bare relay"))


def test_growth_reports_both_ratios(capsys):
    growth.show({"redis": growth.run("redis", events=200, hits=12, repeats=1)}, 200)
    assert capsys.readouterr().out.count(" × |") == 4


@pytest.mark.parametrize("load", LOADS)
def test_quiet_table_plays_on_beside_each_load(load, capsys):
    neighbour.show(neighbour.run("redis", [load], seconds=0.2, scale=0.03), "redis")
    assert "lost none of 40 commands" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("memory", "beside", "verdict"),
    [(150, 53, "met by every load"), (151, 4, "MISSED by log"), (1, 54, "MISSED by log")],
)
def test_neighbour_states_its_verdict(memory, beside, verdict, capsys):
    one = {"got": {"answered": 1}, "share": 30, "memory": memory, "alone": 3, "beside": beside, "commands": 1}
    neighbour.show({"log": one}, "redis")
    assert f"of its own: {verdict}." in capsys.readouterr().out


def test_a_hit_is_stored_in_few_bytes_on_any_sheet():
    plain, *others = [int(figure.split()[0].replace(",", "")) for _, figure in costs.run(["bytes"], 1, 0.1)[:3]]
    assert plain <= 1500
    assert max(others) <= 1.5 * plain


def test_costs_report_each_measurement():
    assert all(figure.endswith(("s", "×")) for _, figure in costs.run(costs.MEASUREMENTS[1:], 1, scale=0.03))


def test_crowd_resumes_after_the_storm(capsys):
    crowd.show(crowd.run(tables=4, rate=100, seconds=1), 4, 100, 1)
    assert "| 20 resumed" in capsys.readouterr().out


def test_estimate_scales_one_node_up():
    figures = {"quiet": {"server": 10, "redis": 4}, "busy": {"server": 50, "redis": 14}, "soak": [400], "stored": 1000}
    assert [figure for _, figure in crowd.estimate(figures, tables=2000, rate=500)] == [
        "50, each with 400 MB and 26 % of a core",
        "4.0 cores' worth, so 8 at half load",
        "4 at 1,000 events a table; 40 at 10,000",
    ]


def test_run_is_void_if_a_command_does_nothing_or_an_event_is_missed(tmp_path):
    ours = Ours("sqlite")
    with ours.running(tmp_path), Network() as network:
        (table,) = ours.seat(network, 1)
        ours.tally.clear()
        table.script = iter([(0, "heal", {"target": character_id(0), "amount": 1}), hit(0)])
        saturate(network, [table], each=1)
        with pytest.raises(BenchError, match="did its work"):
            ours.check()
        table.seats[1].seq -= 1
        with pytest.raises(BenchError, match="followed"):
            saturate(network, [table], each=1)


def test_a_redis_that_is_rewriting_its_log_leaves_no_process_behind(tmp_path):
    with (
        RedisServer(tmp_path, "--rdb-key-save-delay", "30000000") as server,
        redis.Redis.from_url(server.url) as client,
    ):
        client.set("slow", "to save")
        client.bgrewriteaof()
        (child,) = psutil.Process(server.process.pid).children()
    with suppress(psutil.NoSuchProcess):
        deadline = time.monotonic() + 10
        while child.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)
