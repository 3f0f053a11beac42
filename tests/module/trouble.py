"""Helpers of the `test_table_trouble_*` tests: failures that users of other Foundry automation have reported."""

import asyncio
import contextlib

from tests.module.game import API, cards, eventually, expect_state

DAY = 24 * 60 * 60
# Ikit's four dice against Schwerter 3: one success, so the sword's 6 damage with nothing added.
ONE_SUCCESS = [2, 8, 9, 10]
CHECK = "/w12 Gewandtheit(Athletik)"


async def expect_health(game, figure, tp, lp):
    """The service has these values, and so have the token's bars in every tab."""

    async def everywhere():
        view = await game.view(figure.id)
        bars = [await tab.bars(figure.token) for tab in game.world.tabs]
        return {(view["tp"]["value"], view["lp"]["value"]), *((first[0], second[0]) for first, second in bars)}

    await eventually(everywhere, {(tp, lp)})
    await game.settle()
    await eventually(everywhere, {(tp, lp)}, seconds=0)


async def afflict(game, figure, status, value, **more):
    await game.do("status.set", {"character": figure.id, "status": status, "value": value, **more})
    await game.settle()


async def begin_combat(game, *figures):
    """They act in this order."""
    await game.gm.create_combat([figure.token for figure in figures], list(range(20, 20 - len(figures), -1)))
    await step(game, "startCombat")


async def step(game, *actions):
    for action in actions:
        await game.gm.tracker(action)
        await game.settle()


async def outage(game):
    await game.settle()
    game.link.go_down()
    await expect_state(game.gm, "unreachable")


async def recovery(game):
    await game.link.come_back(*game.world.tabs)
    await game.gm.wait_for(f"() => {API}.status() === 'online'")
    await game.settle()


async def card_texts(tab):
    await tab.world.settle()
    return [" ".join(text.split()) for text in await cards(tab).locator(".am-card").all_text_contents()]


async def faces_on(card):
    return [int(face) for face in await card.locator(".am-die").all_text_contents()]


async def shown_text(tab):
    """All that the page holds, tooltips and hidden elements included."""
    return await tab.eval("() => document.body.innerHTML")


class Link:
    """The network between browsers and the service, on loopback, with ways to fail."""

    def __init__(self, service):
        self.service = service
        self.is_up = True
        self.loses_answers = False
        self.blocks_sockets = False
        self.rewrite = lambda answer: answer
        self.connections = 0
        self._writers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def go_down(self):
        self.is_up = False
        self.cut()

    async def come_back(self, *tabs):
        """The tabs try again at once, as they do when their computer is back online."""
        self.is_up = True
        for tab in tabs:
            await tab.eval("() => void dispatchEvent(new Event('online'))")

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()
        self._writers.clear()
        self.loses_answers = False

    async def _accept(self, from_browser, to_browser):
        self.connections += 1
        if not self.is_up:
            to_browser.transport.abort()
            return
        from_service, to_service = await asyncio.open_connection("127.0.0.1", self.service.port)
        self._writers |= {to_browser, to_service}
        await asyncio.gather(self._pass(from_browser, to_service, False), self._pass(from_service, to_browser, True))

    async def _pass(self, reader, writer, is_answer):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                if self.blocks_sockets and data.startswith(b"GET /ws"):
                    break
                if not (is_answer and self.loses_answers):
                    writer.write(self.rewrite(data) if is_answer else data)
        writer.close()
