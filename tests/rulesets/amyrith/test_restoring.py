"""What is restored from a view or an item goes on as the original does."""

import pytest

from tests.rulesets.amyrith.cast import DAY, HOUR, WEEK, Table
from tests.support.local import LocalTable

POISON = {"name": "Sud", "toxicity": 4, "hours": 1.5}


def elapsed(table):
    return table.snapshot()["items"]["elapsed:"]["seconds"]


def course(table, id, spans):
    """What the GM reads of the character after each span, apart from the moments."""
    for span in spans:
        table.wait(span)
        view = table.view(id)
        secret = view.get("secret", {})
        yield view["tp"], view["toxicity"], secret.get("whole", {}).get("toxicity"), secret.get("addiction")


@pytest.fixture(params=[False, True], ids=["open", "secret"])
def ailing(table, request):
    """Three days into a clean week, and 50 minutes into a poison."""
    table.wait(77)
    table.do("addiction.set", character="ikit", physical=2)
    table.wait(3 * DAY)
    table.do("poison", target="ikit", secret=request.param, **POISON)
    assert table.wait(3000)["characters"] == {}
    return table


# To the second before and the second of: the poisoned hour, the poison's end, and the week's.
SPANS = [599, 1, 1799, 1, WEEK - 3 * DAY - 5401, 1]


@pytest.mark.parametrize("other_has_played", [False, True])
def test_on_another_table_timers_run_out_to_the_second(ailing, other_has_played):
    other = Table()
    if other_has_played:
        other.wait(12_345)
    else:
        for id in ("ikit", "talula", "orc"):
            other.do("character.remove", id=id)
    other.do("character.restore", id="ikit", view=ailing.view("ikit"), elapsed=elapsed(ailing))
    original = list(course(ailing, "ikit", SPANS))
    assert list(course(other, "ikit", SPANS)) == original
    assert all(original[index] != original[index + 1] for index in (0, 2, 4))


def test_a_copy_on_the_same_table_ticks_with_its_original(ailing):
    ailing.do("character.restore", id="twin", view=ailing.view("ikit"))
    for span in SPANS:
        ailing.wait(span)
        assert ailing.view("twin") == ailing.view("ikit")


@pytest.mark.parametrize("version", [2, 3])
def test_a_view_that_does_not_fit_the_clock_goes_on_from_what_it_shows(table, version):
    table.do("poison", target="ikit", **POISON)
    view = table.view("ikit")
    view["saved"]["version"] = version
    table.wait(600 if version == 2 else DAY)
    table.do("character.restore", id="twin", view=view)
    table.wait(HOUR - 1)
    assert table.view("twin")["tp"] == view["tp"]
    table.wait(1)
    assert table.view("twin")["tp"] != view["tp"]


def test_waits_outlast_restoring(table):
    table.put("ikit", armor=[{"name": name, "kind": "worn", "physical": 1} for name in ("Weste", "Wams")])
    table.do("poison", target="ikit", toxicity=2)
    table.wait(100)
    table.do("detox.other", healer="talula", target="ikit", dice=[11])
    table.wait(200)
    table.round(1)
    table.do("armor.choose", character="ikit", worn="Wams")
    other = Table()
    other.do("character.restore", id="ikit", view=table.view("ikit", "anna"), elapsed=elapsed(table))
    other.round(1)
    assert other.refusal("armor.choose", character="ikit", worn="Weste").reason == "armor_chosen"
    other.do("combat.end", combat="c")
    other.wait(399)
    assert other.refusal("detox.other", healer="talula", target="ikit").reason == "detox_wait"
    other.wait(1)
    other.do("detox.other", healer="talula", target="ikit")


def test_the_moment_of_a_secret_poison_stays_out_of_the_owners_view(table):
    plain = Table()
    for each, poison in ((table, POISON | {"secret": True}), (plain, {})):
        each.wait(500)
        each.do("poison", poison | {"target": "ikit", "toxicity": 1})
    assert table.view("ikit", "anna") == plain.view("ikit", "anna")


def test_extended_checks_and_chases_go_on_from_their_items(table):
    side = {"check": "Gew(Athletik)", "modifier": 1}
    task = table.result("extended.start", character="ikit", goal=99, tries=9, **side, user="anna")["id"]
    racers = {"quarry": side | {"character": "orc"}, "pursuer": side | {"character": "ikit"}}
    chase = table.result("chase.start", **racers, lead=50, escape_lead=99)["id"]
    other = Table()
    for key, item in table.snapshot("nobody")["items"].items():
        other.do(key.partition(":")[0] + ".restore", item)
    assert [other.items[kind] for kind in ("extended", "chase")] == [
        table.items[kind] for kind in ("extended", "chase")
    ]
    assert other.result("extended.roll", id=task, user="anna")["standing"]["rolls"] == 2
    other.do("chase.restore", id=chase)
    assert not other.items["chase"]


def test_a_new_extended_check_leaves_a_restored_one_of_its_number_alone(table):
    id = str(len(table.log) + 2)
    table.do("extended.restore", id=id, runner={"who": {"id": "ikit"}, "check": "Gew", "total": 7})
    table.do("extended.start", character="talula", check="Gew")
    items = table.snapshot()["items"]
    assert (len(items), items[f"extended:{id}"]["total"]) == (2, 7)


def test_a_chase_does_not_show_a_hidden_runners_check(table):
    table.put("orc", hidden=True)
    racers = {"quarry": {"character": "orc", "check": "Aus"}, "pursuer": {"character": "ikit", "check": "Gew"}}
    table.do("chase.start", **racers)
    (chase,) = table.snapshot("anna")["items"].values()
    assert [runner["check"] for runner in chase["runners"]] == ["Gew"]


def test_hours_of_rest_add_up_across_a_refill(table):
    table.hit(16)
    table.do("poison", target="ikit", toxicity=1)
    table.do("rest", characters=["ikit", "orc"], hours=3.5, treated=["ikit"])
    other, items = LocalTable(), table.snapshot("nobody")["items"]
    assert [key for key in items if key.startswith("repose")] == ["repose:ikit"]
    other.do("character.restore", id="ikit", view=table.view("ikit"), elapsed=items["elapsed:"]["seconds"])
    other.do("repose.restore", items["repose:ikit"])
    for each in (table, other):
        each.do("rest", characters=["ikit"], hours=4.5, treated=["ikit"])
    assert table.health() == (14, 8)
    assert other.view("ikit") == table.view("ikit")
    other.do("repose.restore", id="ikit")
    table.do("rest", characters=["ikit"], hours=1, visibility="gm")
    assert all("repose:ikit" not in each.snapshot("ben")["items"] for each in (table, other))
