import pytest

from tests.rulesets.amyrith.cast import MAIL, Table, button, told


def sides(a="Gew(Athletik)", b="Gew(Athletik)", names=("a", "b")):
    return {names[0]: {"character": "ikit", "check": a}, names[1]: {"character": "orc", "check": b}}


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("de", ["Würfel 2 = 4 Gewandtheit − 2 Schock", "Erfolg bei ≤ 2 = 4 Grundchance + 2 Athletik − 3 Modifikator"]),
        ("en", ["Dice 2 = 4 Agility − 2 shock", "Success on ≤ 2 = 4 base + 2 Athletik − 3 modifier − 1 encumbrance"]),
    ],
)
def test_the_card_shows_the_arithmetic(language, lines):
    table = Table(language)
    table.put("ikit", armor=[MAIL])
    table.set("shocked")
    card = told(table.do("check", character="ikit", check="Gew(Athletik-3)"))
    assert all(line in card for line in lines)


def test_a_check_does_not_block_an_undo(table):
    hit = table.hit(3)
    assert table.do("check", character="ikit", check="Gew(Athletik)")["characters"] == {}
    table.do("undo", seq=hit["seq"])
    assert table.health() == (14, 9)


def test_penalties_stop_at_one_and_no_dice_is_impossible(table):
    table.put("ikit", attributes={"gew": 2, "koer": 0, "int": 3, "aus": 4, "rea": 7})
    table.set("shocked")
    table.set("frostbitten")
    attributes = table.view("ikit")["attributes"]
    assert [attributes[name] for name in ("gew", "koer", "wil", "rea")] == [1, 0, 3, 7]
    assert table.result("check", character="ikit", check="Kör")["outcome"] == "impossible"


@pytest.mark.parametrize(
    ("checks", "dice", "winner", "margin"),
    [
        (sides(), [9, 9, 9, 9, 2, 2, 9, 9], "b", 2),
        (sides(), [9, 9, 9, 9, 12, 9, 9, 9], "a", 1),
        (sides(), [12, 9, 9, 9, 12, 12, 12, 9], None, 2),
        (sides(a="Gew(-4)"), [12, 9, 9, 9], None, 1),
        (sides(), [2, 12, 12, 12, 2, 9, 9, 9], "b", 1),
    ],
)
def test_who_wins_an_opposed_check(table, checks, dice, winner, margin):
    result = table.result("opposed", **checks, dice=dice)
    assert (result["winner"], result["margin"]) == (winner, margin)


def test_sight_takes_the_worse_of_weather_and_light(table):
    table.put("orc", dark_vision=True)
    table.do("scene.set", weather="fog", light="night")
    assert (table.target("Wah"), table.target("Wah", "orc"), table.target("Gew")) == (0, 2, 4)
    shot, blow = (table.result("attack", attacker="orc", target="ikit", weapon=name) for name in ("Bogen", "Schwert"))
    assert (shot["attack"]["target"], blow["attack"]["target"]) == (3, 6)
    table.do("scene.set", light="day")
    assert table.snapshot("anna")["items"]["scene:"] == {"weather": "fog", "light": "day", "extreme": False}


def test_extreme_weather_adds_encumbrance_to_endurance(table):
    table.put("ikit", armor=[MAIL])
    assert table.target("Aus") == 4
    table.do("scene.set", extreme=True)
    assert (table.target("Aus"), table.target("Kör")) == (3, 4)


def test_support_gives_rerolls_of_chosen_dice(table):
    check = table.do("check", character="ikit", check="Gew(Athletik-3)", dice=[12, 2, 9, 7])
    offer = button(check["cards"][0], "support")["args"]
    support = table.do("support", offer, helper="talula", dice=[6, 5, 9, 9])
    assert (support["result"]["support"]["target"], support["result"]["rerolls"]) == (6, 2)
    assert button(support["cards"][0], "reroll")["args"]["positions"] == [1, 3]
    assert table.refusal("support", **offer, helper="talula").reason == "supported_already"
    assert table.refusal("reroll", character="ikit", positions=[1, 2, 3]).reason == "too_many_rerolls"
    assert table.refusal("reroll", character="ikit", positions=[1], user="ben").code == "forbidden"
    after = table.result("reroll", character="ikit", positions=[1], dice=[1])["after"]
    assert (after["dice"], after["successes"]) == ([1, 2, 9, 7], 3)
    assert table.refusal("reroll", character="ikit", positions=[1]).reason == "rerolled_already"
    assert table.result("reroll", character="ikit", positions=[2], dice=[12])["after"]["successes"] == 1


def test_a_helper_needs_the_skill_and_is_better_if_social():
    table = Table(social_bonus=2)
    table.put("orc", skills={})
    table.put("talula", social=True)
    table.do("check", character="ikit", check="Gew(Athletik)")
    assert table.refusal("support", helper="orc", character="ikit").reason == "needs_skill"
    assert table.result("support", helper="talula", character="ikit", user="ben")["support"]["target"] == 8


def test_support_neither_reaches_an_older_check_nor_shows_a_blind_one(table):
    first = table.result("check", character="ikit", check="Gew(Athletik)")["roll"]
    table.do("check", character="ikit", check="Gew(Athletik)", visibility="blind")
    assert table.refusal("support", helper="talula", character="ikit", roll=first + 1, user="ben").reason == "no_check"
    table.do("support", helper="talula", character="ikit")
    assert not table.seen_by("anna").get("result")
    # For a player, the blind check has not happened.
    assert table.result("support", helper="talula", character="ikit", user="ben")["roll"] == first
    table.do("check", character="ikit", check="Gew(Athletik)")
    assert table.refusal("support", helper="talula", character="ikit", roll=first).reason == "no_check"


def test_an_extended_check_adds_up_to_its_goal(table):
    task = table.result("extended.start", character="ikit", check="Gew(Athletik)", goal=4, dice=[2, 2, 2, 9])["id"]
    assert table.result("extended.roll", id=task, dice=[12, 9, 9, 9])["standing"]["total"] == 2
    assert table.snapshot("ben")["items"][f"extended:{task}"]["total"] == 2
    assert table.result("extended.roll", id=task, dice=[1, 9, 9, 9])["state"] == "done"
    assert table.refusal("extended.roll", id=task).reason == "not_running"
    assert table.result("extended.start", character="ikit", check="Gew", goal=9, tries=1)["state"] == "failed"


@pytest.mark.parametrize(
    ("dice", "state"),
    [
        ([2, 9, 9, 9, 2, 2, 9, 9], "caught"),
        ([2, 2, 9, 9, 2, 9, 9, 9], "escaped"),
        ([2, 9, 9, 9, 2, 9, 9, 9], "running"),
        ([12, 9, 9, 9, 9, 9, 9, 9], "caught"),
    ],
)
def test_a_chase_is_decided_once_the_head_start_is_made_up(table, dice, state):
    chase = table.result("chase.start", **sides(names=("quarry", "pursuer")), head_start=1, dice=[2, 2, 2, 9])
    assert chase["standing"]["lead"] == 3
    level = table.result("chase.roll", id=chase["id"], dice=[2, 9, 9, 9, 2, 2, 2, 2])
    assert (level["state"], level["standing"]["lead"]) == ("running", 0)
    assert table.refusal("chase.roll", id=chase["id"], user="ben").code == "forbidden"
    assert table.result("chase.roll", id=chase["id"], dice=dice)["state"] == state


def test_a_chase_may_need_a_lead_to_escape(table):
    chase = table.result("chase.start", **sides(names=("quarry", "pursuer")), escape_lead=3)["id"]
    states = [table.result("chase.roll", id=chase, dice=[2, 2, 9, 9, 9, 9, 9, 9])["state"] for _ in range(2)]
    assert states == ["running", "escaped"]


@pytest.mark.parametrize("status", ["unconscious", "dead", "asleep", "frozen_solid"])
def test_who_cannot_act_is_refused_unless_the_gm_overrules(table, status):
    table.set(status)
    args = {"character": "ikit", "check": "Gew"}
    refusal = table.refusal("check", **args)
    assert (refusal.code, refusal.reason, refusal.retry) == ("conflict", f"unable.{status}", {"overrule": True})
    assert table.refusal("check", **args, overrule=True, user="anna").code == "forbidden"
    assert table.result("check", **args, overrule=True)["dice"]


@pytest.mark.parametrize("name", ["Belastbarket", "resilience"])
def test_a_save_finds_its_skill_misspelt_or_in_english(table, name):
    table.put("ikit", skills={name: 4})
    save = next(note for note in table.hit(0, toxicity=6)["result"]["notes"] if note["kind"] == "save")
    assert (save["roll"]["trial"]["skill"], save["roll"]["target"]) == (name, 5)


def test_care_suggests_a_broader_skill(table):
    table.put("talula", skills={"Heilkunde": 4})
    retry = table.refusal("treat", healer="talula", target="ikit").retry
    assert table.result("treat", healer="talula", target="ikit", **retry)["check"]["target"] == 8


def test_support_does_not_reach_past_another_roll(table):
    table.do("check", character="ikit", check="Gew(Athletik)")
    table.do("check", character="ikit", check="Gew")
    assert table.refusal("support", helper="talula", character="ikit").reason == "no_check"


def test_a_player_rerolls_their_own_whispered_check(table):
    table.do("check", character="ikit", check="Gew(Athletik)", user="anna", visibility="gm")
    table.do("support", helper="talula", character="ikit", dice=[2])
    table.do("reroll", character="ikit", positions=[1], user="anna")
    assert table.seen_by("anna")["result"]["positions"] == [1]
    assert [told(table.seen_by("ben", len(table.log) - back)) for back in range(3)] == [""] * 3


def test_a_blind_support_is_not_given_away_by_a_refusal(table):
    table.do("check", character="ikit", check="Gew(Athletik)")
    table.do("support", helper="talula", character="ikit", visibility="blind")
    assert table.refusal("reroll", character="ikit", positions=[1, 2, 3, 4], user="anna").reason == "no_check"


@pytest.mark.parametrize(("visibility", "seen"), [("gm", True), ("blind", False)])
def test_an_extended_check_stays_as_secret_as_it_began(table, visibility, seen):
    task = table.result("extended.start", character="ikit", check="Gew", user="anna", visibility=visibility)["id"]
    table.do("extended.roll", id=task, user="anna")
    assert (bool(told(table.seen_by("anna"))), told(table.seen_by("ben"))) == (seen, "")
    assert table.snapshot("ben")["items"] == {}
