"""What `character.put` means in every ruleset: a field that is left out stays as it is.

So does a secret, unless the change's author has seen it. A ruleset's own handler always gets the whole sheet, and
stores it.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from msgspec import json
from pydantic import ConfigDict

from .commands import Args, CharacterId, CommandSpec, SheetArgs
from .ids import row_id
from .library import Category, secrets_of
from .model import Character, Result
from .play import Play
from .refusal import Refusal
from .secrets import Secrets
from .sheets import Change, Json, applied, change_between, identified
from .validation import validate

View = Callable[[Any], Json]

_SKILLS = {"skills", "skill_ids"}


class ChangeArgs(Args):
    """What a retraction runs in place of a command that changed a sheet."""

    model_config = ConfigDict(extra="ignore")

    id: CharacterId
    change: Change


@dataclass(frozen=True)
class Sheets:
    """Reads and changes characters' sheets. `whole` is the ruleset's own `character.put`."""

    whole: CommandSpec
    view: View
    library: Sequence[Category[Any]]

    @property
    def command(self) -> CommandSpec:
        return replace(self.whole, handler=self.put, again=replace(self.whole, args=ChangeArgs, handler=self.again))

    def arguments(self, play: Play[Any, Any], character: Character, *, secrets: bool = False) -> Json:
        """As `put_arguments`, and as the owners see them unless `secrets`."""
        stored = put_arguments(self.whole.args, self.view, character)
        return stored if secrets else defaults(self.whole.args) | self._secrets(play).without(stored)

    def has_seen_secrets(self, play: Play[Any, Any], seen: Json) -> bool:
        return play.is_gm and self._secrets(play).cut(seen) is not seen

    def put(self, play: Play[Any, Any], args: SheetArgs, *, secrets: bool = False) -> Result:
        """With `secrets`, the author has seen them, so those that they leave out go."""
        model, known = self.whole.args, play.find(args.id)
        stored = put_arguments(model, self.view, known) if known else defaults(model) | {"id": args.id}
        fields = together(args.model_fields_set, stored)
        given = args.model_dump(mode="json", by_alias=True, include=args.model_fields_set)
        replaced = {field: stored[field] for field in fields if field in stored}
        before = replaced if secrets else self._secrets(play).without(replaced)
        after = identified(before | given, before, play.seq)
        if known:
            play.intend(change=change_between(before, after))
        after = self._completed(play, replaced, before, after)
        # What is checked already is not checked again: a sheet may be large.
        checked = {field: getattr(args, field) for field in given if after.get(field) == given[field]}
        rest = {field: value for field, value in stored.items() if field not in fields} | after
        rest = {field: value for field, value in rest.items() if field not in checked.keys() & defaults(model)}
        return self.whole.handler(play, validate(model, rest).model_copy(update=checked))

    def again(self, play: Play[Any, Any], args: ChangeArgs) -> Result:
        stored = put_arguments(self.whole.args, self.view, play.character(args.id, "id"))
        before = stored if self.has_seen_secrets(play, args.change.before) else self._secrets(play).without(stored)
        after = self._completed(play, stored, before, applied(args.change, before, play.seq))
        return self.whole.handler(play, validate(self.whole.args, after))

    def _secrets(self, play: Play[Any, Any]) -> Secrets:
        return secrets_of(self.library, play.item)

    def _completed(self, play: Play[Any, Any], stored: Json, before: Json, after: Json) -> Json:
        """`after`, with what `stored` has beyond the `before` that its author saw."""
        if not play.is_gm:
            # What a player wrote must not vanish from their view only because a secret is there.
            linked = {field: category for category in self.library for field in category.links}
            old = set(_links(before, linked))
            for *path, field, name in (link for link in _links(after, linked) if link not in old):
                entry = linked[field].lookup(play, name)
                if entry is None or entry.gm_only:
                    reason = "library.gm_links" if linked[field].gm_only else "library.no_entry"
                    raise Refusal("not_found", reason, field=path[0], name=name)
            owners = {detail: category.id for category in self.library for detail in category.link_details}
            after = {field: _tidied(part, owners) if isinstance(part, list) else part for field, part in after.items()}
        completed: Json = after if before is stored else self._secrets(play).kept(stored, after)
        return completed


def _links(value: Any, fields: Collection[str], path: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    """The path to each of those fields that names an entry, and then that name."""
    if isinstance(value, list):
        for row in value:
            if isinstance(row, dict) and "name" in row:
                yield from _links(row, fields, (*path, row_id(row)))
    elif isinstance(value, dict):
        for field, part in value.items():
            if field in fields and isinstance(part, str):
                yield *path, field, part
            yield from _links(part, fields, (*path, field))


def _tidied(value: Any, links: Mapping[str, str]) -> Any:
    """Without what would go with a secret link: a detail that lacks its link in `links`, and an empty part."""
    if isinstance(value, list):
        return [_tidied(row, links) for row in value]
    if not isinstance(value, dict):
        return value
    parts = {field: _tidied(part, links) for field, part in value.items() if links.get(field, field) in value}
    return {field: part for field, part in parts.items() if part != {}}


def put_arguments(args: type[Args], view: View, character: Character) -> Json:
    """Every argument with which `character.put` would make that character's sheet, with its secrets."""
    common = {field: getattr(character, field) for field in SheetArgs.model_fields}
    return defaults(args) | _as_json(view(character)["sheet"]) | _as_json(common)


@cache
def defaults(args: type[Args]) -> Json:
    optional = {name: field for name, field in args.model_fields.items() if not field.is_required()}
    return _as_json({name: field.get_default(call_default_factory=True) for name, field in optional.items()})


def together(fields: Collection[str], sheet: Json) -> set[str]:
    """Skills and their ids only change together."""
    return {*fields, *(_SKILLS & sheet.keys() if _SKILLS & {*fields} else ())}


def _as_json(value: Any) -> Json:
    decoded: Json = json.decode(json.encode(value, enc_hook=dict))
    return decoded
