"""How Amyrith's library is listed, edited and written in spreadsheets."""

from typing import get_args

from ...interface import Cell, Click, Form, Presets, Shown
from ...shelves import Copies, Counts, Notation, OrNoted, Shelf, Span
from . import cells, examples
from .interface.effects import CHANGES, FIRST_CHANGE, TICKS
from .interface.prepared import CREATURE_NAMES, FORECAST, PLACE, START
from .interface.spells import MANEUVER_IN_SIGHT, SPELL_IN_SIGHT
from .rules.gear.model import Carrier
from .rules.statuses.status_table import HIT_STATUSES
from .rules.time.clock import HOUR
from .rules.values import AilmentKind, Attribute, DamageType, Element, HabitKind


def _hits(path: str = "effects") -> dict[str, Notation]:
    return {path: Counts(), f"{path}.custom": Copies("effect")}


def _examples(values: dict[str, list[examples.Json]]) -> Presets:
    return Presets(examples.noted(values))


_PRICE = Cell("price", "price")

SHELVES = {
    "weapon": Shelf(
        icon="sword",
        form=Form(
            main=["penetration", "ranged", "range", "price"],
            controls={"": _examples(examples.WEAPONS), "skill": Shown(None)},
        ),
        cells=[
            Cell("", "skill"),
            Cell("damage", "damage"),
            Cell("", "type", choices="type", values=get_args(DamageType)),
            Cell("element", "element", choices="element", values=get_args(Element)),
            Cell("penetration", "penetration"),
            Cell("effects", "effects", text="effect", choices="status", values=(*HIT_STATUSES, "custom")),
            Cell("ranged", "ranged"),
            Cell("", "range", text="up_to_meters"),
        ],
        extra_cells=[_PRICE],
        notations={"damage": cells.DAMAGE, "price": OrNoted(), "range": OrNoted(), **_hits()},
    ),
    "armor": Shelf(
        icon="shield",
        form=Form(
            main=["physical", "thermal", "class", "encumbrance", "price"],
            start={"kind": "worn"},
            controls={"": _examples(examples.ARMOR)},
        ),
        extra_cells=[_PRICE],
        notations={"price": OrNoted()},
        defaults={"kind": "worn"},
    ),
    "item": Shelf(
        icon="bag",
        form=Form(main=["count", "use.heal", "use.toxicity", "price"], controls={"": _examples(examples.ITEMS)}),
        extra_cells=[_PRICE],
        notations={"price": OrNoted(), **_hits("use.effects")},
    ),
    "effect": Shelf(
        icon="boon",
        form=Form(
            main=["changes", "rounds"], start={"changes": [FIRST_CHANGE]}, controls={"": _examples(examples.EFFECTS)}
        ),
        cells=[CHANGES, *TICKS, Cell("lasts", "rounds", text="rounds"), Cell("lasts", "seconds", format="duration")],
        use=Click("effect.add", {"effect": "$name"}),
        notations={"changes": cells.CHANGES, "seconds": cells.DURATION},
    ),
    "talent": Shelf(
        icon="stars",
        form=Form(main=["changes"], start={"changes": [FIRST_CHANGE]}, controls={"": _examples(examples.TALENTS)}),
        notations={"changes": cells.CHANGES},
    ),
    "spell": Shelf(
        icon="flame",
        form=Form(main=SPELL_IN_SIGHT, controls={"": _examples(examples.SPELLS)}),
        notations={"range": OrNoted(), "radius": OrNoted(), **_hits()},
    ),
    "maneuver": Shelf(
        icon="bolt",
        form=Form(main=MANEUVER_IN_SIGHT, controls={"": _examples(examples.MANEUVERS)}),
        notations={"kind": OrNoted(), **_hits()},
    ),
    "skill": Shelf(
        form=Form(main=["attribute"]),
        cells=[Cell("", "attribute", choices="attribute", values=get_args(Attribute))],
    ),
    "species": Shelf(
        form=Form(main=["attributes", "dark_vision", "social"]),
        cells=[
            *(Cell(name, f"attributes.{name}", format="signed") for name in get_args(Attribute)),
            *(Cell(name, name) for name in ("dark_vision", "social", "armor", "talents")),
        ],
        notations={"attributes": Counts(), "armor": Copies("armor"), "talents": Copies("talent")},
    ),
    "poison": Shelf(
        form=Form(main=["hours", "kind", "checks"], controls={"": _examples(examples.POISONS)}),
        cells=[
            Cell("toxicity", "toxicity"),
            Cell("", "hours", text="hours"),
            Cell("kind", "kind", choices="poison.kind", values=get_args(AilmentKind)),
        ],
        use=Click("poison", {"name": "$name"}, ask=["target"]),
        notations={"hours": Span("h", HOUR), "attributes": Counts()},
    ),
    "drug": Shelf(
        icon="flask",
        form=Form(main=["toxicity"], controls={"": _examples(examples.DRUGS)}),
        cells=[
            Cell("kind", "kind", choices="kind", values=get_args(HabitKind)),
            Cell("level", "level"),
            Cell("carrier", "carrier", choices="carrier", values=get_args(Carrier)),
        ],
        use=Click("drug.use", {"name": "$name"}, ask=["character"]),
    ),
    "creature": Shelf(
        cells=[
            Cell("tp_short", "derived.tp"),
            Cell("lp_short", "derived.lp"),
            Cell("physical_short", "derived.physical"),
            Cell("thermal_short", "derived.thermal"),
            Cell("", "derived.attack", text="best_attack"),
        ],
        notations={
            "speed": OrNoted(),
            "weapons": Copies("weapon"),
            "armor": Copies("armor"),
            "items": Copies("item", counted=True),
            "talents": Copies("talent"),
            "spells": Copies("spell"),
            "maneuvers": Copies("maneuver"),
        },
    ),
    "encounter": Shelf(
        form=Form(main=["creatures", "hidden"], controls={"creatures": CREATURE_NAMES}),
        cells=[Cell("", "creatures", text="creature_count")],
        actions=[PLACE, START, FORECAST],
        notations={"creatures": Copies("creature", counted=True)},
    ),
}
