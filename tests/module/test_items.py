"""The library in Foundry's own ways: Items in the sidebar, drops, compendiums, and creatures on the map."""

import json

import pytest
from playwright.async_api import expect

from tests.module.game import IKIT, close_window, eventually, field
from tests.spreadsheets.samples import FILES

AXE = {"name": "Beil", "skill": "Äxte", "damage": 5, "notes": "Schartig <b>und</b> alt"}
CURSED = {"name": "Seelenfresser", "skill": "Schwerter", "damage": 9, "secret": True}
ROPE = {"name": "Seil"}
BANDIT = {
    "name": "Strauchdieb",
    "attributes": {"aus": 3, "koer": 3},
    "weapons": [{"name": "Keule", "skill": "Äxte", "damage": 3}],
}


async def stock(game):
    poison = {"name": "Nachtschatten", "toxicity": 3, "hours": 1}
    await game.do("library.import", {"weapon": [AXE, CURSED], "item": [ROPE], "poison": [poison], "creature": [BANDIT]})
    await expect_items(game, "Beil", "Seil")


async def expect_items(game, *names):
    async def stored():
        return sorted(item["name"] for item in game.world.documents("Item"))

    await eventually(stored, sorted(names))
    await game.settle()


async def listed(game, category):
    return {
        entry["name"]: entry for entry in (await game.do("library.list", {"category": category}))["result"]["entries"]
    }


async def expect_carried(game, figure, kind, *names):
    async def carried():
        return [thing["name"] for thing in (await game.view(figure.id))["sheet"].get(kind, [])]

    await eventually(carried, list(names))
    await game.settle()


async def sheet_at(tab, figure, left):
    sheet = await tab.open_sheet(figure.id)
    await tab.eval("([id, left]) => void fromUuidSync(id).sheet.setPosition({ left, width: 500 })", [figure.id, left])
    return sheet


async def test_items_follow_the_library_and_edits_to_them_go_through_the_service(home_game):
    game = home_game
    gm, anna = game.gm, await game.join("anna")
    await anna.sidebar("items")
    await anna.page.locator("#items").get_by_role("button", name="Bibliothek").click()
    await expect(anna.windows).to_contain_text("noch nichts")
    await stock(game)
    await expect(anna.windows.locator(".am-library-entry strong")).to_have_text(["Beil", "Seil"])
    await close_window(anna.windows)
    await expect(anna.page.locator("#items .folder-header")).to_have_text(["Gegenstände", "Waffen"])
    await (await anna.entry("items", "Beil")).get_by_text("Beil").click()
    await expect(anna.windows).to_contain_text(AXE["notes"])
    await expect(anna.windows.locator("input")).to_have_count(0)

    await (await gm.entry("items", "Beil")).get_by_text("Beil").click()
    await field(gm.windows, "damage").fill("7")
    await gm.windows.get_by_role("button", name="Speichern").click()
    await expect(gm.windows).to_have_count(0)
    assert (await listed(game, "weapon"))["Beil"]["damage"] == 7
    await expect(anna.windows).to_contain_text("7")

    await gm.page.locator('#items [data-action="createEntry"]').click()
    await gm.page.locator("dialog [name=name]").fill("Fackel")
    await gm.page.keyboard.press("Enter")
    await gm.windows.get_by_role("button", name="Gegenstand", exact=True).click()
    await gm.windows.get_by_role("button", name="Speichern").click()
    await expect_items(game, "Beil", "Fackel", "Seil")

    await gm.eval("async () => void await game.items.getName('Seil').delete()")
    await expect_items(game, "Beil", "Fackel")
    assert list(await listed(game, "item")) == ["Fackel"]
    # What no hook can stop is put right afterwards.
    await gm.eval("async () => void await game.items.getName('Fackel').delete({ noHook: true })")
    await gm.eval("async () => void await game.items.getName('Beil').update({ name: 'Hackebeil' })")
    await expect_items(game, "Beil", "Fackel")

    await game.do("library.put", {"category": "weapon", "entries": [AXE | {"secret": True}]})
    await expect_items(game, "Fackel")
    await expect(anna.windows).to_have_count(0)
    everything = game.world.received("anna") + json.dumps(game.world.backup(), ensure_ascii=False)
    assert [name for name in ("Seelenfresser", "Nachtschatten", "Strauchdieb") if name in everything] == []


@pytest.mark.foundry(13, 14)
async def test_an_item_is_dragged_onto_a_sheet_to_another_and_back_into_the_library(game):
    gm, anna = game.gm, await game.join("anna")
    await stock(game)
    hero, mule = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Esel", owners=["anna"])
    first, second = await sheet_at(anna, hero, 20), await sheet_at(anna, mule, 560)
    await (await anna.entry("items", "Beil")).drag_to(first)
    await expect_carried(game, hero, "weapons", "Schwert", "Beil")
    await (await anna.entry("items", "Seil")).drag_to(first.locator(".window-title"))
    await expect_carried(game, hero, "items", "Seil")
    assert (await gm.source(hero.id))["items"] == []

    await first.get_by_role("tab", name="Kampf").click()
    await first.locator("tr[draggable]", has_text="Beil").drag_to(second, source_position={"x": 2, "y": 2})
    await expect_carried(game, mule, "weapons", "Beil")
    await expect_carried(game, hero, "weapons", "Schwert")

    sheet = await sheet_at(gm, hero, 20)
    await sheet.get_by_role("tab", name="Kampf").click()
    await gm.sidebar("items")
    sword = sheet.locator("tr[draggable]", has_text="Schwert")
    await sword.drag_to(gm.page.locator("#items"), source_position={"x": 2, "y": 2})
    await expect_items(game, "Beil", "Schwert", "Seil")
    await game.do("library.put", {"category": "weapon", "entries": [AXE | {"name": "Schwert"}]})
    await sword.drag_to(gm.page.locator("#items"), source_position={"x": 2, "y": 2})
    await gm.page.locator("dialog", has_text="Schwert").locator('[data-action="yes"]').click()
    await game.settle()
    assert (await listed(game, "weapon"))["Schwert"]["damage"] == "Kör+3"


async def test_a_compendium_takes_items_to_another_world_and_replaces_nothing_unasked(start_game):
    home = await start_game(documents={"world.beute": []})
    await stock(home)
    pack = await home.gm.open_pack("world.beute")
    for name in ("Beil", "Seil"):
        await (await home.gm.entry("items", name)).drag_to(pack)
        await expect(pack).to_contain_text(name)

    game = await start_game(documents={"world.beute": home.world.documents("world.beute")})
    gm = game.gm
    hero = await game.figure("Ikit", linked=True)
    sheet, pack = await sheet_at(gm, hero, 500), await gm.open_pack("world.beute")
    axe, rope = (pack.locator(".entry", has_text=name) for name in ("Beil", "Seil"))
    await axe.drag_to(sheet)
    await expect_carried(game, hero, "weapons", "Beil")
    assert await listed(game, "weapon") == {}
    await close_window(sheet)

    await gm.sidebar("items")
    await rope.drag_to(gm.page.locator("#items"))
    await expect_items(game, "Seil")
    await game.do("library.put", {"category": "weapon", "entries": [AXE | {"damage": 2}]})
    for answer, damage in (("no", 2), ("yes", 5)):
        await axe.drag_to(gm.page.locator("#items"))
        await gm.page.locator("dialog", has_text="Beil").locator(f'[data-action="{answer}"]').click()
        await game.settle()
        assert (await listed(game, "weapon"))["Beil"]["damage"] == damage
    await expect_items(game, "Beil", "Seil")


async def test_a_new_table_gets_its_library_back_from_the_items(game):
    await stock(game)
    game.table = game.service.create_table()
    await game.pair(game.gm)

    async def names():
        return [*await listed(game, "weapon"), *await listed(game, "item")]

    await eventually(names, ["Beil", "Seil"])
    await expect_items(game, "Beil", "Seil")
    await game.do("library.remove", {"category": "item", "name": "Seil"})
    await expect_items(game, "Beil")


async def test_four_files_become_five_armed_and_numbered_bandits_in_five_clicks(game):
    gm, page = game.gm, game.gm.page
    await gm.eval("() => { globalThis.clicks = 0; addEventListener('pointerdown', () => clicks++, true); }")
    await page.locator('[data-tool="amyrith-bridge-library"]').click()
    await page.get_by_role("button", name="Importieren").click()
    async with page.expect_file_chooser() as choosing:
        await page.get_by_role("button", name="Dateien wählen").click()
    files = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in FILES.items()]
    await (await choosing.value).set_files(files)
    await page.get_by_role("button", name="Übernehmen").click()
    row = page.locator('#amyrith-bridge-library [data-name="Strauchdieb"]')
    await row.locator("input").click()
    await page.keyboard.type("5\n")
    await expect(page.locator("#board .token")).to_have_count(5)
    assert await gm.eval("() => clicks") == 5

    await row.drag_to(gm.page.locator("#board"), source_position={"x": 2, "y": 2}, target_position={"x": 950, "y": 650})
    await expect(gm.page.locator("#board .token")).to_have_count(6)
    await game.settle()

    [actor], tokens = game.world.documents("Actor"), game.world.documents("Scene")[0]["tokens"]
    assert [token["name"] for token in tokens] == [f"Strauchdieb {number}" for number in range(1, 7)]
    assert len({(token["x"], token["y"]) for token in tokens}) == 6
    assert (tokens[-1]["x"], tokens[-1]["y"]) == (900, 600)
    assert {(token["actorId"], token["actorLink"]) for token in tokens} == {(actor["_id"], False)}

    # Each is what the service itself makes of the entry.
    await game.do("character.spawn", {"creature": "Strauchdieb", "ids": ["model"]})
    characters = (await game.snapshot())["characters"]
    placed = [view for id, view in characters.items() if id.startswith("Scene.")]
    assert [(view["sheet"], view["tp"]) for view in placed] == [
        (characters["model"]["sheet"], characters["model"]["tp"])
    ] * 6
    assert [weapon["name"] for weapon in placed[0]["sheet"]["weapons"]] == ["Säbel", "Schleuder"]

    # Those would be characters without an actor.
    await page.locator("#amyrith-bridge-dock").get_by_role("button", name="Aktionen").click()
    await expect(page.locator('button[data-command="library.save"]')).to_have_count(1)
    await expect(page.locator('[data-command="character.spawn"], [data-command="character.duplicate"]')).to_have_count(
        0
    )


async def test_a_world_from_a_backup_brings_no_removed_entry_back(game):
    await stock(game)
    await game.settle()
    backup = game.world.backup()
    await game.do("library.remove", {"category": "item", "name": "Seil"})
    await expect_items(game, "Beil")
    await game.settle()
    await game.world.restore(backup)
    game.gm = await game.join("gm")
    await expect_items(game, "Beil")
    assert (await game.do("library.list", {"category": "item"}))["result"]["entries"] == []
