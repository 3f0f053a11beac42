"""Cards for attacks, shots, and what a fight does to a defence."""

from ....cards import Action, Block, Card, Deck, Sum, Text, Verdict, Waiting, Words
from ....rules import Who
from ..rules.defense import Defense
from ..rules.duels import Attacked, Attacking, AttackWaits
from ..rules.fights import FightEnded, Recovered, Steadied
from ..rules.model import BankChoice
from ..rules.ranged import Fired
from .pools import dice_rows, drama_actions, roll_blocks, successes

deck = Deck()


@deck.card
def attacked(result: Attacked, words: Words) -> Card:
    target = words.name(result.target)
    count = successes(result.successes, result.lowest, words)
    blocks = _attack_blocks(result, words)
    if result.decisive:
        blocks += [Verdict(words("attack.decisive"), "great", count), Text(words("attack.defeated", target=target))]
    elif result.hit:
        blocks += [Verdict(words("attack.hit"), "good", count), Text(words("attack.pressed", target=target))]
    else:
        blocks.append(Verdict(words("attack.miss"), "bad", count))
    if result.scratches:
        blocks.append(Text(words.count("attack.scratches", result.scratches, target=target)))
    title = words("attack.title", maneuver=result.maneuver, target=target)
    return Card(title, blocks, result.who, drama_actions(result.who, result.roll, words), thread=_thread(result))


@deck.card
def attack_waits(result: AttackWaits, words: Words) -> Card:
    blocks: list[Block] = [
        Verdict(successes(result.successes, result.lowest, words), "plain"),
        Waiting(words("bank.waits")),
    ]
    actions = _bank_actions(result.who, result.pending, result.most_banked, result.successes, words)
    actions += drama_actions(result.who, result.roll, words, result.pending)
    title = words("attack.title", maneuver=result.maneuver, target=words.name(result.target))
    return Card(title, [*_attack_blocks(result, words), *blocks], result.who, actions, thread=_thread(result))


@deck.card
def bank_choice(choice: BankChoice, words: Words) -> Card:
    roll, thrust = choice.roll, choice.thrust
    blocks: list[Block] = [*dice_rows(roll.faces, roll.lowest, 0, thrust.banked), Text(words("bank.question"))]
    actions = _bank_actions(choice.attacker, choice.id, choice.most_banked, roll.successes - thrust.banked, words)
    actions += drama_actions(choice.attacker, choice.drama_roll, words, choice.id)
    title = words("attack.title", maneuver=thrust.maneuver, target=words.name(choice.target))
    return Card(title, blocks, choice.attacker, actions)


@deck.card
def fired(result: Fired, words: Words) -> Card:
    target = words.name(result.target)
    count = successes(result.successes, result.lowest, words)
    blocks = roll_blocks(result, words)
    actions = drama_actions(result.who, result.roll, words)
    if result.meters:
        blocks += [
            Verdict(words("attack.hit"), "good", count),
            Text(words.count("cannon.flight", result.meters, target=target)),
        ]
        if thrown := result.target.id:
            actions.append(Action(words("cannon.land"), "land", {"character": thrown}, character=thrown))
    else:
        blocks.append(
            Verdict(words("attack.hit" if result.shaken else "shot.miss"), "good" if result.shaken else "bad", count)
        )
    if result.shaken:
        blocks.append(Text(words("shot.shaken", n=result.shaken, target=target)))
    title = words("shot.title" if result.meters is None else "cannon.title", target=target)
    return Card(title, blocks, result.who, actions)


@deck.card
def fight_ended(result: FightEnded, words: Words) -> Card:
    return Card(words("defense.breather" if result.runs_on else "round.combat_ended"), needs_notes=True)


@deck.note
def defense(note: Defense, words: Words) -> list[Block]:
    key = "defense.stays" if note.before == note.after else "defense.changes"
    return [Text(words(key, before=note.before, after=note.after))]


@deck.note
def steadied(note: Steadied, words: Words) -> list[Block]:
    return [Text(words("defense.steadied"), "good")]


@deck.note
def recovered(note: Recovered, words: Words) -> list[Block]:
    return [Text(words("defense.repaired" if note.ship else "defense.recovered"), "good")]


def _thread(result: Attacking) -> str | None:
    return f"attack:{result.begun}" if result.begun else None


def _attack_blocks(result: Attacking, words: Words) -> list[Block]:
    blocks = roll_blocks(result, words, result.banked)
    if result.banked:
        terms = [(result.successes + result.banked, words("attack.rolled")), (-result.banked, words("attack.banked"))]
        blocks.append(Sum(words("attack.successes"), result.successes, terms))
    return blocks


def _bank_actions(attacker: Who, pending: str, most: int, count: int, words: Words) -> list[Action]:
    if attacker.id is None:
        return []
    actions = []
    for tens in range(most + 1):
        left = words.count("bank.left", count - tens)
        label = words.count("bank.keep", tens, left=left) if tens else words("bank.none", left=left)
        args = {"pending": pending, "bank": tens}
        actions.append(Action(label, "attack.bank", args, character=attacker.id, prompt=pending))
    return actions
