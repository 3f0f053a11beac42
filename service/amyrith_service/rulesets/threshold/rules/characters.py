"""Characters are their sheets: this system has no wounds and no statuses."""

from typing import Annotated, Any

from pydantic import Field

from ....rules import Args, Character, Commands, Name, Options, Play, Result, SheetArgs
from ....rules.ids import SkillIds
from ....rules.ranks import require_distinct
from ....rules.saved import SHOWN_ANYWAY, VERSION, SavedState, SavedView
from ....rules.schema import from_args, with_fields

Values = Annotated[dict[Name, Annotated[int, Field(ge=0, le=100)]], Field(max_length=200)]

commands = Commands()


class Hero(Character, frozen=True, kw_only=True):
    attributes: Values = {}
    skills: Values = {}
    skill_ids: SkillIds = {}


Table = Play[Hero, Options]


@with_fields(Hero, without=SHOWN_ANYWAY)
class Sheet(Args):
    pass


class PutArgs(Sheet, SheetArgs):
    pass


class View(SavedView):
    sheet: Sheet
    saved: SavedState | None = None


class RestoreArgs(Args):
    id: Name
    view: View


def view(hero: Hero) -> dict[str, Any]:
    sheet = {name: getattr(hero, name) for name in Sheet.model_fields if name != "skill_ids" or hero.skill_ids}
    return {"name": hero.name, "statuses": {}, "sheet": sheet, "saved": {"version": VERSION}}


@commands.gm("character.put")
def put(play: Table, args: PutArgs) -> Result:
    play.put(checked(from_args(Hero, args)))
    return Result()


@commands.gm("character.restore")
def restore(play: Table, args: RestoreArgs) -> Result:
    play.put(checked(from_args(Hero, args.view, id=args.id, **vars(args.view.sheet))))
    return Result()


def checked(hero: Hero) -> Hero:
    require_distinct(hero.attributes, "attributes")
    require_distinct(hero.skills, "skills")
    return hero
