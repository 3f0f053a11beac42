"""The sheet, the dialogs, and the token's bars and icons."""

from typing import get_args

from ...interface import (
    Bar,
    Cell,
    Choose,
    Click,
    Compose,
    Form,
    Initiative,
    Interface,
    Pick,
    Presets,
    Section,
    Shortcut,
    Status,
    Steps,
    TimePreview,
    Unasked,
)
from . import examples
from .rules.model import ArmorClass, ArmorKind, Attribute, Element
from .rules.scene import LIGHT, WEATHER

_ATTRIBUTES = get_args(Attribute)
_EFFECTS = ("bleeding", "burning", "stunned", "frostbitten", "shocked", "panicked", "crippled")
_DIFFICULTY = Steps([2, 0, -2, -3, -5, -7], start=0)
_SKILL = Pick("sheet.skills", free=True, detail="value")
_TRIAL: dict[str, Pick | Choose] = {"attribute": Choose(_ATTRIBUTES, detail="attributes.{}"), "skill": _SKILL}


def _armor(kind: str) -> Pick:
    return Pick("sheet.armor", where={"kind": kind})


_TENDING = Form("healing", rolls=True)
_SHEET_IN_SIGHT = ["level", "attributes", "skills", "weapons.name", "weapons.ranged", "armor", "dark_vision"]

# A composed check has its own modifier, so the argument of that name is left to programs.
_FORMS = {
    "check": Form("checks", rolls=True, preview="odds", hidden=["modifier"]),
    "opposed": Form("checks", target="b.character", rolls=True, preview="odds.opposed"),
    "support": Form("checks", target="character", rolls=True),
    "reroll": Form(rolls=True, on_card=True),
    "extended.start": Form("checks", rolls=True, main=["goal", "tries"], hidden=["modifier"]),
    "extended.roll": Form(rolls=True),
    "extended.end": Form(on_card=True),
    "chase.start": Form("checks", target="pursuer.character", rolls=True, main=["head_start"]),
    "chase.roll": Form(rolls=True, on_card=True),
    "chase.end": Form(on_card=True),
    "attack": Form("combat", rolls=True, preview="odds.attack", main=["modifier"]),
    "defend": Form(rolls=True, on_card=True),
    "attack.cancel": Form(on_card=True),
    "damage.apply": Form(on_card=True),
    "initiative": Form("combat", rolls=True),
    "armor.choose": Form("combat", main=["worn", "magic"], controls={"worn": _armor("worn"), "magic": _armor("magic")}),
    "damage": Form("harm", each_target=True, rolls=True, main=["type", "penetration"]),
    "loss": Form("harm", each_target=True, rolls=True),
    "exhaust": Form("harm", target="character", each_target=True),
    "fall": Form("harm", rolls=True, main=["ground", "skill"]),
    "heal": Form("healing", each_target=True, main=["pool", "source"]),
    "stabilize": _TENDING,
    "treat": _TENDING,
    "rest": Form("healing", start={"hours": 8}, preview="time.preview"),
    "poison": Form(
        "toxins",
        each_target=True,
        rolls=True,
        main=["name", "kind", "hours"],
        controls={"": Presets(examples.POISONS)},
    ),
    "detox.self": Form("toxins", rolls=True),
    "detox.other": Form("toxins", rolls=True),
    "detox.remedy": Form(
        "toxins", main=["amount", "cures"], controls={"cures": Pick("toxicity.ailments", "target", free=True)}
    ),
    "cure": Form(
        "toxins",
        rolls=True,
        main=["name"],
        controls={"name": Pick("toxicity.ailments", "target", free=True, where={"kind": "disease"})},
    ),
    "drug.use": Form("toxins", main=["toxicity"], controls={"": Presets(examples.DRUGS)}),
    "addiction.assess": Form("toxins", rolls=True, main=["target"]),
    "scene.set": Form("gm", main=["weather", "light", "extreme"]),
    "status.set": Form("gm", main=["value"]),
    "status.clear": Form(),
    "character.set": Form("gm", main=["tp", "lp", "load"]),
    "addiction.set": Form("gm", main=["physical", "mental"]),
    "character.put": Form(
        main=[*_SHEET_IN_SIGHT, "social"],
        controls={"weapons": Presets(examples.WEAPONS), "armor": Presets(examples.ARMOR)},
    ),
}


def _attribute(name: str) -> Cell:
    return Cell(name, f"attributes.{name}", base=f"base.{name}", click=Click("check", {"check": {"attribute": name}}))


def _habit(kind: str) -> Section:
    path = f"secret.addiction.{kind}"
    cells = [
        Cell("points", f"{path}.points", click=Click("addiction.set")),
        Cell("threshold", f"{path}.threshold"),
        Cell("level", f"{path}.level", choices="severity", values=range(4)),
        Cell("withdrawal", f"{path}.withdrawal", choices="severity", values=range(4)),
    ]
    return Section(f"{kind}_addiction", cells, secret=True)


_SHEET = [
    Section("attributes", [_attribute(name) for name in _ATTRIBUTES]),
    Section(
        "skills",
        [Cell("", "key"), Cell("", "value")],
        each="sheet.skills",
        click=Click("check", {"check": {"skill": "$key"}}),
    ),
    Section(
        "weapons",
        [
            Cell("weapon", "name"),
            Cell("skill", "skill"),
            Cell("damage", "damage"),
            Cell("element", "element", choices="element", values=get_args(Element)),
            Cell("penetration", "penetration"),
            Cell("effects", "effects", text="effect", choices="status", values=_EFFECTS),
            Cell("toxicity", "toxicity"),
            Cell("ranged", "ranged"),
        ],
        each="sheet.weapons",
        style="table",
        click=Click("attack", {"weapon": "$name"}),
    ),
    Section(
        "armor",
        [
            Cell("piece", "name"),
            Cell("kind", "kind", choices="armor.kind", values=get_args(ArmorKind)),
            Cell("physical", "physical"),
            Cell("thermal", "thermal"),
            Cell("class", "class", choices="class", values=get_args(ArmorClass)),
            Cell("encumbrance", "encumbrance"),
        ],
        each="sheet.armor",
        style="table",
    ),
    Section(
        "values",
        [
            Cell("level", "sheet.level"),
            Cell("action_points", "action_points.value", base="action_points.max"),
            Cell("physical_protection", "protection.physical", click=Click("armor.choose")),
            Cell("thermal_protection", "protection.thermal", click=Click("armor.choose")),
            Cell("encumbrance", "encumbrance"),
            Cell("dark_vision", "sheet.dark_vision"),
            Cell("social", "sheet.social"),
            Cell("next_hour", "toxicity.next_hour", format="duration"),
        ],
    ),
    Section(
        "weaknesses",
        [
            Cell("element", "element", choices="element", values=get_args(Element)),
            Cell("material", "material"),
            Cell("factor", "factor"),
            Cell("bonus", "bonus"),
        ],
        each="sheet.weaknesses",
        style="table",
    ),
    Section(
        "ailments",
        [
            Cell("ailment", "name"),
            Cell("kind", "kind", choices="poison.kind", values=("poison", "disease")),
            Cell("level", "level"),
            Cell("active", "active"),
            Cell("left", "seconds", format="duration"),
        ],
        each="toxicity.ailments",
        style="table",
    ),
    _habit("physical"),
    _habit("mental"),
    Section(
        "substances",
        [
            Cell("substance", "name"),
            Cell("kind", "kind", choices="kind", values=("physical", "mental")),
            Cell("uses", "uses"),
        ],
        each="secret.addiction.substances",
        style="table",
        secret=True,
    ),
]

_PANELS = [
    Section(
        "scene",
        [
            Cell("weather", "weather", choices="weather", values=list(WEATHER)),
            Cell("light", "light", choices="light", values=list(LIGHT)),
            Cell("extreme", "extreme"),
        ],
        each="scene",
        click=Click("scene.set", {"weather": "$weather", "light": "$light", "extreme": "$extreme"}),
    ),
    Section(
        "chases",
        [Cell(name, name) for name in ("quarry", "pursuer", "lead")],
        each="chase",
        style="table",
        click=Click("chase.roll", {"id": "$id"}),
    ),
    Section(
        "tasks",
        [Cell("piece", "who"), Cell("successes", "total"), *(Cell(name, name) for name in ("goal", "rolls", "tries"))],
        each="extended",
        style="table",
        click=Click("extended.roll", {"id": "$id"}),
    ),
]

_ROUNDS = Cell("", "rounds", text="rounds_left")
_EACH_ROUND = Cell("", "value", text="each_round")


def _status(id: str, icon: str, count: str | None = None, *details: Cell, ask: tuple[str, ...] = ()) -> Status:
    return Status(
        id,
        icon,
        count,
        details,
        set=Click("status.set", {"status": id}, ask or (("value",) if count else ())),
        clear=Click("status.clear", {"status": id}),
        defeated=id == "dead",
    )


_STATUSES = [
    _status("bleeding", "drop", "value", _EACH_ROUND, _ROUNDS),
    _status("burning", "flame", "rounds", Cell("", "value", text="next_tick"), _ROUNDS, ask=("value", "damage")),
    _status("stunned", "stars", "value", Cell("", "value", text="points_lost")),
    _status("panicked", "panic", "rounds", _ROUNDS),
    _status("unconscious", "sleep", "rounds", _ROUNDS),
    _status("frostbitten", "snow", "rounds", _ROUNDS),
    _status("shocked", "bolt", "rounds", _ROUNDS),
    _status(
        "crippled",
        "crutch",
        "value",
        Cell("", "koer", text="koer_lost"),
        Cell("", "gew", text="gew_lost"),
        Cell("", "healing_left", text="healing_left"),
        ask=("value", "gew"),
    ),
    _status("dying", "pulse"),
    _status("prone", "down"),
    _status("restrained", "rope"),
    _status("asleep", "moon"),
    _status("surprised", "alert"),
    _status("frozen_solid", "ice"),
    _status("poisoned", "flask"),
    _status("severely_poisoned", "poison"),
    _status("dead", "skull"),
]

_EXAMPLE_CHECK = "Gewandtheit(Athletik-3)"

INTERFACE = Interface(
    groups=["checks", "combat", "harm", "healing", "toxins", "gm"],
    forms=_FORMS,
    controls={
        "check": Compose("{attribute}({skill}{modifier:+})", {**_TRIAL, "modifier": _DIFFICULTY}),
        "defense.check": Compose("{attribute}({skill})", _TRIAL, of="target"),
        "skill": _SKILL,
        "modifier": _DIFFICULTY,
        **dict.fromkeys(["overrule", "pending", "roll", "id"], Unasked()),
        **{
            f"{side}.{name}": Unasked()
            for side in ("a", "b", "quarry", "pursuer")
            for name in ("modifier", "untrained")
        },
        "defense.untrained": Unasked(),
        "weapon": Pick("sheet.weapons", detail="damage"),
    },
    sheet=_SHEET,
    panels=_PANELS,
    bars=[
        Bar("tp", "tp.value", "tp.max", "character.set", "tp"),
        Bar("lp", "lp.value", "lp.max", "character.set", "lp", tone="life"),
        Bar("load", "toxicity.load", "toxicity.capacity", "character.set", "load", tone="poison", on_token=False),
    ],
    statuses=_STATUSES,
    chat=[Shortcut(name, "check", "check", example=_EXAMPLE_CHECK) for name in ("w12", "d12")],
    links=[Shortcut(name, "check", "check", example=_EXAMPLE_CHECK) for name in ("Probe", "Check")],
    initiative=Initiative("initiative", "characters", "order", "who.id", "value", tie="tracker", steps="steps"),
    time_preview=TimePreview("time.preview", "deaths", "who.id"),
    examples=examples.CHARACTERS,
    fight=examples.FIGHT,
)
