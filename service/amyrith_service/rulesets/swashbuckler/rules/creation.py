"""Building a hero from experience points."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from ....rules import Args, Commands, Name, Refusal, Result, Who
from ....rules.creation import Naming, identity, require_name
from ....rules.names import fold
from ....rules.ranks import require_distinct
from .attributes import ATTRIBUTES, as_stored, attribute_name, complete
from .defense import require_person
from .model import MOST_NAMES, Attributes, AttributeValue, Campaign, Fighter, Rank, Table

ATTRIBUTE_POINTS = 260
ATTRIBUTE_COST = {1: 0, 2: 10, 3: 30, 4: 70, 5: 150}
RANK_CAP = {"beginner": 3, "heroes": 5}

commands = Commands()


class SkillCostArgs(Args):
    attribute: AttributeValue
    rank: Rank


class SkillPlan(Args):
    name: Name
    attribute: Name
    rank: Rank


class Plan(Args):
    attributes: Attributes = {}
    skills: Annotated[tuple[SkillPlan, ...], Field(max_length=MOST_NAMES)] = ()
    defense: Rank = 0
    defense_attribute: Name = "Geschick"


class BuildArgs(Plan, Naming):
    """With `ask`, it is refused if the sheet has values that the plan would lower or take away."""

    ask: bool = False


class SkillCost(Result):
    attribute: int
    rank: int
    step: int
    total: int


class Purchase(Struct, frozen=True):
    """An attribute, or with `attribute` a skill. The defence has no `name`."""

    name: str | None
    value: int
    cost: int
    attribute: str | None = None


class Bill(Result, kw_only=True):
    """`carried` is what the attributes left of their points. `left` is negative if the skills cost too much."""

    who: Who | None = None
    attributes: tuple[Purchase, ...]
    skills: tuple[Purchase, ...]
    attribute_cost: int
    carried: int
    skill_points: int
    skill_cost: int
    left: int
    rank_cap: int
    valid: bool


def step_cost(attribute: int, rank: int) -> int:
    return rank * (2 if rank < attribute else 3 if rank < 2 * attribute else 4)


def total_cost(attribute: int, rank: int) -> int:
    return sum(step_cost(attribute, step) for step in range(1, rank + 1))


@commands.player("skill.cost", query=True)
def skill_cost(play: Table, args: SkillCostArgs) -> SkillCost:
    attribute, rank = args.attribute, args.rank
    return SkillCost(attribute, rank, step_cost(attribute, rank), total_cost(attribute, rank))


@commands.player("character.cost", query=True)
def character_cost(play: Table, args: Plan) -> Bill:
    return bill_of(args, play.options)


@commands.player("character.build")
def build(play: Table, args: BuildArgs) -> Bill:
    who = identity(play, args)
    require_name(who["name"])
    fighter = require_person(replace(play.find(who["id"]) or Fighter(**who), name=who["name"]), "character")
    bill = bill_of(args, play.options)
    if fault := first_fault(bill):
        raise fault
    attributes = {item.name: item.value for item in bill.attributes if item.name}
    skills = {item.name: item.value for item in bill.skills if item.name}
    if args.ask and (lost := _lost(fighter, attributes | skills, args.defense)):
        raise Refusal("conflict", "would_lose", retry={"ask": False}, name=fighter, n=lost)
    play.put(fighter := replace(fighter, attributes=attributes, skills=skills, defense=args.defense))
    # The bill is the whole sheet, which other players do not see.
    play.visibility = "blind" if play.is_gm else "gm"
    return replace(bill, who=play.who(fighter))


def _lost(fighter: Fighter, planned: dict[str, int], defense: int) -> int:
    """How many of the sheet's values the plan lowers."""
    kept = {fold(name): value for name, value in planned.items()}
    known = (*fighter.attributes.items(), *fighter.skills.items())
    return sum(value > kept.get(fold(name), 0) for name, value in known) + (fighter.defense > defense)


def first_fault(bill: Bill) -> Refusal | None:
    if bill.attribute_cost > ATTRIBUTE_POINTS:
        cost, most = bill.attribute_cost, ATTRIBUTE_POINTS
        return Refusal("invalid", "attribute_points", field="attributes", cost=cost, most=most, over=cost - most)
    for item in bill.skills:
        if item.value > bill.rank_cap:
            reason, field = ("rank_cap", "skills") if item.name else ("defense_cap", "defense")
            return Refusal("invalid", reason, field=field, name=item.name, rank=item.value, most=bill.rank_cap)
    if bill.left < 0:
        budget = {"points": bill.skill_points, "carried": bill.carried, "most": bill.skill_points + bill.carried}
        return Refusal(
            "invalid", "skill_points", field="skills", retry=None, cost=bill.skill_cost, over=-bill.left, **budget
        )
    return None


def bill_of(plan: Plan, options: Campaign) -> Bill:
    values = complete(as_stored(plan.attributes))
    if unknown := next((name for name in values if name not in ATTRIBUTES), None):
        raise Refusal("invalid", "not_of_the_six", field="attributes", name=unknown, known=", ".join(ATTRIBUTES))
    require_distinct((skill.name for skill in plan.skills), "skills")
    attributes = tuple(Purchase(name, value, ATTRIBUTE_COST[value]) for name, value in values.items())
    skills = [_purchase(skill.name, skill.rank, skill.attribute, values, "skills") for skill in plan.skills]
    if plan.defense:
        skills.append(_purchase(None, plan.defense, plan.defense_attribute, values, "defense_attribute"))
    attribute_cost, skills_cost = sum(item.cost for item in attributes), sum(item.cost for item in skills)
    carried = max(ATTRIBUTE_POINTS - attribute_cost, 0)
    bill = Bill(
        attributes=attributes,
        skills=tuple(skills),
        attribute_cost=attribute_cost,
        carried=carried,
        skill_points=options.skill_points,
        skill_cost=skills_cost,
        left=options.skill_points + carried - skills_cost,
        rank_cap=RANK_CAP[options.campaign],
        valid=True,
    )
    return replace(bill, valid=first_fault(bill) is None)


def _purchase(name: str | None, rank: int, attribute: str, values: dict[str, int], field: str) -> Purchase:
    try:
        attribute = attribute_name(attribute)
    except Refusal as refusal:
        refusal.field, refusal.retry = field, None
        raise
    return Purchase(name, rank, total_cost(values[attribute], rank), attribute)
