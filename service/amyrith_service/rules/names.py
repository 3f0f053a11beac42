"""Names as people type them."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from rapidfuzz.distance import OSA

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_BRACKETS = str.maketrans("", "", "()[]{}")
_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")
# A name's bound, less the room for its number.
LONGEST_STEM = 190


def plain(text: str) -> str:
    """Resolve entities and compatibility forms, drop invisible characters, and make every dash a minus.

    Raised and circled digits and fractions stay, so that no reader takes `4²` for 42.
    """
    runs = groupby(html.unescape(text), lambda char: unicodedata.category(char) == "No")
    text = "".join(unicodedata.normalize("NFC" if stays else "NFKC", "".join(run)) for stays, run in runs)
    # Once for each letter, not for each place: one ligature unfolds into up to 18.
    for char in set(text):
        kind = unicodedata.category(char)
        if kind in ("Cf", "Pd") or char == "−":
            text = text.replace(char, "" if kind == "Cf" else "-")
    return text


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Two names are the same if they fold alike."""
    text = unicodedata.normalize("NFKC", plain(name))
    folded = unicodedata.normalize("NFC", text.casefold()).translate(_UMLAUTS)
    return "".join(folded.split()).translate(_BRACKETS)


def lookup(name: str, known: Iterable[str]) -> str | None:
    """The known spelling of `name`."""
    wanted = fold(name)
    return next((candidate for candidate in known if fold(candidate) == wanted), None)


def nearly(name: str, known: Iterable[str]) -> str | None:
    """The known name of which `name` looks like a typo or a beginning."""
    typed = fold(name)
    close = []
    for candidate in known:
        meant = fold(candidate)
        slips = OSA.distance(typed, meant)
        allowed = 1 if max(len(typed), len(meant)) < 8 else 2
        if slips <= allowed or (len(typed) >= 4 and meant.startswith(typed)):
            close.append((slips, candidate))
    return min(close)[1] if close else None


def unnumbered(name: str) -> str:
    return found[1] if (found := _NUMBERED.fullmatch(name)) else name


def numbered(name: str, count: int, known: Iterable[str]) -> list[str]:
    """They go on from the highest number among the known names; one without a number counts as the first."""
    stem, highest = name[:LONGEST_STEM], 0
    for other in known:
        if fold(other) == fold(name):
            highest = max(highest, 1)
        elif (found := _NUMBERED.fullmatch(other)) and fold(found[1]) == fold(stem):
            highest = max(highest, int(found[2]))
    return [name] if (count, highest) == (1, 0) else [f"{stem} {highest + step}" for step in range(1, count + 1)]
