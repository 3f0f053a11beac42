"""Cards for time and what is left of a fight, and the strip."""

from collections.abc import Sequence
from datetime import time

from ....cards import Action, Block, Buttons, Card, Deck, Heading, Rows, Tags, Text, Verdict, Words
from ....cards.rounds import combat_ended
from ....cards.words import number
from ....rules import Note
from ....rules.rounds import CombatEnded
from ..rules.checks.scene import Light, SceneSeen, Weather
from ..rules.combat.aftermath import Unsettled
from ..rules.results import Gained
from ..rules.time.clock import DAY, HOUR, MINUTE, ROUND
from ..rules.time.commands import Preview, StillFighting, TimePassed, TimeSet
from .parts import duration, first_aid, name_list, stabilize_buttons

deck = Deck()


@deck.card
def time_passed(result: TimePassed, words: Words) -> Card:
    card = summary(words("time.passed", time=duration(result.passed, words)), result.notes, words)
    card.blocks = [*card.blocks, *new_scene(result.light, result.weather, words)]
    return card


@deck.card
def time_set(result: TimeSet, words: Words) -> Card | None:
    return time_passed(TimePassed(result.seconds, result.passed, notes=result.notes), words) if result.notes else None


def summary(title: str, notes: Sequence[Note], words: Words) -> Card:
    """A death comes first, since a closed card shows only a few lines."""
    dead = [words.name(note.who) for note in notes if isinstance(note, Gained) and note.status == "dead"]
    blocks = [Verdict(words("ui.status.dead"), "awful", ", ".join(dead))] if dead else []
    return Card(title, blocks, actions=first_aid(notes, words))


def new_scene(light: Light | None, weather: Weather | None, words: Words) -> list[Block]:
    names = [words(f"scene.{name}") for name in (light, weather) if name]
    return [Text(words("strip.now", scene=", ".join(names)))] if names else []


@deck.card
def strip(result: SceneSeen, words: Words) -> Card:
    day, seconds = divmod(result.seconds, DAY)
    # Rounds move the clock by seconds.
    moment = time(seconds // HOUR, seconds % HOUR // MINUTE, seconds % MINUTE)
    clock = words("strip.clock", day=number(day + 1), time=moment.isoformat("seconds" if moment.second else "minutes"))
    parts = [words(f"scene.{result.light}"), words(f"scene.{result.weather}")]
    scene = ", ".join([*parts, words("ui.field.extreme")] if result.extreme else parts)
    penalty = Tags([words("strip.penalty", n=number(result.penalty))] if result.penalty else [])
    if not result.may_change:
        return Card("", [Heading(clock), Text(scene), penalty])
    jumps = [
        Action(words(f"strip.{name}"), "time.pass", {"span": span, "ask_first": True})
        for name, span in (("minutes", 10 * MINUTE), ("hour", HOUR))
    ]
    current = {"weather": result.weather, "light": result.light, "extreme": result.extreme}
    travel = Action(clock, "time.pass", {}, ask=("span", "light", "weather"), title=words("ui.command.time.pass"))
    change = Action(scene, "scene.set", current, ask=tuple(current), title=words("ui.command.scene.set"))
    camp = Action(words("ui.command.rest"), "rest", {})
    return Card("", [Buttons([travel, *jumps, camp, change]), penalty])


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
    if result.fallen:
        names, targets = name_list(result.fallen, words), [who.id for who in result.fallen]
        card.blocks, card.needs_notes = [Text(words("stash.fallen", names=names)), *card.blocks], False
        gather = Action(words("ui.command.stash.loot"), "stash.loot", {"targets": targets}, anyone=True)
        card.actions = [*card.actions, gather]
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
