"""A character as it is stored, and saved in its view. This is a stored format: add fields with defaults.

Moments (`next_hour`, `until`, `last_use`, ...) are on the table's `Elapsed` timeline, not in world time.
"""

from typing import Annotated, Literal

from msgspec import json
from msgspec.structs import replace
from pydantic import Field

from .....rules import Character, Name
from .....rules.schema import Schema
from ..effects.model import MOST_EFFECTS, Running
from ..statuses.status_table import StatusId
from ..values import MOST_POINTS, AilmentKind, Amount, ArmorKind, Attribute, HabitKind, Large, Moment, Score, X
from .sheet import Sheet

MOST_AILMENTS = 20
MOST_HABIT_POINTS = 200
MOST_SUBSTANCES = 20

AttributePenalties = Annotated[dict[Attribute, Score], Field(max_length=10)]
HabitPoints = Annotated[int, Field(ge=0, le=MOST_HABIT_POINTS)]
LifePoints = Annotated[int, Field(ge=-1000 * MOST_POINTS, le=MOST_POINTS)]


class Status(Schema, frozen=True):
    value: Large = 0
    # 0 for a status that does not run out. For one that ticks every few rounds, those until its next tick.
    rounds: X = 0
    # Gained in the current round, whose end does not count yet.
    fresh: bool = False
    koer: X = 0
    gew: X = 0
    healing_left: Amount = 0


class StunDue(Schema, frozen=True):
    """The save that this round's stunning hits call for."""

    value: Annotated[X, Field(ge=1)]
    damage: Large


class Ailment(Schema, frozen=True):
    """A named poison or disease."""

    name: Name
    kind: AilmentKind = "poison"
    level: Score = 0
    until: Moment | None = None
    active: bool = False
    attributes: AttributePenalties = {}
    checks: Score = 0
    secret: bool = False


class Toxins(Schema, frozen=True):
    load: Amount = 0
    next_hour: Moment | None = None
    ailments: Annotated[tuple[Ailment, ...], Field(max_length=MOST_AILMENTS)] = ()
    # A view knows no clock, so it counts what is left from this moment, which lags by less than an hour.
    as_of: Moment = 0


class Habit(Schema, frozen=True):
    points: HabitPoints = 0
    withdrawal: Annotated[int, Field(ge=0, le=3)] = 0


class Substance(Schema, frozen=True):
    name: Name
    kind: HabitKind
    uses: Large
    last_use: Moment


class Interval(Schema, frozen=True):
    """The time after a resistance roll in which weaker substances call for none."""

    level: Score
    since: Moment
    until: Moment


class Addiction(Schema, frozen=True):
    last_use: Moment
    # Full weeks without a use that have already cost a point.
    clean_weeks: Annotated[int, Field(ge=0, le=10**10)] = 0
    physical: Habit = Habit()
    mental: Habit = Habit()
    substances: Annotated[tuple[Substance, ...], Field(max_length=MOST_SUBSTANCES)] = ()
    interval: Interval | None = None


class Choice(Schema, frozen=True):
    """The armour or spell that a character relies on, and the combat round in which it was picked."""

    name: Annotated[str, Field(max_length=200)]
    combat: Name | None = None
    round: Large = 0


NO_TOXINS = Toxins()


class Figure(Character, frozen=True, kw_only=True):
    since_format_3 = ("xp_offset", "detox_waits")

    sheet: Sheet
    tp: Amount
    lp: LifePoints
    statuses: dict[StatusId, Status] = {}
    stun_due: StunDue | None = None
    # None while untreated; otherwise the extra LP that the treatment has yet to give.
    treatment: X | None = None
    choices: dict[ArmorKind, Choice] = {}
    toxins: Toxins = NO_TOXINS
    addiction: Addiction | None = None
    # When they may next be detoxified: by themselves, and by another.
    detox_waits: dict[Literal["self", "other"], Moment] = {}
    # The action points in hand.
    ready: Large = 0
    # The action points that it still takes to reload, by weapon.
    unloaded: Annotated[dict[Name, X], Field(max_length=50)] = {}
    effects: Annotated[tuple[Running, ...], Field(max_length=MOST_EFFECTS)] = ()
    # Checksums of the ids of those whose treatment has been rolled; the owners read them, and a healer may be hidden.
    tended_by: Annotated[tuple[Large, ...], Field(max_length=Character.most)] = ()
    # The part of the wounds that did not fit when a maximum was lowered. Raising it again brings them back.
    owed_tp: Large = 0
    owed_lp: Large = 0
    # The same for someone who had fallen, and was lifted to keep the edit from killing them.
    lifted_lp: Large = 0
    # What the sheet's XP lack of the progress to the next level: those spent, less those that levels have used.
    xp_offset: Annotated[int, Field(ge=-(10**15), le=10**15)] = 0

    def stored(self) -> bytes:
        # The sheet is most of it, and seldom changes.
        return json.encode(replace(self, sheet=self.sheet.encoded))

    @property
    def dead(self) -> bool:
        return "dead" in self.statuses
