"""Manoeuvres, the bare hands, and what an action costs in exhaustion."""

from msgspec.structs import replace

from .....rules import Refusal
from .....rules.ids import find, intend, refuse_id
from .....rules.library import Category
from .....rules.names import fold, nearly
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.sheet import Sheet, Weapon
from ..character.skills import BRAWLING, reflex_skill
from ..magic.model import Maneuver
from ..refusals import named_thing, overrulable
from .action_points import spend

MANEUVERS = Category("maneuver", Maneuver, carried="maneuvers")
CATEGORIES = (MANEUVERS,)

PLAIN = Maneuver("")
UNARMED = "unarmed"


def weapon_of(sheet: Sheet, name: str) -> Weapon:
    """The bare hands have no name."""
    if fold(name) in (UNARMED, "waffenlos") and not find(sheet.weapons, name):
        return Weapon("", reflex_skill(sheet, BRAWLING)[0] or "", "Kör")
    return named_thing(sheet.weapons, name, "weapon", "weapon")


def maneuver_of(play: AmyrithPlay, sheet: Sheet, name: str | None, field: str = "maneuver") -> Maneuver:
    if name is None:
        return PLAIN
    if own := find(sheet.maneuvers, name):
        intend(play, field, own)
        return own
    try:
        return MANEUVERS.find(play, name, field)
    except Refusal as unknown:
        refuse_id(name, field)
        meant = nearly(name, [each.name for each in sheet.maneuvers]) or unknown.values.get("meant")
    if meant:
        raise Refusal("not_found", "name_typo", field=field, retry={field: meant}, name=name, meant=meant)
    raise Refusal("not_found", "unknown.maneuver", field=field, name=name)


def pay(play: AmyrithPlay, figure: Figure, points: int, exhaustion: int, field: str, overrule: bool) -> Figure:
    """Store and return the character after paying action points and TP."""
    if exhaustion > figure.tp:
        refusal = Refusal("conflict", "too_tired", field=field, name=figure, cost=exhaustion, tp=figure.tp)
        overrulable(play, overrule, refusal)
    if exhaustion:
        figure = replace(figure, tp=max(figure.tp - exhaustion, 0))
        play.put(figure)
    return spend(play, figure, points, overrule)
