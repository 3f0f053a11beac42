"""The whole turn, beyond what the conformance cases say."""

import pytest

from tests.rulesets.amyrith.cast import FIGHTER, MAIL, Table, text, told

MISS, HIT = [9, 9, 9, 9], [2, 9, 9, 9]
STRIKE = {"attacker": "orc", "target": "ikit", "weapon": "Schwert"}
SHOT = STRIKE | {"weapon": "Bogen"}
GUARD = {"name": "Abwehr", "rounds": 1, "changes": [{"on": "dice", "roll": "defense", "value": 2}]}
ROLL_AWAY = {"name": "Rolle", "kind": "movement", "check": "Gew(Athletik)", "cost": 1, "effects": {"custom": [GUARD]}}


def start(table):
    return table.do("combat.start", combat="c", characters=["ikit", "orc"], initiative={"ikit": 9, "orc": 6})


def ready(table, id="ikit"):
    return table.view(id)["action_points"]["ready"]


def labels(table, pending):
    return [action["label"].replace("\xa0", " ") for action in table.snapshot("anna")["prompts"][pending]["actions"]]


@pytest.mark.parametrize(("dice", "effects"), [(HIT, ["Abwehr"]), (MISS, [])])
def test_a_manoeuvre_costs_its_price_and_takes_hold_on_a_success(table, dice, effects):
    table.put("ikit", maneuvers=[ROLL_AWAY])
    start(table)
    table.do("act", character="ikit", action="rolle", dice=dice)
    assert (list(table.view("ikit")["effects"]), table.health(), ready(table)) == (effects, (13, 9), 0)


def test_attacks_and_other_manoeuvres_are_kept_apart(table):
    table.put("orc", maneuvers=[ROLL_AWAY, {"name": "Wucht", "damage": 2}])
    assert table.refusal("attack", **STRIKE, maneuver="Rolle").field == "maneuver"
    assert table.refusal("act", character="orc", action="Wucht").field == "action"
    assert [each["name"] for each in table.result("odds.attack", **STRIKE)["maneuvers"]] == ["", "Wucht"]
    checked = {"name": "Hieb", "check": "Gew"}
    assert table.refusal("character.put", id="orc", name="Orc", maneuvers=[checked]).field == "maneuvers.0.kind"


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("act", {"character": "ikit", "action": "cover"}),
        ("act", {"character": "ikit", "action": "Ruf"}),
        ("gear.use", {"character": "ikit", "name": "Trank"}),
        ("treat", {"healer": "ikit", "target": "orc"}),
    ],
)
def test_panic_leaves_only_defending_and_moving(table, command, args):
    table.put("ikit", maneuvers=[{"name": "Ruf", "kind": "other"}, ROLL_AWAY], items=[{"name": "Trank"}])
    table.set("panicked", value=2)
    assert "Panik" in str(table.refusal(command, **args))
    for action in ("move", "sprint", "stand", "Rolle"):
        table.do("act", character="ikit", action=action)
    table.do(command, **args, overrule=True)


def test_caring_for_oneself_costs_the_point_and_can_be_supported(table):
    table.hit(16)
    start(table)
    number = table.result("treat", healer="ikit", target="ikit", dice=[9, 9])["roll"]
    table.do("support", character="ikit", helper="talula", roll=number)
    assert ready(table) == 0


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("detox.self", {"character": "ikit"}),
        ("detox.remedy", {"target": "ikit", "amount": 1}),
        ("detox.remedy", {"target": "ikit", "healer": "ikit", "amount": 1}),
        ("detox.remedy", {"target": "orc", "healer": "ikit", "amount": 1}),
    ],
)
def test_detoxifying_costs_a_point(table, command, args):
    table.do("poison.each", targets=["ikit", "orc"], toxicity=2)
    table.follows_up = False
    start(table)
    table.do(command, args)
    assert ready(table) == 0
    assert table.refusal(command, **args).reason == "points.none"


@pytest.mark.parametrize(
    ("line", "melee", "ranged"),
    [("gegnerische Angriffe", 3, 2), ("gegnerische Nahkampfangriffe", 3, 5), ("gegnerische Fernangriffe", 6, 2)],
)
def test_an_effect_changes_attacks_on_its_bearer_and_not_theirs(table, line, melee, ranged):
    event = table.do("effect.add", targets=["ikit"], effect=f"Nebel: -3 {line}")
    assert f"{line} um 3 erschwert" in told(event)
    assert table.view("ikit")["effects"]["Nebel"]["icon"] == "icons/boon.svg"
    own = STRIKE | {"attacker": "ikit", "target": "orc"}
    targets = [table.result("attack", **each, dice=MISS)["attack"]["target"] for each in (STRIKE, SHOT, own)]
    assert targets == [melee, ranged, 6]


def test_a_secret_effect_on_the_target_is_named_to_the_gm_alone(table):
    table.do("effect.add", targets=["orc"], effect="Trugbild: -3 gegnerische Angriffe, geheim")
    event = table.do("attack", attacker="ikit", target="orc", weapon="Schwert", user="anna")
    assert ("Trugbild" in str(event), "Trugbild" in str(table.seen_by("anna"))) == (True, False)


@pytest.mark.parametrize(
    ("args", "scene", "remarks"),
    [
        (STRIKE | {"distance": 1.524}, {}, []),
        (STRIKE | {"distance": 3}, {"light": "darkness"}, ["out_of_range"]),
        (SHOT | {"distance": 5000}, {}, []),
        (SHOT | {"distance": 50}, {"weather": "thick_fog"}, []),
        (SHOT | {"distance": 51}, {"weather": "thick_fog"}, ["out_of_sight"]),
    ],
)
def test_a_distance_is_remarked_on_in_the_odds_and_on_both_cards(table, args, scene, remarks):
    table.do("scene.set", **scene)
    odds = table.result("odds.attack", **args)
    asked = table.result("attack", **args, modifier=8, dice=HIT)
    answer = table.do("defend", pending=asked["pending"], defense="none")
    for result in (odds, asked, answer["result"]):
        assert [name for name in ("out_of_range", "out_of_sight") if result.get(name)] == remarks
    assert (" m: außer" in told(answer)) == bool(remarks)


def test_dark_vision_ignores_the_light(table):
    table.put("orc", dark_vision=True)
    table.do("scene.set", light="darkness")
    assert "out_of_sight" not in table.result("attack", **SHOT, distance=40, dice=MISS)


def test_asking_first_holds_only_an_attack_that_is_too_far_and_never_one_that_was_made(table):
    night = table.do("scene.set", light="night")
    assert table.refusal("attack", **SHOT, distance=31, ask_first=True).field == "distance"
    day = table.do("scene.set", light="day")
    table.do("attack", **SHOT, distance=31, ask_first=True, defense="none", dice=[1, 9, 9, 9])
    assert night["seq"] < day["seq"] and table.result("retract", seq=day["seq"])["dropped"] == []


@pytest.mark.parametrize(("distance", "action"), [(6, "move"), (6.1, "sprint")])
def test_the_move_that_fits_a_distance(table, distance, action):
    assert table.result("act.fit", character="ikit", distance=distance, user="anna")["action"] == action


def test_a_sprint_says_if_it_falls_short(table):
    assert "Schafft 7,5 m von 9 m" in told(table.do("act", character="ikit", action="sprint", distance=9, dice=HIT))


def test_defences_come_with_their_odds_and_the_best_first(table):
    table.put("ikit", skills={"Schwerter": 1, "Ausweichen": 4})
    pending = table.result("attack", **STRIKE, dice=HIT)["pending"]
    dodge, parry = (
        table.result("odds", character="ikit", check=f"Gew({skill})")["success"]
        for skill in ("Ausweichen", "Schwerter")
    )
    assert labels(table, pending)[:2] == [f"Ausweichen {dodge:.0%}".replace("%", " %"), f"Parade {parry * 100:.0f} %"]
    assert "%" not in str(table.seen_by("ben"))


def test_the_defences_say_nothing_of_a_secret_roll(table):
    prompts = [table.result("attack", **STRIKE, dice=dice, visibility="gm")["pending"] for dice in (HIT, [1, 1, 2, 2])]
    assert labels(table, prompts[0]) == labels(table, prompts[1])
    assert "Prozent" not in text(table.snapshot("anna")["prompts"][prompts[0]]["html"])


def test_always_like_this_ends_the_questions(table):
    pending = table.result("attack", **STRIKE, dice=HIT)["pending"]
    always = next(each for each in table.snapshot("anna")["prompts"][pending]["actions"] if "always" in each["args"])
    table.do("defend", **always["args"], user="anna")
    assert table.result("attack", **STRIKE, dice=HIT)["defense_kind"] == "parry"


def test_an_archer_in_mail_does_not_parry(table):
    table.put("ikit", weapons=FIGHTER["weapons"][1:], armor=[MAIL])
    assert "Parade" not in str(labels(table, table.result("attack", **STRIKE, dice=HIT)["pending"]))
    table.put("ikit", weapons=FIGHTER["weapons"][1:], auto_defense="best")
    assert table.result("attack", **STRIKE, dice=HIT)["defense_kind"] == "dodge"


def test_a_card_tells_the_healing_that_arrived():
    table = Table()
    table.put("ikit", items=[{"name": "Trank", "use": {"heal": 40}}])
    for command, args in (
        ("heal", {"target": "ikit", "amount": 40}),
        ("gear.use", {"character": "ikit", "name": "Trank"}),
    ):
        table.hit(11)
        assert "\n11 Heilung" in told(table.do(command, **args))


def test_a_spell_remarks_on_those_beyond_its_range_also_after_its_upgrades(table):
    bolt = {"name": "Blitz", "skills": ["Athletik"], "attribute": "gew", "damage": 2, "range": 10}
    table.put("ikit", spells=[bolt | {"upgrades": [{"name": "Mehr", "damage": 1}]}])
    args = {"character": "ikit", "spell": "Blitz", "targets": ["talula", "orc"], "distances": {"talula": 10, "orc": 12}}
    assert [each["who"]["id"] for each in table.result("odds.cast", **args)["out_of_range"]] == ["orc"]
    pending = table.result("cast", **args, upgrades="ask", dice=[2, 2, 2, 9])["pending"]
    event = table.do("cast.upgrade", pending=pending)
    assert [(each["hit"], each.get("out_of_range")) for each in event["result"]["targets"]] == [
        (True, None),
        (True, True),
    ]
    assert "12 m: außer Reichweite" in told(event)


def test_a_healing_spell_tells_what_arrived(table):
    table.put("ikit", spells=[{"name": "Balsam", "skills": ["Athletik"], "attribute": "gew", "heal": 40}])
    table.hit(11)
    assert ": 11 Heilung" in told(table.do("cast", character="ikit", spell="Balsam", targets=["ikit"], dice=HIT))


def test_the_option_takes_creatures_out_at_zero_and_leaves_heroes_their_dying():
    table = Table(creatures_out_at_zero=True)
    table.do("damage", target="orc", amount=22)
    assert table.view("orc")["statuses"] == {}
    table.do("damage", target="orc", amount=1)
    table.do("damage", target="ikit", amount=23, dice=[1])
    assert [list(table.view(id)["statuses"]) for id in ("orc", "ikit")] == [["dead"], ["dying"]]
    table.do("character.restore", id="twin", view=table.view("orc"))
    table.do("character.edit", id="twin", patch={"money": 3})
    table.do("character.set", character="twin", lp=-1, relative=True)
    assert (table.health("twin"), list(table.statuses("twin"))) == ((0, -1), ["dead"])


def test_cover_ends_with_the_fight(table):
    start(table)
    table.do("act", character="ikit", action="cover")
    table.do("combat.end", combat="c")
    assert table.view("ikit")["statuses"] == {}


def test_a_drag_is_paid_for_once_in_its_step_and_again_after_a_retraction(table):
    def fit(distance):
        result = table.result("act.fit", character="ikit", distance=distance, user="anna")
        return result["action"], result["distance"]

    start(table)
    moved = table.do("act", character="ikit", action="move", distance=4.5)
    assert [fit(4.5), fit(6), fit(9), fit(13.5)] == [(None, 0), (None, 0), ("move", 3), ("sprint", 7.5)]
    table.do("retract", seq=moved["seq"])
    assert fit(4.5) == ("move", 4.5)
    table.do("act", character="ikit", action="move")
    table.do("combat.next", combat="c")
    while table.result("combat.next", combat="c")["turn"]["who"]["id"] != "ikit":
        pass
    assert fit(4.5) == ("move", 4.5)


BLAST = {"name": "Knall", "skills": ["Athletik"], "attribute": "gew", "damage": 4, "range": 10, "radius": 3}
BLAST |= {"resist": "Gew", "effects": {"bleeding": 1}, "upgrades": [{"name": "Mehr", "damage": 1}]}


@pytest.mark.parametrize("targets", [[], ["talula"]])
@pytest.mark.parametrize("upgrades", [{}, "ask"])
def test_an_area_hits_the_hidden_and_its_caster_reads_the_same_as_without_them(targets, upgrades):
    table, resisting = Table(player_dice=True), [9] * 4 * len(targets)

    def cast(unseen):
        args = {"character": "ikit", "spell": "Knall", "targets": targets, "unseen": unseen, "upgrades": upgrades}
        event = table.do("cast", **args, user="anna", dice=[2, 2, 2, 9] + ([] if upgrades else resisting))
        seen = [table.seen_by("anna")]
        if upgrades:
            table.do("cast.upgrade", pending=event["result"]["pending"], user="anna", dice=resisting or None)
            seen.append(table.seen_by("anna"))
        return seen

    table.put("ikit", spells=[BLAST])
    table.put("shade", hidden=True, attributes={"aus": 9, "gew": 1})
    with_shade = cast(["shade", "shade", "nobody"])
    assert table.view("shade")["tp"]["max"] - table.view("shade")["tp"]["value"] == 4
    assert "shade" not in str(with_shade).lower()
    assert [len(each["cards"]) for each in with_shade] == [len(each["cards"]) for each in cast([])]
    assert [each["who"]["id"] for each in with_shade[-1]["result"]["targets"]] == targets
    blind = {"character": "ikit", "spell": "Knall", "unseen": ["shade"], "dice": [2, 2, 2, 9, 9]}
    assert "1 zu viel" in str(table.refusal("cast", **blind, user="anna"))


def test_only_a_spell_with_a_radius_reaches_the_unseen_and_one_too_far_asks_first(table):
    table.put("ikit", spells=[BLAST, BLAST | {"name": "Pfeil", "radius": None}])
    assert "keinen Radius" in str(table.refusal("cast", character="ikit", spell="Pfeil", unseen=["orc"]))
    args = {"character": "ikit", "spell": "Knall", "targets": ["orc"], "ask_first": True}
    assert table.refusal("cast", **args, distances={"orc": 10.5}).retry == {"ask_first": False}
    table.do("cast", **args, distances={"orc": 10})


@pytest.mark.parametrize(
    ("command", "target", "args"),
    [
        ("damage", "target", {"amount": 5, "effects": {"bleeding": 2}}),
        ("fall", "character", {"meters": 4}),
        ("status.set", "character", {"status": "prone"}),
        ("poison", "target", {"name": "Fieber", "toxicity": 2, "hours": 3}),
    ],
)
def test_what_befalls_several_is_one_card_that_names_each_once_and_no_hidden_one(command, target, args):
    together, singly = Table(), Table()
    ids = ["ikit", "talula", "orc"]
    for table in (together, singly):
        table.put("orc", hidden=True)
    before = together.snapshot()["characters"]
    event = together.do(f"{command}.each", targets=ids, **args)
    for id in ids:
        singly.do(command, **{target: id}, **args)
    assert together.snapshot()["characters"] == singly.snapshot()["characters"] != before
    (card,) = together.seen_by("anna")["cards"]
    lead = text(card["html"].partition("<details>")[0])
    assert [lead.count(name) for name in ("Ikit", "Talula", "Orc")] == [1, 1, 0]
    together.do("retract", seq=event["seq"])
    assert together.snapshot()["characters"] == before


@pytest.mark.parametrize("command", ["damage.each", "loss.each", "exhaust.each", "heal.each"])
def test_one_amount_for_several_can_be_corrected(command):
    wrong, right = Table(), Table()
    for table, amount in ((right, 5), (wrong, 2)):
        table.do("damage.each", targets=["ikit", "orc"], amount=7)
        event = table.do(command, targets=["ikit", "orc"], amount=amount)
    assert event["correctable"]
    assert wrong.result("retract.preview", seq=event["seq"])["correctable"] == {"amount": 2}
    assert wrong.refusal("retract", seq=event["seq"], instead={"target": "talula"}).field == "instead.target"
    corrected = told(wrong.do("retract", seq=event["seq"], instead={"amount": 5}))
    assert wrong.snapshot()["characters"] == right.snapshot()["characters"]
    assert all(word in corrected for word in ("Ikit", "Orc", "5"))
    assert "correctable" not in wrong.do("status.set.each", targets=["ikit", "orc"], status="prone")


def test_a_player_cannot_hurt_another_s_character_along_with_their_own(table):
    refusal = table.refusal("damage.each", targets=["ikit", "talula"], amount=3, user="anna")
    assert (refusal.code, refusal.field) == ("forbidden", "targets")


def test_whoever_leaves_a_fight_leaves_their_cover(table):
    table.do("combat.start", combat="left", characters=["ikit", "orc"])
    table.do("act", character="ikit", action="cover")
    table.do("combat.leave", combat="left", character="ikit")
    assert table.statuses() == {}


@pytest.mark.parametrize("action", ["lie", "cover", "sprint"])
def test_not_even_the_gm_makes_the_dead_act(table, action):
    table.hit(99)
    refusal = table.refusal("act", character="ikit", action=action, overrule=True)
    assert (refusal.reason, refusal.retry) == ("is_dead", None)
