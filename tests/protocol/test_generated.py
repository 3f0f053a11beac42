"""What is generated is current, and true."""

import importlib
import re
import tomllib
from pathlib import Path

from pydantic import TypeAdapter

from amyrith_protocol.frames import Answer, ServerFrame
from tests.support.party import CHECK, SCRATCH, SURE, seat_party
from tests.support.wire import Wire

ROOT = Path(__file__).parents[2]


def test_schema_is_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    generate = importlib.import_module("generate")
    committed = {path: path.read_text("utf-8") for path in (*generate.SCHEMA.iterdir(), *generate.TYPES.glob("*.d.ts"))}
    stale = [name for name, text in generate.schema_files().items() if committed.pop(name, None) != text]
    assert not [*stale, *committed], "run scripts/generate.py"


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    runtime = project["project"]["dependencies"]
    for file, needed in (
        ("requirements.txt", runtime),
        ("requirements-dev.txt", runtime + project["dependency-groups"]["dev"]),
    ):
        pinned = set(re.findall(r"^([\w-]+)==", (ROOT / file).read_text(), re.MULTILINE))
        assert {re.match(r"[\w-]+", requirement)[0] for requirement in needed} <= pinned, "run generate.py locks"


def undeclared(value):
    if isinstance(value, Answer):
        return [*value.model_extra, *undeclared([field for _, field in value])]
    if isinstance(value, dict):
        return undeclared(list(value.values()))
    return [name for element in value for name in undeclared(element)] if isinstance(value, list) else []


async def test_models_declare_every_field_that_the_service_sends(sqlite_service):
    async with Wire(sqlite_service, sqlite_service.create_table().key, writer=True) as gm:
        await seat_party(gm)
        frames = [
            await gm.ask(name, args)
            for name, args in [
                ("check", CHECK),
                ("check", CHECK | {"check": "Gew(Schwertr)"}),
                ("odds", CHECK),
                ("damage", SCRATCH),
                ("undo", {"seq": 6}),
                ("attack", {"attacker": "lurker", "target": "ikit", "weapon": "Schwert"} | SURE),
                ("combat.round", {"combat": "c", "round": 1, "characters": ["ikit"]}),
                ("time.set", {"seconds": 1}),
                ("table.configure", {"name": "Neu"}),
                ("dice.reveal", {}),
                ("state", {}),
            ]
        ]
    parsed = [TypeAdapter(ServerFrame).validate_python(frame) for frame in [gm.welcome, *gm.passed, *frames]]
    assert {frame.type for frame in parsed} == {"welcome", "lease", "event", "error"}
    assert undeclared(parsed) == []
