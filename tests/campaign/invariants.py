"""What holds after every command. Each is called with the campaign and the `Step` just made."""

import json
import re

from amyrith_service.proof.log import LoggedThrow
from amyrith_service.proof.verify import accounts_for, shown_dice
from tests.campaign import goods
from tests.campaign.campaign import USERS
from tests.campaign.hints import SECRET_NAME
from tests.rulesets.amyrith.cast import text

INVARIANTS = []
GM_ONLY = re.compile(
    r'"secret": {|"addiction"|"kind": "resistance"|Suchtpunkt|Schwelle|Entzug|addiction point|threshold|withdrawal'
    f"|{SECRET_NAME}"
)


def invariant(function):
    INVARIANTS.append(function)
    return function


@invariant
def only_an_event_changes_the_table(campaign, step):
    if not step.event:
        assert campaign.table.items == step.items_before


@invariant
def a_refusal_is_in_words(campaign, step):
    if step.refusal:
        assert not re.search(r"{\w+}", step.refusal.message.replace("<i>{n}", ""))


@invariant
def things_and_money_are_conserved(campaign, step):
    if not step.event or (expected := goods.expected_changes(step)) is None:
        return
    before, after = goods.holders(step.items_before), goods.holders(campaign.table.items)
    old, new = goods.counts(before), goods.counts(after)
    change = {kind: new[kind] - old[kind] for kind in new if new[kind] != old[kind]}
    assert change in [{kind: n for kind, n in one.items() if n} for one in expected]
    if step.command not in goods.RESHAPING:
        gained, lost = goods.likes(after) - goods.likes(before), goods.likes(before) - goods.likes(after)
        assert not (gained and lost), "A thing has turned into another"


def shown(snapshot):
    clocks = snapshot.get("clocks", {})
    parts = {part: snapshot.get(part, {}) for part in ("characters", "prompts", "items", "settings")}
    return parts | {"time": clocks.get("time"), "combats": clocks.get("combats", {})}


def merge(mirror, frame):
    """As a client does."""
    clocks = frame.get("clocks", {})
    for part in ("characters", "prompts", "items", "combats"):
        merged = mirror[part] | (clocks if part == "combats" else frame).get(part, {})
        mirror[part] = {id: value for id, value in merged.items() if value is not None}
    mirror["time"] = clocks.get("time", mirror["time"])
    mirror["settings"] = frame.get("settings", mirror["settings"])


@invariant
def events_and_state_agree(campaign, step):
    if "mirrors" not in campaign.memory:
        first = {user: campaign.received[user][0] for user in USERS}
        campaign.memory["mirrors"] = {user: shown(one) for user, one in (first | {"public": first["carla"]}).items()}
    mirrors = campaign.memory["mirrors"]
    for user in USERS if step.event else ():
        for frame in step.frames[user]:
            merge(mirrors[user], frame)
        assert mirrors[user] == shown(campaign.state(user)), user
    for frame in step.frames[None]:
        merge(mirrors["public"], frame.get("public", {}))
    for part in ("characters", "items", "combats"):
        assert mirrors["public"][part] == mirrors["carla"][part], "What the GM passes on"


@invariant
def players_get_no_secret(campaign, step):
    for user in USERS[1:] if step.event and campaign.ruleset == "amyrith" else ():
        assert not GM_ONLY.search(json.dumps([step.frames[user], campaign.state(user)])), user


@invariant
def players_get_no_hidden_character(campaign, step):
    before, after = step.state_before["characters"], campaign.state()["characters"]
    for id in before.keys() & after.keys():
        views = before[id], after[id]
        if step.event and all(view.get("hidden") for view in views):
            is_unique = sum(id in str([other, view["name"]]).lower() for other, view in (before | after).items()) == 1
            for user in (user for user in USERS[1:] if not any(user in view.get("owners", ()) for view in views)):
                told = json.dumps([step.frames[user], campaign.state(user)])
                assert not re.search(rf"\b{id}\b" if is_unique else f'"{id}"', told, re.IGNORECASE), (user, id)


@invariant
def odds_have_a_preview(campaign, step):
    if step.answer and step.command.startswith("odds") and step.answer["result"].get("checks") != []:
        assert step.answer["preview"]


@invariant
def sums_on_cards_add_up(campaign, step):
    answer = step.event or step.answer or {}
    for markup in (answer.get("preview", ""), *(card["html"] for card in answer.get("cards", ()))):
        for line in re.findall(r'<p class="am-sum">.*?</p>', markup) if campaign.ruleset == "amyrith" else ():
            total, _, terms = text(line).replace("−", "-").partition(" = ")
            if terms:
                numbers = re.findall(r"(?:^-?|[+-] )\d+", terms)
                assert int(total.split()[-1]) == sum(int(number.replace(" ", "")) for number in numbers), line


@invariant
def the_last_values_told_are_the_present_ones(campaign, step):
    if step.event and step.command not in goods.TAKING_BACK and len(step.frames[None]) == 1:
        notes = step.event.get("result", {}).get("notes", ())
        for id, note in {note["who"]["id"]: note for note in notes if note["kind"] == "health"}.items():
            figure = campaign.table.items["character"][id]
            assert (note["tp"]["after"], note["lp"]["after"]) == (figure.tp, figure.lp)


@invariant
def the_dice_shown_were_thrown(campaign, step):
    if step.event and step.command not in goods.TAKING_BACK:
        throws = [LoggedThrow(throw.source, throw.faces) for throw in campaign.table.log[step.event["seq"] - 1].throws]
        assert all(accounts_for(throws, dice) for dice in shown_dice(step.event.get("result", {})))


@invariant
def values_stay_in_bounds(campaign, step):
    if getattr(campaign.table.engine.state.options, "creatures_out_at_zero", False):
        campaign.memory["out_at_zero"] = True
    for view in filter(None, (step.event or {}).get("characters", {}).values()):
        if campaign.ruleset == "amyrith":
            _amyrith_bounds(view, "out_at_zero" in campaign.memory)
        elif campaign.ruleset == "swashbuckler":
            assert 0 <= view["defense"]["value"] <= view["defense"]["max"]


def _amyrith_bounds(view, may_die_at_zero):
    tp, lp, statuses, toxicity = view["tp"], view["lp"], view["statuses"], view["toxicity"]
    assert 0 <= tp["value"] <= tp["max"]
    assert lp["value"] <= lp["max"]
    if "dead" in statuses and may_die_at_zero:
        assert lp["value"] <= 0
    else:
        assert ("dead" in statuses) == (lp["value"] < -view["base"]["aus"])
    assert all(value >= min(view["base"][name], 1) for name, value in view["attributes"].items())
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


@invariant
def a_retraction_makes_no_things_and_moves_no_turn(campaign, step):
    if not (step.event and step.command == "retract") or step.event["result"]["revived"]:
        return
    since = [one for one in campaign.steps[:-1] if one.event and one.frames[None][-1]["seq"] >= step.args["seq"]]
    if all(goods.expected_changes(one) == [{}] for one in since):
        assert goods.counts(goods.holders(campaign.table.items)) == goods.counts(goods.holders(step.items_before))
    # The fight stays where it is, unless the event was a move of it, or brought one of its fighters in.
    is_own = since[0].event["seq"] == step.args["seq"]
    moves = ("combat.", "fight.end", "encounter.start")
    if is_own and not since[0].command.startswith((*moves, *goods.FREE, *goods.TAKING_BACK)):
        rounds = [
            {id: clock["round"] for id, clock in state["clocks"]["combats"].items()}
            for state in (step.state_before, campaign.state())
        ]
        assert rounds[0] == rounds[1]
        for key, order in step.state_before["items"].items():
            # A round that has only begun stands at its first step, whoever has that now.
            if order.get("turn") and any(one.get("past") and not one.get("out") for one in order["order"]):
                now = campaign.state()["items"][key]
                steps = [{"who": one["who"], "step": one["step"]} for one in now["order"] if not one.get("out")]
                assert now["turn"] == order["turn"] or order["turn"] not in steps
