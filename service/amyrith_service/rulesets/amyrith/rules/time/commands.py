"""Moving the world's clock, and the preview of it."""

from collections.abc import Hashable, Iterable
from itertools import repeat
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, Character, CharacterId, Commands, Note, Refusal, Result, Who
from .....rules.clocks import Seconds, SetTime, WorldTime, running_combats
from .....rules.dice import Dice
from ..args import AmyrithPlay
from ..checks.rolling import SIDES
from ..checks.scene import Light, Weather, change_scene
from ..combat.round_end import counts_rounds
from ..damage.health import keep
from ..effects.model import LONGEST
from ..healing.rest_count import mark_toxins
from ..results import Ticked
from ..statuses.ticks import EffectTicked
from ..toxins.toxins import PoisonDamage
from ..values import Hours, Value
from .clock import HOUR, MINUTE, ROUND, Elapsed, now, reported, seconds_in
from .passage import Passage

LONG_JUMP = MINUTE
LATEST = 10**15

Characters = Annotated[tuple[CharacterId, ...], Field(max_length=Character.most)]
Span = Annotated[int, Field(ge=1, le=10 * LONGEST)]

commands = Commands()


class StillFighting(Note, frozen=True, kw_only=True, tag="still_fighting"):
    """A long jump passed a combat that nobody ended."""

    secret: bool = True
    combat: str
    round: int


class TimeSet(Result):
    seconds: int
    passed: int = 0
    stale: bool = False


@commands.gm("time.set")
def set_time(play: AmyrithPlay, args: SetTime) -> TimeSet:
    clock = play.item(WorldTime)
    if clock and args.before not in (None, clock.seconds):
        return TimeSet(clock.seconds, stale=True)
    passed = _ahead(play, args.seconds, continues=clock is not None and args.before is not None)
    if passed:
        play.intend(by=passed)
        conclude(play, let_pass(play, passed))
    play.put(WorldTime(seconds=args.seconds))
    if passed or not reported(play):
        play.put(Elapsed(seconds=now(play) + passed))
    return TimeSet(args.seconds, passed)


class TimeIntended(SetTime):
    by: int


@commands.again("time.set")
def move_time_by(play: AmyrithPlay, args: TimeIntended) -> TimeSet:
    """So many seconds more, wherever the clock stands now."""
    seconds = world_time(play) if play.item(WorldTime) else args.seconds - args.by
    play.put(WorldTime(seconds=seconds))
    return set_time(play, args.model_copy(update={"seconds": seconds + args.by, "before": seconds}))


class PassTime(Args):
    """`light` and `weather` are those afterwards. With `ask_first`, it is refused if someone may die in that time."""

    span: Span
    light: Light | None = None
    weather: Weather | None = None
    ask_first: bool = False


class TimePassed(Result):
    seconds: int
    passed: int
    light: Light | None = None
    weather: Weather | None = None


@commands.gm("time.pass")
def pass_time(play: AmyrithPlay, args: PassTime) -> TimePassed:
    passage = advance(play, args.span, "span", ask_first=args.ask_first)
    conclude(play, passage)
    change_scene(play, args.light, args.weather)
    return TimePassed(world_time(play), args.span, args.light, args.weather)


class PreviewArgs(Args):
    """Up to the world time `seconds`, or `hours` or a `span` of seconds ahead.

    It takes the arguments of `rest`, which saves nobody.
    """

    seconds: Seconds | None = None
    hours: Hours | None = None
    span: Span | None = None
    characters: Characters = ()
    treated: Characters = ()
    passed: bool = False


class Death(Value, frozen=True):
    """`certain` whatever the dice show; at the earliest `after` so many seconds."""

    who: Who
    certain: bool
    owners: tuple[str, ...]
    after: int


class Preview(Result):
    passed: int
    deaths: tuple[Death, ...]
    combats: tuple[str, ...]


@commands.gm("time.preview", query=True)
def preview(play: AmyrithPlay, args: PreviewArgs) -> Preview:
    if [args.seconds, args.hours, args.span].count(None) != 2:
        raise Refusal("invalid", "seconds_or_hours", field="seconds")
    if args.seconds is not None:
        passed = _ahead(play, args.seconds)
    else:
        passed = 0 if args.passed else args.span or seconds_in(args.hours or 0)
    combats = tuple(combat.id for combat in running_combats(play)) if passed > LONG_JUMP else ()
    return Preview(passed, _deaths(play, passed), combats)


def advance(play: AmyrithPlay, seconds: int, field: str, *, ask_first: bool, fixed_dice: bool = False) -> Passage:
    """Move the table's clock. The passage is yet to be concluded."""
    world = world_time(play)
    if world + seconds > LATEST:
        raise Refusal("limit", "above_maximum", field=field, most=(LATEST - world) // (HOUR if field == "hours" else 1))
    if ask_first and (deaths := _deaths(play, seconds)):
        reason = "lethal.certain" if all(death.certain for death in deaths) else "lethal.possible"
        names = ", ".join(str(death.who.name) for death in deaths)
        raise Refusal("conflict", reason, retry={"ask_first": False}, names=names)
    passage = let_pass(play, seconds, fixed_dice=fixed_dice)
    play.put(WorldTime(seconds=world + seconds))
    play.put(Elapsed(seconds=passage.end, reported=reported(play)))
    return passage


def pass_round(play: AmyrithPlay, combat: str, fights: Iterable[str]) -> None:
    """Let the seconds of one of that combat's rounds pass, unless another of the `fights` has done so."""
    elapsed = play.item(Elapsed)
    shared = {id: elapsed.shared_rounds.get(id, 0) if elapsed else 0 for id in fights}
    if shared[combat]:
        shared[combat] -= 1
    else:
        play.count_work(len(play.state.characters) // 10)
        told, play.notes = play.notes, []
        conclude(play, advance(play, ROUND, "round", ask_first=False))
        play.notes = told + play.notes
        shared = {id: rounds + 1 for id, rounds in shared.items() if id != combat}
    kept = {id: rounds for id, rounds in shared.items() if rounds}
    play.put(Elapsed(seconds=now(play), reported=reported(play), shared_rounds=kept))


def let_pass(play: AmyrithPlay, seconds: int, *, fixed_dice: bool = False) -> Passage:
    combats, start = running_combats(play), now(play)
    fighting = {id for combat in combats for id in combat.characters}
    passage = Passage(play, start, start + seconds, world_time(play), fighting, fixed_dice=fixed_dice)
    passage.run()
    mark_toxins(play, passage.poisoned_until, passage.burdened_until)
    if seconds > LONG_JUMP:
        for combat in combats:
            fighters = [figure for id in combat.characters if (figure := play.find(id))]
            for figure in [figure for figure in fighters if counts_rounds(figure)] or fighters[:1]:
                play.note(StillFighting(who=play.who(figure), combat=combat.id, round=combat.round))
    return passage


def foresee(play: AmyrithPlay, seconds: int) -> list[Passage]:
    """That time on scratch copies: with the best dice, and with the worst."""
    passages = []
    for face in (1, SIDES):
        passages.append(let_pass(play.scratch(Dice(repeat(face), repeat(face))), seconds, fixed_dice=True))
    return passages


def conclude(play: AmyrithPlay, passage: Passage) -> None:
    play.notes = _summary(play.notes)
    for id, after in passage.figures.items():
        before = play.find(id)
        if before and after is not before:
            keep(play, before, after, tell=after.tp != before.tp)


def world_time(play: AmyrithPlay) -> int:
    clock = play.item(WorldTime)
    return clock.seconds if clock else 0


def _deaths(play: AmyrithPlay, seconds: int) -> tuple[Death, ...]:
    lucky, unlucky = foresee(play, seconds)
    deaths = []
    for id in sorted({*lucky.died, *unlucky.died}):
        figure = lucky.figures[id]
        moments = [passage.died[id] for passage in (lucky, unlucky) if id in passage.died]
        deaths.append(Death(play.who(figure), len(moments) == 2, figure.owners, min(moments) - lucky.start))
    return tuple(deaths)


def _ahead(play: AmyrithPlay, seconds: int, *, continues: bool = False) -> int:
    """How much time a report lets pass: none for an earlier time, nor for a first that `continues` no clock."""
    return max(seconds - world_time(play), 0) if continues or reported(play) else 0


def _summary(notes: Iterable[Note]) -> list[Note]:
    """Damage adds up by its cause, and of anything else that repeats only the last is told."""
    summary: dict[Hashable, Note] = {}
    for note in notes:
        about = [
            getattr(note, field, None) for field in ("cause", "status", "name", "combat", "against", "effect", "secret")
        ]
        key = (note.who.id, type(note), *about)
        earlier = summary.get(key)
        if isinstance(note, Ticked | EffectTicked) and isinstance(earlier, Ticked | EffectTicked):
            amount, taken = earlier.amount + note.amount, earlier.taken + note.taken
            summary[key] = replace(note, amount=amount, taken=taken, times=earlier.times + note.times)
        elif isinstance(note, PoisonDamage) and isinstance(earlier, PoisonDamage):
            summary[key] = replace(note, taken=earlier.taken + note.taken, hours=earlier.hours + note.hours)
        else:
            summary.pop(key, None)
            summary[key] = note
    return list(summary.values())
