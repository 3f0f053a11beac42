"""Storing a whole sheet, which is the ruleset's part of `character.put`."""

from msgspec.structs import replace

from .....rules import Commands, Result, SheetArgs, Who
from .....rules.schema import from_args, with_fields
from ..args import AmyrithPlay
from ..damage.health import restore
from ..magic.model import require_lasting
from ..time.clock import now
from ..toxins.addiction import within_levels
from ..toxins.toxins import set_load
from .experience import after_levels
from .links import relinked_sheet, relinked_state
from .model import Figure
from .sheet import Sheet

commands = Commands()


@with_fields(Sheet)
class PutArgs(SheetArgs):
    pass


class SheetStored(Result):
    who: Who
    created: bool


@commands.gm("character.put")
def put(play: AmyrithPlay, args: PutArgs) -> SheetStored:
    known = play.find(args.id)
    sheet = from_args(Sheet, args)
    for index, spell in enumerate(sheet.spells):
        if not (known and spell in known.sheet.spells):
            require_lasting(spell, f"spells.{index}.")
    figure = known or Figure(id=args.id, name=args.name, sheet=sheet, tp=sheet.max_tp, lp=sheet.max_lp)
    figure = replace(figure, name=args.name, owners=args.owners, hidden=args.hidden, alias=args.alias)
    if sheet != figure.sheet:
        figure = with_edited_sheet(play, figure, sheet)
    if figure != known:
        play.put(figure)
    return SheetStored(play.who(figure), created=known is None)


def with_edited_sheet(play: AmyrithPlay, figure: Figure, sheet: Sheet) -> Figure:
    """For a sheet on which things may have been renamed."""
    return with_sheet(play, relinked_state(figure, sheet), relinked_sheet(figure.sheet, sheet))


def with_sheet(play: AmyrithPlay, figure: Figure, sheet: Sheet) -> Figure:
    """Wounds keep their size, but editing a sheet neither fells, kills nor revives anyone."""
    old, death = figure.sheet, -sheet.attributes.aus - 1
    tp = figure.tp - figure.owed_tp + sheet.max_tp - old.max_tp
    figure = replace(figure, sheet=sheet, tp=max(tp, 0), owed_tp=max(-tp, 0))
    figure = after_levels(play, figure, sheet.level - old.level)
    if figure.dead:
        figure = replace(figure, lp=min(figure.lp, death)) if figure.lp < -old.attributes.aus else figure
    elif figure.lp > 0 or (figure.lp == old.max_lp and not figure.lifted_lp and "dying" not in figure.statuses):
        lp = figure.lp - figure.owed_lp + sheet.max_lp - old.max_lp
        kept = min(max(lp, 1), sheet.max_lp)
        figure = replace(figure, lp=kept, owed_lp=max(kept - lp, 0))
    else:
        lp = figure.lp - figure.lifted_lp
        figure = replace(figure, lp=max(lp, death + 1), lifted_lp=max(death + 1 - lp, 0))
    figure = restore(play, figure)
    return within_levels(set_load(play, figure, figure.toxins.load, now(play)))
