"""Encounters and dangers, from the library and from a journal."""

import json

import pytest
from playwright.async_api import expect

from tests.foundry.world import GENERIC_SYSTEM
from tests.module.game import IKIT, ORC, cards, close_window, eventually, form, submit

LIBRARY = {
    "creature": [ORC | {"name": "Ork"}],
    "encounter": [{"name": "Hinterhalt", "creatures": {"Ork": 2}}],
    "poison": [{"name": "Nachtschatten", "toxicity": 2, "hours": 1, "secret": True}],
}
TOKENS = "() => Object.fromEntries(canvas.scene.tokens.map(({name, hidden}) => [name, hidden]))"
TRACKER = (
    "() => game.combat?.started && game.combat.combatants.filter(({hidden}) => !hidden).map(({name}) => name).sort()"
)


@pytest.mark.parametrize("launch", [{}, {"system": GENERIC_SYSTEM}], ids=["companion", "other system"])
async def test_an_encounter_is_placed_hidden_and_revealed_with_its_fight(start_game, launch, tmp_path):
    game = await start_game(**launch)
    await game.figure("Ikit", IKIT, owners=["anna"])
    await game.do("library.import", LIBRARY)
    gm, anna = game.gm, await game.join("anna")
    journal = await gm.show_journal("<p>An der Furt: @Begegnung[Hinterhalt] Dahinter: @Kreatur[1 Ork]</p>")
    for name in ("Hinterhalt", "Hinterhalt", "1 Ork"):
        await journal.get_by_role("button", name=name, exact=True).press("Enter")
    waiting = {"Ikit": False, "Ork 1": True, "Ork 2": True, "Ork 3": True}
    await eventually(lambda: gm.eval(TOKENS), waiting)
    await expect(gm.page.get_by_text("ist schon aufgestellt")).to_be_visible()
    await game.settle()

    await journal.get_by_role("button", name="Beginnen").click()
    await form(gm, "encounter.start").get_by_label("Die Gruppe ist überrascht").check()
    await submit(form(gm, "encounter.start"))
    await eventually(lambda: anna.eval(TRACKER), ["Ikit", "Ork 1", "Ork 2"])
    await game.settle()
    assert await anna.eval(TOKENS) == waiting | {"Ork 1": False, "Ork 2": False}
    views = {view["name"]: view for view in (await game.snapshot())["characters"].values()}
    assert (views["Ork 1"]["hidden"], views["Ork 3"]["hidden"], [*views["Ikit"]["statuses"]]) == (
        False,
        True,
        ["surprised"],
    )

    await journal.get_by_role("button", name="Prognose").click()
    await expect(gm.page.locator('[data-window="forecast.window"] .am-chart')).to_be_visible(timeout=30_000)
    await expect(gm.page.locator('[data-window="forecast.window"] .am-chart')).to_be_in_viewport(ratio=1)
    await gm.page.screenshot(path=tmp_path / "forecast.png")
    [started] = await game.events("encounter.start")
    await game.do("retract", {"seq": started["seq"]})
    await eventually(lambda: anna.eval(TOKENS), waiting)
    stored = json.dumps([game.world.documents(kind) for kind in ("ChatMessage", "Setting", "User", "Scene", "Actor")])
    assert "Hinterhalt" not in stored
    assert "siegt" not in stored


@pytest.mark.foundry(13, 14)
async def test_the_library_places_an_encounter_and_marked_tokens_are_forecast(game, tmp_path):
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await game.figure("Talula", IKIT, owners=["anna"])
    troll = await game.figure("Troll", ORC)
    await game.do("library.import", LIBRARY)
    gm = game.gm
    await gm.control(hero.token, troll.token)
    await gm.page.get_by_role("button", name="Kampfprognose").click()
    forecast = gm.page.locator('[data-window="forecast.window"]')
    await expect(forecast.locator(".am-counter > span")).to_have_text(["Troll"])
    await expect(forecast.get_by_role("rowheader")).to_have_text(["Ikit"])
    await gm.page.screenshot(path=tmp_path / "marked.png")
    await close_window(gm.page.locator(".application", has=forecast))

    await gm.sidebar("items")
    await gm.page.locator("#items").get_by_role("button", name="Bibliothek").click()
    await gm.page.get_by_role("button", name="Hinterhalt: Aufstellen").click()
    heroes = dict.fromkeys(["Ikit", "Talula", "Troll"], False)
    await eventually(lambda: gm.eval(TOKENS), heroes | {"Ork 1": True, "Ork 2": True})
    await expect(gm.page.get_by_text("„Hinterhalt“ ist aufgestellt.")).to_be_visible()
    await game.do("library.import", {"encounter": [{"name": "Wache", "creatures": {"Ork": 1}, "hidden": False}]})
    ends = {"source_position": {"x": 2, "y": 2}, "target_position": {"x": 950, "y": 550}}
    await gm.page.locator("[data-name=Wache]").drag_to(gm.page.locator("#board"), **ends)
    await eventually(lambda: gm.eval(TOKENS), heroes | {"Ork 1": True, "Ork 2": True, "Ork 3": False})
    await gm.page.screenshot(path=tmp_path / "placed.png")


async def test_a_trap_is_one_link_and_the_gms_alone(game, tmp_path):
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await game.do("library.import", LIBRARY)
    gm, anna = game.gm, await game.join("anna")
    text = "<p>@Falle[Gew(Athletik-9): Sturz 4 m; Gift Nachtschatten]{Eine Grube} und @Schaden[2 Feuer]</p>"
    page = (await anna.show_journal(text)).locator("p", has_text="Eine Grube")
    await expect(page).to_have_text("Eine Grube und …")
    assert "Nachtschatten" not in await page.inner_html()
    await expect(page.get_by_role("button")).to_have_count(0)

    journal = await gm.show_journal(text)
    await journal.get_by_role("button", name="Eine Grube").click()
    await form(gm, "danger").get_by_label("Ikit").check()
    await submit(form(gm, "danger"))
    await expect(cards(anna).filter(has_text="Erwischt")).to_have_count(1)
    await eventually(lambda: game.lost(hero), [6, 0])
    await gm.control(hero.token)
    await journal.get_by_role("button", name="Schaden 2 Feuer").dblclick()
    await game.settle()
    assert await game.lost(hero) == [8, 0]
    await gm.page.screenshot(path=tmp_path / "trap.png")
    assert "Nachtschatten" not in json.dumps([game.world.documents(kind) for kind in ("ChatMessage", "User", "Actor")])
