"""Answers, retries and resuming, on both stores."""

import pytest

from tests.support.party import CHECK, SCRATCH, SURE
from tests.support.wire import Wire


async def test_event_reaches_every_connection_and_a_query_only_its_sender(app, table, gm):
    async with Wire(app, await table.player_key("anna")) as anna:
        assert (anna.welcome["role"], anna.welcome["user"], anna.welcome["seq"]) == ("player", "anna", 4)
        odds = await anna.do("odds", CHECK)
        assert (odds["transient"], odds["seq"]) == (True, 4)
        event = await anna.do("check", CHECK)
        assert (event["seq"], event["author"]) == (5, "anna")
        assert (await gm.receive())["result"] == event["result"]


async def test_blind_roller_gets_an_answer_without_the_roll(app, table):
    async with Wire(app, await table.player_key("anna")) as anna:
        answers = [await anna.do("check", CHECK, id="blind", visibility="blind") for _ in range(2)]
    assert answers[0] == answers[1]
    assert (answers[0]["seq"], answers[0]["cards"], "result" in answers[0]) == (5, [], False)


async def test_commands_of_a_connection_run_in_the_order_sent(gm):
    for number in range(50):
        name, args = ("check", CHECK) if number % 3 else ("check", {})
        await gm.send({"type": "command", "id": f"c{number}", "name": name, "args": args})
    assert [(await gm.receive())["id"] for _ in range(50)] == [f"c{number}" for number in range(50)]


async def test_retry_returns_the_first_event_to_its_sender_alone(app, table, gm):
    first = await gm.do("damage", SCRATCH, id="once")
    await gm.do("character.remove", {"id": "ikit"})
    async with Wire(app, table.key) as other:
        assert await other.do("damage", dict(reversed(SCRATCH.items())), id="once") == first
    assert (await gm.do("state"))["seq"] == 6
    assert gm.passed == []


async def test_retry_is_cut_for_whoever_asks(app, table, gm):
    await gm.do("attack", {"attacker": "lurker", "target": "ikit", "weapon": "Schwert"} | SURE)
    (pending,) = (await gm.do("state"))["prompts"]
    defence = {"pending": pending, "defense": "none"}
    first = await gm.do("defend", defence, id="relayed", as_="anna")
    async with Wire(app, await table.player_key("anna")) as anna:
        again = await anna.do("defend", defence, id="relayed")
    assert (again["seq"], again["result"]["attack"]["dice"]) == (first["seq"], first["result"]["attack"]["dice"])
    assert "Schleicher" in str(first)
    assert "Schleicher" not in str(again)


@pytest.mark.parametrize(
    ("name", "args", "more"),
    [
        ("odds", CHECK, {}),
        ("nonsense", {}, {}),
        ("check", CHECK | {"character": "troll"}, {}),
        ("check", CHECK, {"dice": [1]}),
        ("check", CHECK, {"visibility": "gm"}),
        ("check", CHECK, {"as_": "anna"}),
    ],
)
async def test_id_of_another_command_is_refused(gm, name, args, more):
    await gm.do("check", CHECK, id="taken")
    assert (await gm.ask(name, args, id="taken", **more))["code"] == "id_reused"


async def test_error_is_not_remembered(gm):
    assert (await gm.ask("damage", SCRATCH | {"amount": -1}, id="again"))["field"] == "amount"
    assert (await gm.do("damage", SCRATCH, id="again"))["seq"] == 5


async def test_player_cannot_borrow_rights(app, table):
    async with Wire(app, await table.player_key("anna")) as anna:
        for name, args, more in [
            ("check", CHECK, {"as_": "ben"}),
            ("check", CHECK, {"author": "ben"}),
            ("check", CHECK | {"character": "talula"}, {}),
            ("character.put", {"id": "ikit", "name": "Ikit", "attributes": {}}, {}),
            ("undo", {"seq": 4}, {}),
            ("dice.reveal", {}, {}),
            ("table.configure", {"options": {"player_dice": True}}, {}),
        ]:
            assert (await anna.ask(name, args, **more))["code"] == "forbidden", name


async def test_missed_events_follow_the_welcome_before_any_new_one(app, table, gm):
    missed = [await gm.do("check", CHECK) for _ in range(450)]
    async with Wire(app, table.key, since=4, epoch=gm.welcome["epoch"]) as back:
        live = await gm.do("damage", SCRATCH)
        assert (back.welcome["seq"], back.welcome["gap"]) == (454, False)
        assert [await back.receive() for _ in range(451)] == [*missed, live]


@pytest.mark.parametrize(
    "hello", [{"since": 5}, {"since": 2, "epoch": "another"}, {"since": 3, "seen": {"seq": 3, "id": "lost"}}]
)
async def test_client_with_another_history_is_told_to_start_afresh(app, table, hello):
    async with Wire(app, table.key, **hello) as back:
        assert back.welcome["gap"]
        await back.do("state")
        assert back.passed == []
