"""Being exposed to a named poison or disease."""

from msgspec.structs import replace

from .....rules import Refusal
from .....rules.names import fold
from ..args import AmyrithPlay
from ..character.model import MOST_AILMENTS, Ailment, Figure
from ..gear.model import Poison
from ..time.clock import now, seconds_in
from .toxins import rebased, set_load, tell, with_toxins


def expose(play: AmyrithPlay, figure: Figure, poison: Poison) -> Figure:
    """Without its load. A second dose replaces the first, and starts its duration afresh."""
    if figure.dead:
        return figure
    moment = now(play)
    figure = rebased(figure, moment)
    others = tuple(ailment for ailment in figure.toxins.ailments if fold(ailment.name) != fold(poison.name))
    if len(others) >= MOST_AILMENTS:
        raise Refusal("limit", "too_many_ailments", field="name", most=MOST_AILMENTS)
    earlier = [ailment for ailment in figure.toxins.ailments if ailment not in others]
    active = any(each.active for each in earlier)
    # Whatever brings it unseen must not name it on the sheet. One that its victim knows by name stays known.
    secret = (poison.secret or play.visibility != "public") and all(each.secret for each in earlier)
    until = moment + seconds_in(poison.hours) if poison.hours else None
    ailment = Ailment(
        poison.name, poison.kind, poison.level, until, active, dict(poison.attributes), poison.checks, secret
    )
    tell(play, figure, ailment, "exposed")
    figure = with_toxins(figure, replace(figure.toxins, ailments=(*others, ailment)), moment)
    return set_load(play, figure, figure.toxins.load, moment)
