"""Encounters: first their creatures are placed, and later they are revealed and the fight starts."""

import re
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Entity, Name, Refusal, Result
from .....rules.creatures import MOST_AT_ONCE, Spawned, bring_in, new_ids
from .....rules.ids import row_id
from .....rules.library import Entry, Json, in_library
from .....rules.names import numbered, plain
from ..args import AmyrithPlay
from ..character.model import Figure
from ..combat import turns
from ..combat.order import orders_of
from ..damage.health import keep
from ..library import CREATURES, ENCOUNTERS, Creature, Encounter
from ..party.heroes import heroes
from ..statuses.statuses import gain
from ..values import Value

EncounterName = Annotated[Name, in_library("encounter")]

_COUNTED = (
    re.compile(r"(?P<count>[0-9]{1,9}) ?(?:[×*]|x | ) ?(?P<name>.+)"),
    re.compile(r"(?P<name>.+?) ?(?:[×*]| x) ?(?P<count>[0-9]{1,9})"),
)

commands = Commands()


class Placed(Entity, frozen=True, kw_only=True):
    """The characters of an encounter whose fight has not started. Its id is that of the library's entry."""

    kind = "placed"
    most = 1000

    characters: tuple[str, ...]


ITEMS = (Placed,)


def forget(play: AmyrithPlay, figure: Figure) -> None:
    for placed in play.items(Placed):
        if figure.id in placed.characters:
            _store(play, placed.id, tuple(id for id in placed.characters if id != figure.id))


class CreaturesArgs(Args):
    """An `encounter`, or a `text` such as "3 Räuber"."""

    encounter: EncounterName | None = None
    text: Name | None = None


class Counted(Value, frozen=True):
    entry: Json
    count: int


class Creatures(Result):
    creatures: tuple[Counted, ...]
    hidden: bool


@commands.gm("encounter.creatures", query=True)
def creatures(play: AmyrithPlay, args: CreaturesArgs) -> Creatures:
    """What a client that makes its own characters must place. It refuses whatever `encounter.place` would."""
    if args.encounter:
        encounter = _unplaced(play, args.encounter)[1]
        found, hidden = creatures_of(play, encounter), encounter.hidden
    elif args.text:
        found, hidden = [_counted(play, args.text)], True
    else:
        raise Refusal("invalid", "missing", field="encounter")
    return Creatures(tuple(Counted(entry.data, count) for entry, count in found), hidden)


def creatures_of(play: AmyrithPlay, encounter: Encounter) -> list[tuple[Entry, int]]:
    found = []
    for name, count in encounter.creatures.items():
        entry = CREATURES.lookup(play, name)
        if entry is None:
            raise Refusal("not_found", "encounter.no_creature", field="encounter", encounter=encounter.name, name=name)
        found.append((entry, count))
    if not found:
        raise Refusal("conflict", "encounter.empty", field="encounter", name=encounter.name)
    return found


def _counted(play: AmyrithPlay, text: str) -> tuple[Entry, int]:
    """A name that looks counted, such as "7 Zwerge", is first taken whole."""
    text = " ".join(plain(text).split())
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTED)), None)
    name, count = (found["name"], int(found["count"])) if found and not CREATURES.lookup(play, text) else (text, 1)
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal("invalid", "encounter.count", field="text", most=MOST_AT_ONCE)
    return CREATURES.entry(play, name, "text"), count


class PlaceArgs(Args):
    """Without `characters`, the service makes them."""

    encounter: EncounterName
    characters: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_AT_ONCE)] = ()


@commands.gm("encounter.place")
def place(play: AmyrithPlay, args: PlaceArgs) -> Spawned:
    play.visibility = "blind"
    id, encounter = _unplaced(play, args.encounter)
    if args.characters:
        placed = Spawned(tuple(play.who(play.character(id, "characters")) for id in dict.fromkeys(args.characters)))
    else:
        placed = _spawn(play, encounter)
    _store(play, id, tuple(who.id for who in placed.characters if who.id))
    return placed


def _unplaced(play: AmyrithPlay, name: str) -> tuple[str, Encounter]:
    """While one group lies in wait, a second would leave open which of them to reveal."""
    entry = ENCOUNTERS.entry(play, name, "encounter")
    if waiting := next((figure for figure in _placed(play, entry) if figure.hidden), None):
        raise Refusal("conflict", "encounter.waiting", field="encounter", encounter=entry.name, name=waiting.name)
    return row_id(entry.data), ENCOUNTERS.value_of(entry.data)


def _placed(play: AmyrithPlay, entry: Entry) -> list[Figure]:
    placed = play.item(Placed, row_id(entry.data))
    return [figure for id in (placed.characters if placed else ()) if (figure := play.find(id)) and not figure.dead]


def _spawn(play: AmyrithPlay, encounter: Encounter) -> Spawned:
    taken = [figure.name for figure in play.characters()]
    sheets: list[Creature] = []
    names: list[str] = []
    for entry, count in creatures_of(play, encounter):
        sheets += [CREATURES.value_of(entry.data)] * count
        names += numbered(entry.name, count, (*taken, *names))
    made = map(CREATURES.create, new_ids(play, len(sheets)), sheets)
    return bring_in(play, [replace(each, hidden=encounter.hidden) for each in made], names, "encounter")


def _store(play: AmyrithPlay, id: str, characters: tuple[str, ...]) -> None:
    if characters:
        play.put(Placed(id=id, characters=characters))
    else:
        play.drop(Placed, id)


class StartArgs(Args):
    """Without `heroes`, the whole party fights."""

    encounter: EncounterName
    heroes: Annotated[tuple[CharacterId, ...], Field(max_length=MOST_AT_ONCE)] = ()
    heroes_surprised: bool = False
    foes_surprised: bool = False


@commands.gm("encounter.start")
def start(play: AmyrithPlay, args: StartArgs) -> turns.TurnMoved:
    """If a hero is fighting already, the others join that fight."""
    entry = ENCOUNTERS.entry(play, args.encounter, "encounter")
    foes = [replace(figure, hidden=False) for figure in _placed(play, entry)]
    if not foes:
        raise Refusal("conflict", "encounter.not_placed", field="encounter", name=entry.name)
    named = [play.character(id, "heroes") for id in dict.fromkeys(args.heroes)]
    party = [figure for figure in named or living_party(play) if all(figure.id != foe.id for foe in foes)]
    if not party:
        raise Refusal("invalid", "encounter.no_heroes", field="heroes")
    play.drop(Placed, row_id(entry.data))
    for foe in foes:
        play.put(foe)
    for figure in (*(party if args.heroes_surprised else ()), *(foes if args.foes_surprised else ())):
        if not figure.dead:
            keep(play, figure, gain(play, figure, "surprised"))
    ids = tuple(figure.id for figure in (*party, *foes))
    running = next((order for hero in party for order in orders_of(play, hero.id)), None)
    if running:
        moves = [turns.join(play, turns.JoinArgs(combat=running.id, character=id)) for id in ids]
        return replace(moves[-1], rolled=tuple(rolled for move in moves for rolled in move.rolled))
    return turns.start(play, turns.StartArgs(combat=f"encounter-{play.seq}", characters=ids))


def living_party(play: AmyrithPlay) -> list[Figure]:
    return [figure for figure in heroes(play) if not figure.dead]
