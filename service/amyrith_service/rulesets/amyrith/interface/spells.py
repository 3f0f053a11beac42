"""Spells and manoeuvres: their forms, and their parts of the sheet."""

from typing import get_args

from ....interface import Cell, Click, Form, Interface, Pick, Presets, Section, Unasked
from .. import examples
from ..rules.magic.model import ManeuverKind
from .actions import NO_ATTACK
from .gear import from_library, row_actions

SPELL_IN_SIGHT = ["name", "skills", "cost", "resist", "damage", "heal", "range", "radius"]
MANEUVER_IN_SIGHT = ["name", "kind", "check", "modifier", "damage", "ap", "cost"]

PART = Interface(
    forms={
        "cast": Form(
            "combat",
            target="targets",
            rolls=True,
            preview="odds.cast",
            main=["targets", "modifier", "bonus_dice"],
            start={"upgrades": "ask"},
            controls={
                "spell": Pick("sheet.spells"),
                "upgrades": Unasked(),
                "upgrade": Pick("sheet.spells.$spell.upgrades"),
            },
        ),
        "cast.upgrade": Form(on_card=True, hidden=["upgrades", "more"]),
        "attack": Form(controls={"maneuver": Pick("sheet.maneuvers", library="maneuver")}),
        "character.put": Form(
            main=[*(f"spells.{name}" for name in SPELL_IN_SIGHT), *(f"maneuvers.{name}" for name in MANEUVER_IN_SIGHT)],
            controls={"spells": Presets(examples.SPELLS), "maneuvers": Presets(examples.MANEUVERS)},
        ),
    },
    sheet=[
        Section(
            "maneuvers",
            [
                Cell("piece", "name"),
                Cell("modifier", "modifier", format="signed"),
                Cell("dice", "bonus_dice", format="signed"),
                Cell("damage", "damage", format="signed"),
                Cell("penetration", "penetration"),
                Cell("ap", "ap"),
                Cell("cost", "cost"),
                Cell("notes", "notes"),
            ],
            each="sheet.maneuvers",
            style="table",
            click=Click("attack", {"maneuver": "$name"}),
            tab="combat",
            brief=True,
            category="maneuver",
            actions=row_actions("maneuver")[1:],
            buttons=from_library("maneuver"),
            unless=NO_ATTACK,
        ),
        Section(
            "other_maneuvers",
            [
                Cell("piece", "name"),
                Cell("kind", "kind", choices="kind", values=get_args(ManeuverKind)),
                Cell("own_check", "check"),
                Cell("ap", "ap"),
                Cell("cost", "cost"),
                Cell("effects", "effects.custom"),
                Cell("notes", "notes"),
            ],
            each="sheet.maneuvers",
            style="table",
            click=Click("act", {"action": "$name"}),
            tab="combat",
            brief=True,
            category="maneuver",
            actions=row_actions("maneuver")[1:],
            when=NO_ATTACK,
        ),
        Section(
            "spells",
            [
                Cell("piece", "name"),
                Cell("cost", "cost"),
                Cell("ap", "ap"),
                Cell("damage", "damage"),
                Cell("tick_heal", "heal"),
                Cell("range", "range", text="range_of"),
                Cell("radius", "radius", text="radius_of"),
                Cell("effects", "effects.custom"),
                Cell("resist", "resist"),
                Cell("upgrades", "upgrades"),
                Cell("notes", "notes"),
            ],
            each="sheet.spells",
            style="list",
            click=Click("cast", {"spell": "$name"}),
            tab="magic",
            brief=True,
            category="spell",
            actions=row_actions("spell")[1:],
            buttons=from_library("spell"),
        ),
    ],
)
