"""What a simulated fighter would do to a target, the best first."""

from collections.abc import Generator, Hashable, Iterator
from typing import Any

from msgspec import Struct

from .....rules import Refusal
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.modifiers import modifiers
from ..character.sheet import Weapon
from ..checks.odds import maneuvers_for, prospect
from ..checks.probability import scores
from ..checks.rolling import pool_of
from ..combat.attacks import AttackArgs, blow_of, prepare_attack
from ..combat.defenses import KINDS, DefenseArgs, prepare_defense
from ..combat.maneuvers import PLAIN, UNARMED
from ..damage.blows import Blow, measure
from ..magic.casting import CastArgs, prepare_cast, prepare_resistance
from ..magic.model import Maneuver, Spell
from ..results import Term


class Choice(Struct, frozen=True):
    """An attack with `weapon` and `maneuver`, or else a `spell`. It takes `points` now and `reload` afterwards."""

    weapon: str = UNARMED
    maneuver: str | None = None
    spell: str | None = None
    upgrade: tuple[str, int] | None = None
    points: int = 1
    reload: int = 0

    def command(self, fighter: str, target: str) -> tuple[str, dict[str, Any]]:
        if self.spell is None:
            args = {"attacker": fighter, "target": target, "weapon": self.weapon, "maneuver": self.maneuver}
            return "attack", args | {"untrained": True}
        upgrades = dict([self.upgrade] if self.upgrade else [])
        return "cast", {"character": fighter, "spell": self.spell, "targets": (target,), "upgrades": upgrades}


BARE_HANDS = Choice()


def choices_of(play: AmyrithPlay, fighter: Figure) -> list[Choice]:
    return [choice for choice, _ in _with_means(play, fighter)]


def condition(play: AmyrithPlay, figure: Figure) -> Hashable:
    """What may change in a fight and bears on the odds."""
    if not (figure.statuses or figure.effects or figure.toxins.ailments or play.options.severe_wounds):
        return None
    return *figure.statuses, *modifiers(figure), play.options.severe_wounds and figure.lp


def ranked(play: AmyrithPlay, fighter: Figure, target: Figure) -> Generator[None, None, list[Choice]]:
    """By the mean damage for a point. It yields after each, since exact odds take a while."""
    worths = {}
    for choice, means in _with_means(play, fighter):
        try:
            mean = (
                _spell_mean(play, fighter, target, means)
                if isinstance(means, Spell)
                else _mean(play, fighter, target, *means)
            )
        except Refusal:
            continue
        worths[choice] = mean / max(choice.points + choice.reload, 1)
        yield
    return sorted(worths, key=lambda choice: -worths[choice])


def _with_means(play: AmyrithPlay, fighter: Figure) -> Iterator[tuple[Choice, Spell | tuple[Weapon, Maneuver]]]:
    maneuvers = maneuvers_for(play, fighter, PLAIN) or [PLAIN]
    for weapon in fighter.sheet.weapons:
        for maneuver in maneuvers if weapon.equipped else ():
            yield (
                Choice(weapon.name, maneuver.name or None, points=maneuver.ap, reload=weapon.reload),
                (weapon, maneuver),
            )
    for spell in fighter.sheet.spells:
        best = max(spell.upgrades, key=lambda each: each.damage / each.successes, default=None)
        upgrade = (best.name, best.most or 30) if best and best.damage else None
        if spell.damage:
            yield Choice(spell=spell.name, upgrade=upgrade, points=spell.ap), spell


def _mean(play: AmyrithPlay, fighter: Figure, target: Figure, weapon: Weapon, maneuver: Maneuver) -> float:
    args = AttackArgs(attacker=fighter.id, target=target.id, weapon=weapon.name, untrained=True)
    trial, blow = prepare_attack(play, fighter, target, maneuver, args)[1], blow_of(play, fighter, weapon, maneuver)
    defenses = (prepare_defense(play, target, DefenseArgs(kind=kind), True) for kind in KINDS)
    return min(prospect(trial, defense, target, blow)[1] for defense in defenses)


def _spell_mean(play: AmyrithPlay, caster: Figure, target: Figure, spell: Spell) -> float:
    trial = prepare_cast(play, caster, CastArgs(character=caster.id, spell=spell.name, untrained=True))[1]
    against, mean = scores(prepare_resistance(play, target, spell)), 0.0
    for score, chance in scores(trial).items() if pool_of(trial) else ():
        if score >= 1:
            bought = (each.damage * min((score - 1) // each.successes, each.most or score) for each in spell.upgrades)
            parts = (Term("spell", spell.damage + max(bought, default=0), spell.name),)
            taken = measure(target, Blow(parts, spell.type, spell.element, None, spell.penetration)).taken
            mean += taken * float(chance * sum(also for theirs, also in against.items() if theirs < score))
    return mean
