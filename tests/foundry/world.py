"""Starts worlds, and lets users join them."""

import asyncio
import copy
import ssl
from pathlib import Path

import trustme
from aiohttp import web

from tests.foundry import packages
from tests.foundry.server import Server
from tests.foundry.tab import Tab
from tests.support.browser import PATIENCE_MS

GENERIC_SYSTEM = Path(__file__).parent / "packages" / "generic"
DICE_SO_NICE = Path(__file__).parent / "packages" / "dice-so-nice"
FAULTY = Path(__file__).parent / "packages" / "faulty"

ORIGINS = {"localhost": "http://localhost", "lan": "http://game.test", "https": "https://game.test"}
USERS = {
    "gm": {"_id": "User1Gamemaster1", "name": "Gamemaster", "role": 4, "color": "#e08a3c"},
    "gm2": {"_id": "User2Gamemaster2", "name": "Second GM", "role": 4, "color": "#b07ad9"},
    "anna": {"_id": "User3Anna0000003", "name": "Anna", "role": 1, "color": "#4aa3df"},
    "ben": {"_id": "User4Ben00000004", "name": "Ben", "role": 1, "color": "#5cb870"},
}
# Its GM has switched token vision off and cleared the unit of distance, so places mean nothing. See `Tab.new_scene`.
SCENE = {"_id": "Scene00000000001", "name": "Clearing", "active": True, "tokenVision": False, "tokens": [], "walls": []}
SCENE["grid"] = {"type": 1, "distance": 1, "units": ""}


def self_signed_context():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("game.test").configure_cert(context)
    return context


class Foundry:
    """One installation of one version."""

    def __init__(self, browser, generation, data_folder):
        self.browser = browser
        self.generation = generation
        self.data_folder = data_folder
        self.worlds = []

    async def launch(
        self,
        system=GENERIC_SYSTEM,
        modules=(),
        origin="localhost",
        language="de",
        round_time=0,
        quirks=(),
        documents=None,
    ):
        folder = self.data_folder / f"world-{len(self.worlds)}"
        system = await packages.obtain("system", system, folder, self.generation)
        modules = [await packages.obtain("module", module, folder, self.generation) for module in modules]
        packages.check_relationships(system, modules)
        options = {"language": language, "roundTime": round_time, "worldId": folder.name, "quirks": quirks}
        world = World(self.browser, Server(self.generation, system, modules, options))
        world.server.database.collections |= copy.deepcopy(documents or {})
        self.worlds.append(world)
        await world.start(origin)
        return world

    async def close(self):
        """Closes every world, and returns their problems."""
        return [problem for world in self.worlds for problem in await world.close()]


class World:
    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        self.runner = web.AppRunner(server.app, access_log=None, shutdown_timeout=0.1)
        self.contexts = {}
        self.tabs = []
        self.url = None
        server.database.collections["User"] = copy.deepcopy(list(USERS.values()))
        server.database.collections["Scene"] = [copy.deepcopy(SCENE)]

    async def start(self, origin):
        await self.runner.setup()
        tls = self_signed_context() if origin == "https" else None
        await web.TCPSite(self.runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.url = f"{ORIGINS[origin]}:{self.runner.addresses[0][1]}"

    def user_id(self, user):
        return USERS[user]["_id"]

    async def join(self, user, theme="dark", browser="desktop"):
        if (user, browser) not in self.contexts:
            context = await self.browser.new_context(
                viewport={"width": 1440, "height": 900}, color_scheme=theme, ignore_https_errors=True
            )
            context.set_default_timeout(PATIENCE_MS)
            self.contexts[user, browser] = context
        tab = Tab(self, user, await self.contexts[user, browser].new_page())
        self.tabs.append(tab)
        await tab.page.goto(f"{self.url}/join?user={self.user_id(user)}")
        await tab.wait_until_ready()
        return tab

    async def settle(self):
        handled = None
        while handled != self.server.requests_handled:
            handled = self.server.requests_handled
            # The first pass lets every request arrive, the second every broadcast that it caused.
            for tab in self.tabs * 2:
                await tab.eval("() => globalThis.standIn?.settle()")

    def documents(self, kind):
        return copy.deepcopy(self.server.database.collections[kind])

    def backup(self):
        return copy.deepcopy(self.server.database.collections)

    async def restore(self, backup, id=None):
        """Shuts the world down, which closes its tabs, and puts a backup in its place: with `id`, as another world.

        The address stays, and so the browsers keep their storage, as with the worlds of one Foundry.
        """
        for tab in list(self.tabs):
            await tab.close()
        while self.server.outboxes:
            await asyncio.sleep(0.01)
        self.server.database.collections = copy.deepcopy(backup)
        self.server.options["worldId"] = id or self.server.options["worldId"]

    def received(self, user):
        return "\n".join(self.server.sent[self.user_id(user)])

    def take_problems(self):
        problems = list(self.server.problems)
        self.server.problems.clear()
        return problems

    async def close(self):
        try:
            for tab in self.tabs:
                await tab.eval("() => null")  # Errors that the page has logged arrive before this answer.
            return self.take_problems()
        finally:
            for context in self.contexts.values():
                await context.close()
            await self.runner.cleanup()
