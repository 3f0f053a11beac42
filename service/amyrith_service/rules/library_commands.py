"""The commands of the library, for any ruleset that declares categories."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import AfterValidator, Field, TypeAdapter, ValidationError, ValidationInfo, create_model, field_validator

from .commands import Args, CharacterId, Commands, Name
from .creatures import creature_commands
from .ids import find, intend, refuse_id, row_id, with_id
from .library import Bestiary, Category, Entry, Filing, entry_id, readable_entries, secrets_of
from .model import Result
from .names import fold, unnumbered
from .play import Play
from .refusal import Refusal
from .secrets import is_marked
from .sheets import Change, Json, Keep, applied, change_between, identified, merged
from .validation import refusal_of

NAMES_TOLD = 10

Derive = Callable[[Any, Json], Json]
"""From a `Play` and an entry: what the rules work out for its row in a list."""


class LibraryChanged(Result):
    """`names` are the first few of those that are no secret."""

    category: str
    added: int = 0
    changed: int = 0
    removed: int = 0
    names: tuple[str, ...] = ()


class Imported(Result):
    categories: tuple[LibraryChanged, ...]


class Listed(Result):
    entries: list[Json]


class Found(Result):
    """`entries` are `{category, entry, derived?}`. `total` counts those beyond the limit too, `counts` by category."""

    entries: list[Json]
    total: int
    counts: dict[str, int]


def library_commands(categories: Sequence[Category[Any]], derive: Mapping[str, Derive] | None = None) -> Commands:
    """One of the categories is a `Bestiary`. `derive` is by category."""
    [bestiary] = [category for category in categories if isinstance(category, Bestiary)]
    commands = creature_commands(bestiary)
    by_id = {category.id: category for category in categories}
    entries: dict[str, Any] = {id: list[Annotated[Json, AfterValidator(by_id[id].normalised)]] for id in by_id}
    checkers = {id: TypeAdapter(entries[id]) for id in by_id}

    def declared(id: str) -> str:
        if id not in by_id:
            raise Refusal("invalid", "not_choice", field="category", expected=", ".join(by_id))
        return id

    CategoryId = Annotated[str, AfterValidator(declared), Field(json_schema_extra={"enum": [*by_id]})]  # noqa: N806

    class PutEntries(Args):
        """`replaces` names the entry that the first becomes, which is how one is renamed.

        With that, or with `fresh`, it is a conflict to replace another. `base` is the replaced entry as its author saw
        it: what others have changed since then stays, and `keep` settles clashes.
        """

        category: CategoryId
        entries: Annotated[list[Json], Field(max_length=Entry.most)]
        replaces: Name | None = None
        fresh: bool = False
        base: Json | None = None
        keep: Keep | None = None

        @field_validator("base")
        @classmethod
        def _base_fits(cls, base: Json | None, info: ValidationInfo) -> Json | None:
            category = info.data.get("category")
            return by_id[category].normalised(base) if category and base is not None else base

        @field_validator("entries")
        @classmethod
        def _fit_category(cls, entries: list[Json], info: ValidationInfo) -> list[Json]:
            category = info.data.get("category")
            return checkers[category].validate_python(entries) if category else entries

    class PutAgain(PutEntries):
        changed: dict[int, tuple[Name, Change]] = {}
        """By the place in `entries`: the id of the entry that it changed, and how."""

    imported: dict[str, Any] = {id: (Annotated[entries[id], Field(max_length=Entry.most)], []) for id in by_id}
    ImportEntries = create_model("ImportEntries", __base__=Args, __doc__="Entries by category.", **imported)  # noqa: N806

    class SaveEntry(Args):
        """`name` is that of something on the sheet. Without `category`, it saves the whole sheet under that name.

        With `fresh`, it is a conflict to change an entry.
        """

        character: CharacterId
        category: CategoryId | None = None
        name: Name | None = None
        fresh: bool = False

    class RemoveEntry(Args):
        category: CategoryId
        name: Name

    class ListEntries(Args):
        category: CategoryId

    class SearchEntries(Args):
        text: Annotated[str, Field(max_length=200)] = ""
        category: CategoryId | None = None
        limit: Annotated[int, Field(ge=1, le=500)] = 100

    @commands.gm("library.put")
    def put(play: Play[Any, Any], args: PutEntries) -> LibraryChanged:
        category = by_id[args.category]
        entries, replaced = list(args.entries), None
        if args.replaces and entries:
            seen = category.lookup(play, row_id(args.base)) if args.base else None
            replaced = seen or category.entry(play, args.replaces, "replaces")
            if args.base:
                entries[0] = _merged_entry(play, category, args.base, entries[0], replaced, args.keep)
        known = [play.item(Entry, entry_id(category.id, data["name"])) for data in entries]
        for index, other in enumerate(known if replaced or args.fresh else ()):
            if other and (index or other != replaced):
                retry = {"fresh": False} if args.fresh else None
                raise Refusal("conflict", "library.taken", field=f"entries.{index}.name", retry=retry, name=other.name)
        olds = {index: old for index, old in enumerate([replaced, *known[1:]] if replaced else known) if old}
        if olds:
            play.intend(changed={str(index): _change(play, old, entries[index]) for index, old in olds.items()})
        return put_entries(play, category, entries, "entries", olds)

    @commands.again("library.put")
    def put_again(play: Play[Any, Any], args: PutAgain) -> LibraryChanged:
        """An entry that is no longer there is put whole."""
        category, entries, olds = by_id[args.category], list(args.entries), {}
        known = {row_id(entry.data): entry for entry in category.entries(play)} if args.changed else {}
        for index, (id, change) in args.changed.items():
            if id in known:
                olds[index] = known[id]
                entries[index] = _checked(category, applied(change, known[id].data, play.seq, counted=()))
        return put_entries(play, category, entries, "entries", olds)

    @commands.gm("library.import")
    def import_entries(play: Play[Any, Any], args: ImportEntries) -> Imported:
        given = vars(args)
        return Imported(tuple(put_entries(play, by_id[id], given[id], id) for id in by_id if given[id]))

    @commands.gm("library.save")
    def save(play: Play[Any, Any], args: SaveEntry) -> LibraryChanged:
        category = by_id[args.category] if args.category else bestiary
        data = _from_sheet(play, category, play.character(args.character), args.name)
        known = play.item(Entry, entry_id(category.id, data["name"]))
        filing = {name: value for name, value in known.data.items() if name in Filing.model_fields} if known else {}
        if args.fresh and known and known.data != filing | data:
            raise Refusal("conflict", "library.taken", field="name", retry={"fresh": False}, name=known.name)
        return put_entries(play, category, [filing | data], "name")

    @commands.gm("library.remove")
    def remove(play: Play[Any, Any], args: RemoveEntry) -> LibraryChanged:
        play.visibility = "blind"
        category = by_id[args.category]
        entry = category.entry(play, args.name)
        play.drop(Entry, entry.id)
        if category.links and category.on_rename and is_marked(entry.data):
            category.on_rename(play, entry, None)
        return LibraryChanged(args.category, removed=1, names=() if entry.gm_only else (entry.name,))

    @commands.player("library.list", query=True)
    def list_entries(play: Play[Any, Any], args: ListEntries) -> Listed:
        return Listed([entry.data for entry in by_id[args.category].entries(play)])

    @commands.player("library.search", query=True)
    def search(play: Play[Any, Any], args: SearchEntries) -> Found:
        matches = _matching(readable_entries(play), args.text)
        if args.text and not play.is_gm:
            # A secret link is no match.
            secrets = secrets_of(categories, play.item)
            matches = _matching([replace(entry, data=secrets.without(entry.data)) for entry in matches], args.text)
        counts = dict.fromkeys(by_id, 0)
        for entry in matches:
            counts[entry.category] += 1
        matches = [entry for entry in matches if args.category in (None, entry.category)]
        return Found([row_of(play, entry) for entry in matches[: args.limit]], len(matches), counts)

    def row_of(play: Play[Any, Any], entry: Entry) -> Json:
        row = {"category": entry.category, "entry": entry.data}
        work_out = (derive or {}).get(entry.category)
        return row | {"derived": work_out(play, entry.data)} if work_out else row

    return commands


def _merged_entry(
    play: Play[Any, Any], category: Category[Any], base: Json, data: Json, entry: Entry, keep: Keep | None
) -> Json:
    seen, changed, current = (with_id(side, row_id(entry.data)) for side in (base, data, entry.data))
    value, clashes = merged(seen, changed, current, play.seq, keep=keep, counted=())
    if clashes and not keep:
        field, theirs = ".".join(("entries.0", *clashes[0])), entry.data.get(clashes[0][0])
        reason = "library.edited_to" if type(theirs) is int else "library.edited_meanwhile"
        raise Refusal("conflict", reason, field=field, retry={"keep": "mine"}, value=theirs)
    return _checked(category, value)


def _checked(category: Category[Any], data: Json) -> Json:
    """Two sound changes can add up to an unsound entry."""
    try:
        return category.normalised(data)
    except ValidationError as error:
        raise refusal_of(error, data, "entries.0") from None


def _change(play: Play[Any, Any], entry: Entry, data: Json) -> list[Any]:
    id = row_id(entry.data)
    return [id, change_between(entry.data, with_id(identified(data, entry.data, play.seq), id))]


def _from_sheet(play: Play[Any, Any], category: Category[Any], character: Any, name: str | None) -> Json:
    if isinstance(category, Bestiary):
        return category.data_of(category.entry_of(character)) | {"name": name or unnumbered(character.name)}
    copies = getattr(character.sheet, category.carried) if category.carried else ()
    copy = find(copies, name or "")
    if copy is None:
        refuse_id(name or "", "name")
        raise Refusal("not_found", "library.not_carried", field="name", name=name or "", character=character.name)
    intend(play, "name", copy)
    own = (*category.own_of(copy), "id")
    return category.normalised({key: value for key, value in category.data_of(copy).items() if key not in own})


def put_entries(
    play: Play[Any, Any],
    category: Category[Any],
    entries: Iterable[Json],
    field: str,
    replaced: Mapping[int, Entry] | None = None,
) -> LibraryChanged:
    """Each replaces the entry that `replaced` has for its index, else the one of its name. Players hear nothing."""
    play.visibility = "blind"
    result = LibraryChanged(category.id)
    room, taken = Entry.most - len(play.items(Entry)), category.ids(play)
    seen: set[str] = set()
    for index, data in enumerate(entries):
        namesake = play.item(Entry, entry_id(category.id, data["name"]))
        known = (replaced or {}).get(index, namesake)
        try:
            entry = category.successor(play, data, known, taken)
        except Refusal as refusal:
            refusal.field, refusal.retry = ".".join(filter(None, (field, str(index), refusal.field))), None
            raise
        if entry.id in seen:
            raise Refusal("invalid", "library.twice", field=f"{field}.{index}.name", name=entry.name)
        if namesake and namesake is not known:
            raise Refusal("conflict", "library.taken", field=f"{field}.{index}.name", name=namesake.name)
        seen.add(entry.id)
        taken.add(row_id(entry.data))
        if entry == known:
            continue
        if known:
            result.changed += 1
            play.drop(Entry, known.id)
        else:
            result.added += 1
        if result.added > room:
            raise Refusal("limit", "library.full", most=Entry.most)
        if not entry.gm_only and len(result.names) < NAMES_TOLD:
            result.names += (entry.name,)
        play.put(entry)
        if known and known.id != entry.id and category.on_rename:
            category.on_rename(play, known, entry)
    return result


def _matching(entries: list[Entry], text: str) -> list[Entry]:
    """Each word must be in the name or in another of the entry's texts. Names that match come first."""
    # Other texts are many and long, so they are only compared without their case.
    words = [(fold(word), word.casefold()) for word in text.split()]
    ranked = []
    for entry in entries:
        name = entry.id.partition(":")[2]
        missing = [plain for folded, plain in words if folded not in name]
        if missing:
            texts = "\n".join([value for value in entry.data.values() if isinstance(value, str)]).casefold()
            if not all(word in texts for word in missing):
                continue
        ranked.append((len(missing), bool(words) and not name.startswith(words[0][0]), name, entry.category, entry))
    return [row[-1] for row in sorted(ranked, key=lambda row: row[:-1])]
