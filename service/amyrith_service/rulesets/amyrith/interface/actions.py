"""Forms for the actions of a turn, and for ranges."""

from ....interface import Click, Form, Interface, OnMap, Pick, Shown, Unasked
from ..rules.combat.actions import BASIC_ACTIONS

_NO_ATTACK = Shown(when={"kind": ("defense", "movement", "other")})

PART = Interface(
    forms={
        "act": Form(
            "combat",
            rolls=True,
            preview="odds.act",
            controls={"action": Pick("sheet.maneuvers", also=BASIC_ACTIONS, library="maneuver")},
        ),
        "attack": Form(controls={"ask_first": Unasked()}, on_map=OnMap("distance", "ask_first")),
        "cast": Form(
            controls=dict.fromkeys(("distances", "ask_first", "unseen"), Unasked()),
            on_map=OnMap("distances", "ask_first", radius="sheet.spells.$spell.radius", unseen="unseen"),
        ),
        "defend": Form(main=["always"]),
    },
    dragged=Click("act.fit", {"character": "$character", "distance": "$meters"}),
    controls={"maneuver.check": _NO_ATTACK, "maneuvers.check": _NO_ATTACK},
)
