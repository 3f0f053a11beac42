"""`character.restore`: a character from the saved state in its view."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, TypeVar

from msgspec import json
from msgspec.structs import replace
from pydantic import ConfigDict, Field

from .....rules import Args, Commands, Name, Refusal
from .....rules.library import secrets_of
from .....rules.names import fold
from .....rules.saved import BY_VERSION, CURRENT, FIRST, SHOWN_ANYWAY, SavedView
from .....rules.schema import from_args, with_fields
from ..args import AmyrithPlay
from ..effects.effects import key_of
from ..effects.model import MOST_EFFECTS, Running
from ..library import categories
from ..statuses.statuses import sound
from ..time.clock import Elapsed, now, reported
from ..toxins import addiction, toxins
from .model import MOST_AILMENTS, Figure, Status, Toxins
from .put import SheetStored
from .saving import VERSION, SavedSecrets
from .sheet import Sheet
from .timers import Resumption, with_running_timers
from .view_version_1 import FirstView

T = TypeVar("T")

commands = Commands()


@with_fields(Figure, without=(*SHOWN_ANYWAY, "addiction"))
class State(Args):
    version: Literal[2, 3]


class Whole(Args):
    model_config = ConfigDict(extra="ignore")

    sheet: Sheet | None = None


class Secret(Args):
    model_config = ConfigDict(extra="ignore")

    saved: SavedSecrets | None = None
    whole: Whole = Whole()


class View(SavedView):
    sheet: Sheet
    saved: State
    secret: Secret | None = None

    def figure(self, id: str) -> Figure:
        state = {name: value for name, value in self.saved if name != "version"}
        habits = self.secret.saved.addiction if self.secret and self.secret.saved else None
        return from_args(Figure, self, id=id, addiction=habits, **state)


class RestoreArgs(Args):
    """`elapsed` is the `seconds` of the item `elapsed:` where and when the view was taken. Without it, this table's."""

    restores = True

    id: Name
    view: Annotated[Annotated[View, CURRENT] | Annotated[FirstView, FIRST], BY_VERSION]
    elapsed: Annotated[int, Field(ge=0, le=10**16)] | None = None


@commands.gm("character.restore")
def restore_character(play: AmyrithPlay, args: RestoreArgs) -> SheetStored:
    view, known, timers = args.view, play.find(args.id), _resumption(play, args)
    figure = timers.of(view.figure(args.id))
    # A view without the GM's part, such as Foundry keeps, leaves the secrets as they are.
    if isinstance(secret := view.secret, Secret):
        kept = secret.saved or SavedSecrets()
        state = timers.of_toxins(kept.toxins) if kept.toxins else figure.toxins
        figure = _with_secrets(play, figure, secret.whole.sheet or kept.sheet, kept.effects, state)
    elif known:
        figure = _with_secrets(play, figure, known.sheet, known.effects, known.toxins)
    if known and secret is None:
        figure = replace(figure, addiction=known.addiction)
    figure = _sound(figure)
    figure = toxins.set_load(play, figure, figure.toxins.load, max(timers.now, figure.toxins.as_of))
    if known and not timers.known:
        figure = with_running_timers(addiction.within_levels(figure), known)
    figure = addiction.within_levels(figure)
    play.put(figure)
    return SheetStored(play.who(figure), created=known is None)


def _resumption(play: AmyrithPlay, args: RestoreArgs) -> Resumption:
    if not (isinstance(args.view, View) and args.view.saved.version == VERSION):
        return Resumption(now(play), None, known=False)
    if args.elapsed is None:
        return Resumption(now(play), now(play), known=False)
    if not play.characters():
        # A new table carries on the lost one's count, so that every copy of a view still fits it.
        play.put(Elapsed(seconds=args.elapsed, reported=reported(play)))
    return Resumption(now(play), args.elapsed, known=True)


def _with_secrets(
    play: AmyrithPlay, figure: Figure, sheet: Sheet | None, effects: tuple[Running, ...], state: Toxins
) -> Figure:
    """With the secrets among these. Effects and ailments keep their order, in which they act."""
    if sheet:
        sheets = (json.decode(each.encoded) for each in (sheet, figure.sheet))
        kept = secrets_of(categories().values(), play.item).kept(*sheets)
        figure = replace(figure, sheet=json.decode(json.encode(kept), type=Sheet))
    running = _joined(figure.effects, effects, lambda each: key_of(each.effect))
    running = [each for each in running if each.innate or not figure.dead]
    ailments = _joined(figure.toxins.ailments, state.ailments, lambda each: (fold(each.name), each.secret))
    poisoned = replace(figure.toxins, ailments=tuple(ailments[:MOST_AILMENTS]))
    as_of = (figure.toxins if toxins.is_timed(figure.toxins) else state).as_of
    return toxins.with_toxins(replace(figure, effects=tuple(running[:MOST_EFFECTS])), poisoned, as_of)


def _joined(own: Sequence[T], others: Sequence[T], key: Callable[[T], tuple[str, bool]]) -> list[T]:
    """`own`, and the secret ones of the `others`, in the others' order. A key is a name, and whether it is secret."""
    by_key = {key(each): each for each in (*own, *(other for other in others if key(other)[1]))}
    places = {key(other): place for place, other in enumerate(others)}
    return sorted(by_key.values(), key=lambda each: places.get(key(each), len(places)))


def _sound(figure: Figure) -> Figure:
    sheet, statuses = figure.sheet, figure.statuses
    fits = 0 <= figure.tp <= sheet.max_tp and figure.lp <= sheet.max_lp
    # A table's option lets creatures die at 0 LP.
    fits &= figure.lp <= 0 if figure.dead else figure.lp >= -sheet.attributes.aus
    if not fits or (figure.lp > 0 and "dying" in statuses):
        raise Refusal("invalid", "view_contradicts", field="view")
    if figure.dead:
        return replace(figure, statuses={"dead": Status()}, stun_due=None)
    statuses = {id: sound(id, status) for id, status in statuses.items()}
    return replace(figure, statuses=statuses, stun_due=None if "unconscious" in statuses else figure.stun_due)
