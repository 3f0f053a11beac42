"""Protection, armour class and encumbrance."""

from collections.abc import Sequence

from msgspec.structs import replace

from .....rules import Args, CharacterId, Commands, Name, Refusal, Result, Who
from .....rules.clocks import running_combats
from ..args import AmyrithPlay
from ..character.model import Choice, Figure
from ..character.sheet import Armor, Sheet
from ..refusals import named, overrulable
from ..results import Term, Terms, total
from ..values import ArmorKind, DamageType

_INITIATIVE = {"light": 0, "medium": -2, "heavy": -4}
_ONE_OF: tuple[ArmorKind, ...] = ("worn", "magic")

commands = Commands()


def initiative_penalty(sheet: Sheet) -> int:
    return min((_INITIATIVE[piece.armor_class] for piece in sheet.worn), default=0)


def pieces(figure: Figure) -> Sequence[Armor]:
    """The armour in use, and the protection of talents and effects. That of a secret one has no name."""
    sheet = figure.sheet
    if not (sheet.innate or figure.effects):
        return sheet.equipped
    found = list(sheet.equipped)
    sources = [*((effect, True) for effect in sheet.innate), *((each.effect, each.innate) for each in figure.effects)]
    for effect, innate in sources:
        physical, thermal = (sum(c.value for c in effect.changes if c.on == on) for on in ("physical", "thermal"))
        # What weakens protection is no spell among which one could choose.
        kind: ArmorKind = "natural" if innate or physical + thermal <= 0 else "magic"
        if physical or thermal:
            found.append(Armor("" if effect.secret else effect.name, kind, physical, thermal))
    return found


def layers(figure: Figure) -> list[Armor]:
    """All natural armour, one worn piece and one spell."""
    natural = []
    best: dict[ArmorKind, Armor] = {}
    for piece in pieces(figure):
        if piece.kind == "natural":
            natural.append(piece)
        elif piece.kind not in best or _preference(figure, piece) > _preference(figure, best[piece.kind]):
            best[piece.kind] = piece
    return [*natural, *best.values()]


def reductions(figure: Figure, amount: int, type: DamageType, penetration: int = 0) -> Terms:
    """What the armour takes off `amount`, as terms that never take it below 0."""
    if type == "toxic":
        return ()
    points = [(piece.name, piece.physical if type == "physical" else piece.thermal) for piece in layers(figure)]
    terms = tuple([Term("armor", -protection, name or None) for name, protection in points if protection])
    protection = -total(terms)
    if protection < 0:
        return (*terms, Term("no_armor", protection))
    if pierced := min(penetration, protection):
        terms += (Term("penetration", pierced),)
    if (spare := protection - pierced - amount) > 0:
        terms += (Term("unused", spare),)
    return terms


def _preference(figure: Figure, piece: Armor) -> tuple[bool, int]:
    choice = figure.choices.get(piece.kind)
    return bool(choice and piece.name and choice.name == piece.name), piece.physical + piece.thermal


class ChooseArmor(Args):
    """Naming neither goes back to the strongest of each."""

    character: CharacterId
    worn: Name | None = None
    magic: Name | None = None
    overrule: bool = False


class ArmorChosen(Result):
    who: Who
    worn: str | None
    magic: str | None


@commands.player("armor.choose")
def choose(play: AmyrithPlay, args: ChooseArmor) -> ArmorChosen:
    figure = play.own(args.character)
    combat = next((combat for combat in running_combats(play) if figure.id in combat.characters), None)
    moment = (combat.id, combat.round) if combat else (None, 0)
    choices = dict(figure.choices)
    for kind, wanted in zip(_ONE_OF, (args.worn, args.magic), strict=True):
        if wanted is None and (args.worn or args.magic):
            continue
        known = [piece.name for piece in pieces(figure) if piece.kind == kind and piece.name]
        name = named(wanted, known, kind, "armor") if wanted else ""
        earlier = choices.get(kind)
        if combat and earlier and earlier.name != name and (earlier.combat, earlier.round) == moment:
            overrulable(play, args.overrule, Refusal("conflict", "armor_chosen", field=kind, name=figure))
        if name or (combat and earlier):
            choices[kind] = Choice(name, *moment)
        else:
            choices.pop(kind, None)
    figure = replace(figure, choices=choices)
    play.put(figure)
    in_use = {piece.kind: piece.name for piece in layers(figure)}
    return ArmorChosen(play.who(figure), in_use.get("worn"), in_use.get("magic"))
