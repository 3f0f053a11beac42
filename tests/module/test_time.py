"""World time, and clocks that move while the service is away."""

import pytest
from playwright.async_api import expect

from tests.foundry.world import GENERIC_SYSTEM
from tests.module.game import IKIT, ORC, cards, eventually, expect_state, field, open_action, send, submit
from tests.support.processes import FixedDiceService


def world_time(tab):
    return tab.eval("() => game.time.worldTime")


async def test_a_rest_and_its_undo_move_foundrys_clock(game):
    gm, hero = game.gm, await game.figure("Ikit", IKIT, owners=["anna"])
    await send(gm, "damage", {"target": hero.id, "amount": 5})
    await gm.control(hero.token)
    dialog = await open_action(gm, "rest")
    await field(dialog, "hours").fill("8")
    await submit(dialog)
    assert (await world_time(gm), await game.lost(hero)) == (8 * 3600, [0, 0])
    await cards(gm).last.get_by_role("button", name="Rückgängig").click()
    await game.settle()
    assert (await world_time(gm), await game.lost(hero)) == (0, [5, 0])
    assert (await game.snapshot())["clocks"]["time"] == 0


@pytest.mark.parametrize("world", [{}, {"system": GENERIC_SYSTEM, "round_time": 6}], ids=["ours", "another system"])
async def test_undoing_a_rounds_end_moves_the_tracker_and_its_time_back(start_game, world):
    game = await start_game(**world)
    gm, orc = game.gm, await game.figure("Ork", ORC)
    bystander = await game.place(orc.base)
    await gm.create_combat([orc.token], [5])
    await gm.tracker("startCombat")
    for one in (orc, bystander):
        await send(gm, "status.set", {"character": one.id, "status": "bleeding", "value": 3})
    await gm.tracker("nextRound")
    await gm.sidebar("chat")
    await cards(gm).filter(has_text="Runde 1").get_by_role("button", name="Rückgängig").click()
    await game.settle()
    assert (await gm.eval("() => game.combat.round"), await world_time(gm), await game.lost(orc)) == (1, 0, [0, 0])
    await gm.tracker("nextRound")
    await game.settle()
    assert (await world_time(gm), await game.lost(orc), await game.lost(bystander)) == (6, [3, 0], [3, 0])


async def test_the_gm_is_asked_before_time_kills_a_hero(game):
    gm, hero, orc = game.gm, await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    second = await game.join("gm2")
    await send(gm, "character.set", {"character": orc.id, "lp": 0}, dice=[1])
    await gm.advance_time(600)
    await eventually(lambda: gm.statuses(orc.token), {"dead"})

    await send(gm, "character.set", {"character": hero.id, "lp": 0}, dice=[1])
    for choice, time, statuses in [("Uhr zurückstellen", 600, {"dying"}), ("Zeit vergehen lassen", 4200, {"dead"})]:
        await second.advance_time(3600)
        await expect(gm.page.get_by_text("überlebt womöglich nicht: Ikit.")).to_be_visible()
        assert await gm.statuses(hero.token) == {"dying"}
        await second.page.get_by_role("button", name=choice).click()
        await expect(gm.page.get_by_role("button", name=choice)).to_have_count(0)
        await game.settle()
        assert (await world_time(gm), await gm.statuses(hero.token)) == (time, statuses)
        assert (await game.snapshot())["clocks"]["time"] == time


async def test_another_systems_whole_combat_without_the_service_is_caught_up(start_game, tmp_path):
    with FixedDiceService(tmp_path / "service") as service:
        game = await start_game(service=service, system=GENERIC_SYSTEM, round_time=6)
        gm, first = game.gm, await game.figure("Ork", ORC)
        second, bystander = await game.place(first.base), await game.place(first.base)
        for orc in (first, second, bystander):
            await send(gm, "status.set", {"character": orc.id, "status": "bleeding", "value": 4})
        service.kill()
        await expect_state(gm, "unreachable")
        await gm.create_combat([first.token, second.token], [9, 5])
        await gm.tracker("startCombat")
        await gm.tracker("nextRound")
        await gm.tracker("nextRound")
        await gm.tracker("endCombat")
        await gm.advance_time(6)
        await gm.reload()
        service.start()
        await expect_state(gm, "online")
        await game.settle()
        # Two rounds from the tracker and one from the clock; the bystander's three are all from the clock.
        assert await world_time(gm) == 18
        assert [sum(await game.lost(orc)) for orc in (first, second, bystander)] == [12, 12, 12]
        rounds = await game.events("combat.round")
        assert [event["result"].get("ended", []) for event in rounds] == [[], [1], [2]]
        assert (await game.snapshot())["clocks"] == {"time": 18, "combats": {}}
