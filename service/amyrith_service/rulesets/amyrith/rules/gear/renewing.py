"""`gear.renew`: passing a library entry on to its copies."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from .....rules import Args, Commands, Name, Result
from .....rules.ids import id_for, id_of, origin, row_id
from .....rules.library import Category, Entry, Json
from .....rules.library_commands import put_entries
from .....rules.names import fold, unnumbered
from .....rules.secrets import MARKED, is_marked
from ..args import AmyrithPlay
from ..character.put import with_edited_sheet
from ..library import CREATURES
from ..party.stash import FIELDS, Stash, reshaped
from .carrying import Carried, EntryName, carried, declared, tell
from .piles import Things, free_name, renamed, swapped

commands = Commands()


class RenewGear(Args):
    """Copies of the entry `formerly` count as copies of this one. A renamed entry needs none."""

    category: Carried
    name: EntryName
    formerly: Name | None = None


class Renewed(Result):
    name: str
    creatures: int


@commands.gm("gear.renew")
def renew(play: AmyrithPlay, args: RenewGear) -> Renewed:
    """To the copies of characters, of the stash, and of the library's creatures."""
    category = declared(args.category)
    entry = category.entry(play, args.name)
    entries = {row_id(each.data): each for each in category.entries(play)}
    if args.formerly:
        entry = entries[id_for(args.formerly)] = replace(entry, former_names=(*entry.former_names, args.formerly))
        entries[row_id(entry.data)] = entry
    renewal = _Renewal(category, entry, category.value_of(entry.data), entries)
    for figure in play.characters():
        olds = carried(figure.sheet, category)
        play.count_work(len(olds) // 10 + 1)
        if (news := renewal.of(olds)) != olds:
            for old, new in zip(olds, news, strict=True):
                if new != old:
                    is_known = not is_marked(new) and MARKED.cut(new) != MARKED.cut(old)
                    tell(play, figure, "renewed", new.name, secret=not is_known)
            play.put(with_edited_sheet(play, figure, replace(figure.sheet, **{category.carried or "": news})))
    if category.id in FIELDS and (stash := play.item(Stash)):
        play.put(reshaped(stash, category.id, renewal.of))
    creatures = filter(None, map(renewal.of_creature, CREATURES.entries(play)))
    return Renewed(entry.name, put_entries(play, CREATURES, creatures, "name").changed)


@dataclass(frozen=True)
class _Renewal:
    """Makes the copies of `entry` like `thing`. `entries` are all of its category, by id."""

    category: Category[Any]
    entry: Entry
    thing: Any
    entries: dict[str, Entry]

    def of(self, things: Things) -> Things:
        for old in things:
            if self._source(old) == self.entry.id:
                own = {field: getattr(old, field) for field in self.category.own_of(old)}
                if is_marked(old):
                    own["secret"] = True
                new = renamed(replace(self.thing, **own), self._name(old, things), id_of(old))
                if MARKED.cut(old) is not old:
                    new = self.category.value_of(MARKED.kept(*map(self.category.data_of, (old, new))))
                things = swapped(things, old, new)
        return things

    def of_creature(self, creature: Entry) -> Json | None:
        field = self.category.carried or ""
        things = tuple(self.category.value_of(data) for data in creature.data.get(field, ()))
        renewed = self.of(things)
        return None if renewed == things else creature.data | {field: [*map(self.category.data_of, renewed)]}

    def _source(self, copy: Any) -> str | None:
        """Where its entry is stored. A copy that its owner has named like another entry has become one of that."""
        source = self.entries.get(origin(id_of(copy)))
        if source and _is_named_after(copy, source):
            return source.id
        namesake = next((entry for entry in self.entries.values() if fold(entry.name) == fold(copy.name)), source)
        return namesake.id if namesake else None

    def _name(self, copy: Any, things: Things) -> str:
        """It keeps its number, and a name that its owner gave it."""
        if fold(self.entry.name) in _stems(copy) or not _is_named_after(copy, self.entry):
            return str(copy.name)
        return free_name(self.entry.name, things)


def _is_named_after(copy: Any, entry: Entry) -> bool:
    return any(fold(name) in _stems(copy) for name in (entry.name, *entry.former_names))


def _stems(copy: Any) -> tuple[str, str]:
    return fold(copy.name), fold(unnumbered(copy.name))
