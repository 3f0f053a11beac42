from pathlib import Path

from playwright.async_api import expect

from tests.console.club import BRENNA, PHONE, choose, member, pick, press, submit, turn_to, window
from tests.spreadsheets.samples import FILES, SABRE, entries


def entry(page, name):
    return page.locator(f'.am-library-entry[data-name="{name}"]')


async def test_the_gm_sees_what_is_passed_over_and_overrules_it(club):
    await club.found()
    gm = await club.join()
    await press(gm, "Bibliothek")
    await press(gm, "Importieren")
    rows = [
        "Kammer",
        "Rüstung\tP\tBE (zu Fuß)\tPreis",
        "Kittel",
        "Brünne\t4\t2\t5 Silber",
        'Helm\t2\t"\t8',
        "Summe\t6\t4\t",
    ]
    await window(gm).locator("textarea").fill("\n".join(rows))
    await expect(window(gm).locator(".am-problems")).to_contain_text("„(zu Fuß)“ wird nicht verstanden")
    await choose(window(gm).get_by_label("Spalte BE (zu Fuß)"), "Behinderung")
    await expect(window(gm).locator(".am-summary")).to_have_text("2 neu, 0 geändert")
    await expect(window(gm).locator(".am-remarks")).to_contain_text("Zeile 3: „Kittel“ wird als Zwischenüberschrift")
    await expect(window(gm).locator(".am-remarked")).to_have_text("5 Silber")
    await window(gm).get_by_label("Zeile 3 übernehmen").click()
    await expect(window(gm).locator(".am-summary")).to_have_text("3 neu, 0 geändert")
    await submit(gm)
    await expect(entry(gm, "Kittel")).to_be_visible()
    await expect(entry(gm, "Helm")).to_contain_text("Preis 8")


async def test_the_gm_fills_the_library_and_a_player_lives_off_it(club):
    await club.found()
    await club.change_sheet(BRENNA, owners=["anna"])
    gm, anna = await club.join(), await club.join("anna", PHONE, color_scheme="dark")
    await press(anna, "Bibliothek")
    await press(gm, "Bibliothek")
    await expect(gm.locator(".am-library")).to_contain_text("noch leer")

    await press(gm, "Importieren")
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in FILES.items()]
    await gm.route("**/library?*", lambda route: route.abort(), times=1)
    await window(gm).locator("[type=file]").set_input_files(files)
    await expect(window(gm).locator(".am-summary")).to_contain_text("nicht erreichbar")
    await press(window(gm), "Noch einmal")
    await expect(window(gm).locator(".am-summary")).to_have_text("8 neu, 0 geändert")
    await window(gm).locator("textarea").fill("Gegenstand\tStärke\tAnzahl\nHeiltrank\t4\tviele")
    await expect(window(gm).locator(".am-problems")).to_contain_text("Zeile 2, Spalte „Anzahl“: „viele“ ist keine Zahl")
    await expect(window(gm).locator("[type=submit]")).to_be_disabled()
    await choose(window(gm).get_by_label("Spalte Anzahl"), "Weglassen")
    await choose(window(gm).get_by_label("Spalte Stärke"), "Heilt")
    await expect(window(gm).locator(".am-summary")).to_have_text("9 neu, 0 geändert")
    await submit(gm)

    await entry(gm, "Strauchdieb").get_by_role("spinbutton").fill("2")
    await press(entry(gm, "Strauchdieb"), "Strauchdieb: Ins Spiel")
    await expect(member(gm, "Strauchdieb 2")).to_be_visible()

    await expect(entry(anna, "Heiltrank")).to_be_visible()
    await expect(entry(anna, "Strauchdieb")).to_have_count(0)
    await anna.get_by_role("searchbox").fill("sabel")
    await expect(anna.locator(".am-library")).to_contain_text("Nichts gefunden")
    await anna.get_by_role("searchbox").fill("")
    await press(anna, "Heiltrank: An Brenna (Beispiel)")
    await press(anna, "Säbel: An Brenna (Beispiel)")
    await expect(anna.locator(".am-library [role=status]")).to_contain_text("„Säbel“ erhalten")
    assert await anna.evaluate("document.documentElement.scrollWidth <= innerWidth")

    await press(gm, "Mehr zu Säbel")
    await press(gm, "Bearbeiten")
    await window(gm).locator("[data-path=damage] input").fill("viel")
    await press(window(gm), "Speichern")
    await expect(window(gm).locator("[data-path=damage]")).to_contain_text("nicht als Schaden")
    await window(gm).locator("[data-path=damage] input").fill("9")
    await window(gm).locator("[data-path=name] input").fill("Krummsäbel")
    await window(gm).get_by_label("Kopien auf Bögen").check()
    await club.do("library.put", category="weapon", entries=[SABRE | {"damage": 1, "penetration": 3}])
    await press(window(gm), "Speichern")
    await expect(gm.get_by_role("alertdialog")).to_contain_text("Schaden: Das hat inzwischen jemand anderes auf 1")
    await press(gm, "Meine Eingabe")
    await expect(gm.locator("dialog")).to_have_count(0)
    sabre = (await club.view(BRENNA))["sheet"]["weapons"][-1]
    assert sabre == SABRE | {"name": "Krummsäbel", "damage": 9, "penetration": 3, "id": sabre["id"]}

    async with gm.expect_download() as saved:
        await press(gm, "Exportieren")
    assert len(entries(Path(await (await saved.value).path()).read_bytes())) == 9

    await club.do("damage", target=BRENNA, amount=9)
    hurt = (await club.view(BRENNA))["tp"]["value"]
    await pick(gm, "Brenna")
    await turn_to(gm, "Kampf")
    await turn_to(gm, "Inventar")
    await press(gm, "Heiltrank: Benutzen")
    await expect(gm.locator(".pane-log")).to_contain_text("benutzt Heiltrank")
    assert (await club.view(BRENNA))["tp"]["value"] == hurt + 4
    await press(gm, "Gegenstände: Aus der Bibliothek …")
    await choose(window(gm).locator("[data-path=name] select"), "Heiltrank")
    await submit(gm)
    assert (await club.view(BRENNA))["sheet"]["items"][0]["name"] == "Heiltrank"
