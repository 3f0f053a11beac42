"""Cells as people type them. Each reader takes the whole text, or raises a `Refusal` that says why it cannot."""

import html
import re
import unicodedata
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import TypeVar

from ..rules import Refusal
from ..rules.names import fold, nearly, plain
from .formats.rows import STROKE

T = TypeVar("T")

_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f\ufeff\u200b]")
_BREAK = re.compile(r"\r\n?|[\v\f\u2028]")
# Besides a dash: a ruled line, and the fence around a Markdown table.
_NOTHING = re.compile(r"(?::?[-–—−]+:?|[-+=|]{4,}|```\w*)?")
# Raised, lowered and circled signs, which `plain` would turn into ordinary ones.
_SMALL = "¹²³ªº\u02b0-\u02b8\u1d2c-\u1d6a\u2070-\u209c\u2460-\u24ff"
FOOTNOTE = rf"(?:[{_SMALL}†‡]|\*(?! ?[\w(])|\[\^?\w\]|\^\w*)"
# A formula that failed, such as `#NV`.
_ERROR = re.compile(r"#[A-Z/0]+[!?]?")
_VAGUE = r"[?¼-¾\u2150-\u215f]|\b(?:ca\.|max\.|mind\.|etwa|bis|ab|about)(?= ?[0-9])"
_MARK = re.compile(f"{FOOTNOTE}|{_VAGUE}")
# In a name, a footnote counts only at the end, and unless it is part of a measure such as `1 m³`.
_MARK_OF_NAME = re.compile(rf"(?<![ 0-9]m){FOOTNOTE}[)⁾]?$")
_DITTO = re.compile(
    r"[-–— ]*(?:[\"〃„“”″↑^]{1,2}|''|,,|//)[-–— ]*"
    r"|\(?(?:dit+o\.?|dt?o\.|ebd\.|ebenso|s\. ?o\.?|(?:wie|siehe) oben|as above)\)?"
)
_NUMBER = r"[+-]?(?:[0-9]{1,15}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})(?:[eE][+-]?[0-9]{1,2})?"
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_AMOUNT = re.compile(rf"({_NUMBER}) ?([^\W\d]*)\.?")
YES = frozenset(("ja", "j", "x", "yes", "y", "true", "wahr", "1", "✓", "✔", "✔️", "✅"))
NO = frozenset(("nein", "n", "no", "false", "falsch", "0", "✗", "✘", "❌"))
NONE = NO | {"kein", "keine", "keiner", "keins", "ohne", "nichts", "entfaellt", "none", "n/a", "k.a", "/"}
"""What people write into a cell for a name or a list, to say that there is none."""
_UNITS = {
    1: ("s", "sek", "sec", "sekunde", "sekunden", "second", "seconds"),
    60: ("min", "minute", "minuten", "minutes"),
    3600: ("h", "std", "stunde", "stunden", "hour", "hours"),
    86_400: ("d", "tag", "tage", "tagen", "day", "days"),
    604_800: ("woche", "wochen", "week", "weeks"),
}
_SECONDS_IN = {name: seconds for seconds, names in _UNITS.items() for name in names}
_SAME_UNIT = dict.fromkeys(("meter", "metern", "metre", "metres", "meters"), "m") | {"runde": "runden", "stk": "stueck"}


def cleaned(cell: str) -> str:
    """Without what nobody sees. A dash alone says nothing, like an empty cell."""
    text = _CONTROL.sub("", _BREAK.sub("\n", cell)).replace("\xa0", " ")
    text = unicodedata.normalize("NFC", text).strip()
    return "" if _NOTHING.fullmatch(text) else text


def line(text: str) -> str:
    return " ".join(text.split())


def key(text: str) -> str:
    """Headers and keywords are matched like names, whatever mark follows them."""
    return fold(text).rstrip(".:*?")


def words_of(text: str) -> list[str]:
    """As keys, with one spelling for each unit."""
    keys = (key(word) for word in re.split(r"[\s()\[\]/,.:;]+", text))
    return [_SAME_UNIT.get(each, each) for each in keys if each]


def is_ditto(text: str) -> bool:
    return bool(_DITTO.fullmatch(text.lower()))


def is_struck(text: str) -> bool:
    """All of it."""
    return STROKE in text and 2 * text.count(STROKE) >= len("".join(text.split()))


def require_unmarked(text: str, *, is_name: bool) -> None:
    """A footnote, a doubt or a deletion qualifies a value in a way that no field can hold."""
    if _ERROR.fullmatch(text):
        raise Refusal("invalid", "sheet.formula_failed", text=text)
    if STROKE in text or "~~" in text:
        raise Refusal("invalid", "sheet.struck", text=text)
    if found := (_MARK_OF_NAME if is_name else _MARK).search(html.unescape(text)):
        raise Refusal("invalid", "sheet.marked", text=text, mark=found[0])


def without_unit(text: str, units: Collection[str]) -> str:
    """`3 AP` as `3`, if that is one of the `units`."""
    found = _AMOUNT.fullmatch(line(plain(text)))
    return found[1] if found and found[2] and words_of(found[2])[0] in units else text


def number(text: str, *, whole: bool) -> int | float:
    digits = plain(text).replace("+ ", "+").replace("- ", "-")
    if not re.fullmatch(_NUMBER, digits):
        raise Refusal("invalid", "sheet.not_number", text=text)
    if _GROUPED.fullmatch(digits):
        raise Refusal("invalid", "sheet.grouped", text=text, whole=re.sub("[.,]", "", digits))
    value = Decimal(digits.replace(",", "."))
    if value == value.to_integral_value():
        return int(value)
    if whole:
        raise Refusal("invalid", "sheet.not_whole", text=text)
    return float(value)


def boolean(text: str) -> bool:
    if key(text) not in YES | NO:
        raise Refusal("invalid", "sheet.not_boolean", text=text)
    return key(text) in YES


def seconds(text: str) -> float:
    found = _AMOUNT.fullmatch(line(plain(text)))
    if not found or (found[2] and key(found[2]) not in _SECONDS_IN):
        raise Refusal("invalid", "sheet.not_duration", text=text)
    if not found[2]:
        raise Refusal("invalid", "sheet.no_unit", text=text)
    return number(found[1], whole=False) * _SECONDS_IN[key(found[2])]


def one_of(text: str, known: Mapping[str, T], offered: list[str]) -> T:
    """`known` has `key`s; `offered` is how a refusal lists them."""
    if key(text) in known:
        return known[key(text)]
    if meant := nearly(text, offered):
        raise Refusal("invalid", "sheet.misspelt", text=text, meant=meant)
    raise Refusal("invalid", "sheet.not_choice", text=text, known=", ".join(offered))
