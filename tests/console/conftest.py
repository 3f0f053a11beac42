import pytest

from tests.console.club import Club


@pytest.fixture
async def club(browser, sqlite_service):
    club = Club(browser, sqlite_service)
    yield club
    await club.close()
    assert club.errors == []
