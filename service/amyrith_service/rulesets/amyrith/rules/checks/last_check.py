"""A character's latest check, which others may still support."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Raw, json
from msgspec.structs import replace

from .....rules import Character, Entity, Result, Secrecy
from ..args import AmyrithPlay
from ..character.model import Figure
from ..results import Roll
from ..values import Value


class LastCheck(Entity, frozen=True, kw_only=True):
    """Apart from the character, so undo stays free."""

    kind = "last_check"
    most = 2 * Character.most

    seq: int
    roll: Roll
    secrecy: Secrecy | None = None
    helpers: tuple[str, ...] = ()
    rerolls: int = 0
    rerolled: tuple[int, ...] = ()
    # A `Sequel` with its name.
    sequel: tuple[str, Raw] | None = None
    entered: bool = False


ITEMS = (LastCheck,)
GM_ONLY = "\ngm"


class Sequel(Value, frozen=True):
    """What a check brought about, kept so that a reroll can bring it about anew."""

    def holds(self, play: AmyrithPlay, roll: Roll) -> bool:
        """Whether nothing has been built on it since."""
        return True

    def redo(self, play: AmyrithPlay, last: LastCheck) -> Result | None:
        raise NotImplementedError


class Paired(Sequel, frozen=True):
    """Two characters rolled against each other, and either may reroll."""

    rolls: tuple[Roll, Roll]

    def conclude(self, play: AmyrithPlay) -> Result:
        raise NotImplementedError

    def redo(self, play: AmyrithPlay, last: LastCheck) -> Result:
        ours = 1 if self.rolls[1].trial.who.id == last.roll.trial.who.id else 0
        first, second = (recalled(play, last.roll if side == ours else roll) for side, roll in enumerate(self.rolls))
        anew = replace(self, rolls=(first, second))
        for roll in anew.rolls:
            amend(play, roll, last.seq, anew)
        return anew.conclude(play)


AnySequel = TypeVar("AnySequel", bound=type[Sequel])

_SEQUELS: dict[str, type[Sequel]] = {}
_NAMES: dict[type[Sequel], str] = {}


def stored_as(name: str) -> Callable[[AnySequel], AnySequel]:
    def register(kind: AnySequel) -> AnySequel:
        _SEQUELS[name], _NAMES[kind] = kind, name
        return kind

    return register


def remember(play: AmyrithPlay, figure: Figure, roll: Roll, sequel: Sequel | None = None) -> int | None:
    """The number by which `support` names this check; None if it cannot be supported."""
    if not (roll.dice and roll.trial.skill):
        move_on(play, figure)
        return None
    packed = _packed(sequel) if sequel else None
    last = LastCheck(id=_slot(play, figure), seq=play.seq, roll=roll, secrecy=play.secrecy(), sequel=packed)
    play.put(replace(last, entered=True) if play.dice.any_entered else last)
    return play.seq


def checks_of(play: AmyrithPlay, id: str, *, unseen: bool) -> list[LastCheck]:
    """With `unseen`, also what the GM rolled for the character in secret."""
    return [last for slot in ((id, id + GM_ONLY) if unseen else (id,)) if (last := play.item(LastCheck, slot))]


def amend(play: AmyrithPlay, roll: Roll, seq: int, sequel: Sequel) -> None:
    for last in checks_of(play, roll.trial.who.id or "", unseen=True):
        if last.seq == seq:
            play.put(replace(last, sequel=_packed(sequel)))


def sequel_of(last: LastCheck) -> Sequel | None:
    return json.decode(last.sequel[1], type=_SEQUELS[last.sequel[0]]) if last.sequel else None


def move_on(play: AmyrithPlay, figure: Figure) -> None:
    """The character rolls something that takes no support, so none may go to an older check by mistake."""
    for id in {_slot(play, figure), figure.id + GM_ONLY}:
        if play.item(LastCheck, id):
            play.drop(LastCheck, id)


def forget(play: AmyrithPlay, figure: Figure) -> None:
    for last in checks_of(play, figure.id, unseen=True):
        play.drop(LastCheck, last.id)


def recalled(play: AmyrithPlay, earlier: Roll) -> Roll:
    """A stored roll, with its character named afresh."""
    figure = play.find(earlier.trial.who.id or "")
    return replace(earlier, trial=replace(earlier.trial, who=play.who(figure))) if figure else earlier


def _slot(play: AmyrithPlay, figure: Figure) -> str:
    """What the GM rolls unseen is kept apart, or it would show in taking the place of a check that players know."""
    return figure.id + GM_ONLY if play.is_gm and play.visibility != "public" else figure.id


def _packed(sequel: Sequel) -> tuple[str, Raw]:
    return _NAMES[type(sequel)], Raw(json.encode(sequel))
