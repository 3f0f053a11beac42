"""The actions of a turn: their forms, and what the turn bar offers."""

from typing import Any

from ....interface import Click, Form, Interface, Offer, OfferGroup, OnMap, Pick, Shown, Unasked
from ..rules.combat.actions import BASIC_ACTIONS
from ..rules.combat.maneuvers import UNARMED

_OWN_CHECK = Shown(when={"kind": ("defense", "movement", "other")})

# A view leaves out the default kind, which is "attack".
NO_ATTACK = {"kind": True}
_PRONE = {"statuses.prone": True}
_MANEUVERS: dict[str, Any] = {"each": "sheet.maneuvers", "library": "maneuver"}
_USE = {"name": "$name"}


def _basic(action: str, **how: Any) -> Offer:
    return Offer(f"act.{action}", Click("act", {"action": action}), **how)


def _habit(field: str, value: str, **how: Any) -> Offer:
    return Offer(f"{field}.{value}", Click("character.edit", {"id": "$id", "patch": {field: value}}), **how)


TURN_BAR = [
    OfferGroup(
        "weapons",
        [
            Offer(
                "row",
                Click("attack", {"weapon": "$name"}),
                "sheet.weapons",
                unless={"equipped": False},
                frequent=3,
                key="attack",
            ),
            Offer("act.reload", Click("gear.reload", {"weapon": "$key"}), "saved.unloaded", frequent=2),
            Offer("act.unarmed", Click("attack", {"weapon": UNARMED})),
            Offer(
                "act.equip",
                Click("gear.equip", _USE | {"category": "weapon", "equipped": True}),
                "sheet.weapons",
                when={"equipped": False},
            ),
        ],
    ),
    OfferGroup("spells", [Offer("row", Click("cast", {"spell": "$name"}), "sheet.spells", frequent=3, key="spell")]),
    OfferGroup(
        "maneuvers",
        [
            Offer("row", Click("attack", {"maneuver": "$name"}), **_MANEUVERS, unless=NO_ATTACK),
            Offer("row", Click("act", {"action": "$name"}), **_MANEUVERS, when=NO_ATTACK),
        ],
    ),
    OfferGroup(
        "items",
        [
            Offer("row", Click("gear.use", _USE), "sheet.items", when={"use": True}, unless={"use.poison": True}),
            Offer("row", Click("gear.use", _USE, ["weapon"]), "sheet.items", when={"use.poison": True}),
            Offer("use_on", Click("gear.use", ask=["name", "target"]), when={"sheet.items.0": True}),
        ],
    ),
    OfferGroup(
        "speed",
        [
            _basic("stand", when=_PRONE, frequent=1, key="stand"),
            _basic("move", frequent=1, key="move"),
            _basic("sprint", key="sprint"),
            _basic("cover", unless={"statuses.cover": True}, key="cover"),
            _basic("lie", unless=_PRONE),
        ],
    ),
    OfferGroup(
        "act.rest",
        [*(Offer("", Click(care, ask=["target"])) for care in ("stabilize", "treat")), _basic("other")],
    ),
    OfferGroup(
        "act.habits",
        [
            _habit("auto_next", "never", when={"sheet.auto_next": "always"}),
            _habit("auto_next", "always", when={"owners.0": True}, unless={"sheet.auto_next": "always"}),
            _habit("auto_defense", "ask", when={"owners.0": True, "sheet.auto_defense": "best"}),
        ],
    ),
]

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
    controls={"maneuver.check": _OWN_CHECK, "maneuvers.check": _OWN_CHECK},
)
