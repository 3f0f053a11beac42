"""What happens at the table while the service is away reaches it whole, and in that order."""

import json
import re

from playwright.async_api import expect

from tests.foundry.world import GENERIC_SYSTEM
from tests.module.game import API, IKIT, ORC, cards, expect_state, field, open_action, send, waiting
from tests.module.trouble import CHECK, afflict, begin_combat, expect_health, outage, recovery

HOUR = 3600


async def ask(tab, command, args, **options):
    """Without waiting for the answer."""
    await tab.eval(f"(call) => void {API}.send(...call).catch(() => {{}})", [command, args, options])
    await tab.world.settle()


async def test_a_heal_before_three_rounds_and_hiding_before_a_roll_keep_their_order(start_linked):
    game = await start_linked(system=GENERIC_SYSTEM, round_time=6)
    gm, anna = game.gm, await game.join("anna")
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Schleicher", ORC)
    await send(gm, "character.set", {"character": hero.id, "tp": 0, "lp": 6})
    await afflict(game, hero, "bleeding", 4)
    await begin_combat(game, hero)
    await outage(game)

    await ask(anna, "heal", {"target": hero.id, "amount": 17})
    for _ in range(4):
        await gm.eval("async () => void await game.combat.nextRound()")
    await expect(waiting(gm)).to_have_count(5)
    await waiting(gm).last.get_by_role("button", name="Abbrechen").click()
    await gm.wait_for("() => game.combat.round === 4 && game.time.worldTime === 18")
    await gm.update(orc.token.uuid, {"hidden": True})
    await gm.control(orc.token)
    await gm.chat("/w12 Gewandtheit")
    rows = ["Heil.*Ikit.*von Anna", *["Nächste Runde"] * 3, "Schleicher verbergen", "Probe"]
    await expect(waiting(gm)).to_have_text([re.compile(row) for row in rows], ignore_case=True)
    await expect(waiting(anna)).to_have_count(1)
    await anna.close()

    await recovery(game)
    log = (await game.do("log"))["result"]["events"]
    names = [event["name"] for event in log if event["name"] in ("heal", "combat.round", "check")]
    assert names[-5:] == ["heal", "combat.round", "combat.round", "combat.round", "check"]
    assert not {"dead", "dying"} & await gm.statuses(hero.token)
    anna = await game.join("anna")
    await expect(cards(gm).last).to_contain_text("Gewandtheit")
    assert "Schleicher" not in "".join(await anna.chat_texts())


async def test_time_and_a_rest_add_up_and_a_cancelled_or_refused_clock_goes_back(start_linked):
    game = await start_linked(system=GENERIC_SYSTEM)
    gm = game.gm
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await begin_combat(game, hero)
    await outage(game)
    await gm.advance_time(3 * HOUR)
    await ask(gm, "rest", {"characters": [hero.id], "hours": 8})
    await gm.advance_time(100 * HOUR)
    await gm.eval("async () => void await game.combat.update({ round: 5000 })")
    await gm.advance_time(HOUR)
    await ask(gm, "damage", {"target": hero.id, "amount": 2})
    await waiting(gm).filter(has_text=re.compile(r"\+ 4\s")).get_by_role("button", name="Abbrechen").click()
    await gm.wait_for("(time) => game.time.worldTime === time", 4 * HOUR)

    await recovery(game)
    await expect_health(game, hero, 12, 9)
    assert await gm.eval("() => [game.time.worldTime, game.combat.round]") == [12 * HOUR, 1]
    assert (await game.snapshot())["clocks"]["time"] == 12 * HOUR
    await expect(waiting(gm)).to_have_text([re.compile("Nicht ausgeführt: Nächste Runde.*1.?000")])
    await waiting(gm).get_by_role("button", name="Verstanden").click()
    await expect(waiting(gm)).to_have_count(0)


async def test_damage_on_three_tokens_and_each_edit_of_a_sheet_outlive_a_closed_tab(linked):
    game, gm = linked, linked.gm
    hero, first = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    orcs = [first, await game.place(first.base), await game.place(first.base)]
    await afflict(game, hero, "bleeding", 2)
    await outage(game)

    await gm.target(*(orc.token for orc in orcs))
    dialog = await open_action(gm, "damage")
    await field(dialog, "amount").fill("5")
    await dialog.locator("[type=submit]").click()
    await expect(waiting(gm)).to_have_count(1)
    await gm.reload()
    sheet = await gm.open_sheet(hero.id)
    for text in ("5", "3", "+4"):
        await sheet.get_by_label("TP", exact=True).fill(text)
        await sheet.get_by_label("TP", exact=True).press("Enter")
    await sheet.locator(".am-status", has_text="Blutend").get_by_text("×").click()
    await expect(waiting(gm)).to_have_count(5)
    await game.world.settle()
    await gm.close()

    game.gm = await game.world.join("gm")
    await recovery(game)
    assert [await game.lost(orc) for orc in orcs] == [[3, 0]] * 3
    await expect_health(game, hero, 7, 9)
    assert await game.gm.statuses(hero.token) == set()


async def test_a_secret_waits_in_its_senders_browser_and_keeps_its_place(linked):
    game, gm, anna = linked, linked.gm, await linked.join("anna")
    second = await game.join("gm2")
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await outage(game)
    await ask(second, "addiction.set", {"character": hero.id, "physical": 37})
    await anna.chat(CHECK)
    await expect(waiting(gm)).to_have_count(2)
    await second.reload()
    assert not re.search(r"physical\W+37", game.world.received("anna") + json.dumps(game.world.documents("User")))

    # Anna's browser is the first to be back.
    await game.link.come_back(anna)
    await expect_state(anna, "online")
    await recovery(game)
    assert [event["name"] for event in (await game.do("log"))["result"]["events"]][-2:] == ["addiction.set", "check"]
    assert (await game.view(hero.id))["secret"]["addiction"]["physical"]["points"] == 37


async def test_without_a_gm_a_players_edit_outlives_their_tab_and_a_refusal_waits_for_them(home_game):
    game, anna = home_game, await home_game.join("anna")
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    await game.gm.close()
    await expect_state(anna, "no_gm")
    await ask(anna, "damage", {"target": orc.id, "amount": 1})
    sheet = await anna.open_sheet(hero.id)
    await sheet.get_by_role("button", name="Bearbeiten").first.click()
    editor = anna.page.locator(".am-editor")
    await field(editor, "level").fill("4")
    await editor.get_by_role("button", name="Speichern").click()
    await expect(waiting(anna)).to_have_count(2)
    await game.world.settle()
    await anna.close()

    game.gm = await game.join("gm")
    await game.settle()
    assert (await game.view(hero.id))["sheet"]["level"] == 4
    await expect(waiting(await game.join("anna"))).to_have_text([re.compile("Nicht ausgeführt: Schaden")])


async def test_what_the_first_release_left_waiting_moves_into_the_queue(game):
    gm, hero = game.gm, await game.figure("Ikit", IKIT, owners=["anna"])
    await afflict(game, hero, "bleeding", 4)
    era = await gm.eval("() => game.settings.get('amyrith-bridge', 'ledger').value.era")
    world, sheet = (
        await gm.eval("() => game.world.id"),
        (await game.view(hero.id))["sheet"] | {"skills": {"Schwerter": 4}},
    )
    requests = [
        {"id": "a", "name": "damage", "args": {"target": hero.id, "amount": 1}},
        {"id": "b", "kind": "sheet", "name": "character.put", "args": {"id": hero.id, "sheet": sheet}},
    ]
    outbox = {"format": 1, "entries": [{"request": one, "since": 0, "era": era, "handed": False} for one in requests]}
    combat = {"era": era, "round": 2, "rosters": {"1": [hero.id], "2": [hero.id]}, "began": 0, "ended": 0}
    await gm.eval(
        "([session, local]) => void (Object.assign(sessionStorage, session), Object.assign(localStorage, local))",
        [
            {f"amyrith-bridge.outbox.{world}.{gm.user_id}": json.dumps(outbox)},
            {"amyrith-bridge.trails": json.dumps({"format": 1, "value": {world: {"Combat.gone": combat}}})},
        ],
    )
    for _ in range(2):
        await gm.reload()
        await expect_state(gm, "online")
        await expect_health(game, hero, 14 - 1 - 4, 9)
    assert ((await game.view(hero.id))["sheet"], (await game.snapshot())["clocks"]["combats"]) == (sheet, {})
