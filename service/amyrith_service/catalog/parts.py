"""The parts of a ruleset's interface as JSON, with their labels worded."""

from dataclasses import fields, is_dataclass
from typing import Any

from ..interface import Bar, Cell, Family, Offer, OfferGroup, RowAction, Section, Status, Tab, Window
from .fields import Json, compact
from .labels import Labels


def describe_part(part: Any, labels: Labels) -> Any:
    """Takes one of `interface`'s classes, a list of them, or a plain value."""
    if isinstance(part, list | tuple):
        return [describe_part(each, labels) for each in part]
    if not is_dataclass(part):
        return part
    values = {field.name: describe_part(getattr(part, field.name), labels) for field in fields(part)}
    return compact(**values | _worded(part, labels))


def _worded(part: object, labels: Labels) -> Json:
    match part:
        case Cell():
            choices = {str(value): labels.matching("choice", f"{part.choices}.{value}") for value in part.values}
            label, text = (key and labels.exact("label", key) for key in (part.label, part.text))
            return {"label": label, "text": text, "choices": choices or None, "values": None}
        case RowAction(label="") | Offer(label=""):
            return {"label": labels.exact("command", part.click.command)}
        case RowAction() | Section() | Offer() | OfferGroup():
            return {"label": labels.exact("label", part.label)}
        case Tab():
            return {"label": labels.exact("tab", part.id)}
        case Bar() | Family():
            return {"label": labels.exact("label", part.id)}
        case Status():
            return {"label": labels.exact("status", part.id), "icon": f"icons/{part.icon}.svg"}
        case Window():
            return {"icon": f"icons/{part.icon}.svg"}
    return {}
