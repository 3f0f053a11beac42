"""Between fights, in Foundry: loot, camp, the strip and the shop."""

import pytest
from playwright.async_api import expect

from tests.module.game import IKIT, cards, close_window, eventually, field, form, open_action, submit
from tests.support.clicks import count_clicks

CURSE = {"custom": [{"name": "Fluch", "secret": True, "rounds": 2, "changes": [{"on": "dice", "value": -1}]}]}
SWORD = {"name": "Langschwert", "skill": "Schwerter", "damage": "Kör+3", "price": 80}
POTION = {"name": "Heiltrank", "price": 15, "use": {"heal": 4}}
HEROES = {"Ikit": "anna", "Bo": "ben", "Mira": "ben", "Eovic": "ben"}


def press(scope, name):
    return scope.get_by_role("button", name=name, exact=True).click()


def dock(tab):
    return tab.page.locator("#amyrith-bridge-dock")


def window(tab, query):
    return tab.page.locator(".application", has=tab.page.locator(f'[data-window="{query}"]'))


@pytest.mark.parametrize(
    ("launch", "theme"), [({}, "light"), ({"origin": "lan"}, "dark")], ids=["own key", "through the GM"]
)
async def test_from_seven_bodies_to_a_camp_and_a_shop(start_game, launch, theme, tmp_path):
    game = await start_game(**launch)
    gm, anna = game.gm, await game.join("anna", theme=theme)
    for tab in (gm, anna):
        await tab.page.set_viewport_size({"width": 1366, "height": 768})
    ikit, _, *others = [await game.figure(name, IKIT | {"money": 80}, owners=[user]) for name, user in HEROES.items()]
    bandit = await game.actor("Räuber", {"money": 5, "items": [{"name": "Ration"}]})
    bandits = [await game.place(bandit) for _ in range(7)]
    await game.do("character.edit", {"id": bandits[0].id, "patch": {"weapons": [SWORD | {"effects": CURSE}]}})
    await game.do("library.import", {"item": [POTION]})
    await game.do("character.set", {"character": ikit.id, "lp": 6})
    await gm.create_combat([figure.token for figure in (ikit, *bandits)])
    await gm.tracker("startCombat")
    for figure in bandits:
        await game.do("status.set", {"character": figure.id, "status": "dead"})
    await game.settle()
    await gm.tracker("endCombat")
    for tab in (gm, anna):
        await tab.sidebar("chat")

    clicks = await count_clicks(gm.page, anna.page)
    await press(cards(anna), "Beute einsammeln")
    await press(cards(gm), "Geld aufteilen")
    await press(cards(anna), "Beute ansehen")
    stash = window(anna, "stash")
    await expect(stash).to_contain_text("Börse von Ikit: 88")
    await expect(stash).not_to_contain_text("Fluch")
    assert await stash.locator(".am-content").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    await anna.screenshot(tmp_path / "stash-player.png")
    await press(stash.locator("tr", has_text="Langschwert"), "Nehmen")
    await expect(stash).not_to_contain_text("Langschwert")
    assert await clicks() == 4
    view = await game.view(ikit.id)
    assert view["sheet"]["weapons"][-1] == SWORD | {"equipped": False}
    assert view["secret"]["whole"]["sheet"]["weapons"][-1]["effects"] == CURSE
    await press(dock(gm), "Gruppenbeute")
    await press(window(gm, "stash"), "Fund hinzufügen …")
    await field(form(gm, "stash.add"), "name").select_option("Heiltrank")
    await gm.screenshot(tmp_path / "stash-gm.png")
    await submit(form(gm, "stash.add"))
    await expect(stash).to_contain_text("Heiltrank")
    await close_window(stash)
    await close_window(window(gm, "stash"))

    clicks = await count_clicks(gm.page)
    await press(dock(gm), "Rast")
    camp = form(gm, "rest")
    await press(camp.locator("[data-path=watches]"), "Alle")
    await field(camp, "healer").select_option(label="Bo")
    await expect(camp).to_contain_text("Jede Behandlung gelingt")
    await gm.screenshot(tmp_path / "camp.png")
    await submit(camp)
    assert await clicks() == 5
    [night] = await game.events("rest")
    assert [note["hours"] for note in night["result"]["notes"] if note["kind"] == "rest"] == [6] * 4
    await eventually(lambda: anna.eval("() => game.time.worldTime"), 8 * 3600)
    await gm.advance_time(3600)
    await press(dock(gm), "Tageslicht, Klar")
    await field(form(gm, "scene.set"), "light").select_option(label="Mond- oder Fackelschein")
    await submit(form(gm, "scene.set"))
    await expect(dock(anna)).to_contain_text("Tag 1, 09:00")
    await expect(dock(anna)).to_contain_text("Fernkampf −4")

    clicks = await count_clicks(anna.page)
    await press(dock(anna), "Händler")
    shop = window(anna, "shop")
    await field(shop, "count").click()
    await field(shop, "count").fill("3")
    await press(shop, "3 kaufen für 45")
    await expect(shop).to_contain_text("Börse von Ikit: 43")
    assert await clicks() == 3
    await anna.screenshot(tmp_path / "shop-player.png")
    await close_window(shop)
    sheet = await anna.open_sheet(ikit.id)
    await (await anna.entry("items", "Heiltrank")).drag_to(sheet)
    await press(shop, "Kaufen")
    await expect(shop).to_contain_text("Börse von Ikit: 28")

    await gm.control(*(figure.token for figure in others))
    fall = await open_action(gm, "fall")
    await field(fall, "meters").fill("6")
    await submit(fall)
    await game.settle()
    assert [any(await game.lost(figure)) for figure in others] == [True, True]
    await gm.screenshot(tmp_path / "end-gm.png")
