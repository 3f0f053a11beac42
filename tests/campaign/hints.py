"""What a schema cannot say: which values are likely to go through, and the form in which our clients send them."""

from copy import deepcopy

from tests.campaign.drawing import CHOICES, SHARES, WORDS, choices, finish

NEWCOMERS = ["twin", "rat"]
SHIPS = {"sloop", "brig"}
SECRET_NAME = "Fluch"
HOUR, DAY, WEEK = 3600, 86_400, 604_800

# How often a command is tried: by default 1, and 0.3 for a query.
WEIGHTS = {"combat.next": 8, "attack": 6, "character.edit": 5, "retract": 3, "gear.give": 3, "damage": 3, "check": 3}
WEIGHTS |= dict.fromkeys(
    ["combat.start", "combat.back", "combat.round", "gear.use", "gear.add", "cast", "act", "undo"], 2
)
WEIGHTS |= dict.fromkeys(["combat.end", "character.remove", "dice.reveal", "library.remove", "combat.leave"], 0.4)
WEIGHTS |= {"describe": 0.05, "log": 0.1, "recap": 0.1}

# What must happen before a command can succeed. These are tried more often together with it.
NEEDS = {
    "damage.apply": ["attack", "defend"],
    "reroll": ["check", "support"],
    "support": ["check"],
    "drama": ["character.set", "check"],
    "attack.bank": ["attack"],
    "cast.upgrade": ["cast"],
    "defend": ["attack"],
    "stabilize": ["character.set"],
    "gear.loot": ["character.set"],
    "combat.next": ["combat.start"],
    "encounter.start": ["encounter.place"],
    **{name: ["poison"] for name in ("cure", "detox.self", "detox.other")},
    **{f"{kind}.{step}": [f"{kind}.start"] for kind in ("chase", "extended") for step in ("roll", "end")},
}

SHARES |= dict.fromkeys(["weapon", "category", "targets", "characters", "check skill", "character.set lp"], 0.8)
SHARES |= dict.fromkeys(
    ["untrained", "gear.add name", "library.save name", "poison toxicity", "poison.each toxicity"], 0.9
)
SHARES |= dict.fromkeys(["character.spawn ids", "character.duplicate id", "cast upgrades", "attack bank"], 0.7)
SHARES |= dict.fromkeys(["stash.put name", "stash.take name", "rest hours", "rest.preview hours"], 0.9)
SHARES |= {"Correction target": 0.6, "Correction amount": 0.6}
SHARES |= {"gear.use weapon": 0.15, "character.spawn count": 0.1, "cast skill": 0.05}
SHARES |= {
    "id": 0.02,
    "skill_ids": 0,
    "keep": 0.05,
    "effect.add keep": 0.3,
    "time.preview span": 0.6,
    "table.configure options": 0.9,
}


def _fixed(keys, *values):
    CHOICES.update(dict.fromkeys(keys.split(", "), lambda _: values))


_fixed("check", "Gew(Athletik)", "Gew(Schwerter+2)", "Wah(Reiten-1)", "Aus(Belastbarkeit) +1W", "Wil")
_fixed("action", "move", "sprint", "stand", "lie", "cover", "other", "Finte")
_fixed("damage", "Kör+2", "Kör*2")
_fixed("character.spawn ids, character.duplicate id", *NEWCOMERS)
_fixed("owners", "anna", "ben")
_fixed("span, Effect seconds", 5, 6, 60, 4000, DAY, WEEK)
_fixed("hours", 0.5, 2, 9, 40)
_fixed("character.set lp", -2, -1, 0, 3, 9, 9)
_fixed("character.set tp", -2, 0, 3, 12)
_fixed("shop.set open", True, True, False)
_fixed("initiative", 0, 3, 7, 9, 12)
_fixed("bank", 0, 1, "ask")
_fixed("positions", 1, 2)
_fixed("upgrades key, Upgrade name", "Mehr", "Milder")
_fixed("effect", "Segen", "Mut: +1 Würfel Gew, 3 Runden")
_fixed("danger text", "Schaden 3 Feuer", "Gew(Athletik-2): Sturz 4 m; Gift Gift", "Wil: Effekt Segen")
_fixed("encounter.creatures text", "2 Ratte")
_fixed("ammunition", "Bolzen")
_fixed("poison name, poison.each name, cures, Weapon poison", "Gift", "Fieber")
_fixed("drug.use name", "Rauch")
_fixed("character.create character, character.plan character", "novice")
_fixed("species", "Varani")
_fixed("talent, CreateArgs talents", "Adlerauge", "Thick skin")
_fixed("CreateArgs weapons", "Dolch", "Armbrust")
_fixed("CreateArgs armor", "Helm")
_fixed("CreateArgs items", "Trank")
_fixed("Item name", "Trank", "Bolzen", "Seil")
_fixed("Weapon name", "Schwert", "Armbrust", "Dolch")


def _names(rows):
    return [row["name"] if isinstance(row, dict) else row for row in rows]


@choices("skill", "skills", "skills key")
def skills(draw):
    sheets = [view.get("sheet", {}) for view in draw.scene.state["characters"].values()]
    return list(draw.sheet.get("skills", ())) or [name for sheet in sheets for name in sheet.get("skills", ())]


@choices("attribute", "attributes key", "defense_attribute")
def attributes(draw):
    return list(draw.sheet.get("attributes", ["Geschick", "Stärke"]))


for _argument, _field in {"weapon": "weapons", "spell": "spells", "maneuver": "maneuvers", "worn": "armor"}.items():
    CHOICES[_argument] = lambda draw, field=_field: _names(draw.sheet.get(field, ()))


@choices("category")
def categories(draw):
    """For a character, those of which they carry something."""
    held = [id for id, category in draw.scene.categories.items() if draw.sheet.get(category.carried)]
    return held if held and draw.chance(0.9) else []


@choices(*(f"{command} name" for command in ["gear.give", "gear.remove", "gear.equip", "library.save", "stash.put"]))
def carried(draw):
    kinds = [kind for id, kind in draw.scene.categories.items() if draw.args.get("category", id) == id]
    return [name for kind in kinds for name in _names(draw.sheet.get(kind.carried, ()))]


@choices("stash.take name", "stash.remove name")
def stashed(draw):
    things = draw.scene.table.do("stash", user=draw.scene.user)["result"]["things"]
    return [thing["name"] for thing in things if draw.args.get("category") in (None, thing["category"])]


@choices("gear.sell name")
def for_sale(draw):
    return carried(draw) if "character" in draw.args else stashed(draw)


@choices("stash.loot targets")
def fallen(draw):
    views = draw.scene.state["characters"]
    return [id for id in draw.scene.characters if {"dead", "unconscious", "asleep"} & views[id]["statuses"].keys()]


@choices("gear.use name")
def usable(draw):
    return [item["name"] for item in draw.sheet.get("items", ()) if "use" in item]


@choices("library.remove name", "replaces", "formerly")
def entry_names(draw):
    return draw.scene.entry_names(draw.args.get("category"))


@choices("creature", "creatures key")
def creatures(draw):
    return draw.scene.entry_names("creature")


@choices("effect.remove name")
def running_effects(draw):
    return [*draw.actor.get("effects", ()), *draw.actor.get("secret", {}).get("effects", ())]


@choices("status.clear status")
def statuses(draw):
    return list(draw.actor.get("statuses", ()))


@choices("pending")
def prompts(draw):
    return list(draw.scene.state["prompts"])


@choices("RollOn id", "ItemArgs id")
def tasks(draw):
    kind = draw.command.split(".")[-2]
    return [key.partition(":")[2] for key in draw.scene.state["items"] if key.startswith(f"{kind}:")]


@finish("undo", "retract", "retract.preview")
def a_recent_event(draw, args):
    scene = draw.scene
    recent = [max(scene.seq - back, scene.first) for back in (0, 0, 0, 1, 2, 3, 5, 8, 13, draw.random.randrange(40))]
    correctable = [seq for seq in recent if seq <= scene.seq and "target" in scene.logged_args(seq)]
    args["seq"] = draw.pick(correctable if "instead" in args and correctable else recent)


@choices("BoardArgs attacker", "BoardArgs target", "SteerArgs ship")
def ships(draw):
    return [draw.character(SHIPS)]


@choices("attacker", "target", "character", "captain")
def people(draw):
    return [draw.character(set(draw.scene.characters) - SHIPS)] if draw.chance(0.9) else []


@choices("SupportArgs character")
def last_rollers(draw):
    rolled = [draw.scene.logged_args(seq) for seq in range(max(draw.scene.seq - 9, 1), draw.scene.seq + 1)]
    return [args["character"] for args in rolled if "check" in args and args.get("character") in draw.scene.characters]


@choices("initiative key")
def fighters(draw):
    return draw.named


@choices("combat")
def combats(draw):
    running = list(draw.scene.state["clocks"]["combats"])
    starts = draw.command in ("combat.start", "combat.round") and draw.chance(0.15)
    return [f"c{draw.scene.seq}"] if starts or not running else running


@finish("combat.start")
def two_or_more(draw, args):
    args["characters"] = list(dict.fromkeys([*args["characters"], draw.character(), draw.character()]))


@finish("combat.next", "combat.back")
def from_the_turn_shown(draw, args):
    args.pop("from", None)
    order = draw.scene.state["items"].get(f"order:{args['combat']}")
    if order and draw.chance(0.9):
        turn = order["turn"]
        args["from"] = {"round": order["round"]} | ({"who": turn["who"]["id"], "step": turn["step"]} if turn else {})


@finish("combat.round")
def from_the_round_shown(draw, args):
    args.pop("from", None)
    if clock := draw.scene.state["clocks"]["combats"].get(args["combat"]):
        args |= {"from": clock["round"], "round": max(clock["round"] + draw.pick([-1, 0, 1, 1, 1, 2]), 1)}
        if draw.chance(0.8):
            args["characters"] = [id for id in clock.get("characters", ()) if id in draw.scene.characters]


@finish("time.set")
def from_the_time_shown(draw, args):
    now = draw.scene.state["clocks"]["time"]
    args |= {"seconds": (now or 0) + draw.pick([-50, 5, 7, 60, HOUR, DAY, WEEK]), "from": now}


@finish("table.configure")
def an_option(draw, args):
    if "options" in args:
        schema = draw.scene.table.ruleset.options.model_json_schema()
        name = draw.pick(schema["properties"])
        args["options"] = {name: draw.value(schema["properties"][name], schema)}


def _entry(draw, category):
    """A new one, or one that is there with a change."""
    known = [found["entry"] for found in draw.scene.entries if found["category"] == category]
    schema = draw.scene.categories[category].json_schema
    entry = deepcopy(draw.pick(known)) | {"notes": draw.pick(WORDS)} if known and draw.chance(0.5) else None
    return entry or draw.value(schema)


@finish("library.put")
def entries(draw, args):
    """A new one, or one from the editor, perhaps renamed."""
    known = [found["entry"] for found in draw.scene.entries if found["category"] == args["category"]]
    args.pop("base", None)
    args["entries"] = [_entry(draw, args["category"])]
    if known and draw.chance(0.6):
        base = draw.pick(known)
        edited = base | {"id": base.get("id", base["name"]), draw.pick(["name", "notes"]): draw.pick(WORDS)}
        args |= {"entries": [edited], "replaces": base["name"], "base": base}


@finish("library.import")
def imported(draw, args):
    args |= {category: [_entry(draw, category)] for category in [*args, draw.pick(draw.scene.categories)]}


@finish("gear.add")
def brought_along(draw, args):
    if "entry" in args:
        args["entry"] = _entry(draw, args["category"])


@finish("Maneuver")
def no_check_for_an_attack(draw, maneuver):
    if maneuver.get("kind", "attack") == "attack":
        maneuver.pop("check", None)


@finish("effect.add")
def secret_effect(draw, args):
    if isinstance(args["effect"], dict) and draw.chance(0.3):
        args["effect"] |= {"name": SECRET_NAME, "secret": True}


@finish("Effect", "Draft")
def one_duration(draw, effect):
    effect.pop(draw.pick(["rounds", "seconds"]), None)


@finish("Tick")
def one_thing_a_tick(draw, tick):
    every = tick["every"]
    tick.clear()
    tick |= {"every": every, draw.pick(["damage", "loss", "heal", "heal"]): 1}


@finish("character.put")
def a_known_sheet(draw, args):
    """Also for one of the cast who is not at the table."""
    id = draw.pick(draw.scene.cast)
    view = draw.scene.state["characters"].get(id, {})
    args |= view.get("sheet", {}) | {field: args[field] for field in args if draw.chance(0.5)}
    args |= {"id": id, "name": id.title(), "owners": view.get("owners", [])}


@choices("character.restore id")
def anyone(draw):
    return [draw.character()]


@finish("character.restore")
def the_view_shown(draw, args):
    args["view"] = draw.actor


@finish("stash.restore")
def the_stash_shown(draw, args):
    if draw.chance(0.7):
        args |= draw.scene.state.get("public", draw.scene.state)["items"].get("stash:", {})


@finish("character.edit")
def one_change_with_its_base(draw, args):
    """As the editor sends it: a list whole, a map by its changed keys, and in `base` what the author saw."""
    schema = draw.scene.schema("character.put")
    fields = [name for name in schema["properties"] if name not in ("id", "name", "skill_ids")]
    likely = [name for name in ("items", "items", "weapons", "armor", "skills", "money") if name in draw.sheet]
    field = draw.pick(likely if likely and draw.chance(0.6) else fields)
    old = (draw.actor if field in ("owners", "hidden", "alias") else draw.sheet).get(field)
    new = draw.value(schema["properties"][field], schema, [field])
    ids = {}
    if isinstance(old, list) and old and isinstance(old[0], dict):
        new = _changed_rows(draw, deepcopy(old), new[0])
    elif isinstance(new, dict):
        if field == "skills" and old and draw.chance(0.4):
            former, name = draw.pick(old), draw.pick(WORDS)
            new = {former: None, name: old[former]}
            ids = {"skill_ids": {name: draw.sheet.get("skill_ids", {}).get(former, former)}}
        old = {key: (old or {}).get(key) for key in new}
    args |= {"patch": {field: new} | ids, "base": {field: old}}


def _changed_rows(draw, rows, fresh):
    row = draw.pick(rows)
    match draw.pick(["rename", "rename", "count", "add", "remove"]):
        case "rename" if "name" in row:
            row |= {"id": row.get("id", row["name"]), "name": draw.pick(WORDS)}
        case "count" if "count" in row:
            row["count"] += draw.pick([1, 3])
        case "remove":
            rows.remove(row)
        case _:
            rows.append(fresh)
    return rows
