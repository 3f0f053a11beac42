"""One user's browser tab, with the things that a test does in it."""

from dataclasses import dataclass

from playwright.async_api import Error as PlaywrightError

from tests.support.browser import PATIENCE_MS

V13_ROLL_MODES = {"public": "publicroll", "gm": "gmroll", "blind": "blindroll", "self": "selfroll"}


@dataclass(frozen=True)
class Token:
    id: str
    uuid: str
    actor_uuid: str


class Tab:
    def __init__(self, world, user, page):
        self.world = world
        self.user = user
        self.user_id = world.user_id(user)
        self.page = page
        self.messages = page.locator("#chat .chat-log > .chat-message")
        self.pop_ups = page.locator("#chat-notifications .chat-message")
        self.windows = page.locator("body > .application")
        page.on("pageerror", lambda error: self.note(f"uncaught {error.stack or error.message}"))
        page.on("console", self.note_logged_error)

    def note(self, problem):
        self.world.server.problems.append(f"[{self.user}] {problem}")

    def note_logged_error(self, message):
        # Entries without arguments are the browser's own, such as a socket that could not connect.
        if message.type == "error" and message.args:
            self.note(message.text)

    async def eval(self, script, arg=None):
        return await self.page.evaluate(script, arg)

    async def wait_for(self, script, arg=None):
        try:
            return await self.page.evaluate(f"(arg) => standIn.until(({script}), arg, {PATIENCE_MS})", arg)
        except PlaywrightError as error:
            problems = "\n".join(self.world.server.problems)
            raise AssertionError(f"[{self.user}] {error.message}\n{problems}") from None

    async def wait_until_ready(self):
        await self.eval("() => standIn.started")

    async def reload(self):
        await self.page.reload()
        await self.wait_until_ready()

    async def disconnect(self):
        await self.eval("() => game.socket.disconnect()")

    async def reconnect(self):
        await self.eval("() => new Promise((resolve) => game.socket.on('connect', resolve).connect())")

    async def close(self):
        self.world.tabs.remove(self)
        await self.page.close()

    async def screenshot(self, path):
        await self.page.screenshot(path=path)

    async def arrange(self, step, **arguments):
        """Runs a step of `client/harness.js`, and waits until every tab has seen its outcome."""
        result = await self.eval("([step, args]) => standIn[step](args)", [step, arguments])
        await self.world.settle()
        return result

    async def create_actor(self, name, type=None, system=None, flags=None, owners=()):
        ownership = {self.world.user_id(owner): 3 for owner in owners}
        return await self.arrange("createActor", name=name, type=type, system=system, flags=flags, ownership=ownership)

    async def source(self, uuid):
        return await self.eval("(uuid) => fromUuidSync(uuid)?.toObject() ?? null", uuid)

    async def update(self, uuid, changes):
        await self.arrange("update", uuid=uuid, changes=changes)

    async def export(self, uuid):
        """The file that Foundry's "Export Data" saves."""
        return await self.eval("(uuid) => JSON.stringify(fromUuidSync(uuid).toCompendium(null))", uuid)

    async def import_data(self, uuid, text):
        """Foundry's "Import Data" over an existing document."""
        await self.eval("async ([uuid, text]) => void await fromUuidSync(uuid).importFromJSON(text)", [uuid, text])
        await self.world.settle()

    async def entry(self, directory, name):
        """A row of the sidebar's `actors`, `items` or `journal`, to click or to drag."""
        await self.sidebar(directory)
        return self.page.locator(f"#{directory} .entry").filter(has=self.page.get_by_text(name, exact=True))

    async def open_pack(self, id):
        await self.sidebar("compendium")
        await self.page.locator(f'#compendium [data-pack="{id}"]').click()
        return self.page.locator(f"#compendium-{id.replace('.', '_')}")

    async def open_sheet(self, uuid):
        """Double-clicks the token of an unlinked actor; clicks any other in the directory."""
        parts = uuid.split(".")
        if parts[0] == "Scene":
            await self.page.locator(f'#board [data-token-id="{parts[3]}"]').dblclick()
        else:
            await self.sidebar("actors")
            await self.page.locator(f'#actors [data-entry-id="{parts[1]}"] .entry-name').click()
        window_id = await self.wait_for("(id) => fromUuidSync(id).sheet.rendered && fromUuidSync(id).sheet.id", uuid)
        return self.page.locator(f'[id="{window_id}"]')

    async def new_scene(self, **data):
        """Makes a scene with the defaults of Foundry and the system, and shows it to everyone."""
        uuid = await self.arrange("newScene", **data)
        for tab in self.world.tabs:
            await tab.eval("async (uuid) => void await fromUuidSync(uuid).view()", uuid)
        return uuid

    async def place_token(self, actor_uuid, linked=False, hidden=False, name=None, cell=None, **data):
        options = {"linked": linked, "hidden": hidden, "name": name, "cell": cell, "data": data}
        return Token(*await self.arrange("placeToken", uuid=actor_uuid, **options))

    async def point_at(self, cell):
        """Moves the mouse to the middle of a cell, given as row and column."""
        middle = await self.eval("([i, j]) => canvas.grid.getCenterPoint({ i, j })", cell)
        await self.page.mouse.move(middle["x"], middle["y"])

    async def click_at(self, cell):
        await self.point_at(cell)
        await self.page.mouse.down()
        await self.page.mouse.up()

    async def drag(self, token, cell):
        await self.token(token).hover()
        await self.page.mouse.down()
        await self.point_at(cell)
        await self.page.mouse.up()
        await self.world.settle()

    async def floated(self):
        """The texts that have floated over the scene since the last call."""
        return await self.eval("() => standIn.floated.splice(0).map(({ text }) => text)")

    def token(self, token):
        return self.page.locator(f'#board [data-token-id="{token.id}"]')

    async def built_actors(self):
        """The uuids of the unlinked tokens whose actor this tab has built."""
        return await self.eval("() => standIn.builtActors")

    async def control(self, *tokens):
        if not tokens:
            await self.eval("() => void canvas.tokens.releaseAll()")
        for index, token in enumerate(tokens):
            await self.token(token).click(modifiers=["Shift"] if index else [])

    async def target(self, *tokens):
        await self.eval("() => canvas.tokens.setTargets([])")
        for token in tokens:
            await self.token(token).hover()
            await self.eval("() => document.activeElement.blur()")
            await self.page.keyboard.press("Shift+T")

    async def open_hud(self, token):
        hud = self.page.locator(f'#token-hud[data-token-id="{token.id}"]')
        if not await hud.count():
            await self.token(token).click(button="right")
        await hud.wait_for()
        return hud

    async def close_hud(self):
        await self.eval("async () => void await canvas.tokens.hud.close()")

    async def toggle_status(self, token, status_id):
        hud = await self.open_hud(token)
        if not await hud.locator(".status-effects.active").count():
            await hud.locator('[data-palette="effects"][data-action="togglePalette"]').click()
        await hud.locator(f'[data-status-id="{status_id}"]').click()
        await self.close_hud()

    async def type_into_bar(self, token, bar, text):
        field = (await self.open_hud(token)).locator(f'input[name="bar{bar}"]')
        await field.fill(text)
        await field.press("Enter")
        await self.close_hud()

    async def bars(self, token):
        bars = await self.eval("(uuid) => standIn.bars(uuid)", token.uuid)
        return [bar and tuple(bar) for bar in bars]

    async def statuses(self, token):
        """The statuses whose icons are drawn on the token."""
        icons = self.token(token).locator("img[data-statuses]")
        return set(await icons.evaluate_all("(icons) => icons.flatMap((icon) => JSON.parse(icon.dataset.statuses))"))

    async def sidebar(self, name):
        if await self.eval("() => ui.sidebar.tabGroups.primary") != name:
            await self.page.locator(f'#sidebar-tabs [data-tab="{name}"]').click()

    async def chat(self, text):
        await self.sidebar("chat")
        await self.page.locator("#chat-message").fill(text)
        await self.page.keyboard.press("Enter")

    async def set_roll_mode(self, mode):
        await self.sidebar("chat")
        value = V13_ROLL_MODES[mode] if self.world.server.generation == 13 else mode
        await self.page.locator(f'#chat-controls [data-mode="{value}"]').click()

    async def chat_texts(self):
        await self.eval("() => standIn.settle()")
        return [" ".join(text.split()) for text in await self.messages.all_text_contents()]

    async def create_combat(self, tokens, initiatives=None):
        return await self.arrange("createCombat", uuids=[token.uuid for token in tokens], initiatives=initiatives)

    async def tracker(self, action):
        await self.sidebar("combat")
        await self.page.locator(f'#combat [data-action="{action}"]').first.click()
        if action == "endCombat":
            await self.page.locator('dialog [data-action="yes"]').click()
        await self.world.settle()

    async def advance_time(self, seconds):
        await self.arrange("advanceTime", seconds=seconds)

    async def show_journal(self, html):
        window_id = await self.arrange("showJournal", html=html)
        return self.page.locator(f'[id="{window_id}"]')

    async def open_settings(self):
        await self.sidebar("settings")
        await self.page.locator('#settings [data-app="configure"]').click()
        window = self.page.locator("#settings-config")
        await window.wait_for()
        return window

    async def notifications(self):
        return [tuple(entry) for entry in await self.eval("() => standIn.notifications")]

    def hotbar_slot(self, number):
        return self.page.locator(f'#hotbar [data-slot="{number}"]')

    async def dice_shown(self):
        return await self.eval("() => game.dice3d.shown")
