"""What counts in an evening's recap."""

from collections.abc import Iterator

from ....rules.ids import id_of
from ....rules.recap import Holding, RecapRules
from .character.model import Figure
from .party.heroes import health_of
from .party.stash import FIELDS, Stash


def _holdings(holder: Figure | Stash) -> Iterator[Holding]:
    goods = holder.sheet if isinstance(holder, Figure) else holder
    if isinstance(holder, Figure):
        yield Holding("xp", holder.sheet.xp)
    yield Holding("money", goods.money)
    for field in FIELDS.values():
        for thing in getattr(goods, field):
            yield Holding(f"{field}:{id_of(thing)}", getattr(thing, "count", 1), thing)


def _condition(figure: Figure) -> str | None:
    """Dying and death are statuses, and are told as those."""
    health = health_of(figure)
    return f"party.health.{health}" if health in ("scratched", "wounded") else None


RECAP = RecapRules(
    falls=("unconscious", "frozen_solid", "dying"),
    holdings=_holdings,
    shared=(Stash.kind,),
    announced=("xp.award",),
    uncounted=(
        "character.advance",
        "character.create",
        "character.put",
        "character.edit",
        "character.restore",
        "stash.restore",
    ),
    condition=_condition,
)
