"""The defences that a character has, and the one that they make without being asked."""

from typing import Any, Literal

from .....rules import Args
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.sheet import Sheet
from ..character.skills import DODGING, Skill, reflex_skill, skill_of
from ..checks.probability import worth_against
from ..checks.rolling import Situation, pool_of, prepare, prepare_written, situation
from ..results import Roll, Trial
from ..statuses.statuses import helpless
from ..values import BonusDice, CheckText, Modifier
from .action_points import can_pay

DefenseKind = Literal["dodge", "parry"]

KINDS: tuple[DefenseKind, ...] = ("dodge", "parry")


class DefenseArgs(Args):
    """Without `check`: Gewandtheit with Ausweichen, or with the best skill among the character's melee weapons."""

    kind: DefenseKind
    check: CheckText | None = None
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    untrained: bool = False


Defense = Literal["none"] | DefenseArgs

_PLAIN = {kind: DefenseArgs(kind=kind) for kind in KINDS}


def prepare_defense(play: AmyrithPlay, target: Figure, defense: Defense, untrained: bool) -> Trial | None:
    if defense == "none" or defenseless(target):
        return None
    if defense.check is None:
        skill = _defense_skills(target.sheet, defense.kind)[0]
        return prepare(play, target, "gew", skill, Situation(defense.modifier, defense.bonus_dice), use=defense.kind)

    def retry(text: str) -> dict[str, Any]:
        return {"defense": defense.model_dump(exclude_defaults=True) | {"check": text}}

    return prepare_written(
        play,
        target,
        defense.check,
        situation(defense),
        untrained=untrained or defense.untrained,
        use=defense.kind,
        field="defense.check",
        retry=retry,
    )


def defenseless(target: Figure) -> bool:
    return target.dead or helpless(target)


def ready_defenses(target: Figure) -> tuple[tuple[DefenseKind, str], ...]:
    if defenseless(target):
        return ()
    return tuple((kind, name) for kind in KINDS for name, _ in _defense_skills(target.sheet, kind)[:3] if name)


def defense_cost(play: AmyrithPlay) -> int:
    return int(play.options.defense_costs_point)


def unasked_defense(play: AmyrithPlay, target: Figure, attack: Roll) -> Defense | None:
    """None if the target's player is to choose."""
    habit = "best" if play.command.redirected else target.sheet.auto_defense
    asks = habit == "ask" or (habit == "unowned" and bool(target.owners))
    if habit == "best" and attack.score < 1:
        return "none"
    possible = _possible(play, target)
    if asks and possible:
        return None
    if habit == "dodge" or habit == "parry":
        return _PLAIN[habit] if habit in possible else "none"
    if habit == "none" or attack.score < 1 or not possible:
        return "none"
    return _PLAIN[max(possible, key=lambda kind: worth_against(possible[kind], attack.score))]


def _possible(play: AmyrithPlay, target: Figure) -> dict[DefenseKind, Trial]:
    if not can_pay(play, target, defense_cost(play)):
        return {}
    trials = {kind: prepare_defense(play, target, _PLAIN[kind], True) for kind in KINDS}
    return {kind: trial for kind, trial in trials.items() if trial and pool_of(trial)}


def _defense_skills(sheet: Sheet, kind: DefenseKind) -> list[Skill]:
    """The best comes first."""
    if kind == "dodge":
        return [reflex_skill(sheet, DODGING)]
    skills = dict.fromkeys(
        skill_of(sheet, weapon.skill) for weapon in sheet.weapons if weapon.equipped and not weapon.ranged
    )
    return sorted(skills, key=lambda skill: -skill[1]) or [(None, 0)]
