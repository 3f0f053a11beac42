"""Raising values, and the levels that experience brings."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from .....rules import Args, CharacterId, Commands, Name, Refusal, Result, Who
from .....rules.creation import Typed
from .....rules.ids import id_for, is_id, refuse_id, skill_with_id, unused
from .....rules.names import fold, lookup, nearly
from ..args import AmyrithPlay
from ..character.experience import is_level_due, progress
from ..character.printing import open_sheet
from ..character.put import with_sheet
from ..character.sheet import MOST_SKILLS, Sheet, Wealth
from ..gear.carrying import gain
from ..gear.wealth import added
from ..library import categories
from ..values import Attribute, Rank, Score
from .creation import HIGHEST_ATTRIBUTE, is_blank, talents_at
from .offers import Offers, Shortlist, SkillOffer, skill_offers

HIGHEST = {"attribute": HIGHEST_ATTRIBUTE, "skill": 100, "level": 1000}

commands = Commands()


class Raising(Args):
    """`attributes` and `skills` say by how much each rises. The rulebook names no `cost`."""

    character: CharacterId
    attributes: dict[Attribute, Score] = {}
    skills: Annotated[dict[Name, Rank], Field(max_length=MOST_SKILLS)] = {}
    talent: Typed = ""
    cost: Wealth = 0


class Advance(Raising):
    """`attribute` and `skill` rise by 1. `untrained` says that a skill is a new one, and neither a typo nor renamed."""

    attribute: Attribute | None = None
    skill: Name | None = None
    level: bool = False
    untrained: bool = False


class Raised(Struct, frozen=True):
    kind: Literal["attribute", "skill", "level"]
    name: str
    before: int
    after: int


class Advanced(Result):
    """`attribute`, `skill` and `value` are those of the first of `raised`."""

    who: Who
    attribute: Attribute | None
    skill: str | None
    value: int
    cost: int
    raised: tuple[Raised, ...]
    talent_due: bool


@commands.player("character.advance")
def advance(play: AmyrithPlay, args: Advance) -> Advanced:
    figure = play.own(args.character)
    sheet, raised = _raised(play, figure.sheet, args)
    if not (raised or args.talent):
        raise Refusal("invalid", "level.nothing", field="skill")
    for each in raised:
        if each.after > HIGHEST[each.kind]:
            raise Refusal("limit", "above_maximum", field=each.kind, most=HIGHEST[each.kind])
    if len(sheet.skills) > MOST_SKILLS:
        raise Refusal("limit", "gear.too_many", field="skill", name=figure, most=MOST_SKILLS)
    sheet.verify()
    figure = added(play, with_sheet(play, figure, sheet), "xp", -args.cost, "cost")
    figure = replace(figure, xp_offset=figure.xp_offset + args.cost)
    if args.talent:
        offers = Offers(play)
        if not (talent := offers.find("talent", args.talent, secrets=True)):
            raise Refusal("not_found", "library.no_entry", field="talent", name=args.talent)
        play.intend(talent=offers.lasting_name("talent", args.talent))
        figure = gain(play, figure, categories()["talent"], talent)
    play.put(figure)
    first = raised[0] if raised else Raised("level", "level", sheet.level, sheet.level)
    attribute = next((name for name in get_args(Attribute) if (first.kind, first.name) == ("attribute", name)), None)
    skill = first.name if first.kind == "skill" else None
    talent_due = args.level and sheet.level % 2 == 0 and not args.talent
    return Advanced(play.who(figure), attribute, skill, first.after, args.cost, tuple(raised), talent_due)


def _raised(play: AmyrithPlay, sheet: Sheet, args: Advance) -> tuple[Sheet, list[Raised]]:
    raised = []
    # In this order the derived attributes come last, and start from what the others have made them.
    for attribute in get_args(Attribute):
        if steps := args.attributes.get(attribute, 0) + (attribute == args.attribute):
            raised.append(Raised("attribute", attribute, sheet.base[attribute], sheet.base[attribute] + steps))
            sheet = replace(sheet, attributes=replace(sheet.attributes, **{attribute: raised[-1].after}))
    meant: dict[str, int] = {}
    has_ids = bool(sheet.skill_ids)
    for name, steps in (*args.skills.items(), *([(args.skill, 1)] if args.skill else ())):
        if steps:
            sheet, skill = _learning(play, sheet, name, args)
            rank = sheet.skills.get(skill, 0)
            key = id_for(sheet.skill_ids[skill]) if skill in sheet.skills and skill in sheet.skill_ids else skill
            meant[key] = meant.get(key, 0) + steps
            raised.append(Raised("skill", skill, rank, rank + steps))
            sheet = replace(sheet, skills=sheet.skills | {skill: rank + steps})
    if has_ids and meant:
        play.intend(skill=None, skills=meant)
    if args.level:
        raised.append(Raised("level", "level", sheet.level, sheet.level + 1))
        sheet = replace(sheet, level=sheet.level + 1)
    return sheet, raised


def _learning(play: AmyrithPlay, sheet: Sheet, name: str, args: Advance) -> tuple[Sheet, str]:
    """The sheet's spelling of the skill, and the sheet with an id for it if it is new and needs one."""
    bearer = skill_with_id(id_for(name), sheet.skills, sheet.skill_ids)
    if skill := bearer if is_id(name) else lookup(name, sheet.skills):
        return sheet, skill
    field = "skill" if name == args.skill else "skills"
    refuse_id(name, field)
    # A retraction must not find a typo in what once went through.
    meant = bearer or (None if play.command.origin else nearly(name, sheet.skills))
    if meant and not args.untrained:
        retry = {"skill": meant} if field == "skill" else {"skills": {name: 0, meant: args.skills[name]}}
        if bearer:
            raise Refusal("conflict", "level.skill_renamed", field=field, retry=retry, name=name, meant=meant)
        raise Refusal("invalid", "skill_typo", field=field, retry=retry, name=name, meant=meant)
    if not bearer:
        return sheet, name
    id = unused(id_for(name), sheet.skill_ids.values(), play.seq)
    return replace(sheet, skill_ids=sheet.skill_ids | {name: id}), name


class GrowthArgs(Raising):
    """Without `level`, it rises if it is due."""

    search: Typed = ""
    level: bool | None = None


class Growth(Result):
    """`advance` holds the arguments of `character.advance`, and `after` is the sheet that they would make."""

    who: Who
    advance: dict[str, Any]
    before: Sheet
    after: Sheet
    raised: tuple[Raised, ...]
    progress: int
    needed: int
    talents: Shortlist | None
    skills: tuple[SkillOffer, ...]
    more_skills: int


@commands.player("character.growth", query=True)
def growth(play: AmyrithPlay, args: GrowthArgs) -> Growth:
    figure, offers = play.own(args.character), Offers(play)
    before = open_sheet(play, figure)
    level = is_level_due(play, figure) if args.level is None else args.level
    held = [talent.name for talent in before.talents]
    talents = None
    if (level and before.level % 2) or len(held) < talents_at(before.level + level):
        talents = offers.shortlist("talent", [args.talent], args.search)
        talents = replace(talents, offers=tuple(each for each in talents.offers if not lookup(each.thing.name, held)))
    # The window lists a typo's likely meaning beside it, so a new skill that is chosen there is meant.
    wanted = Advance(
        character=args.character,
        attributes={name: steps for name, steps in args.attributes.items() if steps},
        skills={name: steps for name, steps in args.skills.items() if steps and fold(name)},
        talent=args.talent if talents and any(offer.chosen for offer in talents.offers) else "",
        cost=args.cost,
        level=level,
        untrained=True,
    )
    after, raised = _raised(play, before, wanted)
    return Growth(
        play.who(figure),
        wanted.model_dump(mode="json", exclude_defaults=True),
        before,
        after,
        tuple(raised),
        progress(figure),
        play.options.xp_per_level,
        talents,
        *skill_offers(offers, [*after.skills], args.search),
    )


class DueArgs(Args):
    character: CharacterId


class Due(Result):
    """`level` is the one that is due, if any."""

    who: Who
    blank: bool
    level: int | None


@commands.player("character.due", query=True)
def due(play: AmyrithPlay, args: DueArgs) -> Due:
    figure = play.own(args.character)
    return Due(play.who(figure), is_blank(figure.sheet), figure.sheet.level + 1 if is_level_due(play, figure) else None)
