"""The lines that tell what happened to one character."""

from ....cards import Block, Deck, Dice, Rows, Sum, Text, Words
from ....cards.words import number
from ..rules.results import Change, Collapsed, Ended, Gained, Health, Saved, SaveDue, Ticked
from ..rules.statuses.status_table import STATUSES
from ..rules.toxins.addiction import Assessed, Habits, Resisted
from ..rules.toxins.toxins import AilmentChanged, PoisonDamage
from .parts import side_blocks

deck = Deck()


@deck.note
def gained(note: Gained, words: Words) -> list[Block]:
    rule = STATUSES[note.status]
    numbers = {number: getattr(note, number) for number in rule.numbers}
    details = [words(f"gained.{note.status}.{number}", n=n) for number, n in numbers.items() if n]
    if note.rounds:
        details.append(words.count("note.rounds" if rule.counts else f"gained.{note.status}", note.rounds))
    name = words(f"ui.status.{note.status}")
    text = f"{name}: {', '.join(details)}" if details else name
    return [Text(text, "awful" if rule.grave else "plain" if note.status == "cover" else "bad")]


@deck.note
def ended(note: Ended, words: Words) -> list[Block]:
    return [Text(words(f"ended.{note.status}"), "good")]


@deck.note
def saved(note: Saved, words: Words) -> list[Block]:
    return side_blocks(note.roll, words, words(f"save.{note.against}"), named=False)


@deck.note
def save_due(note: SaveDue, words: Words) -> list[Block]:
    return [Text(words("save.due_harder", n=note.harder) if note.harder else words("save.due"))]


@deck.note
def collapsed(note: Collapsed, words: Words) -> list[Block]:
    face = note.dice[0]
    terms = [(face, words("term.d12")), (-note.endurance, words("term.aus"))]
    die = Dice(note.dice, ["miss"], label=words("note.collapse_die"))
    blocks: list[Block] = [die, Sum(words("note.collapse"), face - note.endurance, terms)]
    return blocks if face > note.endurance else [*blocks, Text(words("note.conscious"))]


@deck.note
def ticked(note: Ticked, words: Words) -> list[Block]:
    over = f" ({words.count('note.rounds', note.times)})" if note.times > 1 and STATUSES[note.cause].counts else ""
    blocks: list[Block] = [Text(words(f"tick.{note.cause}", n=note.taken) + over, "bad" if note.taken else "plain")]
    if note.taken < note.amount:
        terms = [(note.amount, words(f"term.{note.cause}")), (note.taken - note.amount, words("term.armor"))]
        blocks.append(Sum(words("damage.taken"), note.taken, terms))
    return blocks


@deck.note
def health(note: Health, words: Words) -> list[Block]:
    def row(key: str, bar: Change, form: str) -> tuple[str, str]:
        values = {"before": number(bar.before), "after": number(bar.after), "limit": bar.limit}
        return words(f"health.{key}"), words(f"health.{form}", **values)

    bars = (("tp", note.tp), ("lp", note.lp))
    rows = [row(key, bar, "same" if bar.before == bar.after else "change") for key, bar in bars]
    if note.load.before != note.load.after:
        rows.append(row("load", note.load, "load_change"))
    if note.death_in:
        return [Rows(rows, inline=True), Text(words("ui.label.death_in", value=note.death_in), "awful")]
    return [Rows(rows, inline=True)]


@deck.note
def poison_damage(note: PoisonDamage, words: Words) -> list[Block]:
    return [Text(words.count("toxin.damage", note.hours, taken=note.taken), "bad")]


@deck.note
def ailment_changed(note: AilmentChanged, words: Words) -> list[Block]:
    text = words(f"toxin.{note.change}", kind=words(f"term.{note.ailment}"), name=note.name)
    return [Text(text, "good" if note.change in ("over", "cured") else "bad")]


@deck.note
def resisted(note: Resisted, words: Words) -> list[Block]:
    if note.roll is None:
        return [Text(words("addiction.no_roll"), "faint")]
    outcome = Text(words("addiction.resisted"), "good")
    if note.points:
        outcome = Text(words.count("addiction.points", note.points), "bad")
    return [*side_blocks(note.roll, words, words("addiction.resistance"), named=False), outcome]


@deck.note
def habits(note: Habits, words: Words) -> list[Block]:
    rows = []
    for kind, state in (("physical", note.physical), ("mental", note.mental)):
        level = words(f"addiction.level.{state.level}")
        text = words.count("addiction.standing", state.points, level=level, threshold=state.threshold)
        if state.withdrawal:
            text += ", " + words(f"addiction.withdrawal.{state.withdrawal}")
        rows.append((words(f"addiction.{kind}"), text))
    return [Rows(rows)]


@deck.note
def assessed(note: Assessed, words: Words) -> list[Block]:
    levels = (("physical", note.physical), ("mental", note.mental))
    rows = [(words(f"addiction.{kind}"), words(f"addiction.level.{level}")) for kind, level in levels]
    return [Text(words("addiction.finding", name=words.name(note.of))), Rows(rows)]
