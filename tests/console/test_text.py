"""What people type stays text, and the styles stay in their place."""

import re

from playwright.async_api import expect

from tests.console.club import member, newest, open_weapon, press, submit, window

HOSTILE = "<img src=x onerror=alert(1)> [[1d6]] @UUID[a] {name} $& &ouml;"


async def test_hostile_names_stay_text_everywhere(club):
    await club.found(name=HOSTILE, examples=False)
    weapon = {"name": HOSTILE, "skill": HOSTILE, "damage": 3}
    sheet = {"skills": {HOSTILE: 2, "constructor": 1, "__proto__": 3}, "weapons": [weapon], "owners": [HOSTILE]}
    # With so many dice the attack is no miss, about which nobody would be asked.
    sheet["attributes"] = {"gew": 20}
    await club.do("character.put", id="__proto__", name=HOSTILE, armor=[{"name": HOSTILE, "kind": "worn"}], **sheet)
    await club.do("character.put", id="constructor", name="Zora")
    before = await club.view("__proto__")
    player, gm = await club.join(HOSTILE), await club.join()
    await expect(gm.locator("h1")).to_have_text(HOSTILE)
    await expect(gm.locator(".am-sheet h2")).to_have_text(HOSTILE)
    await member(player, "Zora").locator(".aim").click()
    await open_weapon(player, HOSTILE)
    await submit(player)
    await expect(gm.locator(".am-prompt")).to_contain_text(HOSTILE)
    await expect(newest(gm)).to_contain_text(HOSTILE)
    await press(gm, "Bearbeiten")
    await press(gm, "Speichern")
    await press(gm.locator(".am-sheet"), "Aktionen")
    await press(gm, "Entfernen")
    await expect(window(gm).locator("p").first).to_contain_text(f"{HOSTILE} vom Tisch")
    await press(window(gm), "Abbrechen")
    await press(gm.locator("nav"), "Tisch")
    await expect(gm.locator(".pane-table .listing")).to_contain_text(HOSTILE)
    assert await club.view("__proto__") == before
    for page in (gm, player):
        await expect(page.locator("img:not([src$='.svg'])")).to_have_count(0)


async def test_a_card_keeps_only_its_own_markup(club):
    page = await club.visit()
    html = await page.evaluate(
        """async (card) => {
          const { cardNodes, el } = await import("./amyrith-bridge/kit/ui/index.js");
          return el("div", {}, cardNodes(card)).innerHTML;
        }""",
        '<div class="am-card window" title="x"><a href="y">link</a><img src="z"><p id="app">text</p></div>',
    )
    assert html == '<div class="am-card">link<p>text</p></div>'


async def test_the_shared_styles_reach_nothing_outside_the_kit(club):
    page = await club.visit()
    rules = await page.evaluate(
        """() => {
          const flat = (rule) =>
            rule.selectorText
              ? [[rule.selectorText, [...rule.style]]]
              : [...(rule.styleSheet ?? rule).cssRules].flatMap(flat);
          return [...document.styleSheets].filter((sheet) => sheet.href.includes("/amyrith-bridge/")).flatMap(flat);
        }"""
    )
    assert len(rules) > 100
    for selectors, properties in rules:
        # Commas within brackets do not separate selectors.
        scoped = all(".am-" in selector for selector in re.split(r",(?!(?:[^()]|\([^()]*\))*\))", selectors))
        assert scoped or all(name.startswith("--am-") for name in properties), selectors


async def test_dice_differ_by_more_than_colour_and_the_theme_follows_the_system(club):
    await club.found()
    await club.do("check", character="example-brenna", check="Gew(Athletik)", dice=[1, 3, 9, 12])
    papers = []
    for scheme in ("light", "dark"):
        gm = await club.join(color_scheme=scheme)
        dice = newest(gm).locator(".am-die")
        await expect(dice).to_have_count(4)
        assert (
            len(set(await dice.evaluate_all("all => all.map((die) => getComputedStyle(die, '::after').content)"))) == 4
        )
        papers.append(await newest(gm).evaluate("entry => getComputedStyle(entry).backgroundColor"))
    assert papers == ["rgb(255, 253, 249)", "rgb(31, 28, 39)"]
