"""Dice are fair, follow from the committed seeds, and give no secret away."""

import hmac
import json
from collections import Counter
from itertools import islice

import msgspec
import pytest

from amyrith_service.proof import seeds
from amyrith_service.proof.log import DiceLog
from amyrith_service.proof.verify import verify
from amyrith_service.table.commands.request import own_request
from tests.support.party import CHECK, SURE, seat_party
from tests.support.wire import Wire


@pytest.mark.parametrize("sides", [10, 12])
def test_every_face_has_the_same_share_of_the_bytes(monkeypatch, sides):
    monkeypatch.setattr(seeds.hmac, "digest", lambda *_: bytes(range(256)))
    each = 256 // sides * 3
    assert Counter(islice(seeds.faces("seed", 1, "d", sides), each * sides)) == dict.fromkeys(range(1, sides + 1), each)


def test_first_dice_of_many_events_are_uniform():
    counts = Counter(next(seeds.faces("seed", seq, "digest", 12)) for seq in range(24_000))
    # The 99.9th percentile of chi-squared with 11 degrees of freedom.
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 13)) < 31.3


async def test_same_command_rolls_differently_on_every_table(sqlite_service):
    rolls = set()
    for _ in range(3):
        async with Wire(sqlite_service, sqlite_service.create_table().key) as gm:
            await gm.do("character.put", {"id": "ikit", "name": "Ikit", "attributes": {"gew": 20}})
            rolls.add(tuple((await gm.do("check", CHECK, id="same"))["result"]["dice"]))
    assert len(rolls) == 3


@pytest.fixture
async def evening(service):
    """The dice logs of the GM and of a player, before and after the reveal, and every frame that the player got."""
    table = service.create_table()
    key = table.player_key("anna")
    async with Wire(service, table.key) as gm, Wire(service, key) as anna:
        await seat_party(gm)
        await gm.do("check", CHECK, as_="anna")
        await gm.do("check", CHECK, as_="anna", visibility="blind")
        await gm.do("check", CHECK, dice=[1, 2])
        attack = await gm.do("attack", {"attacker": "lurker", "target": "ikit", "weapon": "Schwert"} | SURE)
        # As sure as the attack, so that Ikit does not fall and roll one more die.
        dodge = {"kind": "dodge", "check": "Gew()"} | SURE
        await gm.do("defend", {"pending": attack["result"]["pending"], "defense": dodge})
        early = [table.api("GET", "/dice")[1], gm.welcome, await gm.do("log"), await gm.do("state")]
        await gm.do("dice.reveal")
        frames = [await anna.do("log"), anna.welcome, *anna.passed]
    return {
        "early": early,
        "gm": table.api("GET", "/dice")[1],
        "anna": table.api("GET", "/dice", key=key)[1],
        "frames": frames,
    }


def check(log):
    return verify(msgspec.convert(log, DiceLog))


async def test_revealed_log_verifies_against_the_hash_from_before(evening):
    assert evening["gm"]["periods"][0]["open_hash"] == evening["early"][1]["commitment"]["open"]
    verdict = check(evening["gm"])
    assert (verdict.faults, verdict.verified, verdict.unrevealed, verdict.entered) == ([], 58, 0, [(7, (1, 2))])
    before = check(evening["early"][0])
    assert (before.faults, before.verified, before.unrevealed) == ([], 0, 58)


async def test_seeds_reach_nobody_early_and_the_secret_one_no_player(evening):
    period = evening["gm"]["periods"][0]
    assert period["open_seed"] not in json.dumps(evening["early"])
    assert period["secret_seed"] not in json.dumps([evening["early"], evening["anna"], evening["frames"]])
    assert evening["anna"]["events"][5] == {"seq": 6}, "the blind roll"
    verdict = check(evening["anna"])
    assert (verdict.faults, verdict.verified) == ([], 30)


async def test_a_hidden_attackers_entered_dice_are_not_counted_as_secret(sqlite_service):
    table = sqlite_service.create_table()
    key = table.player_key("anna")
    async with Wire(sqlite_service, table.key) as gm:
        await seat_party(gm)
        await gm.do("attack", {"attacker": "lurker", "target": "ikit", "weapon": "Schwert"}, dice=[12, 11])
    verdict = check(table.api("GET", "/dice", key=key)[1])
    assert (verdict.faults, verdict.entered, verdict.unrevealed) == ([], [(5, (12, 11))], 2)


async def test_a_player_cannot_confirm_a_guess_at_a_command_in_their_dice_log(sqlite_service):
    table = sqlite_service.create_table()
    key = table.player_key("anna")
    async with Wire(sqlite_service, table.key) as gm:
        await seat_party(gm)
        roll = await gm.do("check", CHECK, id="known")
        await gm.do("dice.reveal")
        assert await gm.do("check", CHECK, id="known") == roll
    log, guess = table.api("GET", "/dice", key=key)[1], own_request("known", "check", CHECK).digest
    assert (guess in json.dumps(log), check(log).verified) == (False, 4)
    secret_seed = table.api("GET", "/dice")[1]["periods"][0]["secret_seed"]
    assert log["events"][4]["digest"] == hmac.new(secret_seed.encode(), guess.encode(), "sha256").hexdigest()[:32]


async def test_forgeries_are_caught(evening):
    def faults(forge):
        log = json.loads(json.dumps(evening["gm"]))
        forge(log)
        return check(log).faults

    def alter(faces):
        faces[0] = faces[0] % 12 + 1

    def drop_and_renumber(log):
        del log["events"][4]
        for number, event in enumerate(log["events"], 1):
            event["seq"] = number
        log["last"] = log["periods"][0]["upto"] = log["periods"][1]["after"] = 9

    assert (5, "wrong_face") in faults(lambda log: alter(log["events"][4]["throws"][0]["faces"]))
    assert faults(lambda log: alter(log["events"][4]["result"]["dice"])) == [(5, "wrong_result")]
    assert faults(lambda log: log["events"].pop(5)) == [(6, "missing_event")]
    assert faults(lambda log: log["events"].pop()) == [(10, "missing_event")]
    assert (10, "wrong_seed") in faults(lambda log: log["periods"][0].update(open_seed="00"))
    assert "wrong_face" in dict(faults(drop_and_renumber)).values()
