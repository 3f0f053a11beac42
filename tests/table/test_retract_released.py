"""Events that the first release stored can be retracted as far as today's rules give the same results."""

import pytest

from amyrith_service.store import Head
from amyrith_service.table.commands.engine import Engine
from amyrith_service.table.record import decode_record, encode
from tests.promises.recordings import RULESETS, read_json
from tests.support.local import LocalTable


def released(ruleset):
    export, table = read_json("c4a5949", "stores", f"{ruleset}.export.json"), LocalTable(ruleset)
    table.log = [decode_record(encode(event)) for event in export["log"]]
    table.stored |= {key: encode(item) for key, item in export["items"].items()}
    table.engine = Engine(table.ruleset, Head("epoch", len(table.log), table.log[-1].tip), table.stored)
    return table, {record.id: record.seq for record in table.log}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_released_event_goes_and_comes_back(ruleset):
    table, seqs = released(ruleset)
    before = table.snapshot()
    for id, seq in seqs.items():
        if id != "reveal":
            table.do("retract", seq=table.do("retract", seq=seq)["seq"])
            assert table.snapshot() == before, id


def test_released_wound_goes_with_its_bleeding():
    table, seqs = released("amyrith")
    table.do("retract", seq=seqs["cut"])
    assert (table.view("ikit")["tp"]["value"], table.view("ikit")["statuses"]) == (14, {})
