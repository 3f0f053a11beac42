"""A table's state as one reader sees it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Raw, Struct, json, to_builtins

from amyrith_protocol import frames

from ...cards.html import render
from ...proof.seeds import Commitment
from ...rules import Character, Entity, Prompt
from ...rules.clocks import Combat, WorldTime
from ...rules.library import secrets_of
from ...rules.secrets import GONE, MARKED, holds_mark
from ...rules.state import Key, Settings
from ..record import ANY_PLAYER, Reader, encode, verbatim
from ..state import TableState, item_key
from . import light
from .redaction import Redactor, ids_in

Cast = Mapping[str, Character]

_ALWAYS_SHOWN = (Prompt, Settings, Combat, WorldTime)


class CharacterViews(Struct, frozen=True, gc=False):
    character: Character
    gm: Raw
    owner: Raw
    other: Raw | None
    # The sheet, and what its owners get of it. A sheet outlives many hits, so it is cut once.
    sheets: tuple[Any, Any]

    def of(self, reader: Reader) -> Raw | None:
        if reader.role == "gm":
            return self.gm
        return self.owner if reader.user in self.character.owners else self.other


class _Worked(Struct):
    """What has been worked out about one version of a prompt or an item."""

    item: Entity
    named: frozenset[str]
    # The prompt as its readers may see it, the language, and what was made of the two.
    rendered: tuple[Prompt, str, frames.Prompt] | None = None


class Views:
    def __init__(self, state: TableState) -> None:
        self._state = state
        self.secrets = secrets_of(state.ruleset.library, lambda kind, id: state.get((kind.kind, id)))
        self._characters: dict[str, CharacterViews] = {}
        self._worked: dict[Key, _Worked] = {}

    def character(self, character: Character) -> CharacterViews:
        known = self._characters.get(character.id)
        if known is not None and known.character is character:
            return known
        view = self._state.ruleset.view(character)
        view["owners"] = character.owners
        view["hidden"] = character.hidden
        if character.alias:
            view["alias"] = character.alias
        secret, sheet = view.pop("secret", {}), view.pop("sheet")
        sheets = known.sheets if known and known.sheets[0] is sheet else (sheet, self._open_sheet(sheet))
        whole = {} if sheets[1] is sheet else {"sheet": sheet}
        if holds_mark(encoded := encode(view)):
            parts = json.decode(encoded)
            view = MARKED.without(parts)
            whole |= {name: part for name, part in parts.items() if view.get(name) is not part}
        view["sheet"] = sheets[1]
        if whole:
            secret["whole"] = whole
        owner = _kept(view)
        gm = _kept(view | {"secret": secret}) if secret else owner
        outside = {"name": character.alias or view["name"], "statuses": view["statuses"]}
        if character.owners:
            outside["party"] = True
        views = CharacterViews(character, gm, owner, None if character.hidden else Raw(encode(outside)), sheets)
        if self._state.characters.get(character.id) is character:
            self._characters[character.id] = views
        return views

    def _open_sheet(self, sheet: Any) -> Any:
        if not self.secrets.may_be_in(encoded := encode(sheet)):
            return sheet
        whole = json.decode(encoded)
        cut = self.secrets.without(whole)
        return sheet if cut is whole else _kept(cut)

    def plain(self, character: Character, *, secrets: bool = False) -> dict[str, Any]:
        """The owners' view, decoded; or the GM's, with each part whole."""
        views = self.character(character)
        view: dict[str, Any] = json.decode(views.gm if secrets else views.owner)
        view |= view.get("secret", {}).pop("whole", {})
        return view

    def forget_characters(self) -> None:
        self._characters.clear()

    def forget(self, item: Entity) -> None:
        if isinstance(item, Character):
            self._characters.pop(item.id, None)
        self._worked.pop((item.kind, item.id), None)

    def named_in(self, item: Entity) -> frozenset[str]:
        """The characters on whom it depends how a prompt or an item reads, and who gets it."""
        return self._work(item).named

    def _work(self, item: Entity) -> _Worked:
        worked = self._worked.get((item.kind, item.id))
        if worked is None or worked.item is not item:
            named = [*ids_in(item), item.character or ""] if isinstance(item, Prompt) else ids_in(item.shown())
            worked = _Worked(item, frozenset(named))
            if worked.named and self._state.items[item.kind].get(item.id) is item:
                self._worked[item.kind, item.id] = worked
        return worked

    def show(self, item: Entity | None, reader: Reader, cast: Cast) -> Any:
        """Anything but a character, as a frame holds it; None if it is nothing for this reader."""
        if isinstance(item, Prompt):
            return self._prompt(item, reader, cast)
        if isinstance(item, Combat):
            return _combat(item, reader)
        if isinstance(item, WorldTime):
            return item.seconds
        if isinstance(item, Settings):
            options = self._state.ruleset.options().model_dump(mode="json") | item.options
            return frames.TableSettings(name=item.name, language=item.language, options=options)
        shown = item and item.shown()
        if shown is None or reader.role == "gm":
            return shown
        return Redactor(reader.user, cast.get, self.secrets.links).tell(shown)

    def _prompt(self, prompt: Prompt, reader: Reader, cast: Cast) -> frames.Prompt | None:
        """Worded for the players even in a GM's frame, because the writer passes it on to them."""
        state = self._state
        asked = cast.get(prompt.character or "")
        owners = asked.owners if asked else ()
        if reader.role != "gm" and reader.user not in owners:
            return None
        shown = (Redactor.shared_by(owners, cast.get) if owners else MARKED).cut(prompt)
        if shown is GONE:
            return None
        worked = self._work(prompt)
        if worked.rendered is None or worked.rendered[:2] != (shown, state.words.language):
            card = state.ruleset.deck.draw(shown, state.words)
            html, actions = (render(card, state.words), to_builtins(card.actions)) if card else ("", [])
            frame = frames.Prompt(kind=prompt.kind, character=prompt.character, html=html, actions=actions)
            worked.rendered = shown, state.words.language, frame
        return worked.rendered[2]

    def commitment(self, commitment: Commitment) -> frames.Commitment:
        return frames.Commitment.model_validate(commitment, from_attributes=True)

    def snapshot(self, reader: Reader) -> frames.Event:
        """As an event that changes everything, for the answer to `state` and for the welcome."""
        state = self._state
        snapshot = frames.Event(seq=0, commitment=self.commitment(state.seeds.commitment()))
        self._fill(snapshot, reader)
        if reader.role == "gm":
            snapshot.public = frames.Changes()
            self._fill(snapshot.public, ANY_PLAYER)
        return snapshot

    def _fill(self, changes: frames.Changes, reader: Reader) -> None:
        state = self._state

        def shown(items: Mapping[str, Entity]) -> dict[str, Any]:
            views = {key: self.show(item, reader, state.characters) for key, item in items.items()}
            return {key: view for key, view in views.items() if view is not None}

        others = state.ruleset_items()
        views = ((id, self.character(character).of(reader)) for id, character in state.characters.items())
        changes.settings = self.show(state.settings, reader, state.characters)
        changes.characters = {id: verbatim(view) for id, view in views if view is not None}
        changes.clocks = light.Clocks(
            time=shown(state.of_kind(WorldTime)).get(""), combats=shown(state.of_kind(Combat))
        )
        changes.prompts = shown({item.id: item for item in others if isinstance(item, Prompt)})
        changes.items = shown({item_key(item.kind, item.id): item for item in others if not isinstance(item, Prompt)})


def is_shown(item: Entity | None) -> bool:
    """Whether clients know of it, other than as a character."""
    return item is not None and (isinstance(item, _ALWAYS_SHOWN) or item.shown() is not None)


def _combat(combat: Combat, reader: Reader) -> frames.CombatClock | None:
    if combat.ended is not None:
        return None
    if reader.role == "gm":
        return light.CombatClock(round=combat.round, characters=list(combat.characters))
    return light.CombatClock(round=combat.round)


def _kept(view: dict[str, Any]) -> Raw:
    # The encoder leaves up to a third of its buffer unused, and views stay in memory.
    return Raw(bytes(memoryview(encode(view))))
