"""Every kind of secret, each with a marked word, and the search for those words."""

import json
import re

from tests.campaign.campaign import Campaign

MARK = "Xyzzy"
# Those that show, move or set off what carries a secret.
COMMANDS = ["attack", "defend", "cast", "cast.upgrade", "cure", "effect.remove", "odds.attack", "odds.cast"]
COMMANDS += ["gear.use", "gear.give", "gear.loot", "gear.add", "gear.remove", "gear.renew", "character.edit"]
COMMANDS += ["stash", "stash.loot", "stash.put", "stash.take", "shop", "gear.buy", "gear.sell"]
COMMANDS += ["time.pass", "rest", "combat.start", "combat.next", "combat.round", "retract", "log"]
COMMANDS += ["character.duplicate", "character.spawn", "library.save", "library.list", "library.search"]
COMMANDS += ["stash.put", "stash.take", "stash.loot", "stash.restore", "gear.buy", "gear.sell", "act"]
COMMANDS += ["encounter.place", "encounter.start", "character.advance"]


def _effect(carrier):
    harm = {"changes": [{"on": "dice", "value": -1}, {"on": "physical", "value": 1}], "save": "Wil"}
    return {"name": f"{MARK} {carrier}", "secret": True, "rounds": 3, "tick": {"every": "round", "loss": 1}} | harm


def _carrying(carrier):
    return {"effects": {"custom": [_effect(carrier)]}}


POISON = {"name": f"{MARK} poison", "secret": True, "toxicity": 3, "hours": 2, "checks": 1}
DRUG = {"name": f"{MARK} drug", "secret": True, "kind": "mental", "level": 2, "carrier": "smoke"}
THINGS = {
    "weapon": {"name": "Dorn", "skill": "Schwerter", "damage": 2, "poison": POISON["name"], "doses": 2, "price": 1}
    | _carrying("weapon"),
    "item": {
        "name": "Apfel",
        "count": 9,
        "price": 1,
        "use": {"drug": DRUG["name"], "cures": POISON["name"], **_carrying("item")},
    },
    "spell": {"name": "Hauch", "skills": ["Athletik"], "attribute": "gew", "upgrades": [{"name": "Mehr", "rounds": 1}]}
    | _carrying("spell"),
    "maneuver": {"name": "Kniff", **_carrying("maneuver")},
    "talent": {"name": f"{MARK} talent", "secret": True, "changes": [{"on": "damage", "value": 1}]}
    | {"tick": {"every": "hour", "loss": 1}},
}
CREATURE = {"name": "Natter", **{f"{category}s": [thing] for category, thing in THINGS.items()}}
KINDS = {"poison", "drug", "weapon", "item", "spell", "maneuver", "talent", "effect", "entry", "blind"}


def planting(ids):
    """The GM's commands, with their visibility, that put each kind on these characters and into the library."""
    entries = {category: [thing] for category, thing in THINGS.items()}
    entries["armor"] = [{"name": "Mantel", "kind": "worn", "secret": True, "price": 1, "notes": f"{MARK} entry"}]
    entries |= {"poison": [POISON], "drug": [DRUG], "effect": [_effect("effect")], "creature": [CREATURE]}
    entries["encounter"] = [{"name": f"{MARK} entry", "creatures": {CREATURE["name"]: 1}}]
    entries["species"] = [{"name": "Echse", "talents": [THINGS["talent"]]}]
    yield "library.import", entries, "public"
    for id in ids:
        for category, thing in THINGS.items():
            yield "gear.add", {"character": id, "category": category, "name": thing["name"]}, "public"
        yield "stash.put", {"character": id, "name": THINGS["item"]["name"], "count": 1}, "public"
        yield "effect.add", {"targets": [id], "effect": f"{MARK} effect"}, "public"
        yield "drug.use", {"character": id, "name": DRUG["name"]}, "public"
        yield "poison", {"target": id, "name": POISON["name"], "toxicity": 1}, "public"
        yield "poison", {"target": id, "name": f"{MARK} blind", "toxicity": 1, "hours": 9}, "blind"
    for id in ids[:1]:
        yield "danger", {"targets": [id], "text": f"Gift {POISON['name']}; Effekt {MARK} effect"}, "public"


def secret_campaign(seed, invariants=(), commands=None):
    campaign = Campaign("amyrith", seed, invariants, commands=commands)
    for command, args, visibility in planting(["ikit", "talula", "orc"]):
        assert campaign.send(command, args, visibility=visibility).event, command
    # Taking the planting back would make a secret an open one.
    campaign.mover.first = len(campaign.table.log) + 1
    return campaign


def kinds_in(value):
    return set(re.findall(rf"{MARK}\W*(\w*)", value if isinstance(value, str) else json.dumps(value), re.IGNORECASE))


def for_documents(frame):
    """What the writer puts into Foundry of a GM's frame."""
    views = [view and view | {"secret": None} for view in frame.get("characters", {}).values()]
    cards = [card for card in frame.get("cards", ()) if not card.get("secret")]
    return [views, cards, frame.get("prompts"), frame.get("public")]


def ask_everything(campaign, user, tries=4):
    """Send each query that players may send, windows included, and return those that were answered."""
    queries = [name for name, spec in campaign.table.engine.commands.items() if spec.query and not spec.gm_only]
    return {name for name in queries for _ in range(tries) if campaign.attempt(name, user).answer}
