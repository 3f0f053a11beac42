"""`extended.restore` and `chase.restore`: from Foundry's copy of their items. An `id` alone clears one.

Players get the item and no word of the event, since it may be about someone hidden.
"""

from typing import Annotated

from pydantic import ConfigDict, Field

from .....rules import Args, CharacterId, Commands, Result
from ..args import AmyrithPlay
from ..values import BonusDice, CheckText, ItemId, Large, Modifier
from .extended import Chase, Count, Runner, Task

commands = Commands()


class Shown(Args):
    """An item holds derived values too."""

    model_config = ConfigDict(extra="ignore")


class ShownWho(Shown):
    id: CharacterId


class ShownRunner(Shown):
    who: ShownWho
    check: CheckText
    modifier: Modifier = 0
    total: Annotated[int, Field(ge=-(10**9), le=10**9)] = 0
    bonus_dice: BonusDice = 0
    ignore_sight: bool = False


class RestoreTask(Shown):
    id: ItemId
    runner: ShownRunner | None = None
    goal: Count | None = None
    tries: Count | None = None
    rolls: Large = 0


class RestoreChase(Shown):
    """The `runners` are the quarry and the pursuer."""

    id: ItemId
    runners: Annotated[tuple[ShownRunner, ...], Field(min_length=2, max_length=2)] | None = None
    escape_lead: Count | None = None


class Restored(Result):
    pass


@commands.gm("extended.restore")
def restore_task(play: AmyrithPlay, args: RestoreTask) -> Restored:
    play.conceal()
    if args.runner:
        runner = _runner(play, args.runner, "runner")
        play.put(Task(id=args.id, runner=runner, goal=args.goal, tries=args.tries, rolls=args.rolls))
    else:
        play.drop(Task, args.id)
    return Restored()


@commands.gm("chase.restore")
def restore_chase(play: AmyrithPlay, args: RestoreChase) -> Restored:
    play.conceal()
    if args.runners:
        quarry, pursuer = (_runner(play, runner, "runners") for runner in args.runners)
        play.put(Chase(id=args.id, quarry=quarry, pursuer=pursuer, escape_lead=args.escape_lead))
    else:
        play.drop(Chase, args.id)
    return Restored()


def _runner(play: AmyrithPlay, shown: ShownRunner, field: str) -> Runner:
    who = play.who(play.character(shown.who.id, field))
    return Runner(who, shown.check, shown.modifier, shown.total, shown.bonus_dice, shown.ignore_sight)
