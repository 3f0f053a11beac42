"""A newcomer makes a hero, rises a level, and takes the sheet home."""

import re

import pytest
from playwright.async_api import expect

from amyrith_service.rulesets.amyrith import examples
from tests.console.club import BRENNA, DESK, PHONE, newest, press, submit, turn_to, window
from tests.module.trouble import Link

HOSTILE = '</title><img src=x onerror="document.title=1"> & <b>Söhne</b>'


async def choose(page, *names):
    for name in names:
        button = window(page).get_by_role("button", name=name, exact=True)
        await button.click()
        await expect(button).to_have_attribute("aria-pressed", "true")


async def go_on(page, step):
    await press(window(page), "Weiter")
    await expect(window(page).locator(".am-stages [aria-pressed=true]")).to_have_text(step)
    await expect(window(page).locator(".am-stages")).to_be_in_viewport()


async def finish(page, label):
    await expect(window(page).locator(".am-content")).to_have_attribute("aria-busy", "false")
    await press(window(page), label)
    await expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize("device", [DESK, PHONE], ids=["desk", "phone"])
async def test_from_an_empty_sheet_to_the_first_attack_typing_only_the_name(club, device, tmp_path):
    async def look(name):
        assert await window(anna).evaluate("(dialog) => dialog.scrollWidth <= dialog.clientWidth")
        await anna.screenshot(path=tmp_path / f"{name}.png")

    await club.found(examples=False)
    await club.do("character.put", id="hero", name="Neu", owners=["Anna"])
    await club.do("character.put", id="rat", name="Ratte", auto_defense="none")
    gm, anna = await club.join(), await club.join("Anna", device)
    await press(anna.locator(".am-sheet"), "Charakter erschaffen")
    await window(anna).get_by_label("Name").fill("Ikit")
    await choose(anna, "Varani")
    await look("species")
    await go_on(anna, "Attribute")
    await choose(anna, "Ausdauer 4", "Gewandtheit 7", "Körperkraft 3")
    await expect(window(anna).locator(".am-values")).to_contain_text(re.compile(r"übrig\s*9\s*TP\s*18\s*LP\s*12"))
    await look("attributes")

    await anna.reload()
    await press(anna.locator(".am-sheet"), "Charakter erschaffen")
    await expect(window(anna).get_by_label("Name")).to_have_value("Ikit")
    await go_on(anna, "Fertigkeiten")
    await choose(anna, "Ausweichen 2", "Schwerter 3")
    await expect(window(anna)).to_contain_text("Schwerter: 7 W12, Erfolg bei ≤ 7")
    await look("skills")
    await go_on(anna, "Talent")
    await choose(anna, "Dicke Haut")
    await go_on(anna, "Ausrüstung")
    await choose(anna, "Heiltrank", "Lederwams", "Langschwert")
    await look("gear")
    await go_on(anna, "Zauber")
    await go_on(anna, "Übersicht")
    await look("summary")
    await finish(anna, "Erschaffen")
    await expect(newest(gm)).to_contain_text("Gewandtheit 7 liegt über dem Höchstwert von 6")
    await expect(anna.locator(".am-sheet")).not_to_contain_text("noch leer")
    await gm.screenshot(path=tmp_path / "gm.png")

    await turn_to(anna, "Kampf")
    await press(anna.locator(".am-list"), "Langschwert")
    await window(anna).locator("[data-path=target] select").select_option(label="Ratte")
    await submit(anna)
    await expect(newest(gm)).to_contain_text("Langschwert")
    await expect(newest(gm)).not_to_contain_text("Beispiel")
    assert (len(await club.events("character.create")), len(await club.events("attack"))) == (1, 1)


async def test_a_level_is_taken_from_the_sheet_across_an_outage(club, tmp_path):
    await club.found()
    await club.do("character.edit", id=BRENNA, patch={"owners": ["Anna"], "level": 1})
    async with Link(club.service) as link:
        anna = await club.join("Anna", PHONE, url=link.url, color_scheme="dark")
        await club.do("xp.award", characters=[BRENNA], amount=22)
        await expect(anna.locator(".am-due")).to_contain_text("Stufe 2 ist fällig")
        await anna.screenshot(path=tmp_path / "due.png")
        await press(anna.locator(".am-due"), "Steigern")
        await choose(anna, "Adlerauge")
        await anna.screenshot(path=tmp_path / "growth.png")
        link.go_down()
        await expect(window(anna)).to_contain_text("nicht erreichbar")
        await press(window(anna), "Körperkraft 5")
        await link.come_back()
        await anna.evaluate("dispatchEvent(new Event('online'))")
        await window(anna).get_by_label("Suchen").fill("Atletik")
        await expect(window(anna)).to_contain_text("Neue Fertigkeit")
        await choose(anna, "Athletik 4")
        await finish(anna, "Steigern")
        await expect(anna.locator(".am-due")).not_to_contain_text("fällig")
    sheet = (await club.view(BRENNA))["sheet"]
    assert (sheet["level"], sheet["attributes"]["koer"], sheet["skills"]["Athletik"]) == (2, 5, 4)
    assert [talent["name"] for talent in sheet["talents"]] == ["Adlerauge"]


async def test_a_player_without_a_character_takes_a_species_that_the_gm_has_just_entered(club, tmp_path):
    await club.found(examples=False)
    gm, anna = await club.join(), await club.join("Anna", PHONE)
    await press(anna.locator(".pane-sheet"), "Charakter erschaffen")
    await window(anna).get_by_label("Name").fill("Ikit")
    await press(gm.locator("nav"), "Bibliothek")
    await press(gm, "+ Neu")
    await press(gm, "Spezies")
    await window(gm).get_by_label("Name", exact=True).first.fill("Echse")
    await window(gm).get_by_role("spinbutton", name="Ausdauer").fill("+2")
    await gm.screenshot(path=tmp_path / "species.png")
    await submit(gm)
    await choose(anna, "Echse")
    await expect(window(anna).locator(".am-values")).to_contain_text(re.compile(r"LP\s*9"))
    await choose(anna, "Übersicht")
    await finish(anna, "Erschaffen")
    await expect(anna.locator(".am-sheet")).to_contain_text("Echse")

    # The service takes this for an id, and refuses the draft from then on.
    await press(anna, "Person: Steigern")
    await window(anna).get_by_label("Suchen").fill("#0123456789ab")
    await press(window(anna), "#0123456789ab 1")
    await press(window(anna), "Entwurf verwerfen")
    await choose(anna, "Athletik 1")
    await anna.keyboard.press("Escape")

    [made] = await club.events("character.create")
    await club.do("damage", target=made["result"]["who"]["id"], amount=999)
    await expect(anna.locator(".pane-sheet")).to_contain_text("Dein Charakter ist tot")
    await anna.screenshot(path=tmp_path / "dead.png", full_page=True)
    await press(anna.locator(".pane-sheet .empty"), "Charakter erschaffen")
    await window(anna).get_by_label("Name").fill("Zora")
    await choose(anna, "Übersicht")
    await finish(anna, "Erschaffen")
    await expect(anna.locator(".am-sheet")).to_contain_text("Zora")
    await expect(anna.locator(".pane-sheet .empty")).to_be_hidden()


async def test_a_swashbuckler_is_made_on_an_empty_table(club, tmp_path):
    await club.found("swashbuckler", examples=False)
    anna = await club.join("Anna")
    await press(anna.locator(".empty"), "Charakter erschaffen")
    await choose(anna, "Geschick 4")
    await go_on(anna, "Fertigkeiten")
    await choose(anna, "Fechten 3", "Passive Verteidigung 2")
    await anna.screenshot(path=tmp_path / "skills.png")
    await go_on(anna, "Übersicht")
    await expect(window(anna)).to_contain_text("Es fehlt noch der Name")
    await window(anna).get_by_label("Name").fill("Anne")
    await finish(anna, "Erschaffen")
    await expect(anna.locator(".am-sheet")).to_contain_text(re.compile(r"Anne.*Fechten.*3"))


async def test_the_sheet_prints_on_one_page_or_two_and_is_saved_as_text(club, tmp_path):
    async def saved():
        async with anna.expect_download() as download:
            await press(window(anna), "Als Datei speichern")
        await (await download.value).save_as(file := tmp_path / "sheet.html")
        return await club.visit(file.as_uri(), offline=True)

    async def pages(page, name):
        pdf = await page.pdf(path=tmp_path / name, prefer_css_page_size=True)
        return len(re.findall(rb"/Type\s*/Page\b", pdf))

    await club.found()
    gear = {f"{kind}s": examples.LIBRARY["de"][kind] for kind in ("weapon", "talent")}
    await club.change_sheet(
        BRENNA,
        **gear,
        name=HOSTILE,
        owners=["Anna"],
        species="Varani",
        notes=f"{HOSTILE}\nZweite Zeile",
        skills={skill["name"]: 3 for skill in examples.SKILLS["de"]} | {"Schwerter": 4, "Bögen": 2},
        armor=examples.ARMOR["de"][:2],
        maneuvers=examples.MANEUVERS["de"],
        items=[*examples.ITEMS["de"], *({"name": f"Andenken {n}"} for n in range(20))],
    )
    anna = await club.join("Anna")
    await press(anna, "Person: Bogen drucken")
    await expect(window(anna)).to_contain_text("Zweite Zeile")
    await anna.screenshot(path=tmp_path / "window.png")
    file = await saved()
    await expect(file).to_have_title(HOSTILE)
    await expect(file.locator("img, b, script, link, button")).to_have_count(0)
    await expect(file.locator("header")).to_have_text(HOSTILE)
    assert await pages(file, "fighter.pdf") == 1

    spells = [spell | {"name": f"{spell['name']} {n}"} for n in range(7) for spell in examples.SPELLS["de"]]
    await club.change_sheet(BRENNA, spells=spells)
    await expect(window(anna)).to_contain_text("Segen 6")
    assert await pages(await saved(), "mage.pdf") == 2

    # A headless browser shows no dialog, so the frame reports what it was asked to print.
    await anna.evaluate("""() => {
      const frame = document.querySelector("dialog iframe").contentWindow;
      frame.print = () => (window.printed = frame.getComputedStyle(frame.document.querySelector(".am-values")).display);
    }""")
    await press(window(anna), "Drucken")
    await expect(anna.frame_locator("dialog iframe").locator("main")).to_contain_text("Segen 6")
    await anna.wait_for_function("() => window.printed === 'grid'")
