"""The rules of Amyrith, a file per chapter. They are pure: no I/O, no clock, no words."""

from ....rules import Commands, Item, rounds
from . import addiction, armor, attacks, checks, damage, healing, overrides, scene, sheets
from .args import Game
from .model import Figure
from .round_end import end_round
from .timeline import Elapsed

_CHAPTERS = (sheets, overrides, checks, scene, attacks, armor, damage, healing, addiction)

COMMANDS = Commands(rounds.round_commands(end_round))
for _chapter in _CHAPTERS:
    COMMANDS.update(_chapter.commands)

ITEMS: tuple[type[Item], ...] = (
    *rounds.ITEMS,
    Elapsed,
    scene.Scene,
    checks.LastCheck,
    attacks.WaitingAttack,
    attacks.WaitingDamage,
)


def forget(play: Game, figure: Figure) -> None:
    attacks.forget(play, figure)
    play.drop(checks.LastCheck, figure.id)
