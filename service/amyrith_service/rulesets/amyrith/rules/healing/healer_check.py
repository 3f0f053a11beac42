"""One character's check on another, or on themselves, that takes effect at once and can still be supported."""

from typing import ClassVar, Literal

from msgspec import Raw, json
from msgspec.structs import replace

from .....rules import Refusal, Result, Who
from .....rules.model import checksum
from ..args import AmyrithPlay, Tending
from ..character.model import Figure
from ..character.sheet import Attributes, Sheet
from ..character.skills import Names, called_skill
from ..checks.last_check import LastCheck, Sequel, amend, remember
from ..checks.rolling import prepare, roll, situation
from ..combat.action_points import spend
from ..damage.health import keep
from ..refusals import actor, patient, require_alive, require_calm
from ..results import Gained, Roll, Term
from ..values import Attribute

CareKind = Literal["stabilize", "treat", "detox", "cure", "assess"]

_NO_SHEET = Sheet(1, Attributes(*[1] * 8), {}, (), ())


class Tended(Result):
    """`roll` is the number by which `support` names the check. A `repeated` treatment changes nothing."""

    care: CareKind
    who: Who
    check: Roll
    roll: int | None = None
    repeated: bool = False


class Care(Sequel, frozen=True, kw_only=True):
    kind: ClassVar[CareKind]

    patient: str = ""
    # The patient before it, without their sheet, and a checksum of them afterwards.
    before: Raw = Raw(b"null")
    mark: int = 0

    def apply(self, play: AmyrithPlay, figure: Figure, check: Roll) -> Figure:
        raise NotImplementedError

    def holds(self, play: AmyrithPlay, roll: Roll) -> bool:
        return checksum(play.find(self.patient)) == self.mark

    def redo(self, play: AmyrithPlay, last: LastCheck) -> None:
        current = play.find(self.patient)
        assert current, "it holds"
        before = replace(json.decode(self.before, type=Figure), sheet=current.sheet)
        after = self.apply(play, before, last.roll)
        for id, status in after.statuses.items():
            if id in before.statuses and id not in current.statuses:
                play.note(Gained(who=play.who(after), status=id, value=status.value, rounds=status.rounds))
        keep(play, current, after, tell=after.tp != current.tp)
        amend(play, last.roll, last.seq, replace(self, mark=checksum(after)))


def give(play: AmyrithPlay, care: Care, figure: Figure, check: Roll, *, tell: bool = False) -> Tended:
    after = care.apply(play, figure, check)
    keep(play, figure, after, tell=tell)
    before = Raw(json.encode(replace(figure, sheet=_NO_SHEET)))
    healer = play.character(check.trial.who.id or "")
    number = remember(play, healer, check, replace(care, patient=figure.id, before=before, mark=checksum(after)))
    return Tended(care.kind, play.who(figure), check, number)


def tend(
    play: AmyrithPlay, args: Tending, attribute: Attribute, skill: Names, *terms: Term, trained: bool = False
) -> Roll:
    """Roll the healer's check."""
    healer = actor(play, args.healer, "healer", args.overrule)
    name, rank = called_skill(healer.sheet, skill, args.skill, args.untrained)
    if trained and rank < 1:
        raise Refusal("invalid", "needs_skill", field="healer", name=healer, skill=name)
    return roll(play, healer, prepare(play, healer, attribute, (name, rank), situation(args), terms))


def pay_for_care(play: AmyrithPlay, healer: Figure, field: str, overrule: bool) -> Figure:
    require_calm(play, healer, field, overrule)
    return spend(play, healer, 1, overrule)


def attended_patient(play: AmyrithPlay, args: Tending) -> Figure:
    """The patient, after the healer has paid their point. The two may be one."""
    living_patient(play, args)
    pay_for_care(play, play.character(args.healer), "healer", args.overrule)
    return play.character(args.target)


def living_patient(play: AmyrithPlay, args: Tending) -> Figure:
    figure = patient(play, args.target, args.healer, args.overrule)
    require_alive(figure, "target")
    return figure
