"""Keys, codes and invitations open what they should and nothing else."""

import pytest
from websockets.asyncio.client import connect

from tests.support.party import CHECK
from tests.support.processes import ADMIN_KEY, Service
from tests.support.wire import Wire

ROUTES = [
    ("GET", "/keys"),
    ("POST", "/keys"),
    ("POST", "/keys/00000000/rotate"),
    ("DELETE", "/keys/00000000"),
    ("POST", "/keys/00000000/label"),
    ("DELETE", "/barred/00000000"),
    ("POST", "/codes"),
    ("GET", "/codes"),
    ("DELETE", "/codes/00000000"),
    ("GET", "/addresses"),
    ("POST", "/qr"),
    ("GET", "/export"),
    ("DELETE", ""),
]


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_gm_route_refuses_players_and_other_tables(service, method, path):
    table = service.create_table()
    for key in (table.player_key("anna"), service.create_table().key):
        assert table.api(method, path, key=key)[0] == 403


def test_admin_routes_refuse_a_gm(service):
    key = service.create_table().key
    for method, path in (("POST", "/api/tables"), ("GET", "/api/tables"), ("POST", "/api/invitations")):
        assert service.http(method, path, key=key)[0] == 403


def test_a_wrong_admin_key_and_an_ended_sign_in_name_their_cause(sqlite_service):
    for key, reason in (("sesam", "bad_admin_key"), ("host_0123", "host_signed_out")):
        status, refusal = sqlite_service.http("GET", "/api/host", key=key)
        assert (status, refusal["reason"]) == (401, reason)


@pytest.mark.parametrize("pardon", ["lifted", "invited"])
def test_a_revoked_user_gets_no_automatic_code_until_the_gm_says_so(service, pardon):
    table = service.create_table()

    def ask(user):
        return table.api("POST", "/codes", {"role": "player", "user": user, "automatic": True})[0]

    for key in (table.player_key("anna"), table.player_key("anna")):
        assert table.api("DELETE", f"/keys/{key.split('_')[2]}")[0] == 204
    listed = table.api("GET", "/keys")[1]
    (bar,) = listed["barred"]
    assert (ask("anna"), ask("ben"), bar["user"], len(listed["keys"])) == (403, 201, "anna", 1)
    assert table.api("POST", f"/keys/{bar['id']}/rotate")[0] == 404
    assert table.api("DELETE", f"/barred/{listed['keys'][0]['id']}")[0] == 404
    if pardon == "lifted":
        assert table.api("DELETE", f"/barred/{bar['id']}")[0] == 204
    else:
        table.code(role="player", user="anna")
    assert (ask("anna"), table.api("GET", "/keys")[1]["barred"]) == (201, [])


async def test_tables_share_neither_ids_nor_events_nor_keys(service, table, gm):
    other = service.create_table()
    async with Wire(service, other.key) as neighbour:
        await gm.do("check", CHECK, id="same")
        assert (await neighbour.ask("check", CHECK, id="same"))["code"] == "not_found"
        assert neighbour.passed == []
    async with Wire(service, other.key.replace(other.id, table.id)) as forged:
        assert (forged.welcome["code"], await forged.closed()) == ("unauthorized", 4401)
    assert table.api("GET", "/dice", key=other.key)[0] == 403


async def test_rotating_a_key_closes_its_sockets_and_keeps_its_rights(service, table):
    made = table.api("POST", "/keys", {"role": "player", "user": "anna", "label": "Tablet"})[1]
    async with Wire(service, made["key"]) as anna:
        rotated = table.api("POST", f"/keys/{made['id']}/rotate")[1]
        assert await anna.closed() == 4401
    async with Wire(service, rotated["key"]) as anna:
        assert anna.welcome["user"] == "anna"
    keys = table.api("GET", "/keys")[1]["keys"]
    assert {(key["role"], key["label"], key["current"]) for key in keys} == {
        ("gm", None, True),
        ("player", "Tablet", False),
    }
    assert rotated["key"] not in str(keys)


def test_code_works_once_however_it_is_typed(service):
    table = service.create_table()
    code = table.code(role="player", user="anna")
    status, paired = service.http("POST", "/api/pair", {"code": f" {code.lower().replace('-', ' – ')} "})
    assert (status, paired["table"], paired["role"], paired["user"]) == (201, table.id, "player", "anna")
    assert service.http("POST", "/api/pair", {"code": code})[0] == 401


def test_open_codes_are_listed_and_can_be_cancelled(service):
    table = service.create_table()
    used, kept, cancelled = (table.api("POST", "/codes", {"role": "player", "user": user})[1] for user in "abc")
    service.http("POST", "/api/pair", {"code": used["code"]})
    assert [table.api("DELETE", f"/codes/{cancelled['id']}")[0] for _ in range(2)] == [204, 404]
    listed = {"id": kept["id"], "role": "player", "user": "b", "expires": kept["expires"]}
    assert table.api("GET", "/codes")[1] == {"codes": [listed]}
    assert service.http("POST", "/api/pair", {"code": cancelled["code"]})[0] == 401


@pytest.mark.parametrize(("method", "path"), [("DELETE", ""), ("POST", "/rotate")])
def test_codes_go_with_the_key_of_whoever_may_know_them(service, method, path):
    table = service.create_table()
    anna, helper = (
        table.api("POST", "/keys", body)[1] for body in ({"role": "player", "user": "anna"}, {"role": "gm"})
    )
    table.code(role="player", user="anna")
    table.code(role="player", user="ben")
    table.api("POST", "/codes", {"role": "player", "user": "stooge"}, helper["key"])
    table.code()
    left = []
    for key in (anna, helper):
        table.api(method, f"/keys/{key['id']}{path}")
        left.append({code["user"] for code in table.api("GET", "/codes")[1]["codes"]})
    assert left == [{"ben", "stooge", None}, {"ben"}]


async def test_a_key_shows_its_name_and_last_use(service):
    table = service.create_table()
    made = table.api("POST", "/keys", {"role": "player", "user": "anna"})[1]

    def listed():
        return next(key for key in table.api("GET", "/keys")[1]["keys"] if key["id"] == made["id"])

    assert listed()["used"] is None
    async with Wire(service, made["key"]) as anna:
        assert table.api("POST", f"/keys/{made['id']}/label", {"label": "Annas Handy"})[0] == 204
        await anna.do("state")
    assert (listed()["label"], listed()["used"] >= listed()["created"]) == ("Annas Handy", True)


def test_invitation_makes_one_table_and_survives_a_mistake(service):
    invitation = service.http("POST", "/api/invitations", key=ADMIN_KEY)[1]["invitation"]
    bodies = [{"name": "A", "ruleset": "chess"}, {"name": "A", "ruleset": "threshold"}, {"name": "B"}]
    assert [service.http("POST", "/api/tables", body, invitation)[0] for body in bodies] == [400, 201, 401]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "name"),
        ({"name": "A", "language": "fr"}, "language"),
        ({"name": "A", "options": {"x": 1}}, "options.x"),
        (b"{", "JSON"),
    ],
)
def test_bad_body_names_the_cause(service, body, named):
    status, error = service.http("POST", "/api/tables", body, ADMIN_KEY)
    assert (status, error["code"]) == (400, "invalid")
    assert named in error["message"]


async def test_guessing_is_throttled_for_the_guesser_alone(tmp_path):
    with Service(tmp_path, proxies=1) as service:
        table = service.create_table()
        code = table.code()

        def pair(code, address):
            return service.http("POST", "/api/pair", {"code": code}, headers={"X-Forwarded-For": address})[0]

        assert [pair("AAAA-AAAA", f"192.0.2.{n}, 2001:db8::{n}") for n in range(1, 13)] == [401] * 10 + [429] * 2
        assert pair(code, "2001:db8::99") == 429
        assert pair(code, "192.0.2.1") == 201

        answers = []
        for key in ["wrong"] * 11 + [table.key]:
            async with Wire(service, key) as wire:
                answers.append(wire.welcome.get("code"))
        assert answers == ["unauthorized"] * 10 + ["rate_limited", None]


def test_store_holds_no_key_or_code(tmp_path):
    with Service(tmp_path) as service:
        table = service.create_table()
        secrets = [table.key.rpartition("_")[2], table.code().replace("-", ""), ADMIN_KEY]
        stored = b"".join(path.read_bytes() for path in (tmp_path / "data").rglob("*") if path.is_file())
    assert table.id.encode() in stored
    assert not [secret for secret in secrets if secret.encode() in stored]


async def test_key_offered_as_a_subprotocol_stays_out_of_the_log(sqlite_service):
    key = sqlite_service.create_table().key
    async with connect(sqlite_service.socket_url, proxy=None, subprotocols=[key]):
        assert key not in sqlite_service.output
