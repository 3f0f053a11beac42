"""A fight with no Foundry and no typed command."""

import html
import re

import pytest
from playwright.async_api import expect

from tests.console.club import (
    BANDIT,
    BRENNA,
    DESK,
    JOREN,
    PHONE,
    WOLF,
    choose,
    clock_of,
    enter_dice,
    member,
    newest,
    open_weapon,
    pick,
    press,
    submit,
    window,
)


async def tab(page, name):
    """A desk has no tabs for the party and the log, which it always shows."""
    button = page.locator("nav").get_by_role("button", name=name)
    if await button.count():
        await button.click()


def bar(page, name, id):
    return member(page, name).locator(f"[data-bar={id}] .am-bar-amount")


async def fits_the_screen(page):
    return await page.evaluate(
        """() => [document.documentElement, ...document.querySelectorAll("dialog")]
            .every((box) => box.scrollWidth <= Math.min(box.clientWidth, screen.width))"""
    )


async def impatient_click(button):
    """A double click. Firefox's driver can only send two single ones, so there it is one."""
    in_firefox = button.page.context.browser.browser_type.name == "firefox"
    await (button.click() if in_firefox else button.dblclick(delay=150))


@pytest.mark.firefox
async def test_the_whole_fight_in_firefox(club):
    await test_a_player_hits_the_gm_answers_and_the_wound_bleeds(club, DESK)


@pytest.mark.parametrize("device", [DESK, PHONE], ids=["desk", "phone"])
async def test_a_player_hits_the_gm_answers_and_the_wound_bleeds(club, device):
    await club.found(options={"player_dice": True})
    await club.change_sheet(BRENNA, owners=["anna"])
    gm, anna = await club.join(device=device), await club.join("anna", device)

    await press(gm, "Kampf beginnen")
    await window(gm).locator("summary").click()
    await window(gm).get_by_role("spinbutton", name="Brenna").fill("30")
    await submit(gm)
    await expect(gm.locator(".order")).to_have_text([re.compile(r"\d")] * 4)
    order = [int(value) for value in await gm.locator(".order").all_inner_texts()]
    assert order == sorted(order, reverse=True)

    await tab(anna, "Gruppe")
    await expect(anna.locator(".tracker h2")).to_have_text("Runde 1")
    await press(anna, "Räuber (Beispiel) als Ziel")
    await pick(anna, "Brenna")
    await open_weapon(anna, "Langschwert")
    await expect(window(anna).locator(".am-odds .am-card")).to_contain_text("%")
    await enter_dice(anna, "2 3 9 10")
    assert await fits_the_screen(anna)
    await submit(anna)

    await expect(anna.locator(".am-prompt")).to_have_count(0)
    await press(gm.locator(".am-prompt"), re.compile("nicht|keine", re.I))
    await expect(gm.locator(".am-prompt")).to_have_count(0)
    # Kör 4 + 2 + 1 for the second success − 1 armour
    await expect(bar(gm, "Räuber", "tp")).to_have_text("7 / 13")
    await expect(member(anna, "Räuber").locator("[data-status=bleeding]")).to_contain_text("2")
    await expect(bar(anna, "Räuber", "tp")).to_be_hidden()

    await tab(gm, "Gruppe")
    await impatient_click(gm.get_by_role("button", name="Nächste Runde"))
    await expect(bar(gm, "Räuber", "tp")).to_have_text("5 / 13")
    assert (await club.do("state")).clocks.combats.popitem()[1].round == 2

    await tab(gm, "Protokoll")
    await press(newest(gm), "Rückgängig")
    await expect(bar(gm, "Räuber", "tp")).to_have_text("7 / 13")
    await expect(gm.locator(".tracker h2")).to_have_text("Runde 1")
    await expect(gm.locator(".entry.undone")).to_contain_text("Zurückgenommen")
    for name in ("Gruppe", "Bogen", "Aktionen", "Protokoll", "Tisch"):
        await tab(gm, name)
        assert await fits_the_screen(gm), name


async def test_a_phone_shows_the_roll_without_leaving_the_sheet(club):
    await club.found()
    await club.change_sheet(JOREN, owners=["ben"])
    ben = await club.join("ben", PHONE)
    await press(ben, "Wahrnehmung 4")
    await expect(window(ben).get_by_label("Eigene Würfel")).to_have_count(0)
    await submit(ben)
    await expect(ben.locator(".toast .am-die")).to_have_count(4)
    await expect(ben.locator(".am-sheet")).to_be_visible()


async def test_the_odds_follow_the_dialog_and_the_table(club):
    await club.found()
    gm = await club.join()
    await press(gm, "Athletik 2")
    await choose(window(gm).get_by_label("Attribut"), "Gewandtheit")
    odds = window(gm).locator(".am-odds .am-card")

    async def shows(check):
        preview = (await club.do("odds", character=BRENNA, check=check)).preview
        await expect(odds).to_have_text(html.unescape(re.sub("<[^>]+>", "", preview)))
        return preview

    normal = await shows("Gew(Athletik)")
    await press(window(gm), "Knifflig −2")
    tricky = await shows("Gew(Athletik-2)")
    await club.do("status.set", character=BRENNA, status="shocked", value=2)
    assert len({normal, tricky, await shows("Gew(Athletik-2)")}) == 3
    await submit(gm)
    [check] = await club.events("check")
    assert (check["result"]["target"], len(check["result"]["dice"])) == (3, 2)

    await press(gm, "Athletik 2")
    await expect(window(gm).get_by_label("Attribut").locator("option:checked")).to_have_text("Gewandtheit (2)")


async def test_the_keyboard_is_enough_to_roll_and_the_focus_survives_a_redraw(club):
    await club.found()
    gm = await club.join()
    for _ in range(80):
        await gm.keyboard.press("Tab")
        if "Gewandtheit" in await gm.evaluate("document.activeElement.title"):
            break
    await club.do("damage", target=BRENNA, amount=5)
    await expect(bar(gm, "Brenna", "tp")).to_have_text("16 / 18")
    tile = gm.get_by_role("button", name="Gewandtheit 4")
    await expect(tile).to_be_focused()
    await gm.keyboard.press("Enter")
    await gm.keyboard.press("Escape")
    await expect(tile).to_be_focused()
    await gm.keyboard.press("Enter")
    await expect(window(gm).get_by_role("button", name="Würfeln")).to_be_focused()
    await gm.keyboard.press("Enter")
    await expect(newest(gm).locator(".am-die")).to_have_count(4)
    await expect(tile).to_be_focused()


async def test_a_change_from_elsewhere_leaves_what_is_being_typed(club):
    await club.found()
    gm = await club.join()
    tp = gm.locator(".am-sheet").get_by_label("TP", exact=True)
    await tp.fill("1")
    await club.do("damage", target=BRENNA, amount=5)
    await expect(bar(gm, "Brenna", "tp")).to_have_text("16 / 18")
    await gm.keyboard.type("1\n")
    await expect(bar(gm, "Brenna", "tp")).to_have_text("11 / 18")

    await press(gm, "Bearbeiten")
    await gm.keyboard.press("Control+a")
    await gm.keyboard.type("Bren")
    await club.do("damage", target=BRENNA, amount=5)
    await expect(bar(gm, "Brenna", "tp")).to_have_text("9 / 18")
    await gm.keyboard.type("hild\n")
    await expect(bar(gm, "Brenhild", "tp")).to_have_text("9 / 18")


async def test_damage_reaches_every_target_once(club):
    await club.found()
    gm = await club.join()
    for name in ("Räuber", "Wolf"):
        await press(gm, f"{name} (Beispiel) als Ziel")
    await tab(gm, "Aktionen")
    await press(gm.locator(".am-toolbox"), "Schaden")
    await window(gm).get_by_label("Schaden", exact=True).fill("4")
    await enter_dice(gm, "12")
    await window(gm).locator("[type=submit]").click()
    await expect(window(gm).locator(".am-failure")).to_contain_text("ein Ziel")
    await enter_dice(gm, "")
    await window(gm).locator("[type=submit]").dblclick()
    await expect(bar(gm, "Wolf", "tp")).to_have_text("8 / 11")
    (event,) = await club.events("damage.each")
    assert [each["who"]["id"] for each in event["result"]["results"]] == [BANDIT, WOLF]


async def test_a_refusal_offers_its_way_out(club):
    await club.found()
    gm = await club.join()
    await press(gm, "Gewandtheit 4")
    await press(window(gm), "Als Text eingeben")
    await window(gm).get_by_role("textbox", name="Probe").fill("Gewandtheit(Atletik-1)")
    await press(window(gm), "Würfeln")
    await expect(window(gm).locator(".am-failure")).to_contain_text("Probe: ")
    await club.do("status.set", character=BRENNA, status="unconscious")
    await press(window(gm), "Mit „Gewandtheit(Athletik-1)“ ausführen")
    await press(window(gm), "Trotzdem ausführen")
    await expect(newest(gm)).to_contain_text("Athletik")
    assert len(await club.events("check")) == 1


async def test_a_defence_takes_a_modifier_and_real_dice_and_can_be_answered_again_after_an_undo(club):
    await club.found()
    await club.do("attack", attacker=WOLF, target=BRENNA, weapon="Biss", dice=[2, 3, 9, 9])
    gm = await club.join()
    await gm.locator(".am-split", has_text="Ausweichen").get_by_role("button", name="Modifikator").click()
    await press(window(gm), "Einfach +2")
    await choose(window(gm).get_by_label("Fertigkeit", exact=True), "Athletik")
    await window(gm).locator("[type=submit]").click()
    await expect(window(gm).get_by_label("Attribut")).to_be_focused()
    await choose(window(gm).get_by_label("Attribut"), "Gewandtheit")
    await enter_dice(gm, "7 7 8 8")
    await submit(gm)
    await newest(gm).get_by_role("button", name="Rückgängig").dblclick(delay=150)
    await press(window(gm), "Nur die Antwort darauf zurücknehmen")
    await press(gm.locator(".am-prompt"), "Keine Abwehr")
    await expect(gm.locator(".am-prompt")).to_have_count(0)
    first, second = (event["result"] for event in await club.events("defend"))
    # 4 + 2 Athletik + 2 − 1 encumbrance
    assert (first["defense"]["target"], first["hit"], second["hit"]) == (7, False, True)


async def test_a_chase_goes_on_from_its_panel(club):
    await club.found()
    sides = {side: {"character": id, "check": "Gew"} for side, id in (("quarry", BANDIT), ("pursuer", JOREN))}
    await club.do("chase.start", **sides, lead=30)
    gm = await club.join()
    await tab(gm, "Aktionen")
    await press(gm.locator(".am-panels"), "Räuber (Beispiel)")
    await submit(gm)
    assert len(await club.events("chase.roll")) == 1


async def test_a_supported_player_picks_the_dice_to_roll_again(club):
    await club.found(options={"player_dice": True})
    await club.change_sheet(BRENNA, owners=["anna"])
    await club.change_sheet(JOREN, owners=["ben"])
    anna, ben = await club.join("anna"), await club.join("ben")
    await club.do("check", character=BRENNA, check="Gew(Athletik)", dice=[7, 12, 9, 10])
    await press(newest(ben), re.compile("Unterstützen"))
    await enter_dice(ben, "2 9 9 9 9")
    await submit(ben)
    await press(anna.locator(".entry[data-name=support]"), re.compile("…"))
    await window(anna).get_by_label("12", exact=True).uncheck()
    await window(anna).get_by_label("9", exact=True).check()
    await enter_dice(anna, "3")
    await submit(anna)
    [reroll] = await club.events("reroll")
    assert reroll["result"]["after"]["dice"] == [7, 12, 3, 10]


async def test_the_gm_sets_and_clears_a_status_on_the_sheet(club):
    await club.found()
    gm = await club.join()
    await press(gm, "+ Status")
    await press(gm.locator(".am-menu"), "Schock")
    await window(gm).get_by_role("spinbutton").fill("3")
    await submit(gm)
    await expect(gm.locator(".am-sheet [data-status=shocked]")).to_contain_text("noch 3 Rd.")
    await expect(gm.locator(".am-tile", has_text="Gewandtheit").locator("strong")).to_have_text("2 statt 4")
    await press(gm, "Schock entfernen")
    await expect(gm.locator("[data-status]")).to_have_count(0)


async def test_the_gm_is_asked_before_time_kills_someone(club):
    await club.found()
    await club.do("time.set", seconds=0)
    await club.do("status.set", character=JOREN, status="dying")
    gm = await club.join()
    await press(gm, "+1 Std.")
    await expect(gm.locator(".am-strips .am-failure")).to_contain_text("Joren (Beispiel)")
    assert "dead" not in (await club.view(JOREN))["statuses"]
    await press(gm, "Trotzdem ausführen")
    await expect(clock_of(gm)).to_have_text("Tag 1, 01:00")
    await expect(member(gm, "Joren").locator("[data-status]")).to_have_text("Tot")


async def test_a_player_is_shown_no_secret_and_none_of_the_gms_controls(club):
    await club.found()
    await club.change_sheet(BRENNA, owners=["anna"])
    await club.change_sheet(WOLF, hidden=True)
    await club.do("initiative", characters=[BRENNA, WOLF])
    await club.do("combat.round", combat="fight", round=1, characters=[BRENNA, WOLF])
    await club.do("addiction.set", character=BRENNA, physical=9)
    gm, anna = await club.join(), await club.join("anna")
    await expect(gm.locator(".am-sheet .am-secret").first.locator("strong")).to_have_text(["9", "4", "Stark", "–"])
    await press(anna, "Gewandtheit 4")
    await choose(window(anna).get_by_label("Sichtbar für"), "blind")
    await submit(anna)
    await expect(newest(gm).locator(".am-die")).to_have_count(4)
    await expect(newest(anna)).to_have_text("Verdeckt gewürfelt. Das Ergebnis sieht nur die Spielleitung.")
    await press(anna.locator(".am-sheet"), "Aktionen")
    page = await anna.locator("body").text_content()
    gms = ("Wolf", "Körperliche Sucht", "Rückgängig", "Nächste Runde", "Werte setzen", "Zugänge")
    gms_page = await gm.locator("body").text_content()
    assert [(word in page, word in gms_page) for word in gms] == [(False, True)] * len(gms)


async def test_the_log_reaches_back_page_by_page(club):
    await club.found()
    for _ in range(205):
        await club.do("check", character=WOLF, check="Wah")
    gm = await club.join()
    entries = gm.locator(".pane-log .entry")
    await expect(entries).to_have_count(200)
    await press(gm, "Ältere laden")
    await expect(entries).to_have_count(209)
    assert await entries.evaluate_all("all => all.map((entry) => +entry.dataset.seq)") == list(range(209, 0, -1))
    await expect(gm.get_by_role("button", name="Ältere laden")).to_be_hidden()
