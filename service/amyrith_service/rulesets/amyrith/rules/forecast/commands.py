"""`forecast`: who fights, and what comes of many fights."""

from collections.abc import Generator, Sequence
from statistics import fmean
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Entity, Name, Prompt, Refusal, Result, Who
from .....rules.clocks import Combat, WorldTime
from .....rules.library import Entry, in_library
from .....rules.model import Later
from .....rules.names import numbered
from .....rules.state import Settings
from ..args import AmyrithPlay
from ..character.model import Figure
from ..checks.scene import Scene
from ..combat.attacks import WaitingAttack, WaitingDamage
from ..combat.order import Order
from ..library import CREATURES
from ..magic.casting import WaitingSpell
from ..time.clock import Elapsed
from ..values import Value
from .fight import Arena, Ending, Fight, Tactics

MOST_HEROES = 20
MOST_FOES = 60
MOST_FIGHTS = 1000

commands = Commands()


class Sides(Args):
    """The foes are `foes` and `creatures` together. With `combat`, that fight goes on from where it stands.

    Its fighters who have owners are then the heroes, and the others the foes, unless they are named.
    """

    heroes: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_HEROES)] = ()
    foes: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_FOES)] = ()
    creatures: Annotated[
        dict[Annotated[Name, in_library("creature")], Annotated[int, Field(ge=0, le=MOST_FOES)]],
        Field(max_length=MOST_FOES),
    ] = {}
    combat: Name | None = None
    tactics: Tactics = "spread"
    seed: Annotated[int, Field(ge=-(2**53), le=2**53)] | Name = 0


class ForecastArgs(Sides):
    fights: Annotated[int, Field(ge=1, le=MOST_FIGHTS)] = 200


class Risk(Value, frozen=True):
    who: Who
    down: float
    death: float


class Forecast(Result):
    """Shares of the `fights`, and the mean of their `rounds`."""

    fights: int
    win: float
    wipe: float
    down: float
    death: float
    rounds: float
    heroes: tuple[Risk, ...]


@commands.gm("forecast", query=True)
def forecast(play: AmyrithPlay, args: ForecastArgs) -> Later:
    series = Series(play, args)

    def work() -> Generator[None, None, Forecast]:
        while len(series.endings) < args.fights:
            yield from series.play_one()
        return series.forecast()

    return Later(work())


class Series:
    """The fights of one forecast. The nth depends on the seed and n alone, so more fights only refine the answer."""

    def __init__(self, play: AmyrithPlay, sides: Sides) -> None:
        self.arena, self.seed = _arena(play, sides), sides.seed
        self.heroes = [play.who(play.character(id)) for id in self.arena.heroes]
        self.endings: list[Ending] = []

    def play_one(self) -> Generator[None, None, None]:
        self.endings.append((yield from Fight(self.arena, f"{self.seed}:{len(self.endings)}").play()))

    def forecast(self) -> Forecast:
        ends = self.endings
        risks = tuple(
            Risk(who, fmean(who.id in end.down for end in ends), fmean(who.id in end.dead for end in ends))
            for who in self.heroes
        )
        columns = zip(*((end.win, end.wipe, bool(end.down), bool(end.dead), end.rounds) for end in ends), strict=True)
        win, wipe, down, death, rounds = map(fmean, columns)
        return Forecast(len(ends), win, wipe, down, death, rounds, risks)


def _arena(play: AmyrithPlay, sides: Sides) -> Arena:
    order = play.item(Order, sides.combat) if sides.combat else None
    if sides.combat and order is None:
        raise Refusal("not_found", "turns.no_combat", field="combat")
    running = [play.character(id) for id in order.fighters] if order else []
    heroes = _named(play, sides.heroes, "heroes") or [
        each for each in running if each.owners and each.id not in sides.foes
    ]
    foes = _named(play, sides.foes, "foes") or [each for each in running if each not in heroes]
    if len(foes) + sum(sides.creatures.values()) > MOST_FOES or len(heroes) > MOST_HEROES:
        raise Refusal("limit", "forecast.too_many", heroes=MOST_HEROES, foes=MOST_FOES)
    if both := next((hero for hero in heroes if hero in foes), None):
        raise Refusal("invalid", "forecast.both_sides", field="foes", name=both)
    if order and (any(sides.creatures.values()) or any(each not in running for each in (*heroes, *foes))):
        raise Refusal("invalid", "forecast.not_fighting", field="combat")
    foes += _spawned(play, sides.creatures)
    if not (heroes and foes):
        raise Refusal("invalid", "forecast.no_side", field="foes" if heroes else "heroes")
    figures = [_automatic(figure) for figure in running or (*heroes, *foes)]
    fight = [order, play.item(Combat, order.id), *_prompts(play, order)] if order else []
    state = play.state.only(Settings, Entry, Scene, WorldTime, Elapsed)
    state.apply((None, entity) for entity in (*figures, *fight))
    # Nobody is there to confirm a hit.
    state.options = play.options.model_copy(update={"confirm_damage": False})
    twins = {one.id: next(other.id for other in figures if _are_alike(one, other)) for one in figures}
    hero_ids, foe_ids = ([figure.id for figure in side] for side in (heroes, foes))
    return Arena(state, hero_ids, foe_ids, sides.tactics, order.id if order else "forecast", twins)


def _named(play: AmyrithPlay, ids: Sequence[str], field: str) -> list[Figure]:
    return [play.character(id, field) for id in dict.fromkeys(ids)]


def _spawned(play: AmyrithPlay, creatures: dict[str, int]) -> list[Figure]:
    """The ids begin with a line break, as no character's does."""
    spawned: list[Figure] = []
    for name, count in creatures.items():
        first = CREATURES.create("", CREATURES.find(play, name, "creatures"))
        assert isinstance(first, Figure)
        for each in numbered(first.name, count, ()):
            spawned.append(replace(first, id=f"\n{len(spawned)}", name=each))
    return spawned


def _automatic(figure: Figure) -> Figure:
    return replace(figure, sheet=replace(figure.sheet, auto_defense="best", auto_next="never"))


def _are_alike(one: Figure, other: Figure) -> bool:
    return (one.sheet, one.choices, one.effects) == (other.sheet, other.choices, other.effects)


def _prompts(play: AmyrithPlay, order: Order) -> list[Entity]:
    """Those that concern only its fighters."""

    def concerns(prompt: Prompt) -> tuple[str | None, ...]:
        if isinstance(prompt, WaitingAttack):
            return prompt.character, prompt.attack.trial.who.id
        return (prompt.target.id,) if isinstance(prompt, WaitingDamage) else (prompt.character,)

    prompts = (*play.items(WaitingAttack), *play.items(WaitingDamage), *play.items(WaitingSpell))
    return [prompt for prompt in prompts if all(id in order.fighters for id in concerns(prompt))]
