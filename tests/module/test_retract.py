"""Taking a mistake back in Foundry's chat."""

from playwright.async_api import expect

from tests.module.game import IKIT, ORC, cards, send
from tests.module.trouble import begin_combat, expect_health, step

CUTTER = ORC | {"weapons": [{"name": "Axt", "skill": "Äxte", "damage": 2, "effects": {"bleeding": 3}}]}


async def take_hit(tab):
    await tab.page.locator(".am-prompt").get_by_role("button", name="Keine Abwehr").click()


async def test_a_wrong_bleeding_hit_from_two_rounds_ago_goes_in_two_clicks_or_to_another_target(game, tmp_path):
    gm, anna = game.gm, await game.join("anna")
    hero, friend = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Talula", IKIT, owners=["ben"])
    orc = await game.figure("Ork", CUTTER)
    await begin_combat(game, orc, hero, friend)
    await send(gm, "attack", {"attacker": orc.id, "target": hero.id, "weapon": "Axt"}, dice=[3, 9])
    await take_hit(anna)
    await expect_health(game, hero, 12, 9)
    await step(game, "nextTurn", "nextRound", "nextRound", "nextTurn")
    await expect_health(game, hero, 6, 9)
    await gm.sidebar("chat")

    def standing():
        script = "(id) => [fromUuidSync(id).statuses.size, game.combat.round, game.combat.turn, game.time.worldTime]"
        return anna.eval(script, hero.id)

    bleeds, *clocks = await standing()
    assert (bleeds, clocks[0]) == (1, 3)
    hit = cards(gm).filter(has_text="gegen Ikit").first
    await hit.get_by_role("button", name="Rückgängig").click()
    await expect(gm.page.locator(".am-retract-preview")).to_contain_text("Ikit: TP 6 → 14, nicht mehr Blutend")
    await gm.screenshot(tmp_path / "preview.png")
    await gm.page.get_by_role("button", name="Rückgängig machen").click()
    await expect_health(game, hero, 14, 9)
    await game.settle()
    assert await standing() == [0, *clocks]
    for tab in (gm, anna):
        struck = cards(tab).filter(has=tab.page.get_by_text("Zurückgenommen", exact=True))
        await expect(struck.locator(".am-card header")).to_have_css("text-decoration-line", "line-through")
        await expect(cards(tab).filter(has_text="Ausgang geändert")).to_have_count(2)
    await gm.screenshot(tmp_path / "struck.png")

    await hit.get_by_role("button", name="Wiederherstellen").click()
    await gm.page.locator(".am-form").get_by_role("button", name="Wiederherstellen").click()
    await expect_health(game, hero, 6, 9)
    await expect(anna.page.locator(".am-card-buttons .am-tag")).to_have_count(0)

    # Talula is not asked, and bleeds from the round of the hit on.
    await hit.get_by_role("button", name="Korrigieren").click()
    await gm.page.get_by_label("Anderes Ziel").select_option(label="Talula")
    await gm.page.get_by_label("Andere Höhe", exact=True).fill("4")
    await gm.page.get_by_label("Abwehr", exact=True).select_option(label="Keine")
    await expect(gm.page.locator(".am-retract-preview")).to_contain_text("Talula: TP 14 → 4")
    await gm.screenshot(tmp_path / "correct.png")
    await gm.page.locator(".am-form").get_by_role("button", name="Korrigieren").click()
    await expect_health(game, friend, 4, 9)
    await game.settle()
    await gm.screenshot(tmp_path / "corrected.png")
    assert await standing() == [0, *clocks]
    await expect(hit).to_contain_text("Korrigiert")
    await expect(cards(anna).filter(has_text="gegen Talula")).to_have_count(1)
    await expect(cards(anna).filter(has_text="gegen Talula")).to_contain_text("Treffer")
