"""Past a limit, the refusal is clear, and the table goes on."""

import json
import random
from contextlib import AsyncExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from amyrith_protocol.frames import Command
from amyrith_service import limits, rulesets
from amyrith_service.rules import Refusal
from amyrith_service.table.views.errors import common_words, error_frame
from amyrith_service.web.reading import as_model, id_in, read_object
from tests.support.local import LocalTable, Refused
from tests.support.party import CHECK, FIGHTER, seat_party
from tests.support.processes import Service
from tests.support.wire import Wire

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=8,
)
FIELDS = st.sampled_from(["type", "id", "name", "args", "as", "dice", "visibility", "author", "x"])


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.dictionaries(FIELDS, JSON, max_size=2), st.integers(0, 400), st.text(max_size=3))
def test_frame_reader_gives_a_command_or_a_worded_refusal(changes, place, noise):
    text = json.dumps({"type": "command", "id": "c", "name": "state"} | changes)
    text = text[:place] + noise + text[place:] if place < len(text) else text
    try:
        assert as_model(Command, read_object(text)).id
    except Refusal as refusal:
        assert json.loads(error_frame(refusal, common_words("de"), id_in(text)))["code"] in ("invalid", "limit")


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_every_command_answers_odd_arguments_with_an_event_or_a_refusal(ruleset):
    chance = random.Random(1)
    table = LocalTable(ruleset)
    odd = [
        None,
        True,
        -1,
        0,
        1,
        3,
        10**30,
        1.5,
        "",
        "a",
        "a",
        "\0",
        "x" * 500,
        [],
        ["a"],
        [[]],
        {},
        {"a": 1},
        {"kind": 1},
    ]
    outcomes = set()
    for name, spec in list(table.engine.commands.items()) * 60:
        if "a" not in table.items["character"]:
            table.do("character.put", id="a", name="A", attributes={})
        fields = [(field.alias or key, field.is_required()) for key, field in spec.args.model_fields.items()]
        args = {key: chance.choice(odd) for key, required in fields if required or chance.random() < 0.15}
        try:
            outcomes.add(table.do(name, args)["type"])
        except Refused as refused:
            outcomes.add(refused.code)
    assert {"event", "invalid"} <= outcomes
    assert table.items == table.reloaded_items()


@pytest.mark.parametrize(
    ("frame", "code", "id"),
    [
        ("not json", "invalid", None),
        ("[]", "invalid", None),
        (b"\x00", "invalid", None),
        ('{"type": "hello"}', "invalid", None),
        ('{"type": "ack", "seq": "1"}', "invalid", None),
        ('{"type": "command", "id": "c", "name": "state", "extra": 1}', "invalid", "c"),
        ('{"type": "command", "id": "c", "name": "damage", "args": {"target": "ikit", "amount": NaN}}', "invalid", "c"),
        ('{"type": "command", "id": "c", "name": "damage", "args": {"target": "ikit", "amount": 1.0}}', "invalid", "c"),
        (
            '{"type": "command", "id": "c", "name": "damage", "args": {"target": "\\ud800", "amount": 1}}',
            "invalid",
            "c",
        ),
        ('{"type": "command", "id": "c", "name": "undo", "args": {"seq": ' + "9" * 5000 + "}}", "invalid", "c"),
        ('{"type": "command", "id": "c", "name": "state", "args": {"a": ' + "[" * 40 + "]" * 40 + "}}", "limit", "c"),
        ('{"a": ' + "[" * 100_000, "limit", None),
    ],
    ids=lambda value: repr(value)[-40:],
)
async def test_bad_frame_gets_an_error_and_the_socket_stays(gm, frame, code, id):
    await gm.send(frame)
    error = await gm.receive()
    assert (error["type"], error["code"], error["id"]) == ("error", code, id)
    assert (await gm.do("state"))["seq"] == 4


@pytest.mark.parametrize("hello", [{"protocol": 2}, {"since": -1}, {"surprise": 1}])
async def test_bad_hello_names_the_field_and_closes(service, table, hello):
    async with Wire(service, table.key, **hello) as wire:
        assert (wire.welcome["code"], wire.welcome["field"], await wire.closed()) == ("invalid", *hello, 1008)


async def test_frames_are_read_up_to_the_stated_size(gm):
    frame = json.dumps({"type": "command", "id": "c", "name": "state"})
    await gm.send(frame.ljust(limits.FRAME_BYTES))
    assert (await gm.receive())["transient"]
    await gm.send(frame.ljust(limits.FRAME_BYTES + 1))
    assert await gm.closed() == 1009


def test_table_holds_a_bounded_number_of_characters():
    table = LocalTable()
    for number in range(1000):
        table.do("character.put", id=str(number), name="Ork", attributes={})
    with pytest.raises(Refused, match=r"limit.*1000"):
        table.do("character.put", id="one more", name="Ork", attributes={})
    assert table.do("character.put", id="0", name="Oger", attributes={})["seq"] == 1001


async def test_players_cannot_take_the_last_connections_nor_one_those_of_the_others(sqlite_service):
    table = sqlite_service.create_table()
    async with AsyncExitStack() as stack:

        async def admitted(key):
            count = 0
            while (await stack.enter_async_context(Wire(sqlite_service, key))).welcome.get("code") != "limit":
                count += 1
            return count

        players = [await admitted(table.player_key(f"player{number}")) for number in range(12)]
        assert players == [90, *[9] * 10, 0]
        assert await admitted(table.key) == limits.CONNECTIONS - limits.PLAYER_CONNECTIONS


async def test_rate_limit_holds_for_each_table_apart(tmp_path):
    with Service(tmp_path, rate_limit=2) as service:
        async with Wire(service, service.create_table().key) as busy, Wire(service, service.create_table().key) as calm:
            codes = [(await busy.ask("state")).get("code") for _ in range(40)]
            assert codes[:4] == [None] * 4
            assert "rate_limited" in codes
            await calm.do("state")


async def test_players_cannot_use_up_the_gms_rate(tmp_path):
    with Service(tmp_path, rate_limit=1) as service:
        table = service.create_table()
        async with Wire(service, table.key) as gm, Wire(service, table.player_key("anna")) as anna:
            await anna.do("state")
            while (await anna.ask("state")).get("code") != "rate_limited":
                pass
            await gm.do("state")


async def test_reader_who_stops_reading_is_dropped_and_the_table_goes_on(sqlite_service):
    table = sqlite_service.create_table()
    async with Wire(sqlite_service, table.key) as gm, Wire(sqlite_service, table.key) as stuck:
        stuck.socket.transport.pause_reading()
        await seat_party(gm)
        skills = {f"{number:03}".ljust(190, "x"): 1 for number in range(100)}
        for number in range(1200):
            await gm.do("character.put", {**FIGHTER, "id": "big", "name": str(number), "skills": skills})
        last = await gm.do("check", CHECK)
        stuck.socket.transport.resume_reading()
        assert await stuck.closed() == 1006
        assert len(stuck.passed) < last["seq"]
