"""The host's page."""

import asyncio
import json
import shutil
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from playwright.async_api import expect

from tests.console.club import PHONE, Club, choose, member, press, submit, window
from tests.executable.launched import Launched
from tests.support.processes import ADMIN_KEY, Service, TableKeys


@pytest.fixture
async def own(browser, tmp_path):
    with Launched(tmp_path, sys.executable, "-m", "amyrith_service", "open") as service:
        club = Club(browser, service)
        yield club
        await club.close()
    assert (club.errors, "Traceback" in service.output) == ([], False), service.output


async def to_host_page(page):
    await press(page.locator("nav"), "Tisch")
    await press(page, "Verwaltung")


async def test_the_host_makes_imports_and_restores_tables(own, club, tmp_path):
    await club.found(name="Freibeuter")
    file = tmp_path / "Freibeuter.json"
    file.write_text(json.dumps(club.table.api("GET", "/export")[1]))
    page = await own.visit(own.service.link)
    await page.get_by_label("Name des Tisches").fill("Freibeuter")
    await choose(page.get_by_label("Regelwerk"), "Swashbuckler")
    await press(page, "Anlegen")
    await expect(page.get_by_role("region", name="Dein Tisch")).to_contain_text("Swashbuckler")
    assert "host" not in page.url + await page.evaluate("JSON.stringify(localStorage)")

    upload = page.locator("[type=file]").set_input_files
    await upload({"name": "bild.json", "mimeType": "application/json", "buffer": b"GIF89a"})
    await expect(page.locator(".am-failure")).to_contain_text("weder der Export")
    await upload(file)
    await expect(member(page, "Brenna")).to_be_visible()

    await to_host_page(page)
    await press(page, "Jetzt sichern")
    backup = page.locator(".listing > li", has_text="von dir angelegt")
    await expect(backup).to_be_visible()
    await press(page.locator(".listing > li", has_text="Amyrith"), "Öffnen")
    await press(page.locator(".am-sheet"), "Aktionen")
    await press(page, "Entfernen")
    await submit(page)
    await expect(member(page, "Brenna")).to_have_count(0)
    await to_host_page(page)
    await press(backup, "Wiederherstellen")
    await press(window(page), "Wiederherstellen")
    await expect(window(page).locator(".am-failure")).to_contain_text("Wähle den Tisch")
    await choose(window(page).get_by_label("Tisch"), f"Freibeuter ({club.table.id[:4]})")
    await submit(page)
    await press(page.get_by_role("region", name="Dein Tisch").locator("li", has_text="Amyrith"), "Öffnen")
    await expect(member(page, "Brenna")).to_be_visible()

    await to_host_page(page)
    await upload(file)
    await expect(window(page)).to_contain_text("gibt es hier schon")
    await submit(page)
    await expect(member(page, "Brenna")).to_be_visible()

    await to_host_page(page)
    await press(page, "English")
    await press(page, "Quit the program")
    await submit(page)
    await expect(page.locator("main")).to_contain_text("has ended")
    assert own.service.process.wait(30) == 0


async def test_after_a_lost_file_the_host_is_offered_the_backup_and_a_phone_plays_on(own):
    service = own.service
    made = service.http("POST", "/api/tables", {"name": "Freitag"}, service.sign_in())[1]
    own.table = TableKeys(service, made["table"], made["key"])
    assert service.cli().returncode == 0
    old = await own.visit(service.opened_links(2)[1])
    phone = await own.join("anna", PHONE)
    await expect(old.get_by_role("region", name="Dein Tisch")).to_contain_text("Freitag")
    assert service.terminate() == 0
    (service.data / "amyrith.sqlite3").unlink()
    service.start()
    await press(old, "Kopplungscode anzeigen")
    await expect(old.locator(".am-failure")).to_contain_text("neu gestartet")
    await phone.reload()
    await expect(phone.locator(".am-failure")).to_contain_text("Dieser Schlüssel gilt nicht")

    page = await own.visit(service.link)
    await expect(page.locator(".am-failure")).to_contain_text("enthält sie aber noch: Freitag")
    await press(page, "Tische zurückholen")
    await expect(page.get_by_role("region", name="Dein Tisch")).to_contain_text("Freitag")
    await expect(page.locator(".am-failure")).to_have_count(0)
    await press(phone, "Freitag · anna")
    await expect(phone.locator(".am-badge[data-state=connected]")).to_be_visible()

    shutil.rmtree(service.data / "backups")
    (service.data / "backups").write_text("in the way")
    await press(page, "Jetzt sichern")
    await expect(page.locator(".am-failure").first).to_contain_text("Die letzte Sicherung ist gescheitert")


async def test_a_service_worker_that_another_program_left_at_the_address_is_removed(browser, tmp_path):
    async def other_program(request):
        if request.path == "/worker.js":
            return web.Response(
                text="onfetch = (e) => e.respondWith(new Response('other'))", content_type="text/javascript"
            )
        return web.Response(text="other")

    service = Service(tmp_path)
    club = Club(browser, service)
    async with RawTestServer(other_program, port=service.port):
        page = await club.visit()
        await page.evaluate(
            "() => navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready)"
        )
    with service:
        await page.reload()
        await expect(page.locator("body")).to_have_text("other")
        for _ in range(30):
            if not await page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)"):
                break
            await asyncio.sleep(0.5)
        await page.reload()
        await expect(page.get_by_role("heading", name="An den Tisch")).to_be_visible()
        await club.close()


async def test_another_browser_on_the_computer_is_no_host_without_the_admin_key(club):
    await club.found(name="Fremde Runde")
    page = await club.visit(f"{club.service.url}/#host=in_0000")
    await expect(page.locator(".am-failure")).to_contain_text("Anmeldelink")
    await page.get_by_text("Ich betreibe diesen Dienst").click()
    for wrong, cause in ((club.table.key, "Dafür braucht es"), ("5 € für den Wirt", "nicht der Admin-Schlüssel")):
        await page.get_by_label("Admin-Schlüssel").fill(wrong)
        await press(page, "Anmelden")
        await expect(page.locator("details .am-failure")).to_contain_text(cause)
    await page.get_by_label("Admin-Schlüssel").fill(ADMIN_KEY)
    await press(page, "Anmelden")
    await expect(page.get_by_role("region", name="Dein Tisch")).to_contain_text("Fremde Runde")
    await expect(page.get_by_role("button", name="Programm beenden")).to_have_count(0)
    await press(page, "Abmelden")
    await page.reload()
    await expect(page.get_by_role("heading", name="An den Tisch")).to_be_visible()
