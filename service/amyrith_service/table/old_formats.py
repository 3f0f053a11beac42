"""What tables of formats 1 and 2 stored in another shape. It is upgraded here, as it is read."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import json
from msgspec.structs import replace

from ..rules import Character, Entity
from ..rules.clocks import Combat
from ..rules.ids import is_id
from ..rules.library import Entry
from ..rules.putting import put_arguments
from ..rules.rounds import EndedRound, round_id
from ..rules.state import Edit
from ..ruleset import Ruleset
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


def upgraded_result(record: Record) -> Any:
    """The GM's, decoded, to compare with what today's rules say. Notes about a secret effect had kinds of their own."""
    return json.decode(bytes(record.variants[0].result).replace(b'"kind":"secret_effect', b'"kind":"effect'))


def upgraded_args(record: Record, ruleset: Ruleset, edits: Iterable[Edit]) -> dict[str, Any]:
    """A put reset some of the fields that it left out, and an edit was never merged."""
    args: dict[str, Any] = json.decode(record.args)
    if record.name == "character.edit":
        args.pop("base", None)
    for before, after in edits if record.name == "character.put" else ():
        if before and isinstance(after, Character):
            return put_arguments(ruleset.commands[record.name].args, ruleset.view, after) | args
    return args


def as_stored_then(edits: Iterable[Edit]) -> list[Edit]:
    """What today's rules make of an old event, as it would have been stored: things and entries had no ids yet."""
    bare = ((before, _bare_entity(_uncounted(before, after))) for before, after in edits)
    return [(before, after) for before, after in bare if before != after]


def _uncounted(before: Entity | None, after: Entity | None) -> Entity | None:
    if before is None or not isinstance(after, Character):
        return after
    return replace(after, **{name: getattr(before, name) for name in after.since_format_3})


def _bare_entity(entity: Entity | None) -> Entity | None:
    if not isinstance(entity, Character | Entry) or b'"id":"#' not in (data := json.encode(entity)):
        return entity
    fields = {name: _bare(value) for name, value in json.decode(data).items() if name != "former_names"}
    return json.decode(json.encode(fields), type=type(entity))


def _bare(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _bare(each) for key, each in value.items() if not (key == "id" and is_id(str(each)))}
    return [*map(_bare, value)] if isinstance(value, list) else value


def _without_spared(change: Change) -> Change:
    if change.kind != Combat.kind or change.differences is None:
        return change
    return replace(change, differences=tuple(each for each in change.differences if each.path[:1] != ("spared",)))
