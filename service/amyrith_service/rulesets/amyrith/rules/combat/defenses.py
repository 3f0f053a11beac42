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
from ..values import BonusDice, CheckText, Modifier, Value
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


class OpenDefense(Value, frozen=True):
    """The `usual` skill of a kind needs no `check`. `chance` is that of escaping the hit."""

    kind: DefenseKind
    skill: str
    usual: bool
    chance: float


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


def defense_cost(play: AmyrithPlay) -> int:
    return int(play.options.defense_costs_point)


def is_asked(play: AmyrithPlay, target: Figure) -> bool:
    """Whether someone chooses this character's defence."""
    habit = target.sheet.auto_defense
    return not play.command.redirected and (habit == "ask" or (habit == "unowned" and bool(target.owners)))


def ranked_defenses(play: AmyrithPlay, target: Figure, score: int, skills: int = 1) -> list[OpenDefense]:
    """Those that the target can make against that score, the best first, with so many `skills` of each kind."""
    if defenseless(target) or not can_pay(play, target, defense_cost(play)):
        return []
    worths = {}
    for kind in KINDS:
        for place, skill in enumerate(_defense_skills(target.sheet, kind)[:skills]):
            trial = prepare(play, target, "gew", skill, use=kind)
            if skill[0] and pool_of(trial):
                worths[kind, skill[0], place == 0] = worth_against(trial, score)
    return [OpenDefense(*key, worths[key][0]) for key in sorted(worths, key=worths.__getitem__, reverse=True)]


def unasked_defense(play: AmyrithPlay, target: Figure, attack: Roll) -> Defense:
    """The kind that the character always takes if they can make it, and else their best."""
    habit = "best" if play.command.redirected else target.sheet.auto_defense
    if habit == "none" or not attack.passed:
        return "none"
    kinds = [each.kind for each in ranked_defenses(play, target, attack.score)]
    return _PLAIN[next((kind for kind in kinds if kind == habit), kinds[0])] if kinds else "none"


def _defense_skills(sheet: Sheet, kind: DefenseKind) -> list[Skill]:
    """The best comes first."""
    if kind == "dodge":
        return [reflex_skill(sheet, DODGING)]
    skills = dict.fromkeys(
        skill_of(sheet, weapon.skill) for weapon in sheet.weapons if weapon.equipped and not weapon.ranged
    )
    return sorted(skills, key=lambda skill: -skill[1]) or [(None, 0)]
