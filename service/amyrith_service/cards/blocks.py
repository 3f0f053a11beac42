"""The parts of a card. Every string is plain text."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from ..rules import Who

Tone = Literal["plain", "good", "great", "bad", "awful", "faint"]
Mark = Literal["miss", "hit", "double", "botch", "aside"]


class Text(Struct):
    text: str
    tone: Tone = "plain"


class Heading(Struct):
    text: str
    who: Who | None = None


class Aside(Struct):
    """A remark that belongs with the sums, and is folded away with them."""

    text: str


class Waiting(Struct):
    """Says what is awaited. Clients show it only while a prompt that the card's buttons answer is open."""

    text: str


class Dice(Struct):
    """Faces, each with what it counted as. Only `fresh` ones are handed to dice animations.

    One of several rolls on a card has its `label` and its `outcome` in the same row.
    """

    faces: Sequence[int]
    marks: Sequence[Mark]
    fresh: bool = True
    label: str = ""
    outcome: Text | None = None


class Sum(Struct):
    """Arithmetic in the open: "Target 3 = 4 base + 2 Athletik − 3 modifier". The terms must add up to the total.

    A closed card shows it only if it `leads`.
    """

    label: str
    total: int
    terms: Sequence[tuple[int, str]]
    leads: bool = False


class Verdict(Struct):
    text: str
    tone: Tone
    detail: str = ""


class Rows(Struct):
    """Labels with their values: a table, or with `inline` one running line."""

    rows: Sequence[tuple[str, str]]
    inline: bool = False


class Tiles(Struct):
    """Labels with their values, side by side. With `stays`, they stay in sight while a window scrolls."""

    values: Sequence[tuple[str, str]]
    stays: bool = False


class Action(Struct, omit_defaults=True):
    """A button that sends `command` with `args`; with `ask`, after a form for these further arguments.

    It is the GM's, and also that of the owners of `character`, or of `anyone`. It works once unless `repeat`s.
    With `prompt`, it lasts as long as that prompt is open. In a window it always repeats, and it `closes` the window
    once it has gone through. There a form that it opens has its `title`. There it may also be one of several to choose
    from: `chosen` or not, and `spoken` by a screen reader in other words than its label.
    """

    label: str
    command: str
    args: dict[str, Any]
    ask: tuple[str, ...] = ()
    character: str | None = None
    anyone: bool = False
    repeat: bool = False
    prompt: str | None = None
    closes: bool = False
    title: str | None = None
    chosen: bool | None = None
    spoken: str | None = None
    # For an argument that is asked for: the value and the label of each thing to choose from.
    choices: dict[str, list[tuple[int | str, str]]] = {}


class Meter(Struct):
    """A bar that is filled to `value` of `most`, under its label and its amount in words."""

    value: float
    most: float
    label: str = ""
    amount: str = ""
    tone: Literal["plain", "vigour", "life", "poison", "good", "great", "bad"] = "plain"


class Tags(Struct):
    texts: Sequence[str]


class Buttons(Struct):
    """Only a window draws these. A card in the chat has `Card.actions`.

    "stages" look like tabs. A "foot" stays in sight, and its last button stands out.
    """

    actions: Sequence[Action]
    look: Literal["stages", "foot"] | None = None


class Row(Struct):
    """The first cell names the row. `key`, such as an id, keeps the keyboard on its buttons when rows move."""

    key: str
    cells: Sequence["str | Block | list[Block]"]
    actions: Sequence[Action] = ()


class Table(Struct):
    """A column that is empty in every row is left out. A `compact` one is for choosing, and has no head."""

    columns: Sequence[str]
    rows: Sequence[Row]
    compact: bool = False


class Split(Struct):
    """One bar whose `parts` add up to 1. Each has its share, its tone and its line in the legend."""

    parts: Sequence[tuple[float, Tone, str]]


class Line(Struct):
    """Each point is a share, with the low and the high end of its band."""

    label: str
    tone: Tone
    points: Sequence[tuple[float, float, float]]


class Chart(Struct):
    """Shares against two or more rising `xs`, of which one is `marked`."""

    title: str
    xs: Sequence[int]
    lines: Sequence[Line]
    marked: int


class Stepper(Struct):
    """A count between its minus and its plus. Only a window draws the buttons."""

    label: str
    count: int
    fewer: Action | None
    more: Action | None


class SmallPrint(Struct):
    text: str


WindowBlock = Tiles | Meter | Tags | Buttons | Table | Split | Chart | Stepper | SmallPrint
Block = Text | Heading | Aside | Waiting | Dice | Sum | Verdict | Rows | WindowBlock


class Card(Struct):
    """The result's notes follow the blocks. With `needs_notes`, a reader who gets no note gets no card.

    A card takes the place of the earlier one of the same `thread`.
    """

    title: str
    blocks: Sequence[Block] = ()
    who: Who | None = None
    actions: Sequence[Action] = ()
    needs_notes: bool = False
    thread: str | None = None
    # Whom the title names.
    target: Who | None = None
