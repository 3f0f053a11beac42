"""Getting in, keys and codes, and a link that drops."""

import asyncio
import json
import re

from playwright.async_api import expect

from tests.console.club import BRENNA, PHONE, Club, choose, member, newest, press, submit, window
from tests.support.processes import ADMIN_KEY, FixedDiceService

STORAGE = "amyrith-console:/"


def connected(page):
    return expect(page.locator(".am-badge[data-state=connected]")).to_be_visible()


async def stored(page):
    return json.loads(await page.evaluate("name => localStorage.getItem(name)", STORAGE))


def line(page, text):
    return page.locator(".listing > li", has_text=text)


async def table_page(club):
    gm = await club.join()
    await press(gm.locator("nav"), "Tisch")
    return gm


async def test_a_code_in_the_address_pairs_and_is_wiped(club):
    await club.found()
    gm = await club.join()
    assert gm.url == f"{club.service.url}/"
    await gm.reload()
    await connected(gm)
    key = (await stored(gm))["current"]
    assert club.table.api("GET", "/keys", key=key)[0] == 200
    assert not [url for url in club.urls if key in url]


async def test_a_used_code_and_a_wrong_key_say_so_and_a_typed_key_opens(club):
    await club.found()
    code = club.table.code()
    assert club.service.http("POST", "/api/pair", {"code": code})[0] == 201
    page = await club.visit(f"{club.service.url}/#code={code}")
    await expect(page.locator(".am-failure")).to_contain_text(re.compile("code", re.I))
    await page.get_by_label("Kopplungscode oder Schlüssel").fill(club.table.key[:-4] + "xxxx")
    await press(page, "Öffnen")
    await expect(page.locator(".am-failure")).to_contain_text("Dieser Schlüssel gilt nicht")
    await page.get_by_label("Kopplungscode oder Schlüssel").fill(f" {club.table.key} ")
    await press(page, "Öffnen")
    await connected(page)


async def test_an_invitation_creates_a_table_and_the_browser_keeps_both(club):
    await club.found(name="Erster Tisch")
    page = await table_page(club)
    await press(page, "Tisch wechseln")
    await page.get_by_text("Neuen Tisch anlegen").click()
    await page.get_by_label("Einladung").fill(
        club.service.http("POST", "/api/invitations", {}, ADMIN_KEY)[1]["invitation"]
    )
    await page.get_by_label("Name des Tisches").fill("Freibeuter")
    await choose(page.get_by_label("Regelwerk"), "Swashbuckler")
    await press(page, "Anlegen")
    await connected(page)
    assert await window(page).get_by_role("textbox").input_value() == (await stored(page))["current"]
    await press(window(page), "Schließen")
    await press(page, "Beispiele laden")
    await expect(member(page, "Isabeau")).to_be_visible()
    assert [seat["name"] for seat in (await stored(page))["seats"]] == ["Freibeuter", "Erster Tisch"]


async def test_the_gm_invites_a_player_and_revokes_the_key(club):
    await club.found()
    gm = await table_page(club)
    await press(gm, "Spieler einladen")
    await gm.keyboard.type("anna")
    await window(gm).get_by_label("Brenna").check()
    await submit(gm)
    anna = await club.visit(await window(gm).get_by_label("Link für diesen Computer").input_value())
    await expect(anna.locator(".am-sheet").get_by_role("button", name="Bearbeiten")).to_be_visible()
    await expect(window(gm)).to_contain_text(re.compile(r"angenommen \(\w+, Chrome\)"))
    await press(window(gm), "Schließen")
    await press(line(gm, "anna"), "Umbenennen")
    await window(gm).get_by_label("Bezeichnung").fill("Tablet")
    await submit(gm)
    await expect(line(gm, "anna · Tablet")).to_contain_text("zuletzt verbunden")
    await press(gm, "Code für die Spielleitung")
    await press(window(gm), "Schließen")
    await press(line(gm, "Offener Code"), "Zurückziehen")
    await expect(line(gm, "Offener Code")).to_have_count(0)

    await press(gm, "Spieler einladen")
    await gm.keyboard.type("Anna\n")
    await expect(window(gm)).to_contain_text("Einladung für anna")
    await press(window(gm), "Schließen")
    await press(line(gm, "anna · Tablet"), "Erneuern")
    await window(gm).locator("[type=submit]").click()
    await expect(anna.locator(".am-failure")).to_contain_text("Dieser Schlüssel gilt nicht")
    await anna.goto(await window(gm).get_by_label("Link für diesen Computer").input_value())
    await connected(anna)
    await press(window(gm), "Schließen")
    await press(line(gm, "anna"), "Sperren")
    await submit(gm)
    await press(anna, "Aus der Liste entfernen")
    assert (await stored(anna))["seats"] == []


async def test_the_gm_lets_a_foundry_user_in_again(club):
    await club.found()
    made = club.table.api("POST", "/keys", {"role": "player", "user": "aB3dE6gH9jK2mN5p", "label": "Foundry: Anna"})
    club.table.api("DELETE", f"/keys/{made[1]['id']}")
    gm = await table_page(club)
    await expect(line(gm, "Spieler · Foundry: Anna")).to_contain_text("Gesperrt")
    await press(gm, "Wieder zulassen")
    await expect(line(gm, "Anna")).to_have_count(0)
    assert club.table.api("GET", "/keys")[1]["barred"] == []


async def test_each_tab_keeps_its_seat_until_one_signs_it_out(club):
    await club.found()
    anna = await club.join("anna")
    gm, second = await anna.context.new_page(), await anna.context.new_page()
    for tab, url in ((gm, f"{club.service.url}/#code={club.table.code()}"), (second, club.service.url)):
        await tab.goto(url)
        await connected(tab)
    for tab, is_gm in ((anna, False), (gm, True)):
        await tab.reload()
        await press(tab.locator("nav"), "Tisch")
        await expect(tab.get_by_role("button", name="Spieler einladen")).to_have_count(int(is_gm))
    await press(gm, "Abmelden")
    await submit(gm)
    await second.reload()
    await expect(second.get_by_role("heading", name="An den Tisch")).to_be_visible()


async def test_rotating_ones_own_key_keeps_one_at_the_table(club):
    await club.found()
    gm = await table_page(club)
    old = (await stored(gm))["current"]
    await press(line(gm, "dieser Browser"), "Erneuern")
    await submit(gm)
    new = await window(gm).get_by_role("textbox").input_value()
    await connected(gm)
    assert [club.table.api("GET", "/keys", key=key)[0] for key in (old, new)] == [401, 200]
    assert [seat["key"] for seat in (await stored(gm))["seats"]] == [new]


async def test_the_gm_exports_and_deletes_the_table(club):
    await club.found(name="Alte Runde")
    gm = await table_page(club)
    await press(gm, "Tisch exportieren")
    async with gm.expect_download() as saving:
        await submit(gm)
    assert len(await club.events("dice.reveal")) == 1
    assert "Brenna (Beispiel)" in (await (await saving.value).path()).read_text("utf-8")
    await press(gm, "Tisch löschen")
    await gm.keyboard.type("Alte\n")
    await expect(window(gm).locator(".am-failure")).to_contain_text("nichts gelöscht")
    assert club.table.api("GET", "/keys")[0] == 200
    await gm.keyboard.type(" Runde\n")
    await expect(gm.get_by_role("heading", name="An den Tisch")).to_be_visible()
    assert club.table.api("GET", "/keys")[0] == 401


async def test_what_a_newer_version_stored_is_left_alone(club):
    await club.found()
    page = await club.visit()
    newer = {"version": 2, "vault": "…"}
    await page.evaluate("([name, text]) => localStorage.setItem(name, text)", [STORAGE, json.dumps(newer)])
    await page.reload()
    await expect(page.locator(".am-failure")).to_contain_text("neuere Version")
    await page.get_by_label("Kopplungscode oder Schlüssel").fill(club.table.code())
    await press(page, "Öffnen")
    await connected(page)
    assert await stored(page) == newer


async def test_files_pairing_and_the_socket_keep_a_path_prefix(club):
    await club.found()
    page = await club.visit("about:blank")
    base, sockets = f"{club.service.url}/tische/", asyncio.Queue()

    async def proxy(route):
        assert route.request.url.startswith(base)
        await route.fulfill(response=await route.fetch(url=route.request.url.replace("/tische/", "/")))

    await page.route("**/*", proxy)
    await page.route_web_socket("**/*", lambda socket: sockets.put_nowait(socket.url))
    await page.goto(f"{base}#code={club.table.code()}")
    assert await asyncio.wait_for(sockets.get(), 15) == f"{base}ws".replace("http", "ws")


async def test_a_request_waits_while_the_service_is_away_outlives_its_page_and_lands_once(browser, tmp_path):
    with FixedDiceService(tmp_path) as service:
        club = Club(browser, service)
        try:
            await club.found()
            gm = await club.join()
            service.kill()
            await expect(gm.locator(".outage")).to_contain_text("Keine Verbindung")
            await press(gm, "Wahrnehmung 3")
            await press(window(gm), "Würfeln")
            await press(window(gm), "Abbrechen")
            await press(window(gm), "Würfeln")
            await press(window(gm), "Schließen")
            await press(gm.locator(".am-waiting", has_text="Wartet: Probe"), "Abbrechen")
            await press(gm, "Wahrnehmung 3")
            await press(window(gm), "Knifflig −2")
            await press(window(gm), "Würfeln")
            await expect(window(gm).locator(".am-notice")).to_contain_text("wartet")
            await gm.goto("about:blank")
            service.start()
            await gm.goto(service.url)
            await expect(newest(gm).locator(".am-die")).to_have_count(3)
            [check] = await club.events("check")
            assert (check["result"]["trial"]["who"]["id"], check["result"]["target"]) == (BRENNA, 2)
        finally:
            await club.close()
    assert club.errors == []


async def test_a_phone_shows_a_keys_buttons_without_scrolling_sideways(club):
    await club.found()
    gm = await club.join(device=PHONE)
    await press(gm.locator("nav"), "Tisch")
    keys = gm.locator(".pane-table .listing")
    await expect(keys).to_contain_text("dieser Browser")
    assert await keys.evaluate("list => list.scrollWidth - list.clientWidth") == 0
