"""Dangers as a GM writes them: `Schaden 8 Feuer`, or `Falle Gew(Athletik-2): Sturz 6 m; Gift Nachtschatten`."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from .....rules import Refusal
from .....rules.names import fold, plain
from ..values import Value

Kind = Literal["damage", "fall", "poison", "effect"]

MOST_CONSEQUENCES = 10

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(["schaden", "damage"], "damage"),
    **dict.fromkeys(["sturz", "fall"], "fall"),
    **dict.fromkeys(["gift", "poison"], "poison"),
    **dict.fromkeys(["effekt", "effect"], "effect"),
}
_KIND = rf"({'|'.join(_KINDS)})\b"
_CONSEQUENCE = re.compile(rf"{_KIND}:? ?(.+)", re.IGNORECASE | re.ASCII)
# An effect's line has semicolons of its own.
_SEPARATOR = re.compile(rf" ?; ?(?=(?:{'|'.join(_KINDS)})\b)", re.IGNORECASE)
_TRAP = re.compile(r"(?:falle|trap)\b:? ?", re.IGNORECASE)
_AMOUNT = re.compile(r"([0-9]{1,6})(?![0-9.]|,[0-9])(.*)")
_PENETRATION = re.compile(r"\b(?:ds|durchschlag|penetration|pen\.?) ?([0-9]{1,3})\b", re.IGNORECASE)
_HEIGHT = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{1,2})?)(?![0-9]) ?(?:m\b|meters?\b|metres?\b)?(.*)", re.IGNORECASE)
_SKILL = re.compile(r"\(([^()]{1,200})\)")


def _meanings(**fields: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """By word: its field and its value."""
    return {
        fold(word): (field, value)
        for field, values in fields.items()
        for value, words in values.items()
        for word in (value, *words.split())
    }


_OF_DAMAGE = _meanings(
    type={"physical": "physisch p", "thermal": "thermisch t", "toxic": "toxisch"},
    element={"fire": "Feuer", "cold": "Kälte", "lightning": "Blitz"},
)
_OF_FALLS = _meanings(ground={"hard": "hart", "hay": "Heu Stroh straw", "water": "Wasser"})


class Consequence(Value, frozen=True):
    kind: Kind
    text: str


def parse_danger(text: str) -> tuple[str | None, list[Consequence]]:
    """The check, if there is one, and what befalls those who fail it."""
    rest, check = " ".join(plain(text).split()), None
    if trap := _TRAP.match(rest):
        rest = rest[trap.end() :]
    if ":" in rest and not _CONSEQUENCE.match(rest):
        check, rest = (part.strip() for part in rest.split(":", 1))
    found = [_CONSEQUENCE.fullmatch(part) for part in _SEPARATOR.split(rest)]
    if not all(found) or len(found) > MOST_CONSEQUENCES:
        raise Refusal("invalid", "danger.unreadable", text=text, most=MOST_CONSEQUENCES)
    return check, [Consequence(_KINDS[each[1].lower()], each[2]) for each in found if each]


def written(check: str | None, consequences: list[Consequence]) -> str:
    return (f"{check}: " if check else "") + "; ".join(f"{each.kind} {each.text}" for each in consequences)


def damage_args(text: str) -> dict[str, Any]:
    """`8`, `8 Feuer` or `8 physisch, DS 2`."""
    refusal = Refusal("invalid", "danger.damage", text=text)
    found = _AMOUNT.fullmatch(text)
    if not found:
        raise refusal
    args = {"amount": int(found[1])} | _words(_PENETRATION.sub("", found[2], 1), _OF_DAMAGE, refusal)
    penetration = _PENETRATION.search(found[2])
    return args | ({"penetration": int(penetration[1])} if penetration else {})


def fall_args(text: str) -> dict[str, Any]:
    """`6`, `6 m Wasser` or `6,5 m (Akrobatik)`."""
    refusal = Refusal("invalid", "danger.fall", text=text)
    found = _HEIGHT.fullmatch(text)
    if not found:
        raise refusal
    args = {"meters": float(found[1].replace(",", "."))} | _words(_SKILL.sub("", found[2], 1), _OF_FALLS, refusal)
    skill = _SKILL.search(found[2])
    return args | ({"skill": skill[1]} if skill else {})


def _words(text: str, meanings: Mapping[str, tuple[str, str]], refusal: Refusal) -> dict[str, Any]:
    """Every word must be understood, and none may contradict another."""
    words = [fold(word) for word in text.replace(",", " ").split()]
    args = dict(meanings[word] for word in words if word in meanings)
    if len(args) < len(words):
        raise refusal
    return args
