"""Characters are their sheets: this system has no wounds and no statuses."""

from typing import Annotated, Any

from pydantic import Field

from ....rules import Args, Character, Commands, Name, Options, Play, Result, SheetArgs
from ....rules.ranks import require_distinct
from ....rules.saved import SavedView

Values = Annotated[dict[Name, Annotated[int, Field(ge=0, le=100)]], Field(max_length=200)]

commands = Commands()


class Hero(Character, frozen=True, kw_only=True):
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}


Table = Play[Hero, Options]


class Sheet(Args):
    attributes: Values = {}
    skills: Values = {}


class PutArgs(Sheet, SheetArgs):
    pass


class View(SavedView):
    sheet: Sheet


class RestoreArgs(Args):
    id: Name
    view: View


def view(hero: Hero) -> dict[str, Any]:
    return {"name": hero.name, "statuses": {}, "sheet": {"attributes": hero.attributes, "skills": hero.skills}}


@commands.gm("character.put")
def put(play: Table, args: PutArgs) -> Result:
    play.put(_hero(args.id, args, args))
    return Result()


@commands.gm("character.restore")
def restore(play: Table, args: RestoreArgs) -> Result:
    play.put(_hero(args.id, args.view, args.view.sheet))
    return Result()


def _hero(id: str, head: SheetArgs | SavedView, sheet: Sheet) -> Hero:
    require_distinct(sheet.attributes, "attributes")
    require_distinct(sheet.skills, "skills")
    return Hero(
        id=id, name=head.name, owners=head.owners, hidden=head.hidden, attributes=sheet.attributes, skills=sheet.skills
    )
