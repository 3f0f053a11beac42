"""Weather and light."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .....rules import Args, Commands, Entity, Result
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
