"""Named poisons and diseases, and the ways to be rid of toxins."""

from typing import Literal

from msgspec.structs import replace

from .....rules import Args, Character, CharacterId, Commands, Entity, Name, Refusal, Result, Who
from .....rules.names import lookup
from .....rules.schema import from_args, with_fields
from ..args import Acting, AmyrithPlay, Tending
from ..character.model import Ailment, Figure
from ..character.skills import DISEASE_CARE, POISON_CARE, RESILIENCE, SELF_CARE, checked_skill, reflex_skill
from ..checks.last_check import stored_as
from ..checks.rolling import prepare, roll, situation, target_of
from ..damage.health import keep, lose
from ..gear.model import Poison
from ..healing.heal import mend
from ..healing.healer_check import Care, Tended, attended_patient, give, pay_for_care, tend
from ..library import POISONS
from ..refusals import actor, named, overrulable, patient
from ..results import Roll, Term
from ..time.clock import MINUTE, now
from ..values import Amount, BonusDice, Modifier, Points
from .exposure import expose
from .toxins import add_load, end_ailment, set_load

ENDURING = Term("enduring", -2)
WAIT = 10 * MINUTE

commands = Commands()


class DetoxWait(Entity, frozen=True, kw_only=True):
    """Where tables of 0.1.0 kept a character's `detox_waits`. It is only read."""

    kind = "detox_wait"
    most = Character.most

    until: dict[Literal["self", "other"], int] = {}


ITEMS = (DetoxWait,)


def forget(play: AmyrithPlay, figure: Figure) -> None:
    play.drop(DetoxWait, figure.id)


@with_fields(Poison, without=("name", "toxicity"))
class PoisonArgs(Args):
    """If `name` is an entry of the library, that gives all that is left out. Without `toxicity` it must be one.

    One that is not given in public is `secret`.
    """

    target: CharacterId
    toxicity: Points | None = None
    name: Name | None = None


class Poisoned(Result):
    who: Who
    toxicity: int


@commands.gm("poison")
def poison(play: AmyrithPlay, args: PoisonArgs) -> Poisoned:
    figure = exposed = play.character(args.target, "target")
    if args.name and (args.toxicity is None or POISONS.is_meant(play, args.name)):
        dose = POISONS.completing(play, args)
    elif args.toxicity is not None:
        dose = from_args(Poison, args)
    else:
        raise Refusal("invalid", "missing", field="toxicity")
    if args.name:
        exposed = expose(play, figure, dose)
    elif dose.hours or dose.attributes or dose.checks or dose.level:
        raise Refusal("invalid", "needs_name", field="name")
    keep(play, figure, add_load(play, exposed, dose.toxicity))
    return Poisoned(play.who(figure), dose.toxicity)


class SelfDetox(Acting):
    """Without `skill`, whichever of the two checks is easier."""

    character: CharacterId
    skill: Name | None = None
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0


@stored_as("detox")
class Detoxing(Care, frozen=True):
    kind = "detox"

    alone: bool

    def apply(self, play: AmyrithPlay, figure: Figure, check: Roll) -> Figure:
        shed = min(max(check.successes, 0), figure.toxins.load)
        return lose(play, _shed(play, figure, shed), shed if self.alone else min(len(check.dice), 1))


@commands.player("detox.self")
def detox_self(play: AmyrithPlay, args: SelfDetox) -> Tended:
    figure = actor(play, args.character, "character", args.overrule)
    _require_load(figure, "character")
    figure = pay_for_care(play, figure, "character", args.overrule)
    figure = _waiting(play, figure, "self", "character", args.overrule)
    skills = [reflex_skill(figure.sheet, names) for names in (SELF_CARE, RESILIENCE)]
    trials = []
    for skill in [checked_skill(figure.sheet, args.skill, args.untrained)] if args.skill else skills:
        harder = (ENDURING,) if skill == skills[1] else ()
        trials.append(prepare(play, figure, "aus", skill, situation(args), harder))
    check = roll(play, figure, max(trials, key=lambda trial: (target_of(trial), trial.rank)))
    return give(play, Detoxing(alone=True), figure, check)


@commands.player("detox.other")
def detox_other(play: AmyrithPlay, args: Tending) -> Tended:
    figure = attended_patient(play, args)
    if args.healer == args.target:
        raise Refusal("invalid", "detox_self", field="healer")
    _require_load(figure, "target")
    figure = _waiting(play, figure, "other", "target", args.overrule)
    return give(play, Detoxing(alone=False), figure, tend(play, args, "fin", POISON_CARE, trained=True), tell=True)


class RemedyArgs(Args):
    """An antidote, salve or spell: it takes `amount` off the load, and ends the poison or disease that it `cures`.

    In a fight it costs the `healer` a point, or else the target.
    """

    target: CharacterId
    amount: Amount = 0
    cures: Name | None = None
    healer: CharacterId | None = None
    overrule: bool = False


class Remedied(Result):
    """`unused` is the part of `amount` for which there was no load."""

    who: Who
    amount: int
    unused: int = 0


@commands.player("detox.remedy")
def remedy(play: AmyrithPlay, args: RemedyArgs) -> Remedied:
    figure = cured = patient(play, args.target, args.healer, args.overrule)
    if not figure.dead:
        pay_for_care(play, play.character(args.healer or args.target), "healer", args.overrule)
        figure = cured = play.character(args.target)
        if args.cures:
            cured = end_ailment(play, figure, _ailment(play, figure, args.cures, "cures"), now(play), "cured")
        keep(play, figure, _shed(play, cured, args.amount))
    return Remedied(play.who(figure), args.amount, max(args.amount - (0 if figure.dead else cured.toxins.load), 0))


class CureArgs(Tending):
    """Without `name`, the disease that the target has had longest, and else such a poison."""

    name: Name | None = None


@stored_as("cure")
class Curing(Care, frozen=True):
    kind = "cure"

    name: str

    def apply(self, play: AmyrithPlay, figure: Figure, check: Roll) -> Figure:
        if not check.passed:
            return figure
        ailment = next(each for each in figure.toxins.ailments if each.name == self.name)
        figure = end_ailment(play, figure, ailment, now(play), "cured")
        if ailment.kind == "disease" and check.successes > 1:
            figure, _ = mend(play, figure, check.successes - 1, "tp", "medicine")
        return figure


@commands.player("cure")
def cure(play: AmyrithPlay, args: CureArgs) -> Tended:
    figure = attended_patient(play, args)
    ailment = _ailment(play, figure, args.name, "name")
    harder = Term("ailment_level", -ailment.level)
    is_disease = ailment.kind == "disease"
    check = tend(play, args, "cha" if is_disease else "fin", DISEASE_CARE if is_disease else POISON_CARE, harder)
    return give(play, Curing(ailment.name), figure, check, tell=is_disease and check.successes > 1)


def _require_load(figure: Figure, field: str) -> None:
    if not figure.toxins.load:
        raise Refusal("conflict", "no_load", field=field, name=figure)


def _shed(play: AmyrithPlay, figure: Figure, amount: int) -> Figure:
    return set_load(play, figure, max(figure.toxins.load - amount, 0), now(play))


def _waiting(play: AmyrithPlay, figure: Figure, way: Literal["self", "other"], field: str, overrule: bool) -> Figure:
    earlier, moment = play.item(DetoxWait, figure.id), now(play)
    waits = (earlier.until if earlier else {}) | figure.detox_waits
    # A longer wait than a whole one stems from time that was undone.
    if 0 < (left := waits.get(way, moment) - moment) <= WAIT:
        refusal = Refusal("conflict", "detox_wait", field=field, name=figure, minutes=-(-left // MINUTE))
        overrulable(play, overrule, refusal)
    figure = replace(figure, detox_waits=waits | {way: moment + WAIT})
    play.put(figure)
    return figure


def _ailment(play: AmyrithPlay, figure: Figure, name: str | None, field: str) -> Ailment:
    """A player cannot name a secret one, but can treat it unnamed once it is felt."""
    known = [each for each in figure.toxins.ailments if play.is_gm or not each.secret or (each.active and not name)]
    ailments = {ailment.name: ailment for ailment in sorted(known, key=lambda ailment: ailment.kind != "disease")}
    if name and ailments and play.may_act(figure):
        return ailments[named(name, list(ailments), field, "ailment")]
    # Another player's refusal lists nothing.
    found = lookup(name, ailments) if name else next(iter(ailments), None)
    if found is None:
        raise Refusal("conflict", "no_ailment", field=field, name=figure)
    return ailments[found]
