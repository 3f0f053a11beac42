"""`gear.use`: potions, antidotes, drugs, and poison for a blade."""

from msgspec import to_builtins
from msgspec.structs import replace

from .....rules import Args, CharacterId, Commands, Name, Refusal, Result, Who
from .....rules.ids import intend
from .....rules.library import secrets_of
from .....rules.names import lookup
from .....rules.secrets import is_marked
from ..args import AmyrithPlay
from ..character.model import Figure
from ..combat.action_points import spend
from ..damage.blows import inflict
from ..damage.health import keep
from ..healing.heal import mend, unused
from ..library import DRUGS, GOODS, POISONS, WEAPONS, categories
from ..refusals import actor, named_thing, require_alive, require_calm
from ..results import Terms
from ..statuses.statuses import helpless
from ..time.clock import now
from ..toxins.addiction import take
from ..toxins.exposure import expose
from ..toxins.toxins import add_load, end_ailment, set_load
from .carrying import exchanged, find_carried, part_with, tell
from .model import Use

# The fields of a use that need nobody's consent.
_HELPFUL = {"heal", "detox", "cures", "ap", "doses"}

commands = Commands()


class UseItem(Args):
    """With `weapon`, the item's poison goes onto that weapon instead."""

    character: CharacterId
    name: Name
    target: CharacterId | None = None
    weapon: Name | None = None
    overrule: bool = False


class Used(Result):
    """`healing` adds up to what reached TP and LP, and `unused` is its part beyond their maxima."""

    who: Who
    name: str
    target: Who | None = None
    weapon: str | None = None
    healing: Terms = ()
    unused: int = 0


@commands.player("gear.use")
def use(play: AmyrithPlay, args: UseItem) -> Used:
    user = actor(play, args.character, "character", args.overrule)
    require_calm(play, user, "character", args.overrule)
    _, item = find_carried(play, user, args.name, GOODS.id)
    effect = item.use or Use()
    user, _ = part_with(play, user, GOODS, item, 1)
    tell(play, user, "left", item.name, item.count - 1)
    play.put(user)
    user = spend(play, user, effect.ap, args.overrule)
    if args.weapon:
        return Used(play.who(user), item.name, weapon=_coat(play, user, args.weapon, effect, item.name))
    target = play.character(args.target or user.id, "target")
    require_alive(target, "target")
    if not (play.may_act(target) or helpless(target)) and _does_more_than_help(play, effect):
        raise Refusal("conflict", "gear.not_helpless", field="target", name=target, item=item.name)
    healing, left = _apply(play, target, effect)
    other = None if target.id == user.id else play.who(target)
    return Used(play.who(user), item.name, other, healing=healing, unused=left)


def _does_more_than_help(play: AmyrithPlay, effect: Use) -> bool:
    """As far as its user knows: a refusal must not give a secret away."""
    return not secrets_of(categories().values(), play.item).without(to_builtins(effect)).keys() <= _HELPFUL


def _is_unknown(play: AmyrithPlay, poison: str) -> bool:
    return not play.is_gm and is_marked(POISONS.get(play, poison))


def _coat(play: AmyrithPlay, figure: Figure, name: str, effect: Use, item: str) -> str:
    if effect.poison is None or _is_unknown(play, effect.poison):
        raise Refusal("invalid", "gear.no_poison", field="weapon", name=item)
    weapon = named_thing(figure.sheet.weapons, name, "weapon", "weapon")
    intend(play, "weapon", weapon)
    if weapon.poison and not weapon.doses:
        reason = "gear.sheds_poison" if _is_unknown(play, weapon.poison) else "gear.poisonous"
        raise Refusal("conflict", reason, field="weapon", name=weapon.name)
    coated = replace(weapon, poison=POISONS.named_by(play, effect.poison, "name").name, doses=effect.doses)
    play.put(exchanged(play, figure, WEAPONS, weapon, coated))
    return weapon.name


def _apply(play: AmyrithPlay, target: Figure, effect: Use) -> tuple[Terms, int]:
    """What helps comes first, so a potion's own load does not halve its healing."""
    figure, healing, left = target, Terms(), 0
    ailments = {ailment.name: ailment for ailment in figure.toxins.ailments}
    if effect.cures and (cured := lookup(effect.cures, ailments)):
        figure = end_ailment(play, figure, ailments[cured], now(play), "cured")
    if effect.detox:
        figure = set_load(play, figure, max(figure.toxins.load - effect.detox, 0), now(play))
    if effect.heal:
        healed, healing = mend(play, figure, effect.heal, "auto", "alchemy")
        figure, left = healed, unused(figure, healed, healing)
    if effect.effects:
        figure = inflict(play, figure, effect.effects)
    load = effect.toxicity
    if effect.poison:
        poison = POISONS.named_by(play, effect.poison, "name")
        figure, load = expose(play, figure, poison), load + poison.toxicity
    figure = add_load(play, figure, load)
    if effect.drug:
        figure = take(play, figure, DRUGS.named_by(play, effect.drug, "name"))
    keep(play, target, figure)
    return healing, left
