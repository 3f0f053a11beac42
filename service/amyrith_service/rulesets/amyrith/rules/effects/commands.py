"""`effect.add`, `effect.remove`, and the sentence that says what an effect will do."""

from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, Character, CharacterId, Commands, Name, Refusal, Result, Who
from .....rules.library import Category, Entry, Notes, entry_id
from .....rules.names import fold, lookup, nearly
from .....rules.secrets import Secrets, is_marked
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.put import with_sheet
from ..character.sheet import CARRIERS
from ..damage.health import keep
from ..time.clock import now
from . import effects
from .model import Effect, Talent
from .notation import parse_effect

EFFECTS = Category("effect", Effect)
CATEGORIES = (EFFECTS, Category("talent", Talent, carried="talents"))

EffectLine = Annotated[str, Field(min_length=1, max_length=600)]

commands = Commands()


class AddEffect(Args):
    """A text is a name in the library, or a line such as "Segen: +2 Würfel Gew, 3 Runden".

    With `keep`, the effect goes into the library too. `untrained` says that a skill which no target has is no typo.
    """

    targets: Annotated[tuple[CharacterId, ...], Field(min_length=1, max_length=Character.most)]
    effect: Effect | EffectLine
    keep: bool = False
    untrained: bool = False


class EffectAdded(Result):
    """`targets` leaves out the dead, who take no effect."""

    effect: Effect
    targets: tuple[Who, ...]


@commands.gm("effect.add")
def add(play: AmyrithPlay, args: AddEffect) -> EffectAdded:
    effect = effect_meant(play, args.effect)
    if effect.secret:
        play.conceal()
    figures = [play.character(id, "targets") for id in dict.fromkeys(args.targets)]
    if all(figure.dead for figure in figures):
        raise Refusal("conflict", "is_dead", field="targets", name=figures[0].name)
    living = [figure for figure in figures if not figure.dead]
    if not args.untrained:
        _require_spelt(effect, living)
    for figure in living:
        keep(play, figure, effects.gain(play, figure, effect, now(play)))
    # The card says it once for all.
    play.notes = [note for note in play.notes if getattr(note, "change", None) != "gained"]
    # An entry that says the same keeps its notes.
    if args.keep and EFFECTS.get(play, effect.name) != effect:
        known = play.item(Entry, entry_id(EFFECTS.id, effect.name))
        play.put(EFFECTS.successor(play, EFFECTS.data_of(effect), known, EFFECTS.ids(play)))
    return EffectAdded(effect, tuple(play.who(figure) for figure in living))


def _require_spelt(effect: Effect, figures: list[Figure]) -> None:
    """A change for a misspelt skill would never apply, and nobody would notice."""
    for name in (change.skill for change in effect.changes if change.skill):
        skills = [skill for figure in figures for skill in figure.sheet.skills]
        if not lookup(name, skills) and (meant := nearly(name, skills)):
            retry = {"untrained": True}
            raise Refusal("invalid", "effect.skill_typo", field="effect", retry=retry, name=name, meant=meant)


class RemoveEffect(Args):
    """An open effect, else a secret one or a secret talent. With `carrier`, a secret effect of that thing or spell."""

    character: CharacterId
    name: Name
    carrier: Name | None = None
    secret: bool = False


class EffectRemoved(Result):
    who: Who
    name: str
    carrier: str | None = None


@commands.gm("effect.remove")
def remove(play: AmyrithPlay, args: RemoveEffect) -> EffectRemoved:
    figure = play.character(args.character)
    if args.carrier:
        return _lift(play, figure, args.carrier, args.name)
    kinds = (True,) if args.secret else (False, True)
    running = next(filter(None, (effects.find(figure, args.name, secret) for secret in kinds)), None)
    if running is None:
        if any(talent.secret and fold(talent.name) == fold(args.name) for talent in figure.sheet.talents):
            return _lift(play, figure, None, args.name)
        known = [each.effect.name for each in figure.effects if not each.effect.secret]
        meant = nearly(args.name, known)
        retry = {"name": meant} if meant else None
        raise Refusal("not_found", "effect.not_running", field="name", retry=retry, name=args.name, who=figure)
    if running.effect.secret:
        play.conceal()
    keep(play, figure, effects.end(play, figure, running, now(play)))
    return EffectRemoved(play.who(figure), running.effect.name)


def _lift(play: AmyrithPlay, figure: Figure, carrier: str | None, name: str) -> EffectRemoved:
    """Take a secret effect off its carrier, or a secret talent off the sheet."""
    sheet, lifting = figure.sheet, Secrets(marked=lambda part: is_marked(part) and fold(part.name) == fold(name))
    if carrier is None:
        sheet = replace(sheet, talents=lifting.without(sheet.talents))
    for field in CARRIERS if carrier else ():
        things = (
            lifting.without(each) if fold(each.name) == fold(carrier or "") else each for each in getattr(sheet, field)
        )
        sheet = replace(sheet, **{field: tuple(things)})
    if sheet == figure.sheet:
        raise Refusal("not_found", "effect.not_running", field="name", name=name, who=carrier)
    play.conceal()
    play.put(with_sheet(play, figure, sheet))
    return EffectRemoved(play.who(figure), name, carrier or figure.name)


class Draft(Effect, frozen=True):
    """As the library's form has it."""

    notes: Notes = ""


class ExplainArgs(Args):
    effect: Draft | EffectLine | None = None
    talent: Talent | None = None


class EffectExplained(Result):
    effect: Effect
    innate: bool


@commands.player("effect.explain", query=True)
def explain(play: AmyrithPlay, args: ExplainArgs) -> EffectExplained:
    given = args.talent.effect if args.talent else args.effect
    if given is None:
        raise Refusal("invalid", "missing", field="effect")
    return EffectExplained(effect_meant(play, given), innate=args.talent is not None)


def effect_meant(play: AmyrithPlay, given: Effect | str) -> Effect:
    if isinstance(given, Effect):
        return given
    try:
        return EFFECTS.find(play, given, "effect")
    except Refusal as unknown:
        if ":" not in given:
            if unknown.reason == "library.no_entry" and any(char.isdigit() for char in given):
                raise Refusal("not_found", "effect.no_colon", field="effect", text=given) from None
            raise
    return parse_effect(given)
