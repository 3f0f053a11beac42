"""What an event costs in the log, and what it makes the service work out again."""

import hashlib

from amyrith_service.table.packing import PHRASES
from amyrith_service.table.record import pack
from amyrith_service.table.state import TableState
from amyrith_service.table.views import snapshot
from tests.support.party import FIGHTER, local_party

HIT = {"attacker": "troll", "target": "ikit", "weapon": "Schwert"}
DICE = [1, 2, 3, 4]
LARGE = {
    "skills": {f"Fertigkeit {number}": 1 for number in range(299)} | FIGHTER["skills"],
    "items": [{"name": f"Gegenstand {number}", "notes": "x" * number} for number in range(100)],
}


def test_hit_and_its_bleeding_take_the_same_room_on_any_sheet():
    sizes = []
    for sheet in ({}, LARGE):
        table = local_party()
        table.do("character.edit", id="ikit", patch=sheet)
        table.do("combat.round", combat="c", round=1, characters=["ikit"])
        table.do("attack", HIT, defense={"kind": "dodge"}, dice=[*DICE, 9, 9, 9, 9])
        table.do("damage", target="ikit", amount=1, effects={"bleeding": 1})
        table.do("combat.round", combat="c", round=2, characters=["ikit"])
        sizes.append([len(pack(record)) for record in table.log[-3:]])
    assert max(sizes[0]) < 900
    assert all(large < 1.1 * plain for plain, large in zip(*sizes, strict=True))


def test_phrases_against_which_stored_events_are_compressed_never_change():
    assert hashlib.sha256(PHRASES).hexdigest() == "a2689399e4322d11cd608583a2302c6e255513de2dd64448450cb1cf4c8de370"


def test_another_node_follows_a_hit_and_its_healing_without_decoding_the_sheet():
    table = local_party()
    follower = TableState(table.ruleset, table.stored)
    sheet = follower.characters["ikit"].sheet
    for name, args in (("damage", {"amount": 9, "effects": {"bleeding": 2}}), ("heal", {"amount": 20})):
        before = follower.characters["ikit"]
        table.do(name, args, target="ikit")
        follower.apply(follower.edits_of(table.log[-1].changes))
        assert before != follower.characters["ikit"] == table.engine.state.characters["ikit"]
    assert follower.characters["ikit"].sheet is sheet


def test_prompts_are_rendered_again_only_when_a_change_concerns_them(monkeypatch):
    table, rendered = local_party(), []
    pending = table.do("attack", HIT, dice=DICE)["result"]["pending"]
    render = snapshot.render
    monkeypatch.setattr(snapshot, "render", lambda *args: rendered.append(args) or render(*args))
    assert "prompts" not in table.do("character.edit", id="talula", patch={"hidden": True})
    assert "prompts" not in table.seen_by("anna")
    assert table.snapshot("anna")["prompts"]
    assert not rendered
    assert "Troll" not in table.do("character.edit", id="troll", patch={"hidden": True})["prompts"][pending]["html"]


def test_open_prompts_follow_the_language():
    table = local_party()
    pending = table.do("attack", HIT, dice=DICE)["result"]["pending"]
    table.do("table.configure", language="en")
    labels = [action["label"] for action in table.seen_by("anna")["prompts"][pending]["actions"]]
    assert "No defence" in labels


def test_log_says_who_came_and_who_went():
    table = local_party()
    assert table.do("character.put", id="new", name="Mira")["summary"] == "Neu am Tisch: Mira"
    assert table.do("character.remove", id="new")["summary"] == "Vom Tisch entfernt: Mira"
