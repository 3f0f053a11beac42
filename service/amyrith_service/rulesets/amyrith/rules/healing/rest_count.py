"""What a later rest needs to know of the time before it."""

from collections.abc import Mapping

from msgspec.structs import replace

from .....rules import Character, Entity, Who
from ..args import AmyrithPlay
from ..character.model import Figure
from ..values import Value


class ShownRepose(Value, frozen=True):
    """The arguments of `repose.restore`. `shedding` is left out, since it would give a secret poison away."""

    id: str
    who: Who
    until: int | None
    healing: int


class Repose(Entity, frozen=True, kw_only=True):
    """One for each character. Apart from the character, so that the clock's every tick does not change them."""

    kind = "repose"
    most = Character.most

    # When the latest rest ended, and the seconds that it and those just before it gave to healing and to the load.
    until: int | None = None
    healing: int = 0
    shedding: int = 0
    # The latest moments at which the character was poisoned, and their load could not drop.
    poisoned: int | None = None
    burdened: int | None = None
    # Set for a hero whose latest rest was public.
    who: Who | None = None

    def shown(self) -> ShownRepose | None:
        return ShownRepose(self.id, self.who, self.until, self.healing) if self.who and self.healing else None


ITEMS = (Repose,)


def repose_of(play: AmyrithPlay, id: str) -> Repose:
    return play.item(Repose, id) or Repose(id=id)


def interrupt(play: AmyrithPlay, id: str) -> None:
    """Damage starts the count of hours anew."""
    repose = play.item(Repose, id)
    if repose and (repose.healing or repose.shedding):
        play.put(replace(repose, healing=0, shedding=0))


def mark_toxins(play: AmyrithPlay, poisoned: Mapping[str, int], burdened: Mapping[str, int]) -> None:
    for id, moment in burdened.items():
        repose = repose_of(play, id)
        play.put(replace(repose, poisoned=poisoned.get(id, repose.poisoned), burdened=moment))


def forget(play: AmyrithPlay, figure: Figure) -> None:
    play.drop(Repose, figure.id)
