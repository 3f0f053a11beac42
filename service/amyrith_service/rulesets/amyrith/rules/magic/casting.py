"""Spells: one roll, upgrades from its surplus, and a resistance roll for each target."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Name, Prompt, Refusal, Result, Secrecy, Who
from .....rules.ids import intend
from .....rules.library import Category
from ..args import Acting, AmyrithPlay
from ..character.model import Figure
from ..character.skills import reflex_skill
from ..checks.last_check import recalled
from ..checks.rolling import contest, prepare, prepare_reflex, roll, situation
from ..combat.action_points import pass_turn
from ..combat.attacks import corrected, hold, not_waiting
from ..combat.defenses import defenseless
from ..combat.maneuvers import pay
from ..combat.reach import is_beyond
from ..damage.blows import Blow, inflict, measure, strike
from ..damage.health import keep
from ..effects.model import LONGEST, Effect
from ..healing.heal import mend, unused
from ..refusals import actor, named, named_thing, require_calm
from ..results import Damage, Roll, Term, Terms, Trial, total
from ..time.clock import ROUND
from ..values import MOST_X, BonusDice, Distance, ItemId, Modifier, Points, Value
from .model import MOST_UPGRADES, Spell, Upgrade, require_lasting

MOST_TARGETS = 100

CATEGORIES = (Category("spell", Spell, carried="spells", check=require_lasting),)

Purchase = Annotated[dict[Name, Points], Field(max_length=MOST_UPGRADES)]

commands = Commands()


class WaitingSpell(Prompt, frozen=True, kw_only=True):
    """The caster has yet to spend the surplus. If their owners did not see the roll, the GM is asked."""

    kind = "spell"

    spell: Spell
    cast: Roll
    targets: tuple[Who, ...]
    bought: dict[str, int] = {}
    secrecy: Secrecy | None = None
    corrected_amount: int | None = None
    entered: bool = False
    # The metres to those of `targets` who are out of range, by their place in it.
    too_far: dict[int, float] = {}


ITEMS = (WaitingSpell,)


class CastArgs(Acting):
    """`upgrades` says how often to buy each, as far as the surplus reaches; or to "ask" after the roll.

    In place of both, `upgrade` names one to buy as often as possible. That is how the caster of a blind spell chooses.
    `unseen` are those in a spell's radius whom the sender cannot see: it reaches any who exist, hidden or not.
    With `ask_first`, it is refused if one of the `distances` is out of range.
    """

    character: CharacterId
    spell: Name
    targets: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_TARGETS)] = ()
    skill: Name | None = None
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    ignore_sight: bool = False
    upgrades: Purchase | Literal["ask"] = {}
    upgrade: Name | None = None
    distances: Annotated[dict[CharacterId, Distance], Field(max_length=MOST_TARGETS)] = {}
    ask_first: bool = False
    unseen: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_TARGETS)] | None = None


class Struck(Value, frozen=True):
    """`healing` adds up to what reached TP and LP, and `unused` is its part beyond their maxima.

    `held` waits for `damage.apply`. The `distance` is told only if it is `out_of_range`.
    """

    who: Who
    hit: bool
    resist: Roll | None = None
    damage: Damage | None = None
    healing: Terms = ()
    held: str | None = None
    unused: int = 0
    out_of_range: bool = False
    distance: float | None = None


class Offer(Value, frozen=True):
    """An upgrade, and how many `times` more the surplus buys it."""

    upgrade: Upgrade
    times: int


class Cast(Result):
    """`pending` waits for `cast.upgrade`, and `answers` is the `pending` of the event that rolled the dice."""

    spell: str
    cost: int
    cast: Roll
    bought: dict[str, int]
    targets: tuple[Struck, ...]
    pending: str | None = None
    offers: tuple[Offer, ...] = ()
    surplus: int = 0
    answers: str | None = None


@commands.player("cast")
def cast(play: AmyrithPlay, args: CastArgs) -> Cast:
    caster = actor(play, args.character, "character", args.overrule)
    spell, trial = prepare_cast(play, caster, args)
    targets = [play.character(id, "targets") for id in dict.fromkeys(args.targets)]
    # An area may be cast blindly. Refusing only an empty one would tell the caster that another is not.
    if args.unseen is None and not targets and (spell.damage or spell.heal or spell.effects or spell.resist):
        raise Refusal("invalid", "spell.no_target", field="targets", name=spell.name)
    far = too_far(spell, targets, args.distances)
    if args.ask_first and far and not play.command.origin:
        raise Refusal("conflict", "too_far", field="targets", retry={"ask_first": False})
    if args.unseen is not None:
        if not spell.radius and not play.command.origin:
            raise Refusal("invalid", "spell.no_area", field="spell", name=spell.name)
        targets += play.find_all(id for id in args.unseen if id not in args.targets).values()
    require_calm(play, caster, "character", args.overrule)
    upgrades = {args.upgrade: MOST_X} if args.upgrade else args.upgrades
    wanted = {} if upgrades == "ask" else _spelt(spell, upgrades)
    caster = pay(play, caster, spell.ap, spell.cost, "spell", args.overrule)
    rolled = roll(play, caster, trial, "spell")
    casting = WaitingSpell(
        id=str(play.seq), character=caster.id, spell=spell, cast=rolled, targets=tuple(map(play.who, targets))
    )
    return _go_on(play, replace(casting, too_far=far), wanted, ask=upgrades == "ask")


def too_far(spell: Spell, targets: Sequence[Figure], distances: Mapping[str, float]) -> dict[int, float]:
    measured = enumerate(distances.get(target.id, 0) for target in targets)
    return {place: distance for place, distance in measured if is_beyond(distance, spell.range)}


class UpgradeArgs(Args):
    """With `more`, the caster is asked again for as long as the surplus buys anything."""

    pending: ItemId
    upgrades: Purchase = {}
    more: bool = False


@commands.player("cast.upgrade")
def upgrade(play: AmyrithPlay, args: UpgradeArgs) -> Cast:
    casting = play.item(WaitingSpell, args.pending)
    caster = casting and play.find(casting.cast.trial.who.id or "")
    if not casting or not caster or not (play.is_gm or _is_known(play, casting, caster)):
        raise not_waiting(play, args.pending)
    play.own(caster.id, "pending")
    play.follow_up(casting.secrecy)
    play.drop(WaitingSpell, casting.id)
    play.corrected_amount = casting.corrected_amount
    play.carry(casting.cast.dice, caster, entered=casting.entered)
    pass_turn(play, caster)
    casting = replace(casting, cast=recalled(play, casting.cast))
    result = _go_on(play, casting, _spelt(casting.spell, args.upgrades), ask=args.more)
    result.answers = casting.id
    return result


def _is_known(play: AmyrithPlay, casting: WaitingSpell, caster: Figure) -> bool:
    return bool(casting.character) and (play.may_act(caster) or (play.knows(casting.secrecy) and not caster.hidden))


def prepare_cast(play: AmyrithPlay, caster: Figure, args: CastArgs) -> tuple[Spell, Trial]:
    spell = named_thing(caster.sheet.spells, args.spell, "spell", "spell")
    intend(play, "spell", spell)
    names = [named(args.skill, spell.skills, "skill", "spell_skill")] if args.skill else spell.skills
    skill = max((reflex_skill(caster.sheet, (name,)) for name in names), key=lambda skill: skill[1])
    terms = (Term("spell", spell.modifier, spell.name),)
    return spell, prepare(play, caster, spell.attribute, skill, situation(args), terms, "spell")


def prepare_resistance(play: AmyrithPlay, target: Figure, spell: Spell) -> Trial | None:
    return prepare_reflex(play, target, spell.resist) if spell.resist and not defenseless(target) else None


def surplus(casting: WaitingSpell) -> int:
    spent = sum(each.successes * casting.bought.get(each.name, 0) for each in casting.spell.upgrades)
    return max(casting.cast.successes - 1 - spent, 0)


def offers(casting: WaitingSpell) -> tuple[Offer, ...]:
    return tuple(Offer(each, times) for each in casting.spell.upgrades if (times := _affordable(casting, each)))


def _affordable(casting: WaitingSpell, upgrade: Upgrade) -> int:
    times = surplus(casting) // upgrade.successes
    return min(times, upgrade.most - casting.bought.get(upgrade.name, 0)) if upgrade.most else times


def _spelt(spell: Spell, purchase: Mapping[str, int]) -> dict[str, int]:
    known = [upgrade.name for upgrade in spell.upgrades]
    try:
        return {named(name, known, "upgrades", "upgrade"): times for name, times in purchase.items()}
    except Refusal as unknown:
        unknown.retry = None
        raise


def _go_on(play: AmyrithPlay, casting: WaitingSpell, wanted: Mapping[str, int], *, ask: bool) -> Cast:
    spell = casting.spell
    for each in spell.upgrades:
        if times := min(wanted.get(each.name, 0), _affordable(casting, each)):
            casting = replace(casting, bought=casting.bought | {each.name: casting.bought.get(each.name, 0) + times})
    result = Cast(spell.name, spell.cost, casting.cast, casting.bought, ())
    if ask and (offered := offers(casting)):
        secrecy = play.secrecy()
        casting = replace(casting, character=casting.character if secrecy is None or secrecy.reader else None)
        play.put(
            replace(casting, secrecy=secrecy, corrected_amount=play.corrected_amount, entered=play.dice.any_entered)
        )
        result.pending, result.offers, result.surplus = casting.id, offered, surplus(casting)
        return result
    present = [(place, who.id) for place, who in enumerate(casting.targets) if who.id and play.find(who.id)]
    for number, (place, id) in enumerate(present, 1):
        struck, distance = _reach(play, casting, id, number), casting.too_far.get(place)
        result.targets += (struck if distance is None else replace(struck, out_of_range=True, distance=distance),)
    return result


def _reach(play: AmyrithPlay, casting: WaitingSpell, id: str, number: int) -> Struck:
    spell, target = casting.spell, play.find(id)
    assert target, "only those who are present are reached"
    who = play.who(target)
    if not casting.cast.passed:
        return Struck(who, hit=False)
    trial = prepare_resistance(play, target, spell)
    resisted = roll(play, target, trial, "resist") if trial else None
    if contest(casting.cast, resisted)[0] != "a":
        return Struck(who, False, resisted)
    harm, healing = (_parts(casting, kind) for kind in ("damage", "heal"))
    rounds = total(_parts(casting, "rounds"))
    effects = spell.effects and replace(spell.effects, custom=tuple(_longer(e, rounds) for e in spell.effects.custom))
    blow = corrected(play, Blow(harm, spell.type, spell.element, None, spell.penetration, effects))
    struck, damage, held, left = target, None, None, 0
    if harm and play.options.confirm_damage:
        held, damage = f"{play.seq}-{number}", measure(target, blow)
        hold(play, held, who, spell.name, blow, damage)
    elif harm:
        struck, damage = strike(play, target, blow)
    elif effects:
        struck = inflict(play, target, effects)
    if healing:
        healed, terms = mend(play, struck, total(healing), "auto", "magic")
        struck, healing, left = healed, healing + terms[1:], unused(struck, healed, terms)
    keep(play, target, struck)
    return Struck(who, True, resisted, damage, healing, held, left)


def _parts(casting: WaitingSpell, kind: Literal["damage", "heal", "rounds"]) -> Terms:
    spell = casting.spell
    terms = [Term("spell", getattr(spell, kind, 0), spell.name)]
    terms += [
        Term("upgrade", getattr(each, kind) * casting.bought.get(each.name, 0), each.name) for each in spell.upgrades
    ]
    return tuple(term for term in terms if term.value)


def _longer(effect: Effect, rounds: int) -> Effect:
    if effect.seconds:
        return replace(effect, seconds=min(effect.seconds + rounds * ROUND, LONGEST))
    return replace(effect, rounds=min(effect.rounds + rounds, MOST_X)) if effect.rounds else effect
