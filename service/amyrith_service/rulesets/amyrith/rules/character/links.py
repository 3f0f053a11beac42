"""Links from one thing to another hold its name. When it is renamed, they follow."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from .....rules.ids import id_for, id_of
from .....rules.library import Entry
from .....rules.names import fold
from ..args import AmyrithPlay
from ..notation import alternatives
from ..party.stash import Stash
from .model import Figure
from .sheet import Sheet

T = TypeVar("T")
S = TypeVar("S", bound=Sheet)

Renamed = Mapping[str, str]
"""New names, by the folded old ones. An empty one cuts the link."""

# Where a name from a sheet's field, or from a category of the library, may stand: on the sheet, and in the state.
_ON_SHEET = {
    "skills": ("weapons.skill", "spells.skills", "talents.changes.skill"),
    "items": ("weapons.ammunition",),
    "poison": ("weapons.poison", "items.use.poison", "items.use.cures"),
    "drug": ("items.use.drug",),
}
_IN_STATE = {
    "skills": ("effects.effect.changes.skill",),
    "armor": ("choices.worn.name", "choices.magic.name"),
    "poison": ("toxins.ailments.name",),
    "drug": ("addiction.substances.name",),
}
_CARRIED = {"weapon": "weapons", "item": "items"}


def relinked_sheet(before: Sheet, after: S) -> S:
    """A link stays if something else has taken the name: its author may have meant that."""
    for field in ("skills", "items"):
        if renamed := _renamed(before, after, field):
            taken = {fold(name) for name in _names(after, field).values()}
            vacated = {old: new for old, new in renamed.items() if old not in taken or old == fold(new)}
            after = _following(after, _ON_SHEET[field], vacated)
    return after


def relinked_state(figure: Figure, after: Sheet) -> Figure:
    """The character's state, fit for that sheet in place of their own."""
    before = figure.sheet
    for field in ("skills", "armor"):
        figure = _following(figure, _IN_STATE[field], _renamed(before, after, field))
    if figure.unloaded:
        ids, names = {weapon.name: id_of(weapon) for weapon in before.weapons}, _names(after, "weapons")
        owed = {names[ids[name]]: points for name, points in figure.unloaded.items() if ids.get(name) in names}
        figure = replace(figure, unloaded=owed)
    return figure


def follow_entry(play: AmyrithPlay, before: Entry, after: Entry | None) -> None:
    """A poison, drug or item of the library has been renamed. Sheets hold their own items, which keep their names.

    Without `after`, the links are cut.
    """
    renamed, is_item = {fold(before.name): after.name if after else ""}, before.category == "item"
    paths, in_state = _ON_SHEET["items" if is_item else before.category], _IN_STATE.get(before.category, ())
    for entry in play.items(Entry):
        data = entry.data
        if field := _CARRIED.get(entry.category):
            data = _following({field: data}, paths, renamed)[field]
        elif entry.category == "creature" and not is_item:
            data = _following(data, paths, renamed)
        if data is not entry.data:
            play.put(replace(entry, data=data))
    for figure in () if is_item else play.characters():
        play.count_work(len(figure.sheet.items) // 10 + 1)
        followed = _following(figure, (*(f"sheet.{path}" for path in paths), *(in_state if after else ())), renamed)
        if followed is not figure:
            play.put(followed)
    if not is_item and (stash := play.item(Stash)):
        play.put(_following(stash, paths, renamed))


def _names(sheet: Sheet, field: str) -> dict[str, str]:
    """By id."""
    if field == "skills":
        return {id_for(sheet.skill_ids.get(name, name)): name for name in sheet.skills}
    return {id_of(thing): thing.name for thing in getattr(sheet, field)}


def _renamed(before: Sheet, after: Sheet, field: str) -> Renamed:
    if getattr(before, field) == getattr(after, field) and before.skill_ids == after.skill_ids:
        return {}
    old, new = _names(before, field), _names(after, field)
    return {fold(name): new[id] for id, name in old.items() if new.get(id, name) != name}


def _following(value: T, paths: Iterable[str], renamed: Renamed) -> T:
    for path in paths if renamed else ():
        value = _followed(value, path, renamed)
    return value


def _followed(value: Any, path: str, renamed: Renamed) -> Any:
    """Of structs or of JSON. If nothing in it changes, it is the same object."""
    if not value:
        return value
    if isinstance(value, list | tuple):
        rows = [_followed(row, path, renamed) for row in value]
        return value if all(new is old for new, old in zip(rows, value, strict=True)) else type(value)(rows)
    if not path:
        # A weapon's skill may be "Schwerter oder Dolche".
        old = next((name for name in (value, *alternatives(value)) if fold(name) in renamed), None)
        return (value.replace(old, renamed[fold(old)], 1) or None) if old else value
    field, _, rest = path.partition(".")
    old = value.get(field) if isinstance(value, dict) else getattr(value, field)
    if (new := _followed(old, rest, renamed)) is old:
        return value
    if not isinstance(value, dict):
        return replace(value, **{field: new})
    return {key: part for key, part in (value | {field: new}).items() if part is not None}
