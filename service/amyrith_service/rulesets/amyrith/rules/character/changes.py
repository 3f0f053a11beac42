"""A change to one of a character's numbers, whatever causes it."""

from typing import Literal, get_args

from .....rules import Name, Refusal
from .....rules.schema import Schema
from ..values import Attribute, Modifier

Against = Literal["attacks_against", "melee_against", "ranged_against"]
"""These change the target number of whoever attacks the character: below 0 is harder."""
Subject = Literal[
    "dice", "target", Attribute, "damage", "physical", "thermal", "initiative", "action_points", "capacity", Against
]
RollKind = Literal["attack", "defense", "spell", "check"]

OF_ROLLS: tuple[Subject, ...] = ("dice", "target")
AGAINST: tuple[Subject, ...] = get_args(Against)


class Change(Schema, frozen=True):
    """`attribute`, `skill` and `roll` narrow a change of `dice` or `target` to some rolls."""

    on: Subject
    value: Modifier
    attribute: Attribute | None = None
    skill: Name | None = None
    roll: RollKind | None = None

    def verify(self) -> None:
        for field in () if self.on in OF_ROLLS else ("attribute", "skill", "roll"):
            if getattr(self, field):
                raise Refusal("invalid", "effect.narrows_nothing", field=field)
