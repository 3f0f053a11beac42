"""Who is told what: one result and card for each audience of an event."""

from typing import Any, cast

from msgspec import Raw

from amyrith_protocol import Visibility

from ...cards import Card, Deck, Dice
from ...cards.html import render
from ...rules import Character, Entity, Refusal, Result
from ...rules.play import MOST_STEPS
from ...rules.secrets import GONE, MARKED, holds_mark
from ...rules.step import Outcome
from ..record import Audience, Variant, encode
from ..state import TableState
from . import light
from .redaction import Redactor
from .snapshot import is_shown

EVERYONE = Audience(True, "all")
GM_ALONE = Audience(True, ())


def visibility_of(outcome: Outcome) -> Visibility:
    """A player cannot keep from the GM what changes the table."""
    if outcome.visibility == "self" and outcome.confidant:
        entities = (entity for edit in outcome.edits for entity in edit)
        return "gm" if any(isinstance(entity, Character) or is_shown(entity) for entity in entities) else "self"
    return outcome.visibility


def split(outcome: Outcome, has_secrets: bool = True) -> list[tuple[Audience, Result]]:
    """The whole result first, and then each cut of it that some players get."""
    result, audience = outcome.result, _audience(outcome)
    if not audience.players or not (has_secrets or _differs_by_reader(outcome)):
        return [(audience, result)]
    cuts = _cuts(outcome, result, audience)
    shared = next((players for players, cut in cuts if cut == result), None)
    whole = Audience(audience.gm, shared.players, shared.without) if shared else Audience(audience.gm, ())
    others = [(players, cut) for players, cut in cuts if cut and players is not shared]
    return [(whole if whole.players or audience.gm else GM_ALONE, result), *others]


def _audience(outcome: Outcome) -> Audience:
    if outcome.concealed or outcome.visibility == "blind":
        return GM_ALONE
    if not outcome.named and outcome.edits and all(_is_hidden(after) for _, after in outcome.edits):
        # A result that names nobody has nothing to cut, but would still tell what the GM is at.
        return GM_ALONE
    if outcome.visibility == "public":
        return EVERYONE
    return GM_ALONE if outcome.confidant is None else Audience(visibility_of(outcome) == "gm", (outcome.confidant,))


def _is_hidden(entity: Entity | None) -> bool:
    return isinstance(entity, Character) and entity.hidden and not entity.owners


def _differs_by_reader(outcome: Outcome) -> bool:
    for character in outcome.named.values():
        if character.hidden or character.alias:
            return True
    return bool(outcome.result.notes) and any(note.audience != "all" for note in outcome.result.notes)


def _cuts(outcome: Outcome, result: Result, audience: Audience) -> list[tuple[Audience, Result | None]]:
    named = outcome.named
    if audience.players != "all":
        return [(Audience(False, audience.players), Redactor(outcome.confidant, named.get).tell(result))]
    common = Redactor(None, named.get).tell(result)
    groups: list[tuple[list[str], Result | None]] = []
    owners = _owners_who_see_alike(outcome)
    if len(owners) * (len(named) + len(result.notes)) > MOST_STEPS:
        raise Refusal("limit", "too_much_work", most=MOST_STEPS)
    for peers in owners:
        cut = Redactor(peers[0], named.get).tell(result)
        if cut == common:
            continue
        alike = next((users for users, other in groups if other == cut), None)
        if alike is None:
            groups.append((peers, cut))
        else:
            alike += peers
    without = tuple(user for users, _ in groups for user in users)
    own = [(Audience(False, tuple(users)), cut) for users, cut in groups]
    return [(Audience(False, "all", without), common), *own]


def _owners_who_see_alike(outcome: Outcome) -> list[list[str]]:
    owned: dict[str, list[str]] = {}
    for character in outcome.named.values():
        for user in character.owners:
            owned.setdefault(user, []).append(character.id)
    peers: dict[tuple[str, ...], list[str]] = {}
    for user in sorted(owned):
        peers.setdefault(tuple(owned[user]), []).append(user)
    return list(peers.values())


class Narrator:
    """Tells one event. Card ids start with `prefix`, which no other event has.

    `retelling` is the footnote of a card for an earlier event. Such a card throws no dice again.
    """

    def __init__(self, outcome: Outcome, state: TableState, deck: Deck, prefix: str, *, retelling: str = "") -> None:
        self._outcome = outcome
        self._deck = deck
        self._words = state.words
        self._sides = state.ruleset.sides
        self._prefix = prefix
        self._retelling = retelling
        self._cards = 0

    def tell(self) -> tuple[Variant, ...]:
        encoded = encode(self._outcome.result)
        has_secrets = holds_mark(encoded)
        (whole, result), *others = split(self._outcome, has_secrets)
        cuts = [Variant(audience, Raw(encode(cut)), self._card(cut, audience)) for audience, cut in others]
        cards = self._cards_apart(result, whole) if has_secrets else self._card(result, whole)
        return (Variant(whole, Raw(encoded), cards), *cuts)

    def _card(self, result: Result, audience: Audience) -> tuple[Raw, ...]:
        return self.send(self._deck.draw(result, self._words), audience, secret=self._outcome.concealed)

    def _cards_apart(self, result: Result, audience: Audience) -> tuple[Raw, ...]:
        """The GM's secrets get a card of their own, so that the rest can still go into Foundry's chat log."""
        rest = MARKED.cut(result)
        if self._outcome.concealed or rest is GONE:
            return self.send(self._deck.draw(result, self._words), GM_ALONE, secret=True)
        notes = [note for note in result.notes if MARKED.cut(note) is GONE]
        apart = self._deck.draw_notes(self._words("card.secret"), notes, self._words) if notes else None
        return self._card(rest, audience) + self.send(apart, GM_ALONE, secret=True)

    def send(self, card: Card | None, audience: Audience, *, secret: bool = False) -> tuple[Raw, ...]:
        if card is None:
            return ()
        faces: list[int] = []
        for block in card.blocks:
            if type(block) is Dice and block.fresh:
                faces += block.faces
        self._cards += 1
        footnote = self._retelling or (self._words("card.entered") if self._outcome.any_entered else "")
        html = render(card, self._words, footnote, folded=True)
        sent = light.Card(id=f"{self._prefix}-{self._cards}", html=html, audience=cast("Any", audience))
        if secret:
            sent.secret = True
        if card.who and card.who.id:
            sent.speaker = card.who.id
        if faces and not self._retelling:
            sent.dice = light.Faces(sides=self._sides, faces=faces)
        if card.actions:
            sent.actions = cast("Any", card.actions)
        if card.thread:
            sent.thread = card.thread
        return (Raw(encode(sent)),)
