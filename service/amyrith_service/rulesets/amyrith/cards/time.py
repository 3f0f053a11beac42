"""Cards for time, rest, and what is left of a fight."""

from collections.abc import Sequence

from ....cards import Action, Block, Card, Deck, Rows, Text, Verdict, Words
from ....cards.rounds import combat_ended
from ....rules import Note
from ....rules.rounds import CombatEnded
from ..rules.combat.aftermath import Unsettled
from ..rules.healing.rest import Rested, RestTaken
from ..rules.results import Gained
from ..rules.time.clock import ROUND
from ..rules.time.commands import Preview, StillFighting, TimePassed, TimeSet
from .parts import duration, first_aid, stabilize_buttons

deck = Deck()


@deck.card
def time_passed(result: TimePassed, words: Words) -> Card:
    return _summary(words("time.passed", time=duration(result.passed, words)), result.notes, words)


@deck.card
def time_set(result: TimeSet, words: Words) -> Card | None:
    return time_passed(TimePassed(result.seconds, result.passed, notes=result.notes), words) if result.notes else None


@deck.card
def rest_taken(result: RestTaken, words: Words) -> Card:
    title = words("time.rest" if result.passed else "time.was_rest", time=duration(result.length, words))
    return _summary(title, result.notes, words)


def _summary(title: str, notes: Sequence[Note], words: Words) -> Card:
    """A death comes first, since a closed card shows only a few lines."""
    dead = [words.name(note.who) for note in notes if isinstance(note, Gained) and note.status == "dead"]
    blocks = [Verdict(words("ui.status.dead"), "awful", ", ".join(dead))] if dead else []
    return Card(title, blocks, actions=first_aid(notes, words))


@deck.note
def rested(note: Rested, words: Words) -> list[Block]:
    text = words.count("time.rested_poisoned" if note.poisoned else "time.rested", note.hours)
    if note.counted:
        text += words("time.counted")
    elif note.total > note.hours:
        text += words("time.with_earlier", n=note.total)
    return [Text(text)]


@deck.note
def still_fighting(note: StillFighting, words: Words) -> list[Block]:
    return [Text(words("time.still_fighting", round=note.round), "bad")]


@deck.card
def fight_ended(result: CombatEnded, words: Words) -> Card:
    card = combat_ended(result, words)
    if unsettled := [note for note in result.notes if isinstance(note, Unsettled)]:
        ids = [note.who.id for note in unsettled]
        card.blocks = [Text(words("time.unsettled"), "bad")]
        card.actions = [
            *stabilize_buttons([note.who for note in unsettled if "dying" in note.statuses], words),
            Action(words("time.one_round"), "time.pass", {"span": ROUND, "ask_first": True}, repeat=True),
            Action(words("time.play_out"), "time.play_out", {"characters": ids, "ask_first": True}, repeat=True),
        ]
    return card


@deck.note
def still_ticking(note: Unsettled, words: Words) -> list[Block]:
    return [Text(", ".join([*(words(f"ui.status.{id}") for id in note.statuses), *note.effects]), "bad")]


@deck.card
def previewed(result: Preview, words: Words) -> Card:
    rows = [
        (
            words.name(death.who),
            words("time.dies" if death.certain else "time.may_die", time=duration(death.after, words)),
        )
        for death in result.deaths
    ]
    blocks: list[Block] = [Rows(rows) if rows else Text(words("time.safe"), "good")]
    if result.combats:
        blocks.append(Text(words("time.combat_running"), "bad"))
    return Card(words("time.preview", time=duration(result.passed, words)), blocks)
