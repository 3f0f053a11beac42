"""One event of the log, ready to be run again."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from msgspec import Raw, json
from msgspec.structs import replace

from ...proof.log import AddedThrow
from ...proof.seeds import Seeds
from ...rules import Args, Command, Commands, Entity, Refusal
from ...rules.dice import Dice
from ...rules.state import Edit, Key, State, key_of
from ...rules.step import Outcome, step
from ...rules.validation import validate
from ..old_formats import as_stored_then, upgraded_args
from ..record import AS_SENT, Record, Version
from ..state import TableState
from .dice import KeptDice, dice_in_order, faces_by_roll


class Logged:
    """`before` is the table as the event found it. `added` are the dice that retractions have drawn for it."""

    def __init__(
        self, record: Record, before: TableState, commands: Commands, seeds: Seeds, added: Sequence[AddedThrow]
    ) -> None:
        self.record, self.before = record, before
        self.edits: dict[Key, Edit] = {key_of(edit): edit for edit in before.edits_of(record.changes)}
        self._spec, self._seeds, self._added = commands.get(record.name), seeds, added

    def after(self, key: Key) -> Entity | None:
        return self.edits[key][1] if key in self.edits else self.before.get(key)

    @cached_property
    def unchanged(self) -> Outcome | Refusal:
        """What today's rules make of it on the table as it was. If that is not what it stored, a rule has changed."""
        return self.run(self.before, AS_SENT)[0]

    def run(self, state: State, version: Version) -> tuple[Outcome | Refusal, Sequence[AddedThrow]]:
        """The outcome, and the dice that it needed beyond those it had."""
        record = self._upgraded
        rolls, entered = faces_by_roll(record.throws, self._added), any(t.source == "entered" for t in record.throws)
        dice = KeptDice(record.seq, rolls, self._seeds, self.before.ruleset.sides, any_entered=entered)
        return self._step(state, record, version, dice), dice.added

    @cached_property
    def _upgraded(self) -> Record:
        """Formats 1 and 2 kept no intention, and format 1 no names of rolls. Running the command as sent gives both."""
        record = self.record
        if record.format > 2:
            return record
        record = replace(record, args=Raw(json.encode(upgraded_args(record, self.before.ruleset, self.edits.values()))))
        rolls, sides = faces_by_roll(record.throws, ()), self.before.ruleset.sides
        kept = KeptDice(record.seq, rolls, self._seeds, sides, any_entered=False)
        outcome = self._step(self.before, record, AS_SENT, dice_in_order(record.throws) if record.format == 1 else kept)
        if isinstance(outcome, Refusal):
            return record
        throws = tuple(outcome.throws) if record.format == 1 else record.throws
        return replace(record, intention=outcome.intention, throws=throws)

    def _step(self, state: State, record: Record, version: Version, dice: Dice) -> Outcome | Refusal:
        if self._spec is None:
            return Refusal("invalid", "no_command", name=record.name)
        spec = self._spec.again if self._spec.again and record.intention is not None else self._spec
        # An argument that a release has dropped is no reason to refuse: the outcome is compared anyway.
        known = {field.alias or name for name, field in spec.args.model_fields.items()}
        args = _corrected(json.decode(record.args) | (record.intention or {}), version)
        gone = self.before.characters.keys() - state.characters.keys()
        for name in _groups(spec.args) & args.keys() if gone else ():
            # What befell several still befalls the others. Nobody at all could mean something else.
            args[name] = [id for id in args[name] if id not in gone] or args[name]
        try:
            if record.actor is not None and dice.any_entered and not state.options.player_dice:
                raise Refusal("forbidden", "no_player_dice")
            command = Command(
                spec,
                validate(spec.args, {name: value for name, value in args.items() if name in known}, stored=True),
                record.seq,
                record.actor,
                record.asked_visibility or record.visibility,
                origin=self.before,
                may_step_back=False,
                corrected_amount=version.amount,
                redirected=version.redirects,
            )
            outcome = step(state, command, dice)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        if record.format < 3:
            outcome.edits = as_stored_then(outcome.edits)
        return Refusal("conflict", "retract.moved_on") if getattr(outcome.result, "stale", False) else outcome


@cache
def _groups(args: type[Args]) -> frozenset[str]:
    """The arguments that are lists of characters."""
    fields = args.model_json_schema()["properties"]
    return frozenset(name for name, field in fields.items() if field.get("items", {}).get("format") == "character")


def _corrected(args: dict[str, Any], version: Version) -> dict[str, Any]:
    targets = version.target and [version.target]
    instead = {"target": version.target, "targets": targets, "amount": version.amount, "round": version.round}
    args = args | {name: value for name, value in instead.items() if value is not None and name in args}
    return args | {"defense": version.defense and json.decode(version.defense)} if version.redirects else args
