import pytest

from tests.rulesets.amyrith.cast import DAY, HOUR, WEEK, told

FAIL, PASS = [9, 9, 9], [1, 9, 9]


def use(table, name="Beispielpulver", kind="physical", level=1, carrier="powder", dice=None):
    """The resistance roll, if one was due."""
    args = {"character": "ikit", "name": name, "kind": kind, "level": level, "carrier": carrier}
    return table.do("drug.use", args, dice=dice)["result"]["notes"][0]["roll"]


def habit(table, kind="physical"):
    state = table.view("ikit")["secret"]["addiction"][kind]
    return state["points"], state["level"], state["withdrawal"]


@pytest.mark.parametrize(("dice", "points"), [(PASS, 0), (FAIL, 1), ([2, 12, 12], 1), ([12, 12, 9], 3)])
def test_a_failed_resistance_adds_points(table, dice, points):
    use(table, dice=dice)
    assert habit(table)[0] == points


@pytest.mark.parametrize(("carrier", "seconds"), [("smoke", WEEK), ("alcohol", DAY), ("focus", DAY), ("resin", HOUR)])
def test_one_roll_in_each_interval(table, carrier, seconds):
    assert use(table, carrier=carrier)
    table.wait(seconds - 1)
    assert not use(table, carrier=carrier)
    table.wait(1)
    assert use(table, carrier=carrier)


def test_the_strongest_substance_sets_the_interval(table):
    assert use(table, "Rauch", level=2, carrier="smoke")
    assert not use(table, level=1)
    assert use(table, level=3)
    assert use(table, level=1)


def test_tolerance_mixing_and_substitution(table):
    assert [use(table, dice=PASS)["target"] for _ in range(2)] == [4, 5]
    mixed = use(table, "Beispielfokus", "mental", dice=PASS)
    assert (mixed["target"], mixed["trial"]["attribute"]) == (2, "wil")
    table.do("addiction.set", character="ikit", physical=5)
    table.wait(WEEK + 1)
    assert use(table, "Ersatz")["target"] == 4 - 2 - 1


@pytest.mark.parametrize(("points", "level"), [(2, 0), (3, 1), (5, 1), (6, 2), (9, 2), (10, 3)])
def test_levels(table, points, level):
    table.do("addiction.set", character="ikit", mental=points)
    assert habit(table, "mental") == (points, level, 0)


@pytest.mark.parametrize(("points", "seconds", "level"), [(4, WEEK, 1), (6, 3 * DAY, 2), (10, DAY, 3)])
def test_withdrawal_sets_in_by_level(table, points, seconds, level):
    table.do("addiction.set", character="ikit", physical=points)
    table.wait(seconds - 1)
    assert habit(table)[2] == 0
    table.wait(1)
    attributes = table.view("ikit")["attributes"]
    assert (habit(table)[2], attributes["gew"], attributes["fin"], table.target("Cha")) == (
        level,
        4 - level,
        2,
        4 - level,
    )


def test_new_points_ease_withdrawal_and_clean_weeks_end_it(table):
    table.do("addiction.set", character="ikit", physical=10)
    table.wait(DAY)
    use(table, dice=[9])
    assert habit(table) == (11, 3, 2)
    table.wait(2 * WEEK)
    assert habit(table) == (9, 2, 2)
    table.wait(99 * WEEK)
    assert habit(table) == (0, 0, 0)


def test_a_successful_examination_tells_only_the_examiner_the_level(table):
    table.do("addiction.set", character="ikit", physical=6)
    table.do("addiction.assess", character="talula", target="ikit", dice=[9, 9])
    assert "starke Sucht" not in told(table.seen_by("ben"))
    table.do("addiction.assess", character="talula", target="ikit", dice=[2, 9])
    assert "starke Sucht" in told(table.seen_by("ben"))
    assert "starke Sucht" not in told(table.seen_by("anna"))


def test_restoring_without_the_secret_keeps_it(table):
    use(table, dice=FAIL)
    table.do("character.restore", id="ikit", view=table.view("ikit", "anna"))
    assert habit(table) == (1, 0, 0)
