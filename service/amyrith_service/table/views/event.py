"""One logged event as a frame for each reader."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from amyrith_protocol import Event
from amyrith_protocol.frames import Changes, Mark

from ...rules import Character, Prompt
from ...rules.clocks import Combat, WorldTime
from ...rules.library import Entry, changed_categories, changes_links
from ...rules.state import Edit, Key, Settings, key_of
from ..record import ANY_PLAYER, Reader, Record, Retraction, encode, verbatim
from ..state import TableState, item_key
from . import light
from .snapshot import Cast, CharacterViews, Views, is_shown
from .variants import EVERYONE

T = TypeVar("T")

_KEPT_BYTES = 64 * 1024
_NO_CHANGES = light.Changes()
_CLOCKS = (Combat, WorldTime)


class EventFrames:
    """It carries the edits out on `state`, since it needs the views before and after them."""

    def __init__(self, record: Record, edits: Sequence[Edit], state: TableState, views: Views) -> None:
        self.record = record
        self._state = state
        self._views = views
        self._frames: dict[str | bool | None, bytes] = {}
        self._characters: list[tuple[str, CharacterViews | None, CharacterViews | None]] = []
        self._library: list[Edit] = []
        self._others: list[Edit] = []
        # Players who may get another frame than the rest.
        self._mentioned: set[str] = set()
        characters: list[Any] = []
        for edit in edits:
            entity = edit[0] or edit[1]
            if isinstance(entity, Character):
                characters.append(edit)
            elif type(entity) is Entry:
                self._library.append(edit)
            elif is_shown(edit[0]) or is_shown(edit[1]):
                self._others.append(edit)
        language = state.settings.language
        # A sheet's link shows or hides with the entry that it names, so any view may change.
        relinked = self._library and changes_links(state.ruleset.library, self._library)
        olds = {id: views.character(character) for id, character in state.characters.items()} if relinked else {}
        self._was_shown = self._shown_to_all() if relinked else {}
        state.apply(edits)
        if relinked:
            views.forget_characters()
        self._reworded = language != state.settings.language
        recast: dict[str, Character] = {}
        for was, now in characters:
            id = (was or now).id
            self._take_character(id, was, now, recast, olds.pop(id, None))
        for id, old in olds.items():
            self._take_character(id, old.character, old.character, recast, old)
        self._earlier: Cast = {**state.characters, **recast} if recast else state.characters
        if recast or self._reworded or self._was_shown:
            self._others += self._read_differently(recast)
        is_one_story = len(record.variants) == 1 and record.variants[0].audience == EVERYONE
        if self._others or record.retraction or not is_one_story:
            self._mention_owners_and_audiences()
        self._changes_state = bool(self._characters or self._others or self._library)
        self._is_alike_for_all = is_one_story and not self._changes_state

    def _shown_to_all(self) -> dict[Key, Any]:
        """The items that read alike for every player, as they do now. They may hold links too."""
        items = (item for item in self._state.ruleset_items() if not isinstance(item, Prompt) and is_shown(item))
        plain = (item for item in items if not self._views.named_in(item))
        return {(item.kind, item.id): self._views.show(item, ANY_PLAYER, {}) for item in plain}

    def _take_character(
        self,
        id: str,
        was: Character | None,
        now: Character | None,
        recast: dict[str, Character],
        old: CharacterViews | None,
    ) -> None:
        """`recast` gets those whom the event hid, showed, disguised, handed over or removed, as they were."""
        # The old view first, before the new one takes its place in the cache.
        old = old or (self._views.character(was) if was else None)
        self._characters.append((id, old, self._views.character(now) if now else None))
        self._mentioned.update(was.owners if was else (), now.owners if now else ())
        if was and not (now and (now.hidden, now.owners, now.alias) == (was.hidden, was.owners, was.alias)):
            recast[id] = was
        if was and not now:
            self._views.forget(was)

    def _read_differently(self, recast: Cast) -> list[Edit]:
        """Prompts and items that have not changed, but name a recast character, or have new words or links."""
        edited = set(map(key_of, self._others))
        unchanged = (item for item in self._state.ruleset_items() if (item.kind, item.id) not in edited)
        return [
            (item, item)
            for item in unchanged
            if (self._reworded and isinstance(item, Prompt))
            or (item.kind, item.id) in self._was_shown
            or not recast.keys().isdisjoint(self._views.named_in(item))
        ]

    def _mention_owners_and_audiences(self) -> None:
        if named := {id for edit in self._others for item in edit if item for id in self._views.named_in(item)}:
            for known in (self._earlier, self._state.characters):
                self._mentioned.update(user for id in named if id in known for user in known[id].owners)
        for before, after in self._others:
            if before and not after:
                self._views.forget(before)
        audiences = [variant.audience for variant in self.record.variants]
        if retraction := self.record.retraction:
            audiences += [audience for mark in retraction.marks for audience in (*mark.readers, *mark.cleared)]
        for audience in audiences:
            self._mentioned.update(audience.named)

    def frame(self, reader: Reader, *, answer: bool = False) -> bytes:
        """`answer` marks the frame for the command's sender, who gets its id even if there is nothing else."""
        if answer and not self._is_alike_for_all and self.record.variant_for(reader) is None:
            return encode(self.event(reader, answer=True))
        key = self._is_alike_for_all or reader.role == "gm" or (reader.user in self._mentioned and reader.user)
        frame = self._frames.get(key)
        if frame is None:
            frame = encode(self.event(reader))
            # A hundred players may each have a large frame of their own.
            if isinstance(key, bool) or len(frame) < _KEPT_BYTES:
                self._frames[key] = frame
        return frame

    def event(self, reader: Reader, *, answer: bool = False) -> Event:
        record = self.record
        event = light.Event(seq=record.seq)
        variant = record.variant_for(reader)
        if variant is not None or answer:
            event.id, event.name, event.cards, event.characters = record.id, record.name, [], {}
            if record.author is not None:
                event.author = record.author
            if record.visibility != "public":
                event.visibility = record.visibility
        if variant is not None:
            event.result = verbatim(variant.result)
            for told in record.variants if reader.role == "gm" else (variant,):
                event.cards += map(verbatim, told.cards)
        if self._changes_state:
            self._add_changes(event, reader)
        if self._library and (
            library := changed_categories(self._library, None if reader.role == "gm" else self._views.secrets)
        ):
            event.library = library
        if record.retraction and (marks := _marks(record.retraction, reader)):
            event.marks = marks
        if record.commitment is not None:
            event.commitment = self._views.commitment(record.commitment)
        if reader.role == "gm" and self._changes_state:
            if not record.retraction or record.retraction.after.corrects:
                event.undoable = True
            if record.correctable:
                event.correctable = True
            self._add_changes(public := light.Changes(), ANY_PLAYER)
            if public != _NO_CHANGES:
                event.public = public
            if not event.cards and (summary := self._summary()):
                event.summary = summary
        return event

    def _summary(self) -> str:
        created = [new.character.name for _, old, new in self._characters if new and not old]
        removed = [old.character.name for _, old, new in self._characters if old and not new]
        told = (("summary.created", created), ("summary.removed", removed))
        return " ".join(self._state.words(key, names=", ".join(names)) for key, names in told if names)

    def _add_changes(self, changes: Changes, reader: Reader) -> None:
        for id, before, after in self._characters:
            view = after.of(reader) if after else None
            if view != (before.of(reader) if before else None):
                changes.characters = _with(changes.characters, id, None if view is None else verbatim(view))
        for edit in self._others:
            self._add_item(changes, edit, reader)

    def _add_item(self, changes: Changes, edit: Edit, reader: Reader) -> None:
        item = edit[1] or edit[0]
        assert item is not None
        new = self._views.show(edit[1], reader, self._state.characters)
        reworded = self._reworded and isinstance(item, Prompt) and new is not None
        old = self._was_shown.get((item.kind, item.id)) if reader.role != "gm" else None
        if not reworded and new == (old or self._views.show(edit[0], reader, self._earlier)):
            return
        if isinstance(item, Prompt):
            # Prompts of two kinds may have one id, when a question gives way to the next.
            changes.prompts = _with(changes.prompts, item.id, new or (changes.prompts or {}).get(item.id))
        elif isinstance(item, Settings):
            changes.settings = new
        elif isinstance(item, _CLOCKS):
            clocks = changes.clocks = changes.clocks or light.Clocks()
            if isinstance(item, Combat):
                clocks.combats = _with(clocks.combats, item.id, new)
            else:
                clocks.time = new
        else:
            changes.items = _with(changes.items, item_key(item.kind, item.id), new)


def _marks(retraction: Retraction, reader: Reader) -> dict[str, Mark | None]:
    marks: dict[str, Mark | None] = {}
    is_gm = reader.role == "gm"
    for mark in retraction.marks:
        if mark.state and (is_gm or any(audience.includes(reader.user) for audience in mark.readers)):
            told = marks[str(mark.seq)] = Mark(state=mark.state)
            if is_gm and mark.by:
                told.by = mark.by
            if is_gm and mark.state == "revised":
                told.audience = verbatim(encode(replace(mark.readers[0], gm=True)))
        elif is_gm or any(audience.includes(reader.user) for audience in mark.cleared):
            marks[str(mark.seq)] = None
    return marks


def _with(entries: dict[str, T], key: str, value: T) -> dict[str, T]:
    """For assigning back, since a frame carries only the fields that were assigned."""
    entries = entries or {}
    entries[key] = value
    return entries
