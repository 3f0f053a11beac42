"""`amyrith tables`, beside a running service."""

import json
import re
import string
from pathlib import Path

from amyrith_service.cards import Words
from amyrith_service.cli import common
from tests.hosting.command_line import amyrith
from tests.support.wire import Wire


async def test_a_players_name_is_spelt_as_the_table_knows_it(sqlite_service):
    table = sqlite_service.create_table()
    table.player_key("Ben")
    await amyrith("pair", table.id, "--player", "ben", on=sqlite_service)
    assert [code["user"] for code in table.api("GET", "/codes")[1]["codes"]] == ["Ben"]


async def test_created_table_is_listed_and_its_code_pairs(service):
    options = ("--language", "en", "--option", "severe_wounds=true")
    made = await amyrith("tables", "create", "Neue\x1b[2J Runde", *options, on=service)
    paired = service.http("POST", "/api/pair", {"code": re.search(r"\b\w{4}-\w{4}\b", made.stdout)[0]})[1]
    async with Wire(service, paired["key"]) as gm:
        assert (gm.welcome["settings"]["language"], gm.welcome["settings"]["options"]["severe_wounds"]) == ("en", True)
    listed = (await amyrith("tables", "list", on=service)).stdout
    assert re.search(rf"{paired['table']} +amyrith +0 +1 KB +20\d\d-\d\d-\d\d \d\d:\d\d +Neue\\x1b\[2J Runde\n", listed)


async def test_bad_arguments_get_one_line(sqlite_service):
    table = sqlite_service.create_table().id
    for arguments, cause in [
        (["create", "X", "--ruleset", "chess"], "no ruleset"),
        (["create", "X", "--language", "fr"], "language"),
        (["create", "X", "--option", "severe_wounds=perhaps"], "true or false"),
        (["create", "X", "--option", "severe_wounds"], "NAME=VALUE"),
        (["invite", "--days", "0"], "at least 1"),
        (["keys", "nowhere"], "no table"),
        (["revoke", table, "00000000"], "no such key"),
    ]:
        done = await amyrith("tables", *arguments, on=sqlite_service)
        assert (done.exit_code, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True), done.stderr


async def test_rotating_and_revoking_close_the_keys_sockets(service):
    made = json.loads((await amyrith("tables", "create", "Schlüssel", "--json", on=service)).stdout)
    table = made["table"]
    (old,) = json.loads((await amyrith("tables", "keys", table, "--json", on=service)).stdout)["keys"]
    async with Wire(service, made["key"]) as gm:
        new = json.loads((await amyrith("tables", "rotate", table, old["id"], "--json", on=service)).stdout)
        assert await gm.closed() == 4401
    assert f"{new['id']}  gm" in (await amyrith("tables", "keys", table, on=service)).stdout
    async with Wire(service, new["key"]) as gm:
        await amyrith("tables", "revoke", table, new["id"], on=service)
        assert await gm.closed() == 4401


async def test_deleting_asks_first(sqlite_service):
    table = sqlite_service.create_table()
    for answer, status in [("", 200), ("nein\n", 200), ("ja\n", 401)]:
        done = await amyrith("tables", "delete", table.id, on=sqlite_service, input=answer, LC_ALL="de_DE.UTF-8")
        assert "endgültig löschen?" in done.stdout
        assert table.api("GET", "/keys")[0] == status


async def test_version_is_the_services(sqlite_service):
    assert (await amyrith("--version")).stdout == f"amyrith {sqlite_service.http('GET', '/healthz')[1]['version']}\n"


def test_both_languages_have_the_same_messages_and_blanks():
    def blanks(language):
        messages = Words(language, Path(common.__file__).parent / "messages").messages
        return {key: {part[1] for part in string.Formatter().parse(text)} - {None} for key, text in messages.items()}

    assert blanks("de") == blanks("en")
