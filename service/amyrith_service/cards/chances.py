"""Probabilities as people read them."""

from collections.abc import Sequence

from .blocks import Rows
from .words import Words

MOST_ROWS = 5


def decimal(value: float, words: Words) -> str:
    return f"{value:.1f}".replace(".", words("chances.point"))


def percent(chance: float, words: Words) -> str:
    """Only what is certain reads as 100, and only what is impossible as 0."""
    if chance in (0, 1):
        return words("chances.percent", value=int(chance * 100))
    shown = min(max(chance, 0.001), 0.999)
    sign = "" if shown == chance else "<\xa0" if shown > chance else ">\xa0"
    return sign + words("chances.percent", value=decimal(shown * 100, words))


def success_rows(at_least: Sequence[float], words: Words) -> Rows:
    """The few counts of successes around which the odds turn."""
    first = next((count for count, chance in enumerate(at_least) if chance < 0.95), len(at_least))
    counts = range(max(first - 1, 1), len(at_least))[:MOST_ROWS]
    return Rows([(words.count("chances.at_least", count), percent(at_least[count], words)) for count in counts])
