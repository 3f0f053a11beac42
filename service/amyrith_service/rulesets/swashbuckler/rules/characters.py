"""Sheets, views, and the values that a GM sets directly."""

from typing import Annotated, Any, Literal

from msgspec.structs import asdict, replace
from pydantic import Field

from ....rules import Args, CharacterId, Commands, Name, Note, Refusal, Result, SheetArgs, Who
from ....rules.ranks import changed_value, require_distinct
from ....rules.saved import BY_VERSION, CURRENT, FIRST, SHOWN_ANYWAY, VERSION, SavedState, SavedView
from ....rules.schema import from_args, with_fields
from .attributes import as_stored, complete
from .defense import change_defense, require_person
from .model import MOST, MOST_NAMES, SHEET, STATE, Fighter, Guard, Table

Signed = Annotated[int, Field(ge=-MOST, le=MOST)]

commands = Commands()


@with_fields(Fighter, without=(*SHOWN_ANYWAY, *STATE))
class Sheet(Args):
    pass


class PutArgs(Sheet, SheetArgs):
    pass


@with_fields(Fighter, without=(*SHOWN_ANYWAY, *SHEET))
class State(SavedState):
    pass


class View(SavedView):
    sheet: Sheet
    saved: State

    def state(self) -> dict[str, Any]:
        return {name: getattr(self.saved, name) for name in STATE}


@with_fields(Fighter, without=(*SHOWN_ANYWAY, *SHEET, "defeated"))
class FirstView(SavedView):
    """Version 1 has no `saved`, and shows its state under the stored names."""

    sheet: Sheet
    statuses: Annotated[dict[Name, Any], Field(max_length=MOST_NAMES)] = {}

    def state(self) -> dict[str, Any]:
        return {name: value for name, value in self if name in STATE} | {"defeated": "defeated" in self.statuses}


class RestoreArgs(Args):
    id: Name
    view: Annotated[Annotated[View, CURRENT] | Annotated[FirstView, FIRST], BY_VERSION]


class SetArgs(Args):
    """With `relative`, each value is added, as far as its bounds allow."""

    character: CharacterId
    defense: Signed | None = None
    drama: Signed | None = None
    pool: Signed | None = None
    relative: bool = False


class ClearStatusArgs(Args):
    character: CharacterId
    status: Literal["shaken", "defeated"]


class SetStatusArgs(ClearStatusArgs):
    value: Annotated[int, Field(ge=1, le=MOST)] = 1


class Adjusted(Result):
    who: Who


class StockSet(Note, frozen=True, tag="stock"):
    audience = "owners"

    stock: Literal["drama", "pool"]
    before: int
    after: int


def view(fighter: Fighter) -> dict[str, Any]:
    sheet = {name: value for name in SHEET if (value := getattr(fighter, name)) is not None}
    if not fighter.skill_ids:
        del sheet["skill_ids"]
    statuses: dict[str, dict[str, int]] = {}
    if fighter.shaken_by:
        statuses["shaken"] = {"value": fighter.shaken_by, "rounds": 1}
    if fighter.defeated:
        statuses["defeated"] = {}
    if fighter.disabled:
        statuses["disabled"] = {}
    shown = {
        "name": fighter.name,
        "statuses": statuses,
        "sheet": sheet,
        "defense": {"value": fighter.defense_left, "max": fighter.defense},
        "guard": asdict(fighter.guard),
        "saved": {"version": VERSION} | {name: getattr(fighter, name) for name in STATE},
    }
    stocks = {"drama": fighter.drama, "pool": fighter.pool, "scratches": fighter.scratches, "seen": list(fighter.seen)}
    if fighter.ship is None:
        return shown | stocks | {"attributes": complete(fighter.attributes)}
    # A ship has no use for these, so its sheet shows them only if they were given.
    return shown | {name: stock for name, stock in stocks.items() if stock}


@commands.gm("character.put")
def put(play: Table, args: PutArgs) -> Result:
    known = play.find(args.id) or Fighter(id=args.id, name=args.name)
    play.put(checked(replace(known, **vars(args))))
    return Result()


@commands.gm("character.restore")
def restore(play: Table, args: RestoreArgs) -> Result:
    view = args.view
    play.put(checked(from_args(Fighter, view, id=args.id, **vars(view.sheet), **view.state())))
    return Result()


@commands.gm("character.set")
def set_values(play: Table, args: SetArgs) -> Adjusted:
    fighter = play.character(args.character)
    if args.defense is not None:
        left = changed_value("defense", args.defense, fighter.defense_left, fighter.defense, relative=args.relative)
        if left != fighter.defense_left:
            fighter = change_defense(play, fighter, _with_defense(fighter, left))
    for stock in ("drama", "pool"):
        given, before = getattr(args, stock), getattr(fighter, stock)
        if given is not None and (after := changed_value(stock, given, before, MOST, relative=args.relative)) != before:
            play.note(StockSet(stock, before, after, who=play.who(fighter)))
            play.put(fighter := replace(fighter, **{stock: after}))
    return Adjusted(play.who(fighter))


@commands.gm("status.set")
def set_status(play: Table, args: SetStatusArgs) -> Adjusted:
    fighter = require_person(play.character(args.character), "character")
    return _switch(play, fighter, args.status, args.value)


@commands.gm("status.clear")
def clear_status(play: Table, args: ClearStatusArgs) -> Adjusted:
    return _switch(play, play.character(args.character), args.status, 0)


def _switch(play: Table, fighter: Fighter, status: str, value: int) -> Adjusted:
    if status == "defeated":
        play.put(replace(fighter, defeated=value > 0))
    elif (guard := Guard(fighter.guard.pressure, shaken=value)) != fighter.guard:
        change_defense(play, fighter, replace(fighter, guard=guard))
    return Adjusted(play.who(fighter))


def checked(fighter: Fighter) -> Fighter:
    require_distinct(fighter.skills, "skills")
    require_distinct(fighter.maneuvers, "maneuvers")
    return replace(fighter, attributes=as_stored(fighter.attributes))


def _with_defense(fighter: Fighter, value: int) -> Fighter:
    """The bar shows `value` afterwards. Points lost to shots stay as far as they fit, and come back as usual."""
    if value > fighter.defense:
        raise Refusal("invalid", "above_defense", field="defense", name=fighter, most=fighter.defense)
    missing = fighter.defense - value
    shaken = min(fighter.guard.shaken, missing)
    fading = min(fighter.guard.fading, missing - shaken)
    guard = Guard(missing - shaken - fading, shaken, fading)
    return replace(fighter, guard=guard, defeated=fighter.defeated and value == 0)
