"""Attacks in close combat: surprise, the combat pool, scratches and the decisive hit."""

from typing import Literal

from msgspec.structs import replace

from ....rules import Args, CharacterId, Commands, Name, Refusal, Who
from ....rules.names import lookup
from ....rules.ranks import spelling
from .defense import change_defense, opponents, require_person
from .model import MOST, MOST_NAMES, MOST_SCRATCHES, SIDES, Amount, BankChoice, Fighter, Pool, Roll, Table, Thrust
from .rolls import Rolled, record, resume, roll_pool, skill_pool

commands = Commands()


class AttackArgs(Args):
    attacker: CharacterId
    target: CharacterId
    skill: Name
    maneuver: Name
    bank: Amount | Literal["ask"] = 0
    spend: Amount = 0
    untrained: bool = False


class BankArgs(Args):
    pending: Name
    bank: Amount


class Attacking(Rolled, kw_only=True):
    """`banked` tens are among the `dice`, but not among the `successes`."""

    target: Who
    maneuver: str
    banked: int
    begun: int | None


class AttackWaits(Attacking, kw_only=True):
    pending: str
    most_banked: int


class Attacked(Attacking, kw_only=True):
    scratches: int
    hit: bool
    decisive: bool


def successes_to_hit(target: Fighter) -> int:
    return max(target.defense_left, 1)


def prepare(play: Table, args: AttackArgs) -> tuple[Fighter, Fighter, str, Pool]:
    """Attacker, target, the manoeuvre's spelling, and the dice."""
    attacker, target = opponents(play, args.attacker, args.target)
    require_person(attacker, "attacker")
    pool = skill_pool(attacker, args.skill, args.untrained, play)
    listed = spelling(args.maneuver, attacker.maneuvers, "maneuver", untrained=args.untrained)
    if args.spend > attacker.pool:
        retry = {"spend": attacker.pool}
        raise Refusal("invalid", "pool_short", field="spend", retry=retry, name=attacker, n=attacker.pool)
    counts = listed is not None or not attacker.maneuvers
    surprise = counts and lookup(args.maneuver, target.seen) is None
    return attacker, target, listed or args.maneuver, replace(pool, surprise=int(surprise), spent=args.spend)


@commands.player("attack")
def attack(play: Table, args: AttackArgs) -> Attacking:
    attacker, target, maneuver, pool = prepare(play, args)
    if any(choice.attacker.id == attacker.id for choice in play.items(BankChoice)):
        raise Refusal("conflict", "choice_open", field="attacker", name=attacker)
    if pool.surprise:
        if len(target.seen) >= MOST_NAMES:
            raise Refusal("limit", "too_many_maneuvers", field="maneuver", most=MOST_NAMES)
        play.put(target := replace(target, seen=(*target.seen, maneuver)))
    if pool.spent:
        play.put(attacker := replace(attacker, pool=attacker.pool - pool.spent))
    roll = roll_pool(play, attacker, pool)
    thrust = Thrust(target.id, maneuver, args.bank, begun=play.seq)
    return judge_thrust(play, attacker, target, roll, thrust, len(roll.faces))


@commands.player("attack.bank")
def bank(play: Table, args: BankArgs) -> Attacked:
    choice = play.item(BankChoice, args.pending)
    choice = choice if choice and play.knows(choice.roll.secrecy) else None
    attacker = choice and play.find(choice.attacker.id or "")
    target = choice and play.find(choice.thrust.target)
    if not (choice and attacker and target) or (attacker.hidden and not play.may_act(attacker)):
        raise Refusal("conflict", "choice_closed", field="pending")
    roll = resume(play, play.own(attacker.id, "pending"), choice.roll)
    play.drop(BankChoice, choice.id)
    return _land(play, attacker, target, roll, choice.thrust, args.bank, fresh=0)


def judge_thrust(play: Table, attacker: Fighter, target: Fighter, roll: Roll, thrust: Thrust, fresh: int) -> Attacking:
    if thrust.bank != "ask":
        return _land(play, attacker, target, roll, thrust, thrust.bank - thrust.banked, fresh)
    most = _bankable(attacker, roll, thrust)
    # A blind attack always waits: whether it does would tell the player of a ten.
    if not most and roll.visibility != "blind":
        return _land(play, attacker, target, roll, thrust, 0, fresh)
    thrust = replace(thrust, pending=str(play.seq))
    waits = AttackWaits(
        target=play.who(target),
        maneuver=thrust.maneuver,
        banked=thrust.banked,
        begun=thrust.begun,
        pending=str(play.seq),
        most_banked=most,
        **record(play, attacker, roll, thrust, fresh),
    )
    # The question shows the dice, so it goes to the owners only if they all saw them.
    owners_saw = roll.visibility == "public" or (roll.visibility != "blind" and attacker.owners == (roll.user,))
    play.put(
        BankChoice(
            id=waits.pending,
            character=attacker.id if owners_saw else None,
            attacker=waits.who,
            target=waits.target,
            roll=roll,
            thrust=thrust,
            most_banked=most,
            drama_roll=waits.roll,
        )
    )
    return waits


def _open_tens(roll: Roll, thrust: Thrust) -> int:
    return roll.faces.count(SIDES) - thrust.banked - thrust.scratches


def _bankable(attacker: Fighter, roll: Roll, thrust: Thrust) -> int:
    return min(_open_tens(roll, thrust), MOST - attacker.pool)


def _land(
    play: Table, attacker: Fighter, target: Fighter, roll: Roll, thrust: Thrust, bank: int, fresh: int
) -> Attacked:
    """Settle the tens that are still open, and hold what remains against the defence."""
    banked = min(bank, _bankable(attacker, roll, thrust))
    scratches = _open_tens(roll, thrust) - banked
    if banked:
        play.put(attacker := replace(attacker, pool=attacker.pool + banked))
    # A third fighter may have ended the duel while this attack waited.
    hit = not target.defeated and roll.successes - thrust.banked - banked >= successes_to_hit(target)
    decisive = hit and target.defense_left == 0
    struck = replace(
        target,
        guard=replace(target.guard, pressure=target.guard.pressure + (hit and not decisive)),
        defeated=target.defeated or decisive,
        scratches=min(target.scratches + scratches, MOST_SCRATCHES),
    )
    change_defense(play, target, struck)
    thrust = replace(
        thrust,
        banked=thrust.banked + banked,
        scratches=thrust.scratches + scratches,
        hit=hit,
        guard=struck.guard,
        pending=None,
    )
    return Attacked(
        target=play.who(target),
        maneuver=thrust.maneuver,
        banked=thrust.banked,
        begun=thrust.begun,
        scratches=thrust.scratches,
        hit=hit,
        decisive=decisive,
        **record(play, attacker, roll, thrust, fresh, improvable=not hit),
    )
