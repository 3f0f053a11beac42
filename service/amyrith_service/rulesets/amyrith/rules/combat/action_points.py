"""Spending action points. They count only in a combat that `combat.start` began."""

from msgspec.structs import replace

from .....rules import Refusal
from ..args import AmyrithPlay
from ..character.model import Figure
from ..refusals import overrulable
from .order import Order, orders_of


def can_pay(play: AmyrithPlay, figure: Figure, cost: int) -> bool:
    return figure.ready >= cost or not orders_of(play, figure.id)


def spend(play: AmyrithPlay, figure: Figure, cost: int, overrule: bool) -> Figure:
    """Store and return the character with `cost` points less."""
    orders = orders_of(play, figure.id) if cost else ()
    if not orders:
        return figure
    order, origin = orders[0], play.command.origin
    first = origin.of_kind(Order).get(order.id) if origin else None
    if first and (first.round > order.round or (figure.ready < cost and not overrule)):
        return _owe(play, order, figure, cost, max(first.round, order.round))
    if figure.ready < cost:
        reason = "points.too_few" if figure.ready else "points.none"
        overrulable(play, overrule, Refusal("conflict", reason, name=figure, cost=cost, ready=figure.ready))
    figure = replace(figure, ready=max(figure.ready - cost, 0))
    play.put(figure)
    pass_turn(play, figure)
    return figure


def _owe(play: AmyrithPlay, order: Order, figure: Figure, cost: int, number: int) -> Figure:
    """The action stands although the turn that paid for it was taken back. That round's steps pay when they come."""
    if number > order.round:
        owed = order.owed_later.get(number, {})
        later = order.owed_later | {number: owed | {figure.id: owed.get(figure.id, 0) + cost}}
        play.put(replace(order, owed_later=later))
        return figure
    play.put(replace(order, owed=order.owed | {figure.id: order.owed.get(figure.id, 0) + cost - figure.ready}))
    play.put(figure := replace(figure, ready=0))
    return figure


def pass_turn(play: AmyrithPlay, fighter: Figure) -> None:
    """Move on from a character who has nothing left to spend, if they do so by themselves and no answer is awaited.

    Only one command can follow, so the combat of the `fighter` who has just acted goes before any other.
    """
    for order in orders_of(play, fighter.id) or play.items(Order):
        step = order.current
        if step and (figure := play.find(step.id)) and not figure.ready and _passes_alone(figure):
            before = {"round": order.round, "who": step.id, "step": step.step}
            play.then("combat.next", {"combat": order.id, "from": before, "wait": "step"})


def _passes_alone(figure: Figure) -> bool:
    return figure.sheet.auto_next == "always" or (figure.sheet.auto_next == "unowned" and not figure.owners)
