"""Two ways to the same state, compared on random tables."""

import json
import re
from types import SimpleNamespace

import msgspec
import pytest

from amyrith_service import rulesets
from amyrith_service.proof import seeds
from amyrith_service.rules.ids import id_for
from amyrith_service.rules.model import checksum
from tests.campaign.campaign import TIMES, Campaign
from tests.campaign.hints import DAY, HOUR
from tests.campaign.openings import new_table
from tests.support.local import Refused

# These run again as what was meant, not as what was sent; or they take events back themselves.
INTENTIONS = ("combat.", "character.edit", "character.put", "character.restore", "library.put", "time.set")
INTENTIONS += ("stash.loot", "undo", "retract")


@pytest.fixture
def one_face(monkeypatch, seed):
    """Every die shows the same, so that two tables roll alike whatever their pools and their events' ids."""
    digest = bytes([2 + seed % 4]) * 32
    monkeypatch.setattr(seeds, "hmac", SimpleNamespace(digest=lambda *_: digest))


def played(ruleset, seed, events, wanted=()):
    commands = [name for name in new_table(ruleset).engine.commands if not name.startswith(INTENTIONS)]
    return Campaign(ruleset, seed, commands=commands).play(events, wanted)


def id_on(table, id, left_out):
    """A thing has no suffix on a table where it arrived without meeting its like."""
    origin, _, suffix = id.partition("~")
    arrived = suffix and int(suffix.partition(".")[0]) not in left_out
    return origin if arrived and id.encode() not in msgspec.json.encode([each.changes for each in table.log]) else id


def sent_again(campaign, steps, left_out=()):
    """A fresh table that is sent the same commands under the same numbers, and the events that it refused."""
    table, refused = Campaign(campaign.ruleset, campaign.seed).table, set()
    for step in steps:
        seq = step.event["seq"]
        while len(table.log) < seq - 1:
            table.do("dice.reveal", quiet=True)
        # "Schwert 3" is the same thing even if it would have got another number.
        meant = campaign.table.log[seq - 1].intention or {}
        args = step.args | {
            name: id_on(table, meant[name], {*left_out, *refused}) for name in meant.keys() & {"name", "weapon"}
        }
        for name in args.keys() & {"targets", "characters", "heroes", "watches", "treated"}:
            if isinstance(args[name], list):
                args[name] = [id for id in args[name] if id in table.items["character"]] or args[name]
        try:
            if seq not in left_out:
                table.do(step.command, args, user=step.user, visibility=step.visibility)
        except Refused:
            refused.add(seq)
    return table, refused


def comparable(table):
    """The state, without two things that rightly depend on the way to it.

    A thing keeps the suffix that its id first got, since later events mean it by that. And a checksum goes by the order
    of statuses too, so it only counts whether it still holds.
    """
    holding = set(map(checksum, table.items["character"].values()))

    def tidied(part):
        # A default may be written out or left out.
        defaults = {"id": id_for(str(part.get("name")))}
        part = {key: value for key, value in part.items() if value != defaults.get(key, {})}
        return part | {"mark": part["mark"] in holding} if "mark" in part else part

    text = msgspec.json.encode(table.items).decode()
    return json.loads(re.sub(r"(#[0-9a-f]{12})~[0-9.]+", r"\1", text), object_hook=tidied)


@pytest.mark.usefixtures("one_face")
@pytest.mark.parametrize(
    ("ruleset", "seed"),
    [(name, seed) for name in rulesets.names() for seed in range((6 if name == "amyrith" else 2) * TIMES)],
)
def test_retracting_equals_never_having_sent_it(ruleset, seed):
    themes = ["attack defend cast cast.upgrade", "time.pass rest poison drug.use effect.add", "gear.give gear.use"]
    campaign = played(ruleset, seed, 40, themes[seed % 3].split())
    steps = [step for step in campaign.steps if step.event]
    retracted, dropped = set(), set()
    for step in campaign.random.sample([step for step in steps if step.command != "dice.reveal"], 6):
        if (seq := step.event["seq"]) in dropped:
            continue
        result = campaign.table.do("retract", seq=seq)["result"]
        retracted.add(seq)
        dropped = (dropped | set(result["dropped"])) - set(result["revived"])
        fresh, refused = sent_again(campaign, steps, retracted)
        assert comparable(campaign.table) == comparable(fresh), "\n".join([f"Without {retracted}:", *map(str, steps)])
        assert dropped == refused
    assert len(retracted) > 3


@pytest.mark.usefixtures("one_face")
@pytest.mark.parametrize("seed", range(4 * TIMES))
def test_one_jump_in_time_equals_its_steps(seed):
    campaign = played("amyrith", seed, 0)
    table, chance = campaign.table, campaign.random
    table.do("time.pass", span=1)
    for _ in range(8):
        campaign.play(5, ["damage", "status.set", "poison", "drug.use", "effect.add"])
        spans = [chance.choice([1, 6, 7, 20, 1800, HOUR, 5 * HOUR, 4 * DAY][: chance.randint(3, 8)]) for _ in range(6)]
        try:
            jump = table.do("time.pass", span=sum(spans))
        except Refused as refusal:
            if refusal.code != "limit":
                raise
            # With one face, a save that fails once is rolled in every round.
            spans = [min(span, 600) for span in spans]
            jump = table.do("time.pass", span=sum(spans))
        at_once = table.items
        table.do("undo", seq=jump["seq"])
        steps = [table.do("time.pass", span=span) for span in spans]
        assert table.items == at_once
        for step in reversed(steps):
            table.do("undo", seq=step["seq"])
