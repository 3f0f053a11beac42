"""Which function words which result, note or prompt."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_type_hints

from ..rules import Note, Prompt, Result
from .blocks import Block, Card, Heading
from .words import Words

CardMaker = TypeVar("CardMaker", bound=Callable[[Any, Words], Card | None])
NoteMaker = TypeVar("NoteMaker", bound=Callable[[Any, Words], Sequence[Block]])


class Deck:
    """Functions are `(subject, words)`, and are found by the annotation of their first parameter.

    They get the subject as one reader may see it, so any `Who` in it can be blank.
    """

    def __init__(self, *parts: "Deck") -> None:
        self._cards: dict[type, Callable[[Any, Words], Card | None]] = {}
        self._notes: dict[type, Callable[[Any, Words], Sequence[Block]]] = {}
        for part in parts:
            self._cards |= part._cards
            self._notes |= part._notes

    def card(self, make: CardMaker) -> CardMaker:
        """Register the card of a result or a prompt. A result without one makes no card."""
        self._cards[_subject(make)] = make
        return make

    def note(self, make: NoteMaker) -> NoteMaker:
        self._notes[_subject(make)] = make
        return make

    def draw(self, subject: Result | Prompt, words: Words) -> Card | None:
        make = self._cards.get(type(subject))
        card = make(subject, words) if make else None
        if card is None or isinstance(subject, Prompt):
            return card
        if subject.notes:
            card.blocks = self._with_notes(card, subject.notes, words)
        elif card.needs_notes:
            return None
        return card

    def draw_notes(self, title: str, notes: Sequence[Note], words: Words) -> Card:
        card = Card(title)
        card.blocks = self._with_notes(card, notes, words)
        return card

    def _with_notes(self, card: Card, notes: Sequence[Note], words: Words) -> list[Block]:
        """A character's notes follow what the card says under their name, if it has such a heading."""
        grouped: dict[str | None, list[Block]] = {}
        subject = card.target or card.who
        if subject and all(note.who == subject for note in notes):
            grouped[subject.id] = []
        for note in notes:
            if blocks := self._notes[type(note)](note, words):
                grouped.setdefault(note.who.id, [Heading(words.name(note.who), note.who)]).extend(blocks)
        merged: list[Block] = []
        following: list[Block] = []
        for block in card.blocks:
            if type(block) is Heading:
                merged += following
                following = grouped.pop(block.who.id, [])[1:] if block.who and block.who != subject else []
            merged.append(block)
        return merged + following + [block for blocks in grouped.values() for block in blocks]


def _subject(make: Callable[..., object]) -> type:
    subject: type = next(iter(get_type_hints(make).values()))
    return subject
