"""Healing, stabilising the dying, and treating wounds."""

import zlib

from msgspec.structs import replace

from .....rules import Args, CharacterId, Commands, Refusal, Result, Who
from ..args import AmyrithPlay, Tending
from ..character.model import Figure
from ..character.skills import WOUND_CARE
from ..checks.last_check import move_on, stored_as
from ..damage.health import keep
from ..refusals import patient
from ..results import Roll, Term, Terms, total
from ..statuses.statuses import end
from ..values import Amount
from .heal import Pool, Source, mend, unused
from .healer_check import Care, Tended, attended_patient, give, tend

STABILIZING = Term("stabilizing", -2)

commands = Commands()


class HealArgs(Args):
    target: CharacterId
    amount: Amount
    pool: Pool = "auto"
    source: Source = "magic"
    to_crippled: Amount = 0
    healer: CharacterId | None = None
    overrule: bool = False


class Healed(Result):
    """`healing` is what reached TP and LP, and `unused` its part beyond their maxima."""

    who: Who
    healer: Who | None
    amount: int
    healing: int
    terms: Terms
    pool: Pool
    source: Source
    unused: int = 0


@commands.player("heal")
def heal(play: AmyrithPlay, args: HealArgs) -> Healed:
    figure = patient(play, args.target, args.healer, args.overrule)
    if args.to_crippled > args.amount:
        raise Refusal("invalid", "more_than_amount", field="to_crippled", most=args.amount)
    healed, terms = mend(play, figure, args.amount, args.pool, args.source, args.to_crippled)
    healing = total(terms)
    keep(play, figure, healed, tell=healed.tp - figure.tp != healing)
    healer = play.who(play.character(args.healer)) if args.healer else None
    return Healed(
        play.who(figure), healer, args.amount, healing, terms, args.pool, args.source, unused(figure, healed, terms)
    )


@stored_as("stabilize")
class Stabilizing(Care, frozen=True):
    kind = "stabilize"

    def apply(self, play: AmyrithPlay, figure: Figure, check: Roll) -> Figure:
        return end(play, figure, "dying") if check.passed else figure


@commands.player("stabilize")
def stabilize(play: AmyrithPlay, args: Tending) -> Tended:
    figure = attended_patient(play, args)
    if "dying" not in figure.statuses:
        raise Refusal("conflict", "not_dying", field="target", name=figure)
    return give(play, Stabilizing(), figure, tend(play, args, "fin", WOUND_CARE, STABILIZING))


@stored_as("treat")
class Treating(Care, frozen=True):
    kind = "treat"

    healer: int

    def apply(self, play: AmyrithPlay, figure: Figure, check: Roll) -> Figure:
        if figure.lp >= figure.sheet.max_lp or not check.dice:
            return figure
        treatment = max(figure.treatment or 0, check.successes - 1) if check.passed else figure.treatment
        return replace(figure, treatment=treatment, tended_by=(*figure.tended_by, self.healer)[-Figure.most :])


@commands.player("treat")
def treat(play: AmyrithPlay, args: Tending) -> Tended:
    figure = attended_patient(play, args)
    check, healer = tend(play, args, "fin", WOUND_CARE), zlib.crc32(args.healer.encode())
    if healer in figure.tended_by:
        move_on(play, play.character(args.healer))
        return Tended("treat", play.who(figure), check, repeated=True)
    return give(play, Treating(healer), figure, check)
