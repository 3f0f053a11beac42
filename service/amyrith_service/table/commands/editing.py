"""`character.edit`: a JSON Merge Patch (RFC 7396) on the arguments of the ruleset's `character.put`."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from ...cards import Card, Deck, Text, Words
from ...rules import Args, CharacterId, Commands, Refusal, Result, Who
from ...rules.validation import validate
from ..state import TablePlay, table_of
from ..views.snapshot import Views
from ..views.wording import put_arguments, wording_of

commands = Commands()
deck = Deck()

GM_FIELDS = ("owners", "hidden", "alias")
MOST_LINES = 30


class EditArgs(Args):
    """`base` is shaped like the patch, and holds the values that its author saw."""

    id: CharacterId
    patch: dict[str, Any]
    base: dict[str, Any] | None = None


class Edited(Result):
    """`changes` tell the GM what a player did."""

    who: Who
    changes: tuple[str, ...] = ()


@commands.player("character.edit")
def edit(play: TablePlay, args: EditArgs) -> Edited:
    table = table_of(play)
    character, put = play.own(args.id, "id"), table.ruleset.commands["character.put"]
    if args.patch.get("id", args.id) != args.id:
        raise Refusal("invalid", "unknown_field", field="id")
    if not play.is_gm and (field := next((name for name in GM_FIELDS if name in args.patch), None)):
        raise Refusal("forbidden", "gm_field", field=field)
    before = Views(table).plain(character)
    current = put_arguments(before)
    if args.base is not None and (clash := next(_clashes(current, args.patch, args.base, ()), None)):
        raise Refusal("conflict", "edited_meanwhile", field=clash, retry={"base": None})
    # `character.put` leaves a newer field alone unless it is named.
    fields = {field.alias or name: field for name, field in put.args.model_fields.items() if not field.is_required()}
    cleared = {
        name: to_builtins(fields[name].get_default(call_default_factory=True), enc_hook=dict)
        for name, value in args.patch.items()
        if value is None and name in fields
    }
    put.handler(play, validate(put.args, merged(current, args.patch) | cleared | {"id": args.id}))
    edited = play.character(args.id, "id")
    if play.is_gm:
        return Edited(play.who(edited))
    play.visibility = "gm"
    wording = wording_of(table.ruleset, table.settings.language)
    return Edited(play.who(edited), tuple(wording.sheet_changes(before, Views(table).plain(edited))))


def merged(target: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        else:
            result[name] = merged(result.get(name), value)
    return result


def _clashes(current: Any, patch: Any, base: Any, path: tuple[str, ...]) -> Iterator[str]:
    """Where someone else has meanwhile set a third value. What `base` does not name is not compared."""
    if isinstance(patch, dict) and (base is None or isinstance(base, dict)):
        for name, value in patch.items():
            if base is None or name in base:
                now = current.get(name) if isinstance(current, dict) else None
                yield from _clashes(now, value, base and base[name], (*path, name))
    elif (current or None) not in (base or None, patch or None):
        yield ".".join(path)


@deck.card
def edited(result: Edited, words: Words) -> Card | None:
    lines = [Text(line) for line in result.changes[:MOST_LINES]]
    if len(result.changes) > MOST_LINES:
        lines.append(Text(words("change.more", count=len(result.changes) - MOST_LINES), "faint"))
    return Card(words("edit.title"), lines, result.who) if lines else None
