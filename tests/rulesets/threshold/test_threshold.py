import itertools
from collections import Counter

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.local import LocalTable
from tests.support.pools import part, refusal, text_of

SHEET = {"attributes": {"Geschick": 5, "Stärke": 6, "Glück": 0}, "skills": {"Schlösser knacken": 2}}
CHECK = {"character": "mira", "attribute": "Geschick"}


def new_table(language="de", sheet=SHEET):
    table = LocalTable("threshold", language)
    table.do("character.put", id="mira", name="Mira", owners=["anna"], **sheet)
    return table


@pytest.fixture
def table():
    return new_table()


@pytest.mark.parametrize(
    ("args", "dice", "successes", "outcome"),
    [
        ({"difficulty": 7}, [6, 7, 8, 10, 2], 3, "success"),
        ({"difficulty": 9, "skill": "Schlösser knacken"}, [2, 4, 6, 6, 7], 1, "success"),
        ({"difficulty": 6, "modifier": 3, "skill": "Schlösser knacken"}, [2, 4, 6, 6, 7], 1, "success"),
        ({"difficulty": 12, "modifier": -3}, [8, 8, 8, 9, 10], 2, "success"),
        ({"difficulty": 10}, [9, 9, 9, 9, 10], 1, "success"),
        ({"difficulty": 11}, [9, 9, 9, 9, 10], 0, "failure"),
        ({"difficulty": 13}, [10, 10, 10, 10, 9], 1, "success"),
        ({"difficulty": 13}, [10, 2, 2, 2, 2], 0, "failure"),
        # The skill comes off before anything is swallowed.
        ({"difficulty": 13, "skill": "Schlösser knacken"}, [10, 10, 9, 9, 9], 1, "success"),
        ({"difficulty": 11, "skill": "Schlösser knacken"}, [10, 9, 8, 8, 8], 2, "success"),
        ({"difficulty": 12}, [10, 10, 1, 5, 5], 0, "botch"),
        ({"difficulty": 8}, [1, 1, 1, 1, 8], 1, "success"),
        ({"difficulty": 3, "skill": "Schlösser knacken"}, [1, 1, 1, 1, 1], 5, "success"),
        ({"difficulty": 0, "skill": "Schlösser knacken"}, [1, 1, 1, 1, 1], 5, "success"),
        ({"difficulty": 7, "needed": 2}, [7, 8, 2, 2, 2], 2, "success"),
        ({"difficulty": 7, "needed": 2}, [7, 1, 2, 2, 2], 1, "failure"),
        ({"difficulty": 7, "skill": "Reiten"}, [6, 6, 6, 6, 7], 1, "success"),
        ({"difficulty": 2, "attribute": "Glück"}, [], 0, "failure"),
    ],
)
def test_check_counts_dice_against_difficulty_less_skill(table, args, dice, successes, outcome):
    result = table.do("check", CHECK | args, dice=dice or None)["result"]
    assert part(result, "dice", "successes", "outcome") == (dice, successes, outcome)
    assert ("cushion" in result) == (outcome == "botch")


@pytest.mark.parametrize(
    ("dice", "cushion", "slight"),
    [([1, 2, 3, 4, 5, 6], 5, True), ([1, 1, 3, 4, 5, 6], 4, False), ([1] * 6, 0, False)],
)
def test_botch_is_slight_with_more_than_four_other_dice(table, dice, cushion, slight):
    result = table.do("check", CHECK, attribute="Stärke", difficulty=8, dice=dice)["result"]
    assert part(result, "outcome", "cushion", "slight") == ("botch", cushion, slight)


def test_names_match_however_they_are_typed(table):
    result = table.do("check", CHECK, attribute="STAERKE", skill="schlo\u0308sserknacken", difficulty=9)["result"]
    assert part(result["challenge"], "attribute", "pool", "threshold") == ("Stärke", 6, 7)


def test_typo_is_refused_with_a_suggestion(table):
    typo = CHECK | {"skill": "Schlösser knaken", "difficulty": 9}
    assert refusal(table, "check", **typo).retry == {"skill": "Schlösser knacken"}
    assert table.do("check", typo, untrained=True)["result"]["challenge"]["threshold"] == 9
    assert refusal(table, "check", **CHECK | {"attribute": "Geschik"}, difficulty=9).retry == {"attribute": "Geschick"}
    assert "Geschick, Glück, Stärke" in refusal(table, "check", **CHECK | {"attribute": "Mut"}, difficulty=9).message


@pytest.mark.parametrize("skills", [{"Größe": 1, "groesse": 2}, {" ": 1}, {"Reiten": -1}])
def test_sheet_that_could_not_be_rolled_is_refused(table, skills):
    assert refusal(table, "character.put", id="mira", name="Mira", skills=skills).field.startswith("skills")


def test_only_owners_roll_and_only_the_gm_edits(table):
    assert table.do("check", CHECK, difficulty=7, user="anna")["result"]["who"]["name"] == "Mira"
    for command in ("check", "odds"):
        assert refusal(table, command, **CHECK, difficulty=7, user="ben").code == "forbidden"
    assert refusal(table, "character.put", id="mira", name="Mira", user="anna").code == "forbidden"
    assert table.view("mira", "ben") == {"name": "Mira", "statuses": {}, "party": True}


def test_check_does_not_stand_in_the_way_of_an_undo(table):
    before = table.view("mira")
    edit = table.do("character.edit", id="mira", patch={"owners": ["anna", "ben"]})
    table.do("check", CHECK, difficulty=7)
    table.do("undo", seq=edit["seq"])
    assert table.view("mira") == before


def test_view_restores_the_character(table):
    other = LocalTable("threshold")
    other.do("character.restore", id="mira", view=table.view("mira"))
    assert other.items["character"] == table.items["character"] == table.reloaded_items()["character"]


def test_command_of_another_ruleset_is_named_as_such(table):
    assert "swashbuckler" in refusal(table, "skill.cost", attribute=1, rank=1).message


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("de", "Schwelle 12 = 11 Schwierigkeit + 3 Erschwernis − 2 Schlösser knacken"),
        ("de", "Gelungen Gütegrad 1 Nur Zehnen zählen, und 2 davon werden geschluckt. 10 10 10 4 1"),
        ("de", "Erfolge 1 = 3 gewürfelt − 2 geschluckt"),
        ("en", "Successes 1 = 3 rolled − 2 swallowed"),
        ("en", "Success degree 1"),
    ],
)
def test_card_shows_the_arithmetic(language, expected):
    args = CHECK | {"skill": "Schlösser knacken", "difficulty": 11, "modifier": 3}
    assert expected in text_of(new_table(language).do("check", args, dice=[10, 10, 10, 4, 1])["cards"][0])


@pytest.mark.parametrize("difficulty", [1, 2, 7, 10, 11, 12, 14])
def test_odds_agree_with_rolling_every_face(difficulty):
    table = new_table(sheet={"attributes": {"Geschick": 3}})
    outcomes = Counter()
    for dice in itertools.combinations_with_replacement(range(1, 11), 3):
        outcome = table.do("check", CHECK, difficulty=difficulty, dice=dice)["result"]["outcome"]
        outcomes[outcome] += len(set(itertools.permutations(dice)))
    odds = table.do("odds", CHECK, difficulty=difficulty)["result"]
    assert part(odds, "success", "botch") == (outcomes["success"] / 1000, outcomes["botch"] / 1000)


@pytest.mark.parametrize(("pool", "difficulty", "needed"), [(5, 8, 1), (6, 8, 2), (9, 12, 1), (12, 5, 7), (8, 10, 9)])
def test_odds_agree_with_icepool(pool, difficulty, needed):
    die = icepool.d10.map(lambda face: icepool.Vector([int(face >= min(difficulty, 10)), int(face == 1)]))
    roll = pool @ die
    left = roll.map(lambda counts: max(counts[0] - max(difficulty - 10, 0), 0), star=False)
    ones = roll.map(lambda counts: counts[1] if counts[0] <= max(difficulty - 10, 0) else 0, star=False)
    table = new_table(sheet={"attributes": {"Geschick": pool}})
    odds = table.do("odds", CHECK, difficulty=difficulty, needed=needed)["result"]
    assert odds["success"] == float(left.probability(">=", needed))
    assert odds["botch"] == float(ones.probability(">=", 1))
    assert odds["slight"] == float(ones.map(lambda count: 0 < count < pool - 4).probability(True))
    assert odds["at_least"] == [float(left.probability(">=", n)) for n in range(left.max_outcome() + 1)]


def test_preview_rounds_nothing_to_certainty():
    table = new_table(sheet={"attributes": {"Geschick": 6}})
    assert "Gelingt zu > 99,9 % Botch: < 0,1 %" in text_of(table.do("odds", CHECK, difficulty=2)["preview"])
    assert "Gelingt zu 100 % Botch: 0 %" in text_of(table.do("odds", CHECK, difficulty=1)["preview"])


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    language=st.sampled_from(["de", "en"]),
    pool=st.integers(0, 12) | st.just(100),
    rank=st.integers(0, 6),
    difficulty=st.integers(0, 16) | st.just(100),
    modifier=st.integers(-3, 3),
    needed=st.integers(1, 3),
)
def test_any_check_has_a_card_and_a_result_that_its_odds_allow(language, pool, rank, difficulty, modifier, needed):
    table = new_table(language, {"attributes": {"Geschick": pool}, "skills": {"<b>{n}": rank}})
    args = CHECK | {"skill": "<b>{n}", "difficulty": difficulty, "modifier": modifier, "needed": needed}
    odds, event = table.do("odds", args), table.do("check", args)
    result = event["result"]
    assert len(result["dice"]) == pool
    assert odds["result"]["at_least"][result["successes"]] > 0
    assert odds["result"].get(result["outcome"], 1) > 0
    for shown in (odds["preview"], event["cards"][0]):
        assert "Geschick (<b>{n})" in text_of(shown)
