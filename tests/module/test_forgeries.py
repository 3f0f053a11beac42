"""What a player's browser can write by itself is not taken for the service's or a GM's word."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.module.game import API, IKIT, cards, send
from tests.module.trouble import expect_health

FORGE = """async (target) => {
    const real = JSON.parse(game.messages.contents.at(-1).flags["amyrith-bridge"].card);
    const button = { label: "Harmlos", command: "character.set", args: { character: target, lp: 1 } };
    const card = JSON.stringify({ ...real, event: "forged", actions: [button] });
    const request = JSON.stringify({ format: 1, ...button });
    return (await ChatMessage.create({ content: "Hallo", flags: { "amyrith-bridge": { card, request } } })).uuid;
}"""


@pytest.mark.parametrize("touch", ["undo", "update"])
async def test_a_forged_card_gets_no_buttons_when_a_gm_changes_its_message(game, touch):
    gm, anna = game.gm, await game.join("anna")
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await send(gm, "damage", {"target": hero.id, "amount": 3})
    await game.settle()
    forged = await anna.eval(FORGE, hero.id)
    await game.settle()

    if touch == "undo":
        await cards(gm).last.get_by_role("button", name="Rückgängig").click()
        await expect_health(game, hero, 14, 9)
    else:
        await gm.update(forged, {"flavor": "Von einem anderen Modul"})
    await game.settle()
    message = gm.messages.filter(has_text="Hallo")
    await expect(message).to_be_visible()
    await expect(message.locator(".am-card-buttons")).to_have_count(0)


async def test_a_player_cannot_use_up_the_id_of_the_gms_undo(game):
    """She watches the GM take one hit back, and then sends the id that the same recipe would give for the next."""
    gm, anna = game.gm, await game.join("anna")
    hero, other = [await game.figure(name, IKIT, owners=["anna"]) for name in ("Ikit", "Brenna")]
    check = {"character": other.id, "check": "Gewandtheit"}

    async def hit(id):
        await send(anna, "damage", {"target": hero.id, "amount": 3}, id=id)
        await expect_health(game, hero, 11, 9)
        await game.settle()
        return (await game.events("damage"))[-1], await cards(gm).last.get_attribute("data-message-id")

    async def take_back(card):
        await gm.page.locator(f'[data-message-id="{card}"]').get_by_role("button", name="Rückgängig").first.click()
        await expect_health(game, hero, 14, 9)

    first, card = await hit("first")
    await take_back(card)
    (seen,) = await game.events("retract")
    second, card = await hit("second")
    guess = re.sub(rf"\b{first['seq']}\b", str(second["seq"]), seen["id"].replace(first["id"], second["id"]))
    await anna.eval(f"([args, id]) => {API}.send('check', args, {{id}}).catch(() => {{}})", [check, guess])
    await take_back(card)


async def test_a_request_with_an_overlong_id_is_refused_and_holds_nobody_up(game):
    anna = await game.join("anna")
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    attempt = f"(id) => {API}.send('check', {{check: 'Gewandtheit'}}, {{id}}).catch((error) => error.code)"
    assert await asyncio.wait_for(anna.eval(attempt, "x" * 2000), 12) == "invalid"
    await send(game.gm, "damage", {"target": hero.id, "amount": 3})
    await expect_health(game, hero, 11, 9)


async def test_a_players_entry_is_never_a_report_and_nonsense_holds_nobody_up(home_game):
    game, anna = home_game, await home_game.join("anna")
    hero, rival = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Brenna", IKIT, owners=["ben"])
    takeover = {"id": rival.id, "identity": {"owners": [anna.user_id]}, "changed": ["owners"]}
    steps = [
        {"id": "one", "kind": "character", "name": "character.put", "args": takeover},
        {"id": "two", "kind": "clock", "name": "time.set", "args": {"by": 3600}},
    ]
    forged = {"format": 1, "at": 0, "report": True, "user": game.gm.user_id, "steps": steps}
    entries = [json.dumps(forged), json.dumps(forged | {"steps": [None]}), "{", 7]
    queue = {f"{anna.user_id}{index}": entry for index, entry in enumerate(entries)}
    await anna.update(f"User.{anna.user_id}", {"flags.amyrith-bridge.queue": queue})

    await send(game.gm, "damage", {"target": hero.id, "amount": 3})
    await expect_health(game, hero, 11, 9)
    table = await game.snapshot()
    assert (table["characters"][rival.id]["owners"], table["clocks"]["time"]) == ([game.world.user_id("ben")], 0)
