"""From a new encounter to its forecast and its fight."""

import re

import pytest
from playwright.async_api import expect

from tests.console.club import BANDIT, BRENNA, JOREN, choose, member, pick, press, submit, window


async def test_an_encounter_is_made_weighed_placed_and_started(club, tmp_path):
    await club.found()
    await club.do("library.save", character=BANDIT, name="Wegelagerer")
    for id, owner in ((BRENNA, "Anna"), (JOREN, "Ben")):
        await club.do("character.edit", id=id, patch={"owners": [owner]})
    gm, anna = await club.join(), await club.join("Anna")
    for name, foes in (("Brenna", []), ("Wolf", ["Wolf (Beispiel)"])):
        await pick(gm, name)
        await press(gm, "Kampfprognose")
        await expect(window(gm).locator(".am-card")).to_be_visible()
        await expect(window(gm).locator(".am-counter > span")).to_have_text(foes)
        await expect(window(gm).locator("[data-path=foes] :checked")).to_have_count(len(foes))
        await gm.keyboard.press("Escape")
    await press(gm, "Bibliothek")
    await press(gm, "+ Neu")
    await press(gm, "Begegnung")
    await window(gm).get_by_label("Name", exact=True).fill("Furt")
    await press(window(gm), "Kreaturen: Hinzufügen")
    await choose(window(gm).locator("[data-path=creatures] select"), "Wegelagerer")
    await submit(gm)
    await expect(gm.locator("[data-name=Wegelagerer]")).to_contain_text(re.compile(r"TP.\d+ · LP.\d+ · .*\(Schaden.\d"))

    asked = []
    await press(gm, "Furt: Prognose")
    await expect(window(gm)).to_contain_text("Die Gruppe siegt")
    # Both clicks count, and so does a slow one, during which the figures are refined.
    await window(gm).locator(".am-counter").get_by_role("button", name="+").dblclick()
    await expect(window(gm).locator(".am-counter strong")).to_have_text("3")
    await window(gm).locator(".am-counter").get_by_role("button", name="−").click(delay=1500)
    await expect(window(gm).locator(".am-counter strong")).to_have_text("2")
    await expect(window(gm).locator(".am-chart .am-line")).to_have_count(3, timeout=30_000)
    await press(window(gm), "Anzahl in die Begegnung übernehmen")
    await expect(gm.locator("[data-name=Furt]")).to_contain_text("2 × Wegelagerer")
    await expect(window(gm)).not_to_contain_text("Erster Eindruck", timeout=30_000)
    await gm.screenshot(path=tmp_path / "forecast.png")

    cdp = await gm.context.new_cdp_session(gm)
    cdp.on("Network.webSocketFrameSent", lambda frame: asked.append("forecast" in frame["response"]["payloadData"]))
    await cdp.send("Network.enable")
    await gm.keyboard.press("Escape")
    await expect(gm.locator("dialog[open]")).to_have_count(0)
    asked.clear()
    await press(gm, "Furt: Aufstellen")
    await expect(member(gm, "Wegelagerer")).to_have_count(2)
    await expect(member(anna, "Wegelagerer")).to_have_count(0)
    await expect(anna.get_by_role("button", name="Kampfprognose")).to_have_count(0)
    await press(gm, "Furt: Beginnen …")
    await window(gm).get_by_label("Die Gruppe ist überrascht").check()
    await gm.screenshot(path=tmp_path / "start.png")
    await submit(gm)
    await expect(member(anna, "Wegelagerer")).to_have_count(2)
    await expect(gm.locator(".am-turn-who strong")).to_contain_text("Wegelagerer")
    assert asked
    assert not any(asked)

    await gm.screenshot(path=tmp_path / "bar.png")
    await press(gm.locator(".am-turn-bar"), "Kampfprognose")
    await expect(window(gm)).to_contain_text(re.compile("dauert der Kampf noch|endet wohl"))
    await gm.screenshot(path=tmp_path / "running.png")


@pytest.mark.firefox
async def test_the_forecast_refines_in_firefox(club):
    await club.found()
    await club.do("character.edit", id=BRENNA, patch={"owners": ["Anna"]})
    gm = await club.join()
    await pick(gm, "Wolf")
    await press(gm, "Kampfprognose")
    await expect(window(gm)).to_contain_text("Die Gruppe siegt")
    await expect(window(gm).get_by_placeholder("noch keinen Eintrag")).to_be_visible()
    await press(window(gm).locator(".am-counter"), "+")
    await expect(window(gm).locator(".am-counter strong")).to_have_text("2")
    await expect(window(gm).locator(".am-chart .am-line")).to_have_count(3, timeout=30_000)
