"""Help texts and the evening's recap, in Foundry."""

from playwright.async_api import expect

from tests.module.game import IKIT, cards

MARKUP = "<i>Ikit</i> [[1d6]] @UUID[Actor.x]"


async def test_statuses_explain_themselves_and_the_recap_becomes_a_journal_entry(start_game, tmp_path):
    game = await start_game()
    gm, anna = game.gm, await game.join("anna", theme="light")
    ikit = await game.figure(MARKUP, IKIT, owners=["anna"])
    lurker = await game.figure("Lauerer", IKIT, hidden=True)
    await game.do("status.set", {"character": lurker.id, "status": "dead"})
    await game.do("xp.award", {"characters": [ikit.id], "amount": 5})
    await game.do("status.set", {"character": ikit.id, "status": "shocked", "value": 2})

    await cards(anna).last.locator("p", has_text="Schock").hover()
    await expect(anna.page.get_by_role("tooltip")).to_contain_text("−2 Gewandtheit")
    await anna.screenshot(tmp_path / "card.png")
    hud = await gm.open_hud(ikit.token)
    await hud.locator('[data-palette="effects"][data-action="togglePalette"]').click()
    await hud.locator("[data-status-id=shocked]").hover()
    await expect(gm.page.get_by_role("tooltip").filter(has_text="−2 Gewandtheit")).to_be_visible()
    await gm.screenshot(tmp_path / "token.png")
    described = await gm.page.evaluate("(id) => fromUuidSync(id).effects.contents[0].description", ikit.id)
    assert "−2 Gewandtheit" in described

    await gm.page.locator("#amyrith-bridge-dock").get_by_role("button", name="Aktionen").click()
    await gm.page.get_by_role("button", name="Rückblick").click()
    recap = gm.page.locator("[data-window=recap]")
    await expect(recap).to_contain_text("Tot: Lauerer")
    await gm.screenshot(tmp_path / "recap.png")
    await recap.get_by_role("button", name="Für alle ins Journal").dblclick()
    page = gm.page.locator(".journal-page-content")
    await expect(page).to_contain_text(f"{MARKUP}: +5 EP")
    await expect(page.locator("i, a")).to_have_count(0)
    await gm.screenshot(tmp_path / "journal.png")
    await anna.page.wait_for_function("game.journal.contents[0]?.visible")
    assert "Lauerer" not in await anna.page.evaluate("JSON.stringify(game.journal.contents)")
    await gm.page.evaluate("game.journal.contents[0].sheet.close()")
    await expect(page).to_have_count(0)
    await recap.get_by_role("button", name="Für alle ins Journal").click()
    await expect(page).to_contain_text(f"{MARKUP}: +5 EP")
    assert await gm.page.evaluate("game.journal.size") == 1
