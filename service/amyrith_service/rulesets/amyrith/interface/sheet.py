"""The sheet, its editor, and the token's bars."""

from typing import get_args

from ....interface import Bar, Cell, Click, Form, Interface, Presets, Section, Tab
from .. import examples
from ..rules.character.sheet import USUAL_SPEED
from ..rules.statuses.status_table import HIT_STATUSES
from ..rules.values import ArmorClass, ArmorKind, Attribute, Element
from .gear import carrying

_SHEET_IN_SIGHT = ["level", "attributes", "skills", "weapons.name", "weapons.ranged", "armor", "dark_vision"]


def _attribute(name: str) -> Cell:
    return Cell(name, f"attributes.{name}", base=f"base.{name}", click=Click("check", {"check": {"attribute": name}}))


PART = Interface(
    forms={
        "character.set": Form("gm", main=["tp", "lp", "load"], hidden=["relative"]),
        "character.put": Form(
            main=[*_SHEET_IN_SIGHT, "social"],
            controls={"weapons": Presets(examples.WEAPONS), "armor": Presets(examples.ARMOR)},
        ),
    },
    tabs=[
        Tab("stat_block", ["attack", "damage", "heal"], stat_block=True),
        Tab("values", ["check", "opposed", "rest", "effect.add"]),
        Tab(
            "combat",
            ["attack", "damage", "heal", "treat"],
            edits=["weapons", "armor", "maneuvers", "action_points", "speed", "weaknesses", "resistances", "immune_to"],
        ),
        Tab("magic", ["cast"], edits=["spells"]),
        Tab("inventory", ["stash", "stash.loot"], edits=["items", "money"]),
        Tab("notes", edits=["species", "xp", "notes"]),
    ],
    head=[
        Cell("action_points_short", "action_points.value", base="action_points.max"),
        Cell("physical_short", "protection.physical", click=Click("armor.choose")),
        Cell("thermal_short", "protection.thermal", click=Click("armor.choose")),
    ],
    sheet=[
        Section("attributes", [_attribute(name) for name in get_args(Attribute)], brief=True),
        Section(
            "skills",
            [Cell("", "key"), Cell("", "value")],
            each="sheet.skills",
            click=Click("check", {"check": {"skill": "$key"}}),
            brief=True,
        ),
        Section(
            "weapons",
            [
                Cell("weapon", "name"),
                Cell("skill", "skill"),
                Cell("damage", "damage"),
                Cell("element", "element", choices="element", values=get_args(Element)),
                Cell("penetration", "penetration"),
                Cell("effects", "effects", text="effect", choices="status", values=(*HIT_STATUSES, "custom")),
                Cell("toxicity", "toxicity"),
                Cell("ranged", "ranged"),
                Cell("range", "range", text="up_to_meters"),
                Cell("ammunition", "ammunition"),
                Cell("poison", "poison"),
            ],
            each="sheet.weapons",
            style="table",
            click=Click("attack", {"weapon": "$name"}),
            **carrying("weapon"),
            tab="combat",
            brief=True,
        ),
        Section(
            "armor",
            [
                Cell("piece", "name"),
                Cell("kind", "kind", choices="armor.kind", values=get_args(ArmorKind)),
                Cell("physical", "physical"),
                Cell("thermal", "thermal"),
                Cell("class", "class", choices="class", values=get_args(ArmorClass)),
                Cell("encumbrance", "encumbrance"),
            ],
            each="sheet.armor",
            **carrying("armor"),
            style="table",
            tab="combat",
            brief=True,
        ),
        Section(
            "values",
            [
                Cell("level", "sheet.level"),
                Cell("encumbrance", "encumbrance"),
                Cell("speed", "sheet.speed", text="in_meters", default=USUAL_SPEED),
                Cell("dark_vision", "sheet.dark_vision"),
                Cell("social", "sheet.social"),
                Cell("next_hour", "toxicity.next_hour", format="duration"),
            ],
        ),
        Section(
            "weaknesses",
            [
                Cell("element", "element", choices="element", values=get_args(Element)),
                Cell("material", "material"),
                Cell("factor", "factor", default=2),
                Cell("bonus", "bonus"),
            ],
            each="sheet.weaknesses",
            style="table",
            tab="combat",
            brief=True,
        ),
    ],
    bars=[
        Bar("tp", "tp.value", "tp.max", "character.set", "tp"),
        Bar("lp", "lp.value", "lp.max", "character.set", "lp", tone="life"),
        Bar("load", "toxicity.load", "toxicity.capacity", "character.set", "load", tone="poison", on_token=False),
    ],
    examples=examples.CHARACTERS,
    fight=examples.FIGHT,
)
