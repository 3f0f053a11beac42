"""`combat.round` and `combat.end`, for any ruleset that counts rounds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import Field

from .clocks import Combat
from .commands import Args, CharacterId, Commands, Name
from .model import Character, Entity, Result, Who
from .play import Play
from .refusal import Refusal

LONGEST_JUMP = 1000
ROUNDS_KEPT = 10
ENDED_COMBATS_KEPT = 100

Round = Annotated[int, Field(ge=0, le=100_000)]


class EndedRound(Entity, frozen=True, kw_only=True):
    """What a round's end needs if it is taken back and comes again. Its id is `round_id`."""

    kind = "round_dice"
    most = Combat.most * ROUNDS_KEPT
    lasting = True

    # By roller, so that taking the end back is no reroll.
    faces: dict[str, tuple[int, ...]] = {}
    # Characters who began to tick only after this round had ended. They sit its end out.
    spared: tuple[str, ...] = ()


ITEMS: tuple[type[Entity], ...] = (EndedRound,)


def round_id(combat: str, number: int) -> str:
    return f"{combat}:{number}"


class ReportRound(Args):
    combat: Name
    round: Round
    characters: Annotated[tuple[CharacterId, ...], Field(max_length=Character.most)]
    before: Annotated[Round | None, Field(alias="from")] = None


class RoundIntended(ReportRound):
    """Who `joined` and who `left`. Without `from`, the report `started` the combat, or moved no round.

    A move counts only if the combat stands where it began: in the round `from`, with the same rounds `settled`.
    """

    joined: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    started: bool = False
    settled: int = 0


class EndCombatArgs(Args):
    combat: Name


class RoundReported(Result):
    combat: str
    round: int
    stale: bool = False
    ended: tuple[int, ...] = ()
    taken_back: tuple[int, ...] = ()
    stands: tuple[int, ...] = ()


class CombatEnded(Result):
    """`fallen` are its foes who can be looted, where the ruleset has loot."""

    stands_alone = True

    combat: str
    stale: bool = False
    fallen: tuple[Who, ...] = ()


@dataclass
class StepBack(Exception):
    """Asks the table to take back the end of `round` and those after it, which needs the log.

    Afterwards `report` gives the result. With `may_stand`, an end on which something depends stands instead: the
    command then runs once more without `may_step_back`.
    """

    combat: str
    round: int
    report: Callable[[Any], RoundReported]
    may_stand: bool


@dataclass(frozen=True)
class Rounds:
    """A ruleset's part in the rounds of a combat."""

    end_round: Callable[[Any, Any], None]
    """`(play, character)`: end one round for that character. It may change no other entity."""
    end_combat: Callable[[Any, Combat], None]
    after_round: Callable[[Any, Combat], None] | None = None
    fallen: Callable[[Any, Combat], tuple[Who, ...]] | None = None

    def commands(self, report: Callable[[Any, ReportRound], RoundReported] | None = None) -> Commands:
        """A ruleset that does more on `combat.round` brings its own `report`."""
        commands, reported = Commands(), report or self.report
        commands.gm("combat.end")(self.end)

        @commands.gm("combat.round")
        def report_round(play: Play[Any, Any], args: ReportRound) -> RoundReported:
            if combat := play.item(Combat, args.combat):
                joined = [id for id in args.characters if id not in combat.characters]
                left = [id for id in combat.characters if id not in args.characters]
                before = None if args.round == combat.round else combat.round
                play.intend(joined=joined, left=left, settled=combat.settled, **{"from": before})
            else:
                play.intend(started=True, **{"from": None})
            return reported(play, args)

        @commands.again("combat.round")
        def report_again(play: Play[Any, Any], args: RoundIntended) -> RoundReported:
            combat = play.item(Combat, args.combat)
            has_moved = combat and args.before is not None and combat.settled != args.settled
            if has_moved or args.started != (combat is None):
                return RoundReported(args.combat, args.round, stale=True)
            ids, number = args.characters, args.round
            if combat:
                wanted = {*combat.characters, *args.joined} - {*args.left}
                ids = tuple(id for id in (*ids, *combat.characters) if id in wanted)
                number = combat.round if args.before is None else number
            return reported(play, args.model_copy(update={"round": number, "characters": existing(play, ids)}))

        return commands

    def report(self, play: Play[Any, Any], args: ReportRound) -> RoundReported:
        combat = play.item(Combat, args.combat)
        if combat and (combat.ended is not None or args.before not in (None, combat.round)):
            return RoundReported(combat.id, combat.round, stale=True)
        ids = tuple(play.character(id, "characters").id for id in dict.fromkeys(args.characters))
        if combat is None:
            first = max(args.round, 1)
            _forget_rounds(play, args.combat)
            play.put(Combat(id=args.combat, round=args.round, first=first, settled=first, characters=ids))
            return RoundReported(args.combat, args.round)
        if abs(args.round - combat.round) > LONGEST_JUMP:
            raise Refusal("limit", "round_jump", field="round", most=LONGEST_JUMP)
        if combat.round == combat.settled:
            step_back(play, combat, args.round, args, may_stand=True)
        play.put(moved := replace(combat, characters=ids, round=args.round, settled=max(combat.settled, args.round)))
        if stands := _rounds_after(combat, args.round):
            play.visibility = "blind"
            return RoundReported(combat.id, args.round, stands=stands)
        ended = range(combat.settled, args.round)
        self._end_rounds(play, moved, ended)
        return RoundReported(combat.id, args.round, ended=tuple(ended))

    def end(self, play: Play[Any, Any], args: EndCombatArgs) -> CombatEnded:
        combat = play.item(Combat, args.combat)
        if combat is None or combat.ended is not None:
            return CombatEnded(args.combat, stale=True)
        play.put(replace(combat, ended=play.seq, characters=()))
        _forget_rounds(play, combat.id)
        ended = sorted((other.ended, other.id) for other in play.items(Combat) if other.ended is not None)
        for _, id in ended[:-ENDED_COMBATS_KEPT]:
            play.drop(Combat, id)
        self.end_combat(play, combat)
        return CombatEnded(combat.id, fallen=self.fallen(play, combat) if self.fallen else ())

    def _end_rounds(self, play: Play[Any, Any], combat: Combat, rounds: range) -> None:
        for number in rounds:
            play.count_work(len(combat.characters) // 20)
            earlier = play.item(EndedRound, round_id(combat.id, number))
            with same_dice(play, combat.id, number):
                for id in combat.characters:
                    if not (earlier and id in earlier.spared) and (character := play.find(id)):
                        self.end_round(play, character)
                        play.count_work(play.find(id) is not character)
                if self.after_round:
                    self.after_round(play, combat)
            play.drop(EndedRound, round_id(combat.id, number - ROUNDS_KEPT))


def step_back(
    play: Play[Any, Any],
    combat: Combat,
    to: int,
    report: ReportRound | None = None,
    *,
    may_stand: bool = False,
    extend: Callable[[Any, RoundReported], RoundReported] = lambda play, result: result,
) -> None:
    """Raise `StepBack` if rounds have ended since the round `to`. `extend` adds to the result."""
    rounds = _rounds_after(combat, to)
    if not (rounds and play.command.may_step_back):
        return

    def reported(play: Play[Any, Any]) -> RoundReported:
        now = play.item(Combat, combat.id)
        if report and now and (now.round, {*now.characters}) != (to, {*report.characters}):
            # The rest of the report is an event of its own, since a retraction holds nothing but its own effect.
            play.then("combat.round", report.model_dump(mode="json", by_alias=True) | {"from": now.round})
        return extend(play, RoundReported(combat.id, rounds[-1], taken_back=rounds))

    raise StepBack(combat.id, rounds[-1], reported, may_stand)


@contextmanager
def same_dice(play: Play[Any, Any], combat: str, number: int, topic: str = "") -> Iterator[None]:
    """The rolls inside get the faces that they had when this round ended before. Each `topic` has its own."""
    id = round_id(combat, number)
    kept = play.item(EndedRound, id) or EndedRound(id=id)
    with play.dice.repeating(kept.faces, topic) as rolled:
        yield
    longer = {name: tuple(faces) for name, faces in rolled.items() if len(faces) >= len(kept.faces.get(name, (0,)))}
    if longer:
        play.put(replace(kept, faces=kept.faces | longer))


def existing(play: Play[Any, Any], ids: tuple[str, ...]) -> tuple[str, ...]:
    """A fight goes on without a character whose creation was retracted."""
    return tuple(id for id in dict.fromkeys(ids) if play.find(id))


def _rounds_after(combat: Combat, to: int) -> tuple[int, ...]:
    """The ended rounds that going back to `to` passes, the latest first."""
    return tuple(range(combat.round - 1, max(to, combat.first) - 1, -1))


def _forget_rounds(play: Play[Any, Any], combat: str) -> None:
    for ended in play.items(EndedRound):
        if ended.id.rpartition(":")[0] == combat:
            play.drop(EndedRound, ended.id)
