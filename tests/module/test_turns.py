"""The fight runs itself: the tracker's steps, and names for alike creatures."""

from playwright.async_api import expect

from tests.module.game import IKIT, ORC, cards, eventually, expect_state, send

HEROES = {"Ikit": "anna", "Talula": "anna", "Andruil": "ben", "Joren": "ben"}
# Nobody falls in one round, whatever the dice.
STURDY = {"level": 200}
CREATURE = {"auto_defense": "unowned", "auto_next": "unowned"}
MOST_ACTIONS = 35


def bar(tab):
    return tab.page.locator("#amyrith-bridge-turn")


def rows(tab):
    return tab.page.locator("#combat .combatant[data-step]")


async def position(game):
    """The round, and whose step it is."""
    (order,) = (item for key, item in (await game.snapshot())["items"].items() if key.startswith("order:"))
    return order["round"], order["turn"]["who"]["name"], order["turn"]["step"]


class Hand:
    """A user's mouse and keyboard, which count what they do."""

    def __init__(self, tab):
        self.tab, self.actions, self.marked = tab, 0, None

    async def click(self, button):
        self.actions += 1
        await button.click()

    async def mark(self, figure):
        if figure is not self.marked:
            self.actions += 1
            self.marked = figure
            await self.tab.page.locator(f'.token[data-token-id="{figure.token.id}"]').hover()
            await self.tab.page.keyboard.press("t")


async def test_the_tracker_s_own_buttons_drive_the_order(game):
    gm = game.gm
    ikit = await game.figure("Ikit", IKIT, owners=["anna"])
    orc = await game.figure("Ork", ORC)
    ambusher = await game.figure("Schatten", ORC, hidden=True)
    anna = await game.join("anna")
    await gm.create_combat([ikit.token, orc.token, ambusher.token], [9, 6, 4])
    await gm.tracker("startCombat")
    await anna.sidebar("combat")
    await expect(rows(gm).locator(".name")).to_have_text(
        ["Ikit ●", "Ork ○", "Ikit ●", "Schatten ○", "Ork ○", "Schatten ○"]
    )
    await expect(rows(anna).locator(".name")).to_have_text(["Ikit ●", "Ork", "Ikit ●", "Ork"])
    assert ("info", "Ikit ist am Zug.") in await anna.notifications()
    assert not await cards(gm).count(), "entered initiative was rolled again"

    await anna.tracker("nextTurn")
    await expect(gm.page.locator("#combat .combatant.active .name")).to_have_text("Ork ●")
    await eventually(lambda: gm.eval("() => game.combat.combatant.name"), "Ork")
    await gm.tracker("previousTurn")
    await eventually(lambda: position(game), (1, "Ikit", 9))

    typed = rows(gm).filter(has_text="Ork").locator("input")
    await typed.fill("8")
    await typed.press("Enter")
    await gm.tracker("nextTurn")
    await eventually(lambda: position(game), (1, "Ork", 8))

    await send(gm, "attack", {"attacker": orc.id, "target": ikit.id, "weapon": "Axt"}, dice=[2, 2])
    await gm.page.locator('#combat [data-action="nextRound"]').click()
    await gm.page.locator("dialog", has_text="steht noch aus").locator('[data-action="no"]').click()
    await game.settle()
    assert await position(game) == (1, "Ork", 8)
    await anna.page.locator(".am-prompt").get_by_role("button", name="Keine Abwehr").click()
    await expect(anna.page.locator(".am-prompt")).to_have_count(0)
    await game.settle()
    await gm.tracker("nextRound")
    await eventually(lambda: position(game), (2, "Ikit", 9))
    await gm.tracker("previousTurn")
    await eventually(lambda: position(game), (1, "Ork", 8))
    await eventually(lambda: gm.eval("() => [game.combat.round, game.time.worldTime]"), [1, 0])

    await gm.reload()
    await expect_state(gm, "online")
    await expect(bar(gm)).to_contain_text("Schritt 8Ork")

    await gm.tracker("endCombat")
    await game.settle()
    [end] = await game.events("combat.end")
    await send(gm, "retract", {"seq": end["seq"]})
    await game.settle()
    await expect(rows(gm)).to_have_count(6)
    assert await position(game) == (1, "Ork", 8)
    assert await gm.eval("() => [game.combat.combatant.name, game.time.worldTime]") == ["Ork", 0]

    await gm.update(ambusher.token.uuid, {"hidden": False})
    await expect(rows(anna).filter(has_text="Schatten")).to_have_count(2)


async def test_alike_creatures_are_numbered_and_a_name_lights_its_token(game):
    gm = game.gm
    ikit = await game.figure("Ikit", IKIT, owners=["anna"])
    bandit = await game.actor("Räuber", ORC | CREATURE)
    first, second, third = [await game.place(bandit) for _ in range(3)]
    await gm.eval("async (uuid) => void await fromUuidSync(uuid).delete()", second.token.uuid)
    fourth = await game.place(bandit)
    names = [(await game.view(figure.id))["name"] for figure in (first, third, fourth)]
    assert names == ["Räuber", "Räuber 3", "Räuber 4"]

    await send(gm, "attack", {"attacker": ikit.id, "target": third.id, "weapon": "Schwert"})
    await cards(gm).get_by_text("Schwert gegen Räuber 3").hover()
    await expect(gm.page.locator(".token.hovered")).to_have_attribute("data-token-id", third.token.id)
    await gm.page.mouse.move(0, 0)
    await expect(gm.page.locator(".token.hovered")).to_have_count(0)
