"""Sheets, views, and the values that a GM sets directly."""

from typing import Annotated, Any, Literal

from msgspec.structs import asdict, replace
from pydantic import Field

from ....rules import Args, CharacterId, Commands, Name, Note, Refusal, Result, SheetArgs, Who
from ....rules.ranks import require_distinct
from ....rules.saved import SavedView
from .attributes import as_stored, complete
from .defense import change_defense, require_person
from .model import MOST, Amount, Fighter, Guard, Ship, Table

MOST_NAMES = 200
MOST_SCRATCHES = 10_000

Rank = Annotated[int, Field(ge=0, le=50)]
AttributeValue = Annotated[int, Field(ge=1, le=5)]
Attributes = Annotated[dict[Name, AttributeValue], Field(max_length=MOST_NAMES)]
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_NAMES)]

commands = Commands()


class ShipSheet(Args):
    cannons: Amount
    crew: Amount = 0
    equipment: Amount = 0
    gunwale: Amount = 0


class Sheet(Args):
    attributes: Attributes = {}
    skills: Annotated[dict[Name, Rank], Field(max_length=MOST_NAMES)] = {}
    defense: Amount = 0
    maneuvers: Names = ()
    ship: ShipSheet | None = None


class PutArgs(Sheet, SheetArgs):
    pass


class SavedGuard(Args):
    pressure: Amount = 0
    shaken: Amount = 0
    fading: Amount = 0


class View(SavedView):
    sheet: Sheet
    statuses: Annotated[dict[Name, Any], Field(max_length=MOST_NAMES)] = {}
    guard: SavedGuard = SavedGuard()
    drama: Amount = 0
    pool: Amount = 0
    scratches: Annotated[int, Field(ge=0, le=MOST_SCRATCHES)] = 0
    seen: Names = ()


class RestoreArgs(Args):
    id: Name
    view: View


class SetArgs(Args):
    character: CharacterId
    defense: Amount | None = None
    drama: Amount | None = None
    pool: Amount | None = None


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
    sheet: dict[str, Any] = {
        "attributes": fighter.attributes,
        "skills": fighter.skills,
        "defense": fighter.defense,
        "maneuvers": list(fighter.maneuvers),
    }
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
    }
    stocks = {"drama": fighter.drama, "pool": fighter.pool, "scratches": fighter.scratches, "seen": list(fighter.seen)}
    if fighter.ship is None:
        return shown | stocks | {"attributes": complete(fighter.attributes)}
    sheet["ship"] = asdict(fighter.ship)
    # A ship has no use for these, so its sheet shows them only if they were given.
    return shown | {name: stock for name, stock in stocks.items() if stock}


@commands.gm("character.put")
def put(play: Table, args: PutArgs) -> Result:
    play.put(_with_sheet(play.find(args.id) or Fighter(id=args.id, name=args.name), args, args))
    return Result()


@commands.gm("character.restore")
def restore(play: Table, args: RestoreArgs) -> Result:
    saved = args.view
    fighter = Fighter(
        id=args.id,
        name=saved.name,
        guard=Guard(**saved.guard.model_dump()),
        defeated="defeated" in saved.statuses,
        drama=saved.drama,
        pool=saved.pool,
        scratches=saved.scratches,
        seen=saved.seen,
    )
    play.put(_with_sheet(fighter, saved, saved.sheet))
    return Result()


@commands.gm("character.set")
def set_values(play: Table, args: SetArgs) -> Adjusted:
    fighter = play.character(args.character)
    if args.defense is not None and args.defense != fighter.defense_left:
        fighter = change_defense(play, fighter, _with_defense(fighter, args.defense))
    if args.drama is not None and args.drama != fighter.drama:
        play.note(StockSet("drama", fighter.drama, args.drama, who=play.who(fighter)))
        play.put(fighter := replace(fighter, drama=args.drama))
    if args.pool is not None and args.pool != fighter.pool:
        play.note(StockSet("pool", fighter.pool, args.pool, who=play.who(fighter)))
        play.put(replace(fighter, pool=args.pool))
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


def _with_sheet(fighter: Fighter, head: SheetArgs | SavedView, sheet: Sheet) -> Fighter:
    require_distinct(sheet.skills, "skills")
    require_distinct(sheet.maneuvers, "maneuvers")
    return replace(
        fighter,
        name=head.name,
        owners=head.owners,
        hidden=head.hidden,
        attributes=as_stored(sheet.attributes),
        skills=sheet.skills,
        defense=sheet.defense,
        maneuvers=sheet.maneuvers,
        ship=Ship(**sheet.ship.model_dump()) if sheet.ship else None,
    )


def _with_defense(fighter: Fighter, value: int) -> Fighter:
    """The bar shows `value` afterwards. Points lost to shots stay as far as they fit, and come back as usual."""
    if value > fighter.defense:
        raise Refusal("invalid", "above_defense", field="defense", name=fighter.name, most=fighter.defense)
    missing = fighter.defense - value
    shaken = min(fighter.guard.shaken, missing)
    fading = min(fighter.guard.fading, missing - shaken)
    guard = Guard(missing - shaken - fading, shaken, fading)
    return replace(fighter, guard=guard, defeated=fighter.defeated and value == 0)
