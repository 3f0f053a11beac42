"""What an attack takes from its weapon: ammunition, the load, and a dose of poison."""

from msgspec.structs import replace

from .....rules import Args, CharacterId, Commands, Name, Refusal
from .....rules.clocks import Combat
from .....rules.ids import find, id_for, id_of, intend, origin, row_id
from .....rules.secrets import is_marked
from ..args import AmyrithPlay
from ..character.model import Figure
from ..character.sheet import Weapon
from ..damage.blows import Blow
from ..gear.carrying import Rearranged, exchanged, part_with, tell
from ..gear.model import Item
from ..library import GOODS, POISONS, WEAPONS
from ..refusals import actor, named_thing, overrulable, require_calm
from .action_points import spend
from .order import orders_of

commands = Commands()


def fire(play: AmyrithPlay, attacker: Figure, weapon: Weapon, overrule: bool) -> Figure:
    """The attacker after an attack with it, already stored. Reloading counts only where action points do."""
    before = attacker
    intend(play, "weapon", weapon)
    if not weapon.equipped:
        overrulable(play, overrule, Refusal("conflict", "gear.unequipped", field="weapon", name=weapon.name))
    if weapon.ammunition:
        stock = _ammunition(play, attacker.sheet.items, weapon.ammunition)
        if stock is None:
            refusal = Refusal("conflict", "gear.no_ammunition", field="weapon", name=weapon.ammunition)
            overrulable(play, overrule, refusal)
        else:
            attacker, _ = part_with(play, attacker, GOODS, stock, 1)
            tell(play, attacker, "left", stock.name, stock.count - 1)
    if weapon.reload:
        fighting = bool(orders_of(play, attacker.id))
        if fighting and (owed := attacker.unloaded.get(weapon.name)):
            overrulable(play, overrule, Refusal("conflict", "gear.unloaded", field="weapon", name=weapon.name, n=owed))
        attacker = _owing(attacker, weapon.name, weapon.reload if fighting else 0)
    if attacker != before:
        play.put(attacker)
    return attacker


def _ammunition(play: AmyrithPlay, items: tuple[Item, ...], name: str) -> Item | None:
    """The pile of that name; else another copy of the same entry, which may be numbered or renamed."""
    if found := find(items, name):
        return found
    entry = GOODS.lookup(play, name)
    ids = (id_for(name), entry and row_id(entry.data))
    return next((item for item in items if origin(id_of(item)) in ids), None)


def poisoned(play: AmyrithPlay, weapon: Weapon, blow: Blow) -> Blow:
    if weapon.poison is None:
        return blow
    poison = POISONS.named_by(play, weapon.poison, "weapon")
    return replace(blow, poison=poison, toxicity=blow.toxicity + poison.toxicity)


def use_dose(play: AmyrithPlay, attacker_id: str | None, name: str) -> None:
    """After a hit: a coating wears off."""
    attacker = play.find(attacker_id or "")
    weapon = attacker and find(attacker.sheet.weapons, name)
    if attacker and weapon and weapon.poison and weapon.doses:
        left = weapon.doses - 1
        tell(play, attacker, "left", weapon.poison, left, secret=is_marked(POISONS.get(play, weapon.poison)))
        worn = replace(weapon, doses=left or None, poison=weapon.poison if left else None)
        play.put(exchanged(play, attacker, WEAPONS, weapon, worn))


def reload_all(play: AmyrithPlay, combat: Combat) -> None:
    """After a fight there is time for it."""
    for id in combat.characters:
        if (figure := play.find(id)) and figure.unloaded:
            play.put(replace(figure, unloaded={}))


def _owing(figure: Figure, name: str, points: int) -> Figure:
    owed = figure.unloaded | {name: points}
    return replace(figure, unloaded={name: left for name, left in owed.items() if left})


class Reload(Args):
    character: CharacterId
    weapon: Name
    overrule: bool = False


@commands.player("gear.reload")
def reload(play: AmyrithPlay, args: Reload) -> Rearranged:
    figure = actor(play, args.character, "character", args.overrule)
    require_calm(play, figure, "character", args.overrule)
    weapon = named_thing(figure.sheet.weapons, args.weapon, "weapon", "weapon")
    intend(play, "weapon", weapon)
    name = weapon.name
    owed = figure.unloaded.get(name, 0)
    # With the points in hand, so that a slow weapon can be reloaded over several steps.
    paid = min(owed, max(figure.ready, 1)) if orders_of(play, figure.id) and not args.overrule else owed
    tell(play, figure, "reloading" if paid < owed else "reloaded", name, owed - paid or None)
    play.put(figure := _owing(figure, name, owed - paid))
    spend(play, figure, paid, args.overrule)
    return Rearranged(play.who(figure))
