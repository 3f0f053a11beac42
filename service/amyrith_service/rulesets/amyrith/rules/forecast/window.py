"""The forecast's window. Each query plays a few more fights.

The service keeps nothing between queries: the window hands back the counts so far. So a forecast stops when its window
closes, goes on at any node, and starts anew only when something has changed that its fights depend on.
"""

from collections.abc import Generator
from typing import Annotated, Any, Literal, get_args

from msgspec.structs import replace
from pydantic import Field

from .....rules import Commands, Name, Result, Who
from .....rules.library import Entry, Json
from .....rules.model import Later
from ..args import AmyrithPlay
from ..combat.order import Order
from ..library import ENCOUNTERS
from ..prepared.encounters import creatures_of, living_party
from ..values import Value
from .sides import MOST_FOES, Opponents, Sides, arena_of, opponents_of
from .tally import Share, Tally, library_digest

FIGHTS = 500
CHART_FIGHTS = 100
CHART_POINTS = 5
# The chart waits for so many fights of the line-up in question.
FIRST_FIGHTS = 20
# A point of fewer fights would mislead.
FIRST_CHART_FIGHTS = 8
# A query begins no further fight after so many simulated commands.
COMMANDS_PER_QUERY = 600
MOST_TALLIES = 20

Outcome = Literal["clean", "hard", "costly", "draw", "wipe"]
"""A win is `clean` if no hero was out, and `costly` if one died."""

Counts = Annotated[dict[Name, Annotated[int, Field(ge=0, le=FIGHTS)]], Field(max_length=100)]

commands = Commands()


class WindowArgs(Sides):
    """`counts` replace those of the foes, by name, while `counted` is the `encounter`. The chart has `varied`."""

    counts: Annotated[dict[Name, Annotated[int, Field(ge=0, le=MOST_FOES)]], Field(max_length=100)] = {}
    counted: Name | None = None
    varied: Name | None = None
    tallies: Annotated[dict[Name, Counts], Field(max_length=MOST_TALLIES)] = {}


class Foes(Value, frozen=True):
    """`fewer` and `more` are the arguments that change their count, where it can be."""

    name: str
    count: int
    fewer: Json | None = None
    more: Json | None = None


class HeroRisk(Value, frozen=True):
    who: Who
    down: Share
    death: Share


class Figures(Value, frozen=True):
    """`rounds` are the 10th, 50th and 90th percentile."""

    fights: int
    win: Share
    down: Share
    death: Share
    outcomes: dict[Outcome, Share]
    rounds: tuple[int, ...]
    heroes: tuple[HeroRisk, ...]


class Point(Value, frozen=True):
    count: int
    down: Share
    death: Share
    wipe: Share


class Outlook(Result):
    """Without `figures`, a side is empty. `combats` are the running ones; `saving` changes the encounter."""

    has_heroes: bool
    foes: tuple[Foes, ...]
    combat: str | None
    combats: tuple[str, ...]
    saving: Json | None
    figures: Figures | None = None
    varied: str | None = None
    chart: tuple[Point, ...] = ()
    resume: dict[str, Any] = {}
    unfinished: bool = False


@commands.gm("forecast.window", query=True)
def window(play: AmyrithPlay, args: WindowArgs) -> Outlook | Later:
    if args.counted != args.encounter:
        args = args.model_copy(update={"counts": {}})
    combats = tuple(order.id for order in play.items(Order) if order.id != args.combat)
    if args.combat and not play.item(Order, args.combat):
        return Outlook(True, (), args.combat, combats, None)
    opponents = _opponents(play, args)
    # Whoever is dead already would read as a certain death.
    opponents = replace(opponents, heroes=[hero for hero in opponents.heroes if not hero.dead])
    foes = tuple(_foes(name, opponents, args) for name in opponents.groups)
    outlook = Outlook(bool(opponents.heroes), foes, args.combat, combats, _saving(play, args, opponents))
    if not (opponents.heroes and opponents.foe_count):
        return outlook
    library, heroes = library_digest(play.items(Entry)), [play.who(hero) for hero in opponents.heroes]

    def tally_of(opponents: Opponents) -> Tally:
        return Tally(arena_of(play, opponents, args.tactics), args.seed, library, args.tallies)

    main, chart = tally_of(opponents), {}
    if not args.combat:
        largest = max(foes, key=lambda group: group.count)
        varied = next((group for group in foes if group.name == args.varied), largest)
        outlook.varied = varied.name
        for count in _counts_around(varied.count, opponents.foe_count - varied.count):
            chart[count] = main if count == varied.count else tally_of(opponents.with_count(varied.name, count))

    def work() -> Generator[None, None, Outlook]:
        played = 0
        while played < COMMANDS_PER_QUERY and (tally := _neediest(main, chart)):
            played += 1
            for _ in tally.play_one():
                played += 1
                yield
        outlook.figures, outlook.unfinished = _figures(main, heroes), _neediest(main, chart) is not None
        known = {count: each for count, each in chart.items() if each.fights >= FIRST_CHART_FIGHTS}
        outlook.chart = tuple(Point(n, *map(each.share, ("down", "death", "wipe"))) for n, each in known.items())
        ours = {tally.key: dict(tally.counts) for tally in (main, *chart.values())}
        others = [(key, counts) for key, counts in args.tallies.items() if key not in ours]
        outlook.resume = {"tallies": ours | dict(others[: MOST_TALLIES - len(ours)])}
        return outlook

    return Later(work())


def _opponents(play: AmyrithPlay, args: WindowArgs) -> Opponents:
    """The whole party fights, unless `foes` are marks that take in both sides. A running fight has its own foes."""
    if args.combat:
        order = play.item(Order, args.combat)
        fighting = tuple(id for id in args.heroes if order and id in order.fighters)
        return opponents_of(play, Sides.model_construct(combat=args.combat, heroes=fighting))
    party = tuple(figure.id for figure in living_party(play))
    marked = tuple(id for id in party if id in args.foes)
    heroes = args.heroes or (marked if 0 < len(marked) < len(args.foes) else party)
    foes = tuple(id for id in args.foes if id not in heroes)
    opponents = opponents_of(play, args.model_copy(update={"heroes": heroes, "foes": foes}))
    for name in args.counts.keys() & opponents.groups.keys():
        opponents = opponents.with_count(name, args.counts[name])
    return opponents


def _foes(name: str, opponents: Opponents, args: WindowArgs) -> Foes:
    count = opponents.groups[name].count

    def changed(by: int) -> Json:
        # A count that stands in a field is changed there.
        if name not in args.counts and name in args.creatures and 0 <= args.creatures[name] + by <= MOST_FOES:
            return {"creatures": args.creatures | {name: args.creatures[name] + by}, "varied": name}
        return {"counts": args.counts | {name: count + by}, "counted": args.encounter, "varied": name}

    if args.combat:
        return Foes(name, sum(each.lp > 0 for each in opponents.groups[name].characters))
    return Foes(name, count, changed(-1) if count else None, changed(1) if opponents.foe_count < MOST_FOES else None)


def _saving(play: AmyrithPlay, args: WindowArgs, opponents: Opponents) -> Json | None:
    """The arguments of `library.put`, if the counts are no longer the encounter's."""
    if not args.encounter or args.combat or args.foes or not opponents.foe_count:
        return None
    entry = ENCOUNTERS.entry(play, args.encounter)
    stored = {creature.name: count for creature, count in creatures_of(play, ENCOUNTERS.value_of(entry.data))}
    counts = {name: group.count for name, group in opponents.groups.items() if group.count}
    # Those of the field would count twice afterwards.
    if counts == stored or args.creatures:
        return None
    edited = entry.data | {"creatures": counts}
    return {"category": ENCOUNTERS.id, "entries": [edited], "replaces": entry.name, "base": entry.data}


def _counts_around(count: int, other_foes: int) -> list[int]:
    step = max(count // 5, 1)
    near = [count + step * steps for steps in sorted(range(-CHART_POINTS, CHART_POINTS), key=abs)]
    return sorted([each for each in near if each >= 0 and 1 <= each + other_foes <= MOST_FOES][:CHART_POINTS])


def _neediest(main: Tally, chart: dict[int, Tally]) -> Tally | None:
    """Whose fight is next: first a rough answer, then a rough chart. Then all reach their goal at about one time."""
    if main.fights < FIRST_FIGHTS:
        return main
    if rough := next((each for each in chart.values() if each.fights < FIRST_CHART_FIGHTS), None):
        return rough
    progress = {each: each.fights / CHART_FIGHTS for each in chart.values()} | {main: main.fights / FIGHTS}
    return min((each for each in progress if progress[each] < 1), key=progress.__getitem__, default=None)


def _figures(tally: Tally, heroes: list[Who]) -> Figures:
    return Figures(
        tally.fights,
        tally.share("clean", "hard", "costly"),
        tally.share("down"),
        tally.share("death"),
        {outcome: tally.share(outcome) for outcome in get_args(Outcome)},
        tuple(map(tally.rounds, (0.1, 0.5, 0.9))),
        tuple(HeroRisk(who, tally.share(f"down:{n}"), tally.share(f"death:{n}")) for n, who in enumerate(heroes)),
    )
