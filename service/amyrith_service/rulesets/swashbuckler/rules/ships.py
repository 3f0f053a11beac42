"""Ship combat and boarding."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ....rules import Args, CharacterId, Commands, Name, Refusal, Result, Who
from .defense import change_defense
from .model import Amount, Fighter, Helm, Pool, Roll, Ship, Steering, Table
from .rolls import Rolled, forget_rolls, lowest_success, record, roll_pool, skill_pool, usual_skill

STEERING = ("Schiff Steuern", "Steer Ship")

Side = Literal["attacker", "target"]

commands = Commands()


class SteerArgs(Args):
    """Without a `captain`, the ship's own sheet has the skill."""

    ship: CharacterId
    captain: CharacterId | None = None
    skill: Name | None = None
    untrained: bool = False


class FireArgs(Args):
    a: SteerArgs
    b: SteerArgs


class BoardArgs(Args):
    attacker: CharacterId
    target: CharacterId
    heroes: Amount
    officers: Amount = 0
    fallen: Amount = 0
    heroes_with: Side = "attacker"
    overrule: bool = False


class Steered(Rolled, kw_only=True):
    ship: Who


class HelmRoll(Struct, frozen=True):
    who: Who
    pool: Pool
    dice: tuple[int, ...]


class Broadside(Struct, frozen=True):
    """`helm` is None if the captain had rolled before or could not steer. `disabled` holds after the exchange."""

    ship: Who
    helm: HelmRoll | None
    bonus: int
    cannons: int
    dice: tuple[int, ...]
    successes: int
    disabled: bool


class Exchanged(Result):
    lowest: int
    a: Broadside
    b: Broadside


class Party(Struct, frozen=True):
    """`gear` is the attackers' equipment or the defenders' gunwale; `officers` and `fallen` are dice won and lost."""

    ship: Who
    crew: int
    gear: int
    officers: int = 0
    fallen: int = 0

    @property
    def size(self) -> int:
        return self.crew + self.gear + self.officers - self.fallen


class Melee(Struct, frozen=True):
    party: Party
    dice: tuple[int, ...]
    successes: int


class Boarded(Result):
    lowest: int
    attacker: Melee
    target: Melee
    winner: Side
    freed: int


@commands.player("ship.steer")
def steer(play: Table, args: SteerArgs) -> Steered:
    ship, captain = _command_of(play, args)
    if ship.disabled:
        raise Refusal("conflict", "adrift", field="ship", name=ship)
    if play.item(Steering, ship.id):
        raise Refusal("conflict", "steered", field="ship", name=ship)
    roll = roll_pool(play, captain, _helm_pool(captain, args))
    return judge_helm(play, captain, ship, roll, len(roll.faces))


def judge_helm(play: Table, captain: Fighter, ship: Fighter, roll: Roll, fresh: int) -> Steered:
    play.put(Steering(id=ship.id, seq=play.seq, bonus=roll.successes))
    return Steered(ship=play.who(ship), **record(play, captain, roll, Helm(ship.id), fresh))


@commands.gm("ship.fire")
def fire(play: Table, args: FireArgs) -> Exchanged:
    if args.a.ship == args.b.ship:
        raise Refusal("invalid", "own_target", field="b.ship")
    helms = [_take_helm(play, args.a, "a"), _take_helm(play, args.b, "b")]
    lowest = lowest_success(play)
    throws = [play.roll(_vessel(ship, "ship").cannons + bonus, ship, "broadside") for ship, _, bonus in helms]
    hits = [sum(face >= lowest for face in dice) for dice in throws]
    sides = []
    for (ship, helm, bonus), dice, dealt, taken in zip(helms, throws, hits, reversed(hits), strict=True):
        damage = max(min(ship.guard.pressure + taken, max(ship.defense, 1)), ship.guard.pressure)
        after = change_defense(play, ship, replace(ship, guard=replace(ship.guard, pressure=damage)))
        sides.append(Broadside(play.who(ship), helm, bonus, len(dice) - bonus, dice, dealt, after.disabled))
    return Exchanged(lowest, *sides)


@commands.gm("ship.board")
def board(play: Table, args: BoardArgs) -> Boarded:
    parties = boarding_parties(play, args)
    attacker, target = play.character(args.attacker), play.character(args.target)
    if not target.disabled and not args.overrule:
        raise Refusal("conflict", "not_disabled", field="target", retry={"overrule": True}, name=target)
    lowest = lowest_success(play)
    melees = []
    for ship, party in zip((attacker, target), parties, strict=True):
        dice = play.roll(party.size, ship, "boarding")
        melees.append(Melee(party, dice, sum(face >= lowest for face in dice)))
    winner: Side = "attacker" if melees[0].successes > melees[1].successes else "target"
    return Boarded(lowest, melees[0], melees[1], winner, freed=args.fallen if winner == args.heroes_with else 0)


def boarding_parties(play: Table, args: BoardArgs) -> tuple[Party, Party]:
    attacker, target = play.character(args.attacker, "attacker"), play.character(args.target, "target")
    if attacker.id == target.id:
        raise Refusal("invalid", "own_target", field="target")
    if args.fallen > args.heroes:
        raise Refusal("invalid", "too_many_fallen", field="fallen", heroes=args.heroes)
    boarder, boarded = _vessel(attacker, "attacker"), _vessel(target, "target")
    parties = {
        "attacker": Party(play.who(attacker), boarder.crew, boarder.equipment),
        "target": Party(play.who(target), boarded.crew, boarded.gunwale),
    }
    helped = replace(parties[args.heroes_with], officers=min(args.officers, args.heroes))
    parties[args.heroes_with] = replace(helped, fallen=min(args.fallen, helped.size))
    return parties["attacker"], parties["target"]


def _vessel(fighter: Fighter, field: str) -> Ship:
    if fighter.ship is None:
        raise Refusal("invalid", "no_ship", field=field, name=fighter)
    return fighter.ship


def _command_of(play: Table, args: SteerArgs) -> tuple[Fighter, Fighter]:
    ship = play.own(args.ship, "ship")
    _vessel(ship, "ship")
    return ship, play.own(args.captain, "captain") if args.captain else ship


def _helm_pool(captain: Fighter, args: SteerArgs) -> Pool:
    return skill_pool(captain, args.skill or usual_skill(captain, STEERING), args.untrained)


def _take_helm(play: Table, args: SteerArgs, side: str) -> tuple[Fighter, HelmRoll | None, int]:
    """The ship and its bonus dice: those that its captain has won already, or else wins now."""
    try:
        ship, captain = _command_of(play, args)
        earlier = play.item(Steering, ship.id)
        if earlier:
            play.drop(Steering, ship.id)
        if earlier or ship.disabled:
            return ship, None, earlier.bonus if earlier and not ship.disabled else 0
        roll = roll_pool(play, captain, _helm_pool(captain, args))
    except Refusal as refusal:
        refusal.field = f"{side}.{refusal.field}"
        refusal.retry = refusal.retry and {side: args.model_dump(exclude_defaults=True) | refusal.retry}
        raise
    # Drama dice for this roll come too late, and must not go to an older one.
    forget_rolls(play, captain)
    return ship, HelmRoll(play.who(captain), roll.pool, roll.faces), roll.successes
