"""One logged event as a frame for each reader."""

from typing import Any

from ..rules import Character, Item, Prompt
from ..rules.clocks import Combat, WorldTime
from .record import Reader, Record, encode
from .state import Edit, Settings, TableState, item_key
from .views import CharacterViews, Views


class News:
    """With `apply`, it also carries the edits out, in between reading the views before and after."""

    __slots__ = ("_characters", "_frames", "_mentioned", "_others", "_state", "_views", "record")

    def __init__(self, record: Record, edits: list[Edit], state: TableState, views: Views, *, apply: bool) -> None:
        self.record = record
        self._state = state
        self._views = views
        self._frames: dict[str | bool, bytes] = {}
        self._others: list[Edit] = []
        earlier = [views.character(before) if isinstance(before, Character) else None for before, _ in edits]
        if apply:
            state.apply(edits)
        self._characters: list[tuple[str, CharacterViews | None, CharacterViews | None]] = []
        # Players who may get another frame than the rest; None if there is no telling which.
        mentioned: set[str] | None = set()
        owners: list[str] = []
        for old, (before, after) in zip(earlier, edits, strict=True):
            if isinstance(after, Character):
                self._characters.append((after.id, old, views.character(after)))
                owners += after.owners
            elif old is not None:
                self._characters.append((old.character.id, old, None))
                views.forget(old.character.id)
            elif _is_shown(before) or _is_shown(after):
                self._others.append((before, after))
                if not isinstance(after, Combat | WorldTime):
                    mentioned = None
            if old is not None:
                owners += old.character.owners
        if mentioned is not None:
            mentioned.update(owners)
            for telling in record.tellings:
                if telling.audience.players != "all":
                    mentioned.update(telling.audience.players)
                mentioned.update(telling.audience.without)
        self._mentioned = mentioned

    def frame(self, reader: Reader, *, answer: bool = False) -> bytes:
        """`answer` marks the frame for the command's sender, who gets its id even if there is nothing else."""
        if answer and reader.role != "gm":
            return encode(self.fields(reader, answer=True))
        key: str | bool = reader.role == "gm"
        if not key and (self._mentioned is None or reader.user in self._mentioned):
            key = reader.user or False
        frame = self._frames.get(key)
        if frame is None:
            frame = self._frames[key] = encode(self.fields(reader))
        return frame

    def fields(self, reader: Reader, *, answer: bool = False) -> dict[str, Any]:
        record = self.record
        frame: dict[str, Any] = {"type": "event", "seq": record.seq}
        telling = record.telling_for(reader)
        if telling is not None or answer:
            frame["id"] = record.id
            frame["name"] = record.name
            frame["cards"] = ()
            frame["characters"] = {}
            if record.author is not None:
                frame["author"] = record.author
            if record.visibility != "public":
                frame["visibility"] = record.visibility
        if telling is not None:
            frame["result"] = telling.result
            frame["cards"] = telling.cards
            if record.undoes is not None:
                frame["undoes"] = record.undoes
        if reader.role == "gm":
            if len(record.tellings) > 1:
                frame["cards"] = [card for other in record.tellings for card in other.cards]
            if (self._characters or self._others) and record.undoes is None:
                frame["undoable"] = True
        for id, before, after in self._characters:
            view = after.of(reader) if after else None
            if view != (before.of(reader) if before else None):
                frame.setdefault("characters", {})[id] = view
                if before and after and before.character.owners != after.character.owners:
                    self._hand_over_prompts(frame, id, reader)
        for edit in self._others:
            self._add_item(frame, edit, reader)
        if record.commitment is not None:
            frame["commitment"] = record.commitment
        return frame

    def _hand_over_prompts(self, frame: dict[str, Any], id: str, reader: Reader) -> None:
        for prompt in self._state.prompts_for(id):
            frame.setdefault("prompts", {})[prompt.id] = self._views.prompt(prompt, reader)

    def _add_item(self, frame: dict[str, Any], edit: Edit, reader: Reader) -> None:
        item = edit[1] or edit[0]
        assert item is not None
        old, new = (None if version is None else self._show(version, reader) for version in edit)
        # A closed prompt is announced even if its character has gone, and with it the way to tell whose it was.
        asked = item.character if isinstance(item, Prompt) and edit[1] is None else None
        if old == new and (asked is None or asked in self._state.characters):
            return
        if isinstance(item, Prompt):
            frame.setdefault("prompts", {})[item.id] = new
        elif isinstance(item, Combat):
            frame.setdefault("clocks", {}).setdefault("combats", {})[item.id] = new
        elif isinstance(item, WorldTime):
            frame.setdefault("clocks", {})["time"] = new
        elif isinstance(item, Settings):
            frame["settings"] = new
        else:
            frame.setdefault("items", {})[item_key(item.kind, item.id)] = new

    def _show(self, item: Item, reader: Reader) -> object:
        if isinstance(item, Prompt):
            return self._views.prompt(item, reader)
        if isinstance(item, Combat):
            return self._views.combat(item, reader)
        if isinstance(item, WorldTime):
            return item.seconds
        if isinstance(item, Settings):
            return self._views.settings(item)
        return self._views.item(item, reader)


def _is_shown(item: Item | None) -> bool:
    return item is not None and (isinstance(item, Prompt | Combat | WorldTime | Settings) or item.shown() is not None)
