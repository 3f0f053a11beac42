"""What a weapon, a spell or another thing on a sheet does, in one line."""

from collections.abc import Iterator
from typing import Any

from ....cards import Block, Text, Words
from ....cards.words import number
from ..rules.character.sheet import Armor, Weapon
from ..rules.damage.hit_effects import Effects
from ..rules.effects.model import Talent
from ..rules.gear.model import Item, Use
from ..rules.magic.model import Maneuver, Spell
from ..rules.statuses.status_table import HIT_STATUSES
from .actions import meters
from .effects import sentence


def summary(thing: Any, words: Words) -> str:
    return " · ".join(filter(None, _parts(thing, words)))


def described(thing: Any, words: Words) -> list[Block]:
    lines = (Text(summary(thing, words)), Text(getattr(thing, "notes", ""), "faint"))
    return [line for line in lines if line.text]


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def _parts(thing: Any, words: Words) -> Iterator[str]:
    def values(of: object, *fields: str) -> Iterator[str]:
        given = ((field, getattr(of, field)) for field in fields)
        return (words(f"thing.{field}", value=value) for field, value in given if value)

    def lengths(of: object, *fields: str) -> Iterator[str]:
        given = ((field, getattr(of, field)) for field in fields)
        return (f"{words(f'ui.label.{field}')} {meters(value, words)}" for field, value in given if value)

    def damage(of: Weapon | Spell) -> Iterator[str]:
        yield from values(of, "damage")
        yield from (words(f"thing.kind.{kind}") for kind in (of.type, of.element) if kind and kind != "physical")
        yield from values(of, "penetration")

    match thing:
        case Weapon():
            yield thing.skill
            yield from damage(thing)
            yield from _effects(thing.effects, words)
            yield from values(thing, "material", "toxicity", "poison", "ranged", "ammunition", "reload")
            yield from lengths(thing, "range")
        case Armor():
            yield words("thing.protection", physical=thing.physical, thermal=thing.thermal)
            yield words(f"thing.kind.{thing.armor_class if thing.kind == 'worn' else thing.kind}")
            yield from values(thing, "encumbrance")
        case Item(use=Use() as use):
            yield from values(use, "heal", "detox", "cures", "toxicity", "poison", "drug")
            yield from _effects(use.effects, words)
        case Talent() if thing.changes or thing.tick:
            yield sentence(thing.effect, words, innate=True)
        case Maneuver():
            changes = ((field, getattr(thing, field)) for field in ("modifier", "bonus_dice", "damage"))
            yield from (words(f"thing.{field}", value=signed(value)) for field, value in changes if value)
            yield from values(thing, "check", "penetration", "ap", "cost")
            yield from _effects(thing.effects, words)
        case Spell():
            modifier = signed(thing.modifier) if thing.modifier else ""
            yield f"{words(f'term.{thing.attribute}')} ({', '.join(thing.skills)}{modifier})"
            yield from values(thing, "ap", "cost")
            yield from damage(thing)
            yield from values(thing, "heal", "resist")
            yield from lengths(thing, "range", "radius")
            yield from _effects(thing.effects, words)
            for upgrade in thing.upgrades:
                gains = ", ".join(
                    words(f"thing.{field}", value=signed(value))
                    for field in ("damage", "heal", "rounds")
                    if (value := getattr(upgrade, field))
                )
                most = [words("thing.most", value=upgrade.most)] if upgrade.most else []
                price = ", ".join([words.count("thing.successes", upgrade.successes), *most])
                yield f"{upgrade.name} ({price}){gains and ': '}{gains}"


def _effects(effects: Effects | None, words: Words) -> Iterator[str]:
    if effects is None:
        return
    for status in HIT_STATUSES:
        if value := getattr(effects, status):
            amount = value if isinstance(value, int) else words("thing.crippling", koer=value.koer, gew=value.gew)
            yield f"{words(f'ui.status.{status}')} {amount}"
    yield from (f"{effect.name}: {sentence(effect, words).removesuffix('.')}" for effect in effects.custom)
