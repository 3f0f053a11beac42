"""Swashbuckler's forms for ships, and for ending a fight."""

from playwright.async_api import expect

from tests.console.club import choose, newest, pick, press, submit, window

SHIPS = ["Krähe (Beispiel)", "Sturmschwalbe (Beispiel)"]


async def open_action(page, name):
    await press(page.locator("nav"), "Aktionen")
    await press(page.locator(".am-toolbox"), name)


def select(page, path):
    return window(page).locator(f'[data-path="{path}"] select')


async def test_ships_are_offered_and_remembered_and_a_mark_keeps_no_fight_running(club):
    await club.found("swashbuckler", fight=True)
    gm = await club.join()
    await press(gm, "Hauptmann Rocard (Beispiel) als Ziel")
    await open_action(gm, "Breitseiten")
    await expect(select(gm, "a.ship").locator("option:not([value=''])")).to_have_text(SHIPS)
    await expect(select(gm, "a.captain")).not_to_contain_text("Krähe")
    chosen = {"a.ship": "Sturmschwalbe", "a.captain": "Isabeau", "b.ship": "Krähe"}
    for path, name in chosen.items():
        await choose(select(gm, path), name)
    await submit(gm)

    await pick(gm, "Krähe")
    await open_action(gm, "Breitseiten")
    for path, name in chosen.items():
        await expect(select(gm, path).locator("option:checked")).to_contain_text(name)
    await submit(gm)
    assert len(await club.events("ship.fire")) == 2

    await club.do("character.set", character="example-hero", pool=1)
    await open_action(gm, "Kampf beenden")
    await submit(gm)
    await expect(newest(gm)).to_contain_text("Der Kampf ist vorbei")
    assert not (await club.do("state")).clocks.combats
