"""Foundry's tracker follows the service: what is taken back, and what the console does."""

import pytest
from playwright.async_api import expect

from tests.console.club import Club, clock_of, press, submit, window
from tests.module.game import IKIT, ORC, cards, eventually, send, waiting
from tests.module.trouble import afflict, begin_combat, expect_health, outage, recovery, step

CUTTER = ORC | {"weapons": [{"name": "Axt", "skill": "Äxte", "damage": 2, "effects": {"bleeding": 3}}]}
TRACKER = "(combat) => Object.fromEntries(combat.turns.map(({ name, initiative }) => [name, initiative]))"
POSITION = "() => [game.combat.round, game.combat.combatant?.name, game.time.worldTime]"


def tracked(tab):
    """Each combatant's initiative."""
    return tab.eval(f"() => ({TRACKER})(game.combat)")


async def undo(game, card):
    """Press the card's button, and agree if it asks."""
    gm = game.gm
    await gm.sidebar("chat")
    await card.get_by_role("button", name="Rückgängig").click()
    confirm = gm.page.get_by_role("button", name="Rückgängig machen")
    await expect(confirm.or_(card.get_by_text("Zurückgenommen"))).to_be_visible()
    if await confirm.count():
        await confirm.click()
    await expect(card.get_by_text("Zurückgenommen")).to_be_visible()
    await game.settle()


async def last_card(game):
    await game.settle()
    return cards(game.gm).nth(await cards(game.gm).count() - 1)


async def test_a_start_a_latecomer_a_skull_and_a_round_are_taken_back_and_nobody_rolls_again(game):
    gm = game.gm
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    wolf = await game.figure("Wolf", ORC)
    await gm.create_combat([hero.token, orc.token])
    await step(game, "startCombat")
    rolled = await tracked(gm)
    assert None not in rolled.values()
    await undo(game, await last_card(game))
    await gm.reload()
    await gm.wait_for("() => game.modules.get('amyrith-bridge').api.status() === 'online'")
    await game.settle()
    assert (await gm.eval("() => game.combat.started"), (await game.snapshot())["clocks"]["combats"]) == (False, {})
    await step(game, "startCombat")
    assert await tracked(gm) == rolled
    assert [bool(event["result"].get("rolled")) for event in await game.events("combat.start")] == [True, False]

    await gm.eval("async (uuid) => void await fromUuidSync(uuid).toggleCombatant()", wolf.token.uuid)
    joined = await last_card(game)
    with_wolf = await tracked(gm)
    assert with_wolf["Wolf"]
    await undo(game, joined)
    assert await tracked(gm) == rolled
    await joined.get_by_role("button", name="Wiederherstellen").click()
    await eventually(lambda: tracked(gm), with_wolf)
    assert len(await game.events("combat.join")) == 1

    await gm.sidebar("combat")
    await gm.page.locator("#combat .combatant", has_text="Ork").locator('[data-action="toggleDefeated"]').first.click()
    await eventually(lambda: gm.statuses(orc.token), {"dead"})
    await undo(game, await last_card(game))
    assert await gm.eval("() => game.combat.turns.filter(({ isDefeated }) => isDefeated).length") == 0

    await afflict(game, hero, "bleeding", 2)
    await step(game, "nextRound")
    ended = await last_card(game)
    await expect(ended).to_contain_text("Runde 1")
    await step(game, "previousTurn")
    await expect(ended.locator(".am-card header")).to_have_css("text-decoration-line", "line-through")
    await expect_health(game, hero, 14, 9)
    assert await gm.eval("() => [game.combat.round, game.time.worldTime]") == [1, 0]
    assert (await tracked(gm), await gm.notifications()) == (with_wolf, [])


async def test_a_fight_from_the_console_gets_a_tracker_and_takes_its_fighters_out_of_another(game):
    gm = game.gm
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    wolf = await game.figure("Wolf", ORC)
    await begin_combat(game, hero, orc)
    await game.do(
        "combat.start", {"combat": "c", "characters": [hero.id, wolf.id], "initiative": {hero.id: 9, wolf.id: 4}}
    )
    await game.settle()
    assert await gm.eval(f"() => game.combats.map({TRACKER})") == [{"Ork": 19}, {"Ikit": 9, "Wolf": 4}]

    await gm.eval("async () => void await game.combats.contents[1].activate()")
    await step(game, "nextRound")
    assert (await game.snapshot())["clocks"]["combats"]["c"]["round"] == 2
    await step(game, "endCombat")
    assert "c" not in (await game.snapshot())["clocks"]["combats"]
    assert await gm.eval(f"() => game.combats.map({TRACKER})") == [{"Ork": 19}]


async def test_combatants_come_and_go_during_an_outage_and_with_their_tokens(linked):
    game, gm = linked, linked.gm
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    wolf, bear = await game.figure("Wolf", ORC), await game.figure("Bär", ORC)
    await begin_combat(game, hero, orc, bear)
    await outage(game)
    for figure in (wolf, orc):
        await gm.eval("async (uuid) => void await fromUuidSync(uuid).toggleCombatant()", figure.token.uuid)
    await gm.eval("async (uuid) => void await fromUuidSync(uuid).delete()", bear.token.uuid)
    await recovery(game)
    (combat,) = (await game.snapshot())["clocks"]["combats"].values()
    assert (combat["characters"], (await tracked(gm)).keys()) == ([hero.id, wolf.id], {"Ikit", "Wolf"})
    assert (await gm.notifications(), await waiting(gm).count()) == ([], 0)


@pytest.fixture
async def club(browser, linked):
    club = Club(browser, linked.service)
    club.table = linked.table
    yield club
    await club.close()
    assert club.errors == []


@pytest.mark.foundry(13, 14)
async def test_a_whole_fight_from_foundry_and_the_console_with_a_retraction_and_an_outage(linked, club, tmp_path):
    game, gm, anna = linked, linked.gm, await linked.join("anna")
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", CUTTER)
    bystander = await game.figure("Eovic", IKIT, owners=["ben"])
    await afflict(game, bystander, "bleeding", 4)
    desk = await club.join(url=game.link.url)
    bar = {tab: tab.page.locator("#amyrith-bridge-turn") for tab in (gm, anna)}

    async def stands_at(round, step, name):
        for shown in (*bar.values(), desk):
            await expect(shown.locator(".am-turn-who")).to_contain_text(f"Runde {round} · Schritt {step}{name}")
        await game.settle()
        seconds = 6 * (round - 1)
        assert (await anna.eval(POSITION), (await game.snapshot())["clocks"]["time"]) == (
            [round, name, seconds],
            seconds,
        )
        await expect_health(game, bystander, 14 - 4 * (round - 1), 9)

    await gm.create_combat([hero.token, orc.token], [9, 12])
    await step(game, "startCombat")
    await stands_at(1, 12, "Ork")
    await send(gm, "attack", {"attacker": orc.id, "target": hero.id, "weapon": "Axt"}, dice=[3, 9])
    await anna.page.locator(".am-prompt").get_by_role("button", name="Keine Abwehr").click()
    await expect_health(game, hero, 12, 9)
    await press(desk, "Weiter")
    await stands_at(1, 9, "Ikit")
    await press(bar[anna], "Zug beenden")
    await stands_at(1, 6, "Ork")
    await gm.tracker("nextTurn")
    await stands_at(1, 5, "Ikit")
    await press(desk, "Runde beenden")
    await stands_at(2, 12, "Ork")
    await expect_health(game, hero, 9, 9)

    # The round's end is taken back in Foundry, and comes once more from the console.
    await undo(game, await last_card(game))
    await stands_at(1, 5, "Ikit")
    await expect_health(game, hero, 12, 9)
    await press(desk, "Nächste Runde")
    await stands_at(2, 12, "Ork")

    # The hit is taken back in the console, and the fight stays where it is.
    await press(desk.locator(".pane-log .entry", has_text="gegen Ikit"), "Rückgängig")
    await submit(desk)
    await expect_health(game, hero, 14, 9)
    await stands_at(2, 12, "Ork")
    await expect(cards(anna).filter(has_text="gegen Ikit").first).to_contain_text("Zurückgenommen")

    await outage(game)
    await gm.type_into_bar(orc.token, 1, "-3")
    for action in ("nextTurn", "nextRound"):
        await gm.tracker(action)
    assert ["brauchen den Dienst" in text for _, text in await gm.notifications()] == [True, True]
    for shown in (*bar.values(), desk.locator(".am-turn-bar")):
        await expect(shown).to_contain_text("Züge und Runden brauchen den Dienst")
    await expect(waiting(gm)).to_have_count(1)
    await gm.screenshot(tmp_path / "outage-foundry.png")
    await desk.screenshot(path=tmp_path / "outage-console.png")
    await recovery(game)
    await desk.evaluate("dispatchEvent(new Event('online'))")
    await stands_at(2, 12, "Ork")
    assert await game.lost(orc) == [3, 0]

    await gm.tracker("nextRound")
    await stands_at(3, 12, "Ork")
    await expect(clock_of(desk)).to_have_text("Tag 1, 00:00:12")
    await press(desk, "Teilnehmer")
    await window(desk).get_by_role("checkbox", name="Eovic").check()
    await submit(desk)
    await gm.wait_for("() => game.combat.turns.length === 3")
    await press(desk, "Kampf beenden")
    await submit(desk)
    await gm.wait_for("() => game.combats.size === 0")
    await game.settle()
    assert (await game.snapshot())["clocks"] == {"time": 12, "combats": {}}
    await expect(waiting(gm)).to_have_count(0)
