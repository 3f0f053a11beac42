"""Raising values: the window, its card, and what a sheet says is due."""

from typing import get_args

from ....cards import Action, Block, Buttons, Card, Deck, Heading, Meter, Row, Table, Text, Tiles, Verdict, Words
from ....cards.wizard import Wizard
from ..rules.hero.creation import Bought
from ..rules.hero.levels import HIGHEST, Advanced, Due, Growth, Raised
from ..rules.values import Attribute
from .hero import choices, more_found, skill_label

deck = Deck()

STEPS_OFFERED = 3


@deck.card
def advanced(result: Advanced, words: Words) -> Card:
    blocks: list[Block] = [Verdict(_line(each, words), "good") for each in result.raised]
    if result.cost:
        blocks.append(Text(words("level.for_xp", n=result.cost), "faint"))
    if not result.talent_due:
        return Card(words("level.advances"), blocks, result.who, needs_notes=not result.raised)
    id = result.who.id
    choose = Action(words("level.choose_talent"), "character.growth", {"character": id}, character=id, repeat=True)
    return Card(words("level.advances"), [*blocks, Text(words("level.talent_due"))], result.who, [choose])


@deck.card
def due(result: Due, words: Words) -> Card | None:
    if not (result.blank or result.level):
        return None
    text = words("hero.blank") if result.blank else words("level.due", n=result.level)
    command, id = "character.plan" if result.blank else "character.growth", result.who.id
    action = Action(words(f"ui.command.{command}"), command, {"character": id}, character=id)
    return Card(text, [Text(text), Buttons([action], "foot")])


@deck.card
def growth(result: Growth, words: Words) -> Card:
    wizard, before, after, args = Wizard("character.growth", words), result.before, result.after, result.advance
    changes = [
        ("ui.label.xp", before.xp, before.xp - args.get("cost", 0)),
        ("ui.label.tp", before.max_tp, after.max_tp),
        ("ui.label.lp", before.max_lp, after.max_lp),
    ]
    figures = [(words(key), str(old) if old == new else f"{old} → {new}") for key, old, new in changes]
    blocks: list[Block] = [Tiles(figures, stays=True)]
    if result.needed:
        amount = words("level.progress", n=result.progress, most=result.needed)
        blocks.append(Meter(result.progress, result.needed, words("level.towards", n=before.level + 1), amount))
    rises = after.level > before.level
    blocks.append(Buttons([wizard.choice(words("level.rise", n=before.level + 1), {"level": not rises}, rises)]))
    if result.talents:
        blocks += [Heading(words("level.talent_due")), *choices(result.talents, "talent", wizard)]

    def scale(kind: str, key: str, name: str, value: int) -> list[Action]:
        steps = args.get(f"{kind}s", {}).get(key, 0)
        most = min(max(STEPS_OFFERED, steps + 1), HIGHEST[kind] - value)
        return wizard.scale(f"{kind}s", key, name, range(max(most, steps) + 1), steps, value)

    # A derived attribute follows the others, unless the sheet gives it a value.
    attributes = [
        Row(name, [words(f"term.{name}")], scale("attribute", name, words(f"term.{name}"), before.base[name]))
        for name in get_args(Attribute)
        if name in get_args(Bought) or getattr(before.attributes, name) is not None
    ]
    skills = [
        Row(
            each.name, [skill_label(each, words)], scale("skill", each.name, each.name, before.skills.get(each.name, 0))
        )
        for each in sorted(result.skills, key=lambda each: each.name not in before.skills)
    ]
    blocks += [Heading(words("ui.label.attributes")), Table([""], attributes, compact=True)]
    blocks += [Heading(words("ui.label.skills")), Table([""], skills, compact=True)]
    blocks += more_found(result.more_skills, words)
    if chosen := [*(_line(each, words) for each in result.raised), *filter(None, [args.get("talent")])]:
        finish = Action(words("level.finish"), "character.advance", args, anyone=True, closes=True)
        blocks += [Text(", ".join(chosen), "good"), Buttons([finish], "foot")]
    return Card(words("ui.command.character.growth"), blocks)


def _line(raised: Raised, words: Words) -> str:
    return f"{raised.name if raised.kind == 'skill' else words(f'term.{raised.name}')} {raised.before} → {raised.after}"
