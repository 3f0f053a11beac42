"""Making a hero and saving their sheet, in Foundry."""

import pytest
from playwright.async_api import expect


@pytest.mark.parametrize("launch", [{}, {"origin": "lan"}], ids=["own key", "through the GM"])
async def test_a_player_fills_an_empty_actor_and_saves_the_sheet(start_game, launch, tmp_path):
    def press(name):
        return page.get_by_role("button", name=name, exact=True).last.click()

    game = await start_game(**launch)
    anna = await game.join("anna", theme="light")
    hero = await game.figure("Neu", {}, owners=["anna"])
    page = anna.page
    await anna.open_sheet(hero.id)
    await press("Charakter erschaffen")
    wizard = page.locator("[data-window='character.plan']")
    await wizard.get_by_label("Name").fill("Ikit")
    for name in ("Attribute", "Gewandtheit 5", "Ausrüstung", "Langschwert", "Fertigkeiten", "Schwerter 3"):
        await press(name)
    await expect(wizard).to_contain_text("5 W12, Erfolg bei ≤ 7")
    await anna.screenshot(tmp_path / "wizard.png")
    await press("Übersicht")
    await press("Erschaffen")
    await expect(wizard).to_have_count(0)
    await game.gm.page.wait_for_function("() => game.actors.getName('Ikit')?.prototypeToken.name === 'Ikit'")
    await page.wait_for_function("() => canvas.scene.tokens.getName('Ikit')")

    await press("Person: Bogen drucken")
    await expect(page.locator("[data-window='character.print']")).to_contain_text("Langschwert")
    async with page.expect_download() as download:
        await press("Als Datei speichern")
    assert (await download.value).suggested_filename == "Ikit.html"
    await anna.screenshot(tmp_path / "print.png")

    await page.evaluate("""() => {
      const frame = document.querySelector(".am-print-frame").contentWindow;
      frame.print = () => (window.printed = frame.getComputedStyle(frame.document.querySelector(".am-values")).display);
    }""")
    await press("Drucken")
    await page.wait_for_function("() => window.printed === 'grid'")
