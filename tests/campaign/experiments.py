"""Checks that send commands of their own. Each runs now and then, with the campaign and the `Step` just made."""

from tests.campaign import goods
from tests.campaign.campaign import BYSTANDER, USERS
from tests.support.local import LocalTable

EXPERIMENTS = []


def experiment(share):
    def register(function):
        function.share = share
        EXPERIMENTS.append(function)
        return function

    return register


def lasting(items):
    """The dice of a round's end are kept on purpose, so that it ends again the same way."""
    return {kind: entities for kind, entities in items.items() if kind != "round_dice"}


def succeed(campaign, command, **args):
    step = campaign.send(command, args)
    assert not step.refusal, step.refusal.message
    return step


@experiment(0.1)
def the_stored_form_reloads_equal(campaign, step):
    assert campaign.table.reloaded_items() == campaign.table.items


@experiment(0.1)
def a_view_restores_the_character_on_another_table(campaign, step):
    other = LocalTable(campaign.ruleset, options=campaign.state()["settings"]["options"])
    if "time.set" in other.engine.commands and campaign.random.random() < 0.5:
        other.do("time.set", seconds=12_345)
    clock = {}
    if campaign.ruleset == "amyrith":
        clock["elapsed"] = campaign.state()["items"].get("elapsed:", {"seconds": 0})["seconds"]
    for id, view in step.event.get("characters", {}).items():
        if view:
            assert other.do("character.restore", id=id, view=view, **clock)["characters"] == {id: view}


@experiment(0.06)
def undo_restores_the_state(campaign, step):
    if step.event.get("undoable") and len(step.frames[None]) == 1 and step.command not in goods.TAKING_BACK:
        succeed(campaign, "undo", seq=step.event["seq"])
        assert lasting(campaign.table.items) == lasting(step.items_before)


@experiment(0.5)
def a_round_that_ends_again_ticks_once_and_alike(campaign, step):
    if step.command != "combat.next" or not step.event.get("result", {}).get("ended") or len(step.frames[None]) > 1:
        return
    ended, combat = campaign.state(), {"combat": step.args["combat"]}
    ways = [("combat.back", combat), ("undo", {"seq": step.event["seq"]}), ("retract", {"seq": step.event["seq"]})]
    way, args = campaign.random.choice(ways)
    succeed(campaign, way, **args)
    assert campaign.state() == step.state_before
    succeed(campaign, "combat.next", **combat)
    assert campaign.state() == ended


@experiment(0.06)
def retracting_an_unrelated_event_changes_nothing_else(campaign, step):
    """The bystander learns a skill, which is taken back the next time."""
    learnt = campaign.memory.pop("learnt", None)
    if learnt is None:
        skills = {f"Kunst {len(campaign.table.log)}": 1}
        campaign.memory["learnt"] = succeed(campaign, "character.edit", id=BYSTANDER, patch={"skills": skills})
        return
    seq, (skill,) = learnt.event["seq"], learnt.args["patch"]["skills"]
    if skill not in campaign.state()["characters"][BYSTANDER]["sheet"].get("skills", ()):
        return
    retraction = succeed(campaign, "retract", seq=seq)
    assert not any(retraction.event["result"][part] for part in ("dropped", "revived", "revised"))
    assert retraction.event["marks"].keys() == {str(seq)}
    assert skill not in campaign.state()["characters"][BYSTANDER]["sheet"].get("skills", ())
    before, after = retraction.items_before, campaign.table.items
    del before["character"][BYSTANDER], after["character"][BYSTANDER]
    assert after == before


@experiment(0.1)
def retracting_and_restoring_is_exact(campaign, step):
    args = campaign.mover.arguments("retract")
    preview = campaign.send("retract.preview", args)
    states = [campaign.state(user) for user in USERS]
    retraction = campaign.send("retract", args)
    if preview.refusal or retraction.refusal:
        assert str(preview.refusal) == str(retraction.refusal)
        assert retraction.refusal.reason != "retract.other_rules"
        return
    foreseen, result = preview.answer["result"], retraction.event["result"]
    assert all(foreseen[part] == result[part] for part in ("dropped", "revived", "revised"))
    assert {change["who"]["id"] for change in foreseen["changes"]} <= retraction.event.get("characters", {}).keys()
    succeed(campaign, "retract", seq=retraction.event["seq"])
    assert lasting(campaign.table.items) == lasting(retraction.items_before)
    assert [campaign.state(user) for user in USERS] == states
