"""Views of version 1, which have no `saved`. This format is closed: nothing new is added here."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from .....rules import Args, Name
from .....rules.saved import SavedView
from .....rules.schema import from_args
from ..statuses.status_table import StatusId
from ..values import AilmentKind, Amount, HabitKind, Large, Score, X
from .model import (
    MOST_AILMENTS,
    MOST_SUBSTANCES,
    Addiction,
    Ailment,
    AttributePenalties,
    Choice,
    Figure,
    Habit,
    HabitPoints,
    Interval,
    LifePoints,
    Status,
    StunDue,
    Substance,
    Toxins,
)
from .sheet import Sheet


class Part(Args):
    """A view holds derived values too, so unknown names are passed over."""

    model_config = ConfigDict(extra="ignore")


class Bar(Part):
    value: LifePoints


class ShownStatus(Part):
    value: Large = 0
    rounds: X = 0
    koer: X = 0
    gew: X = 0
    healing_left: Amount = 0


class ShownAilment(Part):
    name: Name
    kind: AilmentKind = "poison"
    level: Score = 0
    seconds: Large | None = None
    active: bool = False
    attributes: AttributePenalties = {}
    checks: Score = 0


class Toxicity(Part):
    load: Amount = 0
    next_hour: Large | None = None
    ailments: Annotated[tuple[ShownAilment, ...], Field(max_length=MOST_AILMENTS)] = ()


class ShownStun(Part):
    value: Annotated[X, Field(ge=1)]
    damage: Large


class Progress(Part):
    fresh: Annotated[tuple[StatusId, ...], Field(max_length=100)] = ()
    dying: Annotated[int, Field(ge=1, le=3)] = 3
    stun_due: ShownStun | None = None
    treatment: X | None = None
    chosen: dict[Literal["worn", "magic"], Name] = {}


class ShownHabit(Part):
    points: HabitPoints = 0
    withdrawal: Annotated[int, Field(ge=0, le=3)] = 0


class ShownSubstance(Part):
    name: Name
    kind: HabitKind
    uses: Large
    earlier: Large


class ShownInterval(Part):
    level: Score
    earlier: Large
    seconds: Large


class ShownAddiction(Part):
    physical: ShownHabit = ShownHabit()
    mental: ShownHabit = ShownHabit()
    clean_weeks: Annotated[int, Field(ge=0, le=10**10)] = 0
    substances: Annotated[tuple[ShownSubstance, ...], Field(max_length=MOST_SUBSTANCES)] = ()
    interval: ShownInterval | None = None

    def state(self) -> Addiction:
        running = self.interval
        interval = Interval(running.level, -running.earlier, running.seconds - running.earlier) if running else None
        physical, mental = (Habit(habit.points, habit.withdrawal) for habit in (self.physical, self.mental))
        substances = tuple(Substance(used.name, used.kind, used.uses, -used.earlier) for used in self.substances)
        return Addiction(0, self.clean_weeks, physical, mental, substances, interval)


class FirstSecret(Part):
    addiction: ShownAddiction | None = None


class FirstView(SavedView):
    sheet: Sheet
    secret: FirstSecret | None = None
    tp: Bar
    lp: Bar
    statuses: dict[StatusId, ShownStatus] = {}
    toxicity: Toxicity = Toxicity()
    progress: Progress = Progress()

    def figure(self, id: str) -> Figure:
        progress, toxicity = self.progress, self.toxicity
        statuses = {
            id: Status(**vars(status) | {"fresh": id in progress.fresh}) for id, status in self.statuses.items()
        }
        if "dying" in statuses:
            statuses["dying"] = Status(rounds=progress.dying, fresh="dying" in progress.fresh)
        ailments = tuple(
            Ailment(each.name, each.kind, each.level, each.seconds, each.active, each.attributes, each.checks)
            for each in toxicity.ailments
        )
        return from_args(
            Figure,
            self,
            id=id,
            tp=self.tp.value,
            lp=self.lp.value,
            statuses=statuses,
            stun_due=StunDue(due.value, due.damage) if (due := progress.stun_due) else None,
            treatment=progress.treatment,
            choices={kind: Choice(name) for kind, name in progress.chosen.items()},
            toxins=Toxins(toxicity.load, toxicity.next_hour, ailments),
            addiction=self.secret.addiction.state() if self.secret and self.secret.addiction else None,
        )
