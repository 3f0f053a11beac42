"""The sheet, the dialogs and the token's bar."""

from dataclasses import replace

from ...interface import (
    Bar,
    Cell,
    Choose,
    Click,
    Form,
    Having,
    Interface,
    Menu,
    Pick,
    RowAction,
    Section,
    Shortcut,
    Shown,
    Status,
    Steps,
    Window,
)
from ...shelves import library_forms
from .examples import EXAMPLES, FIGHT
from .rules.attributes import ATTRIBUTES
from .rules.checks import DIFFICULTIES

# "Fechten 3": a skill and a difficulty.
_CHECK = r"^\s*(?<skill>.+?)\s+(?<difficulty>\d)\s*$"

_SKILL = Pick("sheet.skills", free=True, detail="value")
_PERSON = Having("sheet.ship", lacks=True)
_SHIP = Having("sheet.ship", remembered=True)
_FORMS = {
    "check": Form(
        "checks",
        rolls=True,
        preview="odds",
        main=["skill", "attribute"],
        controls={"attribute": Choose(ATTRIBUTES, detail="attributes.{}")},
    ),
    "drama": Form("checks", rolls=True, main=["count"], hidden=["roll"]),
    "attack": Form(
        "duel",
        rolls=True,
        preview="odds.attack",
        hostile=True,
        main=["bank", "spend"],
        start={"bank": "ask"},
        controls={"maneuver": Pick("sheet.maneuvers", free=True)},
    ),
    "attack.bank": Form(hidden=["pending"], on_card=True),
    "shoot": Form("duel", rolls=True, preview="odds.shoot", hostile=True),
    "cannon": Form("duel", rolls=True, preview="odds.cannon", hostile=True),
    "land": Form("duel", rolls=True, main=["difficulty"]),
    "fight.end": Form("duel", hidden=["characters"]),
    "ship.steer": Form(
        "ships",
        actor="captain",
        rolls=True,
        main=["captain"],
        controls={"ship": _SHIP, "captain": _PERSON, "skill": Pick("sheet.skills", "captain", free=True)},
    ),
    "ship.fire": Form(
        "ships",
        target="b.ship",
        rolls=True,
        main=["a.captain", "b.captain"],
        controls={
            "ship": _SHIP,
            "captain": replace(_PERSON, remembered=True),
            **{f"{side}.skill": Pick("sheet.skills", f"{side}.captain", free=True) for side in "ab"},
        },
    ),
    "ship.board": Form(
        "ships",
        rolls=True,
        preview="odds.board",
        main=["officers", "fallen", "heroes_with"],
        controls={"attacker": _SHIP, "target": _SHIP},
    ),
    "character.set": Form("heroes", main=["defense", "drama", "pool"], hidden=["relative"]),
    "character.plan": Form(
        "heroes",
        actor="character",
        main=["name", "search"],
        hidden=["character", "step", "attributes", "skills", "governed_by", "defense", "defense_attribute"],
        start={"step": "attributes"},
        controls={"search": Shown(when={"step": ["skills"]})},
        creates=True,
    ),
    "character.build": Form(on_card=True, preview="character.cost", start={"ask": True}),
    "skill.cost": Form("heroes"),
    **library_forms("heroes"),
    "status.set": Form(main=["value"]),
}


def _switch(command: str, status: str, *ask: str) -> Click:
    return Click(command, {"status": status}, ask)


INTERFACE = Interface(
    groups=["checks", "duel", "ships", "heroes"],
    forms=_FORMS,
    menu=Menu([name for name, form in _FORMS.items() if form.group in ("checks", "duel", "ships")]),
    controls={
        "skill": _SKILL,
        **dict.fromkeys(("attacker", "target", "land.character"), _PERSON),
        "difficulty": Steps(DIFFICULTIES, start=2),
        "attributes": Choose(ATTRIBUTES),
        "skills.attribute": Choose(ATTRIBUTES),
        "defense_attribute": Choose(ATTRIBUTES),
    },
    sheet=[
        Section(
            "attributes",
            [Cell(name, f"attributes.{name}", click=Click("check", {"attribute": name})) for name in ATTRIBUTES],
            buttons=[RowAction("", Click("character.plan"), unless={"sheet.ship": True})],
        ),
        Section("ship", [Cell(name, f"sheet.ship.{name}") for name in ("cannons", "crew", "equipment", "gunwale")]),
        Section(
            "fight",
            [Cell("pool", "pool"), Cell("drama", "drama", click=Click("drama")), Cell("scratches", "scratches")],
        ),
        Section(
            "skills",
            [Cell("skill", "key"), Cell("rank", "value")],
            each="sheet.skills",
            style="table",
            click=Click("check", {"skill": "$key"}),
        ),
        Section(
            "maneuvers", [Cell("", "value")], each="sheet.maneuvers", click=Click("attack", {"maneuver": "$value"})
        ),
        Section("seen", [Cell("", "value")], each="seen"),
    ],
    windows=[Window("character.plan", draft=True)],
    bars=[Bar("defense", "defense.value", "defense.max", "character.set", "defense")],
    statuses=[
        Status(
            "shaken",
            "stars",
            count="value",
            details=[Cell("", "value", text="shaken_by")],
            set=_switch("status.set", "shaken", "value"),
            clear=_switch("status.clear", "shaken"),
        ),
        Status(
            "defeated",
            "down",
            set=_switch("status.set", "defeated"),
            clear=_switch("status.clear", "defeated"),
            defeated=True,
        ),
        Status("disabled", "anchor"),
    ],
    chat=[Shortcut(name, "check", pattern=_CHECK, example="Fechten 2") for name in ("w10", "d10")],
    links=[Shortcut(name, "check", pattern=_CHECK, example="Fechten 2") for name in ("Probe", "Check")],
    examples=EXAMPLES,
    fight=FIGHT,
)
