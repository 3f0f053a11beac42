"""`log`: old events as they were told."""

from typing import Annotated

from msgspec import Raw
from pydantic import Field

from amyrith_protocol import Event

from ... import limits
from ...rules import Args
from ..record import EventNumber, Reader, encode
from ..views.event import EventFrames
from .declaring import Call, TableCommands

commands = TableCommands()


class LogArgs(Args):
    before: EventNumber | None = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


@commands.table("log", gm_only=False, query=True)
async def log(call: Call, args: LogArgs) -> Event:
    """The newest of the events that fit into one answer."""
    past = call.past()
    last = min(past.seq, args.before - 1) if args.before else past.seq
    events: list[Raw] = []
    room = limits.LOG_BYTES
    async for frames in past.recall(max(0, last - args.limit), last):
        data = await past.work(_dated, frames, call.acting)
        room -= len(data)
        if room < 0 and events:
            break
        events.append(Raw(data))
    return Event(seq=0, result={"events": events[::-1]})


def _dated(frames: EventFrames, reader: Reader) -> bytes:
    event = frames.event(reader)
    event.at = frames.record.at
    return encode(event)
