"""A combat's order in the console."""

from playwright.async_api import expect

from tests.console.club import BANDIT, BRENNA, JOREN, PHONE, WOLF, enter_dice, member, press, submit, window


def turn(page):
    return page.locator(".am-turn-who strong")


def steps(page):
    return page.locator(".am-order li")


async def test_a_round_by_mouse_with_an_ambusher_a_reload_and_an_open_prompt(club):
    await club.found()
    await club.change_sheet(BRENNA, owners=["anna"])
    await club.change_sheet(WOLF, hidden=True, auto_next="unowned")
    await club.do("status.set", character=JOREN, status="dead")
    gm, anna = await club.join(), await club.join("anna", PHONE)

    await press(gm, "Kampf beginnen")
    await expect(window(gm).get_by_role("checkbox", name="Joren")).not_to_be_checked()
    await window(gm).locator("summary").click()
    for name, value in (("Wolf", 20), ("Brenna", 12), ("Räuber", 1)):
        await window(gm).get_by_role("spinbutton", name=name).fill(str(value))
    await submit(gm)
    await expect(steps(gm)).to_contain_text(["20 Wolf", "12 Brenna", "10 Wolf", "6 Brenna", "1 Räuber"])
    await expect(turn(anna)).to_contain_text("Die Spielleitung ist am Zug")
    assert "Wolf" not in await anna.locator("body").text_content()

    await club.change_sheet(WOLF, hidden=False)
    await gm.reload()
    await expect(turn(anna)).to_contain_text("Wolf")
    await press(gm, "Brenna (Beispiel) als Ziel")
    await gm.locator(".am-turn-offers button").first.click(modifiers=["Shift"])
    await enter_dice(gm, "2 2 2 2")
    await submit(gm)
    attack = gm.locator(".pane-log .entry", has_text="gegen Brenna")
    await expect(attack.locator(".am-waiting")).to_be_visible()
    await anna.locator(".am-prompt").get_by_role("button", name="Ausweichen").click()
    await expect(attack.locator(".am-verdict").first).to_contain_text("Treffer")
    await expect(attack).to_have_count(1)

    await expect(anna.locator(".am-yours")).to_contain_text("Brenna")
    await press(anna, "Mehr ▾")
    await press(anna, "Hinlegen")
    await press(anna.locator(".am-turn-bar"), "Aufstehen")
    await expect(anna.locator(".am-turn-offers button")).to_have_text(["Langschwert", "Fackel", "Bewegen", "Mehr ▾"])
    # Who comes next follows a fall and a recovery at once.
    for command, coming in (("status.set", "Brenna"), ("status.clear", "Wolf")):
        await club.do(command, character=WOLF, status="asleep")
        await expect(anna.locator(".am-turn-who")).to_contain_text(f"danach {coming}")
    await press(anna, "Zug beenden")
    await expect(turn(gm)).to_contain_text("Wolf")
    await press(gm, "Ein Zug zurück")
    await expect(turn(gm)).to_contain_text("Brenna")
    await expect(member(gm, "Wolf").get_by_role("img", name="Aktionspunkte: 0")).to_be_visible()

    # Changing who takes part rolls for nobody who has an initiative.
    await press(gm, "Teilnehmer")
    await window(gm).get_by_role("checkbox", name="Wolf").uncheck()
    await submit(gm)
    await expect(steps(gm)).to_contain_text(["12 Brenna", "6 Brenna", "1 Räuber"])

    await club.do("attack", attacker=BRENNA, target=BANDIT, weapon="Langschwert", dice=[2, 2, 2, 2])
    for name in ("Schritt 6", "Schritt 1"):
        await press(gm, "Weiter")
        await expect(gm.locator(".am-turn-who")).to_contain_text(f"· {name}")
    await press(gm, "Runde beenden")
    await expect(gm.locator(".am-turn-bar")).to_contain_text("steht noch aus")
    await press(gm, "Trotzdem ausführen")
    await expect(gm.locator(".am-turn-who")).to_contain_text("Runde 2")
    assert [event["result"].get("rolled") for event in await club.events("combat.leave")] == [None]
