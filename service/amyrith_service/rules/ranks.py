"""Sheets that list values by names of the players' choosing."""

from collections.abc import Iterable, Mapping
from typing import Any

from .ids import id_for, is_id, refuse_id, skill_with_id
from .names import fold, lookup, nearly
from .play import Play
from .refusal import Refusal


def require_distinct(names: Iterable[str], field: str) -> None:
    """Of two names that count as the same, only one could ever be rolled."""
    seen: dict[str, str] = {}
    for name in names:
        folded = fold(name)
        if not folded:
            raise Refusal("invalid", "ranks.blank", field=field)
        if folded in seen:
            raise Refusal("invalid", "ranks.twice", field=field, first=seen[folded], second=name)
        seen[folded] = name


def spelling(name: str, known: Iterable[str], field: str, *, untrained: bool) -> str | None:
    """The sheet's spelling, or None for something that the character never learned. A near miss is a typo."""
    known = tuple(known)
    if not fold(name):
        raise Refusal("invalid", "ranks.blank", field=field)
    if found := lookup(name, known):
        return found
    if not untrained and (meant := nearly(name, known)):
        raise Refusal("invalid", "ranks.typo", field=field, retry={field: meant}, name=name, meant=meant)
    return None


def listed_skill(play: Play[Any, Any], name: str, skills: Mapping[str, int], ids: Mapping[str, str]) -> str | None:
    """The sheet's spelling of the skill that the argument `skill` names, by name or id. Notes which one it meant."""
    found = skill_with_id(name, skills, ids) if is_id(name) else lookup(name, skills)
    if found is None:
        refuse_id(name, "skill")
    elif found in ids:
        play.intend(skill=id_for(ids[found]))
    return found


def skill_rank(name: str, skills: Mapping[str, int], *, untrained: bool) -> tuple[str, int]:
    found = spelling(name, skills, "skill", untrained=untrained)
    return (found, skills[found]) if found else (name, 0)


def changed_value(field: str, given: int, value: int, most: int, *, relative: bool, least: int = 0) -> int:
    """What `character.set` makes of a value: a relative change stops at the bounds, and a value beyond is refused."""
    if relative:
        return max(min(value + given, most), least)
    if given < least:
        raise Refusal("invalid", "too_small", field=field, ge=least)
    return given


def attribute_spelling(name: str, known: Iterable[str]) -> str:
    known = tuple(known)
    if found := lookup(name, known):
        return found
    if meant := nearly(name, known):
        retry = {"attribute": meant}
        raise Refusal("invalid", "ranks.attribute_typo", field="attribute", retry=retry, name=name, meant=meant)
    raise Refusal("invalid", "ranks.no_attribute", field="attribute", name=name, known=", ".join(known) or "–")
