import pytest

from tests.rulesets.amyrith.cast import Table


@pytest.fixture
def table():
    return Table()
