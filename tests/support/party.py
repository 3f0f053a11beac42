"""A small cast for tests of the platform, whose subject is not the rules."""

from tests.support.local import LocalTable

FIGHTER = {
    "attributes": {"aus": 3, "gew": 4, "koer": 3, "int": 2, "wah": 2},
    "skills": {"Schwerter": 2},
    "weapons": [{"name": "Schwert", "skill": "Schwerter", "damage": "Kör+2"}],
}
"""14 TP and 9 LP."""
PARTY = [
    {"id": "ikit", "name": "Ikit", "owners": ["anna"], **FIGHTER},
    {"id": "talula", "name": "Talula", "owners": ["ben"], **FIGHTER},
    {"id": "troll", "name": "Troll", **FIGHTER},
    {"id": "lurker", "name": "Schleicher", "hidden": True, **FIGHTER},
]
CHECK = {"character": "ikit", "check": "Gew(Schwerter)"}
SCRATCH = {"target": "ikit", "amount": 1}


async def seat_party(wire):
    """Events 1 to 4."""
    for sheet in PARTY:
        await wire.do("character.put", sheet)


def local_party(**settings):
    table = LocalTable(**settings)
    for sheet in PARTY:
        table.do("character.put", sheet)
    return table


# Nobody is asked about a miss, and with these an attack does not miss.
SURE = {"modifier": 8, "bonus_dice": 20}
