"""Exact odds for pools in which every die counts by itself."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb


def binomial(dice: int, good: int, sides: int) -> list[Fraction]:
    """The chance that exactly 0, 1, … `dice` dice show one of `good` faces."""
    return [Fraction(comb(dice, k) * good**k * (sides - good) ** (dice - k), sides**dice) for k in range(dice + 1)]


def at_least(chances: Sequence[Fraction]) -> tuple[float, ...]:
    """From the chances of exactly 0, 1, 2, … those of that many or more."""
    return tuple(float(chance) for chance in accumulate(reversed(chances)))[::-1]


def mean(chances: Sequence[Fraction]) -> float:
    return float(sum(count * chance for count, chance in enumerate(chances)))
