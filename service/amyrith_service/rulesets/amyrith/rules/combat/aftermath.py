"""Those who still bleed, burn, die or suffer from an effect when a fight ends."""

from .....rules import Args, Commands, Note, Refusal
from .....rules.clocks import Combat
from ..args import AmyrithPlay
from ..effects.effects import harming
from ..statuses.status_table import StatusId
from ..statuses.statuses import ticking
from ..time.clock import ROUND, now
from ..time.commands import Characters, TimePassed, advance, conclude, foresee, world_time
from ..values import MOST_X

# A wound of the most rounds, and then the longest dying.
HORIZON = 2 * MOST_X * ROUND

commands = Commands()


class Unsettled(Note, frozen=True, kw_only=True, tag="unsettled"):
    statuses: tuple[StatusId, ...]
    effects: tuple[str, ...] = ()


def note_unsettled(play: AmyrithPlay, combat: Combat) -> None:
    for id in combat.characters:
        if figure := play.find(id):
            effects = tuple(effect.name for effect in harming(figure) if not effect.secret)
            if (statuses := ticking(figure)) or effects:
                play.note(Unsettled(who=play.who(figure), statuses=statuses, effects=effects))


class PlayOut(Args):
    """With `ask_first`, it is refused if someone may die in that time."""

    characters: Characters
    ask_first: bool = False


@commands.gm("time.play_out")
def play_out(play: AmyrithPlay, args: PlayOut) -> TimePassed:
    """Let time pass until nothing harms these characters round by round any more."""
    ends = [passage.ticked_until.get(id) for passage in foresee(play, HORIZON) for id in args.characters]
    seconds = max(filter(None, ends), default=now(play)) - now(play)
    if not seconds:
        raise Refusal("conflict", "nothing_to_play_out")
    conclude(play, advance(play, seconds, "characters", ask_first=args.ask_first))
    return TimePassed(world_time(play), seconds)
