"""The conformance cases, played over a real socket on both stores.

A case has characters and steps. A step is a command, and may expect an error code, part of a result, and part of some
views. The views must follow from the events alone, and the `state` command must agree.
"""

from pathlib import Path

import pytest
import yaml

from tests.support.wire import Wire

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.yaml"))
    for case in yaml.safe_load(path.read_text("utf-8"))["cases"]
]


def assert_contains(actual, expected, where):
    if isinstance(expected, dict):
        assert isinstance(actual, dict), where
        if where.endswith(".statuses"):
            assert actual.keys() == expected.keys(), where
        for name, value in expected.items():
            assert_contains(actual.get(name), value, f"{where}.{name}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        for index, pair in enumerate(zip(actual, expected, strict=True)):
            assert_contains(*pair, f"{where}[{index}]")
    else:
        assert actual == (pytest.approx(expected, abs=1e-9) if isinstance(expected, float) else expected), where


@pytest.mark.parametrize("case", CASES)
async def test_service_gives_the_known_answers(service, case):
    async with Wire(service, service.create_table(**case.get("table", {})).key) as gm:
        views, labelled, newest = {}, {}, 0
        for id, sheet in case.get("characters", {}).items():
            event = await gm.do("character.put", {"id": id, "name": id.title(), **sheet})
            views |= event["characters"]
            newest = event["seq"]
        for number, step in enumerate(case["steps"], 1):
            verb = next((verb for verb in ("undo", "retract") if verb in step), None)
            name, args = (verb, {"seq": labelled[step[verb]]}) if verb else (step["do"], step.get("args", {}))
            answer = await gm.ask(name, args, **{field: step[field] for field in ("dice", "as", "id") if field in step})
            where = f"step {number} ({name})"
            assert answer.get("code") == step.get("error"), f"{where}: {answer}"
            if answer.get("seq", 0) > newest:
                newest = answer["seq"]
                views |= answer["characters"]
            if "label" in step:
                labelled[step["label"]] = answer["seq"]
            if "result" in step:
                assert_contains(answer["result"], step["result"], f"{where} result")
            if "state" in step:
                assert_contains(views, step["state"], f"{where} views")
                assert_contains((await gm.do("state"))["characters"], step["state"], f"{where} state")
