"""Talents, resistances and immunities on the sheet."""

from typing import get_args

from ....interface import Cell, Form, Interface, Presets, Section
from .. import examples
from ..rules.statuses.status_table import Avoidable
from ..rules.values import DamageType, Element
from .effects import CHANGES, TICKS
from .gear import from_library, row_actions

PART = Interface(
    forms={
        "character.put": Form(
            main=["talents.name", "talents.changes", "resistances", "immune_to"],
            controls={"talents": Presets(examples.TALENTS)},
        ),
    },
    sheet=[
        Section(
            "talents",
            [Cell("piece", "name"), CHANGES, *TICKS, Cell("notes", "notes")],
            each="sheet.talents",
            style="list",
            brief=True,
            category="talent",
            actions=row_actions("talent")[1:],
            buttons=from_library("talent"),
        ),
        Section(
            "resistances",
            [
                Cell("factor", "factor", choices="factor", values=(0, 0.5), default=0.5),
                Cell("against", "type", choices="type", values=get_args(DamageType)),
                Cell("element", "element", choices="element", values=get_args(Element)),
                Cell("material", "material"),
            ],
            each="sheet.resistances",
            style="table",
            tab="combat",
            brief=True,
        ),
        Section(
            "immunities",
            [Cell("immune_to", "sheet.immune_to", choices="status", values=get_args(Avoidable))],
            tab="combat",
            brief=True,
        ),
    ],
)
