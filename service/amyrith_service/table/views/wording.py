"""What differs between two views of a character, in the words of the ruleset's sheet and editor."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from ... import catalog
from ...cards.words import number
from ...rules.ids import row_id
from ...rules.merge import COUNTED
from ...ruleset import Ruleset

Json = Mapping[str, Any]

LONGEST_VALUE = 60
HOUR = 3600


@cache
def wording_of(ruleset: Ruleset, language: str) -> "Wording":
    return Wording(ruleset, language)


def put_arguments(view: Json) -> dict[str, Any]:
    """What `character.put` would need besides the id to make this sheet."""
    return {**view["sheet"], **{name: view[name] for name in ("name", "owners", "hidden", "alias") if name in view}}


class Wording:
    def __init__(self, ruleset: Ruleset, language: str) -> None:
        self._words = ruleset.words(language)
        self._catalog = catalog.describe(ruleset, ruleset.commands, language)
        fields = self._catalog["commands"]["character.put"]["fields"]
        # What a GM most wants to hear of comes first.
        leading = sorted(fields, key=lambda field: (field["name"] not in COUNTED, field["name"] != "attributes"))
        self._put = {"type": "object", "fields": leading}

    def argument_changes(self, before: Json, after: Json) -> list[str]:
        """Between two sets of arguments of `character.put`."""
        return list(self._field(self._put, "", before, after))

    def changes(self, before: Json, after: Json) -> list[str]:
        """Bars, statuses, the sheet, and whatever else it shows."""
        lines = [line for bar in self._catalog["bars"] for line in self._cell(bar, bar["value"], before, after)]
        for status in self._catalog["statuses"]:
            lines += self._status(status, *(view["statuses"].get(status["id"]) for view in (before, after)))
        lines += self.argument_changes(put_arguments(before), put_arguments(after))
        # A value that was entered and is shown too is told once.
        told = {line.rpartition(", ")[2] for line in lines}
        for section in ({"label": "", "cells": self._catalog["head"]}, *self._catalog["sheet"]):
            lines += [line for line in self._section(section, before, after) if line not in told]
        return list(dict.fromkeys(lines))

    def _status(self, status: Json, old: Json | None, new: Json | None) -> Iterator[str]:
        if new is None and old is not None:
            yield self._words("change.ended", status=status["label"])
        elif new is not None and new != old:
            shown = ((cell.get("text", "{value}"), _at(new, cell["path"])) for cell in status["details"])
            details = ", ".join(text.replace("{value}", str(value)) for text, value in shown if value)
            label = f"{status['label']} ({details})" if details else status["label"]
            yield self._words("change.begun", status=label)

    def _section(self, section: Json, before: Json, after: Json) -> Iterator[str]:
        each = section.get("each")
        if each is None:
            for cell in section["cells"]:
                if not cell["path"].startswith("sheet."):
                    label = f"{section['label']}, {cell['label']}" if section.get("secret") else cell["label"]
                    yield from self._cell({**cell, "label": label or section["label"]}, cell["path"], before, after)
        elif not each.startswith("sheet."):
            first, *cells = section["cells"]
            old, new = ({_at(row, first["path"]): row for row in _rows(_at(view, each))} for view in (before, after))
            yield from self._came_and_went(section["label"], old, new)
            for name in (name for name in new if name in old):
                for cell in cells:
                    label = f"{name}, {cell['label']}" if cell["label"] else str(name)
                    yield from self._cell({**cell, "label": label}, cell["path"], old[name], new[name])

    def _cell(self, cell: Json, path: str, before: Json, after: Json) -> Iterator[str]:
        old, new = _at(before, path), _at(after, path)
        if old != new:
            yield self._line(cell["label"], old, new, cell.get("choices") or {}, cell.get("format"))

    def _field(self, field: Json, label: str, old: Any, new: Any) -> Iterator[str]:
        old, new = (field.get("default") if value is None else value for value in (old, new))
        if old == new or not (old or new) or field.get("hidden"):
            return
        if field["type"] == "object":
            for part in field["fields"]:
                values = ((value or {}).get(part["name"]) for value in (old, new))
                yield from self._field(part, f"{label}, {part['label']}" if label else part["label"], *values)
        elif field["type"] == "map":
            for key in {**(old or {}), **(new or {})}:
                yield from self._field(field["item"], key, (old or {}).get(key), (new or {}).get(key))
        elif field["type"] == "list" and all(
            isinstance(row, dict) and "name" in row for row in (*(old or ()), *(new or ()))
        ):
            was, now = ({row_id(row): row for row in rows or ()} for rows in (old, new))
            went, came = (
                {one[id]["name"]: id for id in one if id not in other} for one, other in ((was, now), (now, was))
            )
            for name, id in came.items():
                if name in went:
                    was[id] = was[went.pop(name)]
                    continue
                added = self._words("change.added", label=label, name=name)
                details = "; ".join(self._details(field["item"], "", now[id] | {"name": None}))
                yield f"{added} ({details})" if details else added
            yield from self._came_and_went(label, went, {})
            for id in (id for id in now if id in was):
                yield from self._field(field["item"], now[id]["name"], was[id], now[id])
        else:
            choices = {str(choice["value"]): choice["label"] for choice in field.get("choices", ())}
            yield self._line(label, old, new, choices, None)

    def _details(self, field: Json, label: str, value: Any) -> Iterator[str]:
        """The values of something that is new, as far as they are not the default."""
        if value is None or value == field.get("default") or field.get("hidden"):
            return
        if field["type"] == "object":
            for part in field["fields"]:
                yield from self._details(
                    part, f"{label}, {part['label']}" if label else part["label"], value.get(part["name"])
                )
        elif field["type"] in ("list", "map"):
            for key, row in value.items() if isinstance(value, dict) else (("", row) for row in value):
                yield from self._details(field["item"], f"{label} {key}".strip(), row)
        else:
            choices = {str(choice["value"]): choice["label"] for choice in field.get("choices", ())}
            yield f"{label} {self._value(value, choices, None) or '…'}"

    def _came_and_went(self, label: str, old: Json, new: Json) -> Iterator[str]:
        yield from (self._words("change.added", label=label, name=name) for name in new if name not in old)
        yield from (self._words("change.removed", label=label, name=name) for name in old if name not in new)

    def _line(self, label: str, old: Any, new: Any, choices: Json, format: str | None) -> str:
        was, now = (self._value(value, choices, format) for value in (old, new))
        if was is None or now is None:
            return self._words("change.other", label=label)
        return f"{label} {was} → {now}"

    def _value(self, value: Any, choices: Json, format: str | None) -> str | None:
        """None for what is too much for one line."""
        if value is None or value == "":
            return "–"
        if isinstance(value, bool):
            return self._words("change.yes" if value else "change.no")
        if isinstance(value, int) and format == "duration":
            return self._words("change.duration", hours=value // HOUR, minutes=value % HOUR // 60)
        if isinstance(value, dict | list) or format == "time" or len(str(value)) > LONGEST_VALUE:
            return None
        return str(choices.get(str(value), number(value) if isinstance(value, int) else value))


def _at(value: Any, path: str) -> Any:
    for step in filter(None, path.split(".")):
        value = value.get(step) if isinstance(value, dict) else None
    return value


def _rows(entries: Any) -> list[Json]:
    """As a sheet's cells read them: with `key` and `value` besides their own fields."""
    pairs = entries.items() if isinstance(entries, dict) else enumerate(entries or ())
    return [{"key": key, "value": value, **(value if isinstance(value, dict) else {})} for key, value in pairs]
