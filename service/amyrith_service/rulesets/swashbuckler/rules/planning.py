"""A hero's draft, step by step. `character.build` writes it to the sheet."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ....rules import Commands, Name, Result
from ....rules.creation import Naming, Typed, identity, matches
from ....rules.names import fold, lookup
from ..examples import SKILLS
from .creation import Bill, BuildArgs, SkillPlan, bill_of
from .model import MOST_NAMES, Attributes, Rank, Table

Step = Literal["attributes", "skills", "summary"]

USUAL_ATTRIBUTE = "Geschick"

commands = Commands()


class PlanArgs(Naming):
    """`governed_by` names the attribute that sets a skill's cost."""

    step: Step = "attributes"
    search: Typed = ""
    attributes: Attributes = {}
    skills: Annotated[dict[Name, Rank], Field(max_length=MOST_NAMES)] = {}
    governed_by: Annotated[dict[Name, Name], Field(max_length=MOST_NAMES)] = {}
    defense: Rank = 0
    defense_attribute: Name = USUAL_ATTRIBUTE


class Planned(Result):
    """`build` holds the arguments of `character.build`. `skills` are those to list."""

    stands_alone = True

    step: Step
    name: str
    build: dict[str, Any]
    bill: Bill
    skills: tuple[str, ...]


@commands.player("character.plan", query=True)
def plan(play: Table, args: PlanArgs) -> Planned:
    name = identity(play, args)["name"]
    skills = tuple(
        SkillPlan(name=skill, attribute=args.governed_by.get(skill, USUAL_ATTRIBUTE), rank=rank)
        for skill, rank in args.skills.items()
        if rank
    )
    same = {
        field: getattr(args, field) for field in ("character", "name", "attributes", "defense", "defense_attribute")
    }
    build = BuildArgs(**same, skills=skills, ask=True)
    known = {fold(each): each for each in (*SKILLS[play.state.settings.language], *(skill.name for skill in skills))}
    listed = [skill for skill in known.values() if matches(skill, args.search)]
    if fold(args.search) and not lookup(args.search, listed):
        listed.append(args.search.strip())
    arguments = build.model_dump(mode="json", exclude_defaults=True)
    return Planned(args.step, name, arguments, bill_of(build, play.options), tuple(listed))
