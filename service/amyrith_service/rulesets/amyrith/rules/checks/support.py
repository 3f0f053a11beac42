"""Supporting another's check, and the rerolls that it buys."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Refusal, Result, Who
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.skills import skill_of
from ..refusals import actor
from ..results import Roll, Term
from ..values import LARGEST_POOL, BonusDice
from .last_check import LastCheck, checks_of, recalled, sequel_of
from .rolling import Situation, judge, prepare, roll, worth

EventNumber = Annotated[int, Field(ge=0, le=10**15)]
Position = Annotated[int, Field(ge=1, le=LARGEST_POOL)]

commands = Commands()


class SupportArgs(Args):
    helper: CharacterId
    character: CharacterId
    roll: EventNumber | None = None
    bonus_dice: BonusDice = 0
    overrule: bool = False


class Offer(Result):
    """Rerolls that `who` has left on check number `roll`; `worst` are the positions most worth them."""

    who: Who
    roll: int
    rerolls: int
    worst: tuple[int, ...]
    # The position and face of each die that may still be rerolled.
    open: tuple[tuple[int, int], ...]


class Supported(Offer):
    support: Roll


@commands.player("support")
def support(play: AmyrithPlay, args: SupportArgs) -> Supported:
    helper = actor(play, args.helper, "helper", args.overrule)
    figure = play.character(args.character)
    last = _last_check(play, figure, args.roll)
    if helper.id == figure.id:
        raise Refusal("invalid", "supports_self", field="helper")
    if helper.id in last.helpers:
        raise Refusal("conflict", "supported_already", field="helper", name=helper)
    task = last.roll.trial
    skill = skill_of(helper.sheet, task.skill or "")
    if skill[1] < 1:
        raise Refusal("invalid", "needs_skill", field="helper", name=helper, skill=task.skill)
    social = Term("social", play.options.social_bonus if helper.sheet.social else 0)
    given = Situation(bonus_dice=args.bonus_dice, ignore_sight=task.ignore_sight)
    rolled = roll(play, helper, prepare(play, helper, task.attribute, skill, given, (social,)))
    rerolls = min(last.rerolls + max(rolled.successes, 0), len(last.roll.dice) - len(last.rerolled))
    last = replace(last, helpers=(*last.helpers, helper.id), rerolls=rerolls, secrecy=play.secrecy())
    play.put(last)
    return Supported(play.who(figure), last.seq, rerolls, _worst(last), _open(last), rolled)


class RerollArgs(Args):
    character: CharacterId
    positions: Annotated[tuple[Position, ...], Field(min_length=1, max_length=LARGEST_POOL)]
    roll: EventNumber | None = None


class Rerolled(Offer):
    """`dice` are the new faces for `positions`, and `after` is the check as it now stands; `then` is what follows."""

    before: Roll
    positions: tuple[int, ...]
    dice: tuple[int, ...]
    after: Roll
    then: Result | None


@commands.player("reroll")
def reroll(play: AmyrithPlay, args: RerollArgs) -> Rerolled:
    figure = play.own(args.character)
    last = _last_check(play, figure, args.roll)
    faces = list(last.roll.dice)
    if max(args.positions) > len(faces):
        raise Refusal("invalid", "no_such_die", field="positions", most=len(faces))
    rerolled = (*last.rerolled, *args.positions)
    if len(set(rerolled)) < len(rerolled):
        raise Refusal("invalid", "rerolled_already", field="positions")
    if len(args.positions) > last.rerolls:
        raise Refusal("conflict", "too_many_rerolls", field="positions", most=last.rerolls)
    play.carry(last.roll.dice, figure, entered=last.entered)
    new = play.roll(len(args.positions), figure, "reroll")
    for position, face in zip(args.positions, new, strict=True):
        faces[position - 1] = face
    before = recalled(play, last.roll)
    after = judge(before.trial, tuple(faces))
    last = replace(last, roll=after, rerolls=last.rerolls - len(new), rerolled=rerolled, secrecy=play.secrecy())
    play.put(last := replace(last, entered=play.dice.any_entered))
    sequel = sequel_of(last)
    then = sequel.redo(play, last) if sequel else None
    return Rerolled(
        play.who(figure), last.seq, last.rerolls, _worst(last), _open(last), before, args.positions, new, after, then
    )


def _last_check(play: AmyrithPlay, figure: Figure, number: int | None) -> LastCheck:
    checks = [last for last in checks_of(play, figure.id, unseen=play.is_gm) if number in (None, last.seq)]
    last = max(checks, key=lambda check: check.seq, default=None)
    if last is None or (last.secrecy and play.user not in (None, last.secrecy.reader)):
        raise Refusal("conflict", "no_check", field="character", name=figure)
    if (sequel := sequel_of(last)) and not sequel.holds(play, last.roll):
        raise Refusal("conflict", "check_built_on", field="character")
    play.follow_up(last.secrecy)
    return last


def _open(last: LastCheck) -> tuple[tuple[int, int], ...]:
    return tuple((position, face) for position, face in enumerate(last.roll.dice, 1) if position not in last.rerolled)


def _worst(last: LastCheck) -> tuple[int, ...]:
    misses = [(-face, position) for position, face in _open(last) if worth(face, last.roll.target, False) < 1]
    return tuple(sorted(position for _, position in sorted(misses)[: last.rerolls]))
