"""A fight on a map: distances, drags, areas and floating numbers."""

import os

import pytest
from playwright.async_api import expect

from tests.module.game import API, IKIT, ORC, cards, close_window, eventually, form, send, submit
from tests.module.test_turns import CREATURE, HEROES, MOST_ACTIONS, STURDY, Hand, bar, position

SQUARES = {"type": 1, "distance": 1.5, "units": "m"}
BOW = {"name": "Bogen", "skill": "Schwerter", "damage": 3, "ranged": True}
BLAST = {"name": "Feuerball", "skills": ["Schwerter"], "attribute": "gew", "damage": 4, "range": 9, "radius": 2.5}
# Nine dice of which any but a 12 succeeds.
MAGE = IKIT | {"attributes": IKIT["attributes"] | {"gew": 9}, "skills": {"Schwerter": 9}, "spells": [BLAST]}
OWNERS, EVERYONE = 40, 50


def offer(tab, name):
    return bar(tab).locator(".am-turn-offers > button", has_text=name)


def drag_offer(tab):
    return bar(tab).locator(".am-drag")


def distance(within):
    return within.locator(".am-distance")


async def start_fight(game, figures):
    """The first one begins."""
    await game.gm.create_combat([each.token for each in figures], [20] + [8] * (len(figures) - 1))
    await game.gm.tracker("startCombat")
    await game.gm.sidebar("chat")
    await game.settle()


async def photograph(tab):
    """With AMYRITH_SCREENSHOT=docs/images/map.png, this takes the picture of the guide."""
    if path := os.environ.get("AMYRITH_SCREENSHOT"):
        await expect(tab.page.locator("#notifications > *")).to_have_count(0, timeout=20_000)
        await tab.screenshot(path)


@pytest.mark.foundry(13, 14)
async def test_a_round_in_which_eight_foes_move_and_attack_costs_the_gm_at_most_35_actions(game):
    gm = game.gm
    await gm.new_scene()
    sheet = IKIT | STURDY | {"weapons": [BOW], "auto_next": "always"}
    heroes = {
        name: await game.figure(name, sheet, owners=[user], cell=(row, 5))
        for row, (name, user) in enumerate(HEROES.items(), 1)
    }
    bandit = await game.actor("Räuber", ORC | STURDY | CREATURE)
    # Each is three hexes from a place beside a hero, and attacks another than the foe before it did.
    ways = [((row, far), (row, near)) for far, near in ((1, 4), (9, 6)) for row in (1, 2, 3, 4)]
    foes = [await game.place(bandit, cell=start) for start, _ in ways]
    everyone = [*heroes.values(), *foes]
    players = {user: Hand(await game.join(user)) for user in ("anna", "ben")}
    await gm.create_combat([figure.token for figure in everyone], [23, 17, 9, 5, *range(28, 12, -2)])
    await gm.sidebar("combat")
    hand, moved, struck = Hand(gm), set(), set()

    async def table():
        """The round, whose step it is, the points in hand, and whom a prompt asks."""
        now = await game.snapshot()
        (order,) = (item for key, item in now["items"].items() if key.startswith("order:"))
        views = {figure.id: now["characters"][figure.id] for figure in everyone}
        points = {id: ready for id, view in views.items() if (ready := view["action_points"]["ready"])}
        return order["round"], order["turn"], points, [prompt["character"] for prompt in now["prompts"].values()]

    await hand.click(gm.page.locator('#combat [data-action="startCombat"]'))
    await expect(bar(gm)).to_be_visible()
    await hand.click(gm.page.locator('#sidebar-tabs [data-tab="chat"]'))
    while (now := await table())[0] == 1:
        _, turn, points, _ = now
        id, name = turn["who"]["id"], turn["who"]["name"]
        assert points == {id: 1}
        acting = players[HEROES[name]] if name in heroes else hand
        await expect(bar(acting.tab).locator(".am-turn-who")).to_contain_text(f"Schritt {turn['step']}{name} ●")
        await expect(drag_offer(acting.tab)).to_have_count(0)
        if name in heroes:
            await acting.mark(foes[0])
            await acting.click(offer(acting.tab, "Bogen"))
        else:
            foe, (_, goal) = next(pair for pair in zip(foes, ways, strict=True) if pair[0].id == id)
            victim = list(HEROES)[goal[0] - 1]
            if id not in moved:
                moved.add(id)
                await game.settle()
                await gm.drag(foe.token, goal)
                await expect(drag_offer(gm)).to_have_text("Bewegen: 4,5 m")
                await hand.click(drag_offer(gm))
            else:
                struck.add(id)
                await hand.mark(heroes[victim])
                await expect(distance(bar(gm))).to_have_text(f"{victim}: 1,5 m")
                await hand.click(offer(gm, "Axt"))

        async def has_landed(turn=turn):
            _, later, _, asked = await table()
            return later != turn or bool(asked)

        await eventually(has_landed, True)
        if (await table())[3]:
            assert (await table())[2] == {}
            prompt = players[HEROES[victim]].tab.page.locator(".am-prompt")
            await prompt.get_by_role("button", name="Ausweichen").first.click()
            await eventually(lambda turn=turn: has_moved_on(table, turn), True)

    assert len(moved) == len(struck) == 8
    assert hand.actions <= MOST_ACTIONS
    print(f"The GM took {hand.actions} actions.")
    assert [event["result"]["distance"] for event in await game.events("act")] == [4.5] * 8
    attacks = [event["result"] for event in await game.events("attack")]
    assert len(attacks) == 16 and not any(each.get("out_of_range") for each in attacks)
    await game.settle()
    for tab in (gm, *(player.tab for player in players.values())):
        shown = cards(tab).filter(has_text=" gegen ", visible=True)
        await expect(shown).to_have_count(len(attacks))
        await expect(shown.filter(has=tab.page.locator(".am-verdict"))).to_have_count(len(attacks))
        assert max(await shown.evaluate_all("(all) => all.map((each) => each.offsetHeight)")) <= 220
    assert await gm.eval("() => [game.combat.round, game.time.worldTime]") == [2, 6]


async def has_moved_on(table, turn):
    return (await table())[1] != turn


@pytest.mark.foundry(13, 14)
async def test_a_form_shows_the_metres_on_every_grid(game):
    gm = game.gm
    ikit, ogre = await game.actor("Ikit", IKIT), await game.actor("Oger", ORC)
    large = {"width": 2, "height": 2}
    for grid, hero_at, foe_at, data, expected in [
        (SQUARES, (2, 2), (3, 6), {}, "6"),
        (SQUARES, (2, 4), (1, 2), large, "1,5"),
        (SQUARES | {"distance": 5, "units": "ft"}, (2, 2), (2, 4), {}, "3"),
        (SQUARES, (2, 2), (2, 6), {"elevation": 8}, "10"),
        ({}, (1, 2), (4, 2), {}, "4,5"),
        # Without a grid the cells are pixels. The centres are 5 squares apart, less a half and a whole one.
        (SQUARES | {"type": 0}, (200, 200), (450, 550), large, "5,3"),
    ]:
        await gm.new_scene(grid=grid)
        hero, foe = await game.place(ikit, cell=hero_at), await game.place(ogre, cell=foe_at, **data)
        await gm.target(foe.token)
        await gm.eval(f"(character) => {API}.open('attack', {{ character }})", hero.id)
        await expect(distance(form(gm, "attack"))).to_have_text(f"Oger: {expected} m")
        await close_window(gm.windows)


async def test_a_click_that_is_too_far_asks_first_and_a_drag_is_offered_what_it_still_costs(game):
    gm = game.gm
    await gm.new_scene()
    ikit = await game.figure("Ikit", IKIT, owners=["anna"], cell=(4, 1))
    mage = await game.figure("Talula", MAGE, owners=["ben"], cell=(1, 3))
    ogre = await game.figure("Oger", ORC | CREATURE, cell=(4, 8))
    bandit = await game.actor("Räuber", ORC | CREATURE)
    bandits = [await game.place(bandit, cell=cell) for cell in [(1, 6), (2, 9)]]
    anna = await game.join("anna")
    await start_fight(game, [ikit, mage, ogre, *bandits])

    await anna.target(ogre.token)
    await expect(distance(bar(anna))).to_have_text("Oger: 10,5 m")
    await offer(anna, "Schwert").click()
    opened = form(anna, "attack")
    await expect(opened.locator(".am-odds").first).to_contain_text("10,5 m: außer Reichweite")
    assert await game.events("attack") == []
    await expect(bar(anna).locator(".am-failure")).to_have_count(0)
    await gm.drag(ikit.token, (4, 3))
    await expect(distance(opened)).to_have_text("Oger: 7,5 m")
    await submit(opened)
    await expect(cards(gm).last).to_contain_text("7,5 m: außer Reichweite")
    await expect(drag_offer(anna)).to_have_text("Bewegen: 3 m")

    # The next step is hers too, and begins at no metres.
    await bar(anna).get_by_role("button", name="Zug beenden").click()
    await eventually(lambda: position(game), (1, "Ikit", 10))
    await game.settle()
    await expect(drag_offer(anna)).to_have_count(0)
    await anna.drag(ikit.token, (4, 6))
    await expect(drag_offer(anna)).to_have_text("Bewegen: 4,5 m")
    await expect(distance(bar(anna))).to_have_text("Oger: 3 m")
    await photograph(anna)
    await anna.drag(ikit.token, (4, 3))
    await anna.reload()
    await expect(drag_offer(anna)).to_have_text("Sprinten: 9 m")

    # A move from the console pays too, until it is taken back.
    moved = await game.do("act", {"character": ikit.id, "action": "move"})
    await expect(drag_offer(anna)).to_have_text("Bewegen: 3 m")
    await game.do("retract", {"seq": moved["seq"]})
    await expect(drag_offer(anna)).to_have_text("Sprinten: 9 m")
    await drag_offer(anna).click()
    await expect(cards(anna).last).to_contain_text("Sprinten")
    assert (await game.events("act"))[-1]["result"]["distance"] == 9


@pytest.mark.foundry(13, 14)
async def test_an_area_takes_a_player_two_clicks_and_hits_the_hidden_unseen(game):
    gm = game.gm
    await gm.new_scene(grid=SQUARES)
    mage = await game.figure("Talula", MAGE | {"action_points": 4}, owners=["anna"], cell=(3, 2))
    friend = await game.figure("Ikit", IKIT, owners=["ben"], cell=(3, 5), displayBars=EVERYONE)
    orc = await game.actor("Ork", ORC | {"armor": []})
    inside = [await game.place(orc, cell=cell, displayBars=OWNERS) for cell in [(2, 5), (2, 6), (3, 7), (4, 6)]]
    outside = await game.place(orc, cell=(3, 9))
    bird = await game.place(orc, cell=(4, 5), elevation=12)
    shade = await game.figure("Schatten", ORC | {"armor": []}, hidden=True, cell=(4, 7), displayBars=EVERYONE)
    anna = await game.join("anna")
    await start_fight(game, [mage, friend])
    area = anna.page.locator("#board .area")

    await offer(anna, "Feuerball").click()
    await expect(area).to_have_count(1)
    await anna.page.keyboard.press("Escape")
    await expect(area).to_have_count(0)

    # Where she sees nobody, or beyond the spell's range, the form opens.
    for cell, remark in (((0, 3), "Mitte: "), ((3, 9), "außer Reichweite")):
        await offer(anna, "Feuerball").click()
        await expect(area).to_have_count(1)
        await anna.click_at(cell)
        await expect(form(anna, "cast")).to_contain_text(remark)
        await close_window(anna.windows)
    assert await game.events("cast") == []

    await offer(anna, "Feuerball").click()
    await expect(area).to_have_count(1)
    await anna.click_at((3, 6))
    await expect(cards(anna).last).to_contain_text("Feuerball")
    await game.settle()
    hit, spared = [friend, *inside, shade], [mage, outside, bird]
    assert [(await game.lost(figure))[0] for figure in hit + spared] == [4] * 6 + [0] * 3
    await expect(area).to_have_count(0)
    assert "Schatten" not in await anna.page.locator("body").inner_text()
    await expect(cards(anna).and_(anna.page.locator(".whisper, :has(.whisper-to)"))).to_have_count(0)
    await expect(cards(gm).last).to_contain_text("Schatten")
    assert await gm.floated() == ["−4 TP"] * 6
    assert await anna.floated() == ["−4 TP"]

    await send(gm, "heal", {"target": friend.id, "amount": 40})
    await eventually(anna.floated, ["+4 TP"])

    # The form places it too, and lets her spare a friend.
    await gm.tracker("nextTurn")
    await offer(anna, "Feuerball").click(modifiers=["Shift"])
    opened = form(anna, "cast")
    await opened.get_by_role("button", name="Bereich setzen (Radius 2,5 m)").click()
    await expect(opened).to_be_hidden()
    await expect(area).to_have_count(1)
    await anna.click_at((3, 6))
    await opened.get_by_role("checkbox", name="Ikit").uncheck()
    await submit(opened)
    await game.settle()
    assert [(await game.lost(figure))[0] for figure in (friend, inside[0], shade)] == [0, 8, 8]
