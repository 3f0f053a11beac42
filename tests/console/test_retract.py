"""Taking a mistake back in the console."""

import pytest
from playwright.async_api import expect

from tests.console.club import BANDIT, BRENNA, JOREN, choose, newest, press, submit, window


async def tp(club, id):
    return (await club.view(id))["tp"]["value"]


async def test_a_wrong_bleeding_hit_goes_in_two_clicks_or_to_another_target(club, tmp_path):
    await club.found()
    await club.do("character.edit", id=BRENNA, patch={"owners": ["anna"], "armor": []})
    await club.do("character.edit", id=JOREN, patch={"owners": ["ben"], "armor": []})
    knife = {"name": "Messer", "skill": "Dolche", "damage": 2, "effects": {"bleeding": 3}}
    await club.do("character.put", id="ork", name="Ork", attributes={"gew": 1}, weapons=[knife])
    full = await tp(club, BRENNA)
    await club.do("combat.start", combat="c", characters=["ork", BRENNA], initiative={"ork": 9, BRENNA: 2})
    gm, anna = await club.join(), await club.join("anna")
    await club.do("attack", attacker="ork", target=BRENNA, weapon="Messer", dice=[3])
    await press(anna.locator(".am-prompt"), "Keine Abwehr")
    await expect(newest(gm)).to_contain_text("Treffer")
    at = (await club.do("combat.next", combat="c")).result
    while at["round"] < 3:
        position = {"round": at["round"], "who": at["turn"]["who"]["id"], "step": at["turn"]["step"]}
        at = (await club.do("combat.next", combat="c", **{"from": position})).result

    def card(page, name="Brenna"):
        return page.locator(".pane-log .entry", has_text=f"gegen {name}")

    await press(card(gm), "Rückgängig")
    await expect(window(gm)).to_contain_text(f"TP {full - 8} → {full}, nicht mehr Blutend")
    await gm.screenshot(path=tmp_path / "preview.png")
    await submit(gm)
    assert await tp(club, BRENNA) == full
    await gm.reload()
    for page in (gm, anna):
        await expect(card(page)).to_contain_text("Zurückgenommen")
        await expect(card(page).locator("header")).to_have_css("text-decoration-line", "line-through")
        await expect(page.locator(".pane-log").get_by_text("Ausgang geändert")).to_have_count(2)
        await expect(page.locator(".am-turn-who")).to_contain_text("Runde 3")
    await expect(card(anna).get_by_role("button")).to_have_count(0)
    await gm.screenshot(path=tmp_path / "struck.png")

    await press(card(gm), "Wiederherstellen")
    await submit(gm)
    assert await tp(club, BRENNA) == full - 8
    await expect(anna.locator(".pane-log .am-card-buttons .am-tag")).to_have_count(0)

    # Joren is not asked: he defends as the GM says.
    await press(card(gm), "Korrigieren")
    await choose(window(gm).get_by_label("Anderes Ziel"), "Joren")
    await choose(window(gm).get_by_label("Abwehr", exact=True), "Keine")
    await submit(gm)
    for page in (gm, anna):
        await expect(card(page, "Joren")).to_contain_text("Treffer")
        await expect(card(page, "Joren").locator(".am-tag")).to_have_count(0)
        await expect(card(page)).to_contain_text("Korrigiert")
    await gm.screenshot(path=tmp_path / "corrected.png")


@pytest.mark.real_dice
async def test_a_hit_is_corrected_and_the_dice_still_check_out(club, tmp_path):
    await club.found()
    before = [await tp(club, id) for id in (BANDIT, JOREN)]
    shock = await club.do("status.set", character=BRENNA, status="shocked", value=5)
    await club.do("check", character=BRENNA, check="Gewandtheit")
    await club.do("retract", seq=shock.seq)
    await club.do("damage", target=BANDIT, amount=5, type="toxic")
    gm = await club.join()

    await press(newest(gm), "Korrigieren")
    await window(gm).locator("[type=submit]").click()
    await expect(window(gm)).to_contain_text("Bitte ein anderes Ziel, eine andere Höhe")
    await choose(window(gm).get_by_label("Anderes Ziel"), "Joren")
    await window(gm).get_by_label("Andere Höhe", exact=True).fill("3")
    await expect(window(gm)).to_contain_text(f"TP {before[1]} → {before[1] - 3}")
    await gm.screenshot(path=tmp_path / "correct.png")
    await submit(gm)
    assert [await tp(club, id) for id in (BANDIT, JOREN)] == [before[0], before[1] - 3]
    await expect(newest(gm)).to_contain_text("Von der Spielleitung korrigiert")
    await press(newest(gm), "Rückgängig")
    await expect(gm.locator(".pane-log .entry").nth(1)).to_contain_text("Entfällt")
    assert [await tp(club, id) for id in (BANDIT, JOREN)] == [before[0] - 5, before[1]]

    await club.do("dice.reveal")
    await press(gm.locator("nav"), "Tisch")
    await press(gm, "Würfel prüfen")
    dice = (await club.view(BRENNA))["attributes"]["gew"]
    await expect(gm.locator(".verification .am-good")).to_be_visible()
    await expect(gm.locator(".verification td").first).to_have_text(str(dice))


async def test_an_amount_for_several_is_corrected_on_its_card(club, tmp_path):
    await club.found()
    gm, full = await club.join(), [await tp(club, id) for id in (BRENNA, JOREN)]
    await club.do("loss.each", targets=[BRENNA, JOREN], amount=1)
    await press(newest(gm), "Korrigieren")
    await window(gm).get_by_role("spinbutton").fill("3")
    await expect(window(gm)).to_contain_text(f"TP {full[0] - 1} → {full[0] - 3}")
    await gm.screenshot(path=tmp_path / "several.png")
    await submit(gm)
    assert [await tp(club, id) + 3 for id in (BRENNA, JOREN)] == full
