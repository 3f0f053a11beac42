"""The module beside what other systems, and Foundry's own interface, do."""

import pytest
from playwright.async_api import expect

from tests.foundry.world import GENERIC_SYSTEM
from tests.module.game import IKIT, ORC, cards, expect_state
from tests.module.trouble import afflict, begin_combat, step

DECORATE_HEADERS = """() => void Hooks.on("renderChatMessageHTML", (_message, element) => {
    element.querySelector(".message-metadata").append("…");
    element.hidden = false;
})"""
DETACH = """(element) => {
    const detached = window.open();
    Hooks.callAll("openDetachedWindow", "journal", detached);
    detached.document.body.innerHTML = element.querySelector(".window-content").innerHTML;
}"""
KNOCK_DOWN = """async (uuid) => {
    await fromUuidSync(uuid).createEmbeddedDocuments("ActiveEffect", [{ name: "Prone", statuses: ["prone"] }]);
}"""
OPEN_A_NAMESAKE = """async (uuid) => {
    const actor = fromUuidSync(uuid);
    class CharacterSheet extends actor.sheet.constructor {}
    await new CharacterSheet({ document: actor }).render({ force: true });
}"""


async def test_a_system_may_decorate_the_players_variant_of_a_card_and_the_gm_still_sees_one(game):
    gm, anna = game.gm, await game.join("anna")
    hero, lurker = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC, hidden=True)
    for figure in (hero, lurker):
        await afflict(game, figure, "bleeding", 2)
    await begin_combat(game, hero, lurker)
    await gm.sidebar("chat")
    before = await gm.messages.count(), await gm.messages.filter(visible=True).count(), await cards(anna).count()

    await gm.eval(DECORATE_HEADERS)
    await step(game, "nextRound")
    await gm.sidebar("chat")
    await expect(gm.messages).to_have_count(before[0] + 2)
    await expect(gm.messages.filter(visible=True)).to_have_count(before[1] + 1)
    await expect(cards(anna)).to_have_count(before[2] + 1)


async def test_trouble_is_not_dimmed_with_the_list_of_players(start_game):
    # A ruleset without a strip, which is never dimmed.
    game = await start_game("threshold", origin="lan")
    anna = await game.join("anna")
    players = anna.page.locator("#players")
    await expect(players).not_to_have_css("opacity", "1")
    await game.gm.close()
    await expect_state(anna, "no_gm")
    await expect(players).to_have_css("opacity", "1")


@pytest.mark.foundry(14)
async def test_a_link_rolls_from_a_journal_in_a_window_of_its_own(game):
    gm = game.gm
    await gm.control((await game.figure("Ikit", IKIT)).token)
    journal = await gm.show_journal("<p>@Probe[Gewandtheit(Athletik)]</p>")
    async with gm.page.expect_popup() as opening:
        await journal.evaluate(DETACH)
    link = (await opening.value).locator(".amyrith-bridge-link").first
    await link.click()
    await expect(cards(gm)).to_have_count(1)
    await link.press("Enter")
    await expect(cards(gm)).to_have_count(2)


@pytest.mark.foundry(13, 14)
async def test_the_sheet_opens_beside_a_systems_sheet_of_the_same_class_name(start_game):
    gm = (await start_game(system=GENERIC_SYSTEM)).gm
    actor = await gm.create_actor("Ikit")
    token = await gm.place_token(actor, linked=True)
    await (await gm.open_hud(token)).get_by_role("button", name="Bogen (Amyrith Bridge)").click()
    await expect(gm.page.get_by_role("button", name="Bogen anlegen")).to_be_visible()
    await gm.eval(OPEN_A_NAMESAKE, actor)
    assert await gm.eval("(uuid) => Object.keys(fromUuidSync(uuid).apps).length", actor) == 2


async def test_a_system_that_applies_a_status_again_does_not_end_it(start_game):
    game = await start_game(system=GENERIC_SYSTEM)
    hero = await game.figure("Ikit", IKIT, linked=True)
    for _ in range(2):
        await game.gm.eval(KNOCK_DOWN, hero.id)
        await game.settle()
        assert list((await game.view(hero.id))["statuses"]) == ["prone"]
        assert await game.gm.eval("(uuid) => fromUuidSync(uuid).effects.size", hero.id) == 1
