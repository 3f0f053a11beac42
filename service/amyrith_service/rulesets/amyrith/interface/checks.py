"""Forms for checks of every kind, and the controls that all rolls share."""

from typing import get_args

from ....interface import (
    Cell,
    Choose,
    Click,
    Compose,
    Form,
    Interface,
    Pick,
    Refill,
    Section,
    Shortcut,
    Shown,
    Steps,
    Unasked,
)
from ..rules.checks.scene import LIGHT, WEATHER
from ..rules.values import Attribute

_DIFFICULTY = Steps([2, 0, -2, -3, -5, -7], start=0)
_SKILL = Pick("sheet.skills", free=True, detail="value")
_TRIAL: dict[str, Pick | Choose] = {"attribute": Choose(get_args(Attribute), detail="attributes.{}"), "skill": _SKILL}
_EXAMPLE = "Gewandtheit(Athletik-3)"

PART = Interface(
    # A composed check has its own modifier, so the argument of that name is left to programs.
    forms={
        "check": Form("checks", rolls=True, preview="odds", main=["bonus_dice"], hidden=["modifier"]),
        "check.group": Form("checks", rolls=True, preview="odds.check.group", main=["bonus_dice"], hidden=["modifier"]),
        "opposed": Form("checks", target="b.character", rolls=True, preview="odds.opposed"),
        "support": Form("checks", target="character", rolls=True, preview="odds.support"),
        "reroll": Form(rolls=True, on_card=True),
        "extended.start": Form(
            "checks", rolls=True, preview="odds.extended.start", main=["goal", "tries"], hidden=["modifier"]
        ),
        "extended.roll": Form(rolls=True, preview="odds.extended.roll"),
        "extended.end": Form(on_card=True),
        "chase.start": Form(
            "checks", target="pursuer.character", rolls=True, preview="odds.chase.start", main=["head_start"]
        ),
        "chase.roll": Form(rolls=True, preview="odds.chase.roll", on_card=True),
        "chase.end": Form(on_card=True),
        "extended.restore": Form(hidden=["runner", "goal", "tries", "rolls"]),
        "chase.restore": Form(hidden=["runners", "escape_lead"]),
        "scene.set": Form("gm", main=["weather", "light", "extreme"]),
    },
    controls={
        "check": Compose("{attribute}({skill}{modifier:+})", {**_TRIAL, "modifier": _DIFFICULTY}),
        "defense.check": Compose("{attribute}({skill})", _TRIAL, of="target"),
        "skill": _SKILL,
        "modifier": _DIFFICULTY,
        **dict.fromkeys(["overrule", "pending", "roll", "id"], Unasked()),
        **{
            f"{side}.{name}": Unasked()
            for side in ("a", "b", "quarry", "pursuer")
            for name in ("modifier", "untrained")
        },
        **{f"{side}.ignore_sight": Shown(folded=True) for side in ("a", "b", "quarry", "pursuer")},
        "defense.untrained": Unasked(),
    },
    panels=[
        Section(
            "scene",
            [
                Cell("weather", "weather", choices="weather", values=list(WEATHER)),
                Cell("light", "light", choices="light", values=list(LIGHT)),
                Cell("extreme", "extreme"),
            ],
            each="scene",
            click=Click("scene.set", {"weather": "$weather", "light": "$light", "extreme": "$extreme"}),
        ),
        Section(
            "chases",
            [Cell(name, name) for name in ("quarry", "pursuer", "lead")],
            each="chase",
            style="table",
            click=Click("chase.roll", {"id": "$id"}),
        ),
        Section(
            "tasks",
            [
                Cell("piece", "who"),
                Cell("successes", "total"),
                *(Cell(name, name) for name in ("goal", "rolls", "tries")),
            ],
            each="extended",
            style="table",
            click=Click("extended.roll", {"id": "$id"}),
        ),
    ],
    refills=[Refill(kind, f"{kind}.restore", {}) for kind in ("extended", "chase")],
    chat=[Shortcut(name, "check", "check", example=_EXAMPLE) for name in ("w12", "d12")],
    links=[Shortcut(name, "check", "check", example=_EXAMPLE) for name in ("Probe", "Check")],
)
