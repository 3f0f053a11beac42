"""Exact chances. Each query takes the arguments of the command that it foretells."""

from fractions import Fraction
from math import comb
from typing import Any

from ....rules import Commands, Result, Who
from ....rules.binomial import at_least, binomial, mean
from .checks import CheckArgs, check_pool
from .defense import opponents
from .duels import AttackArgs, prepare, successes_to_hit
from .model import MOST, SIDES, Pool, Table
from .ranged import ShootArgs
from .rolls import lowest_success, skill_pool
from .ships import BoardArgs, Party, boarding_parties

commands = Commands()


class PoolOdds(Result, kw_only=True):
    """`at_least[n]` is the chance of n successes or more.

    `success` is None for a player whose target is not theirs, since it would give its defence away.
    """

    who: Who
    pool: Pool
    lowest: int
    at_least: tuple[float, ...]
    mean: float
    success: float | None


class CheckOdds(PoolOdds, kw_only=True):
    difficulty: int


class AttackOdds(PoolOdds, kw_only=True):
    pass


class ShotOdds(PoolOdds, kw_only=True):
    pass


class BoardOdds(Result):
    attacker: Party
    target: Party
    success: float


@commands.player("odds", query=True)
def check_odds(play: Table, args: CheckArgs) -> CheckOdds:
    fighter = play.own(args.character)
    pool = check_pool(fighter, args)
    fields = _fields(play, play.who(fighter), pool, _successes(play, pool.size), args.difficulty)
    return CheckOdds(difficulty=args.difficulty, **fields)


@commands.player("odds.attack", query=True)
def attack_odds(play: Table, args: AttackArgs) -> AttackOdds:
    """An attacker who will be asked is taken to bank nothing."""
    attacker, target, _, pool = prepare(play, args)
    bank = 0 if args.bank == "ask" else min(args.bank, MOST - attacker.pool + pool.spent)
    chances = _after_banking(play, pool.size, bank) if bank else _successes(play, pool.size)
    needed = successes_to_hit(target) if play.may_act(target) else None
    return AttackOdds(**_fields(play, play.who(attacker), pool, chances, needed))


@commands.player("odds.shoot", query=True)
def shot_odds(play: Table, args: ShootArgs) -> ShotOdds:
    return _shot_odds(play, args, cannon=False)


@commands.player("odds.cannon", query=True)
def cannon_odds(play: Table, args: ShootArgs) -> ShotOdds:
    return _shot_odds(play, args, cannon=True)


@commands.gm("odds.board", query=True)
def board_odds(play: Table, args: BoardArgs) -> BoardOdds:
    attacker, target = boarding_parties(play, args)
    defending = _successes(play, target.size)
    wins = fewer = Fraction()
    for count, chance in enumerate(_successes(play, attacker.size)):
        wins += chance * fewer
        fewer += defending[count] if count < len(defending) else 0
    return BoardOdds(attacker, target, float(wins))


def _shot_odds(play: Table, args: ShootArgs, *, cannon: bool) -> ShotOdds:
    attacker, target = opponents(play, args.attacker, args.target)
    pool = skill_pool(attacker, args.skill, args.untrained)
    needed = 1 if cannon else target.defense_left + 1 if play.may_act(target) else None
    return ShotOdds(**_fields(play, play.who(attacker), pool, _successes(play, pool.size), needed))


def _successes(play: Table, dice: int) -> list[Fraction]:
    return binomial(dice, SIDES + 1 - lowest_success(play), SIDES)


def _after_banking(play: Table, dice: int, bank: int) -> list[Fraction]:
    """Counted in whole numbers of rolls, which is much quicker than adding thousands of fractions."""
    lowest = lowest_success(play)
    rolls = [0] * (dice + 1)
    for tens in range(dice + 1):
        for others in range(dice - tens + 1):
            faces = (SIDES - lowest) ** others * (lowest - 1) ** (dice - tens - others)
            rolls[others + max(tens - bank, 0)] += comb(dice, tens) * comb(dice - tens, others) * faces
    return [Fraction(count, SIDES**dice) for count in rolls]


def _fields(play: Table, who: Who, pool: Pool, chances: list[Fraction], needed: int | None) -> dict[str, Any]:
    return {
        "who": who,
        "pool": pool,
        "lowest": lowest_success(play),
        "at_least": at_least(chances),
        "mean": mean(chances),
        "success": None if needed is None else float(sum(chances[needed:])),
    }
