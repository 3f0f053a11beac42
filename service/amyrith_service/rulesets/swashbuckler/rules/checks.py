"""Skill rolls and attribute checks."""

from typing import Annotated, Literal

from pydantic import Field

from ....rules import Args, CharacterId, Commands, Name, Refusal
from .attributes import attribute_name, complete
from .model import Fighter, Pool, Roll, Table, Task
from .rolls import Rolled, record, roll_pool, skill_pool

DIFFICULTIES = range(1, 8)
Difficulty = Annotated[int, Field(ge=DIFFICULTIES[0], le=DIFFICULTIES[-1])]

commands = Commands()


class CheckArgs(Args):
    character: CharacterId
    skill: Name | None = None
    attribute: Name | None = None
    difficulty: Difficulty
    untrained: bool = False


class Checked(Rolled, kw_only=True):
    difficulty: int
    outcome: Literal["success", "failure"]
    landing: bool


def check_pool(fighter: Fighter, args: CheckArgs, play: Table | None = None) -> Pool:
    if args.skill and not args.attribute:
        return skill_pool(fighter, args.skill, args.untrained, play)
    if args.attribute and not args.skill:
        name = attribute_name(args.attribute, fighter.attributes)
        return Pool(name, complete(fighter.attributes)[name], attribute=True)
    raise Refusal("invalid", "skill_or_attribute", field="attribute" if args.skill else "skill")


@commands.player("check")
def check(play: Table, args: CheckArgs) -> Checked:
    fighter = play.own(args.character)
    roll = roll_pool(play, fighter, check_pool(fighter, args, play))
    return judge_task(play, fighter, roll, Task(args.difficulty), len(roll.faces))


def judge_task(play: Table, fighter: Fighter, roll: Roll, task: Task, fresh: int) -> Checked:
    succeeded = roll.successes >= task.difficulty
    return Checked(
        difficulty=task.difficulty,
        outcome="success" if succeeded else "failure",
        landing=task.landing,
        **record(play, fighter, roll, task, fresh, improvable=not succeeded),
    )
