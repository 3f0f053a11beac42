"""No secret's marked word reaches a player, or what Foundry stores, whatever is played."""

import pytest

from amyrith_service import rulesets
from amyrith_service.rules import secrets
from amyrith_service.rules.library import Entry
from tests.campaign.campaign import TIMES, Campaign
from tests.campaign.marked import (
    COMMANDS,
    KINDS,
    MARK,
    THINGS,
    ask_everything,
    for_documents,
    kinds_in,
    secret_campaign,
)
from tests.campaign.openings import new_table


def nothing_leaks(campaign, step):
    searched = campaign.memory.setdefault("searched", {})
    for user, frames in campaign.received.items():
        new, searched[user] = frames[searched.get(user, 0) :], len(frames)
        if user is None:
            assert not kinds_in([for_documents(frame) for frame in step.frames[None]]), "In a document"
        elif user == step.user and step.refusal:
            # A refusal may repeat what the player typed.
            assert kinds_in(new) <= kinds_in(step.args), user
        else:
            assert not kinds_in(new), user


@pytest.mark.parametrize("seed", range(4 * TIMES))
def test_no_secret_reaches_a_player_or_a_document(seed):
    campaign = secret_campaign(seed, [nothing_leaks])
    windows = {window.query for window in campaign.table.ruleset.interface.windows}
    open_to_players = {name for name in windows if not campaign.table.engine.commands[name].gm_only}
    # Only Carla has no hero yet.
    assert ask_everything(campaign, "anna") | ask_everything(campaign, "carla") >= open_to_players
    campaign.play(100, COMMANDS)
    for user in ("anna", "ben"):
        ask_everything(campaign, user, 2)
        for command, args in (("state", {}), ("log", {"limit": 200}), ("library.search", {}), ("recap", {})):
            assert campaign.send(command, args, user).answer
    assert kinds_in(campaign.received[None]) >= KINDS - {"entry"}


def test_a_new_hero_gets_the_secrets_of_what_was_chosen_and_no_window_shows_them():
    campaign = secret_campaign(0, [nothing_leaks])
    chosen = {f"{category}s": [THINGS[category]["name"]] for category in ("weapon", "item", "spell")}
    ticked = {field: dict.fromkeys(names, True) for field, names in chosen.items()}
    draft = {"name": "Neu", "species": "Echse"}
    for step in ("species", "attributes", "skills", "talents", "gear", "spells", "summary"):
        assert campaign.send("character.plan", draft | ticked | {"step": step}, "carla").answer
    id = campaign.send("character.create", draft | chosen, "carla").event["result"]["who"]["id"]
    assert kinds_in(campaign.state()["characters"][id]) >= {"talent", "weapon", "item", "spell", "poison", "drug"}
    for query in ("character.print", "character.growth"):
        assert campaign.send(query, {"character": id}, "carla").answer
    assert campaign.send("recap", {}, "carla").answer
    # The GM's paper and shared recap get passed around.
    for query, args in (("character.print", {"character": id}), ("recap", {"shared": True})):
        assert not kinds_in(campaign.send(query, args).answer["preview"])


def no_true_name_leaks(campaign, step):
    for user in ("anna", "carla"):
        assert not kinds_in(step.frames[user]), user
    if step.user == "anna":
        assert kinds_in(campaign.received["anna"][-1]) <= kinds_in(step.args)


@pytest.mark.parametrize(("ruleset", "seed"), [(name, seed) for name in rulesets.names() for seed in range(TIMES)])
def test_no_true_name_behind_an_alias_reaches_another_player(ruleset, seed):
    # With these the GM may lift an alias, hand its character to Anna, or bring in an undisguised copy.
    revealing = ("character.put", "character.edit", "library.save")
    commands = [name for name in new_table(ruleset).engine.commands if name not in revealing]
    campaign = Campaign(ruleset, seed, [no_true_name_leaks], commands=commands)
    for id, view in campaign.state()["characters"].items():
        if "anna" not in view["owners"]:
            assert campaign.send("character.edit", {"id": id, "patch": {"name": f"{MARK} name", "alias": id}}).event
    campaign.mover.first = len(campaign.table.log) + 1
    for _ in range(3):
        ask_everything(campaign.play(60), "anna", 2)
    assert kinds_in(campaign.received[None]) == {"name"}


def test_the_search_finds_every_kind_once_the_walk_stops_cutting(monkeypatch):
    monkeypatch.setattr(secrets.Secrets, "cut", lambda self, value: value)
    monkeypatch.setattr("amyrith_service.rules.library_commands.readable_entries", lambda play: play.items(Entry))
    campaign = secret_campaign(0)
    campaign.send("library.search", {}, "anna")
    assert kinds_in(campaign.received["anna"]) == KINDS
    assert kinds_in([for_documents(frame) for frame in campaign.received[None]]) >= KINDS - {"entry", "effect"}
    with pytest.raises(AssertionError):
        secret_campaign(0, [nothing_leaks])
