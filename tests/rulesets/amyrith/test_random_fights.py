"""What must hold after any sequence of commands."""

import json
import random
import re

import pytest

from amyrith_service.proof.log import LoggedThrow
from amyrith_service.proof.verify import accounts_for, shown_dice
from amyrith_service.rules import Play
from amyrith_service.rules.clocks import SetTime
from amyrith_service.rules.dice import Dice
from amyrith_service.rulesets.amyrith import RULESET
from tests.rulesets.amyrith.brawl import IDS, Brawl
from tests.rulesets.amyrith.cast import DAY, HOUR, Table, text
from tests.rulesets.amyrith.moves_effects import SECRET_NAME
from tests.support.local import Refused

SEEDS = range(12)
MOVES = 150
ADDICTION = re.compile(
    r'"secret": {|"addiction"|"kind": "resistance"|Suchtpunkt|Schwelle|Entzug|addiction point|threshold|withdrawal'
    f"|{SECRET_NAME}"
)


def fight(seed, wanted=()):
    """Yields the table, the state before, and the answer, for each command that went through."""
    table = Table(("de", "en")[seed % 2], str(seed), severe_wounds=seed % 3 == 0, confirm_damage=seed % 4 < 2)
    brawl = Brawl(table, seed, wanted)
    for _ in range(MOVES):
        name, args = brawl.move()
        before = table.items
        try:
            answer = table.do(name, args)
        except Refused as refused:
            assert name != "character.restore", refused.message
            assert table.items == before
        else:
            yield table, before, answer


def assert_bounds(view):
    tp, lp, statuses, toxicity = view["tp"], view["lp"], view["statuses"], view["toxicity"]
    assert 0 <= tp["value"] <= tp["max"]
    assert lp["value"] <= lp["max"]
    assert ("dead" in statuses) == (lp["value"] < -view["base"]["aus"])
    assert all(value >= 1 for value in view["attributes"].values())
    if not (view["effects"] or "effects" in view.get("secret", ()) or "talents" in view["sheet"]):
        assert all(value <= view["base"][name] for name, value in view["attributes"].items())
    assert toxicity["load"] >= 0
    if "dead" in statuses:
        assert (statuses, view["effects"]) == ({"dead": {}}, {})
        return
    assert lp["value"] <= 0 or "dying" not in statuses
    assert ("poisoned" in statuses) == (toxicity["load"] >= max(toxicity["capacity"], 1)) == ("next_hour" in toxicity)
    assert ("severely_poisoned" in statuses) == (toxicity["load"] >= max(2 * toxicity["capacity"], 1))
    assert all(number > 0 for status in statuses.values() for number in status.values())
    assert "bleeding" not in statuses or statuses["bleeding"]["rounds"] <= statuses["bleeding"]["value"]


def assert_sums(markup):
    for line in re.findall(r'<p class="am-sum">.*?</p>', markup):
        total, _, terms = text(line).replace("−", "-").partition(" = ")
        if terms:
            numbers = re.findall(r"(?:^-?|[+-] )\d+", terms)
            assert int(total.split()[-1]) == sum(int(number.replace(" ", "")) for number in numbers), line


def test_the_fights_use_every_command():
    unused = set(RULESET.commands)
    for seed in range(100):
        unused -= {answer["name"] for _, _, answer in fight(seed, unused)}
        if not unused:
            break
    assert unused == set()


@pytest.mark.parametrize("seed", SEEDS)
def test_values_stay_in_bounds_and_cards_add_up(seed):
    for table, _, answer in fight(seed):
        for view in answer["characters"].values():
            assert_bounds(view)
        for markup in (answer.get("preview", ""), *(card["html"] for card in answer["cards"])):
            assert_sums(markup)
        if not answer.get("transient"):
            throws = [LoggedThrow(throw.source, throw.faces) for throw in table.log[answer["seq"] - 1].throws]
            assert all(accounts_for(throws, shown) for shown in shown_dice(answer["result"]))
    assert table.items == table.reloaded_items()


def test_the_search_for_addiction_data_finds_the_gm_s(table):
    event = table.do("drug.use", character="ikit", name="A", kind="mental", level=1, carrier="resin")
    assert all(ADDICTION.search(json.dumps(event[part])) for part in ("result", "cards", "characters"))


@pytest.mark.parametrize("seed", SEEDS)
def test_players_see_no_addiction_and_no_hidden_name(seed):
    for table, before, answer in fight(seed):
        if not answer.get("transient"):
            event = table.seen_by("anna")
            assert not ADDICTION.search(json.dumps([event, table.snapshot("anna")]))
            if before["character"]["orc"].hidden and table.items["character"]["orc"].hidden:
                assert not re.search(r"\borc\b", json.dumps([event, table.snapshot("anna")]), re.IGNORECASE)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_event_and_its_undo_restore_the_state(seed):
    chance = random.Random(seed)
    for table, before, answer in fight(seed):
        if answer.get("undoable") and chance.random() < 0.4:
            table.do("undo", seq=answer["seq"])
            # The dice of a round's end are kept on purpose.
            assert table.items | {"round_dice": None} == before | {"round_dice": None}
            assert table.items == table.reloaded_items()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_view_restores_the_character_on_another_table(seed):
    other = Table()
    if seed % 2:
        other.wait(12_345)
    for _, _, answer in fight(seed):
        for id, view in answer["characters"].items():
            other.do("character.restore", id=f"{id}{answer['seq']}", view=view)
            restored = other.do("character.remove", id=f"{id}{answer['seq']}")
            assert other.do("undo", seq=restored["seq"])["characters"] == {f"{id}{answer['seq']}": view}
            other.do("character.remove", id=f"{id}{answer['seq']}")


def after(table, times):
    """The state after reporting these world times, with one stream of dice."""
    faces = random.Random(0)
    stream = iter(lambda: faces.randint(1, 12), None)
    state = table.items
    for seconds in times:
        play = Play(state, table.engine.state.options, Dice(stream, stream), 0, None, "public")
        RULESET.commands["time.set"].handler(play, SetTime(seconds=seconds))
        for (kind, id), item in play.writes.items():
            state[kind][id] = item
    return state, next(stream), next(stream)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_jump_equals_its_steps(seed):
    chance = random.Random(seed)
    compared = 0
    for table, _, answer in fight(seed):
        now = table.snapshot()["clocks"]["time"] or 0
        if set(answer["characters"]) & set(IDS):
            steps = [now]
            for _ in range(12):
                steps.append(
                    steps[-1] + chance.choice([1, 6, 7, 20, 1800, HOUR, 5 * HOUR, 4 * DAY][: chance.randint(3, 8)])
                )
            assert after(table, steps) == after(table, [now, steps[-1]])
            compared += 1
    assert compared > 20


def progress_of(view):
    """What a view of version 1 had in the place of `saved`."""
    saved = view["saved"]
    statuses = saved.get("statuses", {})
    return {
        "fresh": sorted(id for id, status in statuses.items() if status.get("fresh")),
        "dying": statuses.get("dying", {}).get("rounds", 3),
        "stun_due": saved.get("stun_due"),
        "treatment": saved.get("treatment"),
        "chosen": {kind: choice["name"] for kind, choice in saved.get("choices", {}).items()},
    }


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_a_view_of_version_1_restores_the_same(seed):
    other = Table()
    for _, _, answer in fight(seed):
        for view in answer["characters"].values():
            if view["effects"] or "effects" in view.get("secret", ()):
                continue  # Version 1 had none.
            first = {key: value for key, value in view.items() if key not in ("saved", "secret")}
            first["progress"] = progress_of(view)
            if addiction := view.get("secret", {}).get("addiction"):
                first["secret"] = {"addiction": addiction}
            restored = other.do("character.restore", id="copy", view=first)["characters"]["copy"]
            for key in ("tp", "lp", "statuses", "toxicity"):
                assert restored.get(key) == view.get(key)
            assert progress_of(restored) == first["progress"]
            assert restored.get("secret", {}).get("addiction") == addiction
            other.do("character.remove", id="copy")


def test_a_view_is_restored_from_its_saved_state_alone(table):
    table.hit(3, effects={"bleeding": 2})
    view = table.view("ikit")
    table.do("character.restore", id="copy", view=view | {"tp": "unread", "statuses": {"prone": {}}})
    assert table.view("copy") == view
