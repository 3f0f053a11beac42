"""The part of the answer to `describe` from which the library is drawn."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..interface import Control, Form, Presets
from ..rules.library import Bestiary, Category
from ..ruleset import Ruleset
from ..shelves import Shelf
from .fields import FieldMaker, Json, compact
from .labels import Labels
from .parts import describe_part


def describe_library(ruleset: Ruleset, labels: Labels) -> list[Json]:
    return [
        _category(ruleset, category, ruleset.shelves.get(category.id, Shelf()), labels) for category in ruleset.library
    ]


def entry_fields(category: Category[Any], form: Form, controls: Mapping[str, Control], labels: Labels) -> list[Json]:
    return FieldMaker(f"library.{category.id}", category.json_schema, form, controls, labels).fields()


def _category(ruleset: Ruleset, category: Category[Any], shelf: Shelf, labels: Labels) -> Json:
    interface = ruleset.interface
    is_bestiary = isinstance(category, Bestiary)
    form = shelf.form
    if is_bestiary:
        sheet = interface.forms.get("character.put", Form())
        form = replace(sheet, main=sheet.main or list(category.json_schema["properties"]))
    own = [name for name in category.own if name not in form.main]
    hidden = (*form.hidden, *own, *(["secret"] if category.gm_only and not category.links else []))
    form = replace(form, main=(*form.main, "notes", "secret"), hidden=hidden)
    on_sheet = next((section.cells[1:] for section in interface.sheet if section.category == category.id), ())
    presets = form.controls.get("")
    return compact(
        id=category.id,
        label=labels.exact("category", category.id),
        plural=labels.exact("categories", category.id),
        icon=shelf.icon and f"icons/{shelf.icon}.svg",
        gm=category.gm_only,
        carried=category.carried and f"sheet.{category.carried}",
        renew=describe_part(interface.renew, labels) if category.carried else None,
        spawn=is_bestiary,
        links=list(category.links),
        use=describe_part(shelf.use, labels),
        actions=describe_part(shelf.actions, labels) or None,
        use_label=labels.optional("use", category.id),
        fields=entry_fields(category, form, interface.controls, labels),
        presets=list(presets.values[labels.language]) if isinstance(presets, Presets) else None,
        cells=[
            describe_part(replace(cell, click=None), labels)
            for cell in (*(shelf.cells or on_sheet), *shelf.extra_cells)
        ],
    )
