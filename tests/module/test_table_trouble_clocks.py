"""Rounds and world time: nothing ticks twice, and no tick is lost."""

import pytest
from playwright.async_api import expect

from tests.foundry.world import GENERIC_SYSTEM
from tests.module.game import IKIT, ORC, cards, expect_state, reconnect_and_reload, send
from tests.module.trouble import DAY, afflict, begin_combat, card_texts, expect_health, faces_on, step


async def bleeding_hero(game, name="Ikit"):
    """14 TP and 9 LP, less 4 at each of the next four round ends."""
    hero = await game.figure(name, IKIT, owners=["anna"])
    await afflict(game, hero, "bleeding", 4)
    return hero


@pytest.mark.parametrize("user", ["gm2", "gm"], ids=["two GMs", "two tabs"])
async def test_two_gm_tabs_tick_once_and_one_takes_over(game, user):
    other, anna = await game.join(user), await game.join("anna")
    hero = await bleeding_hero(game)
    await begin_combat(game, hero)
    before = len(await card_texts(anna))

    await other.tracker("nextRound")
    await expect_health(game, hero, 10, 9)
    assert [len(await card_texts(tab)) for tab in game.world.tabs] == [before + 1] * 3

    # The writing tab goes while a round and a hit from outside are on their way to it.
    game.world.server.latency = 0.2
    await other.eval("() => void game.combat.nextRound()")
    await game.do("damage", {"target": hero.id, "amount": 1})
    await game.gm.close()
    game.world.server.latency = 0
    game.gm = other
    await expect_health(game, hero, 5, 9)

    await step(game, "nextRound")
    await expect_health(game, hero, 1, 9)
    assert [len(await card_texts(tab)) for tab in (other, anna)] == [before + 4] * 2


@pytest.mark.parametrize("back", ["previousRound", "previousTurn"])
async def test_stepping_back_and_on_gives_the_same_health_and_dice(game, back):
    # Twelve dice for the save against panic, so that a new roll could not pass for the old one.
    hero = await game.figure("Ikit", IKIT | {"attributes": IKIT["attributes"] | {"wil": 12}}, owners=["anna"])
    await afflict(game, hero, "bleeding", 4)
    await afflict(game, hero, "panicked", 1)
    await begin_combat(game, hero)
    in_round_one = await game.view(hero.id)

    await step(game, "nextRound")
    await expect_health(game, hero, 10, 9)
    in_round_two, dice = await game.view(hero.id), await faces_on(cards(game.gm).last)
    assert len(dice) == 12

    await step(game, back)
    await expect_health(game, hero, 14, 9)
    assert await game.view(hero.id) == in_round_one
    assert await game.gm.statuses(hero.token) == {"bleeding", "panicked"}

    await step(game, "nextRound")
    await expect_health(game, hero, 10, 9)
    assert await game.view(hero.id) == in_round_two
    assert await faces_on(cards(game.gm).last) == dice


async def test_undo_on_the_card_of_a_round_or_a_time_jump_stays_undone(game):
    gm = game.gm
    hero = await bleeding_hero(game)

    async def undo_and_read(clock):
        await expect_health(game, hero, 10, 9)
        await gm.sidebar("chat")
        await cards(gm).last.locator(".am-undo").click()
        await expect_health(game, hero, 14, 9)
        return await gm.eval(f"() => {clock}")

    await gm.advance_time(6)
    assert await undo_and_read("game.time.worldTime") == 0
    await begin_combat(game, hero)
    await step(game, "nextRound")
    assert await undo_and_read("game.combat.round") == 1


async def test_next_round_equals_stepping_through_every_turn(start_game):
    outcomes = []
    for actions in (["nextRound"] * 2, ["nextTurn"] * 8):
        game = await start_game()
        hero, orc = await bleeding_hero(game), await game.figure("Ork", ORC)
        await afflict(game, orc, "burning", 3, damage=4)
        await begin_combat(game, hero, orc)
        await step(game, *actions)
        await expect_health(game, hero, 14 - 4 - 4, 9)
        await expect_health(game, orc, 15 - 4 - 3, 12)
        outcomes.append([await game.view(hero.id), await game.view(orc.id), await card_texts(game.gm)])
    assert outcomes[0] == outcomes[1]


async def test_changes_to_the_tracker_mid_round_neither_add_nor_lose_a_tick(game):
    gm = game.gm
    stays, leaves, joins = [await bleeding_hero(game, name) for name in ("Ikit", "Semarr", "Eovic")]
    await begin_combat(game, stays, leaves)
    await step(game, "nextTurn")

    for change in (
        "game.combat.setInitiative(game.combat.turns[1].id, 30)",
        "game.combat.setInitiative(game.combat.turns[1].id, 40)",
        f"fromUuidSync('{joins.token.uuid}').toggleCombatant()",
        f"fromUuidSync('{leaves.token.uuid}').combatant.delete()",
    ):
        await gm.eval(f"async () => void await {change}")
        await game.settle()
    for figure in (stays, leaves, joins):
        await expect_health(game, figure, 14, 9)

    await step(game, "nextRound")
    for figure in (stays, leaves, joins):
        await expect_health(game, figure, 10, 9)

    # Whoever has left the fight bleeds by world time, of which that round was six seconds.
    await gm.advance_time(6)
    for figure, tp in ((stays, 10), (leaves, 6), (joins, 10)):
        await expect_health(game, figure, tp, 9)


@pytest.mark.parametrize("time_first", [False, True], ids=["combat first", "time first"])
async def test_a_tracker_that_advances_world_time_ticks_once(start_game, time_first):
    game = await start_game(system=GENERIC_SYSTEM, round_time=6)
    game.world.server.time_before_combat = time_first
    fighter, bystander = await bleeding_hero(game), await bleeding_hero(game, "Eovic")
    await begin_combat(game, fighter)

    await step(game, "nextRound", "nextRound")
    assert await game.gm.eval("() => game.time.worldTime") == 12
    await expect_health(game, fighter, 6, 9)
    await expect_health(game, bystander, 6, 9)

    await step(game, "previousRound", "nextRound", "endCombat")
    await expect_health(game, fighter, 6, 9)
    await expect_health(game, bystander, 6, 9)


async def test_another_systems_rounds_played_while_no_gm_has_a_key_are_caught_up(start_game):
    game = await start_game(origin="lan", system=GENERIC_SYSTEM)
    keyless = await game.world.join("gm2")
    hero = await bleeding_hero(game)
    await begin_combat(game, hero)
    await game.gm.close()
    await expect_state(keyless, "no_key")
    for _ in range(2):
        await keyless.tracker("nextRound")
    game.gm = await game.join("gm")
    await expect_health(game, hero, 6, 9)


async def test_a_tab_that_missed_a_round_does_not_take_it_back_when_it_becomes_the_writer(game):
    stale, other = game.gm, await game.join("gm2")
    hero = await bleeding_hero(game)
    await begin_combat(game, hero)
    await stale.disconnect()
    await other.tracker("nextRound")
    await other.wait_for("(id) => fromUuidSync(id).system.primary.value === 10", hero.id)
    await reconnect_and_reload(stale)
    await expect_state(stale, "online")
    await other.close()
    await send(stale, "check", {"character": hero.id, "check": "Gewandtheit"})
    await expect_health(game, hero, 10, 9)


async def test_stepping_back_before_the_first_round_and_starting_again_ticks_once(game):
    hero = await bleeding_hero(game)
    twin = await game.place(hero.base, linked=True)
    await begin_combat(game, hero, twin)
    await step(game, "nextRound", "previousRound", "previousRound")
    await expect_health(game, hero, 14, 9)
    await step(game, "startCombat", "nextRound")
    await expect_health(game, hero, 10, 9)
    assert await game.gm.notifications() == []


async def test_thirty_days_at_once_equal_thirty_single_days(start_game):
    outcomes = []
    for jumps in ([30 * DAY], [DAY] * 30):
        game = await start_game()
        orc = await game.figure("Ork", ORC)
        await afflict(game, orc, "bleeding", 2)
        await game.do("poison", {"target": orc.id, "toxicity": 7})
        await game.do("poison", {"target": orc.id, "toxicity": 0, "name": "Fieber", "kind": "disease", "hours": 2})
        await game.settle()
        before = await cards(game.gm).count()
        for seconds in jumps:
            await game.gm.advance_time(seconds)
            if len(jumps) > 1:
                await game.settle()
        await game.settle()
        assert (await game.snapshot())["clocks"]["time"] == 30 * DAY
        outcomes.append((await game.view(orc.id), await game.gm.bars(orc.token), await game.gm.statuses(orc.token)))
        if len(jumps) == 1:
            await expect(cards(game.gm)).to_have_count(before + 1)
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][0]["tp"]["value"] < 15 - 2 - 2
    assert outcomes[0][2] == set()
