"""Effects: their editor, their chat line, and those that are running."""

from typing import get_args

from ....interface import (
    Cell,
    Click,
    Control,
    Duration,
    Explained,
    Form,
    FromLibrary,
    Interface,
    Pick,
    Presets,
    RowAction,
    Section,
    Shortcut,
    Shown,
    Unasked,
)
from .. import examples
from ..rules.character.changes import OF_ROLLS, RollKind, Subject

_OF_ROLLS = {"on": OF_ROLLS}
_EXAMPLE = "Segen: +2 Würfel Gew, 3 Runden"

_EXAMPLES = {
    language: [{"name": effect["name"], "effect": effect} for effect in effects]
    for language, effects in examples.EFFECTS.items()
}

FIRST_CHANGE = {"on": "dice", "value": 1}
CHANGES = Cell(
    "does", "changes", text="change", format="signed", choices="brief", values=[*get_args(Subject), *get_args(RollKind)]
)
TICKS = [
    *(Cell(f"tick_{kind}", f"tick.{kind}") for kind in ("damage", "loss", "heal")),
    Cell("every", "tick.every", choices="every", values=("round", "hour")),
]

# An effect is entered alike wherever it occurs.
_CONTROLS: dict[str, Control] = {
    "changes.attribute": Shown(when=_OF_ROLLS),
    "changes.skill": Shown(Pick("sheet.skills", free=True), when=_OF_ROLLS, folded=True),
    "changes.roll": Shown(when=_OF_ROLLS, folded=True),
    **dict.fromkeys(["custom.changes", "library.effect.changes"], Explained("effect.explain", "effect")),
    **dict.fromkeys(["talents.changes", "talent.changes"], Explained("effect.explain", "talent")),
    **{f"{place}.seconds": Shown(Duration(), folded=True) for place in ("effect", "custom")},
    **{
        f"{place}.{name}": Shown(folded=True)
        for place in ("effect", "custom", "talent", "talents")
        for name in ("tick", "save", "icon", "secret")
    },
    "custom": FromLibrary("effect"),
    # No token shows a talent.
    **dict.fromkeys(["talent.icon", "talents.icon"], Unasked()),
}


def _running(label: str, each: str, *, secret: bool = False) -> Section:
    return Section(
        label,
        [
            Cell("piece", "key"),
            CHANGES,
            *TICKS,
            Cell("shaken_by", "save"),
            Cell("left", "rounds", text="rounds_left"),
            Cell("left", "seconds", format="duration"),
        ],
        each=each,
        style="list",
        secret=secret,
        brief=True,
        chips=True,
        actions=[
            RowAction("end_effect", Click("effect.remove", {"name": "$key"} | ({"secret": True} if secret else {})))
        ],
    )


PART = Interface(
    forms={
        "effect.add": Form(
            "gm",
            target="targets",
            preview="effect.explain",
            controls={"": Presets(_EXAMPLES), "untrained": Unasked()},
            main=["effect", "keep"],
            start={"effect.changes": [FIRST_CHANGE]},
        ),
        "effect.remove": Form(controls={"name": Pick("effects", free=True), "carrier": Unasked(), "secret": Unasked()}),
    },
    controls=_CONTROLS,
    sheet=[
        _running("running_effects", "effects"),
        _running("secret_effects", "secret.effects", secret=True),
        Section(
            "curses",
            [Cell("piece", "name"), Cell("carrier_of_curse", "carrier"), CHANGES, *TICKS],
            each="secret.curses",
            style="list",
            secret=True,
            actions=[RowAction("end_effect", Click("effect.remove", {"name": "$name", "carrier": "$carrier"}))],
        ),
    ],
    chat=[Shortcut(name, "effect.add", "effect", example=_EXAMPLE) for name in ("effekt", "effect")],
)
