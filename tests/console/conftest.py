import pytest

from tests.console.club import Club


@pytest.fixture
async def club(browser, request):
    real_dice = request.node.get_closest_marker("real_dice")
    club = Club(browser, request.getfixturevalue("sqlite_service" if real_dice else "fixed_dice_on_sqlite"))
    yield club
    await club.close()
    assert club.errors == []
