"""What healing does, whatever brings it."""

from typing import Literal

from msgspec.structs import replace

from ..args import AmyrithPlay
from ..character.model import Figure, Status
from ..damage.health import restore
from ..results import Term, Terms, total
from ..statuses.statuses import end, with_status
from ..values import half

Pool = Literal["auto", "tp", "lp"]
Source = Literal["magic", "alchemy", "medicine"]


def unused(before: Figure, healed: Figure, terms: Terms) -> int:
    """The part of a healing that found no TP or LP missing."""
    return total(terms) - (healed.tp - before.tp) - (healed.lp - before.lp)


def mend(
    play: AmyrithPlay, figure: Figure, amount: int, pool: Pool, source: Source, to_crippled: int = 0
) -> tuple[Figure, Terms]:
    """The healed character, and the terms that add up to what was left for TP and LP."""
    terms: Terms = (Term("healing", amount),)
    if figure.dead or "severely_poisoned" in figure.statuses:
        return figure, (*terms, Term("dead" if figure.dead else "severely_poisoned", -amount))
    if "poisoned" in figure.statuses and source != "medicine" and amount > 1:
        terms += (Term("poisoned", half(amount) - amount),)
    if (wound := figure.statuses.get("bleeding")) and (share := min(wound.value, total(terms))):
        terms += (Term("bleeding", -share),)
        if left := wound.value - share:
            figure = with_status(figure, "bleeding", Status(left, min(wound.rounds, left)))
        else:
            figure = end(play, figure, "bleeding")
    if (limb := figure.statuses.get("crippled")) and (share := min(to_crippled, limb.healing_left, total(terms))):
        terms += (Term("crippled", -share),)
        if left := limb.healing_left - share:
            figure = with_status(figure, "crippled", replace(limb, healing_left=left))
        else:
            figure = end(play, figure, "crippled")
    points = total(terms)
    lp = 0 if pool == "tp" else min(points, figure.sheet.max_lp - figure.lp)
    return restore(play, figure, tp=0 if pool == "lp" else points - lp, lp=lp), terms
