"""The self-test passes on the stand-in, leaves the table alone, and fails where the stand-in is made wrong."""

import re

import pytest
from playwright.async_api import expect

from tests.foundry.world import FAULTY, GENERIC_SYSTEM
from tests.module.game import IKIT, expect_state
from tests.module.trouble import Link, afflict, begin_combat
from tests.support.browser import PATIENCE_MS

RUN_EACH_FAULT = """async () => {
    const { CHECKS, runChecks } = await import("/modules/amyrith-bridge/scripts/self-test/run.js");
    const failures = {};
    for (const [id, fault] of Object.entries(faults)) {
        const mend = fault();
        const outcomes = await runChecks(id in CHECKS ? { [id]: CHECKS[id] } : { macro: CHECKS.macro });
        mend();
        failures[id] = outcomes.filter(({ verdict }) => verdict === "FAILED").map((outcome) => outcome.id);
    }
    return [failures, Object.keys(CHECKS)];
}"""
KINDS = ("Actor", "ChatMessage", "Combat", "Folder", "Item", "Macro", "Scene")


async def self_test(gm):
    """Its summary, its report, and the report's verdicts by check."""
    await (await gm.open_settings()).get_by_role("button", name="Selbsttest öffnen").click()
    window = gm.page.locator("#amyrith-bridge-self-test")
    await window.get_by_role("button", name="Selbsttest starten").click()
    await window.get_by_label("Bericht").wait_for(timeout=3 * PATIENCE_MS)
    report = await window.get_by_label("Bericht").input_value()
    verdicts = {id: verdict for verdict, id in re.findall(r"^\[(\w+)\] (\w+):", report, re.MULTILINE)}
    return window.get_by_role("status"), report, verdicts


@pytest.mark.foundry(13, 14)
async def test_it_passes_in_the_middle_of_a_fight_and_leaves_no_trace(game):
    gm, _ = game.gm, await game.join("anna")
    hero = await game.figure("Ikit", IKIT, owners=["anna"])
    await afflict(game, hero, "bleeding", 2)
    await begin_combat(game, hero)
    await gm.set_roll_mode("gm")

    async def state():
        await game.settle()
        shown = await gm.eval("() => [canvas.scene.id, game.combat.id, game.time.worldTime, { ...localStorage }]")
        return (await game.snapshot())["seq"], shown, [game.world.documents(kind) for kind in KINDS]

    before = await state()
    summary, report, verdicts = await self_test(gm)
    assert set(verdicts.values()) == {"ok"}, report
    await expect(summary).to_contain_text(f"{len(verdicts)} bestanden")
    assert await state() == before
    assert f"Foundry {game.world.server.generation}." in report

    await gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await gm.page.get_by_role("button", name="Bericht kopieren").click()
    assert await gm.wait_for("() => navigator.clipboard.readText()") == report


async def test_it_reports_what_fails_without_key_or_address_and_skips_what_it_cannot_try(start_game):
    game = await start_game(system=GENERIC_SYSTEM, paired=False, modules=[FAULTY])
    gm = game.gm
    async with Link(game.service) as link:
        await game.pair(gm, link.url)
    await expect_state(gm, "unreachable")
    stored = await gm.eval("() => Object.values(game.settings.get('amyrith-bridge', 'credentials').value)[0]")
    await gm.eval("(kept) => { faults.delta(); Macro.prototype.execute = () => JSON.stringify(kept); }", stored)

    summary, report, verdicts = await self_test(gm)
    assert {id: verdict for id, verdict in verdicts.items() if verdict != "ok"} == {
        **dict.fromkeys(("service", "macro", "delta"), "FAILED"),
        **dict.fromkeys(
            ("companion", "socket", "items", "directory", "creating", "embedding", "turns", "sight"), "skipped"
        ),
    }, report
    await expect(summary).to_contain_text("3 fehlgeschlagen")
    assert "expected [1,2], got [2,2]" in report
    assert stored["table"] in report
    assert stored["key"] not in report
    assert str(link.port) not in report


async def test_every_check_fails_on_a_stand_in_that_is_wrong_in_its_way(start_game):
    game = await start_game(modules=[FAULTY])
    await game.join("anna")
    failures, checks = await game.gm.eval(RUN_EACH_FAULT)
    # The service is not Foundry's to get wrong; the test above cuts it off.
    assert failures == {id: [id] for id in [*checks, "cleanup", "console"] if id != "service"}
