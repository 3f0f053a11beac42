"""Windows that the service describes: the party's, and one made here for what the party's does not use."""

import asyncio
from dataclasses import replace
from typing import Literal

from playwright.async_api import expect

from amyrith_service import rulesets
from amyrith_service.cards import Action, Buttons, Card, Deck, Text
from amyrith_service.interface import Form, Shown, Window
from amyrith_service.rules import Args, Commands, Refusal, Result
from tests.console.club import BRENNA, JOREN, PHONE, press, submit, window
from tests.module.trouble import Link
from tests.support.local import LocalTable, Refused

HOSTILE = '<img src=x onerror=alert(1)> "[[1d6]]"'


async def test_the_party_window_follows_the_table_and_an_outage(club, tmp_path):
    await club.found()
    await club.do("character.edit", id=BRENNA, patch={"owners": ["Anna"], "money": 34})
    await club.do("character.edit", id=JOREN, patch={"owners": ["Ben"], "name": HOSTILE, "money": 77})
    gm = await club.join()
    async with Link(club.service) as link:
        anna = await club.join("Anna", PHONE, url=link.url, color_scheme="dark")
        await press(anna.locator("nav"), "Gruppe")
        for page in (gm, anna):
            await press(page, "Gruppenübersicht")
        companion = window(anna).locator("tr", has_text=HOSTILE)
        await expect(companion).to_contain_text("Unverletzt")
        await expect(window(anna).get_by_role("button")).to_have_text(["×", "Geld geben", "Geld ändern"])

        # Nothing in Anna's own view of the table changes with this.
        await companion.get_by_role("button").focus()
        await anna.set_viewport_size({"width": 375, "height": 240})
        await window(anna).evaluate("(dialog) => (dialog.scrollTop = 30)")
        await club.do("character.set", character=JOREN, tp=1)
        await expect(companion).to_contain_text("Angeschlagen")
        await expect(companion.get_by_role("button")).to_be_focused()
        assert await window(anna).evaluate("(dialog) => dialog.scrollTop") == 30
        await anna.set_viewport_size(PHONE["viewport"])

        await press(companion, "Geld geben")
        await window(anna).locator("[data-path=amount] input").fill("10")
        await submit(anna)
        await expect(window(gm).locator("tr", has_text=HOSTILE)).to_contain_text("87")
        await expect(companion).not_to_contain_text("87")
        await press(window(gm), "EP vergeben")
        await window(gm).locator("[data-path=amount] input").fill("19")
        await submit(gm)
        await expect(window(anna).locator("tr", has_text="Brenna")).to_contain_text("19")

        link.go_down()
        await expect(window(anna)).to_contain_text("Der Dienst ist gerade nicht erreichbar")
        await club.do("character.set", character=JOREN, lp=2)
        await club.do("status.set", character=JOREN, status="prone")
        await link.come_back()
        await anna.evaluate("dispatchEvent(new Event('online'))")
        await expect(companion).to_contain_text("VerwundetLiegend")
        await expect(window(anna)).not_to_contain_text("nicht erreichbar")
        await gm.screenshot(path=tmp_path / "desk.png")
        await anna.screenshot(path=tmp_path / "phone.png")


class PlanArgs(Args):
    step: Literal["first", "last"] = "first"
    amount: int = 0


class Planned(Result):
    step: str
    amount: int


def ruleset_with_a_wizard():
    commands, deck, base = Commands(), Deck(), rulesets.load("amyrith")

    @commands.player("plan", query=True)
    def plan(play, args: PlanArgs):
        if args.amount == 13:
            raise Refusal("not_found", "no_character", field="amount")
        return Planned(args.step, args.amount)

    @deck.card
    def planned(result: Planned, words):
        onwards = Action("Onwards", "plan", {"step": "last"}, anyone=True)
        back = Action("Back", "plan", {"step": "first"}, anyone=True)
        pay = Action("Pay", "money.add", {"character": "hero", "amount": result.amount}, closes=True)
        buttons = [onwards] if result.step == "first" else [back, pay]
        return Card("", [Text(f"Sum {result.amount}"), Buttons(buttons)])

    form = Form(main=["amount"], hidden=["step"], start={"step": "first"})
    form = replace(form, controls={"amount": Shown(when={"step": ["first"]})})
    windows = [Window("plan", "button", draft=True), Window("party", "strip", follows=["clocks.time"])]
    interface = replace(base.interface, forms={**base.interface.forms, "plan": form}, windows=windows)
    return replace(base, commands=Commands(base.commands, commands), deck=Deck(base.deck, deck), interface=interface)


MOUNT = """async (catalog) => {
  const { windowButtons, windowStrips } = await import("./amyrith-bridge/kit/ui/index.js");
  const { openWindow } = await import("./console/dialogs.js");
  const [listeners, state] = [new Set(), { characters: {}, items: {}, clocks: {}, settings: {} }];
  let seq = 0;
  globalThis.change = (time) => ((state.clocks.time = time), seq++, listeners.forEach((listener) => listener()));
  const host = {
    catalog, isGM: true, open: openWindow, state: () => state, seq: () => seq, isServed: () => true,
    subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    send: (name, args) => perform(name, args).then((answer) => (answer.code ? Promise.reject(answer) : answer)),
  };
  document.querySelector("#app").replaceChildren(windowStrips(host).element, windowButtons(host));
}"""


async def test_fields_steps_a_draft_refusals_and_a_strip(club, monkeypatch):
    ruleset = ruleset_with_a_wizard()
    with monkeypatch.context() as patch:
        patch.setattr(rulesets, "load", lambda name: ruleset)
        table = LocalTable()
    [example, *_] = ruleset.interface.examples["de"]
    table.do("character.put", example, id="hero", owners=["Anna"], money=5)
    asked = []

    def perform(name, args):
        asked.append(name)
        try:
            return table.do(name, args)
        except Refused as refusal:
            return {"code": refusal.code, "message": refusal.message, "field": refusal.field}

    async def open_wizard():
        await page.reload(wait_until="networkidle")
        await page.evaluate(MOUNT, table.do("describe")["result"])
        await press(page, "plan")

    page = await club.visit()
    await page.expose_function("perform", perform)
    await open_wizard()
    amount = window(page).locator("input")
    await amount.fill("13")
    await expect(window(page).locator(".am-failure")).to_be_visible()
    await expect(window(page).locator(".am-card")).to_have_count(0)
    await amount.fill("-9")
    await press(window(page), "Onwards")
    await expect(amount).to_be_hidden()

    await open_wizard()
    await expect(window(page)).to_contain_text("Sum -9")
    await press(window(page), "Pay")
    await expect(window(page).locator(".am-failure")).to_contain_text("So viel Geld hat")
    await press(window(page), "Back")
    await expect(amount).to_have_value("-9")
    await amount.fill("-2")
    await press(window(page), "Onwards")
    await press(window(page), "Pay")
    await expect(page.locator("dialog")).to_have_count(0)
    assert table.view("hero")["sheet"]["money"] == 3
    await press(page, "plan")
    await expect(window(page)).to_contain_text("Sum 0")

    # Twenty changes are one question for the wizard, and none for a strip that follows something else.
    asked.clear()
    await page.evaluate("for (let n = 0; n < 20; n++) change()")
    await asyncio.sleep(0.6)
    assert "party" not in asked
    table.do("character.set", character="hero", tp=1)
    await page.evaluate("change(60)")
    await expect(page.locator(".am-strips")).to_contain_text("Angeschlagen")
    assert 1 <= asked.count("plan") <= 2
