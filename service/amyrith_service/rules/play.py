"""One command's working copy of a table."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar, cast

from msgspec import json

from .. import limits
from .commands import Command, Options
from .dice import Dice, Throw
from .model import Character, Entity, Note, Prompt, Secrecy, Who
from .refusal import Refusal
from .state import Key, State

C = TypeVar("C", bound=Character)
Opts = TypeVar("Opts", bound=Options)
AnyEntity = TypeVar("AnyEntity", bound=Entity)

MOST_STEPS = 60_000
# Most commands write no more entities than this, and are spared measuring them.
UNMEASURED = 3

Read = tuple[str, str | None]
"""An entity's kind and id. Without an id: every entity of that kind."""


class NotBrief(Exception):
    """A command that was to be `brief` has turned out to be long."""


def table_too_large() -> Refusal:
    return Refusal("limit", "table_too_large", most=limits.TABLE_BYTES >> 20)


class Play(Generic[C, Opts]):
    """What a handler works on. It reads the state with this command's writes on top, and never touches the state."""

    def __init__(self, state: State, command: Command, dice: Dice) -> None:
        self.state = state
        """Read no entity but the settings from here: a retraction would not know that the command depends on it."""
        self.command = command
        self.options = cast("Opts", state.options)
        self.dice = dice
        self.seq = command.seq
        """The number that this command's event will get: a ready id for a new item."""
        self.user = command.user
        """The acting player; None for the GM."""
        self.visibility = command.visibility
        """A handler may narrow it before rolling."""
        self.confidant = command.user
        """The player who reads the event if it is whispered."""
        self.concealed = False
        self.corrected_amount = command.corrected_amount
        """A prompt carries it on to the command with which the hit lands."""
        self.reads: set[Read] = set()
        self.writes: dict[Key, Entity | None] = {}
        self.intention: dict[str, Any] | None = None
        self.notes: list[Note] = []
        self.named: dict[str, Character] = {}
        self.next_command: tuple[str, dict[str, Any]] | None = None
        self._steps = self._written = 0

    def scratch(self, dice: Dice) -> "Play[C, Opts]":
        """A copy to try something out on. What it reads counts as read by this command."""
        other: Play[C, Opts] = Play(self.state, self.command, dice)
        other.reads, other.writes = self.reads, dict(self.writes)
        return other

    @property
    def is_gm(self) -> bool:
        return self.user is None

    def may_act(self, character: Character) -> bool:
        return self.user is None or self.user in character.owners

    def find(self, id: str) -> C | None:
        """The character, whoever asks. Not for ids that come from a command's arguments."""
        character: C | None = self._read(Character.kind, id)
        return character

    def find_all(self, ids: Iterable[str]) -> dict[str, C]:
        """Like `find`, for many at once."""
        stored, keys = self.state.items[Character.kind], [(Character.kind, id) for id in ids]
        self.reads.update(keys)
        found = {key[1]: self.writes[key] if key in self.writes else stored.get(key[1]) for key in keys}
        return cast("dict[str, C]", found if all(found.values()) else {id: one for id, one in found.items() if one})

    def character(self, id: str, field: str = "character") -> C:
        """The character that the argument `field` names; a hidden one does not exist for other players."""
        character = self.find(id)
        if character is None or (character.hidden and not self.may_act(character)):
            raise Refusal("not_found", "no_character", field=field)
        return character

    def own(self, id: str, field: str = "character") -> C:
        """Like `character`, and the acting user must own it or be the GM."""
        character = self.character(id, field)
        if not self.may_act(character):
            raise Refusal("forbidden", "not_owner", field=field, name=character)
        return character

    def characters(self) -> list[C]:
        return cast("list[C]", self.items(Character))

    def item(self, kind: type[AnyEntity], id: str = "") -> AnyEntity | None:
        """A prompt of which the acting player knows nothing does not exist for them."""
        item: AnyEntity | None = self._read(kind.kind, id)
        return None if isinstance(item, Prompt) and not self._knows_of(item) else item

    def _knows_of(self, prompt: Prompt) -> bool:
        asked = self.find(prompt.character or "")
        if self.is_gm or (asked and self.may_act(asked)):
            return True
        return not (asked and asked.hidden) and self.knows(getattr(prompt, "secrecy", None))

    def sees(self, id: str | None) -> bool:
        """Whether that character exists for the acting user."""
        character = self.find(id or "")
        return character is not None and (not character.hidden or self.may_act(character))

    def items(self, kind: type[AnyEntity]) -> list[AnyEntity]:
        """Ordered by id, so that every node hands out the dice in the same order."""
        self.reads.add((kind.kind, None))
        found: dict[str, Any] = dict(self.state.items.get(kind.kind, ()))
        for (of_kind, id), item in self.writes.items():
            if of_kind == kind.kind:
                found[id] = item
        return [item for id in sorted(found) if (item := found[id]) is not None]

    def prompts(self) -> list[Prompt]:
        """The open questions of every kind."""
        return [prompt for kind in self.state.kinds.values() if issubclass(kind, Prompt) for prompt in self.items(kind)]

    def put(self, item: Entity) -> None:
        stored = self.state.items[item.kind]
        key = (item.kind, item.id)
        is_new = item.id not in stored and key not in self.writes
        most = item.most + (item.reserve if self.is_gm else 0)
        if is_new and len(stored) >= most and len(self.items(type(item))) >= most:
            raise Refusal("limit", "too_many_items", most=most)
        if len(self.writes) >= UNMEASURED and self.writes.get(key) is None:
            self._measure(item)
        self.writes[key] = item

    def _measure(self, item: Entity) -> None:
        """A command that copies a value into many entities stops as soon as they could not fit into any table."""
        self._written += len(json.encode(item))
        if self._written > limits.TABLE_BYTES + 2 * limits.TABLE_RESERVE_BYTES:
            raise table_too_large()
        if self._written > limits.HEAVY_BYTES and self.command.brief:
            raise NotBrief

    def drop(self, kind: type[Entity], id: str = "") -> None:
        self.writes[kind.kind, id] = None

    def who(self, character: Character) -> Who:
        """The only way to name a character in a result, a note or an item: it lets the table hide the name."""
        self.named[character.id] = character
        return Who(character.id, character.name)

    def note(self, note: Note) -> None:
        self.notes.append(note)

    def count_work(self, count: int = 1) -> None:
        """Count a turn of a loop that arguments can make long: every table on the node waits for it."""
        self._steps += count
        if self._steps > MOST_STEPS:
            raise Refusal("limit", "too_much_work", most=MOST_STEPS)
        if self._steps > limits.HEAVY_STEPS and self.command.brief:
            raise NotBrief

    def intend(self, **args: Any) -> None:
        """Note what the sender meant, as JSON arguments that still hold once an earlier event is taken back.

        The log keeps them. A retraction runs the command again with these on top of those that were sent.
        """
        self.intention = (self.intention or {}) | args

    def then(self, name: str, args: dict[str, Any]) -> None:
        """Have the table run this command next, as the GM and as an event of its own. A refusal of it is ignored."""
        self.next_command = name, args

    def go_on_as_table(self) -> None:
        """What follows is the table's doing: it reaches hidden characters too, and the sender cannot hide it."""
        self.user, self.visibility = None, "public"

    def conceal(self) -> None:
        """Make the result a secret of the GM's, which Foundry may not even store. Call it before rolling."""
        self.concealed = True

    def secrecy(self) -> Secrecy | None:
        """Store this with a roll that a later command takes up, and hand it to `follow_up` then."""
        if self.visibility == "public":
            return None
        return Secrecy(None, self.user) if self.visibility == "blind" else Secrecy(self.confidant)

    def knows(self, earlier: Secrecy | None) -> bool:
        """Whether the acting user knows that there was such a roll. If not, refuse as if there had been none."""
        return earlier is None or self.user in (None, earlier.reader, earlier.sender)

    def follow_up(self, earlier: Secrecy | None) -> None:
        """Tell this event to no player who did not see the earlier roll. Call it before rolling."""
        if earlier is None:
            return
        if earlier.reader is None or self.secrecy() not in (None, earlier):
            self.visibility = "blind"
        elif self.visibility == "public":
            self.visibility, self.confidant = "gm", earlier.reader

    def roll(
        self, count: int, character: Character | None = None, purpose: str = "roll", *, secret: bool = False
    ) -> tuple[int, ...]:
        """Roll for `character`. Say `secret` if the faces go into a note that not everyone reads.

        When a retraction runs the command again, the character's nth roll for that `purpose` gets the same faces.
        """
        # Whether a player's faces are used up must not tell them that someone hidden has rolled.
        if character and character.hidden and not self.may_act(character):
            return self.dice.roll_unentered(count, character.id, purpose)
        return self.dice.roll(count, secret or self._is_secret(character), character.id if character else "", purpose)

    def carry(self, faces: tuple[int, ...], character: Character | None = None, *, entered: bool) -> None:
        """Account for faces of an earlier event that this result shows again. Store `dice.any_entered` with them."""
        self.dice.any_entered |= entered
        if faces:
            self.dice.throws.append(Throw("earlier", faces, self._is_secret(character)))

    def _is_secret(self, character: Character | None) -> bool:
        return self.concealed or self.visibility != "public" or (character is not None and character.hidden)

    def _read(self, kind: str, id: str) -> Any:
        key = kind, id
        if key in self.writes:
            return self.writes[key]
        self.reads.add(key)
        stored = self.state.items.get(kind)
        return stored.get(id) if stored else None
