"""The inventory: its forms, and its parts of the sheet."""

from typing import Any

from ....interface import Cell, Click, Form, Interface, Party, Pick, RowAction, Section, Unasked
from ....shelves import library_forms
from ..rules.party.stash import FIELDS

_NAMING = Form(controls={"name": Unasked(), "category": Unasked()})


def _on_row(command: str, category: str, ask: tuple[str, ...] = (), **args: object) -> Click:
    return Click(command, {"name": "$name", "category": category, **args}, ask)


def _count(category: str) -> tuple[str, ...]:
    return ("count",) if category == "item" else ()


def row_actions(category: str, *first: RowAction) -> list[RowAction]:
    """What can be done with anything on a sheet that the library has a category for."""
    count = _count(category)
    parting = [
        RowAction("", _on_row("stash.put", category, count), unless={"natural": True}, rare=True),
        RowAction("", _on_row("gear.sell", category, ("count",)), when={"price": True}, rare=True),
    ]
    return [
        *first,
        RowAction("", _on_row("gear.give", category, ("to", *count)), rare=True),
        *(parting if category in FIELDS else ()),
        RowAction("", _on_row("library.save", category, fresh=True), rare=True),
        RowAction("", _on_row("gear.remove", category, count), rare=True),
    ]


def carrying(category: str) -> dict[str, Any]:
    """What a section of weapons or armour has besides its cells."""
    equipping = [
        RowAction("equip", _on_row("gear.equip", category, equipped=True), when={"equipped": False}),
        RowAction("unequip", _on_row("gear.equip", category, equipped=False), unless={"equipped": False}),
    ]
    actions = row_actions(category, *equipping)
    return {
        "category": category,
        "actions": actions,
        "buttons": from_library(category),
        "inactive": {"equipped": False},
    }


def from_library(category: str) -> list[RowAction]:
    taking = RowAction("from_library", Click("gear.add", {"category": category}, ("name", *_count(category))))
    return [RowAction("shop", Click("shop", {"category": category})), taking] if category in FIELDS else [taking]


_ENTRY = Pick("library", free=True, needed=True, library="$category")
_TO_THE_PARTY = {"to": Party(starts=True)}
_USE = Click("gear.use", {"name": "$name"})

PART = Interface(
    groups=["gear"],
    forms={
        **library_forms("gm"),
        "poison": Form(main=["toxicity"]),
        "drug.use": Form(main=["kind", "level", "carrier"]),
        "gear.add": Form("gear", main=["name", "count"], hidden=["entry"], controls={"name": _ENTRY}),
        "gear.use": Form("gear", main=["target"], controls={"name": Pick("sheet.items", detail="count")}),
        "gear.loot": Form("gear"),
        "gear.reload": Form(controls={"weapon": Pick("saved.unloaded")}),
        "gear.give": Form(target="to", main=["count"], controls={**_NAMING.controls, **_TO_THE_PARTY}),
        "gear.remove": Form(main=["count"], controls=_NAMING.controls),
        "gear.equip": Form("gear", controls={"name": Pick("sheet.armor", free=True), "category": Unasked()}),
        "gear.renew": Form("gm", hidden=["formerly"]),
        "money.add": Form("gear"),
        "money.give": Form("gear", target="to", controls=_TO_THE_PARTY),
        "xp.award": Form("gm", main=["reason"], controls={"characters": Party(starts=True)}),
        "character.put": Form(main=["items.name", "items.count", "money", "xp", "species", "notes"]),
    },
    take=Click("gear.add", {"character": "$to", "category": "$category", "name": "$name"}),
    give=Click("gear.give", {"character": "$character", "to": "$to", "category": "$category", "name": "$name"}),
    renew=Click("gear.renew", {"category": "$category", "name": "$name"}),
    secret_commands=["gear.add", "gear.renew"],
    sheet=[
        Section(
            "unloaded",
            [Cell("", "key"), Cell("", "value", text="points_owed")],
            each="saved.unloaded",
            click=Click("gear.reload", {"weapon": "$key"}),
            tab="combat",
            brief=True,
        ),
        Section(
            "purse",
            [Cell("money", "sheet.money", default=0)],
            tab="inventory",
            buttons=[RowAction("money_add", Click("money.add")), RowAction("money_give", Click("money.give"))],
        ),
        Section(
            "items",
            [
                Cell("piece", "name"),
                Cell("count", "count"),
                Cell("heals", "use.heal"),
                Cell("toxicity", "use.toxicity"),
                Cell("notes", "notes"),
            ],
            each="sheet.items",
            style="table",
            tab="inventory",
            brief=True,
            category="item",
            actions=row_actions(
                "item",
                RowAction("coat", Click("gear.use", _USE.args, ("weapon",)), when={"use.poison": True}),
                RowAction("", _USE, when={"use": True}, unless={"use.poison": True}),
                RowAction("use_on", Click("gear.use", _USE.args, ("target",)), when={"use": True}),
                RowAction("use_up", _USE, unless={"use": True}),
            ),
            buttons=from_library("item"),
        ),
        Section("notes", [Cell("", "sheet.notes")], style="text", tab="notes", brief=True),
    ],
)
