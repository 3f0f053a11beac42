"""What the GM does in the console while the service is away reaches it whole, and in that order."""

from playwright.async_api import expect

from tests.console.club import BRENNA, JOREN, WOLF, clock_of, press, window
from tests.module.trouble import Link


async def test_turns_need_the_service_while_time_and_edits_wait_in_order_and_a_refusal_outlives_its_window(club):
    await club.found()
    await club.do("combat.start", combat="c", characters=[BRENNA, WOLF], initiative={BRENNA: 12, WOLF: 1})
    await club.do("character.set", character=BRENNA, tp=10)
    async with Link(club.service) as link:
        gm = await club.join(url=link.url)
        turn, waiting = gm.locator(".am-turn-who"), gm.locator(".am-waiting > p")
        await expect(turn).to_contain_text("Runde 1 · Schritt 12")
        link.go_down()
        await expect(gm.locator(".outage")).to_be_visible()

        await expect(gm.locator(".am-turn-bar")).to_contain_text("Züge und Runden brauchen den Dienst")
        await expect(gm.get_by_role("button", name="Weiter", exact=True)).to_be_disabled()
        await press(gm, "Nächste Runde")
        await expect(gm.locator(".tracker .am-failure")).to_contain_text("brauchen den Dienst")
        tp = gm.locator(".am-sheet").get_by_label("TP", exact=True)
        for typed in ("5", "+3"):
            await tp.fill(typed)
            await tp.press("Enter")
        # By its turn, Joren would die in that hour.
        await clock_of(gm).click()
        await window(gm).locator("[data-path=span] input").fill("1")
        await window(gm).locator("[type=submit]").click()
        await press(window(gm), "Schließen")
        rows = ["TP = 5 (Brenna", "TP +3 (Brenna", "Zeit"]
        await expect(waiting).to_contain_text(rows)

        await club.do("status.set", character=JOREN, status="dying")
        await link.come_back()
        await gm.evaluate("dispatchEvent(new Event('online'))")
        await expect(waiting).to_contain_text(["Nicht ausgeführt: Zeit vergehen lassen"])
        await expect(waiting).to_have_count(1)
        await press(gm, "Weiter")
        await expect(turn).to_contain_text("Runde 1 · Schritt 6")
        assert (await club.view(BRENNA))["tp"]["value"] == 8
