import pytest

from tests.rulesets.swashbuckler.cast import new_table
from tests.support.pools import refusal

FIRST_VIEW = {
    "name": "Graf",
    "owners": ["ben"],
    "hidden": False,
    "statuses": {"shaken": {"value": 1, "rounds": 1}, "defeated": {}},
    "sheet": {"attributes": {"Geschick": 3}, "skills": {"Fechten": 2}, "defense": 3, "maneuvers": ["Finte"]},
    "defense": {"value": 0, "max": 3},
    "guard": {"pressure": 2, "shaken": 1, "fading": 0},
    "drama": 2,
    "pool": 1,
    "scratches": 4,
    "seen": ["Hieb"],
}


def restored(view):
    table = new_table()
    table.do("character.restore", id="new", view=view)
    return table.view("new")


def test_a_view_of_version_1_restores_whole_and_so_does_the_next():
    view = restored(FIRST_VIEW)
    assert {name: view[name] for name in FIRST_VIEW} == FIRST_VIEW
    assert view["saved"]["version"] == 2
    assert restored(view) == view
    assert restored({name: view[name] for name in ("name", "owners", "statuses", "sheet", "saved")}) == view


@pytest.mark.parametrize("saved", [{"version": 3}, {"version": 2, "pool": -1}])
def test_an_unsound_saved_state_is_refused(table, saved):
    assert refusal(table, "character.restore", id="new", view=FIRST_VIEW | {"saved": saved}).code == "invalid"
