"""Who fights in a forecast, and the part of the table that their fights need."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Entity, Name, Prompt, Refusal
from .....rules.clocks import Combat, WorldTime
from .....rules.library import Entry, in_library
from .....rules.names import unnumbered
from .....rules.state import Settings
from ..args import AmyrithPlay
from ..character.model import Figure
from ..checks.scene import Scene
from ..combat.attacks import WaitingAttack, WaitingDamage
from ..combat.order import Order
from ..library import CREATURES, ENCOUNTERS, Creature
from ..magic.casting import WaitingSpell
from ..prepared.encounters import EncounterName, creatures_of
from ..time.clock import Elapsed
from ..values import Value
from .fight import Arena, Tactics

MOST_HEROES = 20
MOST_FOES = 60


class Sides(Args):
    """The foes are `foes`, `creatures` and those of `encounter` together.

    With `combat`, that fight goes on from where it stands. Its fighters who have owners are then the heroes, and the
    others the foes, unless they are named.
    """

    heroes: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_HEROES)] = ()
    foes: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_FOES)] = ()
    creatures: Annotated[
        dict[Annotated[Name, in_library("creature")], Annotated[int, Field(ge=0, le=MOST_FOES)]],
        Field(max_length=MOST_FOES),
    ] = {}
    encounter: EncounterName | None = None
    combat: Name | None = None
    tactics: Tactics = "spread"
    seed: Annotated[int, Field(ge=-(2**53), le=2**53)] | Name = 0


class Group(Value, frozen=True):
    """Foes of one name: `count` of them, which are the `characters` and then unhurt ones of the sheet `creature`."""

    creature: Creature
    count: int
    characters: tuple[Figure, ...] = ()


class Opponents(Value, frozen=True):
    heroes: list[Figure]
    groups: dict[str, Group]
    order: Order | None

    @property
    def foe_count(self) -> int:
        return sum(group.count for group in self.groups.values())

    def with_count(self, name: str, count: int) -> "Opponents":
        return replace(self, groups=self.groups | {name: replace(self.groups[name], count=count)})


def opponents_of(play: AmyrithPlay, sides: Sides) -> Opponents:
    order = play.item(Order, sides.combat) if sides.combat else None
    if sides.combat and order is None:
        raise Refusal("not_found", "turns.no_combat", field="combat")
    running = [play.character(id) for id in order.fighters] if order else []
    heroes = _named(play, sides.heroes, "heroes") or [
        each for each in running if each.owners and each.id not in sides.foes
    ]
    foes = _named(play, sides.foes, "foes") or [each for each in running if each not in heroes]
    if len(foes) + sum(sides.creatures.values()) > MOST_FOES:
        raise Refusal("limit", "forecast.too_many", heroes=MOST_HEROES, foes=MOST_FOES)
    if both := next((hero for hero in heroes if hero in foes), None):
        raise Refusal("invalid", "forecast.both_sides", field="foes", name=both)
    has_newcomers = sides.encounter or any(sides.creatures.values())
    if order and (has_newcomers or any(each not in running for each in (*heroes, *foes))):
        raise Refusal("invalid", "forecast.not_fighting", field="combat")
    return Opponents(heroes, _groups(play, sides, foes), order)


def _groups(play: AmyrithPlay, sides: Sides, foes: list[Figure]) -> dict[str, Group]:
    groups: dict[str, Group] = {}
    for foe in foes:
        name = unnumbered(foe.name)
        group = groups.get(name) or Group(CREATURES.entry_of(foe), 0)
        groups[name] = Group(group.creature, group.count + 1, (*group.characters, foe))
    found = creatures_of(play, ENCOUNTERS.find(play, sides.encounter, "encounter")) if sides.encounter else []
    found += [(CREATURES.entry(play, name, "creatures"), count) for name, count in sides.creatures.items()]
    for entry, count in found:
        creature = CREATURES.value_of(entry.data)
        group = groups.get(entry.name) or Group(creature, 0)
        groups[entry.name] = Group(creature, group.count + count, group.characters)
    return groups


def arena_of(play: AmyrithPlay, opponents: Opponents, tactics: Tactics) -> Arena:
    heroes, order = opponents.heroes, opponents.order
    if opponents.foe_count > MOST_FOES or len(heroes) > MOST_HEROES:
        raise Refusal("limit", "forecast.too_many", heroes=MOST_HEROES, foes=MOST_FOES)
    foes = _foes(opponents)
    if not (heroes and foes):
        raise Refusal("invalid", "forecast.no_side", field="foes" if heroes else "heroes")
    running = [play.character(id) for id in order.fighters] if order else []
    figures = [_automatic(figure) for figure in running or (*heroes, *foes)]
    fight = [order, play.item(Combat, order.id), *_prompts(play, order)] if order else []
    state = play.state.only(Settings, Entry, Scene, WorldTime, Elapsed)
    state.apply((None, entity) for entity in (*figures, *fight))
    # Nobody is there to confirm a hit.
    state.options = play.options.model_copy(update={"confirm_damage": False})
    twins = {one.id: next(other.id for other in figures if _are_alike(one, other)) for one in figures}
    hero_ids, foe_ids = ([figure.id for figure in side] for side in (heroes, foes))
    return Arena(state, hero_ids, foe_ids, tactics, order.id if order else "forecast", twins)


def _named(play: AmyrithPlay, ids: Sequence[str], field: str) -> list[Figure]:
    return [play.character(id, field) for id in dict.fromkeys(ids)]


def _foes(opponents: Opponents) -> list[Figure]:
    """The ids of new ones begin with a line break, as no character's does."""
    foes: list[Figure] = []
    for group in opponents.groups.values():
        foes += group.characters[: group.count]
        fresh = CREATURES.create("", group.creature)
        assert isinstance(fresh, Figure)
        for _ in range(group.count - len(group.characters)):
            foes.append(replace(fresh, id=f"\n{len(foes)}"))
    return foes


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
