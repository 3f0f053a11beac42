"""Checks: of one character, of a group, and of two against each other."""

from typing import Annotated

from pydantic import Field

from .....rules import Character, CharacterId, Commands, Result, Who
from .....rules.ids import id_for
from ..args import Acting, AmyrithPlay, Side
from ..character.model import Figure
from ..notation import parse_check, require_check
from ..refusals import actor, require_able, unable
from ..results import Outcome, Roll, Trial
from ..values import BonusDice, CheckText, Modifier, Value
from .last_check import Paired, remember, stored_as
from .rolling import Winner, contest, prepare_reflex, prepare_side, prepare_written, roll, situation

commands = Commands()


class Checking(Acting):
    check: CheckText
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    ignore_sight: bool = False


class ByOne(Acting):
    character: CharacterId


class CheckArgs(Checking, ByOne):
    pass


class Checked(Result):
    dice: tuple[int, ...]
    target: int
    successes: int
    outcome: Outcome
    trial: Trial
    # The number by which `support` names this check; None if it cannot be supported.
    roll: int | None


@commands.player("check")
def check(play: AmyrithPlay, args: CheckArgs) -> Checked:
    figure = actor(play, args.character, "character", args.overrule)
    rolled = roll(play, figure, prepare_check(play, figure, args))
    if id := figure.sheet.skill_ids.get(rolled.trial.skill or ""):
        play.intend(check=parse_check(args.check).written(id_for(id)))
    number = remember(play, figure, rolled)
    return Checked(rolled.dice, rolled.target, rolled.successes, rolled.outcome, rolled.trial, number)


def prepare_check(play: AmyrithPlay, figure: Figure, args: Checking) -> Trial:
    return prepare_written(play, figure, args.check, situation(args), untrained=args.untrained)


class BySeveral(Acting):
    characters: Annotated[tuple[CharacterId, ...], Field(min_length=1, max_length=Character.most)]


class GroupArgs(Checking, BySeveral):
    pass


class Member(Value, frozen=True):
    """Someone who cannot act has no `check`."""

    who: Who
    check: Roll | None
    roll: int | None = None


class GroupChecked(Result):
    members: tuple[Member, ...]


@commands.player("check.group")
def check_group(play: AmyrithPlay, args: GroupArgs) -> GroupChecked:
    members = []
    for id in dict.fromkeys(args.characters):
        figure = play.own(id, "characters")
        trial = prepare_check(play, figure, args)
        if unable(figure) and not (args.overrule and play.is_gm):
            members.append(Member(trial.who, None))
        else:
            rolled = roll(play, figure, trial)
            members.append(Member(trial.who, rolled, remember(play, figure, rolled)))
    return GroupChecked(tuple(members))


class OpposedArgs(Acting):
    a: Side
    b: Side


class Opposed(Result):
    a: Roll
    b: Roll
    margin: int
    winner: Winner
    roll: int | None = None


class Decided(Result):
    winner: Who | None
    margin: int


@stored_as("opposed")
class Opposing(Paired, frozen=True):
    def conclude(self, play: AmyrithPlay) -> Decided:
        winner, margin = contest(*self.rolls)
        return Decided(self.rolls[winner == "b"].trial.who if winner else None, margin)


@commands.player("opposed")
def opposed(play: AmyrithPlay, args: OpposedArgs) -> Opposed:
    sides = opponents(play, args)
    for name, (figure, _) in zip("ab", sides, strict=True):
        require_able(play, figure, f"{name}.character", args.overrule)
    a, b = (roll(play, figure, trial) for figure, trial in sides)
    numbers = [remember(play, figure, own, Opposing((a, b))) for (figure, _), own in zip(sides, (a, b), strict=True)]
    winner, margin = contest(a, b)
    return Opposed(a, b, margin, winner, numbers[0] or numbers[1])


def opponents(play: AmyrithPlay, args: OpposedArgs) -> list[tuple[Figure, Trial]]:
    """The first is the user's own, and the second anyone whom they can see."""
    first, second = play.own(args.a.character, "a.character"), play.character(args.b.character, "b.character")
    ours = prepare_side(play, first, args.a, "a", args.untrained)
    if play.may_act(second):
        return [(first, ours), (second, prepare_side(play, second, args.b, "b", args.untrained))]
    # A suggestion would give another's sheet away.
    require_check(args.b.check, "b.check")
    return [(first, ours), (second, prepare_reflex(play, second, args.b.check, situation(args.b)))]
