import pytest

from tests.rulesets.swashbuckler.cast import FEINT, FENCING, SHOT, defense, edit, new_table, report
from tests.support.pools import part, press, refusal, text_of


@pytest.mark.parametrize(
    ("tone", "successes"), [("over_the_top", 6), ("heroic", 5), ("normal", 4), ("dark", 3), ("horror", 2)]
)
def test_tone_says_which_faces_succeed(tone, successes):
    table = new_table(tone=tone)
    edit(table, "anne", skills={"Fechten": 8})
    assert table.do("check", FENCING, dice=list(range(1, 11)))["result"]["successes"] == successes


@pytest.mark.parametrize("difficulty", range(1, 8))
def test_difficulty_is_the_successes_needed(table, difficulty):
    edit(table, "anne", skills={"Fechten": 5})
    for successes, outcome in ((difficulty - 1, "failure"), (difficulty, "success")):
        dice = [7] * successes + [6] * (7 - successes)
        assert table.do("check", FENCING, difficulty=difficulty, dice=dice)["result"]["outcome"] == outcome


@pytest.mark.parametrize(
    ("what", "dice"),
    [
        ({"skill": "pistole"}, 5),
        ({"skill": "Reiten"}, 2),
        ({"skill": "Pistol", "untrained": True}, 2),
        ({"attribute": "Geschick"}, 3),
        ({"attribute": "dexterity"}, 3),
        ({"attribute": "Staerke"}, 1),
    ],
)
def test_skills_roll_two_more_than_their_rank_and_attributes_their_value(table, what, dice):
    assert len(table.do("check", what, character="anne", difficulty=1)["result"]["dice"]) == dice


@pytest.mark.parametrize(
    ("args", "field", "retry"),
    [
        ({"skill": "Fechtn"}, "skill", {"skill": "Fechten"}),
        ({"attribute": "Geschik"}, "attribute", {"attribute": "Geschick"}),
        ({"attribute": "Mut"}, "attribute", None),
        ({}, "skill", None),
        ({"skill": "Fechten", "attribute": "Geschick"}, "attribute", None),
        ({"skill": "Fechten", "difficulty": 8}, "difficulty", None),
    ],
)
def test_unclear_check_is_refused(table, args, field, retry):
    refused = refusal(table, "check", **{"character": "anne", "difficulty": 1} | args)
    assert (refused.code, refused.field, refused.retry) == ("invalid", field, retry)


def test_check_changes_no_character(table):
    grant = table.do("character.set", character="anne", drama=1)
    assert table.do("check", FENCING)["characters"] == {}
    assert table.do("retract", seq=grant["seq"])["result"]["dropped"] == []
    assert table.view("anne")["drama"] == 0


class TestDramaDice:
    @pytest.fixture(autouse=True)
    def stock(self, table):
        table.do("character.set", character="anne", drama=3)

    def test_each_adds_a_die_to_the_last_roll(self, table):
        card = table.do("check", FENCING, dice=[7, 2, 3])["cards"][0]
        again = press(table, card["actions"][0], dice=[4])
        assert part(again["result"], "dice", "outcome") == ([7, 2, 3, 4], "failure")
        assert again["cards"][0]["dice"]["faces"] == [4]
        event = table.do("drama", character="anne", count=2, dice=[5, 9])
        assert part(event["result"], "dice", "successes", "outcome") == ([7, 2, 3, 4, 5, 9], 2, "success")
        assert "Würfel 6 = 2 Grundwürfel + 1 Fechten + 3 Drama" in text_of(event["cards"][0])
        assert table.view("anne")["drama"] == 0
        assert refusal(table, "drama", character="anne").reason == "drama_short"

    def test_attribute_check_takes_none(self, table):
        table.do("check", FENCING)
        event = table.do("check", character="anne", attribute="Geschick", difficulty=7)
        assert "actions" not in event["cards"][0]
        assert refusal(table, "drama", character="anne").reason == "drama_on_attribute"

    def test_button_of_an_older_roll_spends_nothing(self, table):
        old = table.do("check", FENCING, dice=[1, 1, 1])["cards"][0]["actions"][0]
        table.do("check", FENCING)
        assert refusal(table, "drama", **old["args"]).reason == "too_late"

    def test_roll_keeps_the_tone_that_it_had(self, table):
        table.do("check", FENCING, dice=[7, 1, 1])
        table.do("table.configure", options={"tone": "horror"})
        assert table.do("drama", character="anne", dice=[7])["result"]["outcome"] == "success"

    def test_miss_becomes_a_hit_once(self, table):
        table.do("attack", FEINT, dice=[10, 2, 2, 2])
        result = table.do("drama", character="anne", dice=[7])["result"]
        assert part(result, "hit", "scratches") == (True, 1)
        assert (defense(table), table.view("count")["scratches"]) == (1, 1)
        assert refusal(table, "drama", character="anne").reason == "hit_already"

    def test_new_ten_is_banked_only_within_the_attacks_allowance(self, table):
        table.do("attack", FEINT, bank=2, dice=[10, 2, 2, 2])
        result = table.do("drama", character="anne", count=2, dice=[10, 10])["result"]
        assert part(result, "banked", "scratches", "successes", "hit") == (2, 1, 1, False)
        assert table.view("anne")["pool"] == 2

    def test_waiting_attack_asks_again_with_the_new_dice(self, table):
        first = table.do("attack", FEINT, bank="ask", dice=[10, 2, 2, 2])["result"]["pending"]
        second = press(table, table.snapshot("anna")["prompts"][first]["actions"][-1], dice=[10])["result"]
        assert list(table.snapshot()["prompts"]) == [second["pending"]]
        assert second["most_banked"] == 2
        assert refusal(table, "attack.bank", pending=first, bank=0).code == "conflict"

    def test_old_miss_cannot_profit_from_a_friends_hit(self, table):
        table.do("attack", FEINT, dice=[7, 2, 2, 2])
        table.do("character.set", character="count", defense=1)
        assert refusal(table, "drama", character="anne").reason == "too_late"

    def test_no_attack_outlives_its_fight(self, table):
        table.do("attack", FEINT, dice=[7, 2, 2, 2])
        table.do("fight.end")
        assert refusal(table, "drama", character="anne").reason == "no_roll"

    def test_shot_counts_against_the_defence_before_it(self, table):
        report(table, 1)
        table.do("shoot", SHOT, dice=[7, 7, 7, 1, 1])
        assert table.do("drama", character="anne", dice=[1])["result"]["shaken"] == 1
        assert table.do("drama", character="anne", dice=[7])["result"]["shaken"] == 2
        assert table.view("count")["statuses"]["shaken"]["value"] == 2
        report(table, 2)
        assert refusal(table, "drama", character="anne").reason == "too_late"

    def test_steering_improves_until_the_cannons_fire(self, table):
        table.do("ship.steer", ship="sloop", captain="anne", dice=[7, 1, 1])
        table.do("drama", character="anne", dice=[8])
        assert table.do("ship.fire", a={"ship": "sloop"}, b={"ship": "brig"})["result"]["a"]["bonus"] == 2
        assert refusal(table, "drama", character="anne").reason == "too_late"

    def test_undo_returns_the_die(self, table):
        table.do("attack", FEINT, dice=[7, 2, 2, 2])
        before = table.items
        table.do("undo", seq=table.do("drama", character="anne", dice=[7])["seq"])
        assert table.items == before

    @pytest.mark.parametrize(("visibility", "user"), [("blind", "anna"), ("gm", None), ("self", None)])
    def test_secret_roll_stays_secret(self, table, visibility, user):
        table.do("check", FENCING, visibility=visibility, user=user)
        assert refusal(table, "drama", character="anne", user="anna").reason == ("secret_roll" if user else "no_roll")
        assert len(table.do("drama", character="anne")["result"]["dice"]) == 4
        assert not table.seen_by("anna").keys() & {"result", "cards"}

    def test_entered_dice_keep_their_mark(self, table):
        table.do("check", FENCING, dice=[7])
        for _ in range(2):
            assert "eingegebenen" in table.do("drama", character="anne")["cards"][0]["html"]

    def test_players_own_whisper_stays_a_whisper(self, table):
        table.do("check", FENCING, visibility="gm", user="anna")
        table.do("drama", character="anne", user="anna")
        assert len(table.seen_by("anna")["result"]["dice"]) == 4
        assert "result" not in table.seen_by("ben")
