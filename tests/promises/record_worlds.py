"""Record a release's packages, and what they leave in Foundry and in the browser.

It plays on the release's own stand-in, so run it in the release's checkout:
`.venv/bin/python -m tests.promises.record_worlds <release>`. A recording is never made again.
"""

import asyncio
import json
import sys
import tempfile
from dataclasses import astuple
from pathlib import Path

from playwright.async_api import async_playwright

from tests.foundry.world import Foundry
from tests.module.game import Game, expect_state
from tests.promises import recordings
from tests.promises.evenings import EVENINGS, resolved
from tests.promises.record_stores import LONG_AGO, data_files
from tests.promises.worlds import API, online, play_on, send, tokens_of
from tests.support.browser import launch_chromium
from tests.support.processes import Service

STORAGE = "() => ({ ...localStorage })"


def with_actors(frame, figures):
    """In Foundry, a character's id is its actor's."""
    text = json.dumps(frame["args"])
    for name, figure in figures.items():
        text = text.replace(f'"{name}"', f'"{figure.id}"')
    return frame | {"args": json.loads(text)}


async def play(game, evening):
    gm, figures, answers = game.gm, {}, {}
    for frame in evening.before:
        command, args = frame["name"], with_actors(frame, figures)["args"]
        if command == "character.put" and frame["args"]["id"] not in figures:
            id, name, owners, hidden = (args.pop(key, None) for key in ("id", "name", "owners", "hidden"))
            figures[id] = await game.figure(name, args, owners or (), hidden=bool(hidden))
        elif command == "time.set":
            await gm.advance_time(args["seconds"])
        elif frame["id"] in ("fight", "round-1"):
            await gm.create_combat([figures[id].token for id in frame["args"]["characters"]], [9, 8])
            await gm.tracker("startCombat")
        elif command == "combat.round":
            await gm.tracker("previousRound" if frame["id"] == "back" else "nextRound")
        elif command in ("combat.next", "combat.back"):
            await gm.tracker("previousTurn" if frame["id"] == "back" else "nextTurn")
        elif command != "character.spawn":
            if command == "character.put":
                args["name"] = (await game.view(args["id"]))["name"]
            await send(gm, resolved(frame | {"args": args}, answers))
            answers[frame["id"]] = (await game.events(command))[-1]
        await game.settle()
    cards = {
        json.loads(message["flags"]["amyrith-bridge"]["card"])["seq"]: message["_id"]
        for message in game.world.documents("ChatMessage")
    }
    undo = answers[evening.undo]["seq"]
    known = {"tokens": {name: astuple(figure.token) for name, figure in figures.items()}, "undo": undo}
    return figures, known | {
        "undo_card": cards.get(undo),
        **await stored(game),
        "views": {figure.id: await gm.eval(f"(id) => {API}.view(id)", figure.id) for figure in figures.values()},
        "shown": {"opened": await tokens_of(gm, known)},
    }


async def stored(game):
    documents = json.loads(json.dumps(game.world.server.database.collections))
    return {"documents": documents, "storage": await game.gm.eval(STORAGE)}


async def leave_waiting(game, anna, frames):
    """The world and the GM's browser, with these requests in the queue."""
    await expect_state(game.gm, "unreachable")
    for frame in frames:
        call = [frame["name"], frame["args"], {"id": frame["id"], "visibility": frame.get("visibility")}]
        await (anna if "as" in frame else game.gm).eval(f"(call) => void {API}.send(...call)", call)
    await asyncio.sleep(2)
    left = await stored(game)
    assert all(frame["id"] in json.dumps(left) for frame in frames)
    return left


async def console_storage(browser, game):
    page = await browser.new_page()
    await page.goto(f"{game.service.url}/#code={game.table.code()}")
    await page.locator(".am-badge[data-state=connected]").wait_for()
    storage = await page.evaluate(STORAGE)
    await page.close()
    return storage


async def record(browser, folder, ruleset):
    evening, foundry = EVENINGS[ruleset], Foundry(browser, 14, folder / "foundry")
    service = Service(folder / "service", first_table=False)
    service.command = (sys.executable, "-c", LONG_AGO)
    with service:
        table = service.create_table(name="Unser Tisch", ruleset=ruleset, options=evening.options)
        world = await foundry.launch(f"{service.url}/foundry/system.json", [f"{service.url}/foundry/module.json"])
        game = Game(world, service, table)
        game.gm = await world.join("gm")
        await game.pair(game.gm)
        anna = await game.join("anna")
        figures, known = await play(game, evening)
        known |= {"address": service.url, "console": await console_storage(browser, game)}
        # The writer's confirmation reaches the store with the next heartbeat.
        await asyncio.sleep(5)
        service.terminate()
        files = data_files(service, f"{ruleset}/data")
        waiting = await leave_waiting(game, anna, [with_actors(frame, figures) for frame in evening.waiting])
        service.start()
        await online(game.gm)
        await asyncio.sleep(2)
        await game.settle()
        if evening.waiting:
            known["waiting"] = waiting | {"cards": len(world.documents("ChatMessage"))}
            known["shown"]["sent"] = await tokens_of(game.gm, known)
            known["waiting"]["views"] = {id: await game.gm.eval(f"(id) => {API}.view(id)", id) for id in known["views"]}
        async for stage in play_on(game.gm, anna, evening, known):
            await asyncio.sleep(2)
            await game.settle()
            known["shown"][stage] = await tokens_of(game.gm, known)
        files |= {f"{kind}.zip": service.http("GET", f"/foundry/{kind}.zip")[1] for kind in ("module", "system")}
        assert await foundry.close() == []
    return files | {f"{ruleset}.json": known}


async def main(release, folder):
    files = {}
    async with async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        for ruleset in EVENINGS:
            files |= await record(browser, folder / ruleset, ruleset)
    recordings.write(release, "worlds", files)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(sys.argv[1], Path(scratch)))
