"""Two ways to the same state, compared on random tables."""

from types import SimpleNamespace

import pytest

from amyrith_service import rulesets
from amyrith_service.proof import seeds
from tests.campaign.campaign import Campaign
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


def sent_again(campaign, steps, left_out=()):
    """A fresh table that is sent the same commands under the same numbers, and the events that it refused."""
    table, refused = Campaign(campaign.ruleset, campaign.seed).table, set()
    for step in steps:
        seq = step.event["seq"]
        while len(table.log) < seq - 1:
            table.do("dice.reveal", quiet=True)
        # "Schwert 3" is the same thing even if it would have got another number.
        meant = campaign.table.log[seq - 1].intention or {}
        args = step.args | {name: meant[name] for name in meant.keys() & {"name", "weapon"}}
        for name in args.keys() & {"targets", "characters", "heroes", "watches", "treated"}:
            args[name] = [id for id in args[name] if id in table.items["character"]] or args[name]
        try:
            if seq not in left_out:
                table.do(step.command, args, user=step.user, visibility=step.visibility)
        except Refused:
            refused.add(seq)
    return table, refused


@pytest.mark.usefixtures("one_face")
@pytest.mark.parametrize(
    ("ruleset", "seed"), [(name, seed) for name in rulesets.names() for seed in range(6 if name == "amyrith" else 2)]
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
        assert campaign.table.items == fresh.items, "\n".join([f"Without {retracted}:", *map(str, steps)])
        assert dropped == refused
    assert len(retracted) > 3


@pytest.mark.usefixtures("one_face")
@pytest.mark.parametrize("seed", range(4))
def test_one_jump_in_time_equals_its_steps(seed):
    campaign = played("amyrith", seed, 0)
    table, chance = campaign.table, campaign.random
    table.do("time.pass", span=1)
    for _ in range(8):
        campaign.play(5, ["damage", "status.set", "poison", "drug.use", "effect.add"])
        spans = [chance.choice([1, 6, 7, 20, 1800, HOUR, 5 * HOUR, 4 * DAY][: chance.randint(3, 8)]) for _ in range(6)]
        jump = table.do("time.pass", span=sum(spans))
        at_once = table.items
        table.do("undo", seq=jump["seq"])
        steps = [table.do("time.pass", span=span) for span in spans]
        assert table.items == at_once
        for step in reversed(steps):
            table.do("undo", seq=step["seq"])
