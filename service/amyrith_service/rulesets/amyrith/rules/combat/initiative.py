"""Initiative, and the steps on which action points come."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, Character, CharacterId, Commands, Result, Who
from ..args import AmyrithPlay
from ..character.attributes import action_points, explain
from ..character.model import Figure
from ..character.modifiers import disclose, modifiers, on, terms_on
from ..damage.armor import initiative_penalty
from ..results import Term, Terms, total
from ..values import Value, half
from .order import Order

commands = Commands()


class InitiativeArgs(Args):
    characters: Annotated[tuple[CharacterId, ...], Field(min_length=1, max_length=Character.most)]


class Initiative(Value, frozen=True):
    """`tracker` is `value` with Reaktion as its decimals, so that sorting by it breaks ties.

    Someone who has a place in a combat's order `keeps` the initiative that they have there.
    """

    who: Who
    dice: tuple[int, ...]
    terms: Terms
    value: int
    tracker: float
    steps: tuple[int, ...]
    action_points: int
    keeps: int | None = None


class InitiativeRolled(Result):
    order: tuple[Initiative, ...]


@commands.player("initiative")
def initiative(play: AmyrithPlay, args: InitiativeArgs) -> InitiativeRolled:
    held = {id: fighter.initiative for order in play.items(Order) for id, fighter in order.fighters.items()}
    figures = [play.own(id, "characters") for id in dict.fromkeys(args.characters)]
    rolled = [replace(roll_initiative(play, figure), keeps=held.get(figure.id)) for figure in figures]
    return InitiativeRolled(tuple(sorted(rolled, key=lambda entry: -entry.tracker)))


def steps(value: int, points: int) -> tuple[int, ...]:
    """Each action point comes at half the step of the one before; of two on one step, one is lost."""
    found = [value]
    while len(found) < points and found[-1] > 1:
        found.append(half(found[-1]))
    return tuple(found)


def roll_initiative(play: AmyrithPlay, figure: Figure) -> Initiative:
    sheet, dice, reaction = figure.sheet, play.roll(1, figure, "initiative"), total(explain(figure, "rea"))
    terms: Terms = (Term("d12", dice[0]), Term("level", sheet.level), Term("rea", reaction))
    if penalty := initiative_penalty(sheet):
        terms += (Term("armor_class", penalty),)
    found = modifiers(figure)
    terms += terms_on(found, "initiative")
    disclose(play, figure, on(found, "initiative"))
    if total(terms) < 1:
        terms += (Term("minimum", 1 - total(terms)),)
    value = total(terms)
    tracker = (100 * value + reaction) / 100
    on_steps = steps(value, action_points(figure, stun=False))
    return Initiative(
        play.who(figure), dice, terms, value, tracker, on_steps, min(action_points(figure), len(on_steps))
    )
