"""Forms for the actions of a turn, and for ranges."""

from ....interface import Form, Interface, Pick, Shown, Unasked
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
        "act.fit": Form("combat"),
        "attack": Form(controls={"ask_first": Unasked()}),
        "cast": Form(controls={"distances": Unasked()}),
        "defend": Form(main=["always"]),
    },
    controls={"maneuver.check": _NO_ATTACK, "maneuvers.check": _NO_ATTACK},
)
