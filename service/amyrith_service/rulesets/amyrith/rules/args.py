"""The table's options, and the argument types that several chapters share."""

from typing import Annotated

from pydantic import Field

from ....rules import Args, CharacterId, Name, Options, Play
from .character.model import Figure
from .values import BonusDice, CheckText, Modifier


class AmyrithOptions(Options):
    severe_wounds: bool = False
    social_bonus: Annotated[int, Field(ge=0, le=10)] = 1
    confirm_damage: bool = False
    initiative_each_round: bool = False
    defense_costs_point: bool = False
    sell_percent: Annotated[int, Field(ge=0, le=100)] = 50
    creatures_out_at_zero: bool = False
    attribute_points: Annotated[int, Field(ge=0, le=1000)] = 20
    skill_points: Annotated[int, Field(ge=0, le=1000)] = 40
    attribute_cap: Annotated[int, Field(ge=1, le=30)] = 6
    xp_per_level: Annotated[int, Field(ge=0, le=100_000)] = 20


AmyrithPlay = Play[Figure, AmyrithOptions]


class Acting(Args):
    """`untrained` says that a skill which the sheet lacks is no typo; with `overrule` the GM lifts a refusal."""

    untrained: bool = False
    overrule: bool = False


class Side(Args):
    character: CharacterId
    check: CheckText
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
    ignore_sight: bool = False
    untrained: bool = False


class Tending(Acting):
    """One character looks after another. `skill` replaces the one that the rules name."""

    healer: CharacterId
    target: CharacterId
    skill: Name | None = None
    modifier: Modifier = 0
    bonus_dice: BonusDice = 0
