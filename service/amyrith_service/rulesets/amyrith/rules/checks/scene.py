"""Weather and light, and the strip that shows them with the time."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .....rules import Args, Commands, Entity, Result
from .....rules.clocks import WorldTime
from ..args import AmyrithPlay
from ..character.sheet import Sheet
from ..results import Term

Weather = Literal["clear", "mist", "fog", "thick_fog", "storm"]
Light = Literal["day", "dusk", "twilight", "night", "darkness"]

WEATHER: dict[Weather, int] = {"clear": 0, "mist": -1, "fog": -2, "thick_fog": -4, "storm": -8}
LIGHT: dict[Light, int] = {"day": 0, "dusk": -1, "twilight": -2, "night": -4, "darkness": -8}

commands = Commands()


class Conditions(Struct, frozen=True):
    weather: Weather
    light: Light
    extreme: bool


class Scene(Entity, frozen=True, kw_only=True):
    kind = "scene"

    weather: Weather = "clear"
    light: Light = "day"
    extreme: bool = False

    def shown(self) -> Conditions:
        return Conditions(self.weather, self.light, self.extreme)

    def sight(self, sheet: Sheet) -> Term:
        weather, light = WEATHER[self.weather], 0 if sheet.dark_vision else LIGHT[self.light]
        return Term("weather", weather) if weather <= light else Term("light", light)


ITEMS = (Scene,)


def change_scene(play: AmyrithPlay, light: Light | None, weather: Weather | None) -> None:
    """What is None stays."""
    if light or weather:
        scene = play.item(Scene) or Scene()
        play.put(replace(scene, light=light or scene.light, weather=weather or scene.weather))


class SetScene(Args):
    weather: Weather | None = None
    light: Light | None = None
    extreme: bool | None = None


class SceneSet(Result):
    weather: Weather
    light: Light
    extreme: bool


@commands.gm("scene.set")
def set_scene(play: AmyrithPlay, args: SetScene) -> SceneSet:
    scene = replace(play.item(Scene) or Scene(), **args.model_dump(exclude_none=True))
    play.put(scene)
    return SceneSet(scene.weather, scene.light, scene.extreme)


class LookAround(Args):
    pass


class SceneSeen(Result):
    """`penalty` is that on Wahrnehmung and ranged attacks, without dark vision."""

    seconds: int
    weather: Weather
    light: Light
    extreme: bool
    penalty: int
    may_change: bool


@commands.player("scene", query=True)
def look_around(play: AmyrithPlay, args: LookAround) -> SceneSeen:
    scene, clock = play.item(Scene) or Scene(), play.item(WorldTime)
    penalty = min(WEATHER[scene.weather], LIGHT[scene.light])
    return SceneSeen(clock.seconds if clock else 0, scene.weather, scene.light, scene.extreme, penalty, play.is_gm)
