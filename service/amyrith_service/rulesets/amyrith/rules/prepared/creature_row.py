"""What a creature's row in the library shows besides its sheet."""

from collections.abc import Iterator

from .....rules.library import Json
from ..args import AmyrithPlay
from ..character.model import Figure
from ..checks.probability import wins
from ..combat.attacks import AttackArgs, blow_of, prepare_attack
from ..combat.maneuvers import PLAIN
from ..damage.armor import layers
from ..library import CREATURES
from ..magic.casting import CastArgs, prepare_cast
from ..notation import parse_damage
from ..results import Trial, total


def derived(play: AmyrithPlay, entry: Json) -> Json:
    """The best attack is that with the highest product of its damage and its chance to succeed."""
    figure = CREATURES.create("creature", CREATURES.value_of(entry))
    assert isinstance(figure, Figure)
    play.count_work(10 * (1 + len(figure.sheet.weapons) + len(figure.sheet.spells)))
    attacks = sorted(_attacks(play, figure), key=lambda each: -each[1] * sum(p for _, p in wins(each[2], None)))
    best = [{"name": name, "value": damage} for name, damage, _ in attacks[:1]]
    armor = {type: max(sum(getattr(piece, type) for piece in layers(figure)), 0) for type in ("physical", "thermal")}
    return {"tp": figure.tp, "lp": figure.lp, **armor, "attack": best}


def _attacks(play: AmyrithPlay, figure: Figure) -> Iterator[tuple[str, int, Trial]]:
    for weapon in figure.sheet.weapons:
        if weapon.equipped and parse_damage(weapon.damage):
            args = AttackArgs(attacker=figure.id, target=figure.id, weapon=weapon.name, untrained=True)
            damage = total(blow_of(play, figure, weapon, PLAIN).parts)
            yield weapon.name, damage, prepare_attack(play, figure, figure, PLAIN, args)[1]
    for spell in figure.sheet.spells:
        if spell.damage:
            trial = prepare_cast(play, figure, CastArgs(character=figure.id, spell=spell.name))[1]
            yield spell.name, spell.damage, trial
