"""The exact chances of a check."""

from fractions import Fraction

from ....rules import Commands, Result, Who
from ....rules.binomial import at_least, binomial
from .characters import Table
from .checks import SAFE_CUSHION, SIDES, Challenge, CheckArgs, challenge_for

commands = Commands()


class Odds(Result):
    """`botch` includes the `slight` ones, and `at_least[n]` is the chance of n successes or more."""

    who: Who
    challenge: Challenge
    success: float
    botch: float
    slight: float
    at_least: tuple[float, ...]


@commands.player("odds", query=True)
def odds(play: Table, args: CheckArgs) -> Odds:
    hero = play.own(args.character)
    challenge = challenge_for(play, hero, args)
    counting = binomial(challenge.pool, SIDES + 1 - challenge.lowest, SIDES)
    without_success = counting[: challenge.surplus + 1]
    successes = [sum(without_success, Fraction()), *counting[challenge.surplus + 1 :]]
    botch = slight = Fraction()
    for tens, chance in enumerate(without_success):
        if challenge.lowest > 1:
            # The other dice all show a face below the lowest that counts.
            ones = binomial(challenge.pool - tens, 1, challenge.lowest - 1)
            botch += chance * sum(ones[1:])
            slight += chance * sum(ones[1 : max(challenge.pool - SAFE_CUSHION, 0) + 1])
    success = float(sum(successes[challenge.needed :]))
    return Odds(play.who(hero), challenge, success, float(botch), float(slight), at_least(successes))
