"""The tables on which random play begins."""

from tests.campaign.hints import SECRET_NAME
from tests.rulesets.amyrith.cast import FIGHTER, MAIL
from tests.rulesets.swashbuckler.cast import SHEETS
from tests.support.local import LocalTable

_CLIMBER = {"attributes": {"Geschick": 5, "Stärke": 2}, "skills": {"Klettern": 2}}
# Anna owns the first of each.
CASTS = {
    "amyrith": {"ikit": FIGHTER | {"owners": ["anna"]}, "talula": FIGHTER | {"owners": ["ben"]}, "orc": FIGHTER},
    "swashbuckler": SHEETS,
    "threshold": {"mira": _CLIMBER | {"owners": ["anna"]}, "wolf": _CLIMBER},
}
OPTIONS = {"swashbuckler": {"tone": "heroic"}}

ENTRIES = {
    "weapon": {
        "name": "Armbrust",
        "skill": "Bögen",
        "damage": 5,
        "ammunition": "Bolzen",
        "reload": 2,
        "poison": "Gift",
    },
    "armor": {"name": "Helm", "kind": "worn", "physical": 1, "price": 0},
    "item": {"name": "Trank", "count": 3, "use": {"heal": 3, "toxicity": 1, "detox": 1, "effects": {"shocked": 1}}},
    "creature": {"name": "Ratte"},
    "poison": {"name": "Gift", "toxicity": 2, "hours": 2},
}
_CURSE = {"name": SECRET_NAME, "secret": True, "rounds": 2, "changes": [{"on": "dice", "value": -1}]}
_WAVE = {
    "name": "Woge",
    "skills": ["Athletik"],
    "attribute": "gew",
    "damage": 2,
    "effects": {"custom": [{"name": "Nässe", "rounds": 3, "save": "Aus(Belastbarkeit)"}]},
    "upgrades": [{"name": "Mehr", "damage": 1}, {"name": "Milder", "heal": 1, "most": 1}],
}
_KIT = {
    "money": 20,
    "xp": 30,
    "armor": [MAIL],
    "spells": [_WAVE],
    "maneuvers": [{"name": "Wucht", "modifier": -1, "damage": 1, "effects": {"bleeding": 2}}],
    "weapons": [*FIGHTER["weapons"], ENTRIES["weapon"]],
    "items": [
        ENTRIES["item"],
        {"name": "Bolzen", "count": 9, "price": 1},
        {"name": "Phiole", "use": {"poison": "Gift"}},
    ],
}
_MORE_ENTRIES = {
    "drug": {"name": "Rauch", "kind": "mental", "level": 2, "carrier": "smoke"},
    "encounter": {"name": "Nest", "creatures": {"Ratte": 2}},
    "effect": {"name": "Segen", "seconds": 60, "changes": [{"on": "target", "value": 1}]},
}
_ORCS = {
    # Of the same names as the heroes' things, and unlike them.
    "items": [{"name": "Trank", "count": 9, "use": {"heal": 1}}],
    "weapons": [weapon | {"effects": {"custom": [_CURSE], "bleeding": 1}} for weapon in FIGHTER["weapons"]],
    "auto_defense": "unowned",
    "auto_next": "unowned",
}
# What a campaign adds to the cast.
GEAR = {
    "amyrith": [
        ("library.import", {category: [entry] for category, entry in (ENTRIES | _MORE_ENTRIES).items()}),
        *[("character.edit", {"id": id, "patch": _KIT}) for id in ("ikit", "talula")],
        ("character.edit", {"id": "orc", "patch": _KIT | _ORCS}),
        ("library.import", {"weapon": [{"name": "Dolch", "skill": "Dolche", "damage": 2, "price": 7}]}),
        ("character.put", {"id": "novice", "name": "Neu", "owners": ["anna"]}),
        ("stash.put", {"character": "talula", "name": "Bolzen", "count": 4, "money": 5}),
    ]
}


def seat(table, ruleset):
    for id, sheet in CASTS[ruleset].items():
        table.do("character.put", sheet | {"id": id, "name": id.title()})
    return table


def new_table(ruleset, language="de", seed="seed"):
    return seat(LocalTable(ruleset, language, OPTIONS.get(ruleset), seed), ruleset)


def equipped_table(ruleset, language="de", seed="seed"):
    table = new_table(ruleset, language, seed)
    for command, args in GEAR.get(ruleset, ()):
        table.do(command, args)
    return table
