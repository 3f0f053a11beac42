"""The browser recomputes the dice, on plain HTTP too."""

import msgspec
import pytest
from playwright.async_api import expect

from amyrith_service.proof.log import DiceLog
from amyrith_service.proof.seeds import seed_hash
from amyrith_service.proof.verify import verify
from tests.console.club import BRENNA, press, submit

pytestmark = pytest.mark.real_dice


async def evening(club):
    """Two rolls from the seed and one entered, closed on a page that is no secure context."""
    await club.found()
    gm = await club.join(url=club.service.url.replace("127.0.0.1", "lan.test"))
    assert await gm.evaluate("crypto.subtle === undefined")
    for dice in (None, None, [1, 2, 3, 4]):
        await club.do("check", character=BRENNA, check="Gew(Athletik)", dice=dice)
    await press(gm.locator("nav"), "Tisch")
    await press(gm, "Würfel prüfen")
    await expect(report(gm)).to_contain_text("Noch nichts nachzurechnen")
    await press(gm, "Abend abschließen")
    await submit(gm)
    return gm


def report(page):
    return page.locator(".pane-table .am-card")


async def test_honest_dice_pass_and_entered_ones_are_listed_apart(club):
    gm = await evening(club)
    await press(gm, "Würfel prüfen")
    await expect(report(gm)).to_contain_text("Alle offengelegten Würfel stimmen")
    await expect(report(gm).locator("td")).to_have_text(["8", "0", "4", "0"])
    summary = gm.locator(".verification summary")
    await summary.click()
    await expect(gm.get_by_text("Ereignis 7: 1 2 3 4")).to_be_visible()
    assert (await summary.bounding_box())["height"] < 40
    await expect(report(gm)).to_contain_text("hat jede Prüfsumme gesehen")


def alter_face(log):
    event = log["events"][4]
    event["throws"][0]["faces"][0] = event["result"]["dice"][0] = event["result"]["dice"][0] % 12 + 1


def alter_result(log):
    dice = log["events"][4]["result"]["dice"]
    dice[0] = dice[0] % 12 + 1


def drop_event(log):
    del log["events"][5]


def swap_seed(log):
    log["periods"][0]["secret_seed"] = "00"


def swap_seed_and_hash(log):
    log["periods"][0] |= {"open_seed": "00", "open_hash": seed_hash("00")}
    log["events"] = [{"seq": event["seq"]} for event in log["events"]]


@pytest.mark.parametrize(
    ("forge", "shown", "faults"),
    [
        (alter_face, "Ereignis 5: Ein Würfel folgt nicht aus dem Startwert", [(5, "wrong_face")]),
        (alter_result, "Ereignis 5: Das Ergebnis zeigt andere Würfel", [(5, "wrong_result")]),
        (drop_event, "Ereignis 6: fehlt im Protokoll", [(6, "missing_event")]),
        (swap_seed, "Der Startwert passt nicht", [(8, "wrong_seed")]),
        # The log is consistent in itself; only someone who saw the hash beforehand can tell.
        (swap_seed_and_hash, "die dieser Browser vorab gesehen hat", []),
    ],
)
async def test_a_forged_log_is_caught(club, forge, shown, faults):
    gm = await evening(club)
    log = club.table.api("GET", "/dice")[1]
    forge(log)
    await gm.route("**/dice", lambda route: route.fulfill(json=log))
    await press(gm, "Würfel prüfen")
    await expect(report(gm)).to_contain_text("Das Würfelprotokoll stimmt nicht")
    await expect(report(gm).locator(".am-bad")).to_contain_text(shown)
    assert verify(msgspec.convert(log, DiceLog)).faults == faults
