"""The blocks that several cards share."""

from collections.abc import Sequence

from ....cards import Action, Aside, Block, Dice, Mark, Sum, Text, Tone, Verdict, Words
from ....cards.words import number
from ....rules import Note, Who
from ..rules.checks.rolling import BASE_TARGET, target_of, worth
from ..rules.results import Breakdown, Gained, Outcome, Roll, Term, Terms, Trial, total

_MARKS: dict[int, Mark] = {-1: "botch", 0: "miss", 1: "hit", 2: "double"}
_CHOSEN = ("modifier", "bonus_dice", "maximum")
_TONES: dict[Outcome, Tone] = {
    "critical": "great",
    "success": "good",
    "failure": "bad",
    "botch": "awful",
    "impossible": "bad",
}


def _label(term: Term, words: Words) -> str:
    return term.name or words(f"term.{term.reason}")


def labelled(terms: Terms, words: Words) -> list[tuple[int, str]]:
    return [(term.value, _label(term, words)) for term in terms]


def trial_name(trial: Trial, words: Words) -> str:
    attribute = words(f"term.{trial.attribute}")
    return f"{attribute} ({trial.skill})" if trial.skill else attribute


def trial_blocks(trial: Trial, words: Words, *, leads: bool = False) -> list[Block]:
    terms = [(BASE_TARGET, words("term.base"))]
    if trial.skill:
        terms.append((trial.rank, trial.skill if trial.rank else words("check.untrained", skill=trial.skill)))
    target = Sum(words("check.target"), target_of(trial), terms + labelled(trial.modifiers, words), leads)
    if len(trial.pool) == 1:
        return [target]
    return [Sum(words("check.pool"), total(trial.pool), labelled(trial.pool, words)), target]


def dice_block(dice: Sequence[int], target: int, trial: Trial, *, fresh: bool = True) -> Dice:
    return Dice(dice, [_MARKS[worth(face, target, trial.rank > 0)] for face in dice], fresh)


def roll_blocks(roll: Roll, words: Words, *, fresh: bool = True, leads: bool = False) -> list[Block]:
    """With `leads`, a closed card too says what the dice had to show, and why."""
    blocks = trial_blocks(roll.trial, words, leads=leads)
    if roll.dice:
        blocks.append(dice_block(roll.dice, roll.target, roll.trial, fresh=fresh))
        detail = successes(roll.successes, words)
    else:
        detail = words("check.below_one" if roll.target < 1 else "check.no_dice")
    blocks.append(Verdict(words(f"outcome.{roll.outcome}"), _TONES[roll.outcome], detail))
    return blocks + hindrances([roll], words, of_target=not leads)


def name_list(characters: Sequence[Who], words: Words) -> str:
    """By the alphabet, since ids give no order that means anything."""
    return ", ".join(sorted(map(words.name, characters), key=str.casefold))


def hindrances(rolls: Sequence[Roll], words: Words, *, of_target: bool = True) -> list[Block]:
    """What made these rolls harder besides their difficulty, which a closed card would fold away with its sums."""
    named = []
    for roll in rolls:
        modifiers = roll.trial.modifiers if of_target else ()
        for key, terms in (("hindered.target", modifiers), ("hindered.pool", roll.trial.pool)):
            for term in terms:
                if term.value < 0 and term.reason not in _CHOSEN:
                    named.append(words(key, reason=_label(term, words), n=number(term.value)))
    return [Text(words("hindered.by", reasons=", ".join(dict.fromkeys(named))), "faint")] if named else []


def side_blocks(
    roll: Roll,
    words: Words,
    what: str = "",
    *,
    fresh: bool = True,
    named: bool = True,
    label: str = "",
    grouped: bool = False,
) -> list[Block]:
    """One of several rolls on a card, as one row. Who rolled what is spelt out with its sums.

    The row is followed by what hindered it, unless the roll is `grouped` with many others.
    """
    lead = ", ".join(filter(None, (words.name(roll.trial.who) if named else "", what)))
    name = trial_name(roll.trial, words)
    text = successes(roll.successes, words) if roll.dice else words("outcome.impossible")
    if roll.outcome in ("critical", "botch"):
        text = f"{words(f'outcome.{roll.outcome}')}: {text}"
    row = dice_block(roll.dice, roll.target, roll.trial, fresh=fresh)
    row.label, row.outcome = label or what or lead or roll.trial.skill or name, Text(text, _TONES[roll.outcome])
    blocks = [Aside(f"{lead}: {name}" if lead else name), *trial_blocks(roll.trial, words), row]
    return blocks if grouped else blocks + hindrances([roll], words)


def successes(count: int, words: Words) -> str:
    return words.count("check.successes", count)


def damage_blocks(amount: int, taken: int, breakdown: Breakdown, words: Words) -> list[Block]:
    blocks: list[Block] = []
    if len(breakdown.parts) > 1:
        blocks.append(Sum(words("damage.amount"), amount, labelled(breakdown.parts, words)))
    if breakdown.reductions:
        terms = [(amount, words("term.damage")), *labelled(breakdown.reductions, words)]
        blocks.append(Sum(words("damage.taken"), taken, terms))
    kind = words(f"damage.{breakdown.type}")
    if breakdown.element:
        kind = f"{kind}, {words(f'damage.{breakdown.element}')}"
    text = words("damage.verdict", n=number(taken)) if taken else words("damage.none")
    blocks.append(Verdict(text, "bad" if taken else "good", kind if amount else ""))
    if breakdown.toxicity:
        blocks.append(Text(words("toxin.added", n=breakdown.toxicity), "bad"))
    return blocks


def first_aid(notes: Sequence[Note], words: Words) -> list[Action]:
    """A button for those who have begun to die."""
    gained = [note for note in notes if isinstance(note, Gained)]
    dead = {note.who.id for note in gained if note.status == "dead"}
    dying = [note.who for note in gained if note.status == "dying" and note.who.id not in dead]
    return stabilize_buttons(dying, words)


def stabilize_buttons(dying: Sequence[Who], words: Words) -> list[Action]:
    """At most one, so that the card stays small: among several, its form asks whom."""
    choices: list[tuple[int | str, str]] = list({who.id: words.name(who) for who in dying if who.id}.items())
    if len(choices) > 1:
        label, ask = words("ui.command.stabilize"), ("healer", "target")
        return [Action(label, "stabilize", {}, ask, anyone=True, repeat=True, choices={"target": choices})]
    return [
        Action(words("care.button", name=name), "stabilize", {"target": id}, ("healer",), anyone=True, repeat=True)
        for id, name in choices
    ]


def support_buttons(rolls: Sequence[Roll], number: int | None, words: Words) -> list[Action]:
    """One for each of an event's checks that support could better."""
    return [
        Action(
            words("support.named", name=words.name(roll.trial.who)) if len(rolls) > 1 else words("support.button"),
            "support",
            {"character": roll.trial.who.id, "roll": number},
            ask=("helper",),
            anyone=True,
            repeat=True,
        )
        for roll in rolls
        if number and roll.dice and roll.trial.skill and roll.trial.who.id and roll.outcome != "critical"
    ]


def attack_title(weapon: str, maneuver: str, target: Who, words: Words) -> str:
    weapon = weapon or words("attack.unarmed")
    return words("attack.title", weapon=f"{maneuver} ({weapon})" if maneuver else weapon, target=words.name(target))


def duration(seconds: int, words: Words) -> str:
    """The two largest units."""
    parts = []
    for unit, length in (("years", 365 * 86_400), ("days", 86_400), ("hours", 3600), ("minutes", 60), ("seconds", 1)):
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(words.count(f"time.{unit}", count))
    return ", ".join(parts[:2]) or words.count("time.seconds", 0)
