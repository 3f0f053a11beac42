"""`character.spawn` and `character.duplicate`: several characters from one sheet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any, TypeVar

from msgspec.structs import replace
from pydantic import Field, create_model

from .commands import Args, CharacterId, Commands, Name
from .library import Bestiary, in_library
from .model import Character, Result, Who
from .names import numbered, unnumbered
from .play import Play
from .refusal import Refusal

C = TypeVar("C", bound=Character)

MOST_AT_ONCE = 100


class Spawn(Args):
    """Without `ids`, the service makes `count` of them."""

    creature: Annotated[Name, in_library("creature")]
    ids: Annotated[tuple[Name, ...], Field(max_length=MOST_AT_ONCE)] = ()
    count: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] | None = None
    hidden: bool = False


class Duplicate(Args):
    character: CharacterId
    id: Name | None = None
    name: Name | None = None


class Spawned(Result):
    characters: tuple[Who, ...]


def flat_bestiary(kind: type[C], sheet: type[Args], checked: Callable[[C], C]) -> Bestiary[Any]:
    """For characters who hold the fields of their `sheet` themselves."""
    entry = create_model("Creature", __base__=sheet, name=(Name, ...))

    def create(id: str, creature: Args) -> C:
        return checked(kind(id=id, **vars(creature)))

    def entry_of(character: C) -> Args:
        return entry.model_construct(**{name: getattr(character, name) for name in entry.model_fields})

    return Bestiary("creature", entry, check=partial(create, ""), create=create, entry_of=entry_of)


def creature_commands(bestiary: Bestiary[Any]) -> Commands:
    commands = Commands()

    @commands.gm("character.spawn")
    def spawn(play: Play[Any, Any], args: Spawn) -> Spawned:
        if args.ids and args.count:
            raise Refusal("invalid", "library.ids_or_count", field="count")
        creature = bestiary.find(play, args.creature, "creature")
        ids = args.ids or new_ids(play, args.count or 1)
        names = numbered(creature.name, len(ids), (other.name for other in play.characters()))
        made = [bestiary.create(id, creature) for id in ids]
        return bring_in(play, [replace(each, hidden=args.hidden) for each in made], names, "ids")

    @commands.gm("character.duplicate")
    def duplicate(play: Play[Any, Any], args: Duplicate) -> Spawned:
        original = play.character(args.character)
        twin = bestiary.create(args.id or new_ids(play, 1)[0], bestiary.entry_of(original))
        names = numbered(unnumbered(original.name), 1, (other.name for other in play.characters()))
        # Players must not read a name twice, be it an alias or not.
        read = (other.alias or other.name for other in play.characters())
        alias = original.alias and numbered(unnumbered(original.alias), 1, read)[0]
        return bring_in(play, [replace(twin, hidden=original.hidden, alias=alias)], [args.name or names[0]], "id")

    return commands


def new_ids(play: Play[Any, Any], count: int) -> list[str]:
    return [f"spawn-{play.seq}-{number}" for number in range(1, count + 1)]


def bring_in(play: Play[Any, Any], characters: Sequence[Character], names: Sequence[str], field: str) -> Spawned:
    play.visibility = "blind"
    if len(play.characters()) + len(characters) > Character.most:
        raise Refusal("limit", "too_many_items", kind=Character.kind, most=Character.most)
    brought = []
    for character, name in zip(characters, names, strict=True):
        if known := play.find(character.id):
            raise Refusal("conflict", "library.id_taken", field=field, name=known.name)
        play.put(named := replace(character, name=name))
        brought.append(play.who(named))
    return Spawned(tuple(brought))
