"""Making a hero, raising their values, and their sheet on paper."""

from ....interface import Cell, Click, Form, Interface, RowAction, Section, Shown, Window
from ..rules.hero.creation import CHOSEN

_VALUES = ["character", "species", "attributes", "skills", *CHOSEN]

PART = Interface(
    forms={
        "character.plan": Form(
            "gear",
            actor="character",
            main=["name", "search"],
            hidden=["step", *_VALUES],
            start={"step": "species"},
            controls={"search": Shown(when={"step": ["skills", "talents", "gear", "spells"]})},
            creates=True,
        ),
        "character.create": Form(on_card=True, hidden=[*_VALUES, "overwrite"]),
        "character.growth": Form(
            "gear", actor="character", main=["cost", "search"], hidden=["attributes", "skills", "talent", "level"]
        ),
        "character.advance": Form(on_card=True, hidden=["attributes", "skills", "talent"]),
        "character.due": Form(actor="character", hidden=["character"]),
        "character.print": Form("gear"),
    },
    windows=[
        Window("character.plan", draft=True),
        Window("character.growth", draft=True),
        Window(
            "character.due",
            place="sheet",
            follows=[*(f"character.sheet.{name}" for name in ("xp", "level", "skills", "attributes")), "settings"],
        ),
        Window("character.print", follows=["character"], printable=True),
    ],
    sheet=[
        Section(
            "growth",
            [Cell("species", "sheet.species"), Cell("xp", "sheet.xp", default=0)],
            buttons=[RowAction("", Click("character.growth")), RowAction("", Click("character.print"))],
        )
    ],
)
