"""Seeded random campaigns of every ruleset. README.md says how to add to them, and how to run more."""

import json

import pytest

from amyrith_service import rulesets
from amyrith_service.proof.verify import verify
from amyrith_service.table.record import GM, Reader
from amyrith_service.table.views.dice_log import dice_log
from tests.campaign.campaign import TIMES, Campaign
from tests.campaign.experiments import EXPERIMENTS
from tests.campaign.hints import NEEDS
from tests.campaign.invariants import GM_ONLY, INVARIANTS
from tests.campaign.openings import new_table

EVENTS = 120
# Amyrith has too many commands for chance alone to bring these together.
THEMES = [
    "",
    "combat.start combat.next combat.back combat.join combat.leave attack damage retract",
    "gear.add gear.give gear.use gear.loot gear.renew money.give character.edit library.put retract",
    "stash.loot stash.put stash.take stash.add gear.buy gear.sell gear.renew status.set library.put retract",
    "attack defend attack.cancel table.configure cast cast.upgrade extended.start extended.roll retract",
    "time.set time.pass time.play_out rest poison drug.use effect.add combat.round retract",
]
GAMES = {"amyrith": 12, "swashbuckler": 2, "threshold": 1}


@pytest.mark.parametrize(
    ("ruleset", "seed"), [(name, seed) for name in rulesets.names() for seed in range(GAMES.get(name, 1) * TIMES)]
)
def test_every_invariant_holds(ruleset, seed):
    campaign = Campaign(ruleset, seed, INVARIANTS, EXPERIMENTS).play(EVENTS, THEMES[seed % len(THEMES)].split())
    table = campaign.table
    assert table.reloaded_items() == table.items
    campaign.send("dice.reveal", {})
    for reader in (GM, Reader("player", "anna")):
        verdict = verify(dice_log("t", table.ruleset.sides, table.log, table.engine.state.seeds.commitment(), reader))
        assert verdict.verified or all(throw.secret for record in table.log for throw in record.throws)
        assert not verdict.faults


@pytest.mark.parametrize("ruleset", rulesets.names())
def test_every_command_succeeds_for_the_gm_and_for_a_player(ruleset):
    """One that never does needs a hint."""
    commands = new_table(ruleset).engine.commands
    missing = {(name, "GM") for name in commands}
    missing |= {(name, "player") for name, spec in commands.items() if not spec.gm_only}
    for seed in range(1000, 1030):
        campaign = Campaign(ruleset, seed, INVARIANTS)
        for _ in range(30):
            if not missing:
                return
            campaign.play(1, {need for name, _ in missing for need in NEEDS.get(name.removeprefix("odds."), ())})
            for name, sender in campaign.random.choices(sorted(missing), k=12):
                user = None if sender == "GM" else campaign.random.choice(["anna", "ben"])
                if (name, sender) in missing and campaign.attempt(name, user).answer:
                    missing.remove((name, sender))
    assert sorted(missing) == []


def test_the_search_for_secrets_finds_them_in_what_the_gm_gets():
    event = new_table("amyrith").do("drug.use", character="ikit", name="A", kind="mental", level=1, carrier="resin")
    assert all(GM_ONLY.search(json.dumps(event[part])) for part in ("result", "cards", "characters"))
