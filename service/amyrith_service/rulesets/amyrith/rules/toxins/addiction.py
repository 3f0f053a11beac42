"""Addiction. Points, levels and resistance rolls are for the GM alone."""

from msgspec.structs import replace

from .....rules import Args, CharacterId, Commands, Name, Note, Result, Who
from .....rules.names import fold
from .....rules.schema import from_args
from ..args import Acting, AmyrithPlay
from ..character.model import (
    MOST_HABIT_POINTS,
    MOST_SUBSTANCES,
    Addiction,
    Figure,
    Habit,
    HabitPoints,
    Interval,
    Substance,
)
from ..character.sheet import Sheet
from ..character.skills import DRUG_LORE, called_skill
from ..checks.last_check import stored_as
from ..checks.rolling import SIDES, prepare, roll, save, situation
from ..damage.health import keep
from ..gear.model import Carrier, Drug
from ..healing.healer_check import Care, Tended, give
from ..library import DRUGS
from ..refusals import actor, require_alive
from ..results import Roll, Term
from ..time.clock import DAY, HOUR, WEEK, now
from ..values import BonusDice, HabitKind, Modifier, Points, Score, Value
from .toxins import add_load

KINDS: tuple[HabitKind, ...] = ("physical", "mental")
INTERVALS: dict[Carrier, int] = {
    "smoke": WEEK,
    "alcohol": DAY,
    "fat": DAY,
    "focus": DAY,
    "resin": HOUR,
    "powder": 0,
    "blood": 0,
}
WITHDRAWAL_AFTER = {1: WEEK, 2: 3 * DAY, 3: DAY}

commands = Commands()


class Standing(Value, frozen=True):
    """`level` and `withdrawal` run from 0 (none) to 3 (lethal)."""

    points: int
    threshold: int
    level: int
    withdrawal: int


class Resisted(Note, frozen=True, kw_only=True, tag="resistance"):
    """`roll` is None within the interval of an earlier one."""

    secret: bool = True
    roll: Roll | None
    points: int


class Habits(Note, frozen=True, kw_only=True, tag="addiction"):
    secret: bool = True
    physical: Standing
    mental: Standing


class Assessed(Note, frozen=True, kw_only=True, tag="assessment"):
    """What `who` found out about `of`."""

    audience = "owners"

    of: Who
    physical: int
    mental: int


def standing(figure: Figure, kind: HabitKind) -> Standing:
    habit: Habit = getattr(figure.addiction, kind) if figure.addiction else Habit()
    return Standing(habit.points, _threshold(figure.sheet, kind), _level(figure.sheet, kind, habit), habit.withdrawal)


def within_levels(figure: Figure) -> Figure:
    """Withdrawal is never worse than the addiction."""
    addiction = figure.addiction
    if addiction is None:
        return figure
    for kind in KINDS:
        state = standing(figure, kind)
        addiction = replace(addiction, **{kind: Habit(state.points, min(state.withdrawal, state.level))})
    return replace(figure, addiction=addiction)


def rebased(figure: Figure, moment: int) -> Figure:
    """After a jump was undone, a use that followed it counts as just now."""
    addiction = figure.addiction
    if addiction is None or (ahead := addiction.last_use - moment) <= 0:
        return figure
    return replace(figure, addiction=shifted(addiction, -ahead))


def shifted(addiction: Addiction, seconds: int) -> Addiction:
    substances = tuple(replace(used, last_use=used.last_use + seconds) for used in addiction.substances)
    running = addiction.interval
    interval = running and Interval(running.level, running.since + seconds, running.until + seconds)
    return replace(addiction, last_use=addiction.last_use + seconds, substances=substances, interval=interval)


def next_moment(figure: Figure) -> int | None:
    """When withdrawal next sets in, or a clean week ends."""
    addiction = figure.addiction
    if addiction is None or not (addiction.physical.points or addiction.mental.points):
        return None
    waits = [(addiction.clean_weeks + 1) * WEEK]
    for kind in KINDS:
        state = standing(figure, kind)
        if state.withdrawal < state.level:
            waits.append(WITHDRAWAL_AFTER[state.level])
    return addiction.last_use + min(waits)


def reach(play: AmyrithPlay, figure: Figure, moment: int) -> Figure:
    """Do what is due at `moment`: a clean week takes its points first, then withdrawal sets in."""
    addiction, due = figure.addiction, next_moment(figure)
    if addiction is None or due is None or due > moment:
        return figure
    clean = moment - addiction.last_use
    weeks = max(clean // WEEK - addiction.clean_weeks, 0)
    addiction = replace(addiction, clean_weeks=addiction.clean_weeks + weeks)
    for kind in KINDS:
        habit: Habit = getattr(addiction, kind)
        habit = replace(habit, points=max(habit.points - weeks, 0))
        level = _level(figure.sheet, kind, habit)
        withdrawal = level if level and clean >= WITHDRAWAL_AFTER[level] else min(habit.withdrawal, level)
        addiction = replace(addiction, **{kind: replace(habit, withdrawal=withdrawal)})
    figure = replace(figure, addiction=addiction)
    _tell_gm(play, figure)
    return figure


class UseDrug(Args):
    """If `name` is an entry of the library, that gives the rest. Otherwise `kind`, `level` and `carrier` are needed."""

    character: CharacterId
    name: Name
    kind: HabitKind | None = None
    level: Score | None = None
    carrier: Carrier | None = None
    toxicity: Points = 0


class DrugUsed(Result):
    who: Who
    name: str


@commands.player("drug.use")
def use(play: AmyrithPlay, args: UseDrug) -> DrugUsed:
    figure = play.own(args.character)
    require_alive(figure, "character")
    is_entry = None in (args.kind, args.level, args.carrier) or DRUGS.is_meant(play, args.name)
    drug = DRUGS.completing(play, args) if is_entry else from_args(Drug, args)
    if drug.secret:
        play.conceal()
    keep(play, figure, take(play, figure, drug))
    return DrugUsed(play.who(figure), drug.name)


def take(play: AmyrithPlay, figure: Figure, drug: Drug) -> Figure:
    moment = now(play)
    addiction = rebased(figure, moment).addiction or Addiction(last_use=moment)
    rolled, points = None, 0
    if _roll_is_due(addiction.interval, drug, moment):
        modifiers = _resistance_modifiers(addiction, drug, moment)
        rolled = save(play, figure, "addiction", "aus" if drug.kind == "physical" else "wil", *modifiers, secret=True)
        points = 0 if rolled.passed else 1 + (rolled.dice.count(SIDES) if rolled.outcome == "botch" else 0)
        interval = Interval(drug.level, moment, moment + INTERVALS[drug.carrier])
        addiction = replace(_build_up(addiction, drug.kind, points), interval=interval)
    play.note(Resisted(who=play.who(figure), roll=rolled, points=points))
    substances = _count_use(addiction.substances, drug, moment)
    used = replace(figure, addiction=replace(addiction, last_use=moment, clean_weeks=0, substances=substances))
    _tell_gm(play, used)
    return add_load(play, used, drug.toxicity)


class SetAddiction(Args):
    character: CharacterId
    physical: HabitPoints | None = None
    mental: HabitPoints | None = None


class AddictionSet(Result):
    who: Who


@commands.gm("addiction.set")
def set_points(play: AmyrithPlay, args: SetAddiction) -> AddictionSet:
    play.conceal()
    figure = play.character(args.character)
    addiction = figure.addiction
    if addiction is None or next_moment(figure) is None:
        addiction = replace(addiction or Addiction(0), last_use=now(play), clean_weeks=0)
    for kind, points in zip(KINDS, (args.physical, args.mental), strict=True):
        if points is not None:
            addiction = replace(addiction, **{kind: replace(getattr(addiction, kind), points=points)})
    figure = within_levels(replace(figure, addiction=addiction))
    play.put(figure)
    _tell_gm(play, figure)
    return AddictionSet(play.who(figure))


class AssessArgs(Acting):
    character: CharacterId
    target: CharacterId | None = None
    skill: Name | None = None
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    ignore_sight: bool = False


@stored_as("assess")
class Assessing(Care, frozen=True):
    kind = "assess"

    def apply(self, play: AmyrithPlay, figure: Figure, check: Roll) -> Figure:
        if check.passed:
            physical, mental = (standing(figure, kind).level for kind in KINDS)
            play.note(Assessed(who=check.trial.who, of=play.who(figure), physical=physical, mental=mental))
        return figure


@commands.player("addiction.assess")
def assess(play: AmyrithPlay, args: AssessArgs) -> Tended:
    figure = actor(play, args.character, "character", args.overrule)
    target = play.character(args.target, "target") if args.target else figure
    skill = called_skill(figure.sheet, DRUG_LORE, args.skill, args.untrained)
    return give(play, Assessing(), target, roll(play, figure, prepare(play, figure, "wah", skill, situation(args))))


def _threshold(sheet: Sheet, kind: HabitKind) -> int:
    return max(sheet.base["aus" if kind == "physical" else "wil"], 1)


def _level(sheet: Sheet, kind: HabitKind, habit: Habit) -> int:
    threshold = _threshold(sheet, kind)
    return 3 if habit.points > 3 * threshold else min(habit.points // threshold, 2)


def _roll_is_due(running: Interval | None, drug: Drug, moment: int) -> bool:
    if running is None or moment >= running.until or drug.level > running.level:
        return True
    return drug.level == running.level and moment >= running.since + INTERVALS[drug.carrier]


def _resistance_modifiers(addiction: Addiction, drug: Drug, moment: int) -> list[Term]:
    terms = [Term("drug_level", -drug.level)]
    recent = [substance for substance in addiction.substances if moment - substance.last_use <= WEEK]
    if any(substance.kind != drug.kind for substance in recent):
        terms.append(Term("mixing", -2))
    elif recent and all(fold(substance.name) == fold(drug.name) for substance in recent):
        terms.append(Term("tolerance", 1))
    craved = [_favorite(addiction, kind) for kind in KINDS if getattr(addiction, kind).withdrawal]
    if any(craved) and fold(drug.name) not in craved:
        terms.append(Term("substitute", -2))
    return terms


def _favorite(addiction: Addiction, kind: HabitKind) -> str | None:
    of_kind = [substance for substance in addiction.substances if substance.kind == kind]
    return fold(max(of_kind, key=lambda substance: substance.uses).name) if of_kind else None


def _build_up(addiction: Addiction, kind: HabitKind, points: int) -> Addiction:
    """Each new point also eases withdrawal by a level, that of its own kind first."""
    other_kind: HabitKind = "mental" if kind == "physical" else "physical"
    own: Habit = getattr(addiction, kind)
    other: Habit = getattr(addiction, other_kind)
    eased = min(points, own.withdrawal)
    habits: dict[str, Habit] = {
        kind: Habit(min(own.points + points, MOST_HABIT_POINTS), own.withdrawal - eased),
        other_kind: Habit(other.points, max(other.withdrawal - (points - eased), 0)),
    }
    return replace(addiction, **habits)


def _count_use(substances: tuple[Substance, ...], drug: Drug, moment: int) -> tuple[Substance, ...]:
    others = [substance for substance in substances if fold(substance.name) != fold(drug.name)]
    uses = sum(substance.uses for substance in substances if substance not in others)
    others.sort(key=lambda substance: -substance.uses)
    return (*others[: MOST_SUBSTANCES - 1], Substance(drug.name, drug.kind, uses + 1, moment))


def _tell_gm(play: AmyrithPlay, figure: Figure) -> None:
    play.note(Habits(who=play.who(figure), physical=standing(figure, "physical"), mental=standing(figure, "mental")))
