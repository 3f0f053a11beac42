import pytest

from tests.rulesets.swashbuckler.cast import new_table


@pytest.fixture
def table():
    return new_table()
