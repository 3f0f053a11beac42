"""A character's state apart from its table: what a view holds under `saved`."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules.schema import Schema
from ..effects.model import MOST_EFFECTS, Running
from ..toxins import addiction, toxins
from .model import NO_TOXINS, Addiction, Choice, Figure
from .sheet import Sheet


class SavedSecrets(Schema, frozen=True):
    """The part that only the GM's view holds."""

    addiction: Addiction | None = None
    # All of them if one is secret, since they tick in the order in which they were gained.
    effects: Annotated[tuple[Running, ...], Field(max_length=MOST_EFFECTS)] = ()
    # Where a view of 0.1.0 had the whole sheet.
    sheet: Sheet | None = None


def portable(figure: Figure) -> Figure:
    """Another table has another timeline and other combats, so timers count from 0 and choices are free again."""
    if figure.toxins is NO_TOXINS and not (figure.addiction or figure.choices):
        return figure
    habits = addiction.within_levels(figure).addiction
    figure = replace(
        figure,
        choices={kind: Choice(choice.name) for kind, choice in figure.choices.items() if choice.name},
        addiction=habits and addiction.shifted(habits, -habits.last_use),
    )
    return toxins.with_toxins(figure, toxins.shifted(figure.toxins, -figure.toxins.as_of), 0)
