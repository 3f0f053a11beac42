"""Amyrith's own notations in the cells of a spreadsheet."""

import re
from typing import Any

from msgspec import to_builtins

from ...cards import Words
from ...rules import Refusal
from ...rules.names import plain
from ...shelves import Written
from .rules.character.changes import OF_ROLLS
from .rules.effects.model import MOST_CHANGES
from .rules.effects.notation import parse_effect
from .rules.notation import parse_damage
from .rules.time.clock import HOUR, MINUTE

_TYPED = re.compile(r"(.*[0-9)]|.+ ) ?\(?(p|t|physisch|physical|thermal|thermisch|toxisch|toxic)\)?", re.IGNORECASE)
# The notations would join `4 2` into 42, and read `1.000` as 1.
_TWO_NUMBERS = re.compile(r"[0-9]\s+[0-9]|[1-9][.,][0-9]{3}")


def _damage(text: str) -> dict[str, Any]:
    """`Kör + 2`, `5 P`, or `4 T` for thermal damage."""
    text = " ".join(plain(text).split())
    typed = _TYPED.fullmatch(text)
    amount = re.sub(r"^\+ ?(?=[0-9])|[.,]0+$", "", typed[1].strip() if typed else text)
    if parse_damage(amount) is None or _TWO_NUMBERS.search(text):
        raise Refusal("invalid", "damage_unreadable", text=text)
    values = {"damage": int(amount) if amount.isdecimal() else amount}
    if typed:
        kind = typed[2].lower()
        values["type"] = "toxic" if kind.startswith("tox") else "thermal" if kind.startswith("t") else "physical"
    return values


def _effect(text: str) -> dict[str, Any]:
    """A part of an effect's chat line. It is empty if that cannot be read."""
    try:
        fields: dict[str, Any] = {} if _TWO_NUMBERS.search(text) else to_builtins(parse_effect(f"-: {text}"))
    except Refusal as refusal:
        # These messages are about a whole line, with its name.
        if refusal.reason not in ("effect.line_bounds", "effect.unreadable"):
            raise
        return {}
    return {name: value for name, value in fields.items() if name != "name"}


def _changes(text: str) -> dict[str, Any]:
    """`+2 Würfel Gew, -1 Initiative`."""
    fields = _effect(text.replace("\n", ";"))
    if fields.keys() != {"changes"}:
        raise Refusal("invalid", "gear.not_changes", text=text, most=MOST_CHANGES)
    # The chat line takes any other words for a skill, as in "+2 Würfel gegen Untote".
    for skill in (change["skill"] for change in fields["changes"] if "skill" in change):
        if not (skill[0].isupper() or (skill[0].isalpha() and text.islower())):
            raise Refusal("invalid", "gear.not_skill", text=skill)
    return {"changes": list(fields["changes"])}


def _written_changes(changes: list[dict[str, Any]], words: Words) -> str:
    def written(change: dict[str, Any]) -> str:
        on = change["on"]
        parts = [f"{change['value']:+}", words.messages.get(f"cell.on.{on}") or words(f"term.{on}")]
        if on in OF_ROLLS:
            parts += [words(f"term.{change['attribute']}")] if "attribute" in change else []
            parts += [words(f"cell.roll.{change['roll']}")] if "roll" in change else []
            parts += [f"({change['skill']})"] if "skill" in change else []
        return " ".join(parts)

    return ", ".join(map(written, changes))


def _duration(text: str) -> dict[str, Any]:
    """`3 Runden` or `2 h`."""
    fields = {} if text.isdecimal() else _effect(text)
    if fields.keys() not in ({"rounds"}, {"seconds"}):
        raise Refusal("invalid", "gear.not_lasting", text=text)
    return fields


def _written_duration(seconds: int, words: Words) -> str:
    size, unit = next(pair for pair in ((HOUR, "h"), (MINUTE, "min"), (1, "s")) if seconds % pair[0] == 0)
    return f"{seconds // size} {unit}"


DAMAGE = Written(_damage)
CHANGES = Written(_changes, _written_changes)
DURATION = Written(_duration, _written_duration, resets=["rounds"])
