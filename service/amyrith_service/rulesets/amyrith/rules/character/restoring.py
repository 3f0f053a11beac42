"""`character.restore`: a character from the saved state in its view."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import ConfigDict

from .....rules import Args, Commands, Name, Refusal
from .....rules.names import fold
from .....rules.saved import BY_VERSION, CURRENT, FIRST, SHOWN_ANYWAY, SavedState, SavedView
from .....rules.schema import from_args, with_fields
from ..args import AmyrithPlay
from ..effects.model import MOST_EFFECTS, Running
from ..gear.curses import with_curses_of
from ..statuses.statuses import sound
from ..time.clock import WEEK, now
from ..toxins import addiction, toxins
from .model import Figure, Status
from .put import SheetStored
from .saving import Secrets, portable
from .sheet import Sheet
from .view_version_1 import FirstView

commands = Commands()


@with_fields(Figure, without=(*SHOWN_ANYWAY, "addiction"))
class State(SavedState):
    pass


class Secret(Args):
    model_config = ConfigDict(extra="ignore")

    saved: Secrets | None = None


class View(SavedView):
    sheet: Sheet
    saved: State
    secret: Secret | None = None

    def figure(self, id: str) -> Figure:
        state = {name: value for name, value in self.saved if name != "version"}
        habits = self.secret.saved.addiction if self.secret and self.secret.saved else None
        return from_args(Figure, self, id=id, addiction=habits, **state)


class RestoreArgs(Args):
    id: Name
    view: Annotated[Annotated[View, CURRENT] | Annotated[FirstView, FIRST], BY_VERSION]


@commands.gm("character.restore")
def restore_character(play: AmyrithPlay, args: RestoreArgs) -> SheetStored:
    view, known, moment = args.view, play.find(args.id), now(play)
    saved = view.figure(args.id)
    # A view without the GM's part, such as Foundry keeps, leaves the secrets as they are.
    secrets = (isinstance(view.secret, Secret) and view.secret.saved) or known
    saved = _sound(_with_secret_effects(saved, secrets.effects if secrets else ()))
    if secrets and secrets.sheet and view.owners:
        saved = replace(saved, sheet=with_curses_of(secrets.sheet, saved.sheet))
    figure = toxins.with_toxins(saved, toxins.shifted(saved.toxins, moment - saved.toxins.as_of), moment)
    if habits := saved.addiction:
        # The week that was running starts again.
        figure = replace(
            figure, addiction=addiction.shifted(habits, moment - habits.clean_weeks * WEEK - habits.last_use)
        )
    figure = addiction.within_levels(toxins.set_load(play, figure, figure.toxins.load, moment))
    if known:
        # Timers that the view has right stay as they run, to the second.
        was, now_is = portable(known), portable(figure)
        if was.toxins == now_is.toxins:
            figure = replace(figure, toxins=known.toxins)
        if view.secret is None or was.addiction == now_is.addiction:
            figure = addiction.within_levels(replace(figure, addiction=known.addiction))
    play.put(figure)
    return SheetStored(play.who(figure), created=known is None)


def _with_secret_effects(figure: Figure, effects: tuple[Running, ...]) -> Figure:
    both = (*figure.effects, *(running for running in effects if running.effect.secret))
    by_name = {fold(running.effect.name): running for running in both if running.innate or not figure.dead}
    places = {fold(running.effect.name): place for place, running in enumerate(effects)}
    names = sorted(by_name, key=lambda name: places.get(name, len(places)))
    return replace(figure, effects=tuple(by_name[name] for name in names[:MOST_EFFECTS]))


def _sound(figure: Figure) -> Figure:
    sheet, statuses = figure.sheet, figure.statuses
    fits = 0 <= figure.tp <= sheet.max_tp and figure.lp <= sheet.max_lp
    if not fits or figure.dead != (figure.lp < -sheet.attributes.aus) or (figure.lp > 0 and "dying" in statuses):
        raise Refusal("invalid", "view_contradicts", field="view")
    if figure.dead:
        return replace(figure, statuses={"dead": Status()}, stun_due=None)
    statuses = {id: sound(id, status) for id, status in statuses.items()}
    return replace(figure, statuses=statuses, stun_due=None if "unconscious" in statuses else figure.stun_due)
