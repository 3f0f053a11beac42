"""Names as people type them."""

import html
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_BRACKETS = str.maketrans("", "", "()[]{}")


def plain(text: str) -> str:
    """Resolve entities and compatibility forms, drop invisible characters, and make every dash a minus."""
    text = unicodedata.normalize("NFKC", html.unescape(text))
    # Once for each letter, not for each place: one ligature unfolds into up to 18.
    for char in set(text):
        kind = unicodedata.category(char)
        if kind in ("Cf", "Pd") or char == "−":
            text = text.replace(char, "" if kind == "Cf" else "-")
    return text


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Two names are the same if they fold alike."""
    folded = unicodedata.normalize("NFC", plain(name).casefold()).translate(_UMLAUTS)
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
