"""Random but seeded play that uses every command.

A file `moves_<feature>.py` adds its own with `moves(brawl, one, other, snapshot)`: a list of (command, arguments).
"""

import json
import random
from importlib import import_module
from pathlib import Path

from amyrith_service.rulesets.amyrith.rules.statuses.status_table import HIT_STATUSES, STATUSES
from tests.rulesets.amyrith.cast import DAY, FIGHTER, HOUR, MAIL, WEEK

IDS = ["ikit", "talula", "orc"]
COUNTED = [id for id in HIT_STATUSES if id != "crippled"]
MORE_MOVES = [
    import_module(f"tests.rulesets.amyrith.{path.stem}").moves
    for path in sorted(Path(__file__).parent.glob("moves_*.py"))
]


class Brawl:
    def __init__(self, table, seed, wanted=()):
        """The commands that are `wanted` are tried more often."""
        self.wanted = wanted
        self.table = table
        self.random = random.Random(seed)

    def move(self):
        """A command's name and arguments. It may well be refused."""
        pick, number = self.random.choice, self.random.randint
        snapshot = self.table.snapshot()
        one, other = self.random.sample(IDS, 2)
        check = f"{pick(['Gew', 'Wah', 'Aus', 'Wil'])}({pick(['Athletik', 'Reiten', ''])}{number(-5, 5):+})"
        sides = [{"character": id, "check": check} for id in (one, other)]
        care = {"healer": one, "target": other}
        defense = pick(["none", {"kind": "dodge"}, {"kind": "parry", "check": "Gew(Schwerter)"}])
        strike = {"attacker": one, "target": other, "weapon": pick(["Schwert", "Bogen"])}
        pending = {"pending": pick(list(snapshot["prompts"]) or ["0"])}
        item = {"id": pick(list(snapshot["items"]) or [":0"]).partition(":")[2] or "0"}
        combat, clock = next(iter(snapshot["clocks"]["combats"].items()), (f"c{len(self.table.log)}", {"round": 0}))
        drug = {"name": pick("AB"), "kind": pick(["physical", "mental"]), "carrier": pick(["powder", "resin"])}
        ailment = {"name": pick("AB"), "kind": pick(["poison", "disease"]), "hours": pick([None, 0.5, 3, 40])}
        tracker = {"combat": combat, "round": max(clock["round"] + pick([-1, 1, 1, 2]), 1), "characters": [one, other]}
        jump = pick([-50, 5, 7, 60, HOUR, DAY, WEEK])
        moves = [
            *[("damage", self.blow() | {"target": one, "amount": number(0, 9)})] * 4,
            *[("combat.round", tracker)] * 3,
            *[("time.set", {"seconds": (snapshot["clocks"]["time"] or 0) + jump})] * 2,
            *[("character.set", {"character": one, "lp": number(-1, 6), "tp": number(0, 9), "load": number(0, 4)})] * 2,
            *[("check", sides[0])] * 5,
            *[("attack", strike), ("defend", pending | {"defense": defense})] * 2,
            ("combat.end", {"combat": combat}),
            ("character.put", self.sheet(one)),
            ("character.restore", {"id": one, "view": snapshot["characters"][one]}),
            ("opposed", {"a": sides[0], "b": sides[1]}),
            ("extended.start", sides[0] | {"goal": pick([None, 3]), "tries": pick([None, 2])}),
            ("chase.start", {"quarry": sides[0], "pursuer": sides[1], "head_start": number(0, 2)}),
            *[(name, item) for name in ("extended.roll", "extended.end", "chase.roll", "chase.end")],
            ("scene.set", {"weather": pick(["clear", "fog"]), "light": pick(["day", "dusk"]), "extreme": jump > 60}),
            ("initiative", {"characters": IDS}),
            ("attack", strike | {"defense": defense}),
            *[(name, pending) for name in ("attack.cancel", "damage.apply")],
            ("armor.choose", {"character": one, "worn": pick([None, "Kettenhemd"])}),
            ("loss", {"target": one, "amount": number(0, 9)}),
            ("exhaust", {"character": one, "amount": number(0, 9)}),
            ("fall", {"character": one, "meters": number(0, 17) / 2, "skill": pick([None, "Athletik"])}),
            ("fall", {"character": one, "meters": 6, "ground": pick(["hay", "water"])}),
            ("heal", care | {"amount": number(2, 12), "to_crippled": 2, "pool": pick(["auto", "tp", "lp"])}),
            *[(name, care) for name in ("stabilize", "treat", "detox.other", "cure")],
            ("status.set", {"character": one, "status": pick(list(STATUSES)), "value": number(1, 4)}),
            ("status.clear", {"character": one, "status": pick([*snapshot["characters"][one]["statuses"], "prone"])}),
            ("poison", ailment | {"target": one, "toxicity": number(0, 4), "attributes": {"gew": 1}, "checks": 1}),
            ("detox.self", {"character": one}),
            ("detox.remedy", {"target": one, "amount": number(0, 3), "cures": pick([None, "A"])}),
            ("drug.use", drug | {"character": one, "level": number(0, 4)}),
            ("addiction.set", {"character": one, drug["kind"]: number(0, 12)}),
            ("addiction.assess", {"character": one, "target": other}),
            ("rest", {"characters": [one, other], "hours": pick([0.5, 2, 9]), "treated": [one]}),
            ("time.preview", {"hours": 2}),
            ("odds", sides[0]),
            ("odds.opposed", {"a": sides[0], "b": sides[1]}),
            ("odds.attack", strike),
        ]
        last = self.table.log[-1]
        if last.name in ("check", "support") and pick([False, True, True]):
            rolled = json.loads(bytes(last.args))["character"]
            if last.name == "support":
                return "reroll", {"character": rolled, "positions": [number(1, 2)]}
            return "support", {"helper": one, "character": rolled}
        if last.name == "poison" and pick([False, True]):
            return "cure", {"healer": one, "target": json.loads(bytes(last.args))["target"]}
        for more in MORE_MOVES:
            moves += more(self, one, other, snapshot)
        return pick(pick([moves, [move for move in moves if move[0] in self.wanted] or moves]))

    def blow(self):
        pick, number = self.random.choice, self.random.randint
        effects = {name: number(1, 3) for name in self.random.sample(COUNTED, number(0, 3))}
        effects |= pick([{}, {}, {"crippled": {"koer": 1, "gew": number(0, 2)}}])
        kind = {"type": pick([None, "physical", "toxic"]), "element": pick([None, "cold", "fire", "lightning"])}
        return kind | {"effects": effects, "toxicity": pick([0, 0, 1, 4]), "penetration": number(0, 2)}

    def sheet(self, id):
        pick, number = self.random.choice, self.random.randint
        sheet = FIGHTER | {"id": id, "name": id.title(), "owners": self.table.view(id)["owners"]}
        return sheet | {
            "attributes": FIGHTER["attributes"] | {"aus": number(2, 6), "gew": number(1, 6)},
            "armor": pick([[], [MAIL], [MAIL, {"name": "Schild", "kind": "magic", "thermal": 2}]]),
            "weapons": [weapon | self.blow() for weapon in FIGHTER["weapons"]],
            "weaknesses": pick([[], [{"element": "fire"}]]),
            "social": pick([False, True]),
            "hidden": id == "orc" and pick([False, True]),
        }
