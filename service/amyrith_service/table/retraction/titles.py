"""An event in a few words, for a list of events."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import json
from msgspec.structs import replace

from ...cards import Verdict
from ...catalog.labels import Labels
from ...rules import Character, Result
from ...rules.commands import EACH
from ..record import Record
from ..state import TableState

MOST_NAMES = 3

labels_of = cache(Labels)


def title_of(record: Record, state: TableState) -> str:
    """What it was, and with whom."""
    result = json.decode(record.variants[0].result)
    if ended := result.get("ended") if record.name.startswith("combat.") else None:
        return state.words.count("round.ended", len(ended), first=min(ended), last=max(ended))
    changed = (state.characters.get(change.id) for change in record.changes if change.kind == Character.kind)
    names = list(dict.fromkeys(_names_in(result))) or [character.name for character in changed if character]
    label = labels_of(state.ruleset, state.settings.language).exact("command", record.name.removesuffix(EACH))
    return f"{label}: {', '.join(names[:MOST_NAMES])}{' …' * (len(names) > MOST_NAMES)}" if names else label


def verdict_of(result: Result, state: TableState) -> str:
    """How it came out, as its card would say it."""
    card = state.ruleset.deck.draw(replace(result, notes=()), state.words)
    verdicts = [block for block in card.blocks if isinstance(block, Verdict)] if card else []
    return ", ".join(f"{one.text} ({one.detail})" if one.detail else one.text for one in verdicts)


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value.keys() == {"id", "name"}:
        yield value["name"]
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _names_in(part)
