"""Drama dice: added to a skill roll after it has fallen, whatever it was for."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from ....rules import Args, CharacterId, Commands, Refusal
from .checks import judge_task
from .defense import require_standing
from .duels import judge_thrust
from .model import MOST, BankChoice, Fighter, Helm, LastRoll, Roll, Shot, Steering, Table, Task, Thrust
from .ranged import judge_shot
from .rolls import Rolled, last_rolls, resume
from .ships import judge_helm

commands = Commands()


class DramaArgs(Args):
    """With `roll`, a button on an old card cannot spend dice on a newer roll."""

    character: CharacterId
    count: Annotated[int, Field(ge=1, le=MOST)] = 1
    roll: Annotated[int, Field(ge=0, le=10**15)] | None = None


@commands.player("drama")
def drama(play: Table, args: DramaArgs) -> Rolled:
    fighter = play.own(args.character)
    last = next((last for last in reversed(last_rolls(play, fighter)) if play.knows(last.roll.secrecy)), None)
    if last is None:
        raise Refusal("conflict", "no_roll", field="character", name=fighter)
    if args.roll not in (None, last.seq):
        raise Refusal("conflict", "too_late", field="roll")
    roll = resume(play, fighter, last.roll)
    if roll.pool.attribute:
        raise Refusal("invalid", "drama_on_attribute", field="character")
    if args.count > fighter.drama:
        retry = {"count": fighter.drama} if fighter.drama else None
        raise Refusal("invalid", "drama_short", field="count", retry=retry, name=fighter, n=fighter.drama)
    play.put(fighter := replace(fighter, drama=fighter.drama - args.count))
    play.drop(LastRoll, last.id)
    pool = replace(roll.pool, drama=roll.pool.drama + args.count)
    roll = replace(roll, pool=pool, faces=roll.faces + play.roll(args.count, fighter, "drama"))
    return _judge_again(play, fighter, roll, last, args.count)


def _judge_again(play: Table, fighter: Fighter, roll: Roll, last: LastRoll, fresh: int) -> Rolled:
    purpose = last.purpose
    if isinstance(purpose, Task):
        return judge_task(play, fighter, roll, purpose, fresh)
    if isinstance(purpose, Helm):
        ship, steering = play.find(purpose.ship), play.item(Steering, purpose.ship)
        if ship is None or steering is None or steering.seq != last.seq:
            raise Refusal("conflict", "too_late")
        return judge_helm(play, fighter, ship, roll, fresh)
    target = _same_target(play, require_standing(fighter, "character"), purpose)
    if isinstance(purpose, Shot):
        return judge_shot(play, fighter, target, roll, purpose, fresh)
    if purpose.pending:
        play.drop(BankChoice, purpose.pending)
    return judge_thrust(play, fighter, target, roll, purpose, fresh)


def _same_target(play: Table, fighter: Fighter, purpose: Thrust | Shot) -> Fighter:
    """The target, as long as the fight has not moved on since the roll."""
    if isinstance(purpose, Thrust) and purpose.hit:
        raise Refusal("conflict", "hit_already", name=fighter)
    target = play.find(purpose.target)
    if target is None or target.defeated:
        raise Refusal("conflict", "too_late")
    if isinstance(purpose, Thrust) and purpose.pending:
        still_open = play.item(BankChoice, purpose.pending) is not None
    else:
        still_open = target.guard == purpose.guard
    if not still_open:
        raise Refusal("conflict", "too_late")
    return target
