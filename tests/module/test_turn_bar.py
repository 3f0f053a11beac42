"""The turn bar holds the whole turn, by mouse and by keys."""

import re

from playwright.async_api import expect

from amyrith_service.rulesets.amyrith.interface import INTERFACE
from tests.module.game import IKIT, ORC, cards, eventually, form, send
from tests.module.test_turns import STURDY, bar, position

WEAPONS = ("Schwert", "Dolch", "Kriegshammer", "Langbogen", "Wurfmesser", "Speer", "Armbrust", "Peitsche der Königin")
GUARD = {"name": "Abwehr", "rounds": 1, "changes": [{"on": "dice", "roll": "defense", "value": 2}]}
LADEN = {
    **IKIT,
    **STURDY,
    **INTERFACE.new_sheet,
    "action_points": 4,
    "weapons": [{"name": name, "skill": "Schwerter", "damage": 3} for name in WEAPONS],
    "spells": [{"name": f"Feuerlanze {number}", "skills": ["Athletik"], "damage": 2} for number in range(1, 13)],
    "maneuvers": [{"name": "Wuchtschlag", "damage": 2}],
    "items": [{"name": "Heiltrank", "count": 2, "use": {"heal": 4}}, {"name": "Seil"}],
}
# The buttons that are not wholly on the screen, or that something covers or clips.
CUT_OFF = """(buttons) => buttons.filter((button) => {
  if (button.closest(".am-menu, .am-table")) button.scrollIntoView({ block: "center" });
  for (let box = button; box; box = box.parentElement) box.scrollLeft = 0;
  const { left, right, top, bottom, width, height } = button.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
  const isCovered = edges.some((at) => !button.contains(document.elementFromPoint(...at)));
  return isCovered || button.scrollWidth > button.clientWidth;
}).map((button) => button.textContent)"""


def offered(tab):
    return bar(tab).locator(".am-turn-offers button")


async def from_menu(tab, name):
    await bar(tab).locator('[data-key="more"]').click()
    await bar(tab).locator(".am-menu").get_by_role("button", name=name, exact=True).click()


async def test_a_laden_hero_plays_a_whole_round_from_the_bar(game):
    gm = game.gm
    ikit = await game.figure("Ikit", LADEN, owners=["anna"])
    orc = await game.figure("Ork", ORC | STURDY | INTERFACE.new_sheet)
    guard = {"name": "Volle Abwehr", "kind": "defense", "effects": {"custom": [GUARD]}}
    await send(gm, "library.put", {"category": "maneuver", "entries": [guard]})
    await send(gm, "status.set", {"character": ikit.id, "status": "prone"})
    anna = await game.join("anna")
    await gm.create_combat([ikit.token, orc.token], [40, 12])
    await gm.tracker("startCombat")

    async def statuses():
        return list((await game.view(ikit.id))["statuses"])

    spells = [f"Feuerlanze {number}" for number in (1, 2, 3)]
    await expect(offered(anna)).to_have_text([*WEAPONS[:3], *spells, "Aufstehen", "Bewegen", "Mehr ▾"])
    assert await bar(anna).locator("button").evaluate_all(CUT_OFF) == []
    await anna.page.keyboard.press("m")
    menu = bar(anna).locator(".am-menu button")
    await expect(menu).to_contain_text([*WEAPONS, "Feuerlanze 12", "Wuchtschlag", "Volle Abwehr", "Heiltrank"])
    assert await menu.evaluate_all(CUT_OFF) == []
    await anna.page.keyboard.press("Escape")

    # Standing up is free, the move takes the step's point, and cover can still be taken after it.
    await offered(anna).filter(has_text="Aufstehen").click()
    await eventually(statuses, [])
    await anna.page.keyboard.press("b")
    await eventually(lambda: position(game), (1, "Ikit", 20))
    await expect(bar(anna)).to_contain_text("Schritt 20")
    await from_menu(anna, "Volle Abwehr")
    await eventually(lambda: position(game), (1, "Ork", 12))
    await expect(offered(anna)).to_have_text(["Aktionen: Ikit ▾"])
    await from_menu(anna, "In Deckung gehen")
    await eventually(statuses, ["cover"])
    await from_menu(anna, "Heiltrank")
    await expect(bar(anna)).to_contain_text("Ikit hat gerade keinen Aktionspunkt")

    await send(gm, "attack", {"attacker": orc.id, "target": ikit.id, "weapon": "Axt", "modifier": 4}, dice=[2, 11])
    await expect(anna.page.locator(".am-prompt button").first).to_contain_text("Parade")
    await anna.page.locator(".am-prompt").get_by_role("button", name="Immer so").click()
    await eventually(lambda: position(game), (1, "Ikit", 10))
    await expect(bar(anna)).to_contain_text("Schritt 10")
    await expect(bar(anna)).not_to_contain_text("keinen Aktionspunkt")

    # What was taken from the menu stands in the bar from then on, and has the key.
    await from_menu(anna, "Den Zug immer selbst beenden")
    await anna.page.locator(f'.token[data-token-id="{orc.token.id}"]').hover()
    await anna.page.keyboard.press("t")
    await from_menu(anna, "Speer")
    await expect(bar(anna).get_by_role("img", name="Aktionspunkte: 0")).to_be_visible()
    await expect(offered(anna)).to_contain_text(["Schwert", "Dolch", "Speer"])
    await expect(offered(anna).filter(has_text="Speer")).to_have_attribute("title", re.compile("Taste: H$"))
    await game.settle()
    assert await position(game) == (1, "Ikit", 10)
    await anna.eval("""() => game.keybindings.set("amyrith-bridge", "next", [{ key: "KeyO" }])""")
    await anna.page.keyboard.press("o")
    await expect(bar(gm)).to_contain_text("Schritt 6Ork")
    await gm.page.keyboard.press("Shift+B")
    await expect(bar(anna)).to_contain_text("Schritt 5")
    await anna.page.keyboard.press("h")
    await expect(cards(anna).filter(has_text="Speer gegen Ork")).to_have_count(2)
    assert [event["result"].get("action") for event in await game.events("act")].count("sprint") == 1
    await anna.page.keyboard.press("j")
    await expect(form(anna, "cast")).to_contain_text("Feuerlanze 1")


async def test_a_crowded_fight_stays_readable(game):
    gm = game.gm
    wave = {"name": "Woge", "skills": ["Athletik"], "attribute": "gew", "resist": "Gew(Ausweichen)", "damage": 5}
    bow = {"name": "Kriegsarmbrust", "skill": "Armbrüste", "damage": 5, "penetration": 1, "element": "fire"}
    bow |= {"ranged": True, "range": 40, "ammunition": "Brandbolzen", "effects": {"bleeding": 2}, "toxicity": 1}
    ikit = await game.figure("Ikit", LADEN | {"spells": [wave], "weapons": [bow]}, owners=["anna"])
    base = await game.actor("Räuber", ORC)
    foes = [await game.place(base) for _ in range(5)]
    targets = [foe.id for foe in foes]
    anna = await game.join("anna")

    await send(gm, "cast", {"character": ikit.id, "spell": "Woge", "targets": targets}, dice=[1, 1, 1, 1])
    outcomes = cards(anna).last.locator(".am-side > strong")
    await expect(outcomes).to_have_count(5)
    assert await outcomes.evaluate_all(CUT_OFF) == []
    await send(gm, "damage.each", {"targets": targets, "amount": 4, "effects": {"bleeding": 2}})
    await expect(cards(anna).last.locator(".am-lead .am-heading")).to_have_count(5)

    # The attacker's token goes while the defence is open.
    await send(gm, "attack", {"attacker": foes[0].id, "target": ikit.id, "weapon": "Axt"}, dice=[2, 2])
    for tab in (gm, anna):
        await expect(cards(tab).last.locator(".am-waiting")).to_be_visible()
    await gm.eval("async (uuid) => void await fromUuidSync(uuid).delete()", foes[0].token.uuid)
    for tab in (gm, anna):
        await expect(tab.page.locator(".am-waiting:visible, .am-prompt")).to_have_count(0)

    # A second click into a bar's field replaces the value, like the first.
    sheet = await gm.open_sheet(ikit.id)
    points = sheet.locator('[data-bar="tp"] input')
    for typed in ("1", "0"):
        await points.click()
        await gm.page.keyboard.type(typed)
        await gm.page.keyboard.press("Enter")
        await game.settle()
        assert (await game.view(ikit.id))["tp"]["value"] == int(typed)

    await sheet.get_by_role("tab", name="Kampf").click()
    for size in (16, 20, 24):
        for width in (560, 800):
            await gm.eval("(size) => void (document.documentElement.style.fontSize = `${size}px`)", size)
            await sheet.evaluate("(one, width) => void (one.style.width = `${width}px`)", width)
            assert await sheet.locator(".am-table button:visible").evaluate_all(CUT_OFF) == [], (size, width)
