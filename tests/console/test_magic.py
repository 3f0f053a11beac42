from playwright.async_api import expect

from tests.console.club import (
    BANDIT,
    JOREN,
    WOLF,
    choose,
    enter_dice,
    newest,
    pick,
    press,
    submit,
    turn_to,
    window,
)


async def test_the_gm_gives_an_effect_and_a_player_plays_a_mage(club):
    await club.found(options={"player_dice": True})
    await club.change_sheet(JOREN, owners=["anna"], skills={"Kampfzauber": 3})
    gm, anna = await club.join(), await club.join("anna")

    await gm.locator(".tab-tools").click()
    await press(gm, "Effekt geben")
    form = window(gm)
    for name in ("Brenna", "Joren"):
        await form.get_by_label(name).check()
    await form.get_by_label("Name").fill("Segen")
    await form.get_by_label("Um", exact=True).fill("2")
    await choose(form.get_by_label("Nur auf"), "Gewandtheit")
    await form.get_by_role("spinbutton", name="Dauer in Runden").fill("3")
    await expect(form.locator(".am-odds").first).to_contain_text("+2 Würfel auf Gewandtheit, für 3 Runden.")
    await form.get_by_label("In der Bibliothek speichern").check()
    await submit(gm)
    await expect(gm.locator(".am-shortcuts").get_by_role("button", name="Segen")).to_be_visible()
    await pick(anna, "Joren")
    await expect(anna.locator(".am-sheet .am-effect", has_text="Segen")).to_contain_text("3 Rd.")

    await turn_to(anna, "Magie")
    await press(anna, "Bearbeiten")
    await turn_to(anna, "Magie")
    await choose(anna.locator("[data-path=spells] .am-presets"), "Feuerwoge")
    await anna.locator("summary", has_text="Feuerwoge").click()
    await press(anna, "Speichern")
    await anna.locator(".am-list").get_by_role("button", name="Feuerwoge", exact=True).click()
    for name in ("Räuber", "Wolf"):
        await window(anna).locator("[data-path=targets]").get_by_label(name).check()
    await expect(window(anna).locator(".am-odds").first).to_contain_text("Erfolgschance")
    await enter_dice(anna, "2 2 2")
    await submit(anna)
    await anna.get_by_role("button", name="Heißer × 2").first.click()
    await expect(newest(gm)).to_contain_text("Wolf")
    [_, resolved] = [*await club.events("cast"), *await club.events("cast.upgrade")]
    assert resolved["result"]["bought"] == {"Heißer": 2}
    assert {target["who"]["id"] for target in resolved["result"]["targets"]} == {BANDIT, WOLF}
    assert (await club.view(JOREN))["tp"]["value"] == (await club.view(JOREN))["tp"]["max"] - 3

    await club.do("library.put", category="maneuver", entries=[{"name": "Wuchtschlag", "modifier": -2, "damage": 3}])
    await press(gm, "Angriff")
    await choose(window(gm).get_by_label("Angreifer"), "Brenna")
    await choose(window(gm).get_by_label("Ziel", exact=True), "Wolf")
    await expect(window(gm).get_by_label("Waffe").locator("option:checked")).to_contain_text("Langschwert")
    await choose(window(gm).get_by_label("Waffe"), "Waffenlos")
    await choose(window(gm).get_by_label("Manöver"), "Wuchtschlag")
    await expect(window(gm).locator(".am-odds").first).to_contain_text("Wuchtschlag (Waffenlos) gegen Wolf")
    await expect(window(gm).locator(".am-odds").first).to_contain_text("Ohne Manöver")
