"""The sheet for paper."""

from collections.abc import Iterator
from typing import Any

from ....cards import Block, Card, Deck, Heading, Row, Table, Text, Tiles, Words
from ..rules.character.printing import Printed
from ..rules.character.sheet import Sheet
from .actions import meters
from .things import described, summary

deck = Deck()

# These change in play, so they get a blank beside their maximum.
_PENCILLED = ("tp", "lp", "capacity")


@deck.card
def printed(result: Printed, words: Words) -> Card:
    sheet = result.sheet
    traits = [words(f"ui.label.{trait}") for trait in ("dark_vision", "social") if getattr(sheet, trait)]
    about = [sheet.species, f"{words('term.level')} {sheet.level}", *traits]
    attributes = [(words(f"term.{name}"), str(value)) for name, value in result.attributes.items()]
    values = [
        (words(f"paper.{name}"), f"____ / {n}" if name in _PENCILLED else str(n)) for name, n in result.values.items()
    ]
    values.append((words("ui.label.speed"), meters(sheet.move_meters, words)))
    skills = [(name, str(sheet.skills[name])) for name in sorted(sheet.skills, key=str.casefold)]
    parts: dict[str, list[Block]] = {
        "attributes": [Tiles(attributes)],
        "values": [Tiles(values), *map(Text, _defenses(sheet, words))],
        "skills": [Tiles(skills)] if skills else [],
        **{name: _table(getattr(sheet, name), words) for name in ("weapons", "armor", "talents", "maneuvers")},
        "items": _items(sheet, words),
        "spells": _table(sheet.spells, words),
        "notes": [Text(sheet.notes)] if sheet.notes else [],
    }
    blocks: list[Block] = [Text(" · ".join(filter(None, about)), "faint")]
    for name, part in parts.items():
        blocks += [Heading(words(f"ui.label.{name}")), *part] if part else []
    return Card(words.name(result.who), blocks)


def _table(things: tuple[Any, ...], words: Words) -> list[Block]:
    rows = []
    for thing in things:
        name = thing.name if getattr(thing, "equipped", True) else words("paper.unequipped", name=thing.name)
        rows.append(Row(thing.name, [name, described(thing, words)]))
    return [Table(["", ""], rows, compact=True)] if rows else []


def _items(sheet: Sheet, words: Words) -> list[Block]:
    """They run on in one paragraph, since a pack holds many."""
    lines = []
    for item in sheet.items:
        about = " · ".join(filter(None, (summary(item, words), " ".join(item.notes.split()))))
        lines.append((f"{item.count} × " if item.count > 1 else "") + item.name + (about and f" ({about})"))
    return [Text("; ".join(lines))] if lines else []


def _defenses(sheet: Sheet, words: Words) -> Iterator[str]:
    def against(kinds: tuple[str | None, ...], material: str | None) -> str:
        return ", ".join([*(words(f"thing.kind.{kind}") for kind in kinds if kind), *filter(None, [material])])

    for weakness in sheet.weaknesses:
        bonus = f" +{weakness.bonus}" if weakness.bonus else ""
        what = against((weakness.element,), weakness.material)
        yield words("paper.weakness", what=what, factor=f"{weakness.factor}{bonus}")
    for each in sheet.resistances:
        factor = f"{each.factor:g}".replace(".", words("chances.point"))
        yield words("paper.resistance", what=against((each.type, each.element), each.material), factor=factor)
    if sheet.immune_to:
        yield words("paper.immune", what=", ".join(words(f"ui.status.{status}") for status in sheet.immune_to))
