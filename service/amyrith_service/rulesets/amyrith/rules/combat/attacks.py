"""Attacks, defences, and the questions that wait for an answer."""

from typing import Literal

from msgspec.structs import replace

from .....rules import Args, CharacterId, Commands, Name, Prompt, Refusal, Result, Secrecy, Who
from ..args import Acting, AmyrithPlay
from ..character.attributes import explain
from ..character.model import Figure
from ..character.modifiers import disclose, modifiers, on, terms_on
from ..character.sheet import Weapon
from ..character.skills import checked_skill
from ..checks.last_check import recalled
from ..checks.rolling import Use, contest, prepare, roll, situation
from ..damage.blows import Blow, Damaged, land, measure
from ..damage.hit_effects import joined
from ..magic.model import Maneuver
from ..notation import parse_damage
from ..refusals import actor, require_calm
from ..results import Damage, Roll, Term, Terms, Trial, total
from ..statuses.status_table import STATUSES
from ..values import BonusDice, Distance, ItemId, Modifier
from .action_points import pass_turn, spend
from .ammunition import fire, poisoned, use_dose
from .defenses import (
    Defense,
    DefenseKind,
    OpenDefense,
    defense_cost,
    defenseless,
    is_asked,
    prepare_defense,
    ranked_defenses,
    unasked_defense,
)
from .maneuvers import UNARMED, maneuver_of, pay, weapon_of
from .reach import is_out_of_range, is_out_of_sight

SKILLS_OFFERED = 3

Habit = Literal["best", "dodge", "parry", "none"]

commands = Commands()


class WaitingAttack(Prompt, frozen=True, kw_only=True):
    kind = "attack"

    attack: Roll
    target: Who
    weapon: str
    blow: Blow
    secrecy: Secrecy | None = None
    maneuver: str = ""
    cost: int = 0
    corrected_amount: int | None = None
    entered: bool = False
    # The best first. A prompt of an earlier release has none.
    choices: tuple[OpenDefense, ...] = ()
    distance: float | None = None
    out_of_range: bool = False
    out_of_sight: bool = False


class WaitingDamage(Prompt, frozen=True, kw_only=True):
    kind = "damage"

    target: Who
    weapon: str
    blow: Blow
    damage: Damage
    secrecy: Secrecy | None = None


ITEMS = (WaitingAttack, WaitingDamage)


class AttackArgs(Acting):
    """With `ask_first`, it is refused if the `distance` is out of range or out of sight."""

    attacker: CharacterId
    target: CharacterId
    weapon: Name = UNARMED
    maneuver: Name | None = None
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    ignore_sight: bool = False
    defense: Defense | None = None
    distance: Distance | None = None
    ask_first: bool = False


class Attacked(Result, omit_defaults=True):
    """`pending` waits for `defend`, and `held` for `damage.apply`. The bare hands are the `weapon` ""."""

    attack: Roll
    target: Who
    weapon: str
    pending: str | None = None
    hit: bool | None = None
    margin: int | None = None
    defense_kind: DefenseKind | Literal["none", "helpless"] | None = None
    defense: Roll | None = None
    damage: Damage | None = None
    held: str | None = None
    # The attack's dice were rolled in an earlier event, which had this as `pending`.
    answers: str | None = None
    maneuver: str = ""
    # The exhaustion that the manoeuvre cost.
    cost: int = 0
    distance: float | None = None
    out_of_range: bool = False
    out_of_sight: bool = False
    # The defender's new `auto_defense`.
    always: Habit | None = None


@commands.player("attack")
def attack(play: AmyrithPlay, args: AttackArgs) -> Attacked:
    attacker = actor(play, args.attacker, "attacker", args.overrule)
    target = target_of_attack(play, args)
    require_calm(play, attacker, "attacker", args.overrule)
    maneuver = maneuver_of(play, attacker.sheet, args.maneuver)
    weapon, trial = prepare_attack(play, attacker, target, maneuver, args)
    attacker = fire(play, attacker, weapon, args.overrule)
    attacker = pay(play, attacker, maneuver.ap, maneuver.cost, "maneuver", args.overrule)
    target = attacker if target.id == attacker.id else target
    rolled = roll(play, attacker, trial, "attack")
    blow = poisoned(play, weapon, blow_of(play, attacker, weapon, maneuver))
    result = Attacked(rolled, play.who(target), weapon.name, maneuver=maneuver.name, cost=maneuver.cost)
    if args.distance is not None and not play.command.redirected:
        _remark_on_distance(play, result, attacker, weapon, args)
    if args.defense or not (rolled.passed and is_asked(play, target)):
        return _resolve(play, result, target, blow, args.defense or unasked_defense(play, target, rolled), args)
    # The order of the buttons must not give a secret roll away.
    choices = ranked_defenses(play, target, 1 if play.secrecy() else rolled.score, SKILLS_OFFERED)
    if not choices:
        return _resolve(play, result, target, blow, "none", args)
    waiting = WaitingAttack(
        id=str(play.seq),
        character=target.id,
        attack=rolled,
        target=play.who(target),
        weapon=weapon.name,
        blow=blow,
        choices=tuple(choices),
        secrecy=play.secrecy(),
        maneuver=maneuver.name,
        cost=maneuver.cost,
        corrected_amount=play.corrected_amount,
        entered=play.dice.any_entered,
        distance=result.distance,
        out_of_range=result.out_of_range,
        out_of_sight=result.out_of_sight,
    )
    play.put(waiting)
    result.pending = waiting.id
    return result


def _remark_on_distance(
    play: AmyrithPlay, result: Attacked, attacker: Figure, weapon: Weapon, args: AttackArgs
) -> None:
    result.distance, result.out_of_range = args.distance, is_out_of_range(weapon, args.distance)
    result.out_of_sight = is_out_of_sight(play, attacker.sheet, weapon, args.distance)
    # An attack that was made stands, even if a retraction brings the night back.
    if args.ask_first and (result.out_of_range or result.out_of_sight) and not play.command.origin:
        raise Refusal("conflict", "too_far", field="distance", retry={"ask_first": False})


class DefendArgs(Acting):
    """`always` becomes the defender's `auto_defense`, so that they are not asked again."""

    pending: ItemId
    defense: Defense
    always: Habit | None = None


@commands.player("defend")
def defend(play: AmyrithPlay, args: DefendArgs) -> Attacked:
    waiting = play.item(WaitingAttack, args.pending)
    attacker = waiting and play.find(waiting.attack.trial.who.id or "")
    if not waiting or not attacker:
        raise not_waiting(play, args.pending)
    target = _defender(play, waiting)
    play.follow_up(waiting.secrecy)
    play.drop(WaitingAttack, waiting.id)
    play.corrected_amount = waiting.corrected_amount
    play.carry(waiting.attack.dice, attacker, entered=waiting.entered)
    result = Attacked(recalled(play, waiting.attack), play.who(target), waiting.weapon)
    result.answers, result.maneuver, result.cost = waiting.id, waiting.maneuver, waiting.cost
    result.distance = waiting.distance
    result.out_of_range, result.out_of_sight = waiting.out_of_range, waiting.out_of_sight
    if args.always:
        play.put(target := replace(target, sheet=replace(target.sheet, auto_defense=args.always)))
        result.always = args.always
    pass_turn(play, attacker)
    return _resolve(play, result, target, waiting.blow, args.defense, args)


class PendingArgs(Args):
    pending: ItemId


class Cancelled(Result):
    target: Who
    weapon: str
    answers: str | None = None


@commands.gm("attack.cancel")
def cancel(play: AmyrithPlay, args: PendingArgs) -> Cancelled:
    waiting = play.item(WaitingAttack, args.pending) or play.item(WaitingDamage, args.pending)
    if waiting is None:
        raise not_waiting(play, args.pending)
    return Cancelled(
        play.who(_close(play, waiting)), waiting.weapon, waiting.id if type(waiting) is WaitingAttack else None
    )


@commands.gm("damage.apply")
def apply_damage(play: AmyrithPlay, args: PendingArgs) -> Damaged:
    waiting = play.item(WaitingDamage, args.pending)
    if waiting is None:
        raise not_waiting(play, args.pending)
    target = _close(play, waiting)
    dealt = land(play, target, waiting.blow)
    return Damaged(play.who(target), dealt.amount, dealt.taken, dealt.breakdown)


def target_of_attack(play: AmyrithPlay, args: AttackArgs) -> Figure:
    target = play.character(args.target, "target")
    if args.defense is not None and not (play.may_act(target) or play.command.redirected):
        raise Refusal("forbidden", "not_defender", field="defense")
    return target


def prepare_attack(
    play: AmyrithPlay, attacker: Figure, target: Figure, maneuver: Maneuver, args: AttackArgs
) -> tuple[Weapon, Trial]:
    if maneuver.kind != "attack":
        raise Refusal("invalid", "maneuver.no_attack", field="maneuver", name=maneuver.name)
    weapon = weapon_of(attacker.sheet, args.weapon)
    try:
        skill = checked_skill(attacker.sheet, weapon.skill, args.untrained)
    except Refusal as typo:
        raise Refusal(
            "invalid", "weapon_skill_typo", field="weapon", retry={"untrained": True}, **typo.values
        ) from None
    terms = (Term("maneuver", maneuver.modifier, maneuver.name), *_against(play, target, weapon))
    dice = (Term("maneuver", maneuver.bonus_dice, maneuver.name),)
    use: Use = "ranged" if weapon.ranged else "melee"
    return weapon, prepare(play, attacker, "gew", skill, situation(args), terms, use, dice)


def _against(play: AmyrithPlay, target: Figure, weapon: Weapon) -> Terms:
    """What the target's statuses, effects and talents do to the attack."""
    found = modifiers(target)
    if not found:
        return ()
    found = on(found, "attacks_against", "ranged_against" if weapon.ranged else "melee_against")
    disclose(play, target, found)
    terms = (each.term for each in found)
    return tuple(replace(term, reason=f"{term.reason}_target") if term.reason in STATUSES else term for term in terms)


def blow_of(play: AmyrithPlay, attacker: Figure, weapon: Weapon, maneuver: Maneuver) -> Blow:
    formula, found = parse_damage(weapon.damage), modifiers(attacker)
    if formula is None:
        # An earlier release may have stored what today's does not read.
        raise Refusal("invalid", "damage_unreadable", field="weapon", text=weapon.damage)
    parts: Terms = ()
    if formula.attribute:
        parts = (Term(formula.attribute, formula.times * total(explain(attacker, formula.attribute))),)
    if formula.bonus or not parts:
        parts += (Term("weapon", max(formula.bonus, -total(parts)), weapon.name),)
    if maneuver.damage:
        parts += (Term("maneuver", maneuver.damage, maneuver.name),)
    parts += terms_on(found, "damage")
    if total(parts) < 0:
        parts += (Term("minimum", -total(parts)),)
    disclose(play, attacker, on(found, "damage", formula.attribute or "damage"))
    penetration, effects = weapon.penetration + maneuver.penetration, joined(weapon.effects, maneuver.effects)
    return Blow(parts, weapon.type, weapon.element, weapon.material, penetration, effects, weapon.toxicity)


def hold(play: AmyrithPlay, id: str, target: Who, cause: str, blow: Blow, damage: Damage) -> None:
    """Keep a hit back until the GM confirms it."""
    play.put(WaitingDamage(id=id, target=target, weapon=cause, blow=blow, damage=damage, secrecy=play.secrecy()))


def with_margin(blow: Blow, margin: int) -> Blow:
    return replace(blow, parts=(*blow.parts, Term("margin", margin - 1))) if margin > 1 else blow


def corrected(play: AmyrithPlay, blow: Blow) -> Blow:
    if play.corrected_amount is None:
        return blow
    return replace(blow, parts=(*blow.parts, Term("correction", play.corrected_amount - total(blow.parts))))


def forget(play: AmyrithPlay, figure: Figure) -> None:
    for attack in play.items(WaitingAttack):
        if figure.id in (attack.target.id, attack.attack.trial.who.id):
            play.drop(WaitingAttack, attack.id)
    for damage in play.items(WaitingDamage):
        if damage.target.id == figure.id:
            play.drop(WaitingDamage, damage.id)


def _resolve(
    play: AmyrithPlay, result: Attacked, target: Figure, blow: Blow, defense: Defense, args: Acting
) -> Attacked:
    trial = prepare_defense(play, target, defense, args.untrained)
    if trial:
        target = spend(play, target, defense_cost(play), args.overrule)
    result.defense = roll(play, target, trial, "defense") if trial else None
    result.defense_kind = "helpless" if defenseless(target) else "none" if defense == "none" else defense.kind
    winner, result.margin = contest(result.attack, result.defense)
    result.hit = winner == "a"
    if not result.hit:
        return result
    blow = corrected(play, with_margin(blow, result.margin))
    if play.options.confirm_damage and not play.command.redirected:
        result.held, result.damage = str(play.seq), measure(target, blow)
        hold(play, result.held, result.target, result.weapon, blow, result.damage)
    else:
        result.damage = land(play, target, blow)
    if blow.poison:
        use_dose(play, result.attack.trial.who.id, result.weapon)
    return result


def _defender(play: AmyrithPlay, waiting: WaitingAttack) -> Figure:
    target = play.find(waiting.target.id or "")
    if target is None:
        raise not_waiting(play, waiting.id)
    if not play.may_act(target):
        raise Refusal("forbidden", "not_defender", field="pending")
    return target


def _close(play: AmyrithPlay, waiting: WaitingAttack | WaitingDamage) -> Figure:
    play.follow_up(waiting.secrecy)
    play.drop(type(waiting), waiting.id)
    target = play.character(waiting.target.id or "", "pending")
    pass_turn(play, target)
    return target


def not_waiting(play: AmyrithPlay, id: str) -> Refusal:
    """A prompt's id begins with its event's number, so an earlier number is one that has been answered."""
    number = id.partition("-")[0]
    if number.isascii() and number.isdigit() and int(number) < play.seq:
        return Refusal("conflict", "answered", field="pending")
    return Refusal("not_found", "nothing_waiting", field="pending")
