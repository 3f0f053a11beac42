"""Manoeuvres, the bare hands, and what an action costs in exhaustion."""

from msgspec.structs import replace

from .....rules import Refusal
from .....rules.library import Category
from .....rules.names import fold, lookup, nearly
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.sheet import Sheet, Weapon
from ..character.skills import BRAWLING, reflex_skill
from ..magic.model import Maneuver
from ..refusals import named, overrulable
from .action_points import spend

MANEUVERS = Category("maneuver", Maneuver, carried="maneuvers")
CATEGORIES = (MANEUVERS,)

PLAIN = Maneuver("")
UNARMED = "unarmed"


def weapon_of(sheet: Sheet, name: str) -> Weapon:
    """The bare hands have no name."""
    weapons = {weapon.name: weapon for weapon in sheet.weapons}
    if name not in weapons and fold(name) in (UNARMED, "waffenlos") and not lookup(name, weapons):
        return Weapon("", reflex_skill(sheet, BRAWLING)[0] or "", "Kör")
    return weapons[named(name, list(weapons), "weapon", "weapon")]


def maneuver_of(play: AmyrithPlay, sheet: Sheet, name: str | None) -> Maneuver:
    if name is None:
        return PLAIN
    own = {maneuver.name: maneuver for maneuver in sheet.maneuvers}
    if found := lookup(name, own):
        return own[found]
    try:
        return MANEUVERS.find(play, name, "maneuver")
    except Refusal as unknown:
        meant = nearly(name, own) or unknown.values.get("meant")
    if meant:
        raise Refusal("not_found", "name_typo", field="maneuver", retry={"maneuver": meant}, name=name, meant=meant)
    raise Refusal("not_found", "unknown.maneuver", field="maneuver", name=name)


def pay(play: AmyrithPlay, figure: Figure, points: int, exhaustion: int, field: str, overrule: bool) -> Figure:
    """Store and return the character after paying action points and TP."""
    if exhaustion > figure.tp:
        refusal = Refusal("conflict", "too_tired", field=field, name=figure.name, cost=exhaustion, tp=figure.tp)
        overrulable(play, overrule, refusal)
    if exhaustion:
        figure = replace(figure, tp=max(figure.tp - exhaustion, 0))
        play.put(figure)
    return spend(play, figure, points, overrule)
