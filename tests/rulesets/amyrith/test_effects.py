import pytest

from amyrith_service.rulesets.amyrith.rules.time.passage import Passage
from tests.rulesets.amyrith.cast import DAY, HOUR, MAIL, Table, text, told


def give(table, name="Segen", *changes, to="ikit", **more):
    changes = [{"on": on, "value": value, **(rest[0] if rest else {})} for on, value, *rest in changes]
    return table.do("effect.add", targets=[to], effect={"name": name, "changes": changes, **more})


def left(table, name="Segen", id="ikit"):
    running = table.view(id)["effects"].get(name)
    return running and {unit: running[unit] for unit in ("rounds", "seconds") if unit in running}


def pool(table, check, **more):
    return sum(term["value"] for term in table.result("odds", character="ikit", check=check, **more)["trial"]["pool"])


def test_effects_show_by_name_in_every_sum(table):
    give(table, "Segen", ("dice", 2), ("target", 1), ("damage", 3), ("koer", 1), ("initiative", 5))
    give(table, "Rinde", ("physical", 2), to="orc")
    card = told(table.do("attack", attacker="ikit", target="orc", weapon="Schwert", defense="none", dice=[2] + [9] * 5))
    assert "Würfel 6 = 4 Gewandtheit + 2 Segen" in card
    assert "Erfolg bei ≤ 7 = 4 Grundchance + 2 Schwerter + 1 Segen" in card
    assert "Schaden 9 = 4 Körperkraft + 2 Schwert + 3 Segen" in card
    assert "Erlitten 7 = 9 Schaden − 2 Rinde" in card
    assert "+ 5 Segen" in told(table.do("initiative", characters=["ikit"]))
    assert "+ 2 Segen" in text(table.do("odds", character="ikit", check="Gew")["preview"])


@pytest.mark.parametrize(
    ("narrowed", "check", "attack", "defense"),
    [
        ({}, 1, 1, 1),
        ({"attribute": "koer"}, 0, 0, 0),
        ({"skill": "schwerter"}, 0, 1, 0),
        ({"roll": "check"}, 1, 0, 0),
        ({"roll": "attack"}, 0, 1, 0),
        ({"roll": "defense", "attribute": "gew"}, 0, 0, 1),
    ],
)
def test_a_change_is_narrowed_to_some_rolls(table, narrowed, check, attack, defense):
    for id in ("ikit", "orc"):
        give(table, "Segen", ("dice", 1, narrowed), to=id)
    result = table.result("attack", attacker="ikit", target="orc", weapon="Schwert", defense={"kind": "dodge"})
    pools = [pool(table, "Gew(Athletik)"), len(result["attack"]["dice"]), len(result["defense"]["dice"])]
    assert pools == [4 + check, 4 + attack, 4 + defense]


def test_dice_are_added_after_the_attribute_s_floor_and_up_to_the_largest_pool(table):
    give(table, "Lähmung", ("gew", -9), ("dice", 2))
    assert (table.view("ikit")["attributes"]["gew"], pool(table, "Gew")) == (1, 3)
    assert table.result("check", character="ikit", check="Gew -1W", bonus_dice=-5)["outcome"] == "impossible"
    give(table, "Gott", ("dice", 100))
    assert len(table.result("check", character="ikit", check="Gew")["dice"]) == 60


@pytest.mark.parametrize(
    ("first", "second", "stays"),
    [
        ({"rounds": 3}, {"rounds": 2}, {"rounds": 3}),
        ({"rounds": 3}, {"seconds": 18}, {"seconds": 18}),
        ({"seconds": 19}, {"rounds": 3}, {"seconds": 19}),
        ({}, {"seconds": DAY}, {}),
        ({"rounds": 3}, {}, {}),
    ],
)
def test_of_one_name_the_longer_stays(table, first, second, stays):
    give(table, **first)
    table.do("effect.add", targets=["ikit"], effect={"name": "Segen", **second})
    assert left(table) == stays


def test_a_round_s_end_goes_in_order(table):
    table.round(1)
    give(table, "Säure", tick={"every": "round", "loss": 1}, save="Aus(Belastbarkeit)")
    give(table, "Quell", tick={"every": "round", "heal": 1}, rounds=1)
    assert table.round(2)["cards"] == []
    table.hit(1, effects={"bleeding": 3, "stunned": 1, "panicked": 1})
    notes = table.round(3, dice=[2, 9, 9] * 3)["result"]["notes"]
    assert [(note["kind"], note.get("name") or note.get("cause") or note.get("against")) for note in notes] == [
        ("tick", "bleeding"),
        ("effect_tick", "Säure"),
        ("effect_tick", "Quell"),
        ("save", "stunned"),
        ("save", "panicked"),
        ("ended", None),
        ("effect_save", "Säure"),
        ("effect", None),
        ("effect", None),
    ]
    assert table.view("ikit")["effects"] == {}


def test_a_tick_s_damage_meets_resistance_and_armour_and_death_ends_all(table):
    table.put("ikit", armor=[MAIL], resistances=[{"type": "physical"}])
    give(table, "Dornen", tick={"every": "hour", "damage": 9})
    assert "Dornen: 4 Schaden in 2 Stunden" in told(table.wait(2 * HOUR))
    assert table.health() == (10, 9)
    assert [death["who"]["id"] for death in table.result("time.preview", hours=24)["deaths"]] == ["ikit"]
    assert told(table.wait(DAY)).startswith("1 Tag später\nTot Ikit\n")
    assert (table.statuses(), table.view("ikit")["effects"]) == ({"dead": {}}, {})


def test_the_time_left_is_exact_and_follows_undo_and_restoring(table):
    give(table, seconds=2 * HOUR, tick={"every": "hour", "loss": 1})
    jump = table.wait(HOUR - 1)
    assert (left(table), table.health()[0]) == ({"seconds": HOUR + 1}, 14)
    other = Table()
    other.do("character.restore", id="ikit", view=table.view("ikit"))
    other.wait(1)
    assert (left(other), other.health()[0]) == ({"seconds": HOUR}, 13)
    table.do("undo", seq=jump["seq"])
    assert left(table) == {"seconds": 2 * HOUR}


def test_capacity_moves_being_poisoned(table):
    table.hit(0, toxicity=4)
    give(table, "Zäh", ("capacity", 2), rounds=1)
    assert (table.view("ikit")["toxicity"]["capacity"], table.statuses()) == (5, {})
    table.wait(12)
    assert table.statuses() == {"poisoned": {}}
    table.wait(HOUR - 1)
    assert table.load() == 4
    table.wait(1)
    assert table.load() == 3


def test_protection_that_is_weakened_never_adds_damage(table):
    table.put("ikit", armor=[MAIL])
    give(table, "Rinde", ("physical", 2))
    give(table, "Rost", ("physical", -4))
    assert table.hit(5)["result"]["taken"] == 4
    table.do("effect.remove", character="ikit", name="rinde")
    assert (table.hit(5)["result"]["taken"], table.view("ikit")["protection"]["physical"]) == (5, 0)


def test_a_talent_ticks(table):
    table.put("ikit", talents=[{"name": "Trollblut", "tick": {"every": "round", "heal": 2}}])
    table.hit(5)
    table.wait(12)
    assert table.health() == (13, 9)


def test_a_century_costs_what_happens_in_it(monkeypatch):
    steps, step = [], Passage._step
    monkeypatch.setattr(Passage, "_step", lambda *args: steps.append(1) or step(*args))
    table, ids = Table(), [f"c{number}" for number in range(50)]
    for id in ids:
        table.put(id, armor=[MAIL], talents=[{"name": "Trollblut", "tick": {"every": "hour", "heal": 1}}])
        table.do("exhaust", character=id, amount=2)
    for effect in (
        {"name": "Quell", "tick": {"every": "round", "heal": 1}},
        {"name": "Nieselregen", "tick": {"every": "hour", "damage": 1}},
        {"name": "Bann", "save": "Wil(-9)"},
        {"name": "Segen", "rounds": 1000},
        {"name": "Eid", "seconds": 365 * DAY},
    ):
        table.do("effect.add", targets=ids, effect=effect)
    table.wait(36_500 * DAY)
    assert list(table.view("c7")["effects"]) == ["Quell", "Nieselregen", "Bann"]
    assert table.health("c7") == (14, 9)
    assert 50 < len(steps) <= 700


def test_a_preview_rolls_a_hopeless_save_once(table):
    give(table, "Netz", save="Kör")
    assert table.result("time.preview", hours=24 * 365)["deaths"] == []
    table.do("time.pass", span=365 * DAY, ask_first=True)
    assert table.view("ikit")["effects"] == {}


def test_a_retraction_takes_an_effect_out_of_later_sums_and_ticks(table):
    table.round(1)
    given = give(table, "Rausch", ("damage", 3), rounds=5, tick={"every": "round", "loss": 1})
    table.do("attack", attacker="ikit", target="orc", weapon="Schwert", defense="none", dice=[2, 9, 9, 9])
    table.round(4)
    assert (table.health()[0], table.health("orc")[0], left(table, "Rausch")) == (12, 6, {"rounds": 3})
    retraction = table.do("retract", seq=given["seq"])
    assert (table.health()[0], table.health("orc")[0], left(table, "Rausch")) == (14, 9, None)
    table.do("retract", seq=retraction["seq"])
    table.round(3)
    assert (table.health()[0], table.health("orc")[0], left(table, "Rausch")) == (13, 6, {"rounds": 4})


def test_an_effect_moves_the_order_from_the_next_round_until_it_ends(table):
    def steps():
        order = table.snapshot()["items"]["order:c"]["order"]
        return [turn["step"] for turn in order if turn["who"]["id"] == "ikit"]

    table.do("combat.start", combat="c", characters=["ikit", "orc"], initiative={"ikit": 8, "orc": 10})
    give(table, "Hast", ("initiative", 4), ("action_points", 1), rounds=1)
    seen = [steps()]
    for number in (2, 3):
        table.round(number)
        seen.append(steps())
    assert seen == [[8, 4], [12, 6, 3], [8, 4]]


def test_a_protective_effect_can_be_chosen(table):
    give(table, "Rinde", ("physical", 3))
    give(table, "Kühle", ("thermal", 2))
    assert table.view("ikit")["wards"] == ["Rinde", "Kühle"]
    table.do("armor.choose", character="ikit", magic="Kühle", user="anna")
    assert [table.hit(3, type=type)["result"]["taken"] for type in ("physical", "thermal")] == [3, 1]


@pytest.mark.parametrize(
    ("resistances", "blow", "taken"),
    [
        ([{"element": "fire", "factor": 0.7}], {"element": "fire"}, 7),
        ([{"type": "thermal"}, {"element": "fire", "factor": 0.25}], {"element": "fire"}, 3),
        ([{"material": "Eisen"}], {"material": "eisen"}, 5),
        ([{"type": "thermal"}], {}, 10),
        ([{"type": "thermal"}], {"element": "cold"}, 11),
    ],
)
def test_the_best_resistance_follows_the_weakness(table, resistances, blow, taken):
    table.put("ikit", resistances=resistances, weaknesses=[{"element": "cold", "bonus": 1}])
    assert table.hit(10, **blow)["result"]["taken"] == taken


def test_immunity_stops_hits_but_not_the_gm(table):
    table.put("ikit", immune_to=["stunned", "poisoned", "burning"])
    assert "Immun gegen „Betäubt“" in told(table.hit(3, effects={"stunned": 1, "burning": 2}, toxicity=9))
    table.wait(6)
    assert (table.statuses(), table.load()) == ({}, 2)
    table.set("stunned")
    assert "stunned" in table.statuses()


def test_an_older_program_s_sheet_leaves_talents_alone(table):
    table.put("ikit", talents=[{"name": "Zäh"}])
    table.put("ikit", level=2)
    assert table.view("ikit")["sheet"]["talents"] == [{"name": "Zäh"}]


def test_an_effect_is_kept_and_given_again_by_name(table):
    table.do("effect.add", targets=["ikit", "orc"], effect="Segen: +2 Würfel Gew, 3 Runden", keep=True)
    event = table.do("effect.add", targets=["talula"], effect="segen")
    assert "+2 Würfel auf Gewandtheit, für 3 Runden." in told(event)
    assert [left(table, id=id) for id in ("ikit", "orc", "talula")] == [{"rounds": 3}] * 3
    assert table.refusal("effect.add", targets=["ikit"], effect="Segn").retry == {"effect": "Segen"}


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("+2 Würfel auf Gewandtheit für 3 Runden", "+2 Würfel auf Gewandtheit, für 3 Runden."),
        ("−1W Gew(Athletik); 1,5 Stunden", "−1 Würfel auf Gewandtheit (Athletik), für 1 Stunde, 30 Minuten."),
        ("Kör +2 und +1 Schaden, 1 Rd.", "+2 Körperkraft, +1 Waffenschaden, für 1 Runde."),
        ("-2 auf Angriffe, +1 AP, 2 Tage", "um 2 erschwert bei Angriffen, +1 AP, für 2 Tage."),
        ("+1 Proben, +2 Schutz, 10 min", "um 1 erleichtert bei allen Würfen, +2 physischer Schutz, für 10 Minuten."),
        ("+1 dice Schwerter attacks, 2 rounds", "+1 Würfel auf Schwerter bei Angriffen, für 2 Runden."),
        (
            "2 thermaler Schaden je Runde, Probe Aus(-1)",
            "2 Schaden (thermal) je Runde, bis am Rundenende Aus(-1) gelingt.",
        ),
        ("1 Heilung pro Stunde", "1 Heilung je Stunde, bis die Spielleitung den Effekt beendet."),
        ("+2 auf Athletik, 1 Runde", "um 2 erleichtert auf Athletik, für 1 Runde."),
        ("+1 Kör und Gew, 1 Runde", "+1 Körperkraft, +1 Gewandtheit, für 1 Runde."),
        ("+2W auf Angriff und Abwehr, 1 Rd", "+2 Würfel bei Angriffen, +2 Würfel bei der Abwehr, für 1 Runde."),
        ("3 Runden", "Ändert keinen Wert, für 3 Runden."),
    ],
)
def test_a_line_is_read_and_said_back(table, line, sentence):
    assert text(table.do("effect.explain", effect=f"Name: {line}")["preview"]) == f"Name\n{sentence}"


@pytest.mark.parametrize(
    ("effect", "field", "words"),
    [
        ("X: +2 Würfel Gewandheid", "effect", "Ist „Gewandtheit“ gemeint?"),
        ("X: +2 Würfle", "effect", "„+2 Würfle“ ist nicht zu lesen"),
        ("X: +1 Würfel Schaden", "effect", "nicht zu lesen"),
        ("X: 2 Runden, 3 Runden", "effect", "„3 Runden“ ist nicht zu lesen"),
        ("X: +2 Würfel, 5000 Runden", "effect", "1 bis 1000 Runden"),
        (": +2 Würfel", "effect", "Namen"),
        ({"name": "X", "rounds": 1, "seconds": 6}, "effect.seconds", "nicht beides"),
        ({"name": "X", "changes": [{"on": "gew", "value": 1, "skill": "A"}]}, "effect.changes.0.skill", "einschränken"),
        ({"name": "X", "changes": [{"on": "gew", "value": 1}] * 11}, "effect.changes", "10"),
        ({"name": "X", "tick": {"every": "round"}}, "effect.tick.damage", "genau eines"),
        ({"name": "X", "save": "Mut(A)"}, "effect.save", "Mut"),
    ],
)
def test_bad_input_is_named_at_its_field(table, effect, field, words):
    refusal = table.refusal("effect.add", targets=["ikit"], effect=effect)
    assert (refusal.code, refusal.field) == ("invalid", field)
    assert words in refusal.message


def test_a_misspelt_skill_and_a_missing_colon_are_pointed_out(table):
    line = "Segen: +1 Würfel Atletik"
    refusal = table.refusal("effect.add", targets=["ikit"], effect=line)
    assert "„Athletik“ gemeint" in refusal.message
    table.do("effect.add", targets=["ikit"], effect=line, **refusal.retry)
    assert "Doppelpunkt" in table.refusal("effect.add", targets=["ikit"], effect="Segen +2 Würfel").message


def test_saving_an_entry_again_keeps_its_notes(table):
    entry = {"name": "Segen", "rounds": 3, "notes": "Seite 12"}
    table.do("library.put", category="effect", entries=[entry])
    table.do("effect.add", targets=["ikit"], effect="Segen", keep=True)
    assert table.result("library.list", category="effect")["entries"] == [entry]


def test_one_effect_too_many_is_refused_but_spoils_no_hit(table):
    for number in range(20):
        give(table, f"E{number}")
    assert table.refusal("effect.add", targets=["orc", "ikit"], effect="X: 1 Runde").code == "limit"
    assert "greift nicht" in told(table.hit(1, effects={"custom": [{"name": "X"}]}))


def test_an_effect_that_is_kept_in_the_library_reloads_equal(table):
    table.do("effect.add", targets=["ikit"], effect="Mut: +1 Würfel Gew, 3 Runden", keep=True)
    assert table.reloaded_items() == table.items


def test_a_view_is_restored_from_its_saved_state_alone(table):
    table.hit(3, effects={"bleeding": 2})
    view = table.view("ikit")
    table.do("character.restore", id="copy", view=view | {"tp": "unread", "statuses": {"prone": {}}})
    assert table.view("copy") == view
