"""Finding a skill on a sheet."""

from functools import lru_cache

from .....rules import Refusal
from .....rules.ids import is_id, refuse_id, skill_with_id
from .....rules.names import fold, lookup, nearly
from ..notation import alternatives
from .sheet import Sheet

Skill = tuple[str | None, int]
"""A skill's name and rank."""

# The skills that the rules call for, each under the rulebook's name and an English one.
Names = tuple[str, ...]
RESILIENCE = ("Belastbarkeit", "Resilience")
DODGING = ("Ausweichen", "Dodge")
BRAWLING = ("Raufen", "Waffenlos", "Brawling", "Unarmed")
WOUND_CARE = ("Heilkunde Wunden", "Medicine Wounds")
POISON_CARE = ("Heilkunde Gift", "Medicine Poison")
DISEASE_CARE = ("Heilkunde Krankheiten", "Medicine Diseases")
SELF_CARE = ("Gifte heilen", "Cure Poison")
DRUG_LORE = ("Drogen & Gifte", "Drugs & Poisons")


def listed(sheet: Sheet, name: str) -> Skill | None:
    found = name if name in sheet.skills else lookup(name, sheet.skills)
    if found is None and is_id(name):
        found = skill_with_id(name, sheet.skills, sheet.skill_ids)
    return None if found is None else (found, sheet.skills[found])


def skill_of(sheet: Sheet, name: str) -> Skill:
    """The sheet's spelling and rank; rank 0 if it has none."""
    return listed(sheet, name) or (name, 0)


def checked_skill(sheet: Sheet, name: str, untrained: bool) -> Skill:
    """Like `skill_of`, but a near miss is refused as a typo. Of "this oder that" it takes the better."""
    if found := listed(sheet, name):
        return found
    refuse_id(name, "skill")
    if len(options := alternatives(name)) > 1:
        return max((checked_skill(sheet, option, untrained) for option in options), key=lambda skill: skill[1])
    if not untrained and (meant := nearly(name, sheet.skills)):
        raise _typo(name, meant)
    return name, 0


def reflex_skill(sheet: Sheet, names: Names) -> Skill:
    """For a roll that cannot stop to ask, a near miss on the sheet counts. The card shows which skill it was."""
    found = _closest(names, tuple(sheet.skills))
    return (found, sheet.skills[found]) if found else (names[0], 0)


@lru_cache(maxsize=256)
def _closest(names: Names, skills: tuple[str, ...]) -> str | None:
    return next(filter(None, (find(name, skills) for find in (lookup, nearly) for name in names)), None)


def called_skill(sheet: Sheet, names: Names, chosen: str | None, untrained: bool) -> Skill:
    """The `chosen` skill, or else the one that the rules call for. A broader one on the sheet is suggested."""
    if chosen:
        return checked_skill(sheet, chosen, untrained)
    for name in names:
        if found := listed(sheet, name):
            return found
    for name in () if untrained else names:
        broader = (skill for skill in sheet.skills if len(fold(skill)) > 3 and fold(name).startswith(fold(skill)))
        if meant := nearly(name, sheet.skills) or next(broader, None):
            raise _typo(name, meant)
    return names[0], 0


def _typo(name: str, meant: str) -> Refusal:
    return Refusal("invalid", "skill_typo", field="skill", retry={"skill": meant}, name=name, meant=meant)
