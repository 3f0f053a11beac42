"""Two duellists and two ships."""

from tests.support.local import LocalTable

SHEETS = {
    "anne": {
        "owners": ["anna"],
        "attributes": {"Geschick": 3},
        "skills": {"Fechten": 1, "Pistole": 3, "Schiff Steuern": 1},
        "defense": 2,
    },
    "count": {"skills": {"Fechten": 1, "Athletik": 1}, "defense": 2},
    "sloop": {"owners": ["anna"], "defense": 3, "ship": {"cannons": 2, "crew": 2, "equipment": 1, "gunwale": 4}},
    "brig": {"defense": 4, "ship": {"cannons": 3, "crew": 1, "equipment": 5, "gunwale": 1}},
}
FEINT = {"attacker": "anne", "target": "count", "skill": "Fechten", "maneuver": "Finte"}
SHOT = {"attacker": "anne", "target": "count", "skill": "Pistole"}
FENCING = {"character": "anne", "skill": "Fechten", "difficulty": 2}


def new_table(language="de", **options):
    table = LocalTable("swashbuckler", language, options)
    for id in SHEETS:
        edit(table, id)
    return table


def edit(table, id, **changes):
    return table.do("character.put", SHEETS[id] | changes, id=id, name=id.title())


def defense(table, id="count"):
    return table.view(id)["defense"]["value"]


def report(table, round, characters=("anne", "count")):
    return table.do("combat.round", combat="duel", round=round, characters=characters)
