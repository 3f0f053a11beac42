"""No legal request lets one table take a node's time or memory from the others."""

import asyncio
import threading
import tracemalloc

import pytest

from amyrith_protocol.http import NewTable
from amyrith_service import catalog, limits
from amyrith_service.rules import Refusal, play
from amyrith_service.store.interface import MOST_TICKETS, PAGE_BYTES
from amyrith_service.table.access.tables import create_table
from amyrith_service.table.access.tickets import make_code
from amyrith_service.table.commands import engine
from amyrith_service.table.nodes.pace import Pace
from amyrith_service.table.past import Past
from amyrith_service.table.record import decode_record, pack
from amyrith_service.table.views import variants
from tests.bench.sheets import copies_of
from tests.support.local import LocalTable, Refused
from tests.support.party import CHECK, PARTY, local_party, seat_party
from tests.support.wire import Wire, raw_frame

# About 60 KB.
BULKY = {"name": "Wälzer", "skills": {f"{number:03}".ljust(195, "x"): 1 for number in range(300)}}


async def test_flood_of_bad_frames_is_read_in_turns(node):
    _, key = await create_table(node.store, NewTable(name="Other"))
    async with Wire(node, node.key) as flood, Wire(node, key) as other:
        flood.socket.transport.write(raw_frame(0) * 5000)
        await other.send(0)
        await other.receive()
        assert node.hub.outcomes["invalid"] < 1000


def test_work_of_one_command_is_bounded(monkeypatch):
    monkeypatch.setattr(play, "MOST_STEPS", 500)
    table = local_party()
    table.do("combat.round", combat="c", round=1, characters=[])
    table.do("status.set", character="troll", status="shocked", value=1000)
    with pytest.raises(Refused, match=r"limit.*500"):
        table.do("combat.round", combat="c", round=1000, characters=["troll"])


def test_description_is_built_once_for_a_language(monkeypatch):
    first = LocalTable().do("describe")["result"]
    monkeypatch.delattr(catalog, "describe")
    assert LocalTable().do("describe")["result"] == first


async def test_players_cannot_use_up_the_days_last_events(node, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_A_DAY", 10)
    monkeypatch.setattr(limits, "ONE_PLAYERS_PART", 1)
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        assert [(await gm.ask("check", CHECK, as_="anna")).get("code") for _ in range(6)] == [None] * 5 + ["limit"]
        await gm.do("check", CHECK)


async def test_table_gets_a_bounded_number_of_codes(node):
    await asyncio.gather(*(make_code(node.store, node.table) for _ in range(MOST_TICKETS)))
    with pytest.raises(Refusal, match="too_many_codes"):
        await make_code(node.store, node.table)


def test_owners_who_see_alike_cost_one_telling_and_the_rest_is_bounded(monkeypatch):
    monkeypatch.setattr(variants, "MOST_STEPS", 500)
    table = LocalTable()
    ids = [str(number) for number in range(30)]
    for id in ids:
        table.do("character.put", id=id, name=id, hidden=True, owners=[f"{id}.{user}" for user in range(100)])
    assert len(table.do("initiative", characters=ids[:10])["cards"]) == 11
    with pytest.raises(Refused, match=r"limit.*500"):
        table.do("initiative", characters=ids)


def test_table_has_a_size_and_removing_makes_room(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 2**20)
    table = LocalTable()
    for number in range(17):
        table.do("character.put", BULKY, id=str(number))
    with pytest.raises(Refused, match=r"limit.*1 MB"):
        table.do("character.put", BULKY, id="more")
    table.do("character.remove", id="0")
    table.do("character.put", BULKY, id="more")


async def test_large_events_are_read_in_bounded_pieces(node):
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        for number in range(40):
            last = await gm.do("character.put", BULKY | {"id": "big", "name": str(number)})
        assert sum(map(len, (await node.store.tail(node.table, 0)).records)) < 3 * PAGE_BYTES
        seqs = [event["seq"] for event in (await gm.do("log"))["result"]["events"]]
        assert 30 < len(seqs) < 36
        assert seqs == list(range(seqs[0], last["seq"] + 1))
        assert (await gm.ask("undo", {"seq": 5}))["code"] == "conflict"
        assert (await gm.do("undo", {"seq": 2}))["characters"] == {PARTY[1]["id"]: None}
    async with Wire(node, node.key, since=0) as back:
        assert [(await back.receive())["seq"] for _ in range(45)] == list(range(1, 46))


async def test_snapshot_beyond_the_unread_limit_still_arrives(node, monkeypatch):
    async with Wire(node, node.key) as gm:
        await seat_party(gm)
        for number in range(130):
            await gm.do("character.put", BULKY | {"id": str(number)})
        monkeypatch.setattr(limits, "UNREAD_BYTES", 100_000)
        async with Wire(node) as slow:
            slow.socket.transport.pause_reading()
            await slow.send({"type": "hello", "protocol": 1, "key": node.key})
            while len(node.hub.tables[node.table].replica.connections) < 2:
                await asyncio.sleep(0.01)
            event = await gm.do("check", CHECK)
            slow.socket.transport.resume_reading()
            assert len((await slow.receive())["characters"]) == 134
            assert await slow.receive() == event


HERO = {"name": "Held", "skills": {"Schwerter": 2}, "weapons": [{"name": "Schwert", "skill": "Schwerter", "damage": 3}]}
ROLL = {"check": "Gew()"}


async def seat_heroes(gm):
    for user in ("anna", "ben"):
        await gm.do("character.put", HERO | {"id": user, "owners": [user]})
    await gm.do("character.put", HERO | {"id": "mule"})


def attack(attacker, target):
    return "attack", {"attacker": attacker, "target": target, "weapon": "Schwert"}


@pytest.mark.parametrize("command", ["renew on sheets", "renew in the library", "spawn"])
def test_multiplying_a_value_stops_before_it_is_built(command, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 2**20)
    table, copies = LocalTable(), copies_of("Ding", 50)
    table.do("library.put", category="item", entries=[{"name": "Ding", "notes": "x" * 5000}])
    giant = {"name": "Riese", "items": [copy | {"notes": "x" * 4000} for copy in copies]}
    creatures = [{"name": f"Wesen {number}", "items": copies} for number in range(100)]
    table.do("library.put", category="creature", entries=creatures if "library" in command else [giant])
    for number in range(100 if "sheets" in command else 0):
        table.do("character.put", id=str(number), name="Träger", items=copies)
    args = {"creature": "Riese", "count": 100} if command == "spawn" else {"category": "item", "name": "Ding"}
    tracemalloc.start()
    try:
        with pytest.raises(Refused, match=r"limit.*1 MB"):
            table.do("character.spawn" if command == "spawn" else "gear.renew", args)
        # Built whole, each takes over 20 MB.
        assert tracemalloc.get_traced_memory()[1] < 6 * 2**20
    finally:
        tracemalloc.stop()


async def test_command_that_turns_out_long_moves_to_a_thread_on_its_first_run(node, monkeypatch):
    finished_in, step = [], engine.step

    def noting(*args):
        outcome = step(*args)
        finished_in.append(threading.current_thread())
        return outcome

    async with Wire(node, node.key) as gm:
        await gm.do("library.put", {"category": "creature", "entries": [BULKY]})
        monkeypatch.setattr(engine, "step", noting)
        monkeypatch.setattr(limits, "HEAVY_SECONDS", 60)
        for count in (1, 10):
            assert len((await gm.do("character.spawn", {"creature": "Wälzer", "count": count}))["characters"]) == count
    assert [thread is threading.current_thread() for thread in finished_in] == [True, False]


async def test_player_who_hands_on_long_notes_leaves_the_state_to_the_others(node, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 2**18)
    async with Wire(node, node.key) as gm:
        await seat_heroes(gm)
        for number in range(100):
            patch = {"items": [{"name": f"Ding {number}", "notes": "x" * 5000}]}
            if "code" in (answer := await gm.ask("character.edit", {"id": "anna", "patch": patch}, as_="anna")):
                break
            await gm.do("gear.give", {"character": "anna", "to": "mule", "name": f"Ding {number}"}, as_="anna")
        assert answer["reason"] == "own_part_used"
        await gm.do("character.edit", {"id": "ben", "patch": patch}, as_="ben")
        await gm.do("character.put", BULKY | {"id": "big"})


def test_table_that_is_full_still_fights(monkeypatch):
    table = LocalTable()
    for user in ("anna", "ben"):
        table.do("character.put", HERO, id=user, owners=[user])
    monkeypatch.setattr(limits, "TABLE_BYTES", table.engine.size)
    with pytest.raises(Refused, match="limit"):
        table.do("character.put", BULKY, id="big")
    assert table.do(*attack("anna", "ben"), dice=[2])["prompts"]
    table.do("damage", target="anna", amount=3, effects={"bleeding": 2}, user="anna")


async def test_one_player_cannot_take_all_open_items_or_the_days_events(node, monkeypatch):
    async with Wire(node, node.key) as gm:
        await seat_heroes(gm)
        long_task = {"check": "Gew()", "goal": 1000}
        for _ in range(300):
            if "code" in (answer := await gm.ask("extended.start", long_task | {"character": "anna"}, as_="anna")):
                break
        assert answer["reason"] == "too_many_open"
        last = await gm.do("extended.start", long_task | {"character": "ben"}, as_="ben")

        monkeypatch.setattr(limits, "EVENTS_A_DAY", 2 * last["seq"])
        assert (await gm.ask("check", ROLL | {"character": "anna"}, as_="anna"))["reason"] == "own_part_used"
        await gm.do("check", ROLL | {"character": "ben"}, as_="ben")


def test_one_player_cannot_use_up_the_rate_of_the_others(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 0)
    pace = Pace(100)

    def admitted(player):
        for count in range(1000):
            try:
                pace.spend(player)
            except Refusal:
                return count
        return None

    assert [admitted(player) for player in ("anna", "ben", "cleo", None)] == [110, 10, 10, 70]


def test_retraction_holds_only_a_few_large_events_at_a_time():
    table = LocalTable()
    table.do("library.put", category="creature", entries=[BULKY])
    first = table.do("character.put", id="hero", name="Held")["seq"]
    for _ in range(15):
        table.do("undo", seq=table.do("character.spawn", creature="Wälzer", count=10)["seq"])
    packed = [pack(record) for record in table.log]

    def past_from_the_store():
        async def newest_first(after, upto):
            for data in reversed(packed[after:upto]):
                yield decode_record(data)

        return Past(table.engine.state, table.engine.head, newest_first)

    table._past = past_from_the_store
    tracemalloc.start()
    try:
        table.do("retract.preview", seq=first)
        # The events take 18 MB together.
        assert tracemalloc.get_traced_memory()[1] < 9 * 2**20
    finally:
        tracemalloc.stop()


async def test_copies_that_are_open_hold_a_bounded_sum(node, monkeypatch):
    monkeypatch.setattr(limits, "SMALL_TABLE_BYTES", 10_000)
    monkeypatch.setattr(limits, "FAMILY_BYTES", 150_000)
    async with Wire(node, node.key) as gm:
        await gm.do("character.put", BULKY | {"id": "big"})
        route = f"/api/tables/{node.table}/copies"
        first, second = [(await node.http("POST", route, {"name": "Kopie"}, node.key))[1] for _ in range(2)]
        async with Wire(node, first["key"]) as opened, Wire(node, second["key"]) as refused:
            assert (opened.welcome["type"], refused.welcome["reason"]) == ("welcome", "copies_too_large")
        assert (await gm.ask("character.put", BULKY | {"id": "more"}))["reason"] == "copies_too_large"
        await node.http("DELETE", f"/api/tables/{first['table']}", key=first["key"])
        await gm.do("character.put", BULKY | {"id": "more"})
