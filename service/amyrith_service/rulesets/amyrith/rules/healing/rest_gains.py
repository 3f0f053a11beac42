"""What one unbroken stretch of rest gives a character."""

from msgspec.structs import replace

from .....rules import Note
from ..args import AmyrithPlay
from ..character.model import Figure
from ..damage.health import restore
from ..time.clock import HOUR
from ..toxins.toxins import set_load
from .rest_count import Repose, repose_of

TP_PER_HOUR = 3
NIGHT = 6 * HOUR
LONG_REST = 8 * HOUR
LONGEST_WATCH = 3 * HOUR


class Rested(Note, frozen=True, kw_only=True, tag="rest"):
    """`hours` are the full hours that counted, and `total` those with the rests just before."""

    hours: int
    poisoned: bool
    total: int = 0
    # Some of these hours had counted as rest already.
    counted: bool = False
    # The character had nothing to recover from.
    needless: bool = False


def recover(
    play: AmyrithPlay, figure: Figure, start: int, end: int, earlier: Rested | None, *, treated: bool
) -> tuple[Figure, Repose, Rested]:
    """The character and their count afterwards, and the note, which includes the `earlier` stretches of this rest."""
    before = repose_of(play, figure.id)

    def seconds_since(*moments: int | None) -> int:
        # A moment after the end stems from time that was undone.
        return end - max([start, *(moment for moment in moments if moment is not None and moment <= end)])

    # A watch within one rest may be of any length.
    if not earlier and (before.until is None or not start - LONGEST_WATCH <= before.until <= end):
        before = replace(before, healing=0, shedding=0)
    free = seconds_since(before.until)
    healing = before.healing + seconds_since(before.until, before.poisoned)
    shedding = before.shedding + seconds_since(before.until, before.burdened)
    who = play.who(figure) if figure.owners and play.visibility == "public" else None
    count = replace(before, until=end, healing=healing, shedding=shedding, who=who)
    hours, nights, long_rests = (healing // unit - before.healing // unit for unit in (HOUR, NIGHT, LONG_REST))
    poisoned, counted = healing - before.healing < free, free < end - start
    note = Rested(who=play.who(figure), hours=hours, poisoned=poisoned, total=healing // HOUR, counted=counted)
    if earlier:
        note = replace(note, hours=earlier.hours + hours, poisoned=earlier.poisoned or poisoned)
    is_whole = (figure.tp, figure.lp, figure.toxins.load) == (figure.sheet.max_tp, figure.sheet.max_lp, 0)
    play.note(note := replace(note, needless=is_whole and not note.poisoned and (not earlier or earlier.needless)))
    lp = 0
    if long_rests:
        if treated or figure.treatment is not None:
            lp = long_rests + (figure.treatment or 0)
        figure = replace(figure, treatment=None if figure.treatment is None else 0, tended_by=())
    figure = restore(play, figure, figure.sheet.max_tp if nights else TP_PER_HOUR * hours, lp)
    shed = shedding // LONG_REST - before.shedding // LONG_REST
    return set_load(play, figure, max(figure.toxins.load - shed, 0), end), count, note
