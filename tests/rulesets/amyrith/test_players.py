"""What a player may do, and what the GM reads of it."""

import pytest

from tests.rulesets.amyrith.cast import Table, told

BOLT = {"name": "Blitz", "skills": ["Schwerter"], "damage": 2, "upgrades": [{"name": "Stärker", "damage": 1}]}
CAST = {"character": "ikit", "spell": "Blitz", "targets": ["orc"], "visibility": "blind", "dice": [1, 1]}
ENTERED = "eingegebenen"


@pytest.fixture
def table():
    return Table(player_dice=True)


@pytest.mark.parametrize("user", ["anna", None])
def test_a_blind_spell_tells_its_caster_nothing(table, user):
    table.put("ikit", spells=[BOLT])
    pending = table.do("cast", **CAST, upgrades="ask", user=user)["result"]["pending"]
    assert (table.snapshot("anna")["prompts"], table.seen_by("anna")) == ({}, {"type": "event", "seq": int(pending)})
    assert table.refusal("cast.upgrade", pending=pending, user="anna").reason == "answered"
    assert table.result("cast.upgrade", pending=pending, upgrades={"Stärker": 1})["bought"] == {"Stärker": 1}


@pytest.mark.parametrize("choice", [{"upgrades": {"Stärker": 1}}, {"upgrades": "ask", "upgrade": "Stärker"}])
def test_a_blind_spell_takes_upgrades_that_were_chosen_beforehand(table, choice):
    table.put("ikit", spells=[BOLT])
    result = table.result("cast", **CAST, **choice, user="anna")
    assert (list(result["bought"]), result["pending"]) == (["Stärker"], None)


def test_what_the_gm_put_on_a_thing_stays_and_cannot_be_copied(table):
    table.do("library.put", category="poison", entries=[{"name": "Sud", "toxicity": 9}])
    vial = {"name": "Phiole", "use": {"poison": "Sud"}}
    table.put("ikit", items=[vial])
    table.do("character.edit", id="ikit", patch={"items": [vial | {"notes": "grün"}]}, user="anna")
    sword = table.view("ikit")["sheet"]["weapons"][0]
    for patch in ({"items": [vial, vial | {"name": "Wasser"}]}, {"weapons": [sword | {"poison": "Sud"}]}):
        refusal = table.refusal("character.edit", id="ikit", patch=patch, user="anna")
        assert (refusal.code, [refusal.field]) == ("not_found", list(patch))


def test_the_card_of_an_edit_leads_with_money_and_opens_to_every_change(table):
    skills = {f"Kunst {'abcdefghijklmnopqrstuvwxyzäöüß0'[n] * (n + 1)}": 1 for n in range(31)}
    apple = {
        "name": "Apfel",
        "use": {"ap": 0, "toxicity": 1000, "effects": {"custom": [{"name": "Übel", "rounds": 7}]}},
    }
    patch = {"skills": skills, "items": [apple], "attributes": {"gew": 9}, "money": 99_999, "xp": 9_999}
    event = table.do("character.edit", id="ikit", patch=patch, user="anna")
    lead, _, folded = event["cards"][0]["html"].partition("<details>")
    changes = event["result"]["changes"]
    assert [line.split(" → ")[1] for line in changes[:3]] == ["99999", "9999", "9"]
    assert "99999" in lead
    assert all(name in lead + folded for name in skills)
    [added] = [line for line in changes if "Apfel" in line]
    assert all(part in added and part in folded for part in ("Belastung 1000", "Übel", " 7", " 0"))


def test_only_the_gm_ends_a_round_over_another_s_open_defence(table):
    table.do("combat.start", combat="c", characters=["ikit", "talula"], initiative={"ikit": 1, "talula": 9})
    while table.snapshot()["items"]["order:c"]["turn"]["who"]["id"] != "ikit":
        table.do("combat.next", combat="c")
    table.do("attack", attacker="talula", target="talula", overrule=True, dice=[1])
    refusal = table.refusal("combat.next", combat="c", wait="never", user="anna")
    assert (refusal.reason, refusal.retry) == ("turns.others_asked", None)
    assert table.result("combat.next", combat="c")["round"] == 2


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("gear.give", {"name": "Schwert", "to": "talula"}),
        ("money.give", {"amount": 1, "to": "talula"}),
        ("gear.use", {"name": "Trank", "target": "talula"}),
    ],
)
def test_only_the_gm_lets_a_dead_hero_hand_something_on(table, command, args):
    table.put("ikit", money=1, items=[{"name": "Trank", "use": {"heal": 1}}])
    table.do("status.set", character="ikit", status="dead")
    args = args | {"character": "ikit"}
    assert table.refusal(command, **args, user="anna").code == "conflict"
    assert table.refusal(command, **args, overrule=True, user="anna").code == "forbidden"
    table.do(command, **args, **table.refusal(command, **args).retry)


def test_a_refusal_gives_an_alias_and_confirms_no_guess_at_the_true_name(table):
    table.put("orc", name="Graf", alias="Fremder")
    assert "Fremder" in table.refusal("loss", target="orc", amount=1, user="anna").message
    assert "Fremder" not in table.refusal("gear.remove", character="ikit", name="Graf", user="anna").message


def test_a_twin_is_as_hidden_and_as_disguised(table):
    table.put("orc", name="Graf", alias="Fremder", hidden=True)
    for id in ("a", "b"):
        table.do("character.duplicate", character="orc", id=id)
    assert [(table.view(id)["alias"], table.view(id)["hidden"]) for id in "ab"] == [
        (f"Fremder {n}", True) for n in "23"
    ]


def is_marked(event):
    return ENTERED in told(event).lower()


def test_entered_dice_keep_their_mark_when_an_attack_or_a_spell_is_answered(table):
    table.put("ikit", spells=[BOLT])
    attack = table.do("attack", attacker="ikit", target="talula", weapon="Schwert", dice=[1, 2])
    assert is_marked(attack)
    assert is_marked(table.do("defend", pending=attack["result"]["pending"], defense={"kind": "dodge"}))
    pending = table.result("cast", **CAST | {"visibility": "public"}, upgrades="ask")["pending"]
    assert is_marked(table.do("cast.upgrade", pending=pending))
    assert not is_marked(table.do("check", character="ikit", check="Gew"))
