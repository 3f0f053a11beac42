"""A table's own effects on tokens, and time that the service lets pass or takes back."""

import json

from playwright.async_api import expect

from tests.module.game import IKIT, ORC, eventually, field, open_action, send, submit, waiting
from tests.module.trouble import begin_combat, step

ICONS = "(id) => fromUuidSync(id).effects.map(({ name, img }) => [name, img.split('icons/')[1]])"


async def test_effects_show_on_tokens_count_down_and_a_secret_one_enters_no_document(game):
    gm, anna = game.gm, await game.join("anna")
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    await begin_combat(game, hero, orc)
    await gm.control(hero.token, orc.token)
    await gm.chat("/effekt Segen: +2 Würfel Gew, 3 Runden")
    await send(gm, "effect.add", {"targets": [hero.id], "effect": {"name": "Hexenmal", "secret": True}})

    async def names(figure):
        return [name for name, _ in await anna.eval(ICONS, figure.id)]

    await eventually(lambda: names(orc), ["Segen 3"])
    assert (await names(hero), len(await game.events("effect.add"))) == (["Segen 3"], 2)
    await expect(anna.token(hero.token).locator("img[data-statuses]")).to_have_count(1)
    await step(game, "nextRound", "nextRound")
    ((name, image),) = await anna.eval(ICONS, orc.id)
    assert (name, image.endswith("-2.svg"), await gm.eval("() => game.time.worldTime")) == ("Segen 2", True, 12)

    await gm.eval("async (id) => void await fromUuidSync(id).effects.contents[0].delete()", orc.id)
    await eventually(lambda: names(orc), [])
    assert (await game.view(orc.id))["effects"] == {}
    sheet = await gm.open_sheet(hero.id)
    await sheet.locator(".am-unseen").get_by_role("button", name="Hexenmal entfernen").click()
    await expect(sheet).not_to_contain_text("Hexenmal")
    await game.settle()
    assert "Hexenmal" not in game.world.received("anna") + json.dumps(game.world.backup())


async def test_the_action_that_lets_time_pass_moves_foundrys_clock(game):
    gm, hero = game.gm, await game.figure("Ikit", IKIT, owners=["anna"])
    await send(gm, "effect.add", {"targets": [hero.id], "effect": {"name": "Mut", "seconds": 3600}})
    dialog = await open_action(gm, "time.pass")
    await field(dialog, "span").fill("2")
    await dialog.locator('[data-path="span"] select').select_option(label="Stunden")
    await submit(dialog)
    assert (await gm.eval("() => game.time.worldTime"), await gm.eval(ICONS, hero.id)) == (7200, [])
    await game.settle()
    assert (await game.snapshot())["clocks"]["time"] == 7200
    await expect(waiting(gm)).to_have_count(0)


async def test_bars_icons_and_clocks_follow_a_retraction_and_its_retraction(game):
    gm, hero = game.gm, await game.figure("Ikit", IKIT, owners=["anna"])
    await send(gm, "time.pass", {"span": 3600})
    await begin_combat(game, hero)
    await send(gm, "damage", {"target": hero.id, "amount": 2, "effects": {"bleeding": 3}})
    await gm.eval("async () => void await game.combat.nextRound()")
    await game.settle()

    async def shown():
        await game.settle()
        clocks = await gm.eval("() => [game.combat.round, game.time.worldTime]")
        return await game.lost(hero), await gm.statuses(hero.token), clocks

    async def retract(name):
        await send(gm, "retract", {"seq": (await game.events(name))[-1]["seq"]})

    played = await shown()
    assert played == ([5, 0], {"bleeding"}, [2, 3606])
    await retract("damage")
    assert await shown() == ([0, 0], set(), [2, 3606])
    await retract("retract")
    assert await shown() == played
    await retract("combat.round")
    assert await shown() == ([2, 0], {"bleeding"}, [1, 3600])
    await retract("time.pass")
    lost, statuses, (round, time) = await shown()
    assert (lost, statuses, round, time <= 6) == ([2, 0], {"bleeding"}, 1, True)
    assert (await game.snapshot())["clocks"]["time"] == time
