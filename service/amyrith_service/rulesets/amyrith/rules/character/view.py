"""A character as clients see it."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from ..damage.armor import layers, pieces
from ..effects.model import Effect, Running
from ..statuses.status_table import STATUSES, StatusId
from ..statuses.statuses import rounds_to_live
from ..time.clock import WEEK
from ..toxins.addiction import KINDS, standing
from .attributes import action_points, capacity, current
from .changes import AGAINST
from .model import Addiction, Figure, Status
from .saving import SavedSecrets, saved

Json = dict[str, Any]


def view(figure: Figure) -> Json:
    """The table cuts what is marked secret out of it."""
    (state, secrets), sheet = saved(figure), figure.sheet
    plain = secret = figure.effects
    if figure.effects:
        plain, secret = (
            tuple([each for each in figure.effects if each.effect.secret == kept]) for kept in (False, True)
        )
    shown = {
        "name": figure.name,
        "tp": {"value": figure.tp, "max": sheet.max_tp},
        "lp": {"value": figure.lp, "max": sheet.max_lp},
        "attributes": current(figure),
        "base": sheet.base,
        "statuses": {id: _status(id, status) for id, status in figure.statuses.items()},
        "toxicity": toxicity(figure),
        "protection": _protection(figure),
        "encumbrance": sheet.encumbrance,
        "action_points": {"value": action_points(figure), "max": sheet.action_points, "ready": figure.ready},
        "sheet": sheet.encoded,
        "effects": _effects(plain) if plain else {},
        "saved": state,
    }
    # Not in `statuses`, which everyone reads: it would tell them the LP.
    if "dying" in figure.statuses:
        shown["death_in"] = rounds_to_live(figure)
    if wards := [piece.name for piece in pieces(figure) if piece.kind == "magic" and piece.name]:
        shown["wards"] = wards
    if secrets or sheet.secret_effects:
        talents = [Running(effect) for effect, carrier in sheet.secret_effects if not carrier]
        parts = {
            "addiction": figure.addiction and _addiction(figure, figure.addiction),
            "effects": _effects((*secret, *talents)),
            "curses": [
                to_builtins(effect) | {"carrier": carrier} for effect, carrier in sheet.secret_effects if carrier
            ],
        }
        shown["secret"] = {name: part for name, part in parts.items() if part} | {"saved": secrets or SavedSecrets()}
    return shown


def toxicity(figure: Figure) -> Json:
    toxins = figure.toxins
    shown: Json = {"load": toxins.load, "capacity": capacity(figure)}
    if toxins.next_hour is not None:
        shown["next_hour"] = max(toxins.next_hour - toxins.as_of, 0)
    if toxins.ailments:
        shown["ailments"] = [
            {
                "name": ailment.name,
                "kind": ailment.kind,
                "level": ailment.level,
                "seconds": None if ailment.until is None else max(ailment.until - toxins.as_of, 0),
                "active": ailment.active,
                "attributes": dict(ailment.attributes),
                "checks": ailment.checks,
            }
            | ({"secret": True} if ailment.secret else {})
            for ailment in toxins.ailments
        ]
    return shown


def _status(id: StatusId, status: Status) -> Json:
    shown: Json = to_builtins(status)
    shown.pop("fresh", None)
    if not STATUSES[id].counts:
        shown.pop("rounds", None)
    return shown


def _effects(effects: Iterable[Running]) -> Json:
    shown: Json = {}
    for running in effects:
        effect = running.effect
        left = {"rounds": running.rounds, "seconds": running.seconds}
        parts = left | {"changes": effect.changes, "tick": effect.tick, "save": effect.save}
        shown[effect.name] = {name: part for name, part in parts.items() if part} | {
            "icon": f"icons/{_icon(effect)}.svg"
        }
    return shown


def _icon(effect: Effect) -> str:
    benefit = sum(-change.value if change.on in AGAINST else change.value for change in effect.changes)
    harms = effect.save or (effect.tick and not effect.tick.heal) or benefit < 0
    return effect.icon or ("bane" if harms else "boon")


def _protection(figure: Figure) -> Json:
    physical = thermal = 0
    names: Json = {}
    for piece in layers(figure):
        physical += piece.physical
        thermal += piece.thermal
        if piece.kind != "natural" and piece.name:
            names[piece.kind] = piece.name
    return {"physical": max(physical, 0), "thermal": max(thermal, 0), **names}


def _addiction(figure: Figure, addiction: Addiction) -> Json:
    """Times count back from the latest use."""
    shown: Json = {kind: to_builtins(standing(figure, kind)) for kind in KINDS}
    shown["clean_weeks"] = addiction.clean_weeks
    shown["substances"] = [
        {"name": used.name, "kind": used.kind, "uses": used.uses, "earlier": max(addiction.last_use - used.last_use, 0)}
        for used in addiction.substances
    ]
    if interval := addiction.interval:
        earlier = min(max(addiction.last_use - interval.since, 0), WEEK)
        shown["interval"] = {"level": interval.level, "earlier": earlier, "seconds": interval.until - interval.since}
    return shown
