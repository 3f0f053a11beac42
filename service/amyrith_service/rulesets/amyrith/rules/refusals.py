"""Refusals that several chapters share."""

from collections.abc import Sequence

from ....rules import Refusal
from ....rules.ids import T, find, refuse_id
from ....rules.names import lookup, nearly
from .args import AmyrithPlay
from .character.model import Figure
from .statuses.status_table import STATUSES, Deed


def overrulable(play: AmyrithPlay, overrule: bool, refusal: Refusal) -> None:
    """Raise `refusal`, unless the GM overrules it."""
    if not overrule:
        refusal.retry = {"overrule": True} if play.is_gm else None
        raise refusal
    if not play.is_gm:
        raise Refusal("forbidden", "gm_overrules", field="overrule")


def actor(play: AmyrithPlay, id: str, field: str, overrule: bool) -> Figure:
    """The user's own character, who must be able to act."""
    figure = play.own(id, field)
    require_able(play, figure, field, overrule)
    return figure


def require_able(play: AmyrithPlay, figure: Figure, field: str, overrule: bool, to: Deed = "acting") -> None:
    for id in figure.statuses:
        if STATUSES[id].forbids == to:
            overrulable(play, overrule, Refusal("conflict", f"unable.{id}", field=field, name=figure))


def require_calm(play: AmyrithPlay, figure: Figure, field: str, overrule: bool) -> None:
    """For any action but defending and moving, which are all that panic leaves."""
    require_able(play, figure, field, overrule, "attacking")


def unable(figure: Figure) -> bool:
    return any(STATUSES[id].forbids == "acting" for id in figure.statuses)


def require_alive(figure: Figure, field: str) -> None:
    if figure.dead:
        raise Refusal("conflict", "is_dead", field=field, name=figure)


def require_living(play: AmyrithPlay, figure: Figure, field: str, overrule: bool) -> None:
    """A player's dead character gives, buys and sells nothing. What the GM's own dead leave is the GM's to hand out."""
    if figure.dead and figure.owners:
        overrulable(play, overrule, Refusal("conflict", "is_dead", field=field, name=figure))


def patient(play: AmyrithPlay, target: str, healer: str | None, overrule: bool) -> Figure:
    """A player's own character, or anyone whom their `healer` looks after."""
    if healer is None:
        return play.own(target, "target")
    actor(play, healer, "healer", overrule)
    return play.character(target, "target")


def named(name: str, known: Sequence[str], field: str, what: str) -> str:
    """The known spelling of the weapon, armour or ailment `name`."""
    if name in known:
        return name
    if found := lookup(name, known):
        return found
    refuse_id(name, field)
    if meant := nearly(name, known):
        raise Refusal("invalid", "name_typo", field=field, retry={field: meant}, name=name, meant=meant)
    raise Refusal("invalid", f"unknown.{what}", field=field, name=name, known=", ".join(known) or "–")


def named_thing(things: Sequence[T], name: str, field: str, what: str) -> T:
    """Like `named`, and an id will do."""
    known = {thing.name: thing for thing in things}
    return known.get(name) or find(things, name) or known[named(name, list(known), field, what)]
