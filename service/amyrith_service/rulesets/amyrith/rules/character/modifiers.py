"""All that changes a character's numbers, each with its source."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from .....rules import Note
from .....rules.names import fold
from ..args import AmyrithPlay
from ..results import Term, Terms
from ..statuses.status_table import STATUSES, StatusId
from ..values import MENTAL, PHYSICAL, Attribute, Value
from .changes import Change, RollKind, Subject
from .model import Figure, Status

# The whole table reads the reasons in a sum, so what is secret goes by one that gives nothing away.
UNEXPLAINED = "condition"


class Sourced(Value, frozen=True):
    """`reason` and `name` are those of the term that the change becomes."""

    change: Change
    reason: str
    name: str | None = None
    # The name that only the GM may read.
    secret: str | None = None

    @property
    def term(self) -> Term:
        return Term(self.reason, self.change.value, self.name)


class AtWork(Note, frozen=True, kw_only=True, tag="secret_change"):
    secret: bool = True
    name: str
    change: Change


def modifiers(figure: Figure) -> list[Sourced]:
    found: list[Sourced] = []
    if not (figure.statuses or figure.effects or figure.addiction or figure.toxins.ailments or figure.sheet.innate):
        return found
    for id, status in figure.statuses.items():
        found += _of_status(id, status)
    for ailment in figure.toxins.ailments:
        if ailment.active:
            found += _penalties(ailment.kind, ailment.attributes, ailment.checks)
    if addiction := figure.addiction:
        physical, mental = addiction.physical.withdrawal, addiction.mental.withdrawal
        lowered = dict.fromkeys(PHYSICAL, physical) | dict.fromkeys(MENTAL, mental)
        found += _penalties(UNEXPLAINED, lowered, physical + mental)
    for effect in (*figure.sheet.innate, *(running.effect for running in figure.effects)):
        source = (UNEXPLAINED, None, effect.name) if effect.secret else ("effect", effect.name, None)
        found += [Sourced(change, *source) for change in effect.changes]
    return [sourced for sourced in found if sourced.change.value]


@lru_cache(maxsize=1024)
def _of_status(id: StatusId, status: Status) -> tuple[Sourced, ...]:
    rule = STATUSES[id]
    lowered = (Change(what, -getattr(status, number)) for what, number in rule.lowers.items())
    return tuple(Sourced(change, id) for change in (*rule.changes, *lowered))


def disclose(play: AmyrithPlay, figure: Figure, found: Iterable[Sourced]) -> None:
    """Tell the GM which secret effects are behind a sum."""
    for sourced in found:
        if sourced.secret:
            note = AtWork(who=play.who(figure), name=sourced.secret, change=sourced.change)
            if note not in play.notes:
                play.note(note)


def on(found: Iterable[Sourced], *subjects: Subject) -> list[Sourced]:
    return [sourced for sourced in found if sourced.change.on in subjects]


def terms_on(found: Iterable[Sourced], subject: Subject) -> Terms:
    return tuple([sourced.term for sourced in found if sourced.change.on == subject])


def for_roll(found: Iterable[Sourced], attribute: Attribute, skill: str | None, roll: RollKind) -> list[Sourced]:
    """Without those that are narrowed to other rolls."""

    def applies(change: Change) -> bool:
        same_skill = change.skill is None or fold(change.skill) == fold(skill or "")
        return change.attribute in (None, attribute) and change.roll in (None, roll) and same_skill

    return [sourced for sourced in found if applies(sourced.change)]


def _penalties(reason: str, attributes: dict[Attribute, int], checks: int) -> Iterator[Sourced]:
    yield from (Sourced(Change(attribute, -points), reason) for attribute, points in attributes.items())
    yield Sourced(Change("target", -checks), reason)
