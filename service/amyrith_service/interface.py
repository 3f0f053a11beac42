"""How a ruleset describes what people see and click. `catalog` turns this into the answer to `describe`.

The classes from `Click` on go into the catalog as they stand here, with their labels worded and without what is None
or False. The browser's types are generated from them, so a new attribute needs only `scripts/generate.py`.

A *path* is dotted: `sheet.weapons` in a view, `defense.check` in a command's arguments. Labels are messages:

    ui.command.<name>, ui.help.<name>      a command, and an optional sentence about it
    ui.field.<path>, ui.hint.<path>        a field, and an optional hint
    ui.blank.<path>                        optional: what it means to choose nothing
    ui.choice.<path>.<value>               a choice, a named step, or a variant of a field
    ui.group.<id>, ui.status.<id>          a group of commands; a status
    help.<id>, ui.term.<id>                optional: what a status or an abbreviation means; how the latter is spelt
    ui.tab.<id>                            a tab of the sheet
    ui.label.<key>                         everything else; may hold `{path}` where the format says so
    ui.name.<name>                         serves, like a status, for any field, choice or label without its own

For fields, hints and choices the longest match wins: `attack.defense.kind`, then `defense.kind`, then `kind`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic.json_schema import SkipJsonSchema, WithJsonSchema

# A ruleset gives a key, and the catalog has the label of each value.
ChoiceLabels = Annotated[
    str | Mapping[str, str], WithJsonSchema({"type": "object", "additionalProperties": {"type": "string"}})
]


@dataclass(frozen=True)
class Pick:
    """Choose among the names at `path` in a character's view: a map's keys, or a list's texts or `name`s.

    A step `$spell` in the path is the row that this argument names.
    `of` is the argument that names the character; by default a `character` beside the field, else the form's actor.
    `item` lists the table's items of that kind instead, by id. `free` allows any other text too.
    `detail` is a path in each entry, shown beside its name (`value` for a map of numbers).
    `where` keeps only the entries that have these values. With `needed`, the form insists on an optional argument.
    `also` holds fixed choices that follow the view's, and so do the entries of the `library`'s category.
    """

    path: str = ""
    of: str | None = None
    item: str | None = None
    free: bool = False
    detail: str | None = None
    where: Mapping[str, str] | None = None
    needed: bool = False
    also: Sequence[str] = ()
    library: str | None = None


@dataclass(frozen=True)
class Choose:
    """Fixed choices for a field whose type does not list them. `detail` is a path in the view, with `{}` for each."""

    values: Sequence[str | int]
    detail: str | None = None


@dataclass(frozen=True)
class Steps:
    """A number with named values, such as difficulties. `start` is what the form opens with."""

    values: Sequence[int] = ()
    start: int | None = None


@dataclass(frozen=True)
class Duration:
    """A number of so many seconds each, entered in minutes, hours or days."""

    unit: int = 1


@dataclass(frozen=True)
class Party:
    """A choice of characters that lists the party first, and leaves out the defeated. Marks count only on the party.

    If it `starts`, it opens with the whole party, or with one of them.
    """

    starts: bool = False


@dataclass(frozen=True)
class Among:
    """Some of the characters that are ticked in the argument `field`, in the order in which they are ticked here."""

    field: str


@dataclass(frozen=True)
class Having:
    """A choice of the characters whose view has a value at `path`, or `lacks` one.

    One that is `remembered` opens with its last choice, and not with whoever is selected.
    """

    path: str
    lacks: bool = False
    remembered: bool = False


@dataclass(frozen=True)
class FromLibrary:
    """A list that also takes copies of the library's entries of this category."""

    category: str


@dataclass(frozen=True)
class Notes:
    """A text of several lines."""


@dataclass(frozen=True)
class Compose:
    """A text that is put together from parts: `{skill}` is a part's value, `{modifier:+}` signed or left out if 0.

    The first part is needed. `of` names the character whose view the parts read, as for `Pick`.
    """

    template: str
    parts: Mapping[str, Pick | Choose | Steps]
    of: str | None = None


@dataclass(frozen=True)
class Presets:
    """Ready values, by language, for a list's entries or (under the path "") a whole form. Each has a `name`."""

    values: Mapping[str, Sequence[Mapping[str, Any]]]


@dataclass(frozen=True)
class Unasked:
    """An argument that no form shows, because a card's button or a refusal's `retry` supplies it, or its `start`."""


@dataclass(frozen=True)
class Explained:
    """The field and its siblings go to a query as its `argument`, and the answer's preview stands under them."""

    command: str
    argument: str


Input = (
    Explained
    | Pick
    | Choose
    | Steps
    | Duration
    | Notes
    | Compose
    | Presets
    | Unasked
    | Party
    | Among
    | Having
    | FromLibrary
)


@dataclass(frozen=True)
class Shown:
    """A field that is `folded` under "more", or that is shown and sent only `when` its siblings have these values."""

    control: Input | None = None
    when: Mapping[str, Sequence[str | int | bool | None]] | None = None
    folded: bool = False


Control = Input | Shown


@dataclass(frozen=True)
class OnMap:
    """The arguments of a command that a host with a map fills in.

    `distance` takes the metres from the actor to the target; for several targets, by id. A click that skips the form
    sets `ask_first`, and opens the form after all if a refusal's `retry` unsets it.
    `radius` is a path in the actor's view, as for `Pick`. Where it has a value, the user places a circle: those in it
    are the targets, and `unseen` takes those of them whom the user cannot see.
    """

    distance: str
    ask_first: str
    radius: str | None = None
    unseen: str | None = None


@dataclass(frozen=True)
class Form:
    """One command. Without a `group` it must be reachable another way: as a preview, a click, or `on_card`.

    `actor` (by default the first character argument that is not `target`; "" for none) is filled with whoever acts, and
    `target` with whoever is aimed at; with `each_target` several can be chosen. They go to `<command>.each` as its
    `targets`, or where the ruleset has none, one by one to the command itself.
    Required arguments and those in `main` are in sight, the others under "more", and `hidden` ones are never asked for.
    `preview` is a query that gets those arguments of the same name.
    `start` holds, by path, what the form opens with where that is not the default.
    The form asks first if a `hostile` command's actor is its target. One that `creates` characters is not offered in
    Foundry, where a character is an actor first.
    """

    group: str | None = None
    actor: str | None = None
    target: str | None = "target"
    each_target: bool = False
    rolls: bool = False
    preview: str | None = None
    main: Sequence[str] = ()
    hidden: Sequence[str] = ()
    controls: Mapping[str, Control] = field(default_factory=dict)
    start: Mapping[str, Any] = field(default_factory=dict)
    on_card: bool = False
    hostile: bool = False
    creates: bool = False
    on_map: OnMap | None = None


@dataclass(frozen=True)
class Click:
    """Opens a command's form. In `args`, "$path" is read from the row, and a composed field takes its parts.

    The click of a status, a row action or a drop is sent at once, unless it rolls, lacks an argument or has to `ask`.
    """

    command: str
    args: Mapping[str, Any] = field(default_factory=dict)
    ask: Sequence[str] | None = None


@dataclass(frozen=True)
class RowAction:
    """A button for a row, or for a whole section. Without a `label` it has its command's.

    It is offered where the row has all the values of `when` and none of `unless`, by path; True stands for any value.
    A `rare` one is always in the row's menu.
    """

    label: str
    click: Click
    when: Mapping[str, Any] | None = None
    unless: Mapping[str, Any] | None = None
    rare: bool = False


@dataclass(frozen=True)
class Cell:
    """One value. `base` is what it would be without penalties, `max` its limit, `default` what it is if absent.

    `choices` words it as `ui.choice.<choices>.<value>`, for these `values`. `text` is a label with `{path}`s, filled in
    from the value or from each of its entries. `format` "time" is a moment of world time, shown as the time until then.
    """

    label: str
    path: str
    base: str | None = None
    max: str | None = None
    choices: ChoiceLabels | None = None
    values: SkipJsonSchema[Sequence[str | float]] = ()
    text: str | None = None
    format: Literal["signed", "duration", "time"] | None = None
    click: Click | None = None
    default: float | None = None


@dataclass(frozen=True)
class Section:
    """Part of a sheet. With `each`, the cells repeat for every entry of that list or map.

    An entry has `key` and `value` besides its own fields, and its first cell names it. An empty section is not shown,
    unless it has `buttons`. A "list" is a table without columns, as which a "table" also shows where it is narrow.
    A row shows the first of its `actions` and has the others in a menu. Rows with the values of `inactive` are dimmed,
    and those of a library's `category` can be dragged. Without a `tab` it is on the first; if `brief`, it is also part
    of the stat block. With `chips`, its rows stand beside the statuses instead: the name, the last value, and a × for
    the first action. `when` and `unless` choose among the rows, as for a `RowAction`.
    """

    label: str
    cells: Sequence[Cell]
    each: str | None = None
    style: Literal["tiles", "table", "list", "text"] = "tiles"
    click: Click | None = None
    secret: bool = False
    tab: str | None = None
    brief: bool = False
    chips: bool = False
    actions: Sequence[RowAction] | None = None
    buttons: Sequence[RowAction] | None = None
    inactive: Mapping[str, Any] | None = None
    category: str | None = None
    when: Mapping[str, Any] | None = None
    unless: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Labelled:
    """The catalog fills `label` in, from the message for the part's id."""

    label: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Tab(Labelled):
    """A tab of the sheet and of its editor. `commands` are its buttons; all others are in the sheet's menu.

    `edits` names its arguments of `character.put`; those that no tab names are on the first.
    The `stat_block` shows the brief sections instead of its own, and only for characters whom no player owns.
    """

    id: str
    commands: Sequence[str] = ()
    edits: Sequence[str] = ()
    stat_block: bool = False


@dataclass(frozen=True)
class Bar(Labelled):
    """`command` sets it: it gets the character as its actor or target, and the new value as `argument`.

    For a typed `+3` it gets the difference, and `relative: true`.
    """

    id: str
    value: str
    max: str
    command: str | None = None
    argument: str | None = None
    tone: Literal["vigour", "life", "poison"] = "vigour"
    on_token: bool = True


@dataclass(frozen=True)
class Status(Labelled):
    """`icon` names a file in the module's `icons`; the catalog has its path.

    `count` is the path of the number that the icon shows, and `details` say the rest. A detail's path that starts with
    `view.` is in the character's view, and so only for those who know the sheet. The catalog fills `help` in.
    A player whose characters all have a `final` one may make another.
    """

    id: str
    icon: str = "dot"
    count: str | None = None
    details: Sequence[Cell] = ()
    set: Click | None = None
    clear: Click | None = None
    defeated: bool = False
    final: bool = False
    help: str | None = None


@dataclass(frozen=True)
class Shortcut:
    """`/name text` in chat, or `@name[text]` in a journal.

    The text goes into `argument`; or, with a `pattern` (a regular expression that JavaScript and Python read alike),
    its named groups, written `(?<name>…)`, become the arguments. `example` is a text that works.
    If it is `whole`, the argument gets the name and the text. `also` are further buttons beside a GM's link, whose row
    has the text as its `name`.
    """

    name: str
    command: str
    argument: str | None = None
    pattern: str | None = None
    example: str = ""
    whole: bool = False
    also: Sequence[RowAction] | None = None


@dataclass(frozen=True)
class Initiative:
    """`command` takes a list of ids as `argument`. Its result lists entries at `each`; the other paths are in those."""

    command: str
    argument: str
    each: str
    character: str
    value: str
    tie: str | None = None
    steps: str | None = None


@dataclass(frozen=True)
class Offer:
    """A button of the turn bar, for the character's view (with its `id`), or for `each` row of a list or map in it.

    The entries of the `library`'s category follow those rows. `label` may hold a row's `{path}`s, and without one it is
    the command's. `when` and `unless` are as for a `RowAction`. So many rows are `frequent`: they stand in the bar, and
    all are in its menu. A `key` goes to the row that was taken last. Whatever has no target is sent at once.
    """

    label: str
    click: Click
    each: str | None = None
    library: str | None = None
    when: Mapping[str, Any] | None = None
    unless: Mapping[str, Any] | None = None
    frequent: int | None = None
    key: Literal["attack", "spell", "move", "sprint", "cover", "stand"] | None = None


@dataclass(frozen=True)
class OfferGroup:
    label: str
    offers: Sequence[Offer]


@dataclass(frozen=True)
class Turns:
    """The ruleset runs combats step by step, with `combat.start` and an item `order`.

    `points` is the path of those in hand. `groups` hold what a character can do with them.
    Whoever has one of the statuses in `skips` is passed over. The window `forecast` gets the running `combat`.
    """

    points: str
    groups: Sequence[OfferGroup] = ()
    skips: Sequence[str] = ()
    forecast: str | None = None


@dataclass(frozen=True)
class TokenEffects:
    """A view's map at `each` has, by name, what tokens show beside statuses: an `icon`, and a number at `count`."""

    each: str
    count: str
    remove: Click


@dataclass(frozen=True)
class TimePreview:
    """A query with `seconds`. Its result lists at `each` those whom the jump may kill; `character` is their id."""

    command: str
    each: str
    character: str


@dataclass(frozen=True)
class Encounters:
    """A `category` of the library whose entries are groups of creatures. Each command takes a name as `encounter`.

    A host with a map asks the query `creatures` what to put there, and gives `place` the new `characters`. After
    `start`, it reveals their tokens.
    """

    category: str
    creatures: str
    place: str
    start: str


@dataclass(frozen=True)
class Window:
    """Shows the card of `query` and keeps it current. See "Windows" in docs/kit.md.

    The query gives the window its title, its readers and, through its `Form`, its fields.
    `place` "button" gives it a button with its `icon` that is always at hand, and "strip" keeps its content in view.
    "sheet" shows its content on top of each sheet, whose character is the argument `character`.
    `follows` limits refreshing to changes at these paths of the table's state, such as `clocks.time`; `character`
    is the view of the one that it is about. A `printable` one has buttons to print it and to save it as a file.
    With `draft`, the browser keeps the arguments until a button `closes` the window.
    It `stands_for` a query that tells programs the same, and which then needs no form.
    """

    query: str
    place: Literal["button", "strip", "sheet"] | None = None
    icon: str = "dot"
    follows: Sequence[str] | None = None
    draft: bool = False
    stands_for: str | None = None
    journal: Mapping[str, Any] | None = None
    """In Foundry the GM can make it a journal entry. These arguments cut it down to what everyone may read."""
    printable: bool = False


@dataclass(frozen=True)
class Refill:
    """Each `item` of that kind is the arguments of `command`, which restores it. `blank`, with any `id`, clears it."""

    item: str
    command: str
    blank: Mapping[str, Any]


@dataclass(frozen=True)
class Family(Labelled):
    """Commands that share one form, with a switch between them. The first stands for all in a list of actions."""

    id: str
    commands: Sequence[str]


@dataclass(frozen=True)
class Sideline:
    """Only the search finds these commands until the table has a use for them.

    That is once the library has an entry of this `category`, or someone's view has a value at this `path`.
    """

    commands: Sequence[str]
    category: str
    path: str


@dataclass(frozen=True)
class Menu:
    """The list of actions shows the `first`, in this order. The other forms with a `group` are folded away."""

    first: Sequence[str]
    families: Sequence[Family] = ()
    sidelines: Sequence[Sideline] = ()


@dataclass(frozen=True, kw_only=True)
class Parts:
    """What an `Interface` and its catalog have in common.

    `head` holds values that stand beside the bars, above the `tabs`. An entry that is dropped on a sheet is taken from
    the library with `take`, or from another sheet with `give`; their row has `category`, `name`, `character` and `to`.
    `panels` show the table's items, with their kind as `each`.
    """

    menu: Menu | None = None
    sheet: Sequence[Section] = ()
    tabs: Sequence[Tab] = ()
    head: Sequence[Cell] = ()
    take: Click | None = None
    give: Click | None = None
    buy: RowAction | None = None
    """What players are offered in place of `take`, for the entries that it applies to."""
    panels: Sequence[Section] = ()
    windows: Sequence[Window] = ()
    refills: Sequence[Refill] = ()
    bars: Sequence[Bar] = ()
    statuses: Sequence[Status] = ()
    chat: Sequence[Shortcut] = ()
    links: Sequence[Shortcut] = ()
    initiative: Initiative | None = None
    turns: Turns | None = None
    encounters: Encounters | None = None
    new_sheet: Mapping[str, Any] = field(default_factory=dict)
    """What clients give a character that they create, where that is not the default."""
    time_preview: TimePreview | None = None
    dragged: Click | None = None
    """A query whose card has the buttons that pay for a token's drag. Its row has `character` and `meters`."""
    token_effects: TokenEffects | None = None


@dataclass(frozen=True, kw_only=True)
class Interface(Parts):
    """`groups` and `forms` are shown in their order. `controls` hold in every form, matched like labels.

    `renew` passes a changed entry on to its copies; its row has `category` and `name`. `examples` are, by language,
    arguments of `character.put`; `fight` holds further commands that set up the example fight.
    """

    groups: Sequence[str] = ()
    forms: Mapping[str, Form] = field(default_factory=dict)
    controls: Mapping[str, Control] = field(default_factory=dict)
    renew: Click | None = None
    secret_commands: Sequence[str] = ()
    """Those whose arguments a GM's client must not store where players can read them."""
    examples: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)
    fight: Sequence[tuple[str, Mapping[str, Any]]] = ()
