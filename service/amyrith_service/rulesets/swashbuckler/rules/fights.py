"""The end of a round, and the end of a fight."""

from collections.abc import Collection
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from ....rules import Args, CharacterId, Note, Result
from ....rules.clocks import Combat, running_combats
from ....rules.rounds import EndCombatArgs, Rounds
from .defense import change_defense
from .model import GM_ONLY, BankChoice, Fighter, Guard, Helm, LastRoll, Steering, Table, Task
from .rolls import forget_rolls


class EndFightArgs(Args):
    characters: Annotated[tuple[CharacterId, ...], Field(max_length=Fighter.most)] = ()


class FightEnded(Result):
    runs_on: bool = False


class Steadied(Note, frozen=True, tag="steadied"):
    """The points lost to last round's shots are back."""


class Recovered(Note, frozen=True, tag="recovered"):
    ship: bool


def counts_rounds(fighter: Fighter) -> bool:
    return bool(fighter.guard.shaken or fighter.guard.fading)


def end_round(play: Table, fighter: Fighter) -> None:
    guard = fighter.guard
    after = replace(fighter, guard=Guard(guard.pressure, fading=guard.shaken))
    if guard.fading:
        play.note(Steadied(who=play.who(fighter)))
        change_defense(play, fighter, after)
    elif guard.shaken:
        play.put(after)


def end_combat(play: Table, combat: Combat) -> None:
    elsewhere = {id for other in running_combats(play) for id in other.characters}
    fighters = [fighter for id in combat.characters if id not in elsewhere and (fighter := play.find(id))]
    _recover(play, fighters, repair=False)


ROUNDS = Rounds(end_round, end_combat)
commands = ROUNDS.commands()


@commands.gm("fight.end")
def end_fight(play: Table, args: EndFightArgs) -> FightEnded:
    """Without `characters` it ends for everyone. A combat ends with it, unless others still fight there."""
    named = [play.character(id, "characters") for id in dict.fromkeys(args.characters)]
    fighters = named or play.characters()
    _recover(play, fighters, repair=bool(named))
    done = {fighter.id for fighter in fighters}
    for combat in running_combats(play):
        if all(id in done or play.find(id) is None for id in combat.characters):
            ROUNDS.end(play, EndCombatArgs(combat=combat.id))
    return FightEnded(runs_on=bool(running_combats(play)))


def forget(play: Table, fighter: Fighter) -> None:
    _drop_unfinished(play, {fighter.id})
    forget_rolls(play, fighter)


def _recover(play: Table, fighters: list[Fighter], *, repair: bool) -> None:
    """A ship keeps its damage unless told otherwise: the duels on its deck end before it is boarded."""
    _drop_unfinished(play, {fighter.id for fighter in fighters})
    for fighter in fighters:
        guard = fighter.guard if fighter.ship and not repair else Guard()
        rested = replace(fighter, guard=guard, defeated=False, pool=0, scratches=0, seen=())
        if rested != fighter:
            play.put(rested)
            play.note(Recovered(fighter.ship is not None, who=play.who(fighter)))


def _drop_unfinished(play: Table, ids: Collection[str]) -> None:
    """Nothing that was rolled by or against these characters may take effect later."""
    for choice in play.items(BankChoice):
        if choice.attacker.id in ids or choice.thrust.target in ids:
            play.drop(BankChoice, choice.id)
    for steering in play.items(Steering):
        if steering.id in ids:
            play.drop(Steering, steering.id)
    for last in play.items(LastRoll):
        purpose = last.purpose
        if isinstance(purpose, Task):
            continue
        if (
            last.id.removesuffix(GM_ONLY) in ids
            or (purpose.ship if isinstance(purpose, Helm) else purpose.target) in ids
        ):
            play.drop(LastRoll, last.id)
