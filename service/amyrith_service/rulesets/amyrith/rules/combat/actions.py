"""What a turn holds besides attacks, spells and items: moving, cover, and a table's own manoeuvres."""

from collections.abc import Iterable
from typing import Literal, get_args

from msgspec.structs import replace

from .....rules import Args, CharacterId, Commands, Name, Refusal, Result, Who
from ..args import Acting, AmyrithPlay
from ..character.model import Figure
from ..character.skills import reflex_skill
from ..checks.rolling import Situation, prepare, prepare_reflex, roll, situation
from ..damage.blows import inflict
from ..damage.health import keep
from ..damage.hit_effects import Effects
from ..refusals import actor, require_alive, require_calm
from ..results import Roll
from ..statuses.statuses import end, gain
from ..values import BonusDice, Distance, Modifier
from .action_points import spend
from .maneuvers import maneuver_of, pay
from .order import Order, orders_of
from .reach import is_beyond

BasicAction = Literal["move", "sprint", "stand", "lie", "cover", "other"]

POINTS: dict[str, int] = {"move": 1, "sprint": 1, "stand": 0, "lie": 0, "cover": 0, "other": 1}
BASIC_ACTIONS = get_args(BasicAction)
ALLOWED_IN_PANIC = ("move", "sprint", "stand")
ATHLETICS = ("Athletik", "Athletics")
METERS_PER_SUCCESS = 1.5
COVER = 2

commands = Commands()


class ActArgs(Acting):
    """`action` is move, sprint, stand, lie, cover, other, or a manoeuvre that is no attack.

    `distance` is how far the character means to go.
    """

    character: CharacterId
    action: Name
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    distance: Distance | None = None


class Acted(Result, omit_defaults=True):
    """It has either an `action` or a `maneuver`. `out_of_range`: the `meters` fall short of the `distance`."""

    who: Who
    action: str = ""
    maneuver: str = ""
    cost: int = 0
    check: Roll | None = None
    meters: float | None = None
    distance: float | None = None
    out_of_range: bool = False


@commands.player("act")
def act(play: AmyrithPlay, args: ActArgs) -> Acted:
    # No overruling here: the dead have no other status.
    require_alive(play.own(args.character), "character")
    figure = actor(play, args.character, "character", args.overrule)
    if args.action not in POINTS:
        return _take_maneuver(play, figure, args)
    if args.action not in ALLOWED_IN_PANIC:
        require_calm(play, figure, "character", args.overrule)
    figure = changed = spend(play, figure, POINTS[args.action], args.overrule)
    result = Acted(play.who(figure), args.action)
    if args.action in ("move", "sprint"):
        changed = _move(play, figure, args, result)
    elif args.action == "stand":
        changed = end(play, figure, "prone")
    elif args.action == "lie":
        changed = gain(play, figure, "prone", forced=True)
    elif args.action == "cover":
        changed = gain(play, figure, "cover", COVER, forced=True)
    keep(play, figure, changed)
    return result


def _move(play: AmyrithPlay, figure: Figure, args: ActArgs, result: Acted) -> Figure:
    result.meters = figure.sheet.move_meters
    if args.action == "sprint":
        trial = prepare(play, figure, "gew", reflex_skill(figure.sheet, ATHLETICS), situation(args))
        result.check = roll(play, figure, trial)
        result.meters += METERS_PER_SUCCESS * max(result.check.successes, 0)
        if result.check.outcome == "botch":
            result.meters, figure = 0, gain(play, figure, "prone", forced=True)
    result.distance, result.out_of_range = args.distance, is_beyond(args.distance, result.meters)
    if order := _order_at(play, figure):
        steps = list(order.steps)
        steps[order.at] = replace(steps[order.at], meters=steps[order.at].meters + result.meters)
        play.put(replace(order, steps=tuple(steps)))
    return end(play, figure, "cover")


def _order_at(play: AmyrithPlay, figure: Figure) -> Order | None:
    """The order in which it is this character's step."""
    return next((each for each in orders_of(play, figure.id) if each.current and each.current.id == figure.id), None)


def _take_maneuver(play: AmyrithPlay, figure: Figure, args: ActArgs) -> Acted:
    maneuver = maneuver_of(play, figure.sheet, args.action, "action")
    if maneuver.kind == "attack":
        raise Refusal("invalid", "maneuver.is_attack", field="action", name=maneuver.name)
    if maneuver.kind == "other":
        require_calm(play, figure, "character", args.overrule)
    figure = changed = pay(play, figure, maneuver.ap, maneuver.cost, "action", args.overrule)
    result = Acted(play.who(figure), maneuver=maneuver.name, cost=maneuver.cost)
    if maneuver.check:
        given = Situation(args.modifier + maneuver.modifier, args.bonus_dice + maneuver.bonus_dice)
        result.check = roll(play, figure, prepare_reflex(play, figure, maneuver.check, given))
    if result.check is None or result.check.passed:
        if maneuver.kind == "movement":
            changed = end(play, changed, "cover")
        if maneuver.effects:
            changed = inflict(play, changed, Effects(custom=maneuver.effects.custom))
    keep(play, figure, changed)
    return result


def leave_cover(play: AmyrithPlay, ids: Iterable[str]) -> None:
    """Nobody carries their cover into the next fight."""
    for id in ids:
        if (figure := play.find(id)) and "cover" in figure.statuses:
            play.put(end(play, figure, "cover"))


class FitArgs(Args):
    """`distance` is the whole way that the character has gone in this step."""

    character: CharacterId
    distance: Distance


class Fitted(Result):
    """`distance` is what this step's moves have not paid for yet. Without any there is no `action`."""

    who: Who
    action: BasicAction | None
    distance: float


@commands.player("act.fit", query=True)
def fit(play: AmyrithPlay, args: FitArgs) -> Fitted:
    """The action for going that far."""
    figure = play.own(args.character)
    order = _order_at(play, figure)
    left = max(round(args.distance - (order.steps[order.at].meters if order else 0), 1), 0)
    action: BasicAction = "sprint" if is_beyond(left, figure.sheet.move_meters) else "move"
    return Fitted(play.who(figure), action if left else None, left)
