"""Fixtures of the Foundry stand-in."""

import pytest

from tests.foundry.world import Foundry


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
async def foundry(browser, generation, tmp_path):
    installation = Foundry(browser, generation, tmp_path / "foundry")
    yield installation
    if problems := await installation.close():
        pytest.fail("The Foundry stand-in saw problems:\n" + "\n".join(dict.fromkeys(problems)), pytrace=False)
