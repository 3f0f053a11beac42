"""Write what is generated: `.venv/bin/python scripts/generate.py [schema] [locks]`; both by default."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from _setup import ROOT, must, uv
from pydantic import TypeAdapter

from amyrith_protocol.frames import ClientFrame, ServerFrame
from amyrith_service import rulesets
from amyrith_service.table.commands.engine import commands_of

SCHEMA = ROOT / "protocol" / "schema"
TYPES = ROOT / "foundry_module" / "amyrith-bridge" / "kit" / "client" / "frames.d.ts"
DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}

BANNER = "// Generated from amyrith_protocol by scripts/generate.py."
# Browsers have an `Event` and an `Error` of their own.
TYPE_NAMES = {"Event": "TableEvent", "Error": "ErrorFrame"}
MAY_BE_NULL = {"Clocks", "Error", "Prompt", "Welcome"}
ALIASES = """
export type ServerFrame = Exclude<Frame, Hello | Command | Ack>;
export type Problem = Omit<ErrorFrame, "type" | "id" | "code"> & { code: string };
export type View = Welcome["characters"][string];
export type Visibility = NonNullable<Command["visibility"]>;

export const PROTOCOL: number;
export const VERSION: string;
export const LARGEST_FRAME: number;
"""


def _text(schema: dict[str, Any]) -> str:
    return json.dumps(DIALECT | schema, indent=1, ensure_ascii=False) + "\n"


def _without_field_titles(schema: dict[str, Any]) -> dict[str, Any]:
    # Each title would become a TypeScript alias of its own.
    for definition in schema["$defs"].values():
        for field in definition["properties"].values():
            field.pop("title", None)
    return schema


def _as_sent(schema: dict[str, Any]) -> dict[str, Any]:
    """For the browser's types: an answer has its `type`, and leaves a field out instead of sending null."""
    for name, definition in schema["$defs"].items():
        definition |= {"title": TYPE_NAMES.get(name, name), "additionalProperties": False}
        fields = definition["properties"]
        if "type" in fields and name != "Command":
            definition["required"].append("type")
        for kind in fields.values():
            if name not in MAY_BE_NULL and {"type": "null"} in kind.get("anyOf", ()):
                kind["anyOf"].remove({"type": "null"})
    # Its shape is the ruleset's.
    schema["$defs"]["Event"]["properties"]["result"] = {"tsType": "any"}
    return schema


def _types(schema: dict[str, Any]) -> str:
    command = [shutil.which("npx") or "npx", "--no", "--", "json2ts", "--no-unknownAny", "--bannerComment", BANNER]
    text = _text(_as_sent(schema))
    done = subprocess.run(command, input=text, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    return done.stdout + ALIASES


def schema_files() -> dict[Path, str]:
    frames = _without_field_titles(TypeAdapter[Any](ClientFrame | ServerFrame).json_schema() | {"title": "Frame"})
    files = {SCHEMA / "frames.json": _text(frames), TYPES: _types(frames)}
    for name in rulesets.names():
        commands = sorted(commands_of(rulesets.load(name)).items())
        adapters = [(command, "validation", TypeAdapter(spec.args)) for command, spec in commands]
        schemas, shared = TypeAdapter.json_schemas(adapters)  # type: ignore[arg-type]
        properties = {command: schema for (command, _), schema in schemas.items()}
        title = f"The arguments of each command of a table that plays {name}"
        schema = {"title": title, "type": "object", "properties": properties} | shared
        files[SCHEMA / f"commands.{name}.json"] = _text(schema)
    return files


def write_schema() -> None:
    SCHEMA.mkdir(exist_ok=True)
    for path, text in schema_files().items():
        path.write_text(text, "utf-8", newline="\n")


def write_locks() -> None:
    """Pinned and hashed for every platform. Versions that are pinned already stay."""
    command = [uv(), "pip", "compile", "--quiet", "--universal", "--python-version", "3.11", "--generate-hashes"]
    command += ["--no-annotate", "--custom-compile-command", "scripts/generate.py locks", "pyproject.toml"]
    must(*command, "--output-file", "requirements.txt")
    must(*command, "--group", "dev", "--constraint", "requirements.txt", "--output-file", "requirements-dev.txt")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["schema", "locks"]:
        {"schema": write_schema, "locks": write_locks}[part]()
