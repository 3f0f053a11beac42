"""`step` is pure, and a fork is a table of its own."""

from itertools import repeat

import pytest

from amyrith_service.rules import Command, Commands
from amyrith_service.rules.dice import Dice
from amyrith_service.rules.step import step
from tests.rulesets.amyrith.cast import Table


def test_step_changes_nothing_until_its_edits_are_applied_to_one_fork():
    table = Table()
    state, before, spec = table.engine.state, table.items, table.engine.commands["damage"]
    outcome = step(state, Command(spec, spec.args(target="ikit", amount=3)), Dice(repeat(1), repeat(1)))
    fork = state.fork()
    fork.apply(outcome.edits)
    assert (table.items, fork.characters["ikit"].tp) == (before, 11)
    table.do("damage", target="orc", amount=1)
    assert fork.characters["orc"].tp == 14


def test_two_commands_of_one_name_stop_the_start():
    commands = Table().engine.commands
    with pytest.raises(ValueError, match="damage"):
        Commands(commands, {"damage": commands["heal"]})
