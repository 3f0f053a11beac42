"""Forms for attacks, armour and damage."""

from ....interface import Form, Initiative, Interface, Pick
from ..rules.combat.maneuvers import UNARMED

PART = Interface(
    forms={
        "attack": Form(
            "combat",
            rolls=True,
            preview="odds.attack",
            main=["weapon", "maneuver", "modifier", "bonus_dice"],
            hostile=True,
        ),
        "defend": Form(rolls=True, preview="odds.defend", on_card=True),
        "attack.cancel": Form(on_card=True),
        "damage.apply": Form(on_card=True),
        "initiative": Form("combat", rolls=True),
        "armor.choose": Form(
            "combat",
            main=["worn", "magic"],
            controls={"worn": Pick("sheet.armor", where={"kind": "worn"}), "magic": Pick("wards")},
        ),
        "damage": Form("harm", each_target=True, rolls=True, main=["type", "penetration"]),
        "loss": Form("harm", each_target=True, rolls=True),
        "exhaust": Form("harm", target="character", each_target=True),
        "fall": Form(
            "harm", target="character", each_target=True, rolls=True, preview="odds.fall", main=["ground", "skill"]
        ),
    },
    controls={
        "weapon": Pick("sheet.weapons", detail="damage"),
        "attack.weapon": Pick("sheet.weapons", detail="damage", needed=True, also=[UNARMED]),
    },
    initiative=Initiative("initiative", "characters", "order", "who.id", "value", tie="tracker", steps="steps"),
)
