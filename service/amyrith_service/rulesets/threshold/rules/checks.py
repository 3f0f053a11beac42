"""Challenges, failures and botches."""

from typing import Annotated, Literal

from msgspec import Struct
from pydantic import Field

from ....rules import Args, CharacterId, Commands, Name, Result, Who
from ....rules.ranks import attribute_spelling, listed_skill, skill_rank
from .characters import Hero, Table

SIDES = 10
SAFE_CUSHION = 5
"""With this many dice that are no ones, a botch is slight."""

commands = Commands()


class CheckArgs(Args):
    character: CharacterId
    attribute: Name
    skill: Name | None = None
    difficulty: Annotated[int, Field(ge=0, le=100)]
    modifier: Annotated[int, Field(ge=-100, le=100)] = 0
    needed: Annotated[int, Field(ge=1, le=100)] = 1
    untrained: bool = False


class Challenge(Struct, frozen=True):
    """Everything that is settled before the dice fall."""

    attribute: str
    pool: int
    skill: str | None
    rank: int
    difficulty: int
    modifier: int
    threshold: int
    needed: int

    @property
    def lowest(self) -> int:
        """The lowest face that counts."""
        return min(max(self.threshold, 1), SIDES)

    @property
    def surplus(self) -> int:
        """How many tens a threshold above 10 swallows."""
        return max(self.threshold - SIDES, 0)


class Checked(Result, omit_defaults=True):
    who: Who
    challenge: Challenge
    dice: tuple[int, ...]
    swallowed: int
    successes: int
    outcome: Literal["success", "failure", "botch"]
    cushion: int | None = None
    slight: bool | None = None


def challenge_for(play: Table, hero: Hero, args: CheckArgs) -> Challenge:
    attribute = attribute_spelling(args.attribute, hero.attributes)
    name = args.skill and (listed_skill(play, args.skill, hero.skills, hero.skill_ids) or args.skill)
    skill, rank = skill_rank(name, hero.skills, untrained=args.untrained) if name else (None, 0)
    threshold = args.difficulty + args.modifier - rank
    pool = hero.attributes[attribute]
    return Challenge(attribute, pool, skill, rank, args.difficulty, args.modifier, threshold, args.needed)


@commands.player("check")
def check(play: Table, args: CheckArgs) -> Checked:
    hero = play.own(args.character)
    challenge = challenge_for(play, hero, args)
    dice = play.roll(challenge.pool, hero)
    counting = sum(face >= challenge.lowest for face in dice)
    swallowed = min(counting, challenge.surplus)
    successes = counting - swallowed
    who = play.who(hero)
    if successes == 0 and 1 in dice:
        cushion = len(dice) - dice.count(1)
        return Checked(who, challenge, dice, swallowed, 0, "botch", cushion, slight=cushion >= SAFE_CUSHION)
    return Checked(who, challenge, dice, swallowed, successes, "success" if successes >= args.needed else "failure")
