"""When the browser forbids the connection, the module says so and names the cure."""

import pytest
from playwright.async_api import expect

from tests.foundry import world as worlds
from tests.module.game import connection_window, enter_code, expect_state
from tests.support.browser import launch_chromium


@pytest.fixture
async def public_gm(foundry, playwright, sqlite_service, monkeypatch):
    """`await public_gm("http")`: the GM's tab in a Foundry on loopback that Chromium takes for one on the internet.

    With the space `local` it is one in the home network. The name `rechner.local` leads to the service.
    """
    browsers = []

    async def start(scheme, space="public"):
        origin = "https" if scheme == "https" else "lan"
        name = "foundry.example" if space == "public" else "nas.fritz.box"
        monkeypatch.setitem(worlds.ORIGINS, origin, f"{scheme}://{name}")
        world = await foundry.launch(f"{sqlite_service.url}/foundry/system.json", ["amyrith-bridge"], origin=origin)
        known = f"MAP {name} 127.0.0.1, MAP rechner.local 127.0.0.1"
        rules = f"--host-resolver-rules={known}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        public = f"--ip-address-space-overrides=127.0.0.1:{world.url.rpartition(':')[2]}={space}"
        # Playwright switches features off with an argument that a later one replaces.
        world.browser = await launch_chromium(playwright, rules, public, "--disable-features=Translate", whole=True)
        browsers.append((world, world.browser))
        return await world.join("gm")

    yield start
    for world, browser in browsers:
        foundry.worlds.remove(world)
        assert await world.close() == []
        await browser.close()


async def test_a_public_foundry_on_plain_http_is_told_that_no_prompt_will_come(public_gm, sqlite_service):
    gm = await public_gm("http")
    await expect((await connection_window(gm)).locator("[name=address]")).to_have_value(sqlite_service.url)
    window = await enter_code(gm, sqlite_service.url, sqlite_service.create_table().code())
    await expect(window.locator(".am-failure")).to_contain_text("fragen auch nicht nach. Öffne Foundry in Firefox")


async def test_on_https_a_denied_permission_is_named_and_granting_it_cures(public_gm, sqlite_service):
    gm = await public_gm("https")
    context, code = gm.page.context, sqlite_service.create_table().code()
    await context.grant_permissions([])
    window = await enter_code(gm, sqlite_service.url, code)
    await expect(window.locator(".am-failure")).to_contain_text("Website-Einstellungen")
    await context.grant_permissions(["local-network-access"])
    await enter_code(gm, sqlite_service.url, code)
    await expect_state(gm, "online")

    await context.clear_permissions()
    await context.grant_permissions([])
    await gm.reload()
    await expect_state(gm, "not_permitted")


async def test_a_foundry_in_the_home_network_reaches_the_gm_s_computer_unasked(public_gm, sqlite_service):
    gm = await public_gm("http", space="local")
    await gm.page.context.grant_permissions([])
    await enter_code(gm, sqlite_service.url, sqlite_service.create_table().code())
    await expect_state(gm, "online")


async def test_on_https_a_permitted_page_reaches_another_computer_at_home(public_gm, sqlite_service):
    gm = await public_gm("https")
    await gm.page.context.grant_permissions(["local-network-access"])
    await enter_code(gm, sqlite_service.url.replace("127.0.0.1", "rechner.local"), sqlite_service.create_table().code())
    await expect_state(gm, "online")
