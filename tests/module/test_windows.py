"""A window that the service describes, in Foundry."""

import pytest
from playwright.async_api import expect

from tests.module.game import IKIT, field, form, submit


@pytest.mark.parametrize("launch", [{}, {"origin": "lan"}], ids=["own key", "through the GM"])
async def test_a_player_follows_the_party_and_hands_over_money(start_game, launch, tmp_path):
    game = await start_game(**launch)
    anna = await game.join("anna", theme="light")
    await game.figure("Ikit", IKIT | {"money": 34}, owners=["anna"])
    brenna = await game.figure("Brenna", IKIT | {"money": 77}, owners=["ben"])
    for tab in (game.gm, anna, anna):
        await tab.page.get_by_role("button", name="Gruppenübersicht").click()
    await expect(anna.page.locator(".am-window", has_text="Brenna")).to_have_count(1)
    hers, the_gms = (tab.page.locator(".am-window tr", has_text="Brenna") for tab in (anna, game.gm))
    await expect(hers).to_contain_text("Unverletzt")

    await game.do("character.set", {"character": brenna.id, "tp": 1})
    await expect(hers).to_contain_text("Angeschlagen")
    await hers.get_by_role("button", name="Geld geben").click()
    await field(form(anna, "money.give"), "amount").fill("10")
    await submit(form(anna, "money.give"))
    await expect(the_gms).to_contain_text("87")
    await expect(anna.page.locator(".am-window tr", has_text="Ikit")).to_contain_text("24")
    await expect(hers).not_to_contain_text("87")
    await anna.screenshot(tmp_path / "player.png")
    await game.gm.screenshot(tmp_path / "gm.png")
