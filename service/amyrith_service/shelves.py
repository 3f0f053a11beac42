"""How a ruleset describes one category of the library: its form, its list, and its columns in a spreadsheet.

Besides the messages that `interface` names, a category has:

    ui.category.<id>, ui.categories.<id>   its name, singular and plural
    ui.use.<id>                            optional: the button for its shelf's `use`
    ui.spellings.<path>                    optional: further headers of a column, or words for a choice, with commas

Its fields' paths start with `library.<id>`, and the longest match wins.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .cards import Words
from .interface import Cell, Click, Form, RowAction, Unasked


def library_forms(group: str) -> dict[str, Form]:
    """For the interface of a ruleset that has a library. Its other commands are sent by the library's own window."""
    return {
        "character.spawn": Form(group, main=["count", "hidden"], start={"count": 1}, hidden=["ids"], creates=True),
        "character.duplicate": Form(group, main=["name"], hidden=["id"], creates=True),
        "library.save": Form(
            group, main=["name"], hidden=["category"], controls={"fresh": Unasked()}, start={"fresh": True}
        ),
    }


@dataclass(frozen=True)
class Counts:
    """An object's numbers share one cell, `Blutend 2, Betäubt 1`, where each would have a column."""


@dataclass(frozen=True)
class Span:
    """A duration such as `3 h` or `2 Tage`, stored in a `unit` of so many `seconds`."""

    unit: str
    seconds: int


@dataclass(frozen=True)
class Copies:
    """A list of entries of another category, by name. If they are `counted`, `Pfeil × 20` sets `count`.

    A field that is a map gets their names and counts instead.
    """

    category: str
    counted: bool = False


@dataclass(frozen=True)
class OrNoted:
    """A cell that cannot be read leaves the value empty and goes into the notes, instead of stopping the import."""


@dataclass(frozen=True)
class Written:
    """A notation of the ruleset's own. `read` gives values by path, and may also give those of other fields.

    The values in `resets` are cleared with the column's own. `write` gets the value.
    """

    read: Callable[[str], dict[str, Any]]
    write: Callable[[Any, Words], str] | None = None
    resets: Sequence[str] = ()


Notation = Counts | Span | Copies | OrNoted | Written


@dataclass(frozen=True, kw_only=True)
class Shelf:
    """`cells` sum an entry up in a list; by default those of the sheet's section for this category.
    `extra_cells` follow either.

    `use` is what a click does with an entry, whose fields "$path" reads. `actions` are buttons in its place.
    `defaults` fill what a spreadsheet leaves out. A cell's path may begin with `derived`: see `library_commands`.
    `icon` is a file in the module's `icons`, for the category's Items in Foundry.
    """

    form: Form = field(default_factory=Form)
    cells: Sequence[Cell] = ()
    extra_cells: Sequence[Cell] = ()
    use: Click | None = None
    actions: Sequence[RowAction] = ()
    icon: str | None = None
    notations: Mapping[str, Notation] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)
