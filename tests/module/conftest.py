from contextlib import AsyncExitStack

import pytest

from tests.module.game import Game
from tests.module.trouble import Link


@pytest.fixture
def start_game(foundry, fixed_dice_on_redis):
    """`await start_game(...)`: the module and the system are installed from the service, and the GM has paired.

    `service` is by default the shared one on Redis, with fixed dice.
    Other keywords go to `foundry.launch`; `modules` are further ones.
    """

    async def start(ruleset="amyrith", options=None, service=fixed_dice_on_redis, paired=True, modules=(), **launch):
        language = launch.get("language", "de")
        table = service.create_table(name="Unser Tisch", ruleset=ruleset, language=language, options=options or {})
        launch.setdefault("system", f"{service.url}/foundry/system.json")
        world = await foundry.launch(modules=[f"{service.url}/foundry/module.json", *modules], **launch)
        game = Game(world, service, table)
        game.gm = await world.join("gm")
        if paired:
            await game.pair(game.gm)
        return game

    return start


@pytest.fixture
async def game(start_game):
    return await start_game()


@pytest.fixture
async def home_game(start_game):
    """The service runs on the GM's computer, where nobody else's browser can reach it."""
    return await start_game(origin="lan")


@pytest.fixture
async def start_linked(start_game):
    """Like `start_game`, with a way to the service that can fail: `game.link`."""
    async with AsyncExitStack() as stack:

        async def start(**options):
            game = await start_game(paired=False, **options)
            game.link = await stack.enter_async_context(Link(game.service))
            await game.pair(game.gm, game.link.url)
            return game

        yield start


@pytest.fixture
async def linked(start_linked):
    return await start_linked()
