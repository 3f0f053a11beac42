"""Absent GMs, absent services, dropped links and what browsers forbid."""

import pytest
from playwright.async_api import expect

from tests.module.game import API, IKIT, ORC, cards, close_window, enter_code, eventually, expect_state, send, waiting
from tests.module.trouble import CHECK, ONE_SUCCESS, Link, begin_combat, expect_health, faces_on, step
from tests.support.processes import FixedDiceService


async def ask_for_damage(tab, figure, amount):
    """Without waiting for the answer."""
    script = f"(args) => void {API}.send('damage', args).catch(() => {{}})"
    await tab.eval(script, {"target": figure.id, "amount": amount})


async def wait_and_cancel_one(anna, hero):
    """Leaves a request for 2 damage and a check waiting."""
    await ask_for_damage(anna, hero, 1)
    await ask_for_damage(anna, hero, 2)
    await anna.chat(CHECK)
    await expect(waiting(anna)).to_have_count(3)
    await expect(waiting(anna).first).to_contain_text("Wartet")
    await waiting(anna).first.get_by_role("button", name="Abbrechen").click()
    await expect(waiting(anna)).to_have_count(2)


async def expect_landed_once(game, anna, hero):
    await expect(waiting(anna)).to_have_count(0, timeout=40_000)
    await expect_health(game, hero, 12, 9)
    assert [len(await game.events(name)) for name in ("damage", "check")] == [1, 1]
    await expect(cards(anna)).to_have_count(2)


async def test_without_a_gm_requests_wait_can_be_cancelled_and_land_once(home_game):
    game = home_game
    anna = await game.join("anna")
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await game.gm.close()
    await expect_state(anna, "no_gm")
    await wait_and_cancel_one(anna, hero)
    await anna.reload()
    await expect(waiting(anna)).to_have_count(2)
    game.gm = await game.join("gm")
    await expect_landed_once(game, anna, hero)


async def test_without_the_service_requests_wait_can_be_cancelled_and_land_once(start_game, redis_server, tmp_path):
    with FixedDiceService(tmp_path / "service", redis_server.url) as service:
        game = await start_game(service=service)
        anna = await game.join("anna")
        hero = await game.figure("Ikit", IKIT, owners=["anna"])
        await game.settle()
        service.kill()
        await expect_state(anna, "unreachable")
        await wait_and_cancel_one(anna, hero)
        service.start()
        await expect_landed_once(game, anna, hero)


@pytest.mark.parametrize("loss", ["the link", "the GM's tab"])
async def test_a_roll_that_was_committed_but_not_answered_shows_once_with_its_dice(start_game, loss):
    game = await start_game(paired=False, origin="lan")
    async with Link(game.service) as link:
        await game.pair(game.gm, link.url)
        anna = await game.join("anna")
        await game.figure("Ikit", IKIT | {"attributes": {"gew": 12}}, owners=["anna"])
        await game.settle()

        async def checks():
            return len(await game.events("check"))

        link.loses_answers = True
        await anna.chat(CHECK)
        await eventually(checks, 1)
        await expect(waiting(anna)).to_have_count(1)
        await expect(cards(anna)).to_have_count(0)
        if loss == "the link":
            link.cut()
        else:
            await game.gm.close()
            link.cut()
            game.gm = await game.join("gm")

        await expect(waiting(anna)).to_have_count(0, timeout=40_000)
        await game.settle()
        (event,) = await game.events("check")
        for tab in (game.gm, anna):
            await expect(cards(tab)).to_have_count(1)
            assert await faces_on(cards(tab)) == event["result"]["dice"]


async def test_where_only_http_passes_the_hint_is_a_proxy_and_not_to_start_the_service(start_game):
    game = await start_game(paired=False)
    async with Link(game.service) as link:
        link.blocks_sockets = True
        window = await enter_code(game.gm, link.url, game.table.code())
        await expect_state(game.gm, "socket_blocked")
        await expect(window).to_contain_text("Proxy, ein VPN")
        link.blocks_sockets = False
        await expect_state(game.gm, "online")


@pytest.mark.parametrize("scheme", ["ws", "http"])
async def test_an_https_game_names_the_cure_for_a_remote_plain_address_and_loopback_works(start_game, scheme):
    game = await start_game(origin="https", paired=False)
    gm = game.gm
    async with Link(game.service) as link:
        window = await enter_code(gm, f"{scheme}://service.test:{link.port}", game.table.code())
        for word in ("HTTPS", "blockiert", "wss://"):
            await expect(window.get_by_role("alert")).to_contain_text(word)
        assert link.connections == 0
    await game.pair(gm)
    await gm.control((await game.figure("Ikit", IKIT)).token)
    await gm.chat(CHECK)
    await expect(cards(gm)).to_have_count(1)


async def test_an_https_game_does_not_keep_trying_a_stored_plain_address(start_game):
    game = await start_game(origin="https")
    gm = game.gm
    await gm.eval("""() => {
        const name = "amyrith-bridge.credentials";
        localStorage.setItem(name, localStorage.getItem(name).replace("127.0.0.1", "service.test"));
    }""")
    await gm.page.clock.install()
    await gm.page.add_init_script("""window.tries = 0;
        window.WebSocket = new Proxy(WebSocket, {construct(Socket, args) {
            if (String(args[0]).includes("service.test")) tries++;
            return new Socket(...args);
        }});""")
    await gm.reload()
    await expect_state(gm, "mixed_content")
    await gm.page.clock.run_for(10 * 60 * 1000)
    assert await gm.eval("() => tries") <= 1
    ((_, advice),) = await gm.notifications()
    assert "HTTPS" in advice
    assert "wss://" in advice


async def test_a_game_on_plain_http_in_a_lan_works(start_game):
    game = await start_game(origin="lan", paired=False, options={"player_dice": True})
    gm = game.gm
    await game.pair(gm, f"http://service.test:{game.service.port}")
    anna = await game.join("anna")
    assert await anna.eval("() => [isSecureContext, 'randomUUID' in crypto, 'subtle' in crypto]") == [False] * 3
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    await close_window(await anna.open_sheet(hero.id))
    await anna.chat(CHECK)
    await expect(cards(anna)).to_have_count(1)
    await begin_combat(game, hero, orc)

    await send(anna, "attack", {"attacker": hero.id, "target": orc.id, "weapon": "Schwert"}, dice=ONE_SUCCESS)
    await gm.page.locator(".am-prompt").get_by_role("button", name="Keine Abwehr").click()
    await expect_health(game, orc, 11, 12)
    await step(game, "nextRound")
    await expect_health(game, orc, 9, 12)
    await gm.sidebar("chat")
    await cards(gm).last.locator(".am-undo").click()
    await expect_health(game, orc, 11, 12)
