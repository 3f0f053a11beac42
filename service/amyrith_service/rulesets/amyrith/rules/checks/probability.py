"""Exact chances, counted over all the ways that the dice can fall."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb

from ..results import Trial
from .rolling import SIDES, pool_of, target_of, worth

Scores = dict[int, Fraction]
"""The chance of each score. Only a botch scores below 0."""


def scores(trial: Trial | None) -> Scores:
    return _scores(pool_of(trial), min(target_of(trial), SIDES), trial.rank > 0) if trial else {0: Fraction(1)}


@lru_cache(maxsize=1024)
def _scores(pool: int, target: int, trained: bool) -> Scores:
    die = Counter(worth(face, target, trained) for face in range(1, SIDES + 1))
    ways = Counter({0: 1})
    for _ in range(pool):
        before, ways = ways, Counter()
        for net, count in before.items():
            for added, faces in die.items():
                ways[net + added] += count * faces
    counted = {net: count for net, count in ways.items() if net > 0}
    counted |= {-twelves: comb(pool, twelves) * die[0] ** (pool - twelves) for twelves in range(1, pool + 1)}
    counted[0] = SIDES**pool - sum(counted.values())
    return {score: Fraction(count, SIDES**pool) for score, count in counted.items() if count}


def worth_against(defense: Trial, score: int) -> tuple[float, float]:
    """The chance to reach that score, and to break a tie the mean score."""
    return _worth_against(pool_of(defense), min(target_of(defense), SIDES), defense.rank > 0, score)


@lru_cache(maxsize=4096)
def _worth_against(pool: int, target: int, trained: bool, against: int) -> tuple[float, float]:
    chances = _scores(pool, target, trained).items()
    reaches = sum(chance for score, chance in chances if score >= against)
    return float(reaches), float(sum(score * chance for score, chance in chances))


def wins(side: Trial, other: Trial | None, *, least: int = 0) -> Iterator[tuple[int, Fraction]]:
    """Each margin by which `side` can win with a score of at `least`, with its chance. An impossible check cannot."""
    if pool_of(side):
        against = scores(other)
        for score, chance in scores(side).items():
            if score >= least:
                yield from ((score - theirs, chance * also) for theirs, also in against.items() if score > theirs)
