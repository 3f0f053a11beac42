"""A Foundry world with the real module, paired with a table of a real service."""

import asyncio
import json
import time
from dataclasses import dataclass

from playwright.async_api import expect

from tests.foundry.tab import Token
from tests.support.wire import Wire

API = 'game.modules.get("amyrith-bridge").api'

# 14 TP, 9 LP; Gewandtheit 4 rolls four dice, and Athletik 2 makes the target 6.
IKIT = {
    "attributes": {"aus": 3, "gew": 4, "koer": 3, "fin": 3, "int": 2, "wah": 2, "cha": 2, "bil": 1},
    "skills": {"Athletik": 2, "Schwerter": 3, "Ausweichen": 1},
    "weapons": [{"name": "Schwert", "skill": "Schwerter", "damage": "Kör+3", "effects": {"bleeding": 2}}],
}
ORC = {
    "attributes": {"aus": 4, "gew": 2, "koer": 4},
    "skills": {"Äxte": 2},
    "armor": [{"name": "Leder", "kind": "worn", "physical": 2}],
    "weapons": [{"name": "Axt", "skill": "Äxte", "damage": 5}],
}


@dataclass(frozen=True)
class Figure:
    id: str
    """The character's: the uuid of the token's actor."""
    token: Token
    base: str
    """The uuid of the actor in the directory."""


async def eventually(read, expected, seconds=15):
    """Wait until `await read()` equals `expected`."""
    deadline = time.monotonic() + seconds
    while (value := await read()) != expected and time.monotonic() < deadline:
        await asyncio.sleep(0.03)
    assert value == expected, f"{value!r} is not {expected!r}"


async def expect_state(tab, condition):
    """`online`, `unpaired`, `no_gm`, `no_key`, `unreachable`, `unauthorized`, `mixed_content`, `question`, …"""
    await expect(tab.page.locator("#amyrith-bridge-dock")).to_have_attribute(
        "data-condition", condition, timeout=20_000
    )


async def reconnect_and_reload(tab):
    """A tab with a key reloads by itself when Foundry's socket is back."""
    async with tab.page.expect_event("load"):
        await tab.reconnect()
    await tab.wait_until_ready()


async def connection_window(tab):
    window = tab.page.locator("#amyrith-bridge-connection")
    if not await window.count():
        await tab.page.locator("#amyrith-bridge-dock .am-badge").click()
    await window.wait_for()
    return window


async def enter_code(tab, address, code):
    """Fill the pairing form in and send it. Returns its window."""
    window = await connection_window(tab)
    if not await window.locator("details[open]").count():
        await window.locator("summary").click()
    await window.locator("[name=address]").fill(address)
    await window.locator("[name=code]").fill(code)
    await window.locator("[type=submit]").click()
    return window


async def close_window(window):
    await window.locator('.window-header [data-action="close"]').click()
    await window.wait_for(state="detached")


def form(tab, command):
    """A command's open form."""
    return tab.page.locator(f'form[data-command="{command}"]')


def field(within, path):
    """The input or list of a form's argument."""
    return within.locator(f'[data-path="{path}"]').locator("input:visible, select:visible").first


async def open_action(tab, command):
    """Open a command's form from the window of actions."""
    await tab.page.locator("#amyrith-bridge-dock").get_by_role("button", name="Aktionen").click()
    tools = tab.page.locator("#amyrith-bridge-tools")
    await tools.locator(".am-commands").wait_for()
    if await tools.get_by_role("searchbox").is_visible():
        await tools.get_by_role("searchbox").fill(command)
    await tools.locator(f'button[data-command="{command}"]').click()
    await form(tab, command).wait_for()
    await tools.evaluate("(element) => foundry.applications.instances.get(element.id).close()")
    return form(tab, command)


async def submit(opened, dice=None):
    """Send a form, with these faces as one's own dice, and wait until it has closed."""
    if dice:
        if not await opened.get_by_label("Eigene Würfel").is_visible():
            await opened.locator("summary").last.click()
        await opened.get_by_label("Eigene Würfel").fill(dice)
    await opened.locator("[type=submit]").click()
    await opened.wait_for(state="detached")


def waiting(tab):
    """The rows of the requests that wait, each with its button to cancel."""
    return tab.page.locator("#amyrith-bridge-dock .am-waiting > p")


def cards(tab):
    """The cards that this user can see in the chat log."""
    return tab.messages.filter(has=tab.page.locator(".am-card"))


async def send(tab, command, args=None, **options):
    """Through the macro API, with that user's rights. `options`: `dice`, `visibility`, `id`."""
    await tab.eval(f"async (call) => void await {API}.send(...call)", [command, args or {}, options])


class Game:
    def __init__(self, world, service, table):
        self.world, self.service, self.table = world, service, table
        self.gm = None

    async def pair(self, tab, address=None):
        """Give this tab's browser a key."""
        window = await enter_code(tab, address or self.service.url, self.table.code())
        await tab.wait_for("() => localStorage.getItem('amyrith-bridge.credentials')")
        await expect(window.locator("[name=code]")).to_have_value("")
        await expect_state(tab, "online")
        await close_window(window)

    async def join(self, user, **options):
        """A tab that can be served. Where it can reach the service, a GM's has a key by then, and a player's soon."""
        tab = await self.world.join(user, **options)
        await expect_state(tab, "online")
        return tab

    async def actor(self, name, sheet=None, owners=()):
        """An actor with this sheet (arguments of `character.put`). Returns its uuid."""
        copy = json.dumps({"format": 1, "view": {"sheet": sheet} if sheet else {}})
        uuid = await self.gm.create_actor(name, owners=owners, flags={"amyrith-bridge": {"character": copy}})
        await self.known(uuid)
        return uuid

    async def place(self, base, linked=False, **options):
        token = await self.gm.place_token(base, linked=linked, **options)
        await self.known(token.actor_uuid)
        return Figure(token.actor_uuid, token, base)

    async def figure(self, name, /, sheet=None, owners=(), linked=None, **options):
        """An actor and its token, which is linked if the actor has owners."""
        base = await self.actor(name, sheet, owners)
        return await self.place(base, bool(owners) if linked is None else linked, **options)

    async def known(self, uuid):
        mirrored = "(id) => JSON.parse(fromUuidSync(id).flags['amyrith-bridge'].character).id === id"
        await self.gm.wait_for(mirrored, uuid)
        await self.world.settle()

    async def do(self, command, args=None, **more):
        """A command from outside Foundry, as from the web console. Returns its event."""
        async with Wire(self.service, self.table.key) as wire:
            return await wire.do(command, args, **more)

    async def snapshot(self):
        """The table as the service has it."""
        async with Wire(self.service, self.table.key) as wire:
            return wire.welcome

    async def view(self, id):
        return (await self.snapshot())["characters"].get(id)

    async def lost(self, figure):
        """The points that are missing on the token's two bars, as the GM sees them."""
        return [most - value for value, most in await self.gm.bars(figure.token)]

    async def events(self, name):
        return [event for event in (await self.do("log", {"limit": 200}))["result"]["events"] if event["name"] == name]

    async def settle(self):
        """Wait until the writer has reported and written all that has happened so far."""
        idle = """async () => {
            const { bridge } = await import("/modules/amyrith-bridge/scripts/link/bridge.js");
            const { queue } = await import("/modules/amyrith-bridge/scripts/link/queue.js");
            await bridge.connection?.query("state").catch(() => {});
            await bridge.writer?.idle;
            const isAsking = game.settings.get("amyrith-bridge", "question").value;
            return Boolean(bridge.writer) && !isAsking && queue.waiting.length > 0;
        }"""

        async def is_busy():
            await self.world.settle()
            return any([await tab.eval(idle) for tab in self.world.tabs])

        for _ in range(2):
            await eventually(is_busy, False)
        await self.world.settle()
