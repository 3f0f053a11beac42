"""The list of actions. What has a place of its own, on the sheet, the strip or the turn bar, need not come first."""

from ....interface import Family, Interface, Menu, Sideline

PART = Interface(
    menu=Menu(
        first=[
            *("check", "attack", "cast", "damage", "heal", "status.set", "effect.add"),
            *("check.group", "opposed", "treat", "rest", "poison", "detox.other", "xp.award"),
        ],
        families=[
            Family("harms", ["damage", "loss", "exhaust"]),
            Family("cures", ["detox.other", "detox.self", "detox.remedy", "cure"]),
        ],
        sidelines=[Sideline(["drug.use", "addiction.assess", "addiction.set"], "drug", "secret.addiction")],
    )
)
