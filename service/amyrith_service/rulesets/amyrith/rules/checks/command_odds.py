"""The odds of a spell, and of every command whose checks are put together by the rules."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from .....rules import Commands, CommandSpec, Result, Who
from ..args import AmyrithPlay
from ..combat import actions, attacks
from ..damage import blows as damage
from ..healing import commands as healing
from ..magic.casting import CastArgs, prepare_cast, prepare_resistance, too_far
from ..magic.model import Spell
from ..results import Roll, Trial
from ..toxins import addiction
from ..toxins import commands as poisons
from ..values import Value
from . import commands as checks
from . import extended, support
from .odds import CheckOdds, odds_of
from .probability import wins
from .rolling import prepare_side

commands = Commands()


class Chance(Value, frozen=True):
    who: Who
    hit: float


class TooFar(Value, frozen=True):
    who: Who
    distance: float


class CastOdds(Result):
    """`targets` are those whose resistance the asker may know; `blind` says that there are others."""

    spell: Spell
    odds: CheckOdds
    targets: tuple[Chance, ...]
    blind: bool
    out_of_range: tuple[TooFar, ...] = ()


@commands.player("odds.cast", query=True)
def cast_odds(play: AmyrithPlay, args: CastArgs) -> CastOdds:
    spell, trial = prepare_cast(play, play.own(args.character), args)
    odds = odds_of(trial)
    aimed = [play.character(id, "targets") for id in dict.fromkeys(args.targets)]
    far = tuple(TooFar(play.who(aimed[place]), way) for place, way in too_far(spell, aimed, args.distances).items())
    targets = aimed if spell.resist else []
    chances = []
    for target in filter(play.may_act, targets):
        against = prepare_resistance(play, target, spell)
        # Unlike an attack, a spell without a success of its own wins nothing.
        hit = sum(chance for _, chance in wins(trial, against, least=1))
        chances.append(Chance(play.who(target), float(hit)))
    return CastOdds(spell, odds, tuple(chances), len(chances) < len(targets), far)


class RollOdds(Result):
    """One for each check that the command would roll for the asker's characters."""

    checks: tuple[CheckOdds, ...]


def _rehearsal(spec: CommandSpec) -> CommandSpec:
    """A query runs on dice and a state that are thrown away, so the command itself says what it would roll."""

    def rehearse(play: AmyrithPlay, args: Any) -> RollOdds:
        result = spec.handler(play, args)
        play.notes.clear()
        trials = _trials(result.defense if isinstance(result, attacks.Attacked) else result)
        figures = ((play.find(trial.who.id or ""), trial) for trial in trials)
        return RollOdds(tuple(odds_of(trial) for figure, trial in figures if figure and play.may_act(figure)))

    return CommandSpec(spec.args, rehearse, spec.gm_only, query=True)


def _trials(value: object) -> Iterator[Trial]:
    if isinstance(value, Roll):
        yield value.trial
    elif isinstance(value, Struct | tuple):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from _trials(part)


REHEARSED = {
    checks: ("check.group",),
    support: ("support",),
    extended: ("extended.start", "extended.roll", "chase.roll"),
    attacks: ("defend",),
    actions: ("act",),
    damage: ("fall",),
    healing: ("stabilize", "treat"),
    poisons: ("detox.self", "detox.other", "cure"),
    addiction: ("addiction.assess",),
}
for _chapter, _names in REHEARSED.items():
    commands.include({f"odds.{name}": _rehearsal(_chapter.commands[name]) for name in _names})


@commands.gm("odds.chase.start", query=True)
def chase_odds(play: AmyrithPlay, args: extended.StartChase) -> RollOdds:
    sides = (("quarry", args.quarry), ("pursuer", args.pursuer))
    trials = (prepare_side(play, play.character(side.character), side, name, args.untrained) for name, side in sides)
    return RollOdds(tuple(map(odds_of, trials)))
