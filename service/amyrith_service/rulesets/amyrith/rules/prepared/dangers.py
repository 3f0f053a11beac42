"""`danger`: damage, a fall, a poison or an effect, for all its targets or for those who fail a check."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Refusal, Result, Who
from .....rules.ids import row_id
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.skills import reflex_skill
from ..checks.commands import Member
from ..checks.rolling import prepare_reflex, roll
from ..damage.blows import DamageArgs, Damaged, FallArgs, damage, fall
from ..damage.health import keep, sum_up
from ..effects import effects
from ..effects.commands import EFFECTS, effect_meant
from ..library import POISONS
from ..notation import parse_check
from ..refusals import unable
from ..time.clock import now
from ..toxins.commands import PoisonArgs, Poisoned, poison
from .danger_notation import Consequence, damage_args, fall_args, parse_danger, written

MOST_TARGETS = 100

Harm = Callable[[Figure], Damaged | Poisoned | None]

commands = Commands()


class DangerArgs(Args):
    targets: Annotated[tuple[CharacterId, ...], Field(min_length=1, max_length=MOST_TARGETS)]
    text: Annotated[str, Field(min_length=1, max_length=1000)]


class DangerIntended(DangerArgs):
    """Its text has the ids of the library's entries, which may be longer than their names."""

    text: str


class DangerSprung(Result):
    """`checks` is empty if the danger has none, and an effect shows in the notes alone."""

    targets: tuple[Who, ...]
    checks: tuple[Member, ...]
    harms: tuple[Damaged | Poisoned, ...]


@commands.gm("danger")
def danger(play: AmyrithPlay, args: DangerArgs) -> DangerSprung:
    """The dead are left out, and whoever cannot act fails the check."""
    figures = [play.character(id, "targets") for id in dict.fromkeys(args.targets)]
    living = [figure for figure in figures if not figure.dead]
    if not living:
        raise Refusal("conflict", "is_dead", field="targets", name=figures[0])
    try:
        return _spring(play, args, living)
    except Refusal as refusal:
        refusal.field, refusal.retry = "text", _retry(refusal, args.text)
        raise


@commands.again("danger")
def danger_again(play: AmyrithPlay, args: DangerIntended) -> DangerSprung:
    return danger(play, args)


def _spring(play: AmyrithPlay, args: DangerArgs, figures: list[Figure]) -> DangerSprung:
    check, consequences = parse_danger(args.text)
    if check:
        parse_check(check)
    harms = [_harm(play, each) for each in consequences]
    if not check and all(_is_secret_effect(play, each) for each in consequences):
        play.conceal()
    checks = [_checked(play, figure, check) for figure in figures] if check else []
    spared = {member.who.id for member in checks if member.check and member.check.passed}
    results = []
    for id in (figure.id for figure in figures if figure.id not in spared):
        for harm in harms:
            if not (figure := play.character(id)).dead and (result := harm(figure)):
                results.append(result)
    sum_up(play)
    # This replaces what the parts have noted, which is about arguments that this command does not have.
    play.intention = {"text": written(check, [_by_id(play, each) for each in consequences])}
    return DangerSprung(tuple(map(play.who, figures)), tuple(checks), tuple(results))


def _checked(play: AmyrithPlay, figure: Figure, check: str) -> Member:
    trial = prepare_reflex(play, figure, check)
    return Member(trial.who, None if unable(figure) else roll(play, figure, trial))


def _harm(play: AmyrithPlay, consequence: Consequence) -> Harm:
    """It is read before anyone rolls, so that a mistake shows even if all are spared."""
    text = consequence.text
    match consequence.kind:
        case "damage":
            blow = damage_args(text)
            return lambda figure: damage(play, DamageArgs(target=figure.id, **blow))
        case "fall":
            drop = fall_args(text)
            return lambda figure: _fall(play, figure, **drop)
        case "poison" if text.isdecimal() and len(text) <= 3:
            return lambda figure: poison(play, PoisonArgs(target=figure.id, toxicity=int(text)))
        case "poison":
            name = POISONS.entry(play, text).name
            return lambda figure: poison(play, PoisonArgs(target=figure.id, name=name))
        case "effect":
            effect = effect_meant(play, text)
            return lambda figure: keep(play, figure, effects.gain(play, figure, effect, now(play)))


def _fall(play: AmyrithPlay, figure: Figure, skill: str | None = None, **drop: Any) -> Damaged:
    """As for the check, a skill that is nearly on the sheet counts."""
    skill = skill and reflex_skill(figure.sheet, (skill,))[0]
    return fall(play, FallArgs(character=figure.id, skill=skill, untrained=True, **drop))


def _is_secret_effect(play: AmyrithPlay, consequence: Consequence) -> bool:
    return consequence.kind == "effect" and effect_meant(play, consequence.text).secret


def _by_id(play: AmyrithPlay, consequence: Consequence) -> Consequence:
    category = POISONS if consequence.kind == "poison" else EFFECTS if consequence.kind == "effect" else None
    entry = category and not consequence.text.isdecimal() and category.lookup(play, consequence.text)
    return replace(consequence, text=row_id(entry.data)) if entry else consequence


def _retry(refusal: Refusal, text: str) -> dict[str, Any] | None:
    """The correction of a misspelt name, made in the whole text."""
    wrong, meant = refusal.values.get("name"), refusal.values.get("meant")
    return {"text": text.replace(str(wrong), str(meant), 1)} if meant and str(wrong) in text else None
