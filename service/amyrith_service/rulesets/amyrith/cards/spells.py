"""Cards for spells: one for the roll, its upgrades and all of its targets."""

from collections.abc import Sequence

from ....cards import Action, Aside, Block, Card, Deck, Dice, Rows, Sum, Text, Tone, Waiting, Words
from ....cards.chances import percent
from ....rules import Who
from ..rules.checks.command_odds import CastOdds
from ..rules.magic.casting import Cast, Offer, Struck, WaitingSpell, offers, surplus
from ..rules.magic.model import Spell, Upgrade
from .actions import meters
from .care import healing_blocks
from .checks import odds_blocks
from .effects import sentence
from .parts import damage_blocks, first_aid, roll_blocks, side_blocks, trial_name

# So many upgrades fit a closed card. The question to the caster offers all.
BUTTONS_ON_CARD = 3

deck = Deck()


@deck.card
def cast(result: Cast, words: Words) -> Card:
    caster, thread = result.cast.trial.who, result.pending or result.answers
    blocks = [Aside(trial_name(result.cast.trial, words)), *roll_blocks(result.cast, words, fresh=not result.answers)]
    if result.cost:
        blocks.append(Aside(words("spell.cost", n=result.cost)))
    if result.pending:
        blocks.append(Waiting(words.count("spell.surplus", result.surplus)))
        *upgrades, done = _upgrade_buttons(result.pending, caster.id, result.offers, bool(result.bought), words)
        actions = [*upgrades[:BUTTONS_ON_CARD], done]
    else:
        blocks += [block for struck in result.targets if result.cast.passed for block in _struck(struck, words)]
        blocks += [_too_far(struck.who, struck.distance, words) for struck in result.targets if struck.distance]
        held = [(struck.held, words.name(struck.who)) for struck in result.targets if struck.held]
        actions = first_aid(result.notes, words)
        actions += [
            Action(words("spell.apply", name=name), "damage.apply", {"pending": id}, prompt=id) for id, name in held
        ]
    title = ", ".join([result.spell, *(_times(name, times) for name, times in result.bought.items())])
    return Card(title, blocks, caster, actions, thread=thread and f"spell:{thread}")


def _too_far(who: Who, distance: float, words: Words) -> Text:
    return Text(f"{words.name(who)}, {meters(distance, words)}: {words('act.out_of_range')}", "bad")


def _struck(struck: Struck, words: Words) -> list[Block]:
    name, damage = words.name(struck.who), struck.damage
    outcomes, sums = [], []
    if damage:
        outcomes.append(words("damage.verdict", n=damage.taken) if damage.taken else words("damage.none"))
        blocks = damage_blocks(damage.amount, damage.taken, damage.breakdown, words)
        sums += [block for block in blocks if isinstance(block, Sum)]
    if struck.healing:
        verdict, *reckoning = healing_blocks(struck.healing, struck.unused, words)
        outcomes.append(verdict.text)
        sums += reckoning
    text = ", ".join(outcomes) or words("spell.takes_hold" if struck.hit else "spell.resisted")
    tone: Tone = "bad" if damage and damage.taken else "good" if struck.healing else "plain"
    if struck.resist is None:
        return [Text(f"{name}: {text}", tone), *([Aside(name)] if sums else []), *sums]
    *before, row = side_blocks(struck.resist, words, grouped=True)
    assert isinstance(row, Dice) and row.outcome
    rolled, row.outcome = Aside(row.outcome.text), Text(text, tone)
    return [*before, rolled, row, *sums]


@deck.card
def waiting_spell(prompt: WaitingSpell, words: Words) -> Card:
    offered = offers(prompt)
    blocks: list[Block] = [Text(words.count("spell.surplus", surplus(prompt)))]
    blocks.append(Rows([(offer.upgrade.name, _upgrade(offer.upgrade, words)) for offer in offered]))
    actions = _upgrade_buttons(prompt.id, prompt.character, offered, bool(prompt.bought), words)
    return Card(prompt.spell.name, blocks, prompt.cast.trial.who, actions)


def _upgrade_buttons(id: str, caster: str | None, offered: Sequence[Offer], begun: bool, words: Words) -> list[Action]:
    """All that the surplus buys of each upgrade, then just one of each, then nothing more."""

    def button(label: str, **args: object) -> Action:
        return Action(label, "cast.upgrade", {"pending": id, **args}, character=caster, prompt=id)

    purchases = [(offer.upgrade.name, offer.times) for offer in offered]
    purchases += [(name, 1) for name, times in purchases if times > 1]
    buttons = [button(_times(name, times), upgrades={name: times}, more=True) for name, times in purchases]
    return [*buttons, button(words("spell.enough" if begun else "spell.plain"))]


def _times(name: str, times: int) -> str:
    return f"{name} × {times}" if times > 1 else name


def _upgrade(upgrade: Upgrade, words: Words) -> str:
    gains = [words("damage.verdict", n=f"+{upgrade.damage}")] if upgrade.damage else []
    gains += [words("heal.verdict", n=f"+{upgrade.heal}")] if upgrade.heal else []
    gains += ["+" + words.count("note.rounds", upgrade.rounds)] if upgrade.rounds else []
    price = words.count("check.successes", upgrade.successes)
    return words("spell.upgrade", gains=", ".join(gains), price=price) if gains else price


@deck.card
def cast_odds(result: CastOdds, words: Words) -> Card:
    spell = result.spell
    chances = [(words("spell.against", name=words.name(each.who)), percent(each.hit, words)) for each in result.targets]
    far = [_too_far(each.who, each.distance, words) for each in result.out_of_range]
    blocks = [*far, *_summary(spell, words), *odds_blocks(result.odds, words, first=chances)]
    if result.blind:
        blocks.append(Text(words("spell.blind"), "faint"))
    return Card(f"{spell.name}: {trial_name(result.odds.trial, words)}", blocks)


def _summary(spell: Spell, words: Words) -> list[Block]:
    facts = [words("spell.cost", n=spell.cost)] if spell.cost else []
    facts += [words("damage.verdict", n=spell.damage)] if spell.damage else []
    facts += [words("heal.verdict", n=spell.heal)] if spell.heal else []
    facts += [words("spell.resist", check=spell.resist)] if spell.resist else []
    reaches = {"range": spell.range, "radius": spell.radius}
    facts += [f"{words(f'ui.label.{name}')} {meters(way, words)}" for name, way in reaches.items() if way]
    lines = [", ".join(facts), spell.notes]
    lines += [f"{effect.name}: {sentence(effect, words)}" for effect in (spell.effects.custom if spell.effects else ())]
    return [Text(line, "faint") for line in lines if line]
