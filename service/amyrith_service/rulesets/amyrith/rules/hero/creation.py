"""Making a hero: `character.plan` shows a draft step by step, and `character.create` writes it to the sheet."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from .....rules import Commands, Name, Refusal, Result, Who
from .....rules.creation import Naming, Typed, identity, require_name
from .....rules.names import fold, lookup
from .....rules.secrets import is_marked
from ..args import AmyrithPlay
from ..character.attributes import current
from ..character.model import Figure
from ..character.printing import open_sheet, rested
from ..character.put import with_sheet
from ..character.sheet import DERIVED, MOST_SKILLS, Attributes, Sheet
from ..character.skills import skill_of
from ..checks.odds import odds_of
from ..checks.rolling import Situation, pool_of, prepare, target_of
from ..gear.piles import put_into
from ..library import CREATURES
from ..values import Attribute, Rank, Score
from .offers import Offers, Shortlist, SkillOffer, Species, skill_offers

Step = Literal["species", "attributes", "skills", "talents", "gear", "spells", "summary"]
Bought = Literal["aus", "gew", "koer", "fin", "int", "wah", "cha", "bil"]
Names = Annotated[tuple[Name, ...], Field(max_length=50)]
Ticked = Annotated[dict[Name, bool], Field(max_length=200)]

HIGHEST_ATTRIBUTE = 30
# By their field in the arguments and on the sheet.
CHOSEN = {"talents": "talent", "weapons": "weapon", "armor": "armor", "items": "item", "spells": "spell"}
_LISTED: dict[Step, tuple[str, ...]] = {
    "talents": ("talents",),
    "gear": ("weapons", "armor", "items"),
    "spells": ("spells",),
}

commands = Commands()


class Values(Naming):
    """`attributes` are without the species' changes."""

    species: Typed = ""
    attributes: dict[Bought, Annotated[Score, Field(ge=1)]] = {}
    skills: Annotated[dict[Name, Rank], Field(max_length=MOST_SKILLS)] = {}


class CreateArgs(Values):
    """With `overwrite`, the GM replaces the attributes and skills of a hero who has some."""

    talents: Names = ()
    weapons: Names = ()
    armor: Names = ()
    items: Names = ()
    spells: Names = ()
    overwrite: bool = False


class PlanArgs(Values):
    step: Step = "species"
    search: Typed = ""
    talents: Ticked = {}
    weapons: Ticked = {}
    armor: Ticked = {}
    items: Ticked = {}
    spells: Ticked = {}


class Budget(Struct, frozen=True):
    id: Literal["attributes", "skills", "talents"]
    spent: int
    most: int


class Account(Struct, frozen=True):
    """`above_cap` are the attributes that were bought higher than `cap`, and `worth` is the gear's price."""

    sheet: Sheet
    budgets: tuple[Budget, ...]
    cap: int
    above_cap: dict[Bought, int]
    worth: int


class Created(Result):
    who: Who
    account: Account


class TypicalRoll(Struct, frozen=True):
    attribute: Attribute
    skill: str | None
    pool: int
    target: int
    success: float


class Planned(Result):
    """`create` holds the arguments of `character.create`, less what the library has lost since: that is `gone`."""

    stands_alone = True

    step: Step
    name: str
    create: dict[str, Any]
    gone: tuple[str, ...]
    account: Account
    attributes: dict[Attribute, int]
    roll: TypicalRoll
    lists: tuple[Shortlist, ...]
    skills: tuple[SkillOffer, ...]
    more_skills: int
    overwrites: bool


def is_blank(sheet: Sheet) -> bool:
    return not sheet.skills and max(sheet.base.values()) <= 1


def talents_at(level: int) -> int:
    """Level 1 and each even level bring one."""
    return 1 + level // 2


@commands.player("character.create")
def create(play: AmyrithPlay, args: CreateArgs) -> Created:
    known, who = _start(play, args)
    require_name(who["name"])
    if known and not is_blank(known.sheet) and not (args.overwrite and play.is_gm):
        raise Refusal("conflict", "creation.overwrites", retry={"overwrite": True}, name=known)
    offers = Offers(play)
    for field, name in _missing(offers, args):
        raise Refusal("not_found", "library.no_entry", field=field, name=name)
    play.intend(**_by_ids(offers, args))
    sheet = _built(play, offers, args, known.sheet if known else _empty_sheet(), secrets=True)
    for field in CHOSEN:
        if len(getattr(sheet, field)) > (most := CREATURES.json_schema["properties"][field]["maxItems"]):
            raise Refusal("limit", "too_many_items", field=field, most=most)
    sheet.verify()
    if known:
        figure = with_sheet(play, replace(known, name=who["name"]), sheet)
    else:
        figure = Figure(**who, sheet=sheet, tp=sheet.max_tp, lp=sheet.max_lp)
    play.put(figure)
    # The card shows the sheet, which other players do not see.
    play.visibility = "gm"
    return Created(play.who(figure), _account(play, offers, args, open_sheet(play, figure)))


@commands.player("character.plan", query=True)
def plan(play: AmyrithPlay, args: PlanArgs) -> Planned:
    known, who = _start(play, args)
    offers = Offers(play)
    ticked = {field: tuple(name for name, on in getattr(args, field).items() if on) for field in CHOSEN}
    skills = {name: rank for name, rank in args.skills.items() if rank and fold(name)}
    wanted = CreateArgs().model_copy(update={name: getattr(args, name) for name in Values.model_fields} | ticked)
    gone = tuple(name for _, name in _missing(offers, wanted))
    kept = {field: tuple(name for name in names if name not in gone) for field, names in ticked.items()}
    species = "" if args.species in gone else args.species
    wanted = wanted.model_copy(update={**kept, "skills": skills, "species": species})
    sheet = _built(play, offers, wanted, open_sheet(play, known) if known else _empty_sheet(), secrets=False)
    figure = rested(known or Figure(**who, sheet=sheet, tp=0, lp=0), sheet)
    lists = [offers.shortlist(CHOSEN[field], [*kept[field]], args.search) for field in _LISTED.get(args.step, ())]
    if args.step == "species":
        lists.append(offers.shortlist("species", [species], ""))
    return Planned(
        args.step,
        who["name"],
        wanted.model_dump(mode="json", exclude_defaults=True),
        gone,
        _account(play, offers, wanted, sheet),
        current(figure),
        _typical_roll(play, offers, figure),
        tuple(lists),
        *(skill_offers(offers, [*skills], args.search) if args.step == "skills" else ((), 0)),
        overwrites=known is not None and not is_blank(known.sheet),
    )


def _start(play: AmyrithPlay, args: Naming) -> tuple[Figure | None, dict[str, Any]]:
    who = identity(play, args)
    known = play.find(who["id"])
    if known and not play.is_gm and not is_blank(known.sheet):
        raise Refusal("conflict", "creation.done", name=known)
    return known, who


def _empty_sheet() -> Sheet:
    return Sheet(1, Attributes(1, 1, 1, 1, 1, 1, 1, 1), {}, (), (), auto_defense="unowned", auto_next="always")


def _missing(offers: Offers, args: CreateArgs) -> Iterator[tuple[str, str]]:
    """Each name that is not on offer, after its field."""
    if args.species and not offers.find("species", args.species):
        yield "species", args.species
    for field, category in CHOSEN.items():
        yield from ((field, name) for name in getattr(args, field) if not offers.find(category, name))


def _by_ids(offers: Offers, args: CreateArgs) -> dict[str, Any]:
    """The choices that name a renamed entry, in a form that finds it if the renaming is taken back."""
    ids: dict[str, Any] = {"species": offers.lasting_name("species", args.species)}
    for field, category in CHOSEN.items():
        ids[field] = tuple(offers.lasting_name(category, name) for name in getattr(args, field))
    return {field: value for field, value in ids.items() if value != getattr(args, field)}


def _built(play: AmyrithPlay, offers: Offers, args: CreateArgs, sheet: Sheet, *, secrets: bool) -> Sheet:
    """The sheet keeps what it carries, and gets nothing twice."""
    species: Species = offers.find("species", args.species, secrets=secrets) or Species("")
    bought = Attributes(**{name: args.attributes.get(name, 1) for name in get_args(Bought)})
    sheet = replace(sheet, attributes=bought)
    # The derived ones come last, since they follow from the others.
    for name, change in sorted(species.attributes.items(), key=lambda pair: pair[0] in DERIVED):
        value = min(max(sheet.base[name] + change, 1), HIGHEST_ATTRIBUTE)
        sheet = replace(sheet, attributes=replace(sheet.attributes, **{name: value})) if change else sheet
    carried = {}
    for field, category in CHOSEN.items():
        things = getattr(sheet, field)
        chosen = (offers.find(category, name, secrets=secrets) for name in getattr(args, field))
        for thing in (*getattr(species, field, ()), *chosen):
            if not lookup(thing.name, [held.name for held in things if is_marked(held) == is_marked(thing)]):
                things, _ = put_into(things, thing, play.seq)
        carried[field] = things
    skills = {name: rank for name, rank in args.skills.items() if rank}
    return replace(
        sheet,
        **carried,
        skills=skills,
        skill_ids={},
        species=species.name or sheet.species,
        dark_vision=sheet.dark_vision or species.dark_vision,
        social=sheet.social or species.social,
    )


def _account(play: AmyrithPlay, offers: Offers, args: CreateArgs, sheet: Sheet) -> Account:
    """Each attribute starts at 1. A point raises an attribute or a skill by 1."""
    options = play.options
    budgets = (
        Budget("attributes", sum(value - 1 for value in args.attributes.values()), options.attribute_points),
        Budget("skills", sum(args.skills.values()), options.skill_points),
        Budget("talents", len(args.talents), talents_at(sheet.level)),
    )
    above = {name: value for name, value in args.attributes.items() if value > options.attribute_cap}
    gear = [offers.find(CHOSEN[field], name) for field in _LISTED["gear"] for name in getattr(args, field)]
    worth = sum((thing.price or 0) * getattr(thing, "count", 1) for thing in gear)
    return Account(sheet, budgets, options.attribute_cap, above, worth)


def _typical_roll(play: AmyrithPlay, offers: Offers, figure: Figure) -> TypicalRoll:
    """With the best skill; without one, with the best attribute."""
    sheet = figure.sheet
    best = max(sheet.skills, key=sheet.skills.__getitem__, default=None)
    usual = next((skill.attribute for skill in offers.skills() if best and fold(skill.name) == fold(best)), None)
    attribute = usual or max(get_args(Bought), key=sheet.base.__getitem__)
    skill = skill_of(sheet, best) if best else (None, 0)
    trial = prepare(play.scratch(play.dice), figure, attribute, skill, Situation(ignore_sight=True))
    return TypicalRoll(attribute, best, pool_of(trial), target_of(trial), odds_of(trial).success)
