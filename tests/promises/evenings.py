"""An evening of each ruleset: what is played before the data is recorded, and what is played on afterwards.

These are the evenings of the newest recording. In a step, `seq` and `pending` name an earlier step by its id.
"""

from dataclasses import dataclass, field


def step(id, name, args, **more):
    return {"type": "command", "id": id, "name": name, "args": args} | {k.rstrip("_"): v for k, v in more.items()}


def resolved(frame, answers):
    """The step as a client sends it, given the answers so far by id."""
    args = dict(frame["args"])
    if args.get("seq") in answers:
        args["seq"] = answers[args["seq"]]["seq"]
    if args.get("pending") in answers:
        args["pending"] = answers[args["pending"]]["result"]["pending"]
    if frame["name"] in ("combat.next", "combat.back"):
        results = [answer.get("result", {}) for answer in answers.values()]
        last = next(result for result in reversed(results) if "turn" in result)
        args["from"] = {"round": last["round"], "who": last["turn"]["who"]["id"], "step": last["turn"]["step"]}
    return frame | {"args": args}


@dataclass
class Evening:
    """`afterwards` enters all its dice, so that it comes out the same each time."""

    options: dict
    before: list
    afterwards: list
    undo: str
    """The id of an old event that nothing has built on."""
    answer: dict = field(default_factory=dict)
    """The command that answers the open prompt, and how its button begins."""
    waiting: list = field(default_factory=list)
    """What is sent in Foundry while the service is away."""


_FIGHTER = {
    "attributes": {"aus": 3, "gew": 4, "koer": 3, "int": 2, "wah": 2},
    "skills": {"Schwerter": 2, "Ausweichen": 1},
    "armor": [{"name": "Lederwams", "kind": "worn", "physical": 1, "thermal": 1}],
    "weapons": [{"name": "Schwert", "skill": "Schwerter", "damage": "Kör+2", "effects": {"bleeding": 2}}],
}
_TOUGH = _FIGHTER | {"attributes": _FIGHTER["attributes"] | {"aus": 10}}
_SWORDS = {"character": "ikit", "check": "Gew(Schwerter)"}
_BRAWL = {"combat": "brawl"}
_DRUG = {"name": "Traumharz", "kind": "mental", "level": 2, "carrier": "resin"}
_CURSE = {"name": "Blutdurst", "secret": True, "rounds": 3, "changes": [{"on": "dice", "value": -1}]}
_DAGGER = {"name": "Dolch", "skill": "Schwerter", "damage": 3}
_LIBRARY = {
    "weapon": [
        {"name": "Armbrust", "skill": "Bögen", "damage": 4, "ammunition": "Bolzen", "reload": 2, "ranged": True},
        _DAGGER,
        {"name": "Seelenfresser", "skill": "Schwerter", "damage": 2, "effects": {"custom": [_CURSE]}},
    ],
    "armor": [{"name": "Helm", "kind": "worn", "physical": 1, "notes": "Verbeult"}],
    "item": [
        {"name": "Bolzen"},
        {"name": "Heiltrank", "use": {"heal": 3}},
        {"name": "Giftfläschchen", "use": {"poison": "Nachtschatten", "doses": 2}},
    ],
    "poison": [{"name": "Nachtschatten", "toxicity": 1, "hours": 3}],
    "drug": [_DRUG],
    "effect": [{"name": "Segen", "seconds": 7200, "changes": [{"on": "target", "value": 1}]}],
    "talent": [{"name": "Zäh", "changes": [{"on": "capacity", "value": 1}]}],
    "spell": [{"name": "Funke", "skills": ["Schwerter"], "damage": 2}],
    "maneuver": [{"name": "Wuchtschlag", "modifier": -1, "damage": 2}],
    "creature": [{"name": "Räuber", "attributes": {"aus": 2}, "weapons": [_DAGGER]}],
}
_GEAR = [
    ("ikit", "weapon", "Armbrust", 1),
    ("ikit", "item", "Bolzen", 12),
    ("ikit", "item", "Heiltrank", 4),
    ("talula", "weapon", "Dolch", 2),
    ("talula", "weapon", "Seelenfresser", 1),
    ("talula", "armor", "Helm", 1),
    ("talula", "item", "Giftfläschchen", 2),
    ("talula", "talent", "Zäh", 1),
    ("talula", "spell", "Funke", 1),
    ("talula", "maneuver", "Wuchtschlag", 1),
]
_SHOT = {"attacker": "ikit", "target": "troll", "weapon": "Armbrust", "defense": "none"}


def _turns(*ids):
    return [step(id, "combat.next", _BRAWL) for id in ids]


_AMYRITH = Evening(
    {"player_dice": True},
    [
        step("ikit", "character.put", {"id": "ikit", "name": "Ikit", "owners": ["anna"], **_TOUGH}),
        step("troll", "character.put", {"id": "troll", "name": "Höhlentroll", **_TOUGH}),
        step("lurker", "character.put", {"id": "lurker", "name": "Schleicher", "hidden": True, **_FIGHTER}),
        step("talula", "character.put", {"id": "talula", "name": "Talula", "owners": ["anna"], **_FIGHTER}),
        step("trader", "character.put", {"id": "trader", "name": "Händlerin", **_FIGHTER}),
        step("clock", "time.set", {"seconds": 3600}),
        step("aside", "money.add", {"character": "trader", "amount": 7}),
        step("roll", "check", _SWORDS, as_="anna"),
        step("reveal", "dice.reveal", {}),
        step("blind", "check", _SWORDS, visibility="blind"),
        step("open", "check", _SWORDS),
        step("library", "library.import", _LIBRARY),
        *[
            step(f"gear-{index}", "gear.add", {"character": who, "category": category, "name": name, "count": count})
            for index, (who, category, name, count) in enumerate(_GEAR)
        ],
        step("spawn", "character.spawn", {"creature": "Räuber", "ids": ["bandit"], "hidden": True}),
        step("coat", "gear.use", {"character": "talula", "name": "Giftfläschchen", "weapon": "Dolch 2"}, as_="anna"),
        step("share", "gear.give", {"character": "ikit", "to": "talula", "name": "Heiltrank", "count": 1}),
        step("purse", "money.add", {"character": "ikit", "amount": 30}),
        step("xp", "xp.award", {"characters": ["ikit", "talula"], "amount": 10}),
        step("advance", "character.advance", {"character": "talula", "skill": "Ausweichen", "cost": 4}),
        step("note", "character.edit", {"id": "ikit", "patch": {"notes": "Schuldet Talula ein Bier"}}, as_="anna"),
        step("bless", "effect.add", {"targets": ["talula"], "effect": "Segen"}),
        step("hex", "effect.add", {"targets": ["talula"], "effect": {"name": "Böser Blick", "secret": True}}),
        step("fog", "scene.set", {"weather": "mist"}),
        step("climb", "extended.start", {"character": "talula", "check": "Gew(Schwerter)", "goal": 20}),
        step("poison", "poison", {"target": "talula", "toxicity": 2, "name": "Natterngift", "level": 1, "hours": 5}),
        step("drug", "drug.use", {"character": "talula", **_DRUG}),
        step("oops", "damage", {"target": "talula", "amount": 2}),
        step("undo-oops", "undo", {"seq": "oops"}),
        step("wrong", "damage", {"target": "talula", "amount": 6}),
        step("astray", "damage", {"target": "troll", "amount": 3}),
        step(
            "fight", "combat.start", _BRAWL | {"characters": ["ikit", "troll"], "initiative": {"ikit": 9, "troll": 8}}
        ),
        step("shot", "attack", _SHOT | {"defense": None}, dice=[2, 9, 9, 9], as_="anna"),
        step("shot-lands", "defend", {"pending": "shot", "defense": "none"}),
        step("cut", "damage", {"target": "ikit", "amount": 6, "effects": {"bleeding": 4}}),
        step("daze", "status.set", {"character": "troll", "status": "frostbitten", "value": 1}),
        *_turns("turn-1", "turn-2", "turn-3", "round-2"),
        step("retraction", "retract", {"seq": "wrong"}),
        step("correction", "retract", {"seq": "astray", "instead": {"target": "talula", "amount": 4}}),
        *_turns("turn-4", "turn-5", "turn-6", "round-3"),
        step("back", "combat.back", _BRAWL),
        *_turns("round-3-again", "turn-7"),
        step("slip", "damage", {"target": "lurker", "amount": 5}),
        step("swing", "attack", {"attacker": "troll", "target": "ikit", "weapon": "Schwert"}, dice=[2, 2, 9]),
    ],
    [
        *_turns("turn-8", "turn-9", "round-4"),
        step("drink", "gear.use", {"character": "ikit", "name": "Heiltrank"}),
        step("hand-on", "gear.give", {"character": "talula", "to": "troll", "name": "Seelenfresser"}),
        step("end", "combat.end", _BRAWL),
        step("again", "attack", _SHOT, dice=[2, 9, 9, 9]),
        step("stab", "attack", _SHOT | {"attacker": "talula", "weapon": "Dolch 2"}, dice=[2, 9, 9, 9]),
        step(
            "curse",
            "attack",
            _SHOT | {"attacker": "troll", "target": "trader", "weapon": "Seelenfresser"},
            dice=[2] * 4,
        ),
    ],
    undo="slip",
    answer={"name": "defend", "args": {"defense": "none"}, "button": "Keine Abwehr"},
    waiting=[
        step("queued", "damage", {"target": "talula", "amount": 1}, as_="anna"),
        step("queued-blind", "damage", {"target": "troll", "amount": 3}, visibility="blind"),
    ],
)

_DUELLIST = {"attributes": {"Geschick": 4}, "skills": {"Fechten": 2, "Pistole": 3}, "defense": 3}
_FENCING = {"character": "isabeau", "skill": "Fechten", "difficulty": 2}
_DUEL = {"combat": "duel", "characters": ["isabeau", "rocard"]}
_LUNGE = {"attacker": "isabeau", "target": "rocard", "skill": "Fechten", "maneuver": "Finte"}
_SWASHBUCKLER = Evening(
    {"tone": "heroic"},
    [
        step("isabeau", "character.put", {"id": "isabeau", "name": "Isabeau", "owners": ["anna"], **_DUELLIST}),
        step("rocard", "character.put", {"id": "rocard", "name": "Rocard", **_DUELLIST}),
        step("crow", "character.put", {"id": "crow", "name": "Krähe", "defense": 7, "ship": {"cannons": 5}}),
        step("trader", "character.put", {"id": "trader", "name": "Wirtin", **_DUELLIST}),
        step("guard", "character.put", {"id": "guard", "name": "Torwache", **_DUELLIST}),
        step("aside", "character.set", {"character": "trader", "drama": 1}),
        step("library", "library.put", {"category": "creature", "entries": [{"name": "Gardist", **_DUELLIST}]}),
        step("spawn", "character.spawn", {"creature": "Gardist", "ids": ["guardsman"]}),
        step("roll", "check", _FENCING, as_="anna"),
        step("reveal", "dice.reveal", {}),
        step("blind", "check", _FENCING, visibility="blind"),
        step("open", "check", _FENCING),
        step("drama", "character.set", {"character": "isabeau", "drama": 2}),
        step("oops", "character.set", {"character": "rocard", "drama": 3}),
        step("undo-oops", "undo", {"seq": "oops"}),
        step("wrong", "character.set", {"character": "rocard", "drama": 1}),
        step("astray", "shoot", {"attacker": "isabeau", "target": "guard", "skill": "Pistole"}, dice=[2] * 5),
        step("round-1", "combat.round", {**_DUEL, "round": 1}),
        step("cut", "attack", _LUNGE, dice=[9, 9, 9, 9]),
        step("shot", "shoot", {"attacker": "rocard", "target": "isabeau", "skill": "Pistole"}, dice=[9] * 5),
        step("round-2", "combat.round", {**_DUEL, "round": 2}),
        step("retraction", "retract", {"seq": "wrong"}),
        step("correction", "retract", {"seq": "astray", "instead": {"target": "rocard"}}),
        step("back", "combat.round", {**_DUEL, "round": 1, "from": 2}),
        step("round-2-again", "combat.round", {**_DUEL, "round": 2, "from": 1}),
        step("slip", "character.set", {"character": "crow", "defense": 4}),
        step("swing", "attack", {**_LUNGE, "bank": "ask"}, dice=[10, 9, 9, 1]),
    ],
    [step("round-3", "combat.round", {**_DUEL, "round": 3}), step("end", "combat.end", {"combat": "duel"})],
    undo="slip",
    answer={"name": "attack.bank", "args": {"bank": 1}, "button": "1 Zehn aufsparen"},
    waiting=[step("queued", "character.set", {"character": "trader", "defense": 2})],
)

_THIEF = {"attributes": {"Geschick": 4}, "skills": {"Schlösser knacken": 2}}
_PICKING = {"character": "mira", "attribute": "Geschick", "skill": "Schlösser knacken", "difficulty": 9}
_THRESHOLD = Evening(
    {},
    [
        step("mira", "character.put", {"id": "mira", "name": "Mira", "owners": ["anna"], **_THIEF}),
        step("guard", "character.put", {"id": "guard", "name": "Wächter", **_THIEF}),
        step("trader", "character.put", {"id": "trader", "name": "Hehlerin", **_THIEF}),
        step("aside", "character.edit", {"id": "trader", "patch": {"skills": {"Feilschen": 3}}}),
        step("library", "library.put", {"category": "creature", "entries": [{"name": "Hund", **_THIEF}]}),
        step("spawn", "character.spawn", {"creature": "Hund", "ids": ["dog"]}),
        step("oops", "character.edit", {"id": "mira", "patch": {"attributes": {"Geschick": 1}}}),
        step("undo-oops", "undo", {"seq": "oops"}),
        step("wrong", "character.edit", {"id": "mira", "patch": {"skills": {"Reiten": 1}}}),
        step("roll", "check", _PICKING, as_="anna"),
        step("reveal", "dice.reveal", {}),
        step("blind", "check", _PICKING, visibility="blind"),
        step("open", "check", _PICKING),
        step("retraction", "retract", {"seq": "wrong"}),
        step("slip", "character.put", {"id": "guard", "name": "Wächterin", "attributes": {"Stärke": 5}}),
    ],
    [step("lock", "check", _PICKING, dice=[7, 6, 10, 1])],
    undo="slip",
)

EVENINGS = {"amyrith": _AMYRITH, "swashbuckler": _SWASHBUCKLER, "threshold": _THRESHOLD}
