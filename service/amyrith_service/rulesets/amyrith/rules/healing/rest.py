"""`rest`."""

from msgspec.structs import replace

from .....rules import Args, Commands, Note, Refusal, Result
from ..args import AmyrithPlay
from ..character.model import Figure
from ..damage.health import restore
from ..time.clock import HOUR, seconds_in
from ..time.commands import Characters, advance, conclude, let_pass, world_time
from ..toxins.toxins import set_load
from ..values import Hours
from .rest_count import Repose, repose_of

TP_PER_HOUR = 3
NIGHT = 6 * HOUR
LONG_REST = 8 * HOUR
LONGEST_WATCH = 3 * HOUR

commands = Commands()


class Rested(Note, frozen=True, kw_only=True, tag="rest"):
    """`hours` are the full hours that counted, and `total` those with the rests just before."""

    hours: int
    poisoned: bool
    total: int = 0
    # Some of these hours had counted as rest already.
    counted: bool = False


class RestArgs(Args):
    """`treated` are those whose wounds the GM declares treated without a check.

    With `passed`, the hours up to now count as rest, and the clock stays. With `ask_first`, the rest is refused if
    someone may die in it.
    """

    characters: Characters
    hours: Hours
    treated: Characters = ()
    passed: bool = False
    ask_first: bool = False


class RestTaken(Result):
    seconds: int
    passed: int
    length: int


@commands.gm("rest")
def rest(play: AmyrithPlay, args: RestArgs) -> RestTaken:
    resting = [play.character(id, "characters").id for id in dict.fromkeys(args.characters)]
    if not set(args.treated) <= set(resting):
        raise Refusal("invalid", "not_resting", field="treated")
    length = seconds_in(args.hours)
    passage = let_pass(play, 0) if args.passed else advance(play, length, "hours", ask_first=args.ask_first)
    counts = []
    for id in resting:
        if id in passage.figures and id not in passage.died:
            figure, treated = passage.figures[id], id in args.treated
            passage.figures[id], count = _recover(play, figure, passage.end - length, passage.end, treated=treated)
            counts.append(count)
    conclude(play, passage)
    # Last, since harm within the rest does not interrupt it.
    for count in counts:
        play.put(count)
    return RestTaken(world_time(play), passage.end - passage.start, length)


def _recover(play: AmyrithPlay, figure: Figure, start: int, end: int, *, treated: bool) -> tuple[Figure, Repose]:
    before = repose_of(play, figure.id)

    def seconds_since(*moments: int | None) -> int:
        # A moment after the end stems from time that was undone.
        return end - max([start, *(moment for moment in moments if moment is not None and moment <= end)])

    if before.until is None or not start - LONGEST_WATCH <= before.until <= end:
        before = replace(before, healing=0, shedding=0)
    free = seconds_since(before.until)
    healing = before.healing + seconds_since(before.until, before.poisoned)
    shedding = before.shedding + seconds_since(before.until, before.burdened)
    count = replace(before, until=end, healing=healing, shedding=shedding)
    hours, nights, long_rests = (healing // unit - before.healing // unit for unit in (HOUR, NIGHT, LONG_REST))
    poisoned, counted = healing - before.healing < free, free < end - start
    play.note(Rested(who=play.who(figure), hours=hours, poisoned=poisoned, total=healing // HOUR, counted=counted))
    lp = 0
    if long_rests:
        if treated or figure.treatment is not None:
            lp = long_rests + (figure.treatment or 0)
        figure = replace(figure, treatment=None if figure.treatment is None else 0, tended_by=())
    figure = restore(play, figure, figure.sheet.max_tp if nights else TP_PER_HOUR * hours, lp)
    shed = shedding // LONG_REST - before.shedding // LONG_REST
    return set_load(play, figure, max(figure.toxins.load - shed, 0), end), count
