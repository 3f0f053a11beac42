"""What tables of formats 1 and 2 stored in another shape. It is upgraded here, as it is read."""

from collections.abc import Mapping

from msgspec import json
from msgspec.structs import replace

from ..rules.clocks import Combat
from ..rules.rounds import EndedRound, round_id
from .record import AS_SENT, RETRACTED, Change, Mark, Record, Retraction, readers_of

# They served stepping back, which now works from the log.
_RETIRED_KINDS = ("round_end", "left_round")


def is_retired(key: str) -> bool:
    return key.partition(":")[0] in _RETIRED_KINDS


def upgraded_items(stored: Mapping[str, bytes]) -> dict[str, bytes]:
    items = {key: data for key, data in stored.items() if not is_retired(key)}
    for key, data in stored.items():
        if key.startswith(f"{Combat.kind}:") and (combat := json.decode(data)).get("spared"):
            for number, spared in combat["spared"].items():
                id = round_id(combat["id"], number)
                ended = json.decode(items.get(f"{EndedRound.kind}:{id}", b"{}"))
                items[f"{EndedRound.kind}:{id}"] = json.encode(ended | {"id": id, "spared": spared})
    return items


def upgraded_record(record: Record) -> Record:
    if record.format > 2:
        return record
    changes = tuple(_without_spared(change) for change in record.changes if change.kind not in _RETIRED_KINDS)
    retraction = record.retraction
    if record.undoes is not None:
        mark = Mark(record.undoes, "undone", record.seq, readers_of(record))
        retraction = Retraction(record.undoes, AS_SENT, RETRACTED, (mark,))
    return replace(record, changes=changes, retraction=retraction)


def _without_spared(change: Change) -> Change:
    if change.kind != Combat.kind or change.differences is None:
        return change
    return replace(change, differences=tuple(each for each in change.differences if each.path[:1] != ("spared",)))
