"""A Foundry world that a release played in opens whole and plays on."""

import json
import zipfile
from contextlib import ExitStack

import pytest
from playwright.async_api import expect

from tests.foundry.tab import Token
from tests.module.game import enter_code, eventually
from tests.promises.evenings import EVENINGS
from tests.promises.recordings import FOLDER, RELEASES, frame_losses, losses, read, read_json
from tests.promises.worlds import API, online, play_on, send, tokens_of
from tests.support.processes import FixedDiceService
from tests.support.wire import Wire

pytestmark = pytest.mark.parametrize("release", RELEASES)
FILL_STORAGE = "(storage) => Object.assign(localStorage, storage)"


@pytest.fixture
def recorded(release, ruleset, tmp_path):
    """Today's service on the release's data, and the recording, in which the service has its new address."""
    with ExitStack() as stack, zipfile.ZipFile(FOLDER / release / "worlds.zip") as archive:
        archive.extractall(tmp_path, [name for name in archive.namelist() if name.startswith(f"{ruleset}/")])
        service = stack.enter_context(FixedDiceService(tmp_path / ruleset, first_table=False))
        text = read(release, "worlds", f"{ruleset}.json").decode()
        yield service, json.loads(text.replace(json.loads(text)["address"], service.url))
    assert "Traceback" not in service.output, service.output


def todays(service):
    return [f"{service.url}/foundry/{kind}.json" for kind in ("system", "module")]


async def reopen(foundry, known, system, module):
    """The GM's tab, in a browser that remembers nothing."""
    world = await foundry.launch(system, [module])
    # The stand-in that they were recorded on had no vision.
    scenes = [{"tokenVision": False, "walls": []} | scene for scene in known["documents"]["Scene"]]
    world.server.database.collections.update(known["documents"] | {"Scene": scenes})
    return await world.join("gm")


async def remember(tab, storage):
    await tab.eval(FILL_STORAGE, storage)
    await tab.reload()
    await online(tab)


async def shows(tab, known, stage):
    await eventually(lambda: tokens_of(tab, known), known["shown"][stage])


def names(documents):
    return sorted(document["name"] for document in documents)


async def opens_whole_and_plays_on(gm, known, ruleset):
    cards = {message["_id"] for message in known["documents"]["ChatMessage"]}
    await remember(gm, known["storage"])
    anna = await gm.world.join("anna")
    await online(anna)
    await shows(gm, known, "sent" if "waiting" in known else "opened")
    for id, view in known["views"].items():
        assert frame_losses(view, await gm.eval(f"(id) => {API}.view(id)", id)) == []

    async def shown():
        now = {message["_id"] for message in gm.world.documents("ChatMessage")}
        return cards - now, len(now), names(gm.world.documents("Item"))

    await eventually(shown, (set(), known.get("cards", len(cards)), names(known["documents"].get("Item", []))))
    async for stage in play_on(gm, anna, EVENINGS[ruleset], known):
        await shows(gm, known, stage)
    return anna


async def rolls_by_macro(tab, known, ruleset):
    """The macro API, for the selected character."""
    args = next(frame["args"] for frame in EVENINGS[ruleset].before if frame["id"] == "roll").copy()
    await tab.control(Token(*known["tokens"][args.pop("character")]))
    assert 0 < (await send(tab, {"name": "odds", "args": args}))["result"]["success"] < 1
    rolled = await send(tab, {"name": "check", "args": args, "id": "macro", "visibility": "gm"})
    assert await send(tab, {"name": "check", "args": args, "id": "macro", "visibility": "gm"}) == rolled
    refusal = f"() => {API}.send('dice.reveal').catch(({{ code, message }}) => [code, message.length > 0])"
    assert await tab.eval(refusal) == ["forbidden", True]
    await tab.eval(f"(args) => {API}.open('check', {{ args }})", args)
    await tab.page.locator('form[data-command="check"] [type=submit]').click()
    await expect(tab.page.locator('form[data-command="check"]')).to_have_count(0)


@pytest.mark.parametrize("ruleset", EVENINGS)
async def test_todays_module_opens_a_released_world(foundry, recorded, ruleset):
    service, known = recorded
    # The world as it was left, with requests that waited for the service.
    known |= known.get("waiting", {})
    gm = await reopen(foundry, known, *todays(service))
    await rolls_by_macro(await opens_whole_and_plays_on(gm, known, ruleset), known, ruleset)


@pytest.mark.parametrize("ruleset", EVENINGS)
async def test_released_flags_refill_a_lost_table(foundry, sqlite_service, release, ruleset):
    known = read_json(release, "worlds", f"{ruleset}.json")
    table = sqlite_service.create_table(ruleset=ruleset, options=EVENINGS[ruleset].options)
    gm = await reopen(foundry, known, *todays(sqlite_service))
    await enter_code(gm, sqlite_service.url, table.code())
    await online(gm)

    async def lost():
        characters = {
            item["id"] for key, item in table.api("GET", "/export")[1]["items"].items() if "character:" in key
        }
        views = {id: await gm.eval(f"(id) => {API}.view(id)", id) for id in characters}
        return frame_losses(known["views"], views)

    async def entries():
        async with Wire(sqlite_service, table.key) as wire:
            return names(found["entry"] for found in (await wire.do("library.search"))["result"]["entries"])

    await eventually(lost, [])
    await eventually(entries, names(known["documents"].get("Item", [])))
    await shows(gm, known, "opened")


@pytest.mark.parametrize("ruleset", ["threshold"])
async def test_the_console_remembers_its_table(browser, recorded):
    service, known = recorded
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(service.url)
        await page.evaluate(FILL_STORAGE, known["console"])
        await page.reload()
        await expect(page.get_by_text("Mira").first).to_be_visible()
        for name, then in known["console"].items():
            now = json.loads(await page.evaluate("(name) => localStorage.getItem(name)", name))
            assert losses({part: json.loads(then)[part] for part in ("seats", "hashes")}, now) == []
