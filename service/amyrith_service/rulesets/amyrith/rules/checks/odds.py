"""The odds of a check, a contest or an attack."""

from fractions import Fraction

from msgspec.structs import replace

from .....rules import Commands, Result, Who
from .....rules.names import fold
from .....rules.secrets import MARKED
from ..args import AmyrithPlay
from ..character.model import Figure
from ..combat.attacks import AttackArgs, blow_of, prepare_attack, target_of_attack, with_margin
from ..combat.defenses import Defense, DefenseArgs, DefenseKind, defenseless, prepare_defense
from ..combat.maneuvers import MANEUVERS, PLAIN, maneuver_of
from ..combat.reach import is_out_of_range, is_out_of_sight
from ..damage.blows import Blow, measure
from ..magic.model import Maneuver
from ..results import Trial
from ..values import Value
from .commands import CheckArgs, OpposedArgs, opponents, prepare_check
from .probability import scores, wins
from .rolling import SIDES, pool_of

MOST_COMPARED = 10

commands = Commands()


class CheckOdds(Result):
    """`at_least[n]` is the chance of n or more successes."""

    success: float
    critical: float
    botch: float
    at_least: tuple[float, ...]
    trial: Trial


@commands.player("odds", query=True)
def check_odds(play: AmyrithPlay, args: CheckArgs) -> CheckOdds:
    return odds_of(prepare_check(play, play.own(args.character), args))


def odds_of(trial: Trial) -> CheckOdds:
    chances, pool = scores(trial), pool_of(trial)
    at_least = [
        float(sum(chance for score, chance in chances.items() if score >= least))
        for least in range(1, max(*chances, 1) + 1)
    ]
    botch = float(sum(chance for score, chance in chances.items() if score < 0))
    return CheckOdds(at_least[0], SIDES**-pool if pool > 1 else 0.0, botch, (1.0, *at_least), trial)


class OpposedOdds(Result):
    a: float
    b: float
    nobody: float
    trial_a: Trial
    trial_b: Trial


@commands.player("odds.opposed", query=True)
def opposed_odds(play: AmyrithPlay, args: OpposedArgs) -> OpposedOdds | CheckOdds:
    """Against another's character, a player gets only the odds of their own check."""
    (_, first), (other, second) = opponents(play, args)
    if not play.may_act(other):
        return odds_of(first)
    a, b = (sum(chance for _, chance in wins(*sides)) for sides in ((first, second), (second, first)))
    return OpposedOdds(float(a), float(b), float(1 - a - b), first, second)


class Prospect(Value, frozen=True):
    defense_kind: DefenseKind
    hit: float
    damage: float


class Option(Value, frozen=True):
    """A manoeuvre's odds; the plain attack has no name."""

    name: str
    ap: int
    cost: int
    hit: float
    damage: float


class AttackOdds(Result):
    """`damage` is the mean past armour, misses included. Without `defense` the target does not defend.

    `blind` says that the target is another's, so its armour and weaknesses were left out, and `others` with them.
    """

    hit: float
    damage: float
    trial: Trial
    target: Who
    weapon: str
    defense_kind: DefenseKind | None
    others: tuple[Prospect, ...]
    blind: bool
    maneuver: str
    maneuvers: tuple[Option, ...]
    distance: float | None = None
    out_of_range: bool = False
    out_of_sight: bool = False


@commands.player("odds.attack", query=True)
def attack_odds(play: AmyrithPlay, args: AttackArgs) -> AttackOdds:
    attacker = play.own(args.attacker, "attacker")
    target = target_of_attack(play, args)
    chosen, blind = maneuver_of(play, attacker.sheet, args.maneuver), not play.may_act(target)
    if blind:
        bare = replace(target.sheet, armor=(), weaknesses=(), resistances=(), talents=())
        target = replace(target, sheet=bare, effects=())
    elif not play.is_gm:
        target = MARKED.without(target)

    def against(defense: Defense, maneuver: Maneuver = chosen) -> tuple[float, float]:
        weapon, trial = prepare_attack(play, attacker, target, maneuver, args)
        blow = blow_of(play, attacker, weapon, maneuver)
        defending = prepare_defense(play, target, defense, args.untrained)
        return prospect(trial, defending, target, blow, 0 if args.defense else 1)

    weapon, trial = prepare_attack(play, attacker, target, chosen, args)
    defense = args.defense or "none"
    kinds: tuple[DefenseKind, ...] = () if blind or args.defense or defenseless(target) else ("dodge", "parry")
    others = tuple(Prospect(kind, *against(DefenseArgs(kind=kind))) for kind in kinds)
    kind = args.defense.kind if isinstance(args.defense, DefenseArgs) and not defenseless(target) else None
    options = tuple(
        Option(each.name, each.ap, each.cost, *against(defense, each)) for each in maneuvers_for(play, attacker, chosen)
    )
    odds = AttackOdds(
        *against(defense), trial, play.who(target), weapon.name, kind, others, blind, chosen.name, options
    )
    odds.distance, odds.out_of_range = args.distance, is_out_of_range(weapon, args.distance)
    odds.out_of_sight = is_out_of_sight(play, attacker.sheet, weapon, args.distance)
    return odds


def maneuvers_for(play: AmyrithPlay, attacker: Figure, chosen: Maneuver) -> list[Maneuver]:
    """None if there is nothing to compare. The sheet's come before the library's."""
    shared = [MANEUVERS.value_of(entry.data) for entry in MANEUVERS.entries(play)[:MOST_COMPARED]]
    distinct: dict[str, Maneuver] = {}
    for maneuver in (PLAIN, *attacker.sheet.maneuvers, *shared):
        if len(distinct) < MOST_COMPARED and maneuver.kind == "attack":
            distinct.setdefault(fold(maneuver.name), maneuver)
    distinct[fold(chosen.name)] = chosen
    return list(distinct.values()) if len(distinct) > 1 else []


def prospect(attack: Trial, defense: Trial | None, target: Figure, blow: Blow, least: int = 1) -> tuple[float, float]:
    """The attack needs a score of at `least`: only a defence that is named beforehand can botch against a miss."""
    margins: dict[int, Fraction] = {}
    for margin, chance in wins(attack, defense, least=least):
        margins[margin] = margins.get(margin, 0) + chance
    damage = sum(chance * measure(target, with_margin(blow, margin)).taken for margin, chance in margins.items())
    return float(sum(margins.values())), float(damage)
