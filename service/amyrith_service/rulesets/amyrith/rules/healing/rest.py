"""`rest`, with its watches and its healer, and the preview of it."""

import zlib
from itertools import pairwise, repeat
from typing import Annotated, Literal

from pydantic import Field

from .....rules import Args, CharacterId, Commands, Refusal, Result, Who
from .....rules.clocks import running_combats
from .....rules.dice import Dice
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.skills import WOUND_CARE, reflex_skill
from ..checks.odds import odds_of
from ..checks.rolling import SIDES, prepare, roll
from ..checks.scene import Light, Weather, change_scene
from ..damage.health import sum_up
from ..party.heroes import needs_treatment
from ..refusals import require_alive, unable
from ..results import Roll, Trial
from ..time.clock import DAY, now, seconds_in
from ..time.commands import Characters, advance, conclude, let_pass, world_time
from ..values import Hours, Value
from .commands import Treating
from .rest_gains import LONG_REST, Rested, recover

MOST_WATCHES = 12
# Of a rest that goes on by eight hours at a time; and the most for `until_healed` without `hours`.
LONGEST_CAMP = 90 * DAY
USUAL_LIMIT = 30 * DAY

Obstacle = Literal["dead", "poisoned", "untreated", "short"]

commands = Commands()


class RestArgs(Args):
    """`treated` are those whose wounds the GM declares treated without a check. `watches` share the hours in turn.

    With `until_healed`, `hours` is the most. With `passed`, the hours up to now count as rest, and the clock stays.
    `light` and `weather` are those afterwards. With `ask_first`, the rest is refused if someone may die in it.
    """

    characters: Characters
    watches: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_WATCHES)] = ()
    healer: CharacterId | None = None
    hours: Hours | None = None
    until_healed: bool = False
    light: Light | None = None
    weather: Weather | None = None
    treated: Characters = ()
    passed: bool = False
    ask_first: bool = False


class Treatment(Value, frozen=True):
    who: Who
    check: Roll


class Woken(Value, frozen=True):
    """`obstacle` is why the rest has given someone none of the LP that they lack, or will give no more."""

    who: Who
    wounded: bool
    obstacle: Obstacle | None


class RestTaken(Result):
    seconds: int
    passed: int
    length: int
    woken: tuple[Woken, ...] = ()
    treatments: tuple[Treatment, ...] = ()
    light: Light | None = None
    weather: Weather | None = None


@commands.gm("rest")
def rest(play: AmyrithPlay, args: RestArgs) -> RestTaken:
    return _Camp(play, args, fixed_dice=False).run()


class _Camp:
    """Takes the rest in stretches, between which the watch changes or the healer has another try."""

    def __init__(self, play: AmyrithPlay, args: RestArgs, *, fixed_dice: bool) -> None:
        self._play, self._args, self._fixed_dice = play, args, fixed_dice
        self._length = _checked_length(play, args)
        self._resting = list(dict.fromkeys([*args.characters, *filter(None, [args.healer])]))
        self._rested: dict[str, Rested] = {}
        self._treatments: list[Treatment] = []

    def run(self) -> RestTaken:
        play, args, start = self._play, self._args, now(self._play)
        before, length = self._figures(), 0
        for begin, length, watcher in _stretches(args, self._length):
            play.count_work(len(play.state.characters) // 10 + 2 * len(self._resting) + len(play.notes))
            if args.healer and begin % LONG_REST == 0:
                self._treat(play.character(args.healer), is_first=begin == 0)
            self._sleep(length - begin, watcher)
            if args.until_healed and length % LONG_REST == 0 and not any(map(_is_wounded, self._figures())):
                break
        sum_up(play)
        change_scene(play, args.light, args.weather)
        woken = tuple(map(self._woken, before, self._figures()))
        untreated = [each.who.name for each in woken if each.obstacle == "untreated"]
        # Nobody has named a length, and a month would pass for nothing.
        if untreated and args.hours is None and not args.healer:
            raise Refusal("conflict", "camp.needs_healer", field="healer", names=", ".join(filter(None, untreated)))
        treatments = tuple(self._treatments)
        return RestTaken(world_time(play), now(play) - start, length, woken, treatments, args.light, args.weather)

    def _figures(self) -> list[Figure]:
        return [self._play.character(id) for id in self._resting]

    def _treat(self, healer: Figure, *, is_first: bool) -> None:
        play, care = self._play, Treating(zlib.crc32(healer.id.encode()))
        for patient in () if unable(healer) else self._figures():
            is_theirs = patient.id in self._args.characters and patient.id not in self._args.treated
            # A try just before the rest was this one.
            if is_theirs and needs_treatment(patient) and not (is_first and care.healer in patient.tended_by):
                check = roll(play, healer, _treating(play, healer), "treat")
                play.count_work(len(check.dice))
                play.put(care.apply(play, patient, check))
                self._treatments.append(Treatment(play.who(patient), check))

    def _sleep(self, seconds: int, watcher: str | None) -> None:
        play, args = self._play, self._args
        if args.passed:
            passage = let_pass(play, 0)
        else:
            passage = advance(play, seconds, "hours", ask_first=args.ask_first, fixed_dice=self._fixed_dice)
        counts = []
        for id in self._resting:
            if id in passage.figures and id not in passage.died and id != watcher:
                stretch = passage.end - seconds, passage.end
                passage.figures[id], count, self._rested[id] = recover(
                    play, passage.figures[id], *stretch, self._rested.get(id), treated=id in args.treated
                )
                counts.append(count)
        conclude(play, passage)
        # Last, since harm within the rest does not interrupt it.
        for count in counts:
            play.put(count)

    def _woken(self, before: Figure, after: Figure) -> Woken:
        obstacle: Obstacle | None = None
        is_stuck, rested = _is_wounded(after) and after.lp <= before.lp, self._rested.get(after.id)
        if after.dead:
            obstacle = "dead"
        elif _is_wounded(after) and ("poisoned" in after.statuses or (is_stuck and rested and rested.poisoned)):
            obstacle = "poisoned"
        elif needs_treatment(after) and after.id not in self._args.treated:
            obstacle = "untreated"
        elif is_stuck:
            obstacle = "short"
        return Woken(self._play.who(after), _is_wounded(after), obstacle)


def _checked_length(play: AmyrithPlay, args: RestArgs) -> int:
    """Refuses what cannot be met."""
    for id in args.characters:
        play.character(id, "characters")
    for id in args.watches:
        require_alive(play.character(id, "watches"), "watches")
    if args.healer:
        require_alive(healer := play.character(args.healer, "healer"), "healer")
        if unable(healer):
            raise Refusal("conflict", "camp.healer_unable", field="healer", name=healer)
    if not set(args.treated) <= set(args.characters):
        raise Refusal("invalid", "not_resting", field="treated")
    if args.passed and (args.healer or args.watches or args.until_healed):
        raise Refusal("invalid", "camp.not_afterwards", field="passed")
    if args.until_healed and len({*args.watches}) == 1:
        watcher = play.character(args.watches[0])
        if watcher.id in (*args.characters, args.healer) and _is_wounded(watcher):
            raise Refusal("conflict", "camp.never_rests", field="watches", name=watcher)
    if args.hours is None and not args.until_healed:
        raise Refusal("invalid", "missing", field="hours")
    length = seconds_in(args.hours) if args.hours else USUAL_LIMIT
    if (args.healer or args.until_healed) and length > LONGEST_CAMP:
        raise Refusal("limit", "camp.too_long", field="hours", days=LONGEST_CAMP // DAY)
    return length


def _stretches(args: RestArgs, length: int) -> list[tuple[int, int, str | None]]:
    """From and to which second of the rest, and who keeps watch.

    Nobody knows how long a rest `until_healed` will be, so there the watches share each eight hours.
    """
    eights = range(0, length, LONG_REST)
    watchers: dict[int, str] = {}
    for begin, end in pairwise([*(eights if args.until_healed else [0]), length]):
        watchers |= {begin + (end - begin) * turn // len(args.watches): id for turn, id in enumerate(args.watches)}
    moments = sorted({0, *watchers, *(eights if args.healer or args.until_healed else ()), length})
    stretches, watcher = [], None
    for begin, end in pairwise(moments):
        watcher = watchers.get(begin, watcher)
        stretches.append((begin, end, watcher))
    return stretches


def _is_wounded(figure: Figure) -> bool:
    return not figure.dead and figure.lp < figure.sheet.max_lp


def _treating(play: AmyrithPlay, healer: Figure) -> Trial:
    return prepare(play, healer, "fin", reflex_skill(healer.sheet, WOUND_CARE))


class Prospect(Value, frozen=True):
    """TP and LP now, and afterwards with the worst and with the best dice. `watches` are their turns, from 1."""

    who: Who
    tp: tuple[int, int, int]
    lp: tuple[int, int, int]
    max_tp: int
    max_lp: int
    watches: tuple[int, ...]
    # With the worst dice, and with the best.
    obstacles: tuple[Obstacle | None, Obstacle | None]


class RestForeseen(Result):
    """`lengths` are with the best and the worst dice. `deaths` has everyone who may die, resting or not."""

    lengths: tuple[int, int]
    prospects: tuple[Prospect, ...]
    # Of each treatment, if there is one.
    chance: float | None
    deaths: tuple[Who, ...]
    is_fighting: bool


@commands.gm("rest.preview", query=True)
def preview(play: AmyrithPlay, args: RestArgs) -> RestForeseen:
    unasked = args.model_copy(update={"ask_first": False})
    worst, best = (play.scratch(Dice(repeat(face), repeat(face))) for face in (SIDES, 1))
    unlucky, lucky = (_Camp(each, unasked, fixed_dice=True).run() for each in (worst, best))
    prospects = []
    for low, high in zip(unlucky.woken, lucky.woken, strict=True):
        figure, badly, well = (each.character(low.who.id or "") for each in (play, worst, best))
        tp, lp, sheet = (figure.tp, badly.tp, well.tp), (figure.lp, badly.lp, well.lp), figure.sheet
        watches = tuple(turn for turn, id in enumerate(args.watches, 1) if id == figure.id)
        obstacles = low.obstacle, high.obstacle
        prospects.append(Prospect(play.who(figure), tp, lp, sheet.max_tp, sheet.max_lp, watches, obstacles))
    chance = odds_of(lucky.treatments[0].check.trial).success if lucky.treatments else None
    living = (figure for figure in play.characters() if not figure.dead)
    deaths = (figure for figure in living if any(each.character(figure.id).dead for each in (worst, best)))
    is_fighting = not args.passed and bool(running_combats(play))
    lengths = lucky.length, unlucky.length
    return RestForeseen(lengths, tuple(prospects), chance, tuple(map(play.who, deaths)), is_fighting)
