"""What a hit carries besides its damage."""

from typing import TYPE_CHECKING, Annotated

from msgspec import defstruct
from pydantic import Field

from .....rules.schema import Schema
from ..effects.model import Effect
from ..statuses.status_table import HIT_STATUSES
from ..values import MOST_X, Score, X

MOST_CUSTOM = 5


class Crippling(Schema, frozen=True):
    koer: Score = 0
    gew: Score = 0


class _Effects(Schema, frozen=True, kw_only=True):
    crippled: Crippling | None = None
    custom: Annotated[tuple[Effect, ...], Field(max_length=MOST_CUSTOM)] = ()


if TYPE_CHECKING:
    Effects = _Effects
else:
    # The X of each status that a hit may cause; 0 is none.
    _PLAIN = [(id, X, 0) for id in HIT_STATUSES if id not in _Effects.__struct_fields__]
    Effects = defstruct("Effects", _PLAIN, bases=(_Effects,), module=__name__, frozen=True)


def joined(first: Effects | None, second: Effects | None) -> Effects | None:
    if not (first and second):
        return first or second
    counts = {id: min(getattr(first, id) + getattr(second, id), MOST_X) for id in HIT_STATUSES if id != "crippled"}
    one, other = first.crippled, second.crippled
    crippled = Crippling(one.koer + other.koer, one.gew + other.gew) if one and other else one or other
    return Effects(**counts, crippled=crippled, custom=first.custom + second.custom)
