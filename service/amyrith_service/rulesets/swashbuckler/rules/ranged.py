"""Pistols, bows and cannons against people. They shake a defence for a round, and decide no duel."""

from msgspec.structs import replace

from ....rules import Args, CharacterId, Commands, Name, Who
from .checks import Checked, Difficulty, judge_task
from .defense import change_defense, opponents, require_person
from .model import MOST, Fighter, Roll, Shot, Table, Task
from .rolls import Rolled, record, roll_pool, skill_pool, usual_skill

ATHLETICS = ("Athletik", "Athletics")

commands = Commands()


class ShootArgs(Args):
    attacker: CharacterId
    target: CharacterId
    skill: Name
    untrained: bool = False


class LandArgs(Args):
    character: CharacterId
    difficulty: Difficulty = 2
    skill: Name | None = None
    untrained: bool = False


class Fired(Rolled, kw_only=True):
    """`shaken` points of defence are lost for a round. Only a cannon throws its target some `meters`."""

    target: Who
    shaken: int
    meters: int | None


@commands.player("shoot")
def shoot(play: Table, args: ShootArgs) -> Fired:
    return _fire(play, args, cannon=False)


@commands.player("cannon")
def cannon(play: Table, args: ShootArgs) -> Fired:
    return _fire(play, args, cannon=True)


@commands.player("land")
def land(play: Table, args: LandArgs) -> Checked:
    fighter = require_person(play.own(args.character), "character")
    pool = skill_pool(fighter, args.skill or usual_skill(fighter, ATHLETICS), args.untrained, play)
    return judge_task(play, fighter, roll_pool(play, fighter, pool), Task(args.difficulty, landing=True), pool.size)


def judge_shot(play: Table, attacker: Fighter, target: Fighter, roll: Roll, shot: Shot, fresh: int) -> Fired:
    lost = 0 if shot.harmless is None else max(roll.successes - shot.harmless, 0)
    guard = replace(target.guard, shaken=min(target.guard.shaken + lost - shot.lost, MOST))
    if shot.harmless is not None:
        change_defense(play, target, replace(target, guard=guard))
    return Fired(
        target=play.who(target),
        shaken=lost,
        meters=roll.successes if shot.cannon else None,
        **record(play, attacker, roll, replace(shot, lost=lost, guard=guard), fresh),
    )


def _fire(play: Table, args: ShootArgs, *, cannon: bool) -> Fired:
    attacker, target = opponents(play, args.attacker, args.target)
    roll = roll_pool(play, attacker, skill_pool(attacker, args.skill, args.untrained, play))
    harmless = (0 if play.options.cannons_shake else None) if cannon else target.defense_left
    return judge_shot(play, attacker, target, roll, Shot(target.id, cannon, harmless), len(roll.faces))
