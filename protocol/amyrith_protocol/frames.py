"""The frames of protocol 1. The service refuses fields that it does not know; clients keep them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

PROTOCOL = 1
VERSION = "0.2.0"

ErrorCode = Literal[
    "invalid",
    "not_found",
    "forbidden",
    "unauthorized",
    "conflict",
    "id_reused",
    "limit",
    "rate_limited",
    "unavailable",
]
Visibility = Literal["public", "gm", "blind", "self"]
MarkState = Literal["retracted", "undone", "dropped", "corrected", "revised"]
Role = Literal["gm", "player"]
Language = Literal["de", "en"]
Label = Annotated[str, Field(min_length=1, max_length=200)]
Seq = Annotated[int, Field(ge=0, le=2**53)]
View = dict[str, Any]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Answer(BaseModel):
    model_config = ConfigDict(extra="allow")


class Seen(Request):
    seq: Seq
    id: Label


class Hello(Request):
    type: Literal["hello"] = "hello"
    protocol: int
    key: str = Field(repr=False)
    since: Seq | None = None
    epoch: Label | None = None
    writer: bool = False
    seen: Seen | None = Field(None, description="The newest event that came with an id. If the log differs: a gap.")


class Command(Request):
    type: Literal["command"] = "command"
    id: Label
    name: Label
    args: dict[str, Any] = Field(default_factory=dict)
    as_: Label | None = Field(None, alias="as")
    dice: Annotated[list[int], Field(max_length=1000)] | None = None
    visibility: Visibility = "public"
    author: Label | None = Field(None, description="Whom a GM's connection wants shown as the sender.")


class Ack(Request):
    type: Literal["ack"] = "ack"
    seq: Seq


class Audience(Answer):
    gm: bool
    players: Literal["all"] | list[str]
    without: list[str] = Field(default_factory=list, description="Players who get another variant of the card.")


class Action(Answer):
    label: str
    command: str
    args: dict[str, Any]
    ask: list[str] = Field(default_factory=list)
    character: str | None = None
    anyone: bool = False
    repeat: bool = False
    prompt: str | None = None
    choices: dict[str, list[tuple[int | str, str]]] = Field(default_factory=dict)


class Faces(Answer):
    sides: int
    faces: list[int]


class Card(Answer):
    id: str
    html: str
    audience: Audience
    secret: bool = Field(False, description="Show it to the GM, but store it nowhere that players can reach.")
    speaker: str | None = None
    dice: Faces | None = None
    actions: list[Action] = Field(default_factory=list)
    thread: str | None = Field(None, description="It takes the place of the earlier card of the same thread.")


class Prompt(Answer):
    kind: str
    character: str | None = None
    html: str
    actions: list[Action] = Field(default_factory=list)


class CombatClock(Answer):
    round: int
    characters: list[str] | None = None


class Clocks(Answer):
    """In an event, only those that moved."""

    time: int | None = None
    combats: dict[str, CombatClock | None] = Field(default_factory=dict)


class TableSettings(Answer):
    name: str
    language: Language
    options: dict[str, Any]


class Commitment(Answer):
    """SHA-256 of the seeds that roll the events after `after`."""

    after: int
    open: str
    secret: str


class Mark(Answer):
    """An earlier event no longer counts as its card says."""

    state: MarkState
    by: int | None = Field(None, description="For a GM: the event to retract in order to lift the mark.")
    audience: Audience | None = Field(None, description="For a GM, if it is revised: who may see the mark.")


class Changes(Answer):
    """What has changed in a table's state; null is gone, or newly hidden."""

    characters: dict[str, View | None] = Field(default_factory=dict)
    clocks: Clocks | None = None
    prompts: dict[str, Prompt | None] = Field(default_factory=dict)
    items: dict[str, dict[str, Any] | None] = Field(default_factory=dict)
    settings: TableSettings | None = None
    commitment: Commitment | None = None


Public = Annotated[Changes | None, Field(description="For a GM: what a player who owns nothing gets of the state.")]


class Welcome(Answer):
    type: Literal["welcome"] = "welcome"
    version: str | None = Field(None, description="The service's release. 0.1.0 sends none.")
    table: str
    ruleset: str
    settings: TableSettings
    role: Role
    user: str | None = None
    epoch: str
    seq: int
    gap: bool = False
    commands: list[str]
    commitment: Commitment
    characters: dict[str, View]
    clocks: Clocks
    prompts: dict[str, Prompt]
    items: dict[str, dict[str, Any]]
    public: Public = None


class Event(Changes):
    type: Literal["event"] = "event"
    seq: int
    id: str | None = None
    name: str | None = None
    transient: bool = False
    author: str | None = None
    visibility: Visibility = "public"
    undoable: bool = False
    result: dict[str, Any] | None = None
    preview: str | None = None
    cards: list[Card] = Field(default_factory=list)
    library: list[str] = Field(default_factory=list, description="The categories whose entries have changed.")
    public: Public = None
    marks: dict[str, Mark | None] = Field(default_factory=dict, description="By event number; null lifts a mark.")
    correctable: bool = Field(False, description="For a GM: `retract` can give it another target.")
    summary: str | None = Field(None, description="For a GM's log, if there is no card: who has come or gone.")
    at: int | None = Field(None, description="In the answer to `log`: when it happened, in Unix time.")


class Error(Answer):
    type: Literal["error"] = "error"
    id: str | None = None
    code: ErrorCode
    message: str
    reason: str | None = None
    field: str | None = None
    text: str | None = Field(None, description="The message without the name of its `field`.")
    retry: dict[str, Any] | None = None


class Lease(Answer):
    type: Literal["lease"] = "lease"
    held: bool
    after: int | None = Field(None, description="The last confirmed event; all later ones are sent next.")


ClientFrame = Annotated[Hello | Command | Ack, Field(discriminator="type")]
ServerFrame = Annotated[Welcome | Event | Error | Lease, Field(discriminator="type")]
