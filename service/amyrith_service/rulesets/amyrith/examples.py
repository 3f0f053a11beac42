"""Made-up characters, gear and substances for a first fight. None of these values is official."""

from typing import Any

Json = dict[str, Any]

_MARK = {"de": "Beispiel", "en": "example"}
_NOTE = {"de": "Beispiel, keine offiziellen Werte.", "en": "An example; its values are not official."}
_ENGLISH = {
    "Langschwert": "Longsword",
    "Dolch": "Dagger",
    "Streitkolben": "Mace",
    "Kurzbogen": "Shortbow",
    "Fackel": "Torch",
    "Biss": "Bite",
    "Lederwams": "Leather jerkin",
    "Kettenhemd": "Mail shirt",
    "Plattenpanzer": "Plate armour",
    "Dichtes Fell": "Thick fur",
    "Schutzzauber": "Ward",
    "Schwerter": "Swords",
    "Dolche": "Daggers",
    "Hiebwaffen": "Clubs",
    "Bögen": "Bows",
    "Raufen": "Brawling",
    "Ausweichen": "Dodge",
    "Athletik": "Athletics",
    "Schleichen": "Stealth",
    "Aufmerksamkeit": "Awareness",
    "Belastbarkeit": "Resilience",
    "Heilkunde Wunden": "Medicine Wounds",
    "Heilkunde Gift": "Medicine Poison",
    "Kör+1": "Strength+1",
    "Kör+2": "Strength+2",
    "Räuber": "Bandit",
    "Natterngift": "Adder venom",
    "Sumpffieber": "Swamp fever",
    "Pfeifenkraut": "Pipeweed",
    "Branntwein": "Brandy",
    "Traumharz": "Dream resin",
    "Segen": "Blessing",
    "Säure": "Acid",
    "Steinhaut": "Stoneskin",
    "Aus(Belastbarkeit)": "Endurance(Resilience)",
    "Gew(Ausweichen)": "Agility(Dodge)",
    "Dicke Haut": "Thick skin",
    "Adlerauge": "Eagle eye",
    "Trollblut": "Troll blood",
    "Wuchtschlag": "Power strike",
    "Finte": "Feint",
    "Ausholen": "Wind-up",
    "Volle Abwehr": "Full defence",
    "Feuerwoge": "Wave of fire",
    "Heilende Hand": "Healing hand",
    "Kampfzauber": "Battle magic",
    "Heilzauber": "Healing magic",
    "Verzauberung": "Enchantment",
    "Heißer": "Hotter",
    "Stärker": "Stronger",
    "Länger": "Longer",
    "Heiltrank": "Healing potion",
    "Proviant": "Provisions",
    "Seil": "Rope",
    "Menschen": "Humans",
    "Akrobatik": "Acrobatics",
    "Sportlichkeit": "Fitness",
    "Heilkunde Krankheiten": "Medicine Diseases",
    "Gifte heilen": "Cure Poison",
    "Drogen & Gifte": "Drugs & Poisons",
}

# Those that the rulebook names, each with the attribute that it is rolled with there; then those of the examples.
_SKILLS = {
    "Akrobatik": "rea",
    "Athletik": "gew",
    "Ausweichen": "gew",
    "Belastbarkeit": "aus",
    "Drogen & Gifte": "wah",
    "Gifte heilen": "aus",
    "Heilkunde Gift": "fin",
    "Heilkunde Krankheiten": "cha",
    "Heilkunde Wunden": "fin",
    "Sportlichkeit": "gew",
    "Aufmerksamkeit": "wah",
    "Raufen": "gew",
    "Schleichen": "gew",
}

_SWORD = {"name": "Langschwert", "skill": "Schwerter", "damage": "Kör+2", "effects": {"bleeding": 2}}
_DAGGER = {"name": "Dolch", "skill": "Dolche", "damage": "Kör+1", "penetration": 1}
_MACE = {"name": "Streitkolben", "skill": "Hiebwaffen", "damage": "Kör+2", "effects": {"stunned": 1}}
_BOW = {"name": "Kurzbogen", "skill": "Bögen", "damage": 5, "penetration": 1, "ranged": True}
_TORCH = {
    "name": "Fackel",
    "skill": "Hiebwaffen",
    "damage": 3,
    "type": "thermal",
    "element": "fire",
    "effects": {"burning": 2},
}
_BITE = {"name": "Biss", "skill": "Raufen", "damage": "Kör+2", "effects": {"bleeding": 2}}

_LEATHER = {"name": "Lederwams", "kind": "worn", "physical": 1, "thermal": 1}
_MAIL = {"name": "Kettenhemd", "kind": "worn", "physical": 3, "class": "medium", "encumbrance": 1}
_PLATE = {"name": "Plattenpanzer", "kind": "worn", "physical": 5, "thermal": 1, "class": "heavy", "encumbrance": 3}
_FUR = {"name": "Dichtes Fell", "kind": "natural", "physical": 1}
_WARD = {"name": "Schutzzauber", "kind": "magic", "physical": 1, "thermal": 2}

_BLESSING = {"name": "Segen", "rounds": 3, "changes": [{"on": "dice", "value": 1}]}
_ACID = {"name": "Säure", "rounds": 5, "tick": {"every": "round", "loss": 1}, "save": "Aus(Belastbarkeit)"}
_GUARD = {"name": "Volle Abwehr", "rounds": 1, "changes": [{"on": "dice", "roll": "defense", "value": 2}]}
_STONESKIN = {"name": "Steinhaut", "seconds": 3600, "icon": "shield", "changes": [{"on": "physical", "value": 2}]}

_POWER_STRIKE = {"name": "Wuchtschlag", "modifier": -2, "damage": 3}
_FIRE_WAVE = {
    "name": "Feuerwoge",
    "skills": ["Kampfzauber"],
    "cost": 3,
    "resist": "Gew(Ausweichen)",
    "damage": 4,
    "element": "fire",
    "upgrades": [{"name": "Heißer", "damage": 2, "most": 2}],
}
_HEALING_HAND = {
    "name": "Heilende Hand",
    "skills": ["Heilzauber"],
    "cost": 2,
    "heal": 4,
    "upgrades": [{"name": "Stärker", "heal": 2}],
}
_BLESS = {
    "name": "Segen",
    "skills": ["Verzauberung"],
    "cost": 1,
    "effects": {"custom": [_BLESSING]},
    "upgrades": [{"name": "Länger", "rounds": 2}],
}


def _attributes(*values: int) -> dict[str, int]:
    return dict(zip(("aus", "gew", "koer", "fin", "int", "wah", "cha", "bil"), values, strict=True))


_CHARACTERS: list[Json] = [
    {
        "id": "example-brenna",
        "name": "Brenna",
        "level": 2,
        "attributes": _attributes(4, 4, 4, 2, 2, 3, 3, 2),
        "skills": {"Schwerter": 3, "Hiebwaffen": 1, "Ausweichen": 1, "Athletik": 2, "Belastbarkeit": 2},
        "weapons": [_SWORD, _TORCH],
        "armor": [_MAIL],
        "social": True,
    },
    {
        "id": "example-joren",
        "name": "Joren",
        "level": 2,
        "attributes": _attributes(3, 5, 2, 4, 3, 4, 2, 3),
        "skills": {"Bögen": 3, "Dolche": 1, "Ausweichen": 2, "Athletik": 1, "Heilkunde Wunden": 3, "Heilkunde Gift": 1},
        "weapons": [_BOW, _DAGGER],
        "armor": [_LEATHER],
    },
    {
        "id": "example-bandit",
        "name": "Räuber",
        "attributes": _attributes(3, 3, 3, 2, 2, 2, 2, 1),
        "skills": {"Hiebwaffen": 2, "Ausweichen": 1, "Schleichen": 2, "Belastbarkeit": 1},
        "weapons": [_MACE],
        "armor": [_LEATHER],
    },
    {
        "id": "example-wolf",
        "name": "Wolf",
        "attributes": _attributes(2, 4, 2, 1, 1, 5, 1, 1),
        "skills": {"Raufen": 2, "Ausweichen": 1, "Aufmerksamkeit": 3},
        "weapons": [_BITE],
        "armor": [_FUR],
        "dark_vision": True,
        "weaknesses": [{"element": "fire"}],
    },
]


def _translated(value: Any) -> Any:
    if isinstance(value, dict):
        return {_translated(key): _translated(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_translated(inner) for inner in value]
    return _ENGLISH.get(value, value)


def _in_both(*examples: Json) -> dict[str, list[Json]]:
    return {"de": list(examples), "en": _translated(list(examples))}


def noted(examples: dict[str, list[Json]]) -> dict[str, list[Json]]:
    """For the library. The notes say that it is an example, since the name stands on every card."""
    return {language: [each | {"notes": _NOTE[language]} for each in examples[language]] for language in examples}


CHARACTERS = {
    language: [sheet | {"name": f"{sheet['name']} ({_MARK[language]})", "auto_next": "always"} for sheet in sheets]
    for language, sheets in _in_both(*_CHARACTERS).items()
}
WEAPONS = _in_both(_SWORD, _DAGGER, _MACE, _BOW, _TORCH)
ARMOR = _in_both(_LEATHER, _MAIL, _PLATE, _FUR, _WARD)
ITEMS = _in_both(
    {"name": "Heiltrank", "use": {"heal": 4, "toxicity": 1}}, {"name": "Proviant", "count": 5}, {"name": "Seil"}
)
EFFECTS = _in_both(_BLESSING, _ACID, _STONESKIN)
TALENTS = _in_both(
    {"name": "Dicke Haut", "changes": [{"on": "physical", "value": 1}]},
    {"name": "Adlerauge", "changes": [{"on": "dice", "value": 1, "attribute": "wah"}]},
    {"name": "Trollblut", "tick": {"every": "round", "heal": 1}},
)
MANEUVERS = _in_both(
    _POWER_STRIKE,
    {"name": "Finte", "bonus_dice": 1, "damage": -1, "penetration": 1},
    {"name": "Ausholen", "ap": 2, "cost": 1, "damage": 4},
    {"name": "Volle Abwehr", "kind": "defense", "effects": {"custom": [_GUARD]}},
)
SPELLS = _in_both(_FIRE_WAVE, _HEALING_HAND, _BLESS)
POISONS = _in_both(
    {"name": "Natterngift", "toxicity": 4, "hours": 3, "attributes": {"gew": 1}},
    {"name": "Sumpffieber", "kind": "disease", "toxicity": 4, "level": 2, "hours": 72, "checks": 1},
)
DRUGS = _in_both(
    {"name": "Pfeifenkraut", "kind": "mental", "level": 1, "carrier": "smoke"},
    {"name": "Branntwein", "kind": "physical", "level": 2, "carrier": "alcohol", "toxicity": 1},
    {"name": "Traumharz", "kind": "mental", "level": 3, "carrier": "resin"},
)
# The game's wiki names these species, but their values are not known to us.
SPECIES = _in_both(
    *(
        {"name": name}
        for name in ("Ajari", "Cairnaren", "Cualli", "Jarrgul", "Menschen", "Merine", "Murriten", "Varani")
    )
)
SKILLS = _in_both(*({"name": name, "attribute": attribute} for name, attribute in _SKILLS.items()))

_BY_CATEGORY = {
    "skill": SKILLS,
    "species": SPECIES,
    "weapon": WEAPONS,
    "armor": ARMOR,
    "item": ITEMS,
    "talent": TALENTS,
    "spell": SPELLS,
}
LIBRARY = {language: {id: each[language] for id, each in _BY_CATEGORY.items()} for language in _MARK}
"""What a new hero is offered on a fresh table, by language and category."""

_IDS = [character["id"] for character in _CHARACTERS]
FIGHT: list[tuple[str, Json]] = [
    ("time.set", {"seconds": 18 * 60 * 60}),
    ("scene.set", {"light": "dusk"}),
    ("combat.start", {"combat": "example", "characters": _IDS}),
]
