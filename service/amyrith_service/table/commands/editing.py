"""`character.edit`: a JSON Merge Patch (RFC 7396) on the arguments of the ruleset's `character.put`."""

from typing import Any, cast

from ...cards import Aside, Block, Card, Deck, Text, Words
from ...rules import Args, CharacterId, Commands, Refusal, Result, SheetArgs, Who
from ...rules.putting import ChangeArgs, defaults, together
from ...rules.sheets import Json, Keep, identified, merged, without_gone
from ...rules.validation import validate
from ..state import TablePlay, table_of
from ..views.wording import Wording, wording_of

commands = Commands()
deck = Deck()

GM_FIELDS = ("owners", "hidden", "alias")
LINES_IN_SIGHT = 6
MOST_CLASHES = 5


class EditArgs(Args):
    """`base` is shaped like the patch, and holds the values that its author saw. `keep` settles clashes."""

    id: CharacterId
    patch: dict[str, Any]
    base: dict[str, Any] | None = None
    keep: Keep | None = None


class Edited(Result):
    """`changes` tell the GM what a player did."""

    who: Who
    changes: tuple[str, ...] = ()


@commands.player("character.edit")
def edit(play: TablePlay, args: EditArgs) -> Edited:
    character, sheets = play.own(args.id, "id"), table_of(play).ruleset.sheets
    model = sheets.whole.args
    if args.patch.get("id", args.id) != args.id:
        raise Refusal("invalid", "unknown_field", field="id")
    if not play.is_gm and (field := next((name for name in GM_FIELDS if name in args.patch), None)):
        raise Refusal("forbidden", "gm_field", field=field)
    secrets = sheets.has_seen_secrets(play, args.base or {})
    sheet = sheets.arguments(play, character, secrets=secrets)
    fields = together(args.patch.keys() | (model.model_fields.keys() - defaults(model).keys()), sheet)
    current = {field: sheet[field] for field in sheet if field in fields}
    seen = _patched(current, {field: value for field, value in (args.base or {}).items() if field in fields})
    edited = _patched(current, args.patch) if seen == current else _merged(play, args, seen, current)
    cleared = {field: value for field, value in defaults(model).items() if field in fields}
    sheets.put(play, cast("SheetArgs", validate(model, cleared | edited)), secrets=secrets)
    return _told(play, args.id, sheet)


@commands.again("character.edit")
def edit_again(play: TablePlay, args: ChangeArgs) -> Edited:
    sheets = table_of(play).ruleset.sheets
    sheet = sheets.arguments(play, play.own(args.id, "id"))
    sheets.again(play, args)
    return _told(play, args.id, sheet)


def _merged(play: TablePlay, args: EditArgs, seen: Json, current: Json) -> Json:
    """Someone else has changed one of these fields since the author saw it."""
    model = table_of(play).ruleset.commands["character.put"].args

    def normal(sheet: Json, within: str = "") -> Json:
        return validate(model, sheet, within=within).model_dump(mode="json", by_alias=True, include={*current})

    if isinstance(ranks := (args.base or {}).get("skills"), dict) and isinstance(args.patch.get("skills"), dict):
        # One that the author saw under a former name must not be there under its new name too.
        named = ranks.keys() | args.patch["skills"].keys()
        seen = seen | {"skills": {name: rank for name, rank in seen["skills"].items() if name in named}}
    changed, seen = normal(_patched(seen, args.patch)), normal(seen, "base")
    changed, lost = without_gone(seen, identified(changed, seen, play.seq), current)
    sides = seen, changed, current, play.seq
    edited, clashes = merged(*sides, keep=args.keep)
    if args.keep or not (clashes or lost):
        return edited
    gone = table_of(play).words("error.edited_gone", names=", ".join(lost)) if lost else ""
    if not clashes:
        raise Refusal("conflict", "edited_rest", retry={"keep": "theirs"}, gone=gone)
    lines = _wording(play).argument_changes(merged(*sides, keep="theirs")[0], edited)
    changes = "; ".join(lines[:MOST_CLASHES]) + (" …" if lines[MOST_CLASHES:] else "")
    field, gone = ".".join(clashes[0]), gone and f" {gone}"
    raise Refusal("conflict", "edited_meanwhile", field=field, retry={"keep": "mine"}, gone=gone, changes=changes)


def _patched(target: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for name, value in patch.items():
        if value is None:
            result.pop(name, None)
        else:
            result[name] = _patched(result.get(name), value)
    return result


def _wording(play: TablePlay) -> Wording:
    return wording_of(table_of(play).ruleset, play.state.settings.language)


def _told(play: TablePlay, id: str, before: Json) -> Edited:
    character = play.character(id, "id")
    if play.is_gm:
        return Edited(play.who(character))
    play.visibility = "gm"
    after = table_of(play).ruleset.sheets.arguments(play, character)
    return Edited(play.who(character), tuple(_wording(play).argument_changes(before, after)))


@deck.card
def edited(result: Edited, words: Words) -> Card | None:
    lines: list[Block] = [*map(Text, result.changes[:LINES_IN_SIGHT])]
    if more := result.changes[LINES_IN_SIGHT:]:
        lines += [Text(words("change.more", count=len(more)), "faint"), *map(Aside, more)]
    return Card(words("edit.title"), lines, result.who) if lines else None
