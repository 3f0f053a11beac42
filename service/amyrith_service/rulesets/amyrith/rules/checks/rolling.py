"""From a character and a check to dice, a target and an outcome."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import convert

from .....rules import Refusal
from ..args import AmyrithPlay, Side
from ..character.attributes import attribute_terms, explain
from ..character.changes import OF_ROLLS, RollKind
from ..character.model import Figure
from ..character.modifiers import disclose, for_roll, modifiers, on, terms_on
from ..character.sheet import DERIVED
from ..character.skills import RESILIENCE, Skill, checked_skill, listed, reflex_skill
from ..notation import Notation, parse_check
from ..results import Outcome, Roll, Term, Terms, Trial, total
from ..values import LARGEST_POOL, Attribute, Value
from .scene import Scene

SIDES = 12
BASE_TARGET = 4
# With the option of that name, for more than one third and two thirds of the LP lost.
SEVERE_WOUNDS = (-2, -4)

Use = Literal["check", "melee", "ranged", "dodge", "parry", "fall", "spell"]
Winner = Literal["a", "b"] | None

_ROLL_KINDS: dict[Use, RollKind] = {
    "check": "check",
    "fall": "check",
    "melee": "attack",
    "ranged": "attack",
    "dodge": "defense",
    "parry": "defense",
    "spell": "spell",
}


class Situation(Value, frozen=True):
    """What a command says about one roll. `ignore_sight` leaves weather and light out, as for listening."""

    modifier: int = 0
    bonus_dice: int = 0
    ignore_sight: bool = False


USUAL = Situation()


def situation(args: object) -> Situation:
    return convert(args, Situation, from_attributes=True)


def prepare(
    play: AmyrithPlay,
    figure: Figure,
    attribute: Attribute,
    skill: Skill,
    given: Situation = USUAL,
    terms: Terms = (),
    use: Use = "check",
    dice: Terms = (),
) -> Trial:
    """`terms` go to the target and `dice` to the pool, besides the character's own modifiers."""
    terms = (Term("modifier", given.modifier), *terms, *_circumstances(play, figure, attribute, use, given))
    dice = (Term("bonus_dice", given.bonus_dice), *dice)
    if found := modifiers(figure):
        found = for_roll(found, attribute, skill[0], _ROLL_KINDS[use])
        terms += terms_on(found, "target")
        dice += terms_on(found, "dice")
        disclose(play, figure, on(found, *OF_ROLLS, attribute, *DERIVED.get(attribute, ())))
    pool = (*attribute_terms(figure.sheet, attribute, found), *[term for term in dice if term.value])
    if total(pool) > LARGEST_POOL:
        pool += (Term("maximum", LARGEST_POOL - total(pool)),)
    terms = tuple([term for term in terms if term.value])
    return Trial(play.who(figure), attribute, *skill, pool, terms, given.ignore_sight)


def prepare_written(
    play: AmyrithPlay,
    figure: Figure,
    text: str,
    given: Situation = USUAL,
    *,
    untrained: bool,
    use: Use = "check",
    field: str = "check",
    retry: Callable[[str], dict[str, Any]] = lambda text: {"check": text},
) -> Trial:
    """Prepare a check from its text. `retry` turns a corrected text into the command's arguments."""
    try:
        notation = parse_check(text)
        skill = _written_skill(figure, notation, untrained)
    except Refusal as refusal:
        refusal.field = field
        refusal.retry = refusal.retry and retry(refusal.retry["check"])
        raise
    attribute, *others = notation.attributes
    if others:
        attribute = max(notation.attributes, key=lambda option: total(explain(figure, option)))
    given = Situation(given.modifier + notation.modifier, given.bonus_dice + notation.dice, given.ignore_sight)
    return prepare(play, figure, attribute, skill, given, use=use)


def prepare_reflex(play: AmyrithPlay, figure: Figure, text: str, given: Situation = USUAL) -> Trial:
    """A readable check that cannot stop to ask, so a near miss on the sheet counts."""
    try:
        return prepare_written(play, figure, text, given, untrained=False)
    except Refusal as typo:
        return prepare_written(play, figure, (typo.retry or {}).get("check", text), given, untrained=True)


def prepare_side(play: AmyrithPlay, figure: Figure, side: Side, name: str, untrained: bool) -> Trial:
    return prepare_written(
        play,
        figure,
        side.check,
        situation(side),
        untrained=untrained or side.untrained,
        field=f"{name}.check",
        retry=lambda text: {name: side.model_dump(exclude_defaults=True) | {"check": text}},
    )


def target_of(trial: Trial) -> int:
    return BASE_TARGET + trial.rank + total(trial.modifiers)


def pool_of(trial: Trial) -> int:
    """How many dice are rolled: none for an impossible check."""
    return max(total(trial.pool), 0) if target_of(trial) >= 1 else 0


def roll(play: AmyrithPlay, figure: Figure, trial: Trial, purpose: str = "check", *, secret: bool = False) -> Roll:
    count = pool_of(trial)
    return judge(trial, play.roll(count, figure, purpose, secret=secret) if count else ())


def save(
    play: AmyrithPlay, figure: Figure, against: str, attribute: Attribute, *terms: Term, secret: bool = False
) -> Roll:
    trial = prepare(play, figure, attribute, reflex_skill(figure.sheet, RESILIENCE), terms=terms)
    return roll(play, figure, trial, f"save.{against}", secret=secret)


def worth(face: int, target: int, trained: bool) -> int:
    """The successes that one die adds."""
    if face == SIDES:
        return -1
    return 0 if face > target else 2 if face == 1 and trained else 1


def judge(trial: Trial, dice: tuple[int, ...]) -> Roll:
    target = target_of(trial)
    worths = [worth(face, target, trial.rank > 0) for face in dice]
    net = sum(worths)
    outcome: Outcome
    if not dice:
        outcome = "impossible"
    elif len(dice) > 1 and max(dice) == 1:
        outcome = "critical"
    elif net > 0:
        outcome = "success"
    else:
        outcome = "botch" if net < 0 and max(worths) <= 0 else "failure"
    return Roll(dice, target, net, outcome, trial)


def contest(a: Roll, b: Roll | None) -> tuple[Winner, int]:
    """The winner and the margin. A side that does not roll scores 0."""
    difference = a.score - (b.score if b else 0)
    leader = a if difference > 0 else b
    if difference == 0 or (leader and leader.outcome in ("botch", "impossible")):
        return None, abs(difference)
    return "a" if difference > 0 else "b", abs(difference)


def _written_skill(figure: Figure, notation: Notation, untrained: bool) -> Skill:
    name = notation.skill
    if name is None:
        return None, 0
    if notation.compound and (found := listed(figure.sheet, name) or listed(figure.sheet, name.rstrip("sS"))):
        return found
    try:
        return checked_skill(figure.sheet, name, untrained)
    except Refusal as typo:
        if "meant" in typo.values:
            typo.retry = {"check": notation.written(name.replace(str(typo.values["name"]), str(typo.values["meant"])))}
        raise


def _circumstances(play: AmyrithPlay, figure: Figure, attribute: Attribute, use: Use, given: Situation) -> list[Term]:
    """What hinders a roll by the scene, the table's options and the kind of deed."""
    sheet = figure.sheet
    scene = play.item(Scene)
    terms = []
    strained = attribute == "gew" or (attribute == "aus" and scene is not None and scene.extreme)
    if use in ("dodge", "fall") or (use == "check" and strained):
        terms.append(Term("encumbrance", -sheet.encumbrance))
    if scene and not given.ignore_sight and (attribute == "wah" or use == "ranged"):
        terms.append(scene.sight(sheet))
    if play.options.severe_wounds:
        lost, endurance = sheet.max_lp - figure.lp, sheet.attributes.aus
        light, heavy = SEVERE_WOUNDS
        terms.append(Term("wounds", heavy if lost > 2 * endurance else light if lost > endurance else 0))
    return terms
