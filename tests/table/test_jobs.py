"""A long query holds nobody up, and ends with its socket."""

import asyncio

from amyrith_service.rulesets.amyrith.rules.forecast.commands import Series
from amyrith_service.table.nodes.jobs import MOST_JOBS
from tests.support.party import CHECK, seat_party
from tests.support.wire import Wire

DUEL = {"heroes": ["ikit"], "foes": ["troll"]}


def endless(series):
    while True:
        yield


async def test_commands_pass_a_forecast_and_it_stops_with_its_socket(node, monkeypatch):
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        assert (await gm.do("forecast", DUEL | {"fights": 3}))["result"]["fights"] == 3
        monkeypatch.setattr(Series, "play_one", endless)
        for number in range(MOST_JOBS):
            await gm.send({"type": "command", "id": f"f{number}", "name": "forecast", "args": DUEL})
        assert (await gm.do("check", CHECK))["cards"]
        assert (await gm.ask("forecast", DUEL))["code"] == "rate_limited"
    monkeypatch.undo()
    async with Wire(node, node.key) as gm, asyncio.timeout(30):
        while "result" not in await gm.ask("forecast", DUEL | {"fights": 1}):
            await asyncio.sleep(0.05)
