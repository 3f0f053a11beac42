"""Every ruleset's closed cards show all their outcomes, and the frequent ones are short."""

from contextlib import suppress

import pytest

from amyrith_service import rulesets
from tests.campaign.mover import Mover
from tests.campaign.openings import equipped_table
from tests.support.local import Refused

CHAT_WIDTH = 284
TALLEST = 260
FREQUENT = ("check", "act")
CUT_OFF = """(all) => all
    .filter((one) => one.scrollHeight > one.clientHeight + 2 || one.scrollWidth > one.clientWidth + 2)
    .map((one) => one.textContent)"""
# As the writer posts them, and with every prompt still open, so that a GM gets the most buttons.
POST = """async ({ cards, prompts }) => {
    const { host } = await import("/modules/amyrith-bridge/scripts/applications/host.js");
    const { historyId } = await import("/modules/amyrith-bridge/scripts/helpers/settings.js");
    const { flagData } = await import("/modules/amyrith-bridge/scripts/helpers/flags.js");
    const state = { ...host.state(), prompts };
    host.state = () => state;
    const message = ({ html, ...card }) => ({ content: html, ...flagData("card", { era: historyId(), ...card }) });
    await ChatMessage.createDocuments(cards.map(message));
}"""


def longest_cards(ruleset):
    """From random play: for each command and number of buttons, the card with the most markup."""
    longest, prompts = {}, {}
    for seed in range(3):
        table = equipped_table(ruleset)
        mover = Mover(table, seed, table.ruleset.commands)
        for _ in range(400):
            with suppress(Refused):
                event = table.do(*mover.move())
                prompts |= table.snapshot()["prompts"]
                for card in event.get("cards", ()) if "seq" in event else ():
                    flag = {name: event.get(name) for name in ("seq", "undoable", "correctable")}
                    flag |= {"event": event["id"], "html": card["html"], "actions": card.get("actions", [])}
                    kind = event["name"], len(flag["actions"])
                    longest[kind] = max(longest.get(kind, flag), flag, key=lambda each: len(each["html"]))
    return longest, prompts


@pytest.mark.parametrize("ruleset", rulesets.names())
async def test_no_closed_card_is_cut_off_and_the_frequent_ones_are_short(start_game, ruleset):
    longest, prompts = longest_cards(ruleset)
    game = await start_game(ruleset)
    await game.settle()
    gm = game.gm
    await gm.eval(POST, {"cards": list(longest.values()), "prompts": prompts})
    sizes = await gm.messages.evaluate_all("(all) => all.map((each) => [each.offsetWidth, each.offsetHeight])")
    assert {width for width, _ in sizes} == {CHAT_WIDTH}
    buttons = await gm.messages.locator(".am-card-buttons button").count()
    assert buttons >= sum(len(card["actions"]) + bool(card["undoable"]) for card in longest.values())
    assert (
        await gm.messages.locator(".message-content, .am-card, .am-lead, .am-card-buttons").evaluate_all(CUT_OFF) == []
    )
    tall = {kind: height for kind, (_, height) in zip(longest, sizes, strict=True) if height > TALLEST}
    assert [kind for kind in tall if kind[0] in FREQUENT] == []
