"""A thing as the stash's and the shop's lists show it."""

from typing import Any

from .....rules.secrets import marked_in
from ..args import AmyrithPlay
from ..character.sheet import Armor, Weapon
from ..values import Value


class Ware(Value, frozen=True):
    """Only what anyone may know of it, and for the GM the names of its `curses`. `price` is for one."""

    category: str
    name: str
    count: int
    price: int | None = None
    skill: str | None = None
    damage: int | str | None = None
    penetration: int = 0
    physical: int = 0
    thermal: int = 0
    encumbrance: int = 0
    heal: int = 0
    notes: str = ""
    curses: tuple[str, ...] = ()


LONGEST_NOTE = 100


def ware_of(play: AmyrithPlay, category: str, thing: Any, count: int) -> Ware:
    values: dict[str, Any]
    if isinstance(thing, Weapon):
        values = {"skill": thing.skill, "damage": thing.damage, "penetration": thing.penetration}
    elif isinstance(thing, Armor):
        values = {"physical": thing.physical, "thermal": thing.thermal, "encumbrance": thing.encumbrance}
    else:
        notes = thing.notes if len(thing.notes) <= LONGEST_NOTE else f"{thing.notes[:LONGEST_NOTE]}…"
        values = {"heal": thing.use.heal if thing.use else 0, "notes": notes}
    curses = tuple(effect.name for effect in marked_in(thing)) if play.is_gm else ()
    return Ware(category, thing.name, count, thing.price, curses=curses, **values)
