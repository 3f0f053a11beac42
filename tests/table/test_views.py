"""What each reader gets of an event."""

import json

import pytest

from tests.support.local import Refused
from tests.support.party import CHECK, PARTY, local_party

DICE = [2, 3, 9, 9]


@pytest.fixture
def table():
    return local_party()


def mentions_lurker(frame):
    return any(word in json.dumps(frame) for word in ("lurker", "Schleicher"))


def test_player_sees_own_character_whole_and_others_by_name_and_statuses(table):
    views = table.snapshot("anna")["characters"]
    assert views["ikit"]["tp"] == {"value": 14, "max": 14}
    assert views["troll"] == {"name": "Troll", "statuses": {}}
    assert views.keys() == {"ikit", "talula", "troll"}


def test_player_gets_a_view_only_when_it_changes_for_them(table):
    table.do("damage", target="ikit", amount=2)
    assert table.seen_by("anna")["characters"]["ikit"]["tp"]["value"] == 12
    assert table.seen_by("ben")["characters"] == {}
    table.do("status.set", character="ikit", status="prone")
    assert table.seen_by("ben")["characters"] == {"ikit": {"name": "Ikit", "statuses": {"prone": {}}, "party": True}}


def test_hiding_removes_a_view_and_handing_over_swaps_them(table):
    table.do("character.put", PARTY[2] | {"hidden": True})
    assert table.seen_by("anna") == {"type": "event", "seq": 5, "characters": {"troll": None}}
    table.do("character.put", PARTY[0] | {"owners": ["ben"]})
    assert table.seen_by("anna")["characters"] == {"ikit": {"name": "Ikit", "statuses": {}, "party": True}}
    assert "tp" in table.seen_by("ben")["characters"]["ikit"]


def test_hidden_character_is_never_named_to_a_player(table):
    table.do("combat.round", combat="c", round=1, characters=["lurker", "ikit"])
    hurt = table.do("damage", target="lurker", amount=2, effects={"bleeding": 3})
    table.do("attack", attacker="lurker", target="ikit", weapon="Schwert", defense="none", dice=DICE)
    assert table.seen_by("anna")["result"]["hit"] is True
    assert "Jemand" in table.seen_by("anna")["cards"][0]["html"]
    pending = table.do("attack", attacker="lurker", target="ikit", weapon="Schwert", dice=DICE)["result"]["pending"]
    assert pending in table.snapshot("anna")["prompts"]
    assert not mentions_lurker(table.snapshot("anna"))
    assert not mentions_lurker(table.snapshot()["prompts"]), "the writer passes prompts on to players"
    table.do("defend", pending=pending, defense="none", user="anna")
    assert mentions_lurker(table.do("combat.round", combat="c", round=2, characters=["lurker", "ikit"]))
    table.do("undo", seq=len(table.log))
    table.do("character.remove", id="lurker")
    assert table.seen_by("anna", hurt["seq"]) == {"type": "event", "seq": hurt["seq"]}
    assert not mentions_lurker([table.seen_by("anna", seq) for seq in range(1, len(table.log) + 1)])
    assert not mentions_lurker(table.do("log", user="anna"))


def test_hidden_character_is_refused_like_one_that_does_not_exist(table):
    messages = []
    for id in ("lurker", "nobody"):
        with pytest.raises(Refused) as refused:
            table.do("attack", attacker="ikit", target=id, weapon="Schwert", user="anna")
        messages.append((refused.value.code, refused.value.message.replace(id, "")))
    assert messages[0] == messages[1]
    assert messages[0][0] == "not_found"


def test_gm_gets_every_variant_of_a_card_with_its_audience(table):
    table.do("character.put", PARTY[3] | {"owners": ["ben"]})
    cards = table.do("attack", attacker="lurker", target="ikit", weapon="Schwert", defense="none", dice=DICE)["cards"]
    assert [(card["audience"], mentions_lurker(card)) for card in cards] == [
        ({"gm": True, "players": ["ben"]}, True),
        ({"gm": False, "players": "all", "without": ["ben"]}, False),
    ]
    assert cards[0]["id"] != cards[1]["id"]
    assert (table.seen_by("ben")["cards"], table.seen_by("anna")["cards"]) == ([cards[0]], [cards[1]])


@pytest.mark.parametrize(
    ("visibility", "readers", "audience"),
    [
        ("public", {"anna", "ben"}, {"gm": True, "players": "all"}),
        ("gm", {"anna"}, {"gm": True, "players": ["anna"]}),
        ("self", {"anna"}, {"gm": False, "players": ["anna"]}),
        ("blind", set(), {"gm": True, "players": []}),
    ],
)
def test_visibility_decides_who_learns_a_roll(table, visibility, readers, audience):
    event = table.do("check", CHECK, user="anna", visibility=visibility)
    assert [card["audience"] for card in event["cards"]] == [audience]
    for user in ("anna", "ben"):
        seen = table.seen_by(user)
        assert seen["result"] == event["result"] if user in readers else seen == {"type": "event", "seq": 5}


def test_prompt_reaches_its_owner_alone_and_closes_with_its_character(table):
    pending = table.do("attack", attacker="troll", target="ikit", weapon="Schwert", dice=DICE)["result"]["pending"]
    assert table.seen_by("anna")["prompts"][pending]["character"] == "ikit"
    assert "prompts" not in table.seen_by("ben")
    table.do("character.remove", id="ikit")
    assert table.seen_by("anna")["prompts"] == {pending: None}
    assert "prompts" not in table.seen_by("ben")
    assert table.snapshot()["prompts"] == {}


def test_prompt_follows_its_character_to_a_new_owner(table):
    pending = table.do("attack", attacker="troll", target="ikit", weapon="Schwert", dice=DICE)["result"]["pending"]
    table.do("character.put", PARTY[0] | {"owners": ["ben"]})
    assert table.seen_by("ben")["prompts"][pending]["character"] == "ikit"
    assert table.seen_by("anna")["prompts"] == {pending: None}


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("character.put", PARTY[2] | {"hidden": True}),
        ("character.put", PARTY[3] | {"hidden": False}),
        ("character.put", PARTY[3] | {"owners": ["anna"]}),
        ("character.remove", {"id": "troll"}),
        ("retract", {"seq": 1}),
    ],
)
def test_prompts_and_items_merge_to_the_snapshot_when_sight_changes(table, name, args):
    for id in ("troll", "lurker", "ikit"):
        table.do("extended.start", CHECK, character=id, goal=100)
    for id in ("troll", "lurker"):
        table.do("attack", attacker=id, target="ikit", weapon="Schwert", dice=DICE)
    before = table.snapshot("anna")
    table.do(name, args)
    event, after = table.seen_by("anna"), table.snapshot("anna")
    assert after["items"] != before["items"]
    for part in ("prompts", "items"):
        assert {id: view for id, view in (before[part] | event.get(part, {})).items() if view} == after[part]


def test_entered_dice_need_the_option_and_are_marked(table):
    with pytest.raises(Refused, match="forbidden"):
        table.do("check", CHECK, user="anna", dice=DICE)
    assert table.do("table.configure", options={"player_dice": True})["settings"]["options"]["player_dice"] is True
    event = table.do("check", CHECK, user="anna", dice=[2, 3])
    assert event["result"]["dice"][:2] == [2, 3]
    assert len(event["result"]["dice"]) == 4
    assert "eingegeben" in event["cards"][0]["html"]
    assert "eingegeben" not in table.do("check", CHECK)["cards"][0]["html"]


def test_open_prompts_follow_a_change_of_language(table):
    table.do("attack", attacker="talula", target="ikit", weapon="Schwert", dice=[2, 3, 4, 9])
    table.do("table.configure", language="en")
    [prompt] = table.seen_by("anna")["prompts"].values()
    assert prompt["actions"][0]["label"].startswith("Parry")
    assert "prompts" not in table.seen_by("nobody")


def test_table_changes_its_language_and_refuses_unknown_options(table):
    table.do("table.configure", language="en")
    with pytest.raises(Refused, match=r"options\.tone: There is no such field"):
        table.do("table.configure", options={"tone": "dark"})


@pytest.mark.parametrize(
    ("name", "args", "reason"),
    [
        ("skill.cost", {"attribute": 1, "rank": 1}, "other_ruleset"),
        ("check", {"character": "ikit", "attribute": "Dexterity", "difficulty": 7}, "other_arguments"),
        ("damgae", {}, "misspelt_command"),
        ("damage", {"target": "ikit", "amuont": 1}, "misspelt_field"),
    ],
)
def test_wrong_command_says_what_was_meant(table, name, args, reason):
    with pytest.raises(Refused) as refused:
        table.do(name, args)
    assert (refused.value.code, refused.value.reason) == ("invalid", reason)
