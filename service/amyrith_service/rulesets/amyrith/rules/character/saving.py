"""A character's state as a view holds it under `saved`.

Version 3 has the moments as they are stored, so passing time leaves it alone. Version 2 counted them from 0.
"""

from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import Field

from .....rules.saved import saved_state
from .....rules.schema import Schema
from ..effects.model import MOST_EFFECTS, Running
from ..toxins import addiction, toxins
from .model import NO_TOXINS, Addiction, Figure, Toxins
from .sheet import Sheet

VERSION = 3


class SavedSecrets(Schema, frozen=True):
    """The part that only the GM's view holds."""

    addiction: Addiction | None = None
    # All of them if one is secret, since they tick in the order in which they were gained.
    effects: Annotated[tuple[Running, ...], Field(max_length=MOST_EFFECTS)] = ()
    # Where a view of 0.1.0 had the whole sheet.
    sheet: Sheet | None = None
    # Likewise whole, if an ailment is secret.
    toxins: Toxins | None = None


def saved(figure: Figure) -> tuple[dict[str, Any], SavedSecrets | None]:
    """What the owners may read, and the rest."""
    if figure.toxins is not NO_TOXINS:
        # Equal states must give equal views, however they came about.
        figure = toxins.with_toxins(figure, figure.toxins, figure.toxins.as_of)
    effects, ailments = figure.effects, figure.toxins.ailments
    if effects or ailments or figure.addiction:
        open_effects = tuple([each for each in effects if not each.effect.secret])
        open_ailments = tuple([each for each in ailments if not each.secret])
        secrets = SavedSecrets(
            addiction=addiction.within_levels(figure).addiction,
            effects=effects if len(open_effects) < len(effects) else (),
            toxins=figure.toxins if len(open_ailments) < len(ailments) else None,
        )
        if secrets.addiction or secrets.effects or secrets.toxins:
            plain = replace(figure, addiction=None, effects=open_effects)
            plain = toxins.with_toxins(plain, replace(figure.toxins, ailments=open_ailments), figure.toxins.as_of)
            return saved_state(plain, VERSION), secrets
    return saved_state(figure, VERSION), None
