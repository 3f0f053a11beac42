"""The buttons on cards, and the GM's dialogs."""

import re

from playwright.async_api import expect

from tests.module.game import IKIT, ORC, cards, eventually, field, form, open_action, send, submit


def card_button(tab, name):
    return cards(tab).get_by_role("button", name=name).last


async def test_a_group_is_hurt_and_healed_on_one_card_each_and_the_healing_is_undone(game):
    gm, first = game.gm, await game.figure("Ork", ORC)
    second, third = await game.place(first.base), await game.place(first.base)

    async def lost():
        return [(await game.lost(orc))[0] for orc in (first, second, third)]

    await gm.control(first.token, second.token)
    for command, amount, expected in [("damage", "8", [6, 6, 0]), ("heal", "2", [4, 4, 0])]:
        dialog = await open_action(gm, command)
        await expect(dialog.locator("[data-path=target] input")).to_have_count(3)
        await field(dialog, "amount").fill(amount)
        await submit(dialog)
        assert await lost() == expected
    await card_button(gm, "Rückgängig").click()
    await expect(cards(gm).nth(1)).to_contain_text("Zurückgenommen")
    await game.settle()
    assert await lost() == [6, 6, 0]

    # No list offers the template, but its own sheet's forms stay with it.
    sheet = await gm.open_sheet(first.base)
    await sheet.locator('[data-command="damage"]').first.click()
    await expect(form(gm, "damage").locator(f'[data-character="{first.base}"] input')).to_be_checked()


async def test_a_friend_supports_a_roll_and_its_owner_rerolls(start_game):
    game = await start_game(options={"player_dice": True})
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await game.figure("Grum", IKIT, owners=["ben"])
    anna, ben = await game.join("anna"), await game.join("ben")
    await send(anna, "check", {"character": hero.id, "check": "Gew(Athletik)"}, dice=[2, 9, 10, 11])
    await card_button(ben, "Unterstützen").click()
    await submit(form(ben, "support"), "2 9 9 9")
    await expect(cards(ben).get_by_role("button", name="wiederholen")).to_have_count(0)
    await card_button(anna, "wiederholen").click()
    await submit(form(anna, "reroll"), "3")
    [reroll] = await game.events("reroll")
    after = reroll["result"]["after"]
    assert (after["dice"], after["successes"]) == ([2, 9, 10, 3], 2)


async def test_a_player_stabilises_the_dying_from_the_card(start_game):
    game = await start_game(options={"player_dice": True})
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await game.figure("Grum", ORC | {"attributes": {"fin": 4, "int": 4, "bil": 4}}, owners=["ben"])
    ben, view = await game.join("ben"), await game.view(hero.id)
    await send(game.gm, "damage", {"target": hero.id, "amount": view["tp"]["max"] + view["lp"]["max"]}, dice=[1])
    await eventually(lambda: ben.statuses(hero.token), {"dying"})
    await card_button(ben, "Stabilisieren").click()
    await submit(form(ben, "stabilize"), "1 1 1 1")
    await eventually(lambda: ben.statuses(hero.token), set())


async def test_a_chase_goes_on_from_its_card_and_again_after_an_undo(game):
    gm = game.gm
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    await gm.control(hero.token)
    await gm.target(orc.token)
    dialog = await open_action(gm, "chase.start")
    for side in ("quarry", "pursuer"):
        await field(dialog, f"{side}.check.attribute").select_option(index=2)
    await submit(dialog)
    await card_button(gm, "Weiterjagen").click()
    await game.settle()
    (rolled,) = await game.events("chase.roll")
    await game.do("undo", {"seq": rolled["seq"]})
    await game.settle()
    await card_button(gm, "Weiterjagen").click()
    await game.settle()
    assert len(await game.events("chase.roll")) == 2


async def test_falls_poisons_and_weather_have_dialogs(game):
    gm, anna = game.gm, await game.join("anna")
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await gm.control(hero.token)
    await gm.target(hero.token)
    dialog = await open_action(gm, "fall")
    await field(dialog, "meters").fill("4")
    await submit(dialog)
    assert (await game.lost(hero), await gm.statuses(hero.token)) == ([6, 0], {"prone"})

    dialog = await open_action(gm, "poison")
    await field(dialog, "toxicity").fill("3")
    await submit(dialog)
    assert await gm.statuses(hero.token) == {"prone", "poisoned"}

    dialog = await open_action(gm, "scene.set")
    await field(dialog, "weather").select_option(index=3)
    weather = await field(dialog, "weather").evaluate("(list) => list.selectedOptions[0].text")
    await submit(dialog)
    await anna.page.get_by_role("button", name="Aktionen", exact=True).click()
    tools = anna.page.locator("#amyrith-bridge-tools")
    await expect(tools.locator(".am-panels")).to_contain_text(weather)
    await expect(tools.locator('[data-command="scene.set"]')).to_have_count(0)


async def test_a_drugs_secrets_stay_in_the_gms_tab(game):
    gm, anna = game.gm, await game.join("anna")
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await send(gm, "addiction.set", {"character": hero.id, "physical": 173})
    dialog = await open_action(anna, "drug.use")
    await dialog.locator(".am-presets").select_option(index=1)
    await submit(dialog)
    await expect(gm.page.locator("#amyrith-bridge-secrets .am-card")).to_have_count(2)
    await expect(gm.page.locator("#amyrith-bridge-secrets")).to_contain_text("173")
    await expect(anna.page.locator("#amyrith-bridge-secrets")).to_have_count(0)
    await game.settle()
    assert "secret" in await game.view(hero.id)
    assert not re.search(r'points\\*":\s*\d{3}|[ >:]17\d[ <,}]', game.world.received("anna"))


async def test_a_hidden_pursuer_is_unnamed_in_the_players_panel(game):
    hero, lurker = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Schatten", ORC, hidden=True)
    anna = await game.join("anna")
    quarry, pursuer = ({"character": one.id, "check": "Gew(Athletik)"} for one in (hero, lurker))
    await send(game.gm, "chase.start", {"quarry": quarry, "pursuer": pursuer})
    await anna.page.get_by_role("button", name="Aktionen", exact=True).click()
    await expect(anna.page.locator("#amyrith-bridge-tools .am-panels")).to_contain_text("Ikit")
    await expect(anna.page.locator("#amyrith-bridge-tools")).not_to_contain_text("Schatten")


async def test_a_card_that_a_player_has_rewritten_offers_no_buttons(game):
    await game.figure("Ikit", IKIT, owners=["anna"])
    gm, anna = game.gm, await game.join("anna")
    # So hard that a die fails, for only then is there something to support.
    await anna.chat("/w12 Gew(Athletik-5)")
    await expect(card_button(gm, "Unterstützen")).to_be_visible()
    await anna.eval("async () => void await game.messages.contents[0].update({ flavor: 'Von Anna' })")
    await expect(cards(gm)).to_contain_text("Von Anna")
    await expect(cards(gm).get_by_role("button")).to_have_count(0)
