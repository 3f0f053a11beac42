"""Between fights: loot, camp and the shop, with the clicks that they take."""

import pytest
from playwright.async_api import expect

from tests.console.club import PHONE, choose, clock_of, newest, pick, press, submit, turn_to, window
from tests.rulesets.amyrith.cast import FIGHTER, MAIL
from tests.support.clicks import count_clicks

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
HEROES = {"ikit": "Anna", "bo": "Ben", "mira": "Carla", "eovic": "Dirk"}
BANDITS = [f"bandit{number}" for number in range(1, 8)]
CLUB = {"name": "Knüppel", "skill": "Hiebwaffen", "damage": 3, "price": 3}
SWORD = {"name": "Langschwert", "skill": "Schwerter", "damage": "Kör+3", "penetration": 1, "price": 80}
POTION = {"name": "Heiltrank", "price": 15, "use": {"heal": 4}, "notes": "Schmeckt nach Moos."}
LOOKS = [(LAPTOP, "light", PHONE, "dark"), (LAPTOP, "dark", PHONE, "light")]


@pytest.fixture
async def party(club):
    await club.found(examples=False)
    for id, user in HEROES.items():
        await club.do("character.put", **FIGHTER, id=id, name=id.title(), owners=[user], money=50)
    for number, id in enumerate(BANDITS, 1):
        gear = {"weapons": [SWORD], "armor": [MAIL]} if number == 1 else {"weapons": [CLUB]}
        await club.do("character.put", id=id, name=f"Räuber {number}", money=5, items=[{"name": "Ration"}], **gear)
        await club.do("status.set", character=id, status="dead")
    return club


async def fits(page, path):
    """Nothing scrolls sideways. The picture is for a person to look at."""
    assert await page.evaluate(
        "[document.documentElement, ...document.querySelectorAll('dialog[open]')]"
        ".every((box) => box.scrollWidth <= box.clientWidth)"
    )
    await page.screenshot(path=path)


def row(page, name):
    return window(page).locator("tbody tr", has_text=name)


def chip(page, path, name):
    return window(page).locator(f"[data-path={path}] .am-chip", has_text=name)


@pytest.mark.parametrize(("desk", "desk_scheme", "phone", "phone_scheme"), LOOKS, ids=["light", "dark"])
async def test_from_seven_bodies_to_a_camp_and_a_shop(party, tmp_path, desk, desk_scheme, phone, phone_scheme):
    await party.do("library.import", item=[POTION], weapon=[SWORD, CLUB], armor=[MAIL | {"price": 120}])
    await party.do("combat.start", combat="c", characters=[*HEROES, *BANDITS])
    await party.do("character.set", character="ikit", tp=2, lp=6)
    await party.do("combat.end", combat="c")
    gm = await party.join(None, desk, color_scheme=desk_scheme)
    anna = await party.join("Anna", phone, color_scheme=phone_scheme)

    clicks = await count_clicks(gm, anna)
    await press(newest(gm), "Beute einsammeln")
    await press(newest(gm), "Geld aufteilen")
    await press(anna.locator("nav"), "Gruppe")
    await press(anna, "Gruppenbeute")
    await press(row(anna, "Langschwert"), "Nehmen")
    await expect(row(anna, "Langschwert")).to_have_count(0)
    assert await clicks() == 5
    sheet = (await party.view("ikit"))["sheet"]
    assert (sheet["money"], sheet["weapons"][-1]) == (58, SWORD | {"equipped": False})
    await press(gm.locator(".pane-log"), "Beute ansehen")
    await press(row(anna, "Knüppel"), "Verkaufen …")
    await submit(anna)
    await expect(window(gm)).to_contain_text("Geld: 12")
    await press(row(anna, "Ration"), "1 nehmen")
    await expect(row(gm, "Ration")).to_contain_text("6")
    await fits(gm, tmp_path / "stash-desk.png")
    await fits(anna, tmp_path / "stash-phone.png")
    for page in (gm, anna):
        await page.keyboard.press("Escape")

    clicks = await count_clicks(gm)
    await press(gm.locator(".am-strips"), "Rast")
    await expect(row(gm, "Ikit")).to_contain_text("Unbehandelt")
    await press(window(gm).locator("[data-path=watches]"), "Alle")
    await choose(window(gm).locator("[data-path=healer] select"), "Bo")
    await expect(window(gm)).to_contain_text("Jede Behandlung gelingt")
    await fits(gm, tmp_path / "camp-desk.png")
    await submit(gm)
    assert await clicks() == 5
    [night] = await party.events("rest")
    assert (night["result"]["length"], len(night["result"]["treatments"])) == (8 * 3600, 1)
    assert [note["hours"] for note in night["result"]["notes"] if note["kind"] == "rest"] == [6] * 4
    await clock_of(gm).click()
    await choose(window(gm).locator("[data-path=light] select"), "Mond")
    await submit(gm)
    await expect(anna.locator(".am-strips")).to_contain_text("Tag 1, 09:00")
    await expect(anna.locator(".am-strips")).to_contain_text("Fernkampf −4")
    await fits(gm, tmp_path / "strip-desk.png")
    await fits(anna, tmp_path / "strip-phone.png")

    clicks = await count_clicks(anna)
    await press(anna, "Händler")
    count = window(anna).locator("[data-path=count] input")
    await count.click()
    await count.fill("3")
    await expect(row(anna, "Langschwert")).to_contain_text("Es fehlen 182")
    await fits(anna, tmp_path / "shop-phone.png")
    await press(row(anna, "Heiltrank"), "3 kaufen für 45")
    await expect(window(anna)).to_contain_text("Börse von Ikit: 13")
    assert await clicks() == 3
    await press(gm, "Händler")
    await expect(row(gm, "Heiltrank")).to_be_visible()
    await fits(gm, tmp_path / "shop-desk.png")
    await press(window(gm), "Handel sperren")
    await expect(window(anna)).to_contain_text("kein Händler")


async def test_a_gms_phone_camps_until_healed_with_watches_in_the_order_ticked(party, tmp_path):
    await party.do("character.set", character="ikit", lp=8)
    gm = await party.join(None, PHONE, color_scheme="dark")
    await press(gm.locator("nav"), "Gruppe")
    await fits(gm, tmp_path / "strip-gm-phone.png")
    await press(gm, "Gruppenübersicht")
    await press(window(gm), "Rast")
    await expect(window(gm).locator("[data-path=healer] option:checked")).to_have_text("Bo")
    for name in ("Mira", "Bo", "Eovic"):
        await chip(gm, "watches", name).click()
    await window(gm).get_by_label("Bis alle geheilt sind").check()
    await expect(row(gm, "Mira")).to_contain_text("1.")
    await expect(window(gm).get_by_role("region", name="Aussichten")).to_contain_text("8 Stunden bis 30 Tage")
    await window(gm).get_by_role("region", name="Aussichten").scroll_into_view_if_needed()
    await fits(gm, tmp_path / "camp-phone.png")
    await submit(gm)
    assert (await party.view("ikit"))["lp"]["value"] == 9


async def test_forms_start_with_the_party_and_offer_what_it_has(party):
    await party.do("character.edit", id="mira", patch={"skills": {"Reiten": 3}})
    await party.do("character.edit", id="ikit", patch={"items": [POTION]})
    await party.do("library.import", item=[POTION, {"name": "Stock"}])
    gm, anna = await party.join(), await party.join("Anna")
    await press(anna, "Räuber 1 als Ziel")
    await turn_to(anna, "Inventar")
    await press(anna, "Börse: Übergeben")
    await expect(window(anna).locator("[data-path=to] option:checked")).to_have_text("Bo")
    await anna.keyboard.press("Escape")
    await press(anna, "Gegenstände: Aus der Bibliothek …")
    await expect(window(anna).locator("[data-path=name] option")).to_contain_text(["Stock"])
    await expect(window(anna)).not_to_contain_text("Heiltrank")
    await anna.keyboard.press("Escape")
    await anna.locator(".am-list tr", has_text="Heiltrank").locator(".am-menu-button > button").click()
    await anna.get_by_text("Verkaufen", exact=True).click()
    await submit(anna)
    assert (await party.view("ikit"))["sheet"]["money"] == 57

    await press(anna.locator("nav"), "Bibliothek")
    await anna.get_by_role("searchbox", name="Suchen", exact=True).fill("Heiltrank")
    await press(anna, "Heiltrank: Kaufen …")
    await press(row(anna, "Heiltrank"), "Kaufen")
    await expect(window(anna)).to_contain_text("Börse von Ikit: 42")

    await press(gm, "Gruppenübersicht")
    await press(window(gm), "Gruppenprobe")
    await expect(window(gm).locator("option", has_text="Reiten")).to_have_count(1)


async def test_a_spell_takes_an_effect_from_the_library(party):
    blessing = {"name": "Segen", "rounds": 3, "changes": [{"on": "dice", "value": 2}]}
    await party.do("library.import", effect=[blessing])
    await party.do("character.edit", id="ikit", patch={"spells": [{"name": "Gunst", "skills": ["Athletik"]}]})
    gm = await party.join()
    await pick(gm, "Ikit")
    await press(gm, "Bearbeiten")
    await turn_to(gm, "Magie")
    spells = gm.locator("[data-path=spells]")
    await spells.locator("summary", has_text="Gunst").click()
    await spells.locator("summary", has_text="Weitere Angaben").first.click()
    await spells.get_by_label("Aus der Bibliothek …").select_option(label="Segen")
    await press(gm, "Speichern")
    await expect(spells).to_have_count(0)
    assert (await party.view("ikit"))["sheet"]["spells"][0]["effects"] == {"custom": [blessing]}
