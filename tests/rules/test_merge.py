"""The three-way merge that edits and retractions share."""

import copy

import pytest

from amyrith_service.rules.merge import merge


def pile(name, count, **more):
    return {"name": name, "count": count, **more}


@pytest.mark.parametrize(
    ("base", "changed", "current", "merged"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, {"a": 2, "b": 3}),
        ({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "b": 1, "c": None}, {"b": 1, "c": None}),
        ({"a": 1}, {"a": 2}, {"a": 2}, {"a": 2}),
        ({"money": 10}, {"money": 15}, {"money": 15}, {"money": 20}),
        ({}, {"xp": 5}, {"xp": 2}, {"xp": 7}),
        ({"owners": ["a"]}, {"owners": ["a", "b"]}, {"owners": ["c"]}, {"owners": ["c", "b"]}),
        ({"statuses": {"a": {}}}, {"statuses": {"a": {}, "b": {}}}, {}, {"statuses": {"b": {}}}),
        ({"items": [pile("A", 1)]}, {"items": [pile("A", 1), pile("B", 1)]}, {}, {"items": [pile("B", 1)]}),
        # Renamed on one side, used on the other.
        ([pile("Öl", 4)], [pile("Fett", 4, id="oel")], [pile("Öl", 2)], [pile("Fett", 2, id="oel")]),
        ([pile("Öl", 1)], [pile("Fett", 1, id="oel")], [], []),
        ([pile("A", 4)], [pile("A", 3)], [pile("A", 3)], [pile("A", 2)]),
        ([pile("A", 2)], [pile("A", 1)], [pile("A", 1), pile("B", 1)], [pile("B", 1)]),
        ([pile("A", 1)], [], [pile("A", 3)], [pile("A", 2)]),
        ([pile("A", 4)], [], [pile("A", 1)], []),
        ([], [pile("A", 1)], [pile("A", 2)], [pile("A", 3)]),
        (["a", "b", "c"], ["c", "a", "b"], ["a", "x", "b", "c", "y"], ["c", "a", "x", "b", "y"]),
        (
            [{"name": "A", "n": 1}, {"name": "A", "n": 2}],
            [{"name": "A", "n": 5}, {"name": "A", "n": 2}],
            [{"name": "A", "n": 1}, {"name": "A", "n": 6}],
            [{"name": "A", "n": 5}, {"name": "A", "n": 6}],
        ),
    ],
)
def test_both_changes_stand(base, changed, current, merged):
    untouched = copy.deepcopy((base, changed, current))
    assert merge(base, changed, current) == (merged, [])
    assert (base, changed, current) == untouched


@pytest.mark.parametrize(
    ("base", "changed", "current", "merged", "path"),
    [
        ({"a": 1}, {"a": 2}, {"a": 3}, {"a": 2}, ("a",)),
        ({"a": 1}, {}, {"a": 3}, {}, ("a",)),
        ({"faces": [1]}, {"faces": [1, 2]}, {"faces": [3]}, {"faces": [1, 2]}, ("faces",)),
        ([{"name": "Axt", "n": 1}], [{"name": "Axt", "n": 2}], [], [{"name": "Axt", "n": 2}], ("Axt",)),
        ({"money": 5}, {"money": 0}, {"money": 2}, {"money": 0}, ("money",)),
    ],
)
def test_the_change_wins_a_clash(base, changed, current, merged, path):
    assert merge(base, changed, current) == (merged, [path])


def test_numbers_need_not_be_counted():
    assert merge([pile("A", 1)], [pile("A", 5)], [pile("A", 5, n=1)], counted=()) == ([pile("A", 5, n=1)], [])
