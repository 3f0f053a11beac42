"""No secret's marked word reaches a player, or what Foundry stores, whatever is played."""

import os

import pytest

from amyrith_service.rules import secrets
from amyrith_service.rules.library import Entry
from tests.campaign.marked import COMMANDS, KINDS, for_documents, kinds_in, secret_campaign

TIMES = int(os.environ.get("AMYRITH_TEST_CAMPAIGNS", "1"))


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
    campaign = secret_campaign(seed, [nothing_leaks]).play(100, COMMANDS)
    for user in ("anna", "ben"):
        for command, args in (("state", {}), ("log", {"limit": 200}), ("library.search", {})):
            assert campaign.send(command, args, user).answer
    assert kinds_in(campaign.received[None]) >= KINDS - {"entry"}


def test_the_search_finds_every_kind_once_the_walk_stops_cutting(monkeypatch):
    monkeypatch.setattr(secrets.Secrets, "cut", lambda self, value: value)
    monkeypatch.setattr("amyrith_service.rules.library_commands.readable_entries", lambda play: play.items(Entry))
    campaign = secret_campaign(0)
    campaign.send("library.search", {}, "anna")
    assert kinds_in(campaign.received["anna"]) == KINDS
    assert kinds_in([for_documents(frame) for frame in campaign.received[None]]) >= KINDS - {"entry", "effect"}
    with pytest.raises(AssertionError):
        secret_campaign(0, [nothing_leaks])
