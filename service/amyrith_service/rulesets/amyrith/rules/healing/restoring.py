"""`repose.restore`: a hero's hours of rest, from Foundry's copy of their item. An `id` alone clears them."""

from msgspec.structs import replace

from .....rules import CharacterId, Commands
from ..args import AmyrithPlay
from ..checks.restoring import Restored, Shown
from ..time.clock import now
from ..toxins.toxins import in_effect
from ..values import Large, Moment
from .rest_count import repose_of

commands = Commands()


class RestoreRepose(Shown):
    id: CharacterId
    until: Moment | None = None
    healing: Large = 0


@commands.gm("repose.restore")
def restore(play: AmyrithPlay, args: RestoreRepose) -> Restored:
    play.conceal()
    if figure := play.find(args.id):
        # A rest that ends in the future was counted on another table's clock.
        until = args.until if args.until is not None and args.until <= now(play) else None
        healing = 0 if until is None else args.healing
        shedding, who = 0 if in_effect(figure) else healing, play.who(figure) if figure.owners else None
        play.put(replace(repose_of(play, args.id), until=until, healing=healing, shedding=shedding, who=who))
    return Restored()
