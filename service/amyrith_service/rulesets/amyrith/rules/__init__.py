"""The rules of Amyrith, a folder per chapter. They are pure: no I/O, no clock, no words.

Any file may have `commands`, `ITEMS` (its kinds of stored entities) and `forget` (what to tidy when a character goes).
"""

from ....rules import Commands, Entity, rounds
from ..parts import gather
from .args import AmyrithPlay
from .character.model import Figure

COMMANDS = Commands(*gather(__name__, "commands").values())

ITEMS: tuple[type[Entity], ...] = sum(gather(__name__, "ITEMS").values(), rounds.ITEMS)

_FORGETTING = gather(__name__, "forget").values()


def forget(play: AmyrithPlay, figure: Figure) -> None:
    for forget_in_chapter in _FORGETTING:
        forget_in_chapter(play, figure)
