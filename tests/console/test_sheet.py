"""The sheet's head, tabs and rows, on a small desk and on a phone."""

import pytest
from playwright.async_api import expect

from tests.console.club import BRENNA, JOREN, PHONE, WOLF, choose, open_weapon, pick, press, submit, turn_to, window

LAPTOP = {"viewport": {"width": 1366, "height": 768}}

# What reaches past the screen's side or past a box that clips it, or would need sideways scrolling.
CUT_OFF = """() => [...document.querySelectorAll("body *")]
  .filter((each) => each.checkVisibility() && each.clientWidth > 1 && !each.matches("input, select, textarea, .meta"))
  .filter((each) => {
    const { left, right } = each.getBoundingClientRect();
    const isClipped = getComputedStyle(each).overflowX !== "visible" || each.matches("button");
    return left < -1 || right > screen.width + 1 || (isClipped && each.scrollWidth > each.clientWidth + 1);
  })
  .map((each) => `${each.localName}.${each.className}: ${each.textContent.slice(0, 30)}`)"""


def head(page):
    return page.locator(".am-sheet-top")


@pytest.mark.parametrize(("device", "text"), [(LAPTOP, 16), (PHONE, 16), (PHONE, 32)], ids=["laptop", "phone", "large"])
async def test_nothing_is_cut_off(club, device, text):
    await club.found(fight=True)
    await club.change_sheet(BRENNA, owners=["anna"], items=[{"name": "Heiltrank", "use": {"heal": 3}}], notes="x" * 200)
    await club.do("status.set", character=BRENNA, status="bleeding", value=2)
    await club.do("attack", attacker=JOREN, target=BRENNA, weapon="Dolch", overrule=True)
    gm = await club.join(device=device)
    devtools = await gm.context.new_cdp_session(gm)
    await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    assert await gm.evaluate("getComputedStyle(document.body).fontSize") == f"{text}px"
    cut = {}

    async def visit(tabs):
        for tab in await tabs.all():
            await tab.click()
            cut.setdefault(await tab.inner_text(), []).extend(await gm.evaluate(CUT_OFF))

    await visit(gm.locator("nav .tab:visible"))
    await press(gm.locator(".am-prompt"), "Keine Abwehr")
    for name in ("Wolf", "Brenna"):
        await gm.locator(".tab-party").dispatch_event("click")
        await pick(gm, name)
        await visit(gm.get_by_role("tab"))
    await open_weapon(gm, "Langschwert")
    await choose(window(gm).get_by_label("Ziel", exact=True), "Wolf")
    await expect(window(gm).locator(".am-odds .am-card")).to_be_visible()
    cut["form"] = await gm.evaluate(CUT_OFF)
    await gm.keyboard.press("Escape")
    await press(head(gm), "Aktionen")
    cut["menu"] = await gm.evaluate(CUT_OFF)
    await gm.keyboard.press("Escape")
    await press(gm, "Bearbeiten")
    await gm.locator("[data-path=weapons] summary").first.click()
    await visit(gm.get_by_role("tab"))
    assert len(cut) > 9
    assert {where: found for where, found in cut.items() if found} == {}


async def test_the_head_stays_in_sight_and_back_closes_a_window(club):
    await club.found()
    await club.change_sheet(BRENNA, owners=["anna"], skills={f"Kunde {number}": 1 for number in range(60)})
    for device in (LAPTOP, PHONE):
        anna = await club.join("anna", device)
        await press(anna, "Kunde 59 1")
        await expect(window(anna)).to_be_visible()
        await anna.evaluate("history.back()")
        await expect(anna.locator("dialog")).to_have_count(0)
        await expect(anna.get_by_role("button", name="Ausdauer 4")).not_to_be_in_viewport()
        await expect(head(anna)).to_be_in_viewport(ratio=1)

        # A window that is closed any other way leaves nothing for Back to undo.
        await press(anna, "Kunde 59 1")
        await press(window(anna), "Schließen")
        await anna.wait_for_function("() => !history.state")


async def test_a_creature_has_a_stat_block_and_a_hero_has_none(club):
    await club.found()
    await club.change_sheet(BRENNA, owners=["anna"])
    gm = await club.join(device=LAPTOP)
    await expect(gm.get_by_role("tab").first).to_have_text("Werte")
    await pick(gm, "Wolf")
    block = gm.locator(".am-stat-block")
    await expect(block).to_be_in_viewport(ratio=1)
    for name in ("Gewandtheit 4", "Biss", "Schaden"):
        await expect(block.get_by_role("button", name=name, exact=True)).to_be_visible()
    await gm.get_by_role("tab", name="Überblick").press("ArrowRight")
    await expect(gm.get_by_role("tab", selected=True)).to_have_text("Werte")
    await expect(block).to_have_count(0)


async def test_a_row_offers_what_fits_it_and_is_dropped_on_another_sheet(club):
    await club.found()
    await club.change_sheet(BRENNA, items=[{"name": "Seil", "count": 2}, {"name": "Heiltrank", "use": {"heal": 3}}])
    gm = await club.join()
    await turn_to(gm, "Inventar")
    await expect(gm.locator(".am-row-actions > .am-button")).to_have_text(["Verbrauchen", "Benutzen"])
    await press(gm, "Seil: Verbrauchen")
    rope = gm.locator("tr", has_text="Seil")
    await expect(rope).not_to_contain_text("2")

    dragged = await gm.evaluate_handle("new DataTransfer()")
    await rope.dispatch_event("dragstart", {"dataTransfer": dragged})
    await pick(gm, "Joren")
    await gm.locator(".am-sheet").dispatch_event("drop", {"dataTransfer": dragged})
    await expect(rope).to_be_visible()
    carried = [[item["name"] for item in (await club.view(id))["sheet"]["items"]] for id in (BRENNA, JOREN)]
    assert carried == [["Heiltrank"], ["Seil"]]


async def test_the_party_gets_xp_and_one_of_them_advances(club):
    await club.found()
    for id, user in ((BRENNA, "anna"), (JOREN, "ben")):
        await club.change_sheet(id, owners=[user])
    gm = await club.join()
    await press(head(gm), "Aktionen")
    await gm.keyboard.type("ep verg\n")
    await press(window(gm), "Spielerfiguren")
    await window(gm).locator("[data-path=amount] input").fill("30")
    await submit(gm)
    await press(gm.locator(".pane-log"), "Brenna (Beispiel) steigern")
    await press(window(gm), "Körperkraft 5")
    await window(gm).locator("[data-path=cost] input").fill("25")
    await expect(window(gm)).to_contain_text("30 → 5")
    await press(window(gm), "Steigern")
    await expect(gm.locator(".pane-log")).to_contain_text("Körperkraft 4 → 5")
    assert [(await club.view(id))["sheet"].get("xp", 0) for id in (BRENNA, JOREN, WOLF)] == [5, 30, 0]


async def test_a_skill_remembers_its_attribute_past_a_reload(club):
    await club.found()
    gm = await club.join()
    await press(gm, "Athletik 2")
    await choose(window(gm).get_by_label("Attribut"), "Körperkraft")
    await submit(gm)
    await gm.reload()
    for skill, shown in (("Athletik 2", "Körperkraft (4)"), ("Schwerter 3", "Bitte wählen …")):
        await press(gm, skill)
        await expect(window(gm).get_by_label("Attribut").locator("option:checked")).to_have_text(shown)
        await gm.keyboard.press("Escape")


async def test_effects_stand_in_the_head_and_an_action_is_found_by_typing(club):
    await club.found()
    for name, secret in (("Segen", False), ("Fluch", True)):
        effect = {"name": name, "rounds": 3, "secret": secret, "changes": [{"on": "dice", "value": 1}]}
        await club.do("effect.add", targets=[BRENNA], effect=effect)
    await club.change_sheet(BRENNA, owners=["anna"])
    gm, anna = await club.join(), await club.join("anna")
    await expect(head(anna).locator(".am-effect")).to_have_text(["Segen noch 3 Rd."])
    await expect(head(gm).locator(".am-effect")).to_have_count(2)
    await press(head(gm), "Segen entfernen")
    await expect(head(anna).locator(".am-effect")).to_have_count(0)

    await press(head(gm), "Aktionen")
    await gm.keyboard.type("stur\n")
    await expect(window(gm).locator("h2")).to_have_text("Sturz")
