"""Sheets and tables of the sizes that the benchmark compares."""

import random
from string import ascii_lowercase

from amyrith_service.rules.ids import id_for

from .ours import SHEET

SWORD = SHEET["weapons"][0]
WORDS = ["".join(random.Random(seed).choices(ascii_lowercase, k=6)) for seed in range(200)]


def prose(start, letters):
    """Words from a small vocabulary, so that it compresses about as a text does, and not to nothing."""
    return " ".join([start, *random.Random(start).choices(WORDS, k=letters // 5)])[: letters - 1] + "x"


def noise(seed, letters):
    """Text that hardly compresses."""
    return random.Random(seed).randbytes(letters // 2).hex()


def with_lists(skills, weapons, letters=12):
    """So many skills and weapons in all, with names of that length."""
    more_skills = {prose(f"F{number}", letters): 1 for number in range(skills - len(SHEET["skills"]))}
    more_weapons = [SWORD | {"name": prose(f"W{number}", letters)} for number in range(weapons - 1)]
    return SHEET | {"skills": SHEET["skills"] | more_skills, "weapons": [SWORD, *more_weapons]}


def items(count, letters=60):
    return [{"name": f"Ding {number}", "count": 2, "notes": prose(str(number), letters)} for number in range(count)]


def copies_of(name, count):
    """Items that all stem from the library's entry of that name."""
    return [{"name": f"{name} {number + 2}", "id": f"{id_for(name)}~0.{number}"} for number in range(count)]


def spells(count):
    return [{"name": f"Zauber {number}", "skills": ["Athletik"], "damage": 4, "cost": 1} for number in range(count)]


LARGE = with_lists(300, 50)
# About 70 KB, and with the items nearly all that one frame can carry.
BULKY = with_lists(300, 50, letters=195)
NEAR_THE_BOUNDS = BULKY | {"items": items(300, letters=450)}


async def put(wire, id, sheet=SHEET, **more):
    return await wire.do("character.put", sheet | {"id": id, "name": id} | more)


async def fill_table(gm, count, owners=("anna",)):
    """With 100 characters, nearly all the state that a table may have. Returns their ids."""
    ids = [f"c{number}" for number in range(count)]
    for id in ids:
        await put(gm, id, BULKY, owners=owners)
    return ids


async def open_items(gm, players, count):
    """Each player gets a character, and `count` attacks and extended checks wait for them."""
    for name in ("ork", "bystander"):
        await put(gm, name)
    for user in players:
        await put(gm, user, owners=[user])
    for number in range(count):
        user = players[number % len(players)]
        if number % 9 < 5:
            attack = {"attacker": "ork", "target": user, "weapon": SWORD["name"]}
            assert (await gm.do("attack", attack, dice=[2, 2, 2]))["prompts"]
        else:
            await gm.do("extended.start", {"character": user, "check": "Gew(Athletik)", "goal": 100}, dice=[12, 12])


BANDIT = {
    "attributes": {"aus": 2, "gew": 3, "koer": 2, "int": 2, "wah": 2},
    "skills": {"Schwerter": 1},
    "weapons": [{"name": "Langschwert", "skill": "Schwerter", "damage": 4, "effects": {"bleeding": 1}}],
}


async def seat_fighters(gm, heroes, foes):
    """Unhurt, and they defend themselves. Returns the arguments of `forecast`."""
    sides = {"heroes": [f"hero{n}" for n in range(heroes)], "foes": [f"foe{n}" for n in range(foes)]}
    for ids, sheet in zip(sides.values(), (SHEET, BANDIT), strict=True):
        for id in ids:
            await gm.ask("character.remove", {"id": id})
            await gm.do("character.put", {"id": id, "name": id, "auto_defense": "best"} | sheet)
    return sides
