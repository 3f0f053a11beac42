"""Where browsers can reach the service, they get keys of their own, and play goes on without the first GM."""

import json
import re

from playwright.async_api import expect

from tests.module.game import API, IKIT, ORC, cards, expect_state, send, waiting
from tests.module.trouble import CHECK, ONE_SUCCESS, begin_combat, expect_health, faces_on

OWN_KEY = "() => Object.values(game.settings.get('amyrith-bridge', 'credentials').value ?? {})[0]?.key"


async def test_players_roll_edit_and_see_results_alone_and_foundry_catches_up_once(game):
    anna, ben = await game.join("anna"), await game.join("ben")
    hero, rival = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Brenna", IKIT, owners=["ben"])
    lurker = await game.figure("Schleicher", ORC, hidden=True)
    keys = [await tab.wait_for(OWN_KEY) for tab in (anna, ben)]
    everything = game.world.received("anna") + game.world.received("ben") + json.dumps(game.world.backup())
    assert not any(key in everything for key in keys)
    listed = game.table.api("GET", "/keys")[1]["keys"]
    assert {(key["label"], key["user"]) for key in listed if key["role"] == "player"} == {
        ("Foundry: Anna", anna.user_id),
        ("Foundry: Ben", ben.user_id),
    }
    await game.do("table.configure", {"options": {"player_dice": True}})
    await begin_combat(game, hero)
    await game.gm.close()
    await anna.reload()
    await expect_state(anna, "online")

    await anna.chat(CHECK)
    results = anna.page.locator("#amyrith-bridge-results")
    await expect(results.locator(".am-card")).to_have_count(1)
    dice = await faces_on(results)
    await send(anna, "character.edit", {"id": hero.id, "patch": {"skills": {"Kochen": 2}}})
    await send(anna, "attack", {"attacker": hero.id, "target": rival.id, "weapon": "Schwert"}, dice=ONE_SUCCESS)
    await ben.page.locator(".am-prompt").get_by_role("button", name="Keine Abwehr").click()
    await ben.wait_for(f"(id) => {API}.view(id).tp.value === 8", rival.id)
    await expect(results.locator(".am-card", has_text="Schwert gegen Brenna")).to_have_count(1)
    await anna.reload()
    await expect(results.locator(".am-card")).to_have_count(3)
    turn = anna.page.locator("#amyrith-bridge-turn")
    for reached in ("Runde 1 · Schritt 10", "Runde 2 · Schritt 20"):
        await turn.get_by_role("button", name="Zug beenden").click()
        await expect(turn).to_contain_text(reached)
    assert await anna.eval(f"(id) => {API}.view(id)", lurker.id) is None
    assert await anna.eval(f"(id) => Object.keys({API}.view(id))", rival.id) == ["name", "statuses", "party"]
    await expect(waiting(anna)).to_have_count(0)
    await expect(cards(anna)).to_have_count(0)

    game.gm = await game.join("gm")
    # She is not in the combat, so the round's six seconds make her bleed.
    await expect_health(game, rival, 6, 9)
    await expect(results).to_have_count(0)
    await expect(cards(anna).filter(has_text="Athletik")).to_have_count(1)
    assert await faces_on(cards(anna).first) == dice
    await expect(cards(anna).filter(has_text="Schwert gegen Brenna")).to_have_count(1)
    await expect(cards(anna).filter(has_text="Schwert gegen Brenna")).to_contain_text("Treffer")
    posted = len(game.world.documents("ChatMessage"))
    await game.gm.reload()
    await expect_state(game.gm, "online")
    await game.settle()
    assert len(game.world.documents("ChatMessage")) == posted
    assert await game.gm.eval("() => [game.combat.round, game.time.worldTime]") == [2, 6]
    assert re.search(r"Kochen\W+2", (await game.gm.source(hero.id))["flags"]["amyrith-bridge"]["character"])


async def test_a_second_gm_gets_a_key_and_play_goes_on_when_the_first_leaves(game):
    orc = await game.figure("Ork", ORC)
    second = await game.join("gm2")
    await game.gm.close()
    game.gm = second
    await send(second, "damage", {"target": orc.id, "amount": 5})
    await expect_health(game, orc, 12, 12)


async def test_a_revoked_key_stays_revoked_until_the_gm_lets_its_user_in_again(game):
    anna = await game.join("anna")
    revoked = await anna.wait_for(OWN_KEY)
    game.table.api("DELETE", f"/keys/{revoked.split('_')[2]}")
    async with game.gm.page.expect_response(
        lambda response: response.request.method == "POST" and response.url.endswith("/codes")
    ) as asked:
        await anna.reload()
    assert ((await asked.value).status, await anna.eval(OWN_KEY)) == (403, revoked)

    (bar,) = game.table.api("GET", "/keys")[1]["barred"]
    game.table.api("DELETE", f"/barred/{bar['id']}")
    await anna.reload()
    await anna.wait_for(f"(old) => ({OWN_KEY})() !== old", revoked)
