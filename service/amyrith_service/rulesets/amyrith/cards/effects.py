"""Effects in words, and their cards."""

from ....cards import Block, Card, Deck, Sum, Text, Words
from ....cards.words import number
from ..rules.character.changes import AGAINST, OF_ROLLS, Change
from ..rules.character.modifiers import AtWork
from ..rules.effects.commands import EffectAdded, EffectExplained, EffectRemoved
from ..rules.effects.effects import EffectChanged, Shaken
from ..rules.effects.model import Effect, Tick
from ..rules.results import Immune
from ..rules.statuses.ticks import EffectTicked
from .parts import duration, side_blocks

deck = Deck()


def sentence(effect: Effect, words: Words, *, innate: bool = False) -> str:
    """What it does, and for how long."""
    parts = [change_text(change, words) for change in effect.changes]
    if effect.tick:
        parts.append(_tick(effect.tick, words))
    if innate:
        lasts = words("effect.always")
    elif effect.rounds or effect.seconds:
        length = words.count("note.rounds", effect.rounds) if effect.rounds else duration(effect.seconds or 0, words)
        lasts = words("effect.for_or_save" if effect.save else "effect.for", time=length, check=effect.save)
    else:
        lasts = words("effect.until_save" if effect.save else "effect.until_removed", check=effect.save)
    return f"{', '.join(parts) or words('effect.marker')}, {lasts}."


def change_text(change: Change, words: Words) -> str:
    signed = f"+{change.value}" if change.value > 0 else number(change.value)
    harder = words("effect.easier" if change.value >= 0 else "effect.harder", n=abs(change.value))
    if change.on in AGAINST:
        return f"{words(f'cell.on.{change.on}')} {harder}"
    if change.on not in OF_ROLLS:
        own = words.messages.get(f"effect.on.{change.on}")
        return f"{signed} {own or words(f'term.{change.on}')}"
    attribute = change.attribute and words(f"term.{change.attribute}")
    what = f"{attribute} ({change.skill})" if attribute and change.skill else attribute or change.skill
    scope = [words("effect.with", what=what)] if what else []
    if change.roll or not what:
        scope.append(words(f"effect.roll.{change.roll or 'any'}"))
    if change.on == "dice":
        return " ".join([words.count("effect.dice", change.value, signed=signed), *scope])
    return " ".join([harder, *scope])


def _tick(tick: Tick, words: Words) -> str:
    kind = "damage" if tick.damage else "loss" if tick.loss else "heal"
    values = {"type": words(f"damage.{tick.type or 'physical'}"), "every": words(f"effect.every.{tick.every}")}
    return words(f"effect.tick.{kind}", n=getattr(tick, kind), **values)


@deck.card
def explained(result: EffectExplained, words: Words) -> Card:
    secret = [Text(words("effect.secret"), "faint")] if result.effect.secret else []
    return Card(result.effect.name, [Text(sentence(result.effect, words, innate=result.innate)), *secret])


@deck.card
def added(result: EffectAdded, words: Words) -> Card:
    blocks = [Text(sentence(result.effect, words))]
    if len(result.targets) == 1:
        return Card(result.effect.name, blocks, result.targets[0])
    return Card(result.effect.name, [Text(", ".join(map(words.name, result.targets)), "faint"), *blocks])


@deck.card
def removed(result: EffectRemoved, words: Words) -> Card:
    lifted = [Text(words("effect.lifted", name=result.name, carrier=result.carrier))] if result.carrier else []
    return Card(words("effect.title"), lifted, result.who)


@deck.note
def changed(note: EffectChanged, words: Words) -> list[Block]:
    effect = note.effect
    if note.change != "gained":
        return [Text(words(f"effect.{note.change}", name=effect.name))]
    return [Text(f"{effect.name}: {sentence(effect, words)}")]


@deck.note
def shaken(note: Shaken, words: Words) -> list[Block]:
    return side_blocks(note.roll, words, words("effect.save", name=note.name), named=False)


@deck.note
def ticked(note: EffectTicked, words: Words) -> list[Block]:
    text = words(f"effect.ticked.{note.tick}", name=note.name, n=note.taken)
    if note.times > 1:
        text = words(f"effect.over.{note.every}", text=text, n=note.times)
    blocks: list[Block] = [Text(text, "good" if note.tick == "heal" else "bad")]
    if note.tick == "damage" and note.taken != note.amount:
        terms = [(note.amount, note.name), (note.taken - note.amount, words("term.armor"))]
        blocks.append(Sum(words("damage.taken"), note.taken, terms))
    return blocks


@deck.note
def at_work(note: AtWork, words: Words) -> list[Block]:
    return [Text(f"{note.name}: {change_text(note.change, words)}")]


@deck.note
def immune(note: Immune, words: Words) -> list[Block]:
    return [Text(words("effect.immune", status=words(f"ui.status.{note.status}")), "faint")]
