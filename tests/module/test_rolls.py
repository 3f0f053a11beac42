"""The sheet, the roll dialog, and the other ways to a roll."""

import re

import pytest
from playwright.async_api import expect

from tests.foundry.world import DICE_SO_NICE
from tests.module.game import API, IKIT, ORC, cards, eventually, field, form, open_action, send, submit


async def targets(game):
    return [event["result"]["target"] for event in await game.events("check")]


async def test_a_click_on_the_sheet_shows_the_odds_and_rolls(game):
    hero, anna = await game.figure("Ikit", IKIT, owners=["anna"]), await game.join("anna", theme="light")
    sheet = await anna.open_sheet(hero.id)
    await send(game.gm, "damage", {"target": hero.id, "amount": 3, "effects": {"crippled": {"gew": 1}, "bleeding": 2}})
    await expect(sheet.get_by_title("Probe: Gewandtheit")).to_contain_text("3 statt 4")
    await expect(sheet.locator('[data-status="bleeding"]')).to_contain_text("noch 2")

    await sheet.get_by_title("Probe: Athletik").click()
    dialog = form(anna, "check")
    await field(dialog, "check.attribute").select_option(label="Gewandtheit (3)")
    for modifier in (0, -3):
        await field(dialog, "check.modifier").fill(str(modifier))
        odds = await game.do("odds", {"character": hero.id, "check": f"Gew(Athletik{modifier:+})"})
        shown = await anna.eval(
            "(html) => new DOMParser().parseFromString(html, 'text/html').body.textContent", odds["preview"]
        )
        await expect(dialog.locator(".am-odds").first).to_have_text(shown)
    await dialog.get_by_label("Sichtbar für").select_option("gm")
    await field(dialog, "check.modifier").press("Enter")
    await dialog.wait_for(state="detached")
    [check] = await game.events("check")
    assert (check["result"]["target"], len(check["result"]["dice"]), check["visibility"]) == (3, 3, "gm")


async def test_a_player_edits_their_sheet_and_is_shown_a_refusal(game):
    hero, anna = await game.figure("Ikit", IKIT, owners=["anna"]), await game.join("anna")
    before = await anna.bars(hero.token)
    sheet = await anna.open_sheet(hero.id)
    await sheet.get_by_role("button", name="Bearbeiten").click()
    await field(sheet, "name").fill("Ikit II.")
    await field(sheet, "attributes.aus").fill("5")
    await sheet.get_by_role("tab", name="Kampf").click()
    await sheet.locator('[data-path="weapons"] summary').first.click()
    await field(sheet, "weapons.damage").fill("viel")
    await sheet.get_by_role("button", name="Speichern").click()
    await expect(sheet.locator(".am-failure")).to_be_visible()
    assert await anna.bars(hero.token) == before

    await field(sheet, "weapons.damage").fill("Kör+1")
    await sheet.get_by_role("button", name="Speichern").click()
    await expect(sheet.get_by_title("Probe: Ausdauer")).to_contain_text("5")
    await game.settle()
    view = await game.view(hero.id)
    assert await anna.bars(hero.token) == [(view[pool]["value"], view[pool]["max"]) for pool in ("tp", "lp")] != before
    assert (await anna.source(hero.id))["name"] == view["name"] == "Ikit II."


@pytest.mark.foundry(13, 14)
async def test_each_roll_mode_reaches_its_readers_and_their_dice(start_game):
    game = await start_game(modules=[DICE_SO_NICE])
    await game.figure("Ikit", IKIT, owners=["anna"])
    gm, anna, ben = game.gm, await game.join("anna"), await game.join("ben")
    await gm.set_roll_mode("blind")
    seen = dict.fromkeys((gm, anna, ben), 0)
    for count, (mode, readers) in enumerate(
        [("public", (gm, anna, ben)), ("gm", (gm, anna)), ("blind", (gm,)), ("self", (anna,))], start=1
    ):
        await anna.set_roll_mode(mode)
        await anna.chat("/w12 Gew(Athletik)")
        await anna.wait_for("(count) => game.messages.size === count", count)
        await game.settle()
        for tab in seen:
            seen[tab] += tab in readers
            assert (await tab.messages.count(), len(await tab.dice_shown())) == (seen[tab], seen[tab]), (mode, tab.user)


@pytest.mark.foundry(13, 14)
async def test_a_typo_is_offered_its_correction(game):
    hero, gm = await game.figure("Ikit", IKIT, owners=["anna"]), game.gm
    await gm.chat("/w12 Gew(Athletik)")
    await gm.wait_for("() => standIn.notifications.some(([, text]) => text.includes('Token'))")
    await gm.control(hero.token)
    await gm.chat("/w12")
    await gm.wait_for("() => standIn.notifications.some(([, text]) => text.includes('/w12 Gewandtheit'))")
    await gm.chat("/W12 Gew(Atletik+1)")
    dialog = gm.page.locator(".amyrith-bridge-dialog")
    await expect(dialog).to_contain_text("Athletik")
    assert await targets(game) == []
    await dialog.locator('[data-action="yes"]').click()
    await eventually(lambda: targets(game), [7])


async def test_a_journal_link_rolls_and_the_gm_can_request_it(game):
    await game.figure("Ikit", IKIT, owners=["anna"])
    await game.figure("Grum", ORC, owners=["ben"])
    gm, anna, ben = game.gm, await game.join("anna"), await game.join("ben")
    text = "<p>Die Mauer: @Probe[Gewandtheit(Athletik-3)]{Klettern}</p>"
    await (await anna.show_journal(text)).get_by_role("button", name="Klettern").press("Enter")
    await eventually(lambda: targets(game), [3])

    await (await gm.show_journal(text)).get_by_title("anfordern").click()
    for player in (anna, ben):
        await player.messages.get_by_role("button", name="Gewandtheit(Athletik-3)").click()
        await game.settle()
    await anna.messages.get_by_role("button", name="Gewandtheit(Athletik-3)").click()
    await game.settle()
    assert await targets(game) == [3, 3, 1]


async def test_the_gm_requests_a_blind_roll_from_the_dialog(game):
    await game.figure("Ikit", IKIT, owners=["anna"])
    anna = await game.join("anna")
    dialog = await open_action(game.gm, "check")
    await field(dialog, "check.attribute").select_option(label="Wahrnehmung (2)")
    await dialog.get_by_label("Sichtbar für").select_option("blind")
    await dialog.get_by_role("button", name="anfordern").click()
    await anna.messages.get_by_role("button", name=re.compile("Wahrnehmung.*verdeckt")).click()
    await expect(cards(game.gm).locator(".am-die")).to_have_count(2)
    await expect(cards(anna).locator(".am-die")).to_have_count(0)


async def test_a_roll_is_dragged_to_the_hotbar_and_macros_have_an_api(game):
    hero, anna = await game.figure("Ikit", IKIT, owners=["anna"]), await game.join("anna")
    sheet = await anna.open_sheet(hero.id)
    await sheet.get_by_title("Probe: Gewandtheit").drag_to(anna.hotbar_slot(1))
    await anna.wait_for("() => game.user.hotbar[1]")
    await anna.hotbar_slot(1).click()
    await submit(form(anna, "check"))
    assert await targets(game) == [4]

    answers = await anna.eval(f"""async () => [
        Object.keys({API}), {API}.status(),
        await {API}.send("check", {{ check: "Gew(Athletik)" }}),
        (await {API}.send("odds", {{ check: "Gew(Athletik)" }})).result.success,
        await {API}.send("status.set", {{ status: "prone" }}).catch((error) => error.code),
    ]""")
    odds = (await game.do("odds", {"character": hero.id, "check": "Gew(Athletik)"}))["result"]["success"]
    seq = (await game.events("check"))[-1]["seq"]
    assert answers == [["send", "open", "view", "status"], "online", {"seq": seq}, odds, "forbidden"]


async def test_an_english_game_is_english(start_game):
    game = await start_game(language="en")
    hero, gm = await game.figure("Ikit", IKIT, owners=["anna"]), game.gm
    await expect(gm.page.locator("#amyrith-bridge-dock")).to_contain_text("Connected")
    await gm.control(hero.token)
    await gm.chat("/d12 Gew(Athletik)")
    await expect(cards(gm)).to_contain_text("Success on")
    sheet = await gm.open_sheet(hero.id)
    await expect(sheet.get_by_role("button", name="Edit")).to_be_visible()
    await game.do("table.configure", {"language": "de"})
    await expect(sheet.get_by_role("button", name="Bearbeiten")).to_be_visible()
