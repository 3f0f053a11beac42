"""Cards for what characters carry, spend and learn."""

from ....cards import Action, Block, Card, Deck, Text, Verdict, Words, library
from ..rules.gear.carrying import GearChanged, Handed, Rearranged
from ..rules.gear.renewing import Renewed
from ..rules.gear.using import Used
from ..rules.gear.wealth import Awarded, MoneyChanged, XpChanged
from .care import healing_blocks

deck = Deck(library.deck)


@deck.card
def rearranged(result: Rearranged, words: Words) -> Card:
    return Card(words("gear.title"), who=result.who, needs_notes=True)


@deck.card
def handed(result: Handed, words: Words) -> Card:
    if result.looted:
        blocks = [Text(words("gear.nothing_to_loot"), "faint")] if result.nothing else []
        return Card(words("gear.loots", name=words.name(result.who)), blocks, result.to)
    return Card(words("gear.hands", name=words.name(result.to)), who=result.who)


@deck.card
def renewed(result: Renewed, words: Words) -> Card:
    creatures = [Text(words.count("gear.creatures_renewed", result.creatures))] if result.creatures else []
    return Card(words("gear.renewed_title"), creatures, needs_notes=not creatures)


@deck.card
def used(result: Used, words: Words) -> Card:
    blocks: list[Block] = []
    if result.healing:
        blocks += healing_blocks(result.healing, result.unused, words)
    if result.weapon:
        title = words("gear.coats", name=result.name, weapon=result.weapon)
    elif result.target:
        title = words("gear.uses_on", name=result.name, target=words.name(result.target))
    else:
        title = words("gear.uses", name=result.name)
    return Card(title, blocks, result.who)


@deck.card
def awarded(result: Awarded, words: Words) -> Card:
    verdict = Verdict(words("gear.xp_each", n=f"{result.amount:+}".replace("-", "−")), "good", result.reason or "")
    actions = [
        Action(
            words("level.open_for", name=words.name(note.who)),
            "character.growth",
            {"character": note.who.id},
            character=note.who.id,
            repeat=True,
        )
        for note in result.notes
        if isinstance(note, XpChanged) and note.level_due
    ]
    return Card(words("gear.xp_title"), [verdict, Text(", ".join(map(words.name, result.characters)))], actions=actions)


@deck.note
def gear_changed(note: GearChanged, words: Words) -> list[Block]:
    if note.change == "left":
        return [Text(words("gear.left" if note.count else "gear.none_left", name=note.name, n=note.count), "faint")]
    if note.change == "reloading":
        return [Text(words("gear.reloading", name=note.name, n=note.count))]
    name = f"{note.count} × {note.name}" if note.count and note.count > 1 else note.name
    return [Text(words(f"gear.{note.change}", name=name))]


@deck.note
def money_changed(note: MoneyChanged, words: Words) -> list[Block]:
    return [Text(words("gear.money", before=note.before, after=note.after))]


@deck.note
def xp_changed(note: XpChanged, words: Words) -> list[Block]:
    due = [Text(words("level.due", n=note.level_due), "good")] if note.level_due else []
    return [Text(words("gear.xp", before=note.before, after=note.after), "faint"), *due]
