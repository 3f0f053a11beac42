"""One simulated fight. Every change in it comes from `step`, with the commands that a table would send."""

import random
from collections.abc import Generator, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, Literal, cast

from msgspec import Struct

from .....rules import Command, Commands, Play, Refusal
from .....rules.dice import Dice
from .....rules.state import State
from .....rules.step import step
from ..args import AmyrithPlay
from ..character.model import Figure
from ..checks.rolling import SIDES
from ..combat import ammunition, attacks, turns
from ..combat.defenses import unasked_defense
from ..combat.order import Order
from ..magic import casting
from .choices import BARE_HANDS, Choice, choices_of, condition, ranked

MOST_ROUNDS = 30
FACES = range(1, SIDES + 1)

Tactics = Literal["spread", "focus"]

_COMMANDS = Commands(ammunition.commands, attacks.commands, turns.commands, casting.commands)


class Ending(Struct, frozen=True, gc=False):
    """`down` are the heroes who were out at some time, and `dead` those who are dead at the end."""

    win: bool
    wipe: bool
    rounds: int
    down: frozenset[str]
    dead: frozenset[str]


@dataclass(eq=False)
class Arena:
    """What all fights of one forecast share. `state` holds only the fighters, and the `combat` if it is under way."""

    state: State
    heroes: Sequence[str]
    foes: Sequence[str]
    tactics: Tactics
    combat: str
    # By fighter: the first one with the same sheet, so that their odds are worked out once.
    twins: dict[str, str]
    commands: dict[Hashable, Command] = field(default_factory=dict)
    choices: dict[Hashable, list[Choice]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.next = self.command("combat.next", {"combat": self.combat})
        # Odds need the scene, the library and the options, none of which changes in a fight.
        self.play: AmyrithPlay = Play(self.state, self.next, Dice(repeat(1), repeat(1)))

    def command(self, name: str, args: dict[str, Any]) -> Command:
        spec = _COMMANDS[name]
        return Command(spec, spec.args(**args))


class Fight:
    def __init__(self, arena: Arena, seed: str) -> None:
        self._arena, self._state = arena, arena.state.fork()
        self._random = random.Random(seed)
        self._faces = self._roll()
        self._standing = {id for id in (*arena.heroes, *arena.foes) if self._figure(id).lp > 0}
        self._down = {*arena.heroes} - self._standing

    def play(self) -> Generator[None, None, Ending]:
        """It yields after each command."""
        arena = self._arena
        if arena.combat in self._state.items[Order.kind]:
            self._answer_prompts()
        else:
            self._do(
                arena.command("combat.start", {"combat": arena.combat, "characters": (*arena.heroes, *arena.foes)})
            )
        first = last = self._order().round
        while not self._is_over() and (order := self._order()).round < first + MOST_ROUNDS:
            last = order.round
            if order.current and order.current.id in self._standing:
                yield from self._act(order, order.current.id)
            if not self._is_over():
                self._do(arena.next)
                yield
        has_hero, has_foe = (not self._standing.isdisjoint(side) for side in (arena.heroes, arena.foes))
        dead = frozenset(id for id in arena.heroes if self._figure(id).dead)
        return Ending(has_hero and not has_foe, not has_hero, last - first + 1, frozenset(self._down), dead)

    def _act(self, order: Order, id: str) -> Iterator[None]:
        """Spend the points in hand. They are saved for a better choice if the round's later steps can pay for it."""
        while (fighter := self._figure(id)).ready and id in self._standing and not self._is_over():
            target = self._target_of(id)
            for choice in (*(yield from self._choices(fighter, target)), BARE_HANDS):
                if choice.points > fighter.ready:
                    later = sum(each.id == id and not each.out for each in order.steps[order.at + 1 :])
                    if choice.points <= fighter.ready + later:
                        return
                elif self._try(choice, fighter, target):
                    break
            yield
            if self._figure(id).ready >= fighter.ready:
                return

    def _try(self, choice: Choice, fighter: Figure, target: Figure) -> bool:
        """The rules say whether it can be done: they refuse without arrows, TP or the nerve."""
        is_unloaded = choice.weapon in fighter.unloaded
        key = choice, fighter.id, is_unloaded or target.id
        if key not in self._arena.commands:
            reload = "gear.reload", {"character": fighter.id, "weapon": choice.weapon}
            self._arena.commands[key] = self._arena.command(
                *(reload if is_unloaded else choice.command(fighter.id, target.id))
            )
        try:
            self._do(self._arena.commands[key])
        except Refusal:
            return False
        return True

    def _choices(self, fighter: Figure, target: Figure) -> Generator[None, None, list[Choice]]:
        arena = self._arena
        twin = arena.twins[fighter.id]
        if twin not in arena.choices:
            arena.choices[twin] = choices_of(arena.play, fighter)
        if len(arena.choices[twin]) < 2:
            return arena.choices[twin]
        key = twin, condition(arena.play, fighter), arena.twins[target.id], condition(arena.play, target)
        if key not in arena.choices:
            arena.choices[key] = yield from ranked(arena.play, fighter, target)
        return arena.choices[key]

    def _target_of(self, id: str) -> Figure:
        arena = self._arena
        enemies = [each for each in (arena.foes if id in arena.heroes else arena.heroes) if each in self._standing]
        if arena.tactics == "spread":
            return self._figure(self._random.choice(enemies))
        return min(map(self._figure, enemies), key=lambda enemy: enemy.tp + enemy.lp)

    def _answer_prompts(self) -> None:
        arena = self._arena
        for prompt in arena.play.prompts():
            if isinstance(prompt, attacks.WaitingAttack):
                defense = unasked_defense(arena.play, self._figure(prompt.character or ""), prompt.attack)
                self._do(arena.command("defend", {"pending": prompt.id, "defense": defense, "untrained": True}))
            else:
                name = "damage.apply" if isinstance(prompt, attacks.WaitingDamage) else "cast.upgrade"
                self._do(arena.command(name, {"pending": prompt.id}))

    def _do(self, command: Command) -> None:
        edits = step(self._state, command, Dice(self._faces, self._faces)).edits
        self._state.apply(edits)
        for _, after in edits:
            if type(after) is not Figure:
                continue
            if after.lp > 0:
                self._standing.add(after.id)
            else:
                self._standing.discard(after.id)
                self._down.update([after.id] if after.id in self._arena.heroes else [])

    def _is_over(self) -> bool:
        return self._standing.isdisjoint(self._arena.heroes) or self._standing.isdisjoint(self._arena.foes)

    def _figure(self, id: str) -> Figure:
        return cast("Figure", self._state.items[Figure.kind][id])

    def _order(self) -> Order:
        return cast("Order", self._state.items[Order.kind][self._arena.combat])

    def _roll(self) -> Iterator[int]:
        while True:
            yield from self._random.choices(FACES, k=128)
