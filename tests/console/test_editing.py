"""What people type is kept, and is read as they meant it."""

import os

import pytest
from playwright.async_api import expect

from tests.console.club import (
    BRENNA,
    PHONE,
    choose,
    clock_of,
    member,
    open_weapon,
    pick,
    press,
    submit,
    turn_to,
    window,
)
from tests.support.browser import launch_chromium


def field(scope, path):
    return scope.locator(f"[data-path='{path}'] :is(input, select):visible").first


def question(page):
    return page.get_by_role("alertdialog")


async def save(page):
    await press(page, "Speichern")
    await expect(page.locator(".am-editor")).to_have_count(0)


async def open_action(page, name):
    await press(page.locator(".am-sheet"), "Aktionen")
    await page.locator(".am-menu").get_by_role("searchbox").fill(name)
    await press(page.locator(".am-menu"), name)


async def test_two_people_edit_one_sheet_and_only_the_same_field_asks(club, tmp_path):
    await club.found()
    await club.change_sheet(BRENNA, owners=["anna"])
    gm, anna = await club.join(), await club.join("anna")
    for page, attribute, row, damage in ((gm, "aus", 0, "7"), (anna, "gew", 1, "5")):
        await pick(page, "Brenna")
        await press(page, "Bearbeiten")
        await field(page, f"attributes.{attribute}").fill("6")
        await field(page, "level").fill(str(3 + row))
        await turn_to(page, "Kampf")
        await page.locator("[data-path=weapons] .am-entry > details > summary:visible").nth(row).click()
        await field(page, "weapons.damage").fill(damage)
    await expect(anna.locator("[data-path=owners], [data-path=hidden]")).to_have_count(0)
    await club.change_sheet(BRENNA, owners=["anna", "ben"])

    await save(gm)
    await expect(member(anna, "Brenna")).to_contain_text("21 / 21")
    await press(anna, "Speichern")
    await expect(question(anna)).to_contain_text("so überschreiben: Stufe 3 → 4. Was soll gelten?")
    await press(anna, "Die andere Änderung")
    await expect(anna.locator(".am-editor")).to_have_count(0)
    view = await club.view(BRENNA)
    sheet = view["sheet"]
    assert (sheet["attributes"]["aus"], sheet["attributes"]["gew"], sheet["level"]) == (6, 6, 3)
    assert ([weapon["damage"] for weapon in sheet["weapons"]], view["owners"]) == ([7, 5], ["anna", "ben"])

    await press(anna, "Bearbeiten")
    await turn_to(anna, "Kampf")
    await anna.locator("[data-path=weapons] .am-entry > details > summary:visible").first.click()
    await field(anna, "weapons.damage").fill("4²")
    await press(anna, "Speichern")
    await expect(anna.locator(".am-editor")).to_contain_text("„4²“")
    await field(anna, "weapons.damage").fill("4")
    await club.do("stash.put", character=BRENNA, name=(name := sheet["weapons"][0]["name"]))
    await press(anna, "Speichern")
    await expect(question(anna)).to_contain_text(f"Nicht mehr auf dem Bogen: {name}.")
    await anna.screenshot(path=tmp_path / "gone.png")
    await press(question(anna), "Speichern")
    await expect(anna.locator(".am-editor")).to_have_count(0)
    assert (await club.view(BRENNA))["sheet"]["weapons"] == sheet["weapons"][1:]


async def test_a_potion_and_a_skill_are_renamed_while_their_owner_uses_them(club):
    await club.found(examples=False)
    potions = [{"name": "Trank", "count": 4, "use": {"heal": 2}}]
    await club.do("character.put", id="ikit", name="Ikit", skills={"Äxte": 2}, items=potions, xp=9)
    gm = await club.join()
    for skill, potion, new_skill, new_potion in (("Äxte", "Trank", "Beile", "Sud"), ("Beile", "Sud", "Äxte", "Tee")):
        await turn_to(gm, "Werte")
        await press(gm, "Bearbeiten")
        await field(gm, "skills").fill(new_skill)
        await turn_to(gm, "Inventar")
        await gm.locator("[data-path=items] summary", has_text=potion).click()
        await field(gm, "items.name").fill(new_potion)
        await club.do("gear.use", character="ikit", name=potion)
        await club.do("character.advance", character="ikit", skill=skill, cost=2)
        await save(gm)
    sheet = (await club.view("ikit"))["sheet"]
    assert (sheet["skills"], sheet["xp"], "skill_ids" in sheet) == ({"Äxte": 4}, 5, False)
    assert [(item["name"], item["count"]) for item in sheet["items"]] == [("Tee", 2)]


async def test_nothing_typed_goes_without_a_question(club):
    await club.found()
    gm = await club.join(device=PHONE)
    await press(gm, "+ Neuer Charakter")
    editor = window(gm)
    await field(editor, "name").fill("Ikit")
    await field(editor, "hidden").check()
    await press(editor, "Fertigkeiten: Hinzufügen")
    await gm.keyboard.type("Äxte\n2\n\nKochen")
    await editor.locator("[data-path=skills]").get_by_role("button", name="Entfernen").first.click()
    await press(editor, "Rückgängig")
    ways_out = [
        lambda: gm.keyboard.press("Escape"),
        lambda: gm.keyboard.press("Escape"),
        lambda: gm.evaluate("history.back()"),
        lambda: press(editor, "Schließen"),
        lambda: press(editor, "Abbrechen"),
        lambda: choose(editor.locator(".am-presets").first, "Wolf"),
    ]
    for leave in ways_out:
        await leave()
        await press(question(gm), "Weiter bearbeiten")
    typed = await editor.locator("[data-path=skills] input").evaluate_all("all => all.map((input) => input.value)")
    assert typed == ["Kochen", "1", "Äxte", "2"]

    await choose(editor.locator(".am-presets").first, "Wolf")
    await press(question(gm), "Verwerfen")
    await expect(field(editor, "name")).to_have_value("Wolf (Beispiel)")
    await expect(field(editor, "hidden")).to_be_checked()
    await gm.keyboard.press("Escape")
    await press(question(gm), "Verwerfen")
    await expect(gm.locator("dialog")).to_have_count(0)
    assert len((await club.do("state")).characters) == 4

    # A change of language draws the whole page anew.
    await pick(gm, "Joren")
    await press(gm, "Bearbeiten")
    await field(gm, "name").fill("Jorin")
    await club.do("table.configure", language="en")
    await expect(gm.locator("nav")).to_contain_text("Sheet")
    await press(gm.locator("nav"), "Sheet")
    await press(gm, "Save")
    await expect(member(gm, "Jorin")).to_be_attached()


async def test_what_the_form_shows_is_saved_and_a_renamed_skill_takes_its_weapons_along(club):
    await club.found(examples=False)
    sling = {"name": "Schleuder", "skill": "Werfen", "damage": 2}
    await club.do("character.put", id="ikit", name="Ikit", skills={"Äxte": 2, "Werfen": 1}, weapons=[sling])
    gm = await club.join()
    await press(gm, "Bearbeiten")
    await turn_to(gm, "Kampf")
    await press(gm, "Waffen: Hinzufügen")
    await gm.keyboard.type("Axt")
    await field(gm, "weapons.damage").fill("viel")
    await expect(field(gm, "weapons.skill").locator("option:checked")).to_have_text("Äxte (2)")
    await turn_to(gm, "Werte")
    await press(gm, "Fertigkeiten: Hinzufügen")
    await gm.keyboard.type("Kochen\n5")
    names = gm.locator("[data-path=skills] input:not(.am-number)")
    old = await names.evaluate_all("all => all.map((input) => input.value)")
    for row, name in ((old.index("Äxte"), "Kochende Beile"), (old.index("Werfen"), "Wurfwaffen")):
        await names.nth(row).clear()
        await names.nth(row).press_sequentially(name)

    await press(gm, "Speichern")
    await expect(gm.locator("[data-path='weapons.damage'] .am-fault")).to_be_in_viewport(ratio=1)
    await expect(field(gm, "weapons.damage")).to_be_focused()
    await expect(gm.locator(".am-editor .am-failure")).to_be_in_viewport(ratio=1)
    await expect(gm.locator(".am-editor")).not_to_contain_text("weapons")
    await field(gm, "weapons.damage").fill("4")
    await save(gm)
    sheet = (await club.view("ikit"))["sheet"]
    assert sheet["skills"] == {"Kochende Beile": 2, "Wurfwaffen": 1, "Kochen": 5}
    assert [weapon["skill"] for weapon in sheet["weapons"]] == ["Wurfwaffen", "Kochende Beile"]


@pytest.mark.parametrize("language", ["en-US", "de"])
async def test_numbers_take_a_comma_a_point_and_a_sign_in_any_browser(club, playwright, language):
    await club.found()
    await club.do("character.set", character=BRENNA, tp=10)
    environment = {**os.environ, "LANGUAGE": language}
    async with await launch_chromium(playwright, f"--lang={language}", whole=True, env=environment) as club.browser:
        gm = await club.join(locale=None)
        # The browser's own words show which language its fields would read numbers in.
        words = await gm.evaluate("Object.assign(document.createElement('input'), {required: true}).validationMessage")
        assert words.startswith("Please") == (language == "en-US")

        tp = gm.locator(".am-sheet").get_by_label("TP", exact=True)
        await tp.click()
        for typed, shown in (("+3", "13"), ("-5", "8"), ("12", "12")):
            await gm.keyboard.type(f"{typed}\n")
            await expect(member(gm, "Brenna")).to_contain_text(f"{shown} / 18")
            await expect(tp).to_have_value(shown)

        await open_action(gm, "Sturz")
        for typed, fault in (("1.000", "ohne Tausenderpunkt"), ("−2", "Mindestens 0"), ("", "fehlt noch")):
            await field(gm, "meters").fill(typed)
            await field(gm, "meters").press("Enter")
            await expect(window(gm).locator(".am-fault")).to_contain_text(fault)
        await field(gm, "meters").press_sequentially("2,5")
        await submit(gm)
        [fall] = await club.events("fall")
        assert fall["result"]["meters"] == 2.5

        for typed, clock in (("1,5", "01:30"), ("1.5", "03:00")):
            await clock_of(gm).click()
            await field(gm, "span").clear()
            await field(gm, "span").press_sequentially(typed)
            await submit(gm)
            await expect(clock_of(gm)).to_contain_text(clock)


async def test_the_form_takes_the_last_mark_and_warns_of_hitting_oneself(club):
    await club.found()
    gm = await club.join()
    for name in ("Räuber", "Wolf", "Brenna"):
        await gm.keyboard.press("Escape")
        await press(gm, f"{name} (Beispiel) als Ziel")
        await open_weapon(gm, "Langschwert")
        await expect(field(gm, "target").locator("option:checked")).to_contain_text(name)
    await press(window(gm), "Würfeln")
    await expect(window(gm).locator(".am-failure")).to_contain_text("Brenna (Beispiel) ist selbst das Ziel")
    assert await club.events("attack") == []
    await press(window(gm), "Trotzdem ausführen")
    await expect(gm.locator("dialog")).to_have_count(0)
    assert len(await club.events("attack")) == 1


async def test_curing_offers_a_poison_beside_a_disease(club):
    await club.found()
    await club.do("poison", target=BRENNA, toxicity=5, name="Schierling")
    await club.do("poison", target=BRENNA, toxicity=1, name="Fieber", kind="disease")
    gm = await club.join()
    await press(gm, "Brenna (Beispiel) als Ziel")
    await pick(gm, "Joren")
    await open_action(gm, "Gift oder Krankheit behandeln")
    await choose(field(window(gm), "name"), "Schierling")
    await window(gm).locator("summary", has_text="Weitere Angaben").click()
    await window(gm).get_by_label("Eigene Würfel").fill("2 2 2 2")
    await field(window(gm), "modifier").fill("+9")
    await submit(gm)
    assert [ailment["name"] for ailment in (await club.view(BRENNA))["toxicity"]["ailments"]] == ["Fieber"]


async def test_an_edit_that_is_overtaken_on_its_way_is_merged_again(club):
    await club.found()
    await club.change_sheet(BRENNA, items=[{"name": "Seil"}, {"name": "Fackeln", "count": 3}])
    gm = await club.join()
    held = []

    def delay_the_first_edit(socket):
        service = socket.connect_to_server()

        def pass_on(frame):
            if "character.edit" in frame and not held:
                held.append(lambda: service.send(frame))
            else:
                service.send(frame)

        socket.on_message(pass_on)

    await gm.route_web_socket("**", delay_the_first_edit)
    await gm.reload()
    await turn_to(gm, "Inventar")
    await press(gm, "Bearbeiten")
    await gm.locator("[data-path=items] summary", has_text="Seil").click()
    await field(gm, "items.count").fill("2")
    await press(gm, "Speichern")
    await expect(gm.locator(".am-editor .am-notice")).to_contain_text("wartet")
    await club.do("gear.use", character=BRENNA, name="Fackeln")
    held[0]()
    await expect(gm.locator(".am-editor")).to_have_count(0)
    items = (await club.view(BRENNA))["sheet"]["items"]
    assert [(item["name"], item["count"]) for item in items] == [("Seil", 2), ("Fackeln", 2)]
