"""How far weapons, spells and eyes reach. A distance is remarked on, and changes no number."""

from ..args import AmyrithPlay
from ..character.sheet import Sheet, Weapon
from ..checks.scene import Light, Scene, Weather

MELEE_METERS = 1.5

WEATHER_METERS: dict[Weather, int] = {"mist": 1000, "fog": 300, "thick_fog": 50, "storm": 10}
LIGHT_METERS: dict[Light, int] = {"dusk": 1000, "twilight": 300, "night": 30, "darkness": 1}


def is_beyond(distance: float | None, limit: float | None) -> bool:
    """To a tenth of a metre, so that a square of 5 feet is within 1.5 m."""
    return distance is not None and limit is not None and round(distance, 1) > round(limit, 1)


def is_out_of_range(weapon: Weapon, distance: float | None) -> bool:
    return is_beyond(distance, MELEE_METERS if weapon.range is None and not weapon.ranged else weapon.range)


def is_out_of_sight(play: AmyrithPlay, sheet: Sheet, weapon: Weapon, distance: float | None) -> bool:
    scene = play.item(Scene) if weapon.ranged and distance is not None else None
    if scene is None:
        return False
    light = None if sheet.dark_vision else LIGHT_METERS.get(scene.light)
    return is_beyond(distance, WEATHER_METERS.get(scene.weather)) or is_beyond(distance, light)
