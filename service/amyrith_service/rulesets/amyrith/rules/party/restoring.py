"""`stash.restore`: the stash from Foundry's copy of it."""

from typing import Annotated

from msgspec import json
from pydantic import Field

from .....rules import Args, Commands, Result
from .....rules.library import secrets_of
from ..args import AmyrithPlay
from ..character.sheet import Wealth
from ..gear.model import Item
from ..library import categories
from .stash import MOST_PILES, ArmorPile, Stash, WeaponPile, deposit, stash_of

commands = Commands()


class RestoreStash(Args):
    money: Wealth = 0
    weapons: Annotated[tuple[WeaponPile, ...], Field(max_length=MOST_PILES)] = ()
    armor: Annotated[tuple[ArmorPile, ...], Field(max_length=MOST_PILES)] = ()
    items: Annotated[tuple[Item, ...], Field(max_length=MOST_PILES)] = ()


class StashRestored(Result):
    pass


@commands.gm("stash.restore")
def restore(play: AmyrithPlay, args: RestoreStash) -> StashRestored:
    """Foundry's copy holds no secret, so a thing that is still there keeps its own."""
    sides = (json.decode(json.encode(each.shown())) for each in (stash_of(play), Stash(**dict(args))))
    wanted = json.decode(json.encode(secrets_of(categories().values(), play.item).kept(*sides)), type=Stash)
    stash = Stash(money=wanted.money)
    for category, pile in wanted.piles():
        stash, _ = deposit(play, stash, categories()[category], pile, "items")
    play.put(stash)
    return StashRestored()
