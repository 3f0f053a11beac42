"""A rest with watches and a healer, its preview, and the strip."""

import pytest

from tests.rulesets.amyrith.cast import HOUR, text, told

PARTY = ["ikit", "talula"]
FAILS, PASSES = [9, 9], [2, 9]


@pytest.fixture
def hurt(table):
    table.do("character.set", character="ikit", tp=0, lp=6)
    return table


def test_the_card_says_why_three_days_healed_nothing(hurt):
    lines = told(hurt.do("rest", characters=PARTY, hours=72)).split("\n")
    assert lines[:3] == ["Rast: 3 Tage", "Noch verwundet Ikit", "Ikit: Unbehandelt, so heilen keine LP"]


def test_a_camp_is_one_card_with_one_sum_for_each(hurt):
    event = hurt.do("rest", characters=PARTY, healer="talula", until_healed=True, dice=FAILS + PASSES)
    [card] = hurt.seen_by("anna")["cards"]
    said = text(card["html"])
    assert said.split("\n")[1] == "Niemandem fehlen LP"
    assert (said.count("LP: 6 → 9 von 9"), said.count("32 volle Stunden"), said.count("Rast: ")) == (1, 1, 1)
    hurt.do("retract", seq=event["seq"])
    assert (hurt.health(), hurt.snapshot()["clocks"]["time"]) == ((0, 6), None)


def test_a_healer_who_has_just_failed_gets_no_second_try_at_once(hurt):
    hurt.do("treat", healer="talula", target="ikit", dice=FAILS)
    assert len(hurt.result("rest", characters=["ikit"], healer="talula", hours=16)["treatments"]) == 1


def test_until_healed_the_watches_share_every_eight_hours(hurt):
    camp = {"characters": PARTY, "treated": ["ikit"], "until_healed": True}
    # Six hours of each eight: the 24 hours of rest for three LP are full in the fourth.
    assert hurt.result("rest", watches=["ikit", "talula", "orc", "orc"], **camp)["length"] == 32 * HOUR


def test_a_long_watch_does_not_start_the_count_of_hours_anew(hurt):
    camp = hurt.result("rest", characters=PARTY, treated=["ikit"], until_healed=True, watches=PARTY)
    assert (camp["length"], hurt.health()) == (48 * HOUR, (14, 9))


def test_no_month_passes_for_one_who_keeps_every_watch(hurt):
    camp = {"characters": PARTY, "treated": ["ikit"], "until_healed": True}
    assert hurt.refusal("rest", watches=["ikit"], **camp).reason == "camp.never_rests"
    assert hurt.result("rest", watches=["talula"], **camp)["length"] == 24 * HOUR


def test_the_preview_gives_what_the_rest_will_and_names_what_stops_it(hurt):
    hurt.do("character.set", character="talula", lp=8, load=3)
    camp = {"characters": PARTY, "hours": 8, "healer": "talula", "watches": ["orc"]}
    before = hurt.items
    answer = hurt.do("rest.preview", camp)
    ikit, talula = answer["result"]["prospects"]
    assert (ikit["tp"], ikit["lp"], ikit["obstacles"]) == ([0, 14, 14], [6, 6, 9], ["untreated", None])
    assert talula["obstacles"][1] in ("poisoned", "dead")
    assert "Heilt nur, wenn die Behandlung gelingt" in answer["preview"]
    assert hurt.items == before
    short = hurt.do("rest.preview", characters=["ikit"], treated=["ikit"], hours=8, watches=["ikit", "orc"])
    assert "erst nach acht Stunden" in short["preview"]


def test_the_preview_warns_of_a_death_outside_the_camp(table):
    table.set("dying", "orc")
    assert "In Lebensgefahr Orc" in text(table.do("rest.preview", characters=PARTY, hours=8, ask_first=True)["preview"])


@pytest.mark.parametrize(
    ("args", "field"),
    [
        ({}, "hours"),
        ({"hours": 8, "healer": "orc"}, "healer"),
        ({"hours": 8, "watches": ["orc"]}, "watches"),
        ({"hours": 8, "watches": ["ikit"], "passed": True}, "passed"),
        ({"hours": 10_000, "until_healed": True}, "hours"),
    ],
)
def test_what_cannot_be_met_is_refused_at_its_field(table, args, field):
    table.set("dead", "orc")
    assert table.refusal("rest", characters=PARTY, **args).field == field


def test_no_month_passes_for_wounds_that_nobody_treats(hurt):
    refusal = hurt.refusal("rest", characters=PARTY, until_healed=True)
    assert (refusal.field, "Ikit" in refusal.message, "Talula" in refusal.message) == ("healer", True, False)


def test_the_longest_preview_fits_a_world_with_hundreds_of_tokens(hurt):
    hurt.do("library.put", category="creature", entries=[{"name": "Ratte"}])
    for _ in range(3):
        hurt.do("character.spawn", creature="Ratte", count=100)
    camp = {"characters": PARTY, "watches": PARTY * 3, "healer": "talula", "until_healed": True}
    assert hurt.result("rest.preview", **camp)["lengths"][1] == 30 * 24 * HOUR


def test_the_party_window_suggests_a_healer_only_if_one_is_needed(table):
    table.put("talula", skills={"Heilkunde Wunden": 5})
    assert table.result("party")["healer"] is None
    table.do("character.set", character="ikit", lp=6)
    assert table.result("party")["healer"]["id"] == "talula"


@pytest.mark.parametrize(("command", "args"), [("rest", {"characters": [], "hours": 1}), ("time.pass", {"span": HOUR})])
def test_time_and_light_change_in_one_step_and_the_strip_shows_both(table, command, args):
    table.do("scene.set", weather="mist")
    assert "Jetzt: Mond- oder Fackelschein" in told(table.do(command, args, light="night"))
    assert text(table.do("scene", user="anna")["preview"]).split("\n") == [
        "Tag 1, 01:00",
        "Mond- oder Fackelschein, Dunst oder Niesel",
        "Wahrnehmung und Fernkampf −4",
    ]


@pytest.mark.parametrize(
    ("command", "args", "line"),
    [("check", {"character": "ikit"}, "− 2 Licht"), ("check.group", {"characters": PARTY}, "Erschwert: Licht −2")],
)
def test_a_closed_card_names_what_hindered_the_roll(table, command, args, line):
    table.do("scene.set", light="twilight")
    closed = table.do(command, args, check="Wah(Athletik-1)")["cards"][0]["html"].partition("<details>")[0]
    assert [each.endswith(line) for each in text(closed).splitlines() if "Licht" in each] == [True]
