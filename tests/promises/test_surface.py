"""A program written against a release keeps working."""

import os
import re
import subprocess
import sys

import pytest

from tests.promises.breaks import OF_FRAMES, OF_THE_SURFACE, unexplained
from tests.promises.recordings import FOLDER, RELEASES, losses, read_json
from tests.promises.schemas import narrowings
from tests.promises.surface import surface
from tests.support.processes import ADMIN_KEY

BOT = """
import asyncio, sys
import amyrith_protocol
from amyrith_protocol.client import Client, Refused

async def main(url, key, annas_key):
    assert "surface.zip" in amyrith_protocol.__file__
    async with Client(url, key) as gm, Client(url, annas_key) as anna:
        heard = anna.events()
        for id, owners in (("ikit", ["anna"]), ("troll", [])):
            weapons = [{"name": "Axt", "skill": "Äxte", "damage": 5}]
            await gm.command("character.put", {"id": id, "name": id, "owners": owners, "weapons": weapons})
        await gm.command("combat.round", {"combat": "c", "round": 1, "characters": ["ikit", "troll"]})
        swing = await gm.command("attack", {"attacker": "troll", "target": "ikit", "weapon": "Axt"}, dice=[2])
        hit = await anna.command("defend", {"pending": swing.result["pending"], "defense": "none"})
        assert hit.cards and anna.characters["ikit"]["tp"]["value"] < anna.characters["ikit"]["tp"]["max"]
        try:
            await anna.command("undo", {"seq": hit.seq})
        except Refused as refused:
            print(refused.code)
        await gm.command("undo", {"seq": hit.seq})
        print([(await anext(heard)).seq for _ in range(6)])

asyncio.run(main(*sys.argv[1:]))
"""


def test_flags_variables_names_and_arguments_are_taken_but_for_the_listed_breaks():
    def cost(narrowed):
        return len(unexplained(narrowed, OF_THE_SURFACE)), len(narrowed)

    now, found = surface(), []
    for release in RELEASES:
        then = read_json(release, "surface", "surface.json")
        schemas = then.pop("schemas")
        assert len(schemas) > 10
        found += losses(then, now)
        found += [
            name + place for name, old in schemas.items() for place in narrowings(old, now["schemas"][name], cost)
        ]
    assert unexplained(found, OF_THE_SURFACE) == []
    assert [one for one in OF_THE_SURFACE if not any(re.search(one.pattern, loss) for loss in found)] == []


def test_the_changelog_names_each_break_with_what_to_do(pytestconfig):
    changelog = (pytestconfig.rootpath / "CHANGELOG.md").read_text("utf-8")
    changes = "\n".join(re.findall(r"^\| (.+) \| .+ \|$", changelog, re.MULTILINE))
    assert changes.startswith("Change")
    assert [one for one in OF_THE_SURFACE + OF_FRAMES if one.changelog not in changes] == []


@pytest.mark.parametrize(
    "narrower",
    [
        {"properties": {}},
        {"required": ["a"]},
        {"properties": {"a": {"type": "string"}}},
        {"properties": {"a": {"type": "integer", "maximum": 9}}},
        {"properties": {"a": {"anyOf": [{"type": "integer", "maximum": 8}, {"type": "null"}]}}},
        {"properties": {"a": {"anyOf": [{"type": "integer", "enum": [1]}, {"type": "null"}]}}},
    ],
)
def test_a_narrower_schema_is_noticed(narrower):
    old = {"type": "object", "properties": {"a": {"anyOf": [{"type": "integer", "maximum": 9}, {"type": "null"}]}}}
    assert narrowings(old, old) == []
    assert narrowings(old, old | narrower) != []


@pytest.mark.parametrize("release", RELEASES)
def test_the_released_client_reads_todays_frames(sqlite_service, release):
    table = sqlite_service.create_table()
    done = subprocess.run(
        [sys.executable, "-c", BOT, sqlite_service.url, table.key, table.player_key("anna")],
        env=os.environ | {"PYTHONPATH": str(FOLDER / release / "surface.zip")},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.stdout.splitlines() == ["forbidden", "[1, 2, 3, 4, 5, 6]"], done.stderr


def test_the_routes_of_protocol_1_answer_as_they_did(sqlite_service):
    def call(method, path, status, fields="", body=None, key=None):
        got, answer = sqlite_service.http(method, path, body, key)
        assert (got, [name for name in fields.split() if name not in answer]) == (status, []), path
        return answer

    call("GET", "/healthz", 200, "status version protocol")
    for kind in ("module", "system"):
        call("GET", f"/foundry/{kind}.json", 200, "id version manifest download")
        assert call("GET", f"/foundry/{kind}.zip", 200).startswith(b"PK")
    assert {"amyrith", "swashbuckler", "threshold"} <= set(call("GET", "/api/rulesets", 200)["rulesets"])
    invitation = call("POST", "/api/invitations", 201, "invitation expires", {"days": 1}, ADMIN_KEY)["invitation"]
    made = call("POST", "/api/tables", 201, "table key", {"name": "Alt"}, invitation)
    listed = next(
        one for one in call("GET", "/api/tables", 200, key=ADMIN_KEY)["tables"] if made["table"] in one.values()
    )
    assert losses({"table": made["table"], "name": "Alt", "ruleset": "amyrith", "seq": 0}, listed) == []
    assert b"amyrith_" in call("GET", "/metrics", 200, key=ADMIN_KEY)

    table, key = f"/api/tables/{made['table']}", made["key"]
    id = call("POST", f"{table}/keys", 201, "key id", {"role": "player", "user": "anna", "label": "Bot"}, key)["id"]
    id = call("POST", f"{table}/keys/{id}/rotate", 201, "key id", key=key)["id"]
    for one in call("GET", f"{table}/keys", 200, key=key)["keys"]:
        assert {"id", "role", "user", "label", "created", "current"} <= one.keys()
    call("DELETE", f"{table}/keys/{id}", 204, key=key)
    code = call("POST", f"{table}/codes", 201, "code expires", {}, key)["code"]
    call("POST", "/api/pair", 201, "table key role user", {"code": code, "label": "Bot"})
    call("POST", "/api/pair", 401, "code message", {"code": code})
    call("GET", f"{table}/dice", 200, "format version table sides first last periods events", key=key)
    call("GET", f"{table}/export", 200, "format version table ruleset keys items log", key=key)
    call("DELETE", table, 204, key=key)
