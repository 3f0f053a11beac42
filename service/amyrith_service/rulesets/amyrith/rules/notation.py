"""Checks and weapon damage as people write them."""

import re
import unicodedata
from functools import lru_cache

from msgspec.structs import replace

from ....rules import Refusal
from ....rules.names import fold, nearly, plain
from .values import MOST_BONUS_DICE, Attribute, Value

LARGEST_MODIFIER = 100

# The German name comes first. Then the abbreviation, the rulebook's other spellings, and the English name.
SPELLINGS: dict[Attribute, tuple[str, ...]] = {
    "aus": ("Ausdauer", "Aus", "Endurance"),
    "gew": ("Gewandtheit", "Gew", "Gewandheit", "Agility"),
    "koer": ("Körperkraft", "Kör", "Strength"),
    "fin": ("Fingerfertigkeit", "Fin", "Dexterity"),
    "int": ("Intelligenz", "Int", "Intelligence"),
    "wah": ("Wahrnehmung", "Wah", "Perception"),
    "cha": ("Charisma", "Cha"),
    "bil": ("Bildung", "Bil", "Education"),
    "rea": ("Reaktion", "Rea", "Reaction"),
    "wil": ("Willenskraft", "Wil", "Will", "Wille", "Willenkraft", "Willpower"),
}
_ATTRIBUTES = {fold(name): attribute for attribute, names in SPELLINGS.items() for name in names}
_SUGGESTIONS = [name for names in SPELLINGS.values() for name in names]

_WORD_CHECK = re.compile(r"[- ]*(?:proben?|check)$", re.IGNORECASE)
_LAST_MODIFIER = re.compile(r"([+-]) ?([0-9]+) ?$")
_DICE = re.compile(r",? ?([+-]) ?([0-9]{1,9}) ?(?:würfel|wuerfel|dice|die|[wd](?:12)?)(?!\w)", re.IGNORECASE)
_EITHER = re.compile(r" (?:oder|or) ", re.IGNORECASE)
# One between two digits stays, since `4 2` is not 42.
_GAP = re.compile(r"(?<![0-9\s])\s+|\s+(?![0-9\s])")
_DAMAGE = re.compile(r"(?:([^\W\d_]+)\.?(?:[*×]([0-9]{1,2}))?)?((?:^|[+-])[0-9]{1,6})?")


class Notation(Value, frozen=True):
    """Of several `attributes`, the character uses the best."""

    attributes: tuple[Attribute, ...]
    skill: str | None = None
    modifier: int = 0
    # Written as a German compound, in which the skill may have gained an s.
    compound: bool = False
    dice: int = 0

    def written(self, skill: str) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        inside, dice = skill + modifier, f" {self.dice:+}W" if self.dice else ""
        return "/".join(SPELLINGS[name][0] for name in self.attributes) + (inside and f"({inside})") + dice


class Formula(Value, frozen=True):
    attribute: Attribute | None
    times: int
    bonus: int


@lru_cache(maxsize=4096)
def parse_check(text: str) -> Notation:
    """Read `Attribute(Skill±n) ±nW`; only the attribute is needed. A refusal's `retry` has the corrected `check`."""
    rest = " ".join(plain(text).split())
    dice = sum(int(sign + count) for sign, count in _DICE.findall(rest))
    if abs(dice) > MOST_BONUS_DICE:
        raise Refusal("invalid", "too_many_bonus_dice", most=MOST_BONUS_DICE)
    rest, outer = _split_modifier(_DICE.sub("", rest))
    rest, suffixes = _WORD_CHECK.subn("", rest)
    rest, before_suffix = _split_modifier(rest)
    head, bracket, inside = rest.partition("(")
    if not head.strip() or ")" in head or (bracket and not (inside.endswith(")") and _balanced(inside[:-1]))):
        raise Refusal("invalid", "check_unreadable", text=text)
    skill, inner = _split_modifier(inside[:-1].strip())
    modifier = outer + before_suffix + inner
    if abs(modifier) > LARGEST_MODIFIER:
        raise Refusal("invalid", "modifier_too_large", most=LARGEST_MODIFIER)
    # What is left of a modifier such as `-2,5` would pass for an untrained skill's name.
    if not any(map(str.isalpha, re.split("[+-]", skill)[-1])) and {*skill} & {*"+-"}:
        raise Refusal("invalid", "check_unreadable", text=text)
    attributes = []
    for name in head.split("/"):
        attribute = attribute_named(name)
        if attribute is None:
            raise _unknown_attribute(name.strip(), skill, Notation((), modifier=modifier, dice=dice))
        attributes.append(attribute)
    compound = bool(suffixes) or fold(head).rstrip(".") not in _ATTRIBUTES
    return Notation(tuple(dict.fromkeys(attributes)), skill if fold(skill) else None, modifier, compound, dice)


def with_plain_numbers(text: str) -> str:
    """0.1.0 let numbers such as `4²` and `4 2` pass, so tables may hold them. They are refused only when rolled."""
    return re.sub(r"(?<=[0-9])[\s,.⁄]+[0-9]+", "", unicodedata.normalize("NFKC", plain(text)))


def require_check(text: str | None, field: str, stored: bool = False) -> None:
    """For a check that is stored now and rolled later."""
    try:
        if text is not None:
            parse_check(with_plain_numbers(text) if stored else text)
    except Refusal as unreadable:
        unreadable.field, unreadable.retry = field, None
        raise


def attribute_named(name: str) -> Attribute | None:
    folded = fold(name).rstrip(".")
    return _ATTRIBUTES.get(folded) or _ATTRIBUTES.get(folded.removesuffix("s"))


def alternatives(skill: str) -> list[str]:
    """The skills in "Athletik oder Akrobatik"."""
    return _EITHER.split(skill)


@lru_cache(maxsize=1024)
def parse_damage(damage: int | str) -> Formula | None:
    """Read `5`, `Kör+2` or `Kör*2-1`; None if it is anything else."""
    if isinstance(damage, int):
        return Formula(None, 0, damage)
    found = _DAMAGE.fullmatch(_GAP.sub("", plain(damage)))
    if not found or not found[0]:
        return None
    name, times, bonus = found.groups()
    if name is None:
        return Formula(None, 0, int(bonus)) if int(bonus) >= 0 else None
    attribute = attribute_named(name)
    return Formula(attribute, int(times or 1), int(bonus or 0)) if attribute else None


def _split_modifier(text: str) -> tuple[str, int]:
    modifier = 0
    while found := _LAST_MODIFIER.search(text):
        modifier += int(found[1] + found[2])
        text = text[: found.start()]
    return text.rstrip(), modifier


def _balanced(text: str) -> bool:
    depth = 0
    for char in text:
        depth += (char == "(") - (char == ")")
        if depth < 0:
            return False
    return depth == 0


def _unknown_attribute(name: str, skill: str, rest: Notation) -> Refusal:
    meant = nearly(name, _SUGGESTIONS)
    if meant is None:
        known = ", ".join(names[0] for names in SPELLINGS.values())
        return Refusal("invalid", "no_attribute", name=name, known=known)
    attribute = _ATTRIBUTES[fold(meant)]
    retry = {"check": replace(rest, attributes=(attribute,)).written(skill)}
    return Refusal("invalid", "attribute_typo", retry=retry, name=name, meant=SPELLINGS[attribute][0])
