"""What a retraction changes, in plain words."""

from collections.abc import Iterator, Sequence

from msgspec import Raw, Struct

from ...cards import Block, Heading, Text
from ...rules import Character, Entity, Prompt, Who
from ...rules.clocks import Combat, WorldTime
from ...rules.differences import Path, differences
from ...rules.library import Entry
from ...rules.secrets import is_marked
from ...rules.state import Edit, Settings
from ..record import NULL, encode
from ..views.snapshot import Views
from ..views.wording import HOUR, wording_of
from .planning import Affected, Plan
from .stretch import STRUCK
from .titles import labels_of, title_of

MOST_LINES = 12


class Value(Struct, frozen=True):
    """One value of a character's view."""

    path: Path
    before: Raw
    after: Raw


class Revalued(Struct, frozen=True):
    who: Who
    lines: Sequence[str]
    values: Sequence[Value]


class Report:
    """Without `secrets` it can go on a card, which Foundry stores where players can reach it."""

    def __init__(self, plan: Plan, secrets: bool) -> None:
        self._plan, self._state, self._secrets, self._words = plan, plan.table, secrets, plan.table.words
        self.characters = [one for edit in plan.edits if (one := self._character(*edit))]
        self._later: dict[str, list[Affected]] = {"dropped": [], "revived": [], "revised": []}
        for event in plan.affected:
            was, now = (mark is not None and mark.state in STRUCK for mark in (event.before, event.after))
            if not (was and now):
                self._later["dropped" if now else "revived" if was else "revised"].append(event)
        self.dropped, self.revived, self.revised = ([one.after.seq for one in each] for each in self._later.values())

    @property
    def concerns_later_events(self) -> bool:
        return any(map(self._listed, self._later))

    def blocks(self) -> list[Block]:
        words, plan = self._words, self._plan
        blocks: list[Block] = [Text(title_of(plan.stretch.subject, self._state), "faint")]
        lines = [f"{character.who.name}: {', '.join(character.lines)}" for character in self.characters]
        lines += dict.fromkeys(line for edit in plan.edits for line in self._other(edit))
        blocks += self._at_most(lines) or [Text(words("retract.no_change"))]
        for key in self._later:
            events = self._listed(key)
            if events and self._secrets:
                blocks += [Heading(words(f"retract.{key}.title")), *self._at_most([*map(self._now, events)])]
            elif events:
                blocks.append(Text(words.count(f"retract.{key}", len(events)), "faint"))
        if not self._secrets:
            # Their own cards still show the old outcome.
            told = [event for event in self._later["revised"] if event.verdict and not event.secret]
            blocks += [Text(self._now(event)) for event in told[:MOST_LINES]]
        return blocks

    def _listed(self, key: str) -> list[Affected]:
        """An attack's answers share its card, so to the GM they are one step."""
        return [event for event in self._later[key] if event.after.seq not in self._plan.thread]

    def _now(self, event: Affected) -> str:
        return self._words("retract.now", title=event.title, verdict=event.verdict) if event.verdict else event.title

    def _at_most(self, lines: Sequence[str]) -> list[Block]:
        more = len(lines) - MOST_LINES
        rest = [Text(self._words("retract.more", count=more), "faint")] if more > 0 else []
        return [*map(Text, lines[:MOST_LINES]), *rest]

    def _character(self, before: Entity | None, after: Entity | None) -> Revalued | None:
        character = before or after
        if not isinstance(character, Character):
            return None
        state, who = self._state, Who(character.id, character.name)
        if not (isinstance(before, Character) and isinstance(after, Character)):
            return Revalued(who, [self._words("retract.goes" if before else "retract.returns")], ())
        old, new = (Views(state).plain(one, secrets=self._secrets) | {"saved": None} for one in (before, after))
        lines = wording_of(state.ruleset, state.settings.language).changes(old, new)
        values = [Value(one.path, one.old or NULL, one.new or NULL) for one in differences(encode(old), encode(new))]
        return Revalued(who, lines or [self._words("retract.details")], values) if values else None

    def _other(self, edit: Edit) -> Iterator[str]:
        (before, after), words = edit, self._words
        entity = before or after
        if isinstance(entity, Combat):
            old, new = (one.round if isinstance(one, Combat) and one.ended is None else None for one in edit)
            if old is not None and new is not None:
                yield words("retract.round", old=old, new=new) if old != new else words("retract.combat")
            elif old != new:
                yield words("retract.combat_goes" if new is None else "retract.combat_returns")
        elif isinstance(entity, WorldTime):
            was, now = (one.seconds if isinstance(one, WorldTime) else 0 for one in edit)
            moved = abs(now - was)
            span = words("change.duration", hours=moved // HOUR, minutes=moved % HOUR // 60)
            span = words("retract.seconds", n=moved) if 0 < moved < 60 else span
            yield words("retract.time_back" if now <= was else "retract.time_ahead", span=span)
        elif isinstance(entity, Prompt) and not (before and after):
            asked = None if before else self._state.characters.get(entity.character or "")
            key = "retract.prompt_goes" if before else "retract.asked" if asked else "retract.prompt_returns"
            yield words(key, name=asked and asked.name)
        elif isinstance(entity, Entry):
            key = "retract.entry" if before and after else "change.removed" if before else "change.added"
            is_told = self._secrets or not entity.gm_only
            yield words(key if is_told else "change.other", label=words("retract.library"), name=entity.name)
        elif isinstance(entity, Settings):
            yield words("retract.settings")
        elif entity and entity.kind in self._state.ruleset.recap.shared:
            if changes := ", ".join(self._holdings(edit)):
                yield f"{words(f'recap.holder.{entity.kind}')}: {changes}"
        elif entity and (before and before.shown()) != (after and after.shown()):
            panels = self._state.ruleset.interface.panels
            labels = labels_of(self._state.ruleset, self._state.settings.language)
            label = next((labels.exact("label", one.label) for one in panels if one.each == entity.kind), "")
            own = words.messages.get(f"retract.item.{entity.kind}")
            yield own or (words("change.other", label=label) if label else words("retract.other"))

    def _holdings(self, edit: Edit) -> Iterator[str]:
        holdings = self._state.ruleset.recap.holdings
        old, new = ({each.key: each for each in holdings(holder)} if holder else {} for holder in edit)
        for key, holding in (old | new).items():
            was, now = (side[key].amount if key in side else 0 for side in (old, new))
            if was != now and not (holding.thing and is_marked(holding.thing)):
                message = "retract.holding" if holding.thing else f"recap.amount.{key}"
                yield self._words(message, n=f"{was} → {now}", name=holding.thing and holding.thing.name)
