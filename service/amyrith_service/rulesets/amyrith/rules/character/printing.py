"""A character's sheet for paper. Paper gets passed around, so it holds no secret, whoever prints it."""

from msgspec import convert, json

from .....rules import Args, CharacterId, Commands, Result, Who
from .....rules.library import secrets_of
from ..args import AmyrithPlay
from ..damage.armor import layers
from ..library import categories
from ..values import Attribute
from .attributes import action_points, capacity, current
from .model import Figure
from .sheet import Sheet

commands = Commands()


class PrintArgs(Args):
    character: CharacterId


class Printed(Result):
    """The values are those of the rested character, with talents and armour but no passing effect."""

    who: Who
    sheet: Sheet
    attributes: dict[Attribute, int]
    values: dict[str, int]


def open_sheet(play: AmyrithPlay, figure: Figure) -> Sheet:
    """As its owners see it."""
    secrets = secrets_of(categories().values(), play.item)
    return convert(secrets.without(json.decode(figure.sheet.encoded)), Sheet)


def rested(figure: Figure, sheet: Sheet) -> Figure:
    return Figure(id=figure.id, name=figure.name, sheet=sheet, tp=sheet.max_tp, lp=sheet.max_lp, choices=figure.choices)


@commands.player("character.print", query=True)
def printed(play: AmyrithPlay, args: PrintArgs) -> Printed:
    figure = play.own(args.character)
    sheet = open_sheet(play, figure)
    figure = rested(figure, sheet)
    pieces = layers(figure)
    values = {
        "tp": sheet.max_tp,
        "lp": sheet.max_lp,
        "action_points": action_points(figure),
        "capacity": capacity(figure),
        "physical": max(sum(piece.physical for piece in pieces), 0),
        "thermal": max(sum(piece.thermal for piece in pieces), 0),
        "encumbrance": sheet.encumbrance,
        "money": sheet.money,
        "xp": sheet.xp,
    }
    return Printed(play.who(figure), sheet, current(figure), values)
