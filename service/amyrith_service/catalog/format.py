"""The shape of the catalog. Its JSON Schema and the browser's types are generated from this and from `interface`."""

from dataclasses import dataclass
from typing import Any, Literal, Required

from typing_extensions import TypedDict

from amyrith_protocol import Language

from ..interface import Cell, Click, Explained, Having, OnMap, Parts, RowAction

FieldType = Literal[
    "text", "notes", "number", "duration", "boolean", "choice", "character", "characters", "several",
    "composed", "object", "list", "map", "union", "constant", "json",
]  # fmt: skip


class Choice(TypedDict, total=False):
    value: Required[str | int | float | bool]
    label: Required[str]
    detail: str
    """A path in the view, shown beside the label."""


class Source(TypedDict, total=False):
    """Choices from a view, the table's items or the library. See `Pick`."""

    path: str
    item: str
    detail: str
    where: dict[str, str]
    also: list[Choice]
    library: str


class Field(TypedDict, total=False):
    name: Required[str]
    label: Required[str]
    type: Required[FieldType]
    hint: str
    blank: str
    """What it means to choose nothing."""
    required: bool
    advanced: bool
    hidden: bool
    ids_of: str
    """It holds the ids of the keys of that sibling, a map."""
    when: dict[str, list[Any]]
    """It counts only while its siblings have one of these values."""
    explain: Explained
    default: Any
    """What the service assumes; a constant's value."""
    start: Any
    """What the form opens with."""
    min: float
    max: float
    """Also a text's length, or a list's."""
    fractions: bool
    numeric: bool
    """A text that is sent as a number if it is one."""
    choices: list[Choice]
    """For a number: its named values."""
    source: Source
    of: str
    """The path of the argument that names whose view the choices come from."""
    free: bool
    """It takes other texts than its choices."""
    party: Literal["first", "starts"]
    """See `Party`."""
    among: str
    """The path of the argument whose characters it chooses from, in an order."""
    having: Having
    library: str
    """The category whose entries a list can copy."""
    unit: int
    """The seconds in 1 of a duration."""
    template: str
    fields: list["Field"]
    """An object's fields, a composed text's parts, or a union's variants."""
    key: "Field"
    item: "Field"
    presets: list[dict[str, Any]]


class PreviewQuery(TypedDict):
    command: str
    args: dict[str, str]
    """The query's arguments, as paths in those of the form."""


class Command(TypedDict, total=False):
    """A command and its form. See `Form`."""

    label: Required[str]
    help: str
    group: str
    gm: bool
    query: bool
    secret: bool
    """Its arguments must not be stored where players can read them."""
    rolls: bool
    actor: str
    target: str
    each_target: bool
    for_several: str
    creates: bool
    hostile: bool
    on_map: OnMap
    preview: PreviewQuery
    fields: Required[list[Field]]
    presets: list[dict[str, Any]]


class Category(TypedDict, total=False):
    """A category of the library. See `Shelf`."""

    id: Required[str]
    label: Required[str]
    plural: Required[str]
    icon: str
    fields: Required[list[Field]]
    cells: Required[list[Cell]]
    """They sum an entry up."""
    presets: list[dict[str, Any]]
    gm: bool
    """Players get none of its entries."""
    carried: str
    """The path in a view that lists copies; the catalog's `take` makes one."""
    renew: Click
    use: Click
    use_label: str
    actions: list[RowAction]
    spawn: bool
    """Its entries are creatures."""
    links: list[str]


class Group(TypedDict):
    id: str
    label: str


@dataclass(frozen=True, kw_only=True)
class Catalog(Parts):
    """The answer to `describe`. Paths are dotted, and every label is plain text in its `language`."""

    format: int
    language: Language
    sides: int
    groups: list[Group]
    commands: dict[str, Command]
    library: list[Category]
    options: list[Field]
    glossary: dict[str, str] | None = None
    """What the abbreviations on sheets and cards mean."""
    examples: list[dict[str, Any]]
    """Arguments of `character.put`."""
