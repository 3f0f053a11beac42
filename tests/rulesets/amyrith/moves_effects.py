"""Effects, spells, manoeuvres and the other ways to let time pass, for the random fights."""

from typing import get_args

from amyrith_service.rulesets.amyrith.rules.character.changes import OF_ROLLS, RollKind, Subject
from amyrith_service.rulesets.amyrith.rules.statuses.status_table import Avoidable

SECRET_NAME = "Fluch"


def change(brawl):
    pick = brawl.random.choice
    on = pick([*get_args(Subject), *OF_ROLLS * 3, "capacity", "physical"])
    narrowed = [{}, {"attribute": "gew"}, {"skill": "Athletik"}, {"roll": pick(get_args(RollKind))}]
    return {"on": on, "value": pick([-3, -1, 1, 2])} | (pick(narrowed) if on in OF_ROLLS else {})


def talent(brawl, name):
    pick = brawl.random.choice
    tick = {"every": pick(["round", "hour"]), pick(["damage", "loss", "heal", "heal"]): 1}
    return {"name": name, "changes": [change(brawl), change(brawl)], "tick": pick([None, tick])}


def effect(brawl):
    pick = brawl.random.choice
    lasts = pick([{}, {"rounds": pick([1, 3, 40])}, {"seconds": pick([9, 7200, 90_000])}])
    return talent(brawl, pick("XYZ")) | lasts | {"save": pick([None, None, "Aus(Belastbarkeit)", "Wil(-9)"])}


def moves(brawl, one, other, snapshot):
    pick, number = brawl.random.choice, brawl.random.randint
    spell = {"name": "Woge", "skills": ["Athletik"], "attribute": "gew", "cost": 1, "damage": pick([0, 3])}
    spell |= {"heal": pick([0, 2]), "resist": pick([None, "Gew(Ausweichen)"]), "effects": {"custom": [effect(brawl)]}}
    spell["upgrades"] = [{"name": "Mehr", "damage": 1}, {"name": "Milder", "heal": 1, "most": 1}]
    gifted = brawl.sheet(one) | {
        "spells": [spell],
        "maneuvers": [{"name": "Wucht", "modifier": -1, "damage": number(-9, 3), "effects": {"bleeding": 1}}],
        "talents": pick([[], [talent(brawl, "Gabe") | {"tick": pick([None, {"every": "hour", "heal": 1}])}]]),
        "resistances": pick([[], [{"type": "toxic", "factor": 0}, {"element": "fire"}]]),
        "immune_to": brawl.random.sample(get_args(Avoidable), 2),
    }
    curse = {"custom": [{"name": SECRET_NAME, "secret": True, "rounds": 2, "changes": [{"on": "dice", "value": -1}]}]}
    gifted["weapons"] = [weapon | {"effects": curse} for weapon in gifted["weapons"]]
    view = snapshot["characters"][one]
    casting = {
        "character": one,
        "spell": "Woge",
        "targets": [one, other],
        "upgrades": pick(["ask", "ask", {"Mehr": 1}]),
    }
    asked = [id for id, prompt in snapshot["prompts"].items() if prompt["kind"] == "spell"]
    check = {"check": "Gew(Athletik) +1W", "bonus_dice": number(-5, 1)}
    sides = {"quarry": {"character": one} | check, "pursuer": {"character": other} | check}
    care, strike = {"healer": one, "target": other}, {"attacker": one, "target": other, "maneuver": "Wucht"}
    item = {"id": pick(list(snapshot["items"]) or [":0"]).partition(":")[2] or "0"}
    odds = [
        ("odds.cast", casting),
        ("odds.attack", strike),
        ("odds.check.group", {"characters": [one, other]} | check),
        ("odds.support", {"helper": one, "character": other}),
        ("odds.extended.start", {"character": one} | check),
        ("odds.chase.start", sides),
        ("odds.defend", {"pending": pick(list(snapshot["prompts"]) or ["0"]), "defense": {"kind": "dodge"}}),
        ("odds.fall", {"character": one, "meters": 2, "skill": "Athletik"}),
        *[(f"odds.{name}", item) for name in ("extended.roll", "chase.roll")],
        *[(f"odds.{name}", care) for name in ("stabilize", "treat", "detox.other", "cure")],
        *[(f"odds.{name}", {"character": one}) for name in ("detox.self", "addiction.assess")],
        ("effect.explain", {"effect": effect(brawl)}),
    ]
    return [
        *[("effect.add", {"targets": [one, other], "effect": effect(brawl)})] * 4,
        ("effect.add", {"targets": [one], "effect": effect(brawl) | {"name": SECRET_NAME, "secret": True}}),
        ("effect.remove", {"character": one, "name": pick([*view["effects"], SECRET_NAME])}),
        *[("cast", casting) if view["sheet"].get("spells") else ("character.put", gifted)] * 5,
        *[("cast.upgrade", {"pending": id, "upgrades": {"Mehr": 1}, "more": True}) for id in asked] * 8,
        ("attack", strike | {"weapon": pick(["Schwert", "unarmed"]), "defense": "none"}),
        ("check.group", {"characters": [one, other]} | check),
        ("support", {"helper": one, "character": other}),
        ("time.pass", {"span": pick([6, 50, 4000])}),
        ("time.play_out", {"characters": [one, other]}),
        ("rest", {"characters": [one], "hours": 3, "passed": True}),
        *brawl.random.sample(odds, 6),
    ]
