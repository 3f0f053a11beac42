"""A newcomer's way in the console: terms that explain themselves, the log's search, and the evening's recap."""

from playwright.async_api import expect

from tests.console.club import BANDIT, BRENNA, JOREN, PHONE, newest, pick, press, submit, window


def tip(page):
    return page.get_by_role("tooltip")


async def test_the_rules_explain_themselves_to_pointer_keyboard_and_finger(club, tmp_path):
    await club.found()
    await club.change_sheet(BRENNA, owners=["anna"])
    gm, anna = await club.join(), await club.join("anna", PHONE)
    await pick(gm, "Brenna")
    await club.do("status.set", character=BRENNA, status="frostbitten", value=3)
    await club.do("character.set", character=BRENNA, tp=0, lp=1)
    await club.do("loss", target=BRENNA, amount=1, dice=[1])
    left = f"Tod in spätestens {(await club.view(BRENNA))['death_in']} Rd."

    await expect(newest(gm)).to_contain_text(left)
    await gm.locator(".am-sheet [data-status=frostbitten]").hover()
    await expect(tip(gm)).to_contain_text("−4 Initiative")
    await gm.screenshot(path=tmp_path / "pointer.png")
    await gm.mouse.move(0, 0)
    await expect(tip(gm)).to_have_count(0)
    await newest(gm).locator("p", has_text="Verblutend").focus()
    await expect(tip(gm)).to_contain_text("Stabilisieren")
    await gm.keyboard.press("Escape")
    await expect(tip(gm)).to_have_count(0)

    await anna.locator("h1").tap()
    dying = anna.locator(".am-sheet [data-status=dying]")
    await expect(dying).to_contain_text(left)
    await dying.tap()
    await expect(tip(anna)).to_contain_text("Alle 3 Runden")
    await anna.screenshot(path=tmp_path / "finger.png")
    await anna.locator(".am-sheet .am-figures abbr", has_text="AP").tap()
    await expect(tip(anna)).to_contain_text("Abwehren kostet keinen")
    await club.do("table.configure", options={"defense_costs_point": True})
    await press(anna.locator(".am-sheet"), "Aktionen")
    await press(anna, "Was bedeutet …?")
    await expect(window(anna)).to_contain_text("kostet auch jede Abwehr einen")
    await anna.screenshot(path=tmp_path / "glossary.png")

    await club.do("check", character=JOREN, check="Gew(Fliegen-2)", untrained=True)
    target = newest(gm).locator(".am-sum", has_text="Erfolg bei ≤ 2")
    await expect(target).to_contain_text("− 2 Modifikator")
    await target.locator("abbr").hover()
    await expect(tip(gm)).to_contain_text("höher ist also leichter")
    await gm.screenshot(path=tmp_path / "card.png")


async def test_few_actions_come_first_and_kindred_ones_share_a_form(club, tmp_path):
    await club.found()
    await club.change_sheet(BRENNA, owners=["anna"])
    await club.do("effect.add", targets=[BRENNA], effect="Segen: +2 Würfel Gew, 3 Runden")
    gm, anna = await club.join(), await club.join("anna", PHONE)
    await pick(gm, "Brenna")
    sheet, tools = gm.locator(".am-sheet"), gm.locator(".am-toolbox")
    await expect(sheet.get_by_text("Segen")).to_have_count(1)
    await sheet.locator(".am-effect").hover()
    await expect(tip(gm)).to_contain_text("+2 Würfel")
    await press(sheet, "Aktionen")
    labels = await sheet.locator("[data-command]:visible").all_inner_texts()
    assert len(set(labels)) == len(labels) <= 16
    await gm.screenshot(path=tmp_path / "menu.png")
    await gm.keyboard.press("Escape")

    await press(gm.locator("nav"), "Aktionen")
    assert await tools.locator("[data-command]:visible").count() <= 16
    await tools.locator("summary").click()
    await expect(tools.get_by_role("button", name="Sturz")).to_be_visible()
    await expect(tools).not_to_contain_text("Droge")
    await gm.screenshot(path=tmp_path / "actions.png")
    drug = (await club.do("describe")).result["commands"]["drug.use"]["presets"][0]
    await club.do("library.put", category="drug", entries=[drug])
    for _ in range(2):
        await tools.locator("summary").press("Enter")
    await expect(tools).to_contain_text("Droge nehmen")

    await press(tools, "Schaden")
    await window(gm).get_by_label("Joren").check()
    await window(gm).locator("[data-path=amount] input").fill("3")
    await window(gm).get_by_role("tab", name="Erschöpfung").click()
    await gm.screenshot(path=tmp_path / "harms.png")
    await submit(gm)
    assert [list(event["characters"]) for event in await club.events("exhaust")] == [[JOREN]]
    assert (await club.view(JOREN))["tp"] == {"value": 11, "max": 14}

    await club.do("character.set", character=BRENNA, load=3)
    await press(anna.locator("nav"), "Aktionen")
    await anna.screenshot(path=tmp_path / "phone.png")
    await press(anna.locator(".am-toolbox"), "Entgiften und kurieren")
    await expect(window(anna).get_by_role("tab")).to_have_count(4)
    await anna.screenshot(path=tmp_path / "cures.png")
    await window(anna).get_by_role("tab", name="Selbst entgiften").click()
    await submit(anna)
    assert len(await club.events("detox.self")) == 1


async def test_the_log_is_searched_and_signals_what_comes_out_of_sight(club, tmp_path):
    await club.found()
    for _ in range(8):
        await club.do("check", character=BRENNA, check="Gew")
    await club.do("check", character=JOREN, check="Körperkraft")
    await club.do("damage", target=BANDIT, amount=1)
    gm = await club.join()
    log = gm.locator(".pane-log")
    shown, sign = log.locator(".entry:not(.plain):visible"), log.locator(".log-news")
    search = log.get_by_role("searchbox")

    await search.fill("KORPER joren")
    await expect(shown).to_have_count(1)
    await search.fill("<b>nichts")
    await expect(log).to_contain_text("Dazu gibt es keinen Eintrag")
    await search.fill("")
    await log.get_by_label("Nur Einträge zu").select_option(BRENNA)
    await expect(shown).to_have_count(8)
    await club.do("check", character=JOREN, check="Wil")
    await press(log, "Neue Karte zeigen")
    await expect(shown).to_have_count(11)
    await expect(sign).to_be_hidden()

    await shown.last.scroll_into_view_if_needed()
    for _ in range(2):
        await club.do("check", character=JOREN, check="Wah")
    await expect(sign).to_have_text("2 neue Karten zeigen")
    await expect(sign).to_be_in_viewport()
    await gm.screenshot(path=tmp_path / "sign.png")
    await sign.click()
    await expect(newest(gm)).to_be_in_viewport()
    await expect(sign).to_be_hidden()
    await gm.screenshot(path=tmp_path / "log.png")


async def test_a_player_takes_the_evening_home_as_a_file(club, tmp_path):
    await club.found()
    markup = "<img src=x onerror=alert(1)>"
    await club.change_sheet(BRENNA, owners=["anna"], name=markup)
    await club.change_sheet(JOREN, owners=["ben"])
    await club.change_sheet(BANDIT, money=12)
    for number in (1, 2):
        await club.do("combat.round", combat="c", round=number, characters=[BRENNA, JOREN, BANDIT])
    await club.do("status.set", character=BANDIT, status="dead")
    await club.do("combat.end", combat="c")
    await club.do("stash.loot", targets=[BANDIT])
    await club.do("time.pass", span=2 * 86_400)
    await club.do("character.set", character=JOREN, lp=2)
    anna = await club.join("anna", PHONE)
    await press(anna.locator("nav"), "Aktionen")
    await press(anna, "Rückblick")
    await expect(window(anna)).to_contain_text("Gruppenbeute: +12 Geld")
    await club.do("xp.award", characters=[BRENNA, JOREN], amount=5)
    await expect(window(anna)).to_contain_text("+5 EP")
    await anna.screenshot(path=tmp_path / "recap.png")
    async with anna.expect_download() as download:
        await press(window(anna), "Als Datei speichern")
    await (await download.value).save_as(file := tmp_path / "recap.html")
    saved = await club.visit(file.as_uri(), offline=True)
    for line in ("Vergangene Zeit: 2 Tage", f"{markup}: +5 EP", "Verwundet"):
        await expect(saved.locator("main")).to_contain_text(line)
    await expect(saved.locator("img, button")).to_have_count(0)
    await saved.screenshot(path=tmp_path / "file.png")
