"""What `retract` says, whom it tells, and which dice it uses."""

import pytest
from msgspec.structs import replace

from amyrith_service import limits
from amyrith_service.proof.verify import verify
from amyrith_service.table.record import Reader
from amyrith_service.table.views.dice_log import dice_log
from tests.rulesets.amyrith.cast import Table, text, told

STRIKE = {"attacker": "talula", "target": "orc", "weapon": "Schwert", "defense": "none"}


@pytest.fixture
def table():
    return Table()


def wrong_hit(table):
    """Two rounds ago, and it has bled since."""
    table.round(1)
    wrong = table.hit(3, effects={"bleeding": 2})["seq"]
    table.round(2)
    table.round(3)
    table.hit(9)
    return wrong


def test_preview_says_in_plain_words_what_would_change(table):
    table.round(1)
    wrong = table.hit(3, effects={"bleeding": 2})["seq"]
    table.round(2)
    table.do("status.clear", character="ikit", status="prone")
    preview = table.do("retract.preview", seq=wrong)
    assert text(preview["preview"]).splitlines()[1:] == [
        "Schaden: Ikit",
        "Ikit: TP 9 → 14, nicht mehr Blutend",
        "Bleibt, geht aber anders aus",
        "Ende von Runde 1",
    ]
    assert {"path": ["tp", "value"], "before": 9, "after": 14} in preview["result"]["changes"][0]["values"]
    assert table.health() == (9, 9)
    back = table.do("retract.preview", seq=table.do("retract", seq=wrong)["seq"])
    assert "Ikit: TP 14 → 9, jetzt Blutend (" in text(back["preview"])


def test_cards_are_marked_until_the_event_is_brought_back(table):
    wrong = wrong_hit(table)
    event = table.do("retract", seq=wrong)
    readers = {wrong + 1: "all", wrong + 2: "all", wrong + 3: ["anna"]}
    revised = {str(seq): {"state": "revised", "audience": {"gm": True, "players": who}} for seq, who in readers.items()}
    assert event["marks"] == {str(wrong): {"state": "retracted", "by": event["seq"]}, **revised}
    # Ben read nothing of Ikit's health on the last hit's card, so for him that card still holds.
    assert table.seen_by("ben")["marks"].keys() == {str(seq) for seq in range(wrong, wrong + 3)}
    assert table.seen_by("anna")["marks"].keys() == event["marks"].keys()
    assert table.refusal("undo", seq=wrong).code == table.refusal("undo", seq=event["seq"]).code == "conflict"
    assert table.do("retract", seq=event["seq"])["marks"] == dict.fromkeys(event["marks"])
    assert table.refusal("retract", seq=event["seq"]).code == "conflict"


def test_retracting_an_undo_is_a_redo(table):
    hit = table.hit(3)["seq"]
    undo = table.do("undo", seq=hit)["seq"]
    assert table.refusal("retract", seq=hit).code == "conflict"
    assert table.do("retract", seq=undo)["marks"][str(hit)] is None
    assert table.health() == (11, 9)


def test_undo_cannot_bring_back_what_was_retracted(table):
    wrong = table.do("character.edit", id="ikit", patch={"level": 2})["seq"]
    later = table.do("character.edit", id="ikit", patch={"level": 3})["seq"]
    assert not table.do("retract", seq=wrong)["characters"]
    table.do("undo", seq=later)
    assert table.view("ikit")["sheet"]["level"] == 1


def test_players_learn_no_secret(table):
    table.put("orc", hidden=True)
    secrets = [
        table.do("damage", target="orc", amount=3, effects={"bleeding": 2})["seq"],
        table.do("addiction.set", character="ikit", mental=5)["seq"],
    ]
    table.round(1)
    table.round(2)
    assert "Sucht" in table.do("retract.preview", seq=secrets[1])["preview"]
    for seq, is_secret in zip(secrets, (False, True), strict=True):
        event = table.do("retract", seq=seq)
        assert table.seen_by("anna") == {"type": "event", "seq": event["seq"]}
        # A secret card is stored in no Foundry document.
        assert [card.get("secret", False) for card in event["cards"]] == [is_secret]


def test_new_dice_are_the_same_every_time_and_can_be_verified(table):
    shock = table.set("shocked", id="talula", value=5)["seq"]
    assert len(table.result("attack", **STRIKE)["attack"]["dice"]) < 4
    outcomes = set()
    for _ in range(3):
        preview = table.do("retract.preview", seq=shock)["result"]["changes"]
        table.do("dice.reveal")
        assert table.do("retract.preview", seq=shock)["result"]["changes"] == preview
        back = table.do("retract", seq=shock)["seq"]
        outcomes.add(table.health("orc"))
        table.do("retract", seq=back)
    assert len(outcomes) == 1
    log = dice_log("t", 12, table.log, None, Reader("player", "ben"))
    (event,) = (event for event in log.events if event.added)
    assert (verify(log).verified, verify(log).faults) == (4, [])
    forged = replace(event.added[0], faces=tuple(face % 12 + 1 for face in event.added[0].faces))
    log.events[event.seq - 1] = replace(event, added=(forged,))
    assert verify(log).faults == [(event.seq, "wrong_face")]


def test_round_that_was_retracted_ends_again_with_its_dice(table):
    table.round(1)
    table.set("panicked", value=3)
    first = table.round(2)
    assert table.log[-1].throws
    table.do("retract", seq=first["seq"])
    assert table.round(2)["result"] == first["result"]


def test_hit_goes_to_another_target_with_the_same_dice(table):
    hit = table.do("attack", STRIKE, dice=[2, 3, 4, 9])
    dealt = hit["result"]["damage"]["amount"]
    assert hit["correctable"]
    correctable = table.result("retract.preview", seq=hit["seq"])["correctable"]
    assert correctable == {"target": "orc", "amount": dealt, "defense": "none"}
    event = table.do("retract", seq=hit["seq"], instead={"target": "ikit", "defense": "none"})
    assert (table.health("orc"), table.health()) == ((14, 9), (14 - dealt, 9))
    assert event["marks"][str(hit["seq"])]["state"] == "corrected"
    assert "Ikit" in told(table.seen_by("ben"))
    assert "korrigiert" in told(event)
    assert table.refusal("retract", seq=hit["seq"], instead={"target": "nobody"}).field == "instead.target"
    table.do("retract", seq=event["seq"])
    assert (table.health("orc"), table.health()) == ((14 - dealt, 9), (14, 9))


def test_amount_is_corrected_where_the_hit_lands(table):
    hit = table.hit(55)["seq"]
    table.do("retract", seq=hit, instead={"amount": 5})
    assert table.health() == (9, 9)
    assert table.refusal("retract", seq=hit, instead={"amount": 5}).reason == "retract.no_correction"
    assert table.refusal("retract", seq=1, instead={"amount": 5}).reason == "retract.not_correctable"
    attack = table.do("attack", attacker="orc", target="talula", weapon="Schwert", dice=[2, 3, 4, 9])
    table.do("defend", pending=attack["result"]["pending"], defense="none", user="ben")
    table.do("retract", seq=attack["seq"], instead={"amount": 2})
    assert table.health("talula") == (12, 9)
    table.do("retract", seq=attack["seq"], instead={"target": "ikit", "amount": 3, "defense": "none"})
    assert (table.health("talula"), table.health()) == ((14, 9), (6, 9))


def test_reach_has_a_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_KEPT", 3)
    wrong = wrong_hit(table)
    assert table.refusal("retract", seq=wrong).code == "limit"
    assert table.refusal("retract", seq=99).code == "not_found"
    assert table.refusal("retract", seq=table.do("dice.reveal")["seq"]).code == "conflict"
    table.do("retract", seq=wrong + 3)


def test_new_outcome_of_a_later_roll_is_said(table):
    table.set("shocked", value=5)
    cure = table.do("status.clear", character="ikit", status="shocked")["seq"]
    table.do("check", character="ikit", check="Gew(Athletik)", dice=[9, 9, 2, 2])
    assert "Probe: Ikit – jetzt: Misslungen" in text(table.do("retract.preview", seq=cure)["preview"])
    assert "Probe: Ikit – jetzt: Misslungen" in told(table.do("retract", seq=cure))


@pytest.mark.parametrize("wrong", ["a death", "a waking"])
def test_fight_stays_where_it_is_when_someone_has_more_or_fewer_steps(table, wrong):
    def position():
        order = table.snapshot()["items"]["order:c"]
        return {"round": order["round"], "who": order["turn"]["who"]["id"], "step": order["turn"]["step"]}

    if wrong == "a waking":
        table.set("asleep", id="talula")
    table.do(
        "combat.start",
        combat="c",
        characters=["ikit", "talula", "orc"],
        initiative={"ikit": 12, "talula": 11, "orc": 10},
    )
    if wrong == "a death":
        mistake = table.do("damage", target="talula", amount=55)
    else:
        mistake = table.do("status.clear", character="talula", status="asleep")
    while position()["round"] < 3:
        table.do("combat.next", {"combat": "c", "from": position()})
        if position()["who"] == "orc":
            table.do("attack", attacker="orc", target="ikit", weapon="Schwert", defense="none", dice=[9] * 4)
    reached, before = position(), table.items
    event = table.do("retract", seq=mistake["seq"])
    assert (position(), event["result"]["dropped"]) == (reached, [])
    assert table.statuses("talula").keys() - {"prone"} == ({"asleep"} if wrong == "a waking" else set())
    table.do("retract", seq=event["seq"])
    assert table.items == before


def test_spell_on_one_target_is_corrected_like_a_hit(table):
    table.put("talula", spells=[{"name": "Blitz", "skills": ["Athletik"], "attribute": "gew", "damage": 6}])
    cast = {"character": "talula", "spell": "Blitz", "dice": [2, 9, 9, 9]}
    hit = table.do("cast", targets=["orc"], **cast)["seq"]
    assert table.result("retract.preview", seq=hit)["correctable"] == {"target": "orc", "amount": 6}
    assert table.refusal("retract", seq=hit, instead={"target": "nobody"}).field == "instead.target"
    table.do("retract", seq=hit, instead={"target": "ikit", "amount": 4})
    assert (table.health("orc"), table.health()) == ((14, 9), (10, 9))
    assert "correctable" not in table.do("cast", targets=["orc", "ikit"], **cast)


def test_defence_goes_with_its_attack_without_a_word(table):
    attack = table.do("attack", attacker="orc", target="talula", weapon="Schwert", dice=[2, 3, 4, 9])
    answer = table.do("defend", pending=attack["result"]["pending"], defense="none", user="ben")
    preview = table.do("retract.preview", seq=attack["seq"])
    assert (preview["result"]["dropped"], "Entfällt" in preview["preview"]) == ([answer["seq"]], False)
    correction = text(table.do("retract.preview", seq=attack["seq"], instead={"target": "ikit"})["preview"])
    assert ("Talula: TP 7 → 14" in correction, "Entfällt" in correction) == (True, False)


def test_removal_and_a_setting_are_retracted_like_the_rest(table):
    before = table.items
    wrong = [table.do("character.remove", id="orc"), table.do("table.configure", language="en")]
    later = table.hit(3)
    for event in (*wrong, later):
        table.do("retract", seq=event["seq"])
    assert table.items == before
