"""Finding an evening in the log, and answering with its recap."""

from typing import Annotated

from pydantic import Field

from amyrith_protocol import Event

from ... import limits
from ...cards.html import render
from ...rules import Args, Character
from ..commands.declaring import Call, TableCommands
from ..past import Past
from ..record import ANY_PLAYER, Record, encode, verbatim
from ..state import TableState
from .card import Ailing, Fall, Fight, Gains, Recap, recap_card
from .tally import TIME, Holder, Sums, Tally

commands = TableCommands()

# A longer pause between two events ends an evening.
PAUSE_SECONDS = 6 * 60 * 60


class RecapArgs(Args):
    """`earlier` counts evenings back. `shared` cuts the recap down to what every player may know."""

    earlier: Annotated[int, Field(ge=0, le=100)] = 0
    shared: bool = False


@commands.table("recap", gm_only=False, query=True)
async def recap(call: Call, args: RecapArgs) -> Event:
    past = call.past()
    now = past.state.fork()
    tally = Tally(now, ANY_PLAYER if args.shared else call.acting)
    result = Recap(earlier=args.earlier)
    evening, later, room = 0, None, limits.RECAP_BYTES
    async for record in past.back_to(max(0, past.seq - limits.RECAP_EVENTS)):
        evening += later is not None and later - record.at > PAUSE_SECONDS
        later, room = record.at, room - record.size()
        result.has_earlier = evening > args.earlier
        if result.has_earlier or room < 0:
            break
        if evening == args.earlier:
            result.began = record.at
        await past.work(_take, tally, record, past, evening == args.earlier)
    result.incomplete = not result.has_earlier and (past.seq > 0 or room < 0)
    return await past.work(_answer, result, tally, now)


def _take(tally: Tally, record: Record, past: Past, counts: bool) -> None:
    tally.take(record, past.state, counts=counts)


def _answer(result: Recap, tally: Tally, now: TableState) -> Event:
    ruleset = now.ruleset
    cast = {id: each for id, each in tally.cast.items() if tally.sees(each)}
    heroes = sorted((each for each in now.characters.values() if each.owners and each.id in cast), key=tally.name)
    result.seconds = tally.sums[TIME]
    for fight in tally.fights:
        fighters = sorted((cast[id] for id in fight.fighters if id in cast), key=tally.name)
        sides = [[tally.name(each) for each in fighters if bool(each.owners) == owned] for owned in (True, False)]
        if fighters:
            result.fights.append(Fight(fight.rounds, *sides))
    falls = (Fall(tally.name(cast[id]), status) for id, status in tally.fallen().items() if id in cast)
    result.falls = sorted(falls, key=lambda fall: fall.name)
    for hero in heroes:
        is_known = tally.knows_sheet(hero)
        result.partial |= not is_known
        result.gains += _gains(
            tally, tally.name(hero), (Character.kind, hero.id), tally.sums if is_known else tally.announced
        )
        statuses, condition = list(ruleset.view(hero)["statuses"]), ruleset.recap.condition(hero)
        if statuses or condition:
            result.ailing.append(Ailing(tally.name(hero), condition and now.words(condition), statuses))
    for kind in ruleset.recap.shared:
        result.gains += _gains(tally, now.words(f"recap.holder.{kind}"), (kind, ""), tally.sums)
    event = Event(seq=0, preview=render(recap_card(result, now.settings.name, now.words), now.words))
    event.result = verbatim(encode(result))
    return event


def _gains(tally: Tally, name: str, holder: Holder, sums: Sums) -> list[Gains]:
    changed = tally.holdings(holder, sums)
    amounts = {key: amount for key, amount in sorted(changed.items()) if key not in tally.names}
    things = sorted((tally.names[key], count) for key, count in changed.items() if key in tally.names and count > 0)
    return [Gains(name, amounts, things)] if amounts or things else []
