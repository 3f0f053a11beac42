"""The odds against icepool, with the rules written out a second time."""

import icepool
import pytest

from tests.rulesets.amyrith.cast import MAIL


def rolled(pool, target, trained):
    """Each outcome is the score; below 0 for a botch."""
    if target < 1:
        return icepool.Die([0])

    def face(shown):
        hits = 0 if shown == 12 or shown > target else 2 if shown == 1 and trained else 1
        return icepool.Vector((hits, int(shown == 12)))

    return (pool @ icepool.d12.map(face)).map(
        lambda hits, twelves: max(hits - twelves, 0) if hits else -twelves, star=True
    )


def chance(die, event):
    return pytest.approx(float(die.map(event).probability(True)), abs=1e-12)


@pytest.mark.parametrize("pool", [1, 2, 5, 9])
@pytest.mark.parametrize(("skill", "target"), [("Reiten-4", 0), ("Reiten-3", 1), ("Athletik", 6), ("Athletik+7", 13)])
def test_a_check(table, pool, skill, target):
    table.put("ikit", attributes={"gew": pool})
    odds = table.result("odds", character="ikit", check=f"Gew({skill})")
    die = rolled(pool, target, skill.startswith("A"))
    assert odds["success"] == chance(die, lambda score: score > 0)
    assert odds["botch"] == chance(die, lambda score: score < 0)
    assert odds["critical"] == pytest.approx(12**-pool if pool > 1 and target else 0)


@pytest.mark.parametrize(("check", "target"), [("Kör(Reiten)", 4), ("Kör(Reiten-4)", 0)])
def test_an_opposed_check(table, check, target):
    a, b = {"character": "ikit", "check": "Gew(Athletik)"}, {"character": "orc", "check": check}
    odds = table.result("odds.opposed", a=a, b=b)
    both = icepool.tupleize(rolled(4, 6, True), rolled(3, target, False))
    assert odds["a"] == chance(both, lambda a, b: a > b and a >= 0)
    assert odds["b"] == chance(both, lambda a, b: b > a and b >= 0 and target > 0)


@pytest.mark.parametrize(("defense", "target"), [("none", 0), ({"kind": "dodge"}, 3)])
def test_an_attack(table, defense, target):
    table.put("orc", armor=[MAIL | {"physical": 6}])
    odds = table.result("odds.attack", attacker="ikit", target="orc", weapon="Schwert", defense=defense)
    margin = icepool.map(lambda a, b: a - b if a > b and a >= 0 else 0, rolled(4, 6, True), rolled(4, target, False))
    assert odds["hit"] == chance(margin, lambda by: by > 0)
    assert odds["damage"] == pytest.approx(float(margin.map(lambda by: max(5 + by - 1 - 6, 0)).mean()))


def test_a_player_s_odds_say_nothing_about_another_s_sheet(table):
    args = {"attacker": "ikit", "target": "orc", "weapon": "Schwert", "user": "anna"}
    before = table.result("odds.attack", **args)
    table.put("orc", armor=[MAIL], attributes={"gew": 9})
    assert table.result("odds.attack", **args) == before
    assert table.refusal("odds.attack", **args, defense={"kind": "dodge"}).code == "forbidden"
