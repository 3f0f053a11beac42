"""A table on a real service, and people who open its console."""

from playwright.async_api import expect

from amyrith_protocol.client import Client
from amyrith_service import catalog, rulesets

DESK = {"viewport": {"width": 1360, "height": 860}}
PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}

BRENNA, JOREN, BANDIT, WOLF = (f"example-{name}" for name in ("brenna", "joren", "bandit", "wolf"))


class Club:
    """Any script error, and anything that the Content-Security-Policy blocks, fails the test."""

    def __init__(self, browser, service):
        self.browser, self.service = browser, service
        self.errors, self.urls = [], []
        self._contexts, self._clients = [], []

    async def found(self, ruleset="amyrith", language="de", *, examples=True, fight=False, **settings):
        self.table = self.service.create_table(ruleset=ruleset, language=language, **settings)
        self.client = await Client(self.service.socket_url, self.table.key).__aenter__()
        self._clients.append(self.client)
        for name, args in catalog.example_commands(rulesets.load(ruleset), language) if examples else ():
            if fight or name == "character.put":
                await self.client.command(name, args)

    async def do(self, command, /, dice=None, **args):
        return await self.client.command(command, args, dice=dice)

    async def view(self, id):
        return (await self.do("state")).characters.get(id)

    async def events(self, name):
        return [event for event in (await self.do("log", limit=200)).result["events"] if event.get("name") == name]

    async def change_sheet(self, id, **changes):
        view = await self.view(id)
        kept = {key: view[key] for key in ("name", "owners", "hidden")}
        await self.do("character.put", **{**view["sheet"], **kept, "id": id, **changes})

    async def visit(self, url=None, device=DESK, **options):
        context = await self.browser.new_context(**{"locale": "de-DE", **device, **options})
        context.set_default_timeout(15_000)
        self._contexts.append(context)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and self.errors.append(line.text))
        page.on("request", lambda request: self.urls.append(request.url))
        await page.goto(url or self.service.url)
        return page

    async def join(self, user=None, device=DESK, url=None, **options):
        """The console of the GM, or of the player `user`."""
        code = self.table.code(role="player", user=user) if user else self.table.code()
        page = await self.visit(f"{url or self.service.url}/#code={code}", device, **options)
        await expect(page.locator(".am-badge[data-state=connected]")).to_be_visible()
        return page

    async def close(self):
        for context in self._contexts:
            await context.close()
        for client in self._clients:
            await client.__aexit__(None, None, None)


def press(scope, name):
    return scope.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def window(page):
    return page.locator("dialog[open]").last


def member(page, name):
    return page.locator(".member", has_text=name)


def clock_of(page):
    """The GM's button with the day and time."""
    return page.locator('.am-strips [data-command="time.pass"]').first


def newest(page):
    return page.locator(".pane-log .entry").first


async def pick(page, name):
    # A click fails at once on two matches, and the page may not have heard yet that a namesake is gone.
    await expect(member(page, name)).to_have_count(1)
    await member(page, name).locator(".member-name").click()


async def choose(select, text):
    """Select the option whose label contains `text`."""
    await select.select_option(await select.locator("option", has_text=text).first.get_attribute("value"))


async def submit(page):
    """Send the open window's form, and wait until it has gone through."""
    form = await window(page).element_handle()
    await window(page).locator("[type=submit]").click()
    await form.wait_for_element_state("hidden")


async def enter_dice(page, faces):
    folded = window(page).locator("details:not([open])", has=page.get_by_label("Eigene Würfel"))
    if await folded.count():
        await folded.locator("> summary").click()
    await window(page).get_by_label("Eigene Würfel").fill(faces)


def turn_to(page, name):
    """A tab of the sheet, or of an editor."""
    return page.get_by_role("tab", name=name).last.click()


async def open_weapon(page, name):
    """The attack's form, even with a target marked."""
    await turn_to(page, "Kampf")
    await page.locator(".am-list").get_by_role("button", name=name, exact=True).click(modifiers=["Shift"])
