"""The forecast, against answers that it did not compute."""

import random
from collections import Counter
from functools import cache
from itertools import product
from math import sqrt

import pytest

from tests.rulesets.amyrith.cast import Table

# TP 4 or 5 and LP 3. They have no skill, so a die succeeds up to 4, and only a 12 does anything else.
WEAK = {"level": 0, "skills": {}, "attributes": {"aus": 1, "gew": 1, "koer": 1}}
CLUB = {"name": "Keule", "skill": "Keulen", "damage": 4}
DUEL = {"heroes": ["ikit"], "foes": ["orc"]}


@pytest.fixture
def table():
    return Table()


def assert_within_error(share, fights, exact, other_fights=None):
    """Four standard errors, of both sides if both are samples."""
    error = sqrt(exact * (1 - exact) * (1 / fights + (1 / other_fights if other_fights else 0)))
    assert abs(share - exact) <= 4 * error, (share, exact)


def exact_duel(first_hits_needed, second_hits_needed):
    """The first's chance to win, worked out from the rulebook for one die each and two points a round."""
    score = Counter({1: 4 / 12, 0: 7 / 12, -1: 1 / 12})
    # A margin of 2 deals one point more, which changes no number of hits here. No defence is made against a miss.
    hit = score[1] * (score[0] + score[-1])

    def chance(order):
        @cache
        def wins(mine, theirs, at):
            if not (mine and theirs):
                return float(not mine)
            # Until the next hit, the steps go round and round.
            total = 0.0
            for misses, who in enumerate(order[at:] + order[:at]):
                total += (
                    (1 - hit) ** misses * hit * wins(mine - (who == 0), theirs - who, (at + misses + 1) % len(order))
                )
            return total / (1 - (1 - hit) ** len(order))

        return wins(first_hits_needed, second_hits_needed, 0)

    def steps(initiative, who):
        return [(-initiative, who), (-((initiative + 1) // 2), who)]

    # W12 + Reaktion 1 + level 0. Of two on one step, the first to come in goes first.
    rolls = product(range(2, 14), repeat=2)
    return sum(chance(tuple(who for _, who in sorted(steps(a, 0) + steps(b, 1)))) for a, b in rolls) / 144


def test_small_duel_agrees_with_its_exact_solution(table):
    table.put("ikit", **WEAK, weapons=[CLUB | {"damage": 7}])
    table.put("orc", **WEAK, weapons=[CLUB])
    result = table.result("forecast", **DUEL, fights=1000)
    exact = exact_duel(1, 2)
    assert 0.7 < exact < 0.8
    assert_within_error(result["win"], 1000, exact)
    assert result["down"] == result["wipe"] == result["heroes"][0]["down"] == pytest.approx(1 - result["win"])


def played_by_commands(table, heroes, foes, chance):
    """One fight as a GM would send it, and then the table as it was."""
    engine, log = table.engine, list(table.log)
    state, head, stored = engine.state.fork(), engine.head, table.stored
    table.do("dice.reveal")
    turn = table.do("combat.start", combat="c", characters=heroes + foes)["result"]["turn"]
    figures, down = lambda: table.engine.state.characters, set()

    def standing(side):
        return [id for id in side if figures()[id].lp > 0]

    while standing(heroes) and standing(foes):
        if turn and (id := turn["who"]["id"]) in standing(heroes + foes):
            target = chance.choice(standing(foes if id in heroes else heroes))
            table.do("attack", attacker=id, target=target, weapon="Keule")
        if standing(heroes) and standing(foes):
            turn = table.do("combat.next", combat="c")["result"]["turn"]
        down |= set(heroes) - set(standing(heroes))
    ending = bool(standing(heroes)), bool(down), any(figures()[id].dead for id in heroes)
    table.engine, table.log, table.stored = type(engine)(state.ruleset, head, stored), log, stored
    return ending


def test_fights_played_command_by_command_agree(table, monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr("secrets.token_hex", lambda size: chance.randbytes(size).hex())
    bleeds = CLUB | {"effects": {"bleeding": 2}}
    for id, weapon in (("ikit", bleeds), ("talula", CLUB), ("orc", bleeds | {"damage": 7})):
        attributes = {"aus": 1, "gew": 3, "koer": 3 if id == "orc" else 1}
        table.put(id, attributes=attributes, skills={"Keulen": 2}, weapons=[weapon], auto_defense="best")
    sides = ["ikit", "talula"], ["orc"]
    result = table.result("forecast", heroes=sides[0], foes=sides[1], fights=500)
    played = [played_by_commands(table, *sides, chance) for _ in range(150)]
    for name, column in zip(("win", "down", "death"), zip(*played, strict=True), strict=True):
        assert 0.05 < result[name] < 0.95
        assert_within_error(sum(column) / 150, 150, result[name], 500)


def test_it_changes_nothing_and_follows_its_seed(table):
    before, events = table.items, len(table.log)
    first, again, other = (table.result("forecast", **DUEL, fights=20, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert (table.items, len(table.log)) == (before, events)
    assert table.refusal("forecast", **DUEL, user="anna").code == "forbidden"


@pytest.mark.parametrize(
    ("means", "plenty", "few"),
    [
        (
            {"weapons": [CLUB | {"damage": 9, "ranged": True, "ammunition": "Pfeil"}]},
            {"items": [{"name": "Pfeil", "count": 99}]},
            {"items": [{"name": "Pfeil"}]},
        ),
        (
            {"weapons": []},
            {"spells": [{"name": "Blitz", "skills": ["Athletik"], "attribute": "gew", "damage": 9, "ap": 2}]},
            {"spells": [{"name": "Blitz", "skills": ["Athletik"], "attribute": "gew", "damage": 9, "cost": 13}]},
        ),
    ],
)
def test_arrows_and_exhaustion_run_out(table, means, plenty, few):
    table.put("orc", weapons=[CLUB | {"damage": 1}], armor=[{"name": "Fell", "kind": "natural", "physical": 3}])
    wins = []
    for supply in (plenty, few):
        table.put("ikit", **means, **supply)
        wins.append(table.result("forecast", **DUEL, fights=20)["win"])
    assert wins[0] > 0.7 > 0.3 > wins[1]


def test_the_best_weapon_is_chosen_against_each_armour(table):
    table.put("orc", weapons=[], armor=[{"name": "Fels", "kind": "natural", "physical": 50}])
    table.put("ikit", weapons=[CLUB | {"damage": 30}, CLUB | {"name": "Fackel", "damage": 25, "element": "fire"}])
    assert table.result("forecast", **DUEL, fights=10)["win"] == 1


def test_running_fight_goes_on_from_where_it_stands():
    table = Table(confirm_damage=True)
    table.put("orc", weapons=[CLUB | {"damage": 60}])
    table.do("combat.start", combat="c", characters=["ikit", "orc"], initiative={"ikit": 2, "orc": 9})
    table.do("attack", attacker="orc", target="ikit", weapon="Keule", defense="none", dice=[2, 2, 2, 2])
    result = table.result("forecast", combat="c", fights=5)
    assert (result["wipe"], result["death"], result["rounds"]) == (1, 1, 1)


def test_focus_fells_the_weakest_first(table):
    table.do("damage", target="talula", amount=14)
    table.do(
        "library.put", category="creature", entries=[{"name": "Wolf", "attributes": {"gew": 3}, "weapons": [CLUB]}]
    )
    result = table.result("forecast", heroes=["ikit", "talula"], creatures={"Wolf": 3}, tactics="focus", fights=20)
    assert result["heroes"][0]["down"] < result["heroes"][1]["down"]


def test_fight_that_nobody_can_win_ends_after_30_rounds(table):
    for id in ("ikit", "orc"):
        table.put(id, armor=[{"name": "Fels", "kind": "natural", "physical": 99}])
    result = table.result("forecast", **DUEL, fights=2)
    assert (result["win"], result["wipe"], result["rounds"]) == (0, 0, 30)


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ({"heroes": ["ikit"]}, "forecast.no_side"),
        ({"heroes": ["ikit"], "foes": ["ikit"]}, "forecast.both_sides"),
        (DUEL | {"creatures": {"Wolf": 60}}, "forecast.too_many"),
        (DUEL | {"creatures": {"Wolf": 1}}, "library.no_entry"),
        ({"combat": "c"}, "turns.no_combat"),
    ],
)
def test_what_cannot_be_forecast_is_refused(table, args, reason):
    assert table.refusal("forecast", **args).reason == reason
