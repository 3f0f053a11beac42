"""A table's library: named entries in categories that the ruleset declares."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace
from pydantic import Field, TypeAdapter

from .commands import Args, Name
from .ids import Id, id_for, is_id, origin, refuse_id, row_id, with_id
from .model import Character, Entity
from .names import fold, nearly
from .play import Play
from .refusal import Refusal
from .secrets import Link, Secrets, is_marked
from .sheets import identified
from .state import Edit

T = TypeVar("T")
Json = dict[str, Any]
Notes = Annotated[str, Field(max_length=5000, json_schema_extra={"format": "multiline"})]

MOST_FORMER_NAMES = 10


def in_library(category: str) -> Any:
    """Annotates a name, so that forms offer those of that category; `$category` is the form's argument."""
    return Field(json_schema_extra={"library": category})


class Entry(Entity, frozen=True, kw_only=True):
    """Each is stored by itself, so a command pays only for those that it reads. It is stored by name, under `entry_id`.

    The id that it keeps through a renaming, and shares with its copies, is in `data`.
    """

    kind = "library"
    most = 5000

    category: str
    name: str
    # As `library.put` takes it, without what is at its default.
    data: Json
    # The entry is secret, or its whole category is.
    gm_only: bool = False
    # Copies and links may still bear these. The latest is last.
    former_names: tuple[str, ...] = ()


class Filing(Args):
    """What an entry has in every category."""

    name: Name
    notes: Notes = ""
    secret: bool = False
    id: Id = ""


@dataclass(frozen=True, eq=False)
class Category(Generic[T]):
    """`schema` is what a sheet or a command takes, and has a `name`. `check` may refuse what it lets through.

    `carried` is the field of a character's `sheet` that lists copies. Their fields in `own` belong to the copy: they
    are not saved to the library, and stay when its changes are passed on. `also_own` names further ones of one copy.

    `relink(before, after)` makes links within a changed entry follow what it has renamed. `on_rename(play, before,
    after)` does that for links to the entry itself. `links` are the fields in which things name one of its entries. If
    that entry is secret, so is the link. When it is removed, `on_rename` gets no `after`, so that its name goes too.
    `link_details` stand beside the link that is called like the category, and are as secret as it is.
    """

    id: str
    schema: type[T]
    gm_only: bool = False
    check: Callable[[T], object] | None = None
    carried: str | None = None
    own: Sequence[str] = ()
    also_own: Callable[[T], Sequence[str]] | None = None
    relink: Callable[[T, T], T] | None = None
    on_rename: Callable[[Any, Entry, Entry | None], None] | None = None
    links: Sequence[str] = ()
    link_details: Sequence[str] = ()

    def own_of(self, copy: T) -> Sequence[str]:
        return (*self.own, *(self.also_own(copy) if self.also_own else ()))

    def lookup(self, play: Play[Any, Any], name: str) -> Entry | None:
        """The entry of that name; else the one with that id or former name. Whoever asks."""
        if entry := play.item(Entry, entry_id(self.id, name)):
            return entry
        entries = (entry for entry in play.items(Entry) if entry.category == self.id)
        if is_id(name):
            return next((entry for entry in entries if row_id(entry.data) == name), None)
        return next((entry for entry in entries if fold(name) in map(fold, entry.former_names)), None)

    def get(self, play: Play[Any, Any], name: str) -> T | None:
        """The entry, whoever asks. Not for names that come from a command's arguments."""
        entry = self.lookup(play, name)
        return None if entry is None else self.value_of(entry.data)

    def find(self, play: Play[Any, Any], name: str, field: str = "name") -> T:
        """The entry that the argument `field` names. What is the GM's alone does not exist for players."""
        return self.value_of(self.entry(play, name, field).data)

    def named_by(self, play: Play[Any, Any], name: str, field: str) -> T:
        """The entry that something on a sheet names, whoever acts."""
        value = self.get(play, name)
        if value is None:
            raise Refusal("not_found", "library.no_entry", field=field, name=name)
        return value

    def is_meant(self, play: Play[Any, Any], name: str) -> bool:
        """Whether a name that may be any text means an entry which the acting user may read."""
        entry = self.lookup(play, name)
        return is_id(name) or (entry is not None and (play.is_gm or not entry.gm_only))

    def completing(self, play: Play[Any, Any], args: Args) -> T:
        """The entry that `args.name` names, with whichever of its fields the arguments give. A secret stays one."""
        given = args.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)
        data = self.entry(play, given.pop("name")).data
        given |= {"secret": True} if is_marked(data) else {}
        return self.value_of(
            data | {name: given[name] for name in given.keys() & self.json_schema["properties"].keys()}
        )

    def entry(self, play: Play[Any, Any], name: str, field: str = "name") -> Entry:
        """The one that the argument `field` names. If its renaming is taken back, it is still the one."""
        entry = self.lookup(play, name)
        if entry is not None and (play.is_gm or not entry.gm_only):
            if "id" in entry.data:
                play.intend(**{field: entry.data["id"]})
            return entry
        refuse_id(name, field)
        if meant := nearly(name, [other.name for other in self.entries(play)]):
            raise Refusal("not_found", "library.misspelt", field=field, retry={field: meant}, name=name, meant=meant)
        raise Refusal("not_found", "library.no_entry", field=field, name=name)

    def entries(self, play: Play[Any, Any]) -> list[Entry]:
        """Those that the acting user may read, by name."""
        return [entry for entry in readable_entries(play) if entry.category == self.id]

    def value_of(self, data: Mapping[str, Any]) -> T:
        return self._adapter.validate_json(msgspec.json.encode(self.copy_of(data)))

    def copy_of(self, data: Mapping[str, Any]) -> Json:
        """What a sheet holds of an entry."""
        return {name: value for name, value in data.items() if name not in self._filing_only}

    def data_of(self, value: T) -> Json:
        data: Json = _pruned(self._adapter.dump_python(value, mode="json", by_alias=True, exclude_defaults=True))
        return data

    def normalised(self, data: Mapping[str, Any]) -> Json:
        """The stored form of what a client sent. Raises pydantic's `ValidationError`."""
        filing = Filing.model_validate({name: data[name] for name in Filing.model_fields if name in data})
        own = self.data_of(self.value_of(data))
        return own | filing.model_dump(exclude_defaults=True)

    def stored(self, data: Json) -> Entry:
        """From `normalised` data."""
        name = data["name"]
        if not fold(name):
            raise Refusal("invalid", "empty", field="name")
        if self.check:
            self.check(self.value_of(data))
        gm_only = self.gm_only or data.get("secret", False)
        return Entry(id=entry_id(self.id, name), category=self.id, name=name, data=data, gm_only=gm_only)

    def successor(self, play: Play[Any, Any], data: Json, known: Entry | None, taken: Collection[str] = ()) -> Entry:
        """The entry that takes the place of `known`, and keeps its id. A new one gets an id that is not `taken`."""
        name = data["name"]
        if known is None:
            ids = (origin(row_id(data)), id_for(name), id_for(f"{name}#{play.seq}"))
            return self.stored(with_id(identified(data, {}, play.seq), next(id for id in ids if id not in taken)))
        data = with_id(identified(data, known.data, play.seq), row_id(known.data))
        if self.relink and data != known.data:
            data |= self.data_of(self.relink(self.value_of(known.data), self.value_of(data)))
        former = [old for old in (*known.former_names, known.name) if fold(old) != fold(name)]
        return replace(self.stored(data), former_names=tuple(former[-MOST_FORMER_NAMES:]))

    def ids(self, play: Play[Any, Any]) -> set[str]:
        return {row_id(entry.data) for entry in play.items(Entry) if entry.category == self.id}

    @cached_property
    def json_schema(self) -> Json:
        """Of an entry: its name, the category's other fields, then the notes and `secret`. Nobody enters its id."""
        schema = self._adapter.json_schema()
        filing = Filing.model_json_schema()["properties"]
        own = {name: field for name, field in schema["properties"].items() if name != "notes"}
        properties = {"name": None} | own | filing
        return schema | {"properties": {name: field for name, field in properties.items() if name != "id"}}

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.schema)

    @cached_property
    def _filing_only(self) -> Sequence[str]:
        own = self._adapter.json_schema()["properties"]
        return [name for name in Filing.model_fields if name not in own]


@dataclass(frozen=True, eq=False, kw_only=True)
class Bestiary(Category[T]):
    """The category whose entries are whole sheets. `create` makes an unhurt character from an id and an entry."""

    create: Callable[[str, T], Character]
    entry_of: Callable[[Any], T]
    gm_only: bool = True


def _pruned(data: Any) -> Any:
    """An empty list or object says the same as none, and a spreadsheet could not tell them apart."""
    if isinstance(data, list):
        return [_pruned(each) for each in data]
    if not isinstance(data, dict):
        return data
    return {name: kept for name, value in data.items() if (kept := _pruned(value)) not in ([], {})}


def entry_id(category: str, name: str) -> str:
    return f"{category}:{fold(name)}"


def readable_entries(play: Play[Any, Any]) -> list[Entry]:
    return [entry for entry in play.items(Entry) if play.is_gm or not entry.gm_only]


def secrets_of(categories: Iterable[Category[Any]], find: Callable[[type[Entry], str], Any]) -> Secrets:
    """A table's secrets. `find` looks its entries up, as `Play.item` does."""

    def is_secret(category: str, name: str) -> bool:
        entry = find(Entry, entry_id(category, name))
        return entry is not None and is_marked(entry.data)

    links = {
        field: Link(partial(is_secret, category.id), category.link_details if field == category.id else ())
        for category in categories
        for field in category.links
    }
    return Secrets(links)


def changes_links(categories: Iterable[Category[Any]], edits: Iterable[Edit]) -> bool:
    """Whether a link may become secret, or stop being so."""
    changed = [each.category for edit in edits for each in edit if type(each) is Entry and is_marked(each.data)]
    return bool(changed) and any(category.links and category.id in changed for category in categories)


def changed_categories(edits: Iterable[Edit], secrets: Secrets | None) -> list[str]:
    """What an event tells a reader about the library: the categories to list again. A GM has no `secrets`."""

    def known(entry: Any) -> Any:
        if entry is None or secrets is None:
            return entry
        return None if entry.gm_only else secrets.without(entry.data)

    changed = (entry for edit in edits if known(edit[0]) != known(edit[1]) for entry in edit)
    return sorted({entry.category for entry in changed if isinstance(entry, Entry)})
