"""Hits, loss, exhaustion and falls."""

from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Name, Result, Who
from ..args import AmyrithPlay
from ..character.model import Figure, StunDue
from ..character.modifiers import disclose, modifiers
from ..character.skills import checked_skill
from ..checks.rolling import prepare, roll, situation
from ..effects.effects import gain as gain_effect
from ..gear.model import Poison
from ..results import Breakdown, Damage, Roll, SaveDue, Term, Terms, total
from ..statuses.status_table import STATUSES
from ..statuses.statuses import gain, is_down
from ..time.clock import now
from ..toxins.exposure import expose
from ..toxins.toxins import POISONINGS, add_load, limit
from ..values import Amount, BonusDice, DamageType, Element, Modifier, Points, Value
from .armor import reductions
from .health import hurt, keep, lose
from .hit_effects import Crippling, Effects
from .resistances import susceptibility

Ground = Literal["hard", "hay", "water"]

GROUND_STEPS: dict[Ground, int] = {"hard": 0, "hay": 2, "water": 4}
METERS_PER_STEP = 2
DAMAGE_PER_STEP = 3
FALL_PENETRATION = 3

_INFLICTED = [id for way in ("wound", "any", "save") for id, rule in STATUSES.items() if rule.on_hit == way]

commands = Commands()


class Blow(Value, frozen=True):
    """A hit before it meets its target. Without a type it is thermal if it has an element, else physical."""

    parts: Terms
    type: DamageType | None = None
    element: Element | None = None
    material: str | None = None
    penetration: int = 0
    effects: Effects | None = None
    toxicity: int = 0
    # Its load is part of `toxicity`.
    poison: Poison | None = None


def measure(figure: Figure, blow: Blow) -> Damage:
    """What the blow would do to this character's TP and LP."""
    type = blow.type or ("thermal" if blow.element else "physical")
    parts = blow.parts + susceptibility(figure.sheet, total(blow.parts), type, blow.element, blow.material)
    amount = total(parts)
    off = (Term("dead", -amount),) if figure.dead else reductions(figure, amount, type, blow.penetration)
    return Damage(amount, amount + total(off), Breakdown(type, parts, off, blow.element, blow.toxicity))


def strike(play: AmyrithPlay, figure: Figure, blow: Blow) -> tuple[Figure, Damage]:
    damage = measure(figure, blow)
    if figure.effects or figure.sheet.innate:
        disclose(play, figure, [each for each in modifiers(figure) if each.change.on == damage.breakdown.type])
    struck = hurt(play, figure, damage.taken)
    if struck.dead:
        return struck, damage
    if struck.lp < figure.lp:
        struck = replace(struck, treatment=None)
        if blow.element == "cold" and struck.lp <= 0 and "frostbitten" in figure.statuses:
            struck = gain(play, struck, "frozen_solid")
    if blow.effects:
        struck = inflict(play, struck, blow.effects, damage)
    if blow.poison:
        struck = expose(play, struck, blow.poison)
    return add_load(play, struck, blow.toxicity and _bearable(struck, blow.toxicity)), damage


def land(play: AmyrithPlay, figure: Figure, blow: Blow) -> Damage:
    struck, damage = strike(play, figure, blow)
    keep(play, figure, struck)
    return damage


def inflict(play: AmyrithPlay, figure: Figure, effects: Effects, damage: Damage | None = None) -> Figure:
    """Without `damage`, only those that need none take hold."""
    amount, taken = (damage.amount, damage.taken) if damage else (0, 0)
    if figure.dead:
        return figure
    for id in _INFLICTED:
        on_hit, given = STATUSES[id].on_hit, getattr(effects, id)
        x, gew = (given.koer + given.gew, given.gew) if isinstance(given, Crippling) else (given, 0)
        if not x or (on_hit == "wound" and not taken):
            continue
        if on_hit != "save" or id in figure.sheet.immune_to:
            figure = gain(play, figure, id, x, hit=amount - 1, gew=gew)
        elif "unconscious" not in figure.statuses:
            earlier = figure.stun_due or StunDue(0, 0)
            due = StunDue(max(earlier.value, x), max(earlier.damage, taken))
            play.note(SaveDue(who=play.who(figure), harder=due.damage))
            figure = replace(figure, stun_due=due)
    for effect in effects.custom:
        figure = gain_effect(play, figure, effect, now(play), insist=False)
    return figure


def _bearable(figure: Figure, toxicity: int) -> int:
    """A hit's load stops short of a poisoning to which the character is immune."""
    room = [limit(figure, id) - 1 - figure.toxins.load for id in POISONINGS if id in figure.sheet.immune_to]
    return min([toxicity, *room])


class DamageArgs(Args):
    target: CharacterId
    amount: Amount
    type: DamageType | None = None
    element: Element | None = None
    material: Name | None = None
    penetration: Points = 0
    effects: Effects | None = None
    toxicity: Points = 0


class Damaged(Result):
    who: Who
    amount: int
    taken: int
    breakdown: Breakdown


@commands.player("damage")
def damage(play: AmyrithPlay, args: DamageArgs) -> Damaged:
    figure = play.own(args.target, "target")
    parts = (Term("damage", args.amount),)
    blow = Blow(parts, args.type, args.element, args.material, args.penetration, args.effects, args.toxicity)
    dealt = land(play, figure, blow)
    return Damaged(play.who(figure), dealt.amount, dealt.taken, dealt.breakdown)


class LossArgs(Args):
    target: CharacterId
    amount: Amount


class Lost(Result):
    who: Who
    amount: int


@commands.player("loss")
def loss(play: AmyrithPlay, args: LossArgs) -> Lost:
    figure = play.own(args.target, "target")
    keep(play, figure, lose(play, figure, args.amount))
    return Lost(play.who(figure), args.amount)


class ExhaustArgs(Args):
    character: CharacterId
    amount: Amount


class Exhausted(Result):
    who: Who
    amount: int


@commands.player("exhaust")
def exhaust(play: AmyrithPlay, args: ExhaustArgs) -> Exhausted:
    figure = play.own(args.character)
    if not figure.dead:
        keep(play, figure, replace(figure, tp=max(figure.tp - args.amount, 0)), tell=args.amount > figure.tp)
    return Exhausted(play.who(figure), args.amount)


class FallArgs(Args):
    character: CharacterId
    meters: Annotated[float, Field(ge=0, le=100_000)]
    ground: Ground = "hard"
    skill: Name | None = None
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    untrained: bool = False


class Fell(Damaged):
    meters: float
    # They add up to the step of the fall.
    steps: Terms
    check: Roll | None


@commands.player("fall")
def fall(play: AmyrithPlay, args: FallArgs) -> Fell:
    figure = play.own(args.character)
    steps: Terms = (Term("height", int(args.meters // METERS_PER_STEP)),)
    check = None
    # The surprised are falling by now, and know it.
    if args.skill and not figure.dead and not is_down(figure):
        skill = checked_skill(figure.sheet, args.skill, args.untrained)
        check = roll(play, figure, prepare(play, figure, "rea", skill, situation(args), use="fall"))
        if check.passed:
            steps += (Term("caught", -check.successes),)
    if GROUND_STEPS[args.ground]:
        steps += (Term(args.ground, -GROUND_STEPS[args.ground]),)
    step = total(steps)
    amount = DAMAGE_PER_STEP * max(step, 1) if step >= 0 and args.meters else 0
    blow = Blow((Term("fall", amount),), penetration=FALL_PENETRATION if step > 0 else 0)
    fallen, dealt = strike(play, figure, blow)
    keep(play, figure, fallen if fallen.dead else gain(play, fallen, "prone", forced=True))
    return Fell(play.who(figure), dealt.amount, dealt.taken, dealt.breakdown, args.meters, steps, check)
