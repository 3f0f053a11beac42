"""What the GM sets directly: statuses, TP, LP and load."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Refusal, Result, Who
from .....rules.ranks import changed_value
from ..args import AmyrithPlay
from ..damage.health import keep, lose_lp, restore
from ..statuses.status_table import STATUSES, StatusId
from ..statuses.statuses import end, gain
from ..time.clock import now
from ..toxins.toxins import limit, set_load
from ..values import MOST_POINTS, MOST_X, Score, half
from .model import Figure

Signed = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]

commands = Commands()


class ClearStatus(Args):
    character: CharacterId
    status: StatusId


class SetStatus(ClearStatus):
    """`damage` is a fire's next tick, and `gew` the part of a crippling that is not Körperkraft.

    A running status is gained again by its usual rule, unless `replace` is set.
    """

    value: Annotated[int, Field(ge=1, le=MOST_X)] | None = None
    damage: Annotated[int, Field(ge=1, le=MOST_POINTS)] | None = None
    gew: Score | None = None
    replace: bool = False


class StatusChanged(Result):
    who: Who
    status: StatusId
    changed: bool


@commands.gm("status.set")
def set_status(play: AmyrithPlay, args: SetStatus) -> StatusChanged:
    figure = changed = play.character(args.character)
    if not figure.dead:
        if args.replace and STATUSES[args.status].lasts != "load":
            changed = replace(figure, statuses={id: was for id, was in figure.statuses.items() if id != args.status})
        changed = _impose(play, changed, args)
        keep(play, figure, changed)
    return StatusChanged(play.who(figure), args.status, changed != figure)


def _impose(play: AmyrithPlay, figure: Figure, args: SetStatus) -> Figure:
    id, x = args.status, args.value or 1
    if STATUSES[id].lasts == "load":
        return set_load(play, figure, max(figure.toxins.load, limit(figure, id)), now(play))
    if id == "dead":
        return lose_lp(play, figure, figure.lp + figure.sheet.attributes.aus + 1)
    if id == "dying":
        figure = replace(figure, lp=min(figure.lp, 0))
    gew = x - half(x) if args.gew is None else args.gew
    if gew > x and "gew" in STATUSES[id].numbers:
        raise Refusal("invalid", "above_maximum", field="gew", most=x)
    return gain(play, figure, id, args.value, hit=args.damage, gew=gew, forced=True)


@commands.gm("status.clear")
def clear_status(play: AmyrithPlay, args: ClearStatus) -> StatusChanged:
    figure = play.character(args.character)
    if args.status not in figure.statuses:
        return StatusChanged(play.who(figure), args.status, changed=False)
    if args.status == "dead":
        raise Refusal("conflict", "revive_by_lp", field="status", name=figure)
    if STATUSES[args.status].lasts == "load":
        keep(play, figure, set_load(play, figure, limit(figure, args.status) - 1, now(play)))
    else:
        play.put(end(play, figure, args.status))
    return StatusChanged(play.who(figure), args.status, changed=True)


class SetValues(Args):
    """With `relative`, each value is added, as far as its bounds allow."""

    character: CharacterId
    tp: Signed | None = None
    lp: Signed | None = None
    load: Signed | None = None
    relative: bool = False


class ValuesSet(Result):
    who: Who


@commands.gm("character.set")
def set_values(play: AmyrithPlay, args: SetValues) -> ValuesSet:
    figure = changed = play.character(args.character)
    sheet, load, relative = figure.sheet, figure.toxins.load, args.relative
    for field, value, most in (("tp", args.tp, sheet.max_tp), ("lp", args.lp, sheet.max_lp)):
        if value is not None and value > most and not relative:
            raise Refusal("invalid", "above_maximum", field=field, retry={field: most}, most=most)
    if args.tp is not None:
        changed = replace(changed, tp=changed_value("tp", args.tp, figure.tp, sheet.max_tp, relative=relative))
    if args.lp is not None:
        lp = changed_value("lp", args.lp, figure.lp, sheet.max_lp, relative=relative, least=-MOST_POINTS)
        changed = _set_lp(play, changed, lp)
    if args.load is not None:
        load = changed_value("load", args.load, load, MOST_POINTS, relative=relative)
    changed = set_load(play, changed, load, now(play))
    keep(play, figure, changed, tell=changed.tp != figure.tp)
    return ValuesSet(play.who(figure))


def _set_lp(play: AmyrithPlay, figure: Figure, lp: int) -> Figure:
    if not figure.dead:
        return lose_lp(play, figure, figure.lp - lp) if lp < figure.lp else restore(play, figure, lp=lp - figure.lp)
    has_risen, figure = lp > figure.lp, replace(figure, lp=lp)
    if not has_risen or lp < -figure.sheet.attributes.aus:
        return figure
    figure = end(play, figure, "dead")
    return figure if lp > 0 else gain(play, figure, "dying")
