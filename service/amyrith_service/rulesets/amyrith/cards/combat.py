"""Cards for initiative, attacks and damage."""

from typing import Any

from msgspec.structs import replace

from ....cards import Action, Aside, Card, Deck, Rows, Sum, Text, Verdict, Waiting, Words
from ....cards.chances import decimal
from ..rules.combat.attacks import Attacked, Cancelled, WaitingAttack, WaitingDamage
from ..rules.combat.defenses import KINDS, OpenDefense
from ..rules.damage.armor import ArmorChosen
from ..rules.damage.blows import DAMAGE_PER_STEP, Damaged, Exhausted, Fell, Lost
from ..rules.results import total
from .actions import reach_blocks
from .parts import attack_title, damage_blocks, first_aid, labelled, side_blocks

Offer = tuple[str, dict[str, str]]
"""A defence's label and its arguments."""

deck = Deck()


@deck.card
def attacked(result: Attacked, words: Words) -> Card:
    target = words.name(result.target)
    title = attack_title(result.weapon, result.maneuver, result.target, words)
    attacker = result.attack.trial.who
    blocks = side_blocks(result.attack, words, fresh=not result.answers, named=False, label=words("attack.roll"))
    if result.cost:
        blocks.append(Aside(words("spell.cost", n=result.cost)))
    blocks += reach_blocks(result.distance, result.out_of_range, result.out_of_sight, words)
    thread = _thread(result.pending or result.answers)
    if result.pending:
        blocks.append(Waiting(words("attack.waiting", name=target)))
        # Everyone reads this card, so the defender's odds are left to the prompt.
        id = result.target.id
        buttons = _defense_buttons(result.pending, id, _usual_defenses(words), words) if id else []
        return Card(title, blocks, attacker, buttons, thread=thread, target=result.target)
    if result.defense:
        blocks += side_blocks(result.defense, words, words(f"defense.{result.defense_kind}"))
    elif result.attack.passed:
        blocks.append(Text(words(f"attack.{result.defense_kind}", name=target), "faint"))
    if result.always:
        habit = words(f"ui.choice.always.{result.always}")
        blocks.append(Aside(words("defense.from_now_on", name=target, habit=habit)))
    if result.damage is None:
        return Card(
            title, [*blocks, Verdict(words("attack.miss"), "plain")], attacker, thread=thread, target=result.target
        )
    margin = words.count("opposed.margin", result.margin or 0)
    blocks += [Verdict(words("attack.hit"), "good"), Aside(f"{words('attack.hit')} {margin}")]
    blocks += damage_blocks(result.damage.amount, result.damage.taken, result.damage.breakdown, words)
    if result.held:
        blocks.append(Waiting(words("attack.held")))
    actions = _damage_buttons(result.held, words) if result.held else first_aid(result.notes, words)
    return Card(title, blocks, attacker, actions, thread=thread, target=result.target)


def _thread(pending: str | None) -> str | None:
    return pending and f"attack:{pending}"


@deck.card
def waiting_attack(prompt: WaitingAttack, words: Words) -> Card:
    blocks = (
        []
        if prompt.secrecy
        else side_blocks(prompt.attack, words, fresh=False, named=False, label=words("attack.roll"))
    )
    blocks.append(Text(words("attack.question", name=words.name(prompt.target))))
    offered = [_offer(each, words, with_odds=not prompt.secrecy) for each in prompt.choices] or _usual_defenses(words)
    *actions, cancel = _defense_buttons(prompt.id, prompt.character, offered, words)
    if prompt.choices:
        blocks += [] if prompt.secrecy else [Text(words("defense.odds"), "faint")]
        actions.append(replace(actions[0], label=words("defense.always"), args=actions[0].args | {"always": "best"}))
    title = attack_title(prompt.weapon, prompt.maneuver, prompt.target, words)
    return Card(title, blocks, prompt.attack.trial.who, [*actions, cancel], target=prompt.target)


def _offer(defense: OpenDefense, words: Words, *, with_odds: bool) -> Offer:
    label, args = words(f"defense.{defense.kind}"), {"kind": str(defense.kind)}
    if not defense.usual:
        label, args = f"{label} ({defense.skill})", args | {"check": f"Gew({defense.skill})"}
    if with_odds:
        chance = round(100 * defense.chance)
        label += " " + words("chances.percent", value=min(max(chance, 1), 99) if 0 < defense.chance < 1 else chance)
    return label, args


def _usual_defenses(words: Words) -> list[Offer]:
    return [(words(f"defense.{kind}"), {"kind": kind}) for kind in KINDS]


def _defense_buttons(id: str, target: str | None, offered: list[Offer], words: Words) -> list[Action]:
    defenses: list[tuple[str, Any]] = [*offered, (words("defense.none"), "none")]
    buttons = [
        Action(label, "defend", {"pending": id, "defense": defense, "untrained": True}, character=target, prompt=id)
        for label, defense in defenses
    ]
    return [*buttons, Action(words("attack.cancel"), "attack.cancel", {"pending": id}, prompt=id)]


@deck.card
def waiting_damage(prompt: WaitingDamage, words: Words) -> Card:
    damage = prompt.damage
    title = attack_title(prompt.weapon, "", prompt.target, words)
    blocks = damage_blocks(damage.amount, damage.taken, damage.breakdown, words)
    return Card(title, blocks, actions=_damage_buttons(prompt.id, words))


def _damage_buttons(id: str, words: Words) -> list[Action]:
    return [
        Action(words("attack.apply"), "damage.apply", {"pending": id}, prompt=id),
        Action(words("attack.discard"), "attack.cancel", {"pending": id}, prompt=id),
    ]


@deck.card
def cancelled(result: Cancelled, words: Words) -> Card:
    title = attack_title(result.weapon, "", result.target, words)
    return Card(title, [Text(words("attack.cancelled"), "faint")], thread=_thread(result.answers))


@deck.card
def armor_chosen(result: ArmorChosen, words: Words) -> Card:
    rows = [(words("armor.worn"), result.worn or "–"), (words("armor.magic"), result.magic or "–")]
    return Card(words("armor.title"), [Rows(rows)], result.who)


@deck.card
def damaged(result: Damaged, words: Words) -> Card:
    blocks = damage_blocks(result.amount, result.taken, result.breakdown, words)
    return Card(words("damage.amount"), blocks, result.who, first_aid(result.notes, words) if result.notes else ())


@deck.card
def lost(result: Lost, words: Words) -> Card:
    verdict = Verdict(words.count("loss.verdict", result.amount), "bad", words("loss.detail"))
    return Card(words("loss.title"), [verdict], result.who, first_aid(result.notes, words))


@deck.card
def exhausted(result: Exhausted, words: Words) -> Card:
    return Card(words("loss.exhaustion"), [Verdict(words("loss.tp", n=result.amount), "bad")], result.who)


@deck.card
def fell(result: Fell, words: Words) -> Card:
    blocks = side_blocks(result.check, words, named=False) if result.check else []
    blocks.append(Sum(words("fall.step"), total(result.steps), labelled(result.steps, words)))
    if (step := total(result.steps)) > 0:
        blocks.append(Text(words("fall.damage", step=step, each=DAMAGE_PER_STEP, n=step * DAMAGE_PER_STEP), "faint"))
    blocks += damage_blocks(result.amount, result.taken, result.breakdown, words)
    meters = str(int(result.meters)) if result.meters % 1 == 0 else decimal(result.meters, words)
    return Card(words("fall.title", meters=meters), blocks, result.who, first_aid(result.notes, words))
