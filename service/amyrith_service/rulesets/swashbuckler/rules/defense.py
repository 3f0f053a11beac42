"""The passive defence, and who can fight whom."""

from ....rules import Note, Refusal
from .model import Fighter, Table


class Defense(Note, frozen=True, tag="defense"):
    """A note, because only a character's owners know its defence."""

    audience = "owners"

    before: int
    after: int


def change_defense(play: Table, before: Fighter, after: Fighter) -> Fighter:
    if after != before:
        play.put(after)
    play.note(Defense(before.defense_left, after.defense_left, who=play.who(after)))
    return after


def require_person(fighter: Fighter, field: str) -> Fighter:
    if fighter.ship is not None:
        raise Refusal("invalid", "is_ship", field=field, name=fighter)
    return fighter


def require_standing(fighter: Fighter, field: str) -> Fighter:
    if fighter.defeated:
        raise Refusal("conflict", "defeated", field=field, name=fighter)
    return fighter


def opponents(play: Table, attacker_id: str, target_id: str) -> tuple[Fighter, Fighter]:
    attacker, target = play.own(attacker_id, "attacker"), play.character(target_id, "target")
    if attacker.id == target.id:
        raise Refusal("invalid", "own_target", field="target")
    return require_standing(attacker, "attacker"), require_standing(require_person(target, "target"), "target")
