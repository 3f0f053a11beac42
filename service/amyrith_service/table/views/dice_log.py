"""A table's log as a dice log for one reader."""

from collections.abc import Sequence
from itertools import groupby

import msgspec
from msgspec.structs import replace

from ...proof.log import VERSION, DiceLog, LoggedEvent, LoggedThrow, Period, shown_dice
from ...proof.seeds import Commitment
from ...proof.verify import accounts_for
from ..record import NULL, Reader, Record, Variant


def dice_log(table: str, sides: int, records: Sequence[Record], current: Commitment | None, reader: Reader) -> DiceLog:
    periods = []
    for record in records:
        if seeds := record.revealed:
            promised = seeds.commitment()
            secret = seeds.secret if reader.role == "gm" else None
            periods.append(Period(seeds.after, promised.open, promised.secret, record.seq, seeds.open, secret))
    if current is not None:
        periods.append(Period(current.after, current.open, current.secret))
    first, last = (records[0].seq, records[-1].seq) if records else (1, 0)
    return DiceLog(VERSION, table, sides, first, last, periods, [_event(record, reader) for record in records])


def essentials(record: Record, reader: Reader) -> Record:
    """What a dice log needs of an event. A `Raw` that is not copied keeps all of its record in memory."""
    variant = record.variant_for(reader) if record.throws else None
    variants = (Variant(variant.audience, variant.result.copy(), ()),) if variant else ()
    return replace(record, args=NULL, changes=(), variants=variants)


def _event(record: Record, reader: Reader) -> LoggedEvent:
    if record.retraction:
        added = tuple(throw for throw in record.retraction.added if reader.role == "gm" or not throw.secret)
        return LoggedEvent(record.seq, record.name, added=added) if added else LoggedEvent(record.seq)
    variant = record.variant_for(reader) if record.throws else None
    if variant is None:
        return LoggedEvent(record.seq)
    result = msgspec.json.decode(variant.result)
    visible = [throw for throw in record.throws if reader.role == "gm" or not throw.secret]
    throws = [LoggedThrow(throw.source, throw.faces, throw.secret) for throw in visible]
    if len(visible) < len(record.throws):
        unexplained = [shown for shown in shown_dice(result) if not accounts_for(throws, shown)]
        throws += [throw for shown in unexplained for throw in _secret_throws(record, shown)]
    if not throws:
        return LoggedEvent(record.seq)
    digest = record.dice_digest or record.digest
    return LoggedEvent(record.seq, record.name, record.author, digest, tuple(throws), result)


def _secret_throws(record: Record, shown: list[int]) -> list[LoggedThrow]:
    """Faces of a secret roll that the reader was shown. Only those from the seed cannot be accounted for."""
    faces = [face for throw in record.throws for face in throw.faces]
    sources = [throw.source for throw in record.throws for _ in throw.faces]
    start = next((start for start in range(len(faces)) if faces[start : start + len(shown)] == shown), None)
    if start is None:
        return [LoggedThrow("unseen", tuple(shown))]
    return [
        LoggedThrow("unseen" if source == "seed" else source, tuple(faces[place] for place in places))
        for source, places in groupby(range(start, start + len(shown)), sources.__getitem__)
    ]
