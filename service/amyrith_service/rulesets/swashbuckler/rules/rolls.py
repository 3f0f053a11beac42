"""Rolling a pool, and coming back to a roll later."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from ....rules import Refusal, Result, Who
from ....rules.names import lookup
from ....rules.ranks import listed_skill, skill_rank
from .model import GM_ONLY, LOWEST_SUCCESS, Fighter, LastRoll, Pool, Purpose, Roll, Table


class Rolled(Result, kw_only=True):
    """The last `fresh` of the `dice` fell in this event. `roll` names the roll if drama dice could improve it."""

    who: Who
    pool: Pool
    lowest: int
    dice: tuple[int, ...]
    fresh: int
    successes: int
    roll: int | None


def skill_pool(fighter: Fighter, skill: str, untrained: bool, play: Table | None = None) -> Pool:
    """With `play`, it is the command's argument `skill`, and may be an id."""
    skill = (play and listed_skill(play, skill, fighter.skills, fighter.skill_ids)) or skill
    return Pool(*skill_rank(skill, fighter.skills, untrained=untrained))


def usual_skill(fighter: Fighter, spellings: Sequence[str]) -> str:
    """A skill that the rules name, in the language that this sheet has it in."""
    return next((name for name in spellings if lookup(name, fighter.skills)), spellings[0])


def lowest_success(play: Table) -> int:
    return LOWEST_SUCCESS[play.options.tone]


def roll_pool(play: Table, fighter: Fighter, pool: Pool) -> Roll:
    faces = play.roll(pool.size, fighter, "skill")
    return Roll(pool, faces, lowest_success(play), play.visibility, play.user, play.dice.any_entered or UNSET)


def resume(play: Table, fighter: Fighter, roll: Roll) -> Roll:
    """Take up an earlier roll that the user `knows`. A public one becomes as secret as this event."""
    if roll.visibility == "blind" and not play.is_gm:
        raise Refusal("forbidden", "secret_roll")
    play.follow_up(roll.secrecy)
    play.carry(roll.faces, fighter, entered=bool(roll.entered))
    roll = replace(roll, entered=play.dice.any_entered or UNSET)
    return roll if roll.secrecy else replace(roll, visibility=play.visibility, user=play.user)


def last_rolls(play: Table, fighter: Fighter) -> list[LastRoll]:
    """Oldest first."""
    kept = [last for id in (fighter.id, fighter.id + GM_ONLY) if (last := play.item(LastRoll, id))]
    return sorted(kept, key=lambda last: last.seq)


def forget_rolls(play: Table, fighter: Fighter) -> None:
    for last in last_rolls(play, fighter):
        play.drop(LastRoll, last.id)


def record(
    play: Table, fighter: Fighter, roll: Roll, purpose: Purpose, fresh: int, *, improvable: bool = True
) -> dict[str, Any]:
    """Keep the roll for drama dice, and give the fields of a `Rolled`."""
    is_unseen = roll.user is None and roll.visibility != "public"
    play.put(LastRoll(id=fighter.id + GM_ONLY * is_unseen, seq=play.seq, roll=roll, purpose=purpose))
    return {
        "who": play.who(fighter),
        "pool": roll.pool,
        "lowest": roll.lowest,
        "dice": roll.faces,
        "fresh": fresh,
        "successes": roll.successes - getattr(purpose, "banked", 0),
        "roll": play.seq if improvable and fighter.drama and not roll.pool.attribute else None,
    }
