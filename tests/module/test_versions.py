"""Module, system and service of different releases: each says what to update, and nothing is misplayed."""

import io
import json
import re
import shutil
import zipfile

import pytest
from playwright.async_api import expect

from amyrith_protocol.frames import VERSION
from amyrith_service.web.packages import PACKAGES
from tests.module.game import IKIT, cards, connection_window, enter_code, expect_state, waiting
from tests.module.trouble import CHECK, afflict, begin_combat, expect_health, outage, recovery
from tests.promises.recordings import RELEASES, read

# As the release before 0.2.0 stored what waited.
WAIT = """async ([id, entry]) => void await game.user.update({ [`flags.amyrith-bridge.queue.${id}`]: entry })"""
PLAY_ROUNDS = """async (rounds) => {
    await game.combat.update({ round: game.combat.round + rounds }, { amyrithBridge: true });
    await game.time.advance(6 * rounds, { amyrithBridge: true });
}"""


@pytest.mark.parametrize("release", RELEASES)
async def test_a_released_module_stops_and_asks_to_be_updated(foundry, sqlite_service, release, tmp_path):
    for kind, folder in PACKAGES.items():
        zipfile.ZipFile(io.BytesIO(read(release, "worlds", f"{kind}.zip"))).extractall(tmp_path / folder.name)
    world = await foundry.launch(tmp_path / "amyrith", [tmp_path / "amyrith-bridge"])
    gm, table = await world.join("gm"), sqlite_service.create_table()
    assert all("styles is deprecated" in problem for problem in world.take_problems())
    await gm.create_actor("Ikit")
    window = await enter_code(gm, sqlite_service.url, table.code())
    await expect_state(gm, "newer")
    await expect(window).to_contain_text("Aktualisiere das Modul")
    await gm.advance_time(6)
    await world.settle()
    assert table.api("GET", "/export")[1]["log"] == []


async def test_the_module_says_whether_it_or_the_service_is_older_and_requests_wait(linked):
    game, gm = linked, linked.gm
    await gm.control((await game.figure("Ikit", IKIT, owners=["anna"])).token)
    for version, state, advice in (
        ("0.1.9", "old_service", "Der Dienst (Version 0.1.9) ist älter"),
        ("9.0.0", "old_client", f"Dieses Modul (Version {VERSION}) ist älter"),
    ):
        game.link.rewrite = lambda data, version=version: data.replace(f'"{VERSION}"'.encode(), f'"{version}"'.encode())
        game.link.cut()
        await expect_state(gm, state)
        await expect(await connection_window(gm)).to_contain_text(advice)
    await gm.chat(CHECK)
    await expect(waiting(gm)).to_have_count(1)
    game.link.rewrite = lambda data: data
    await recovery(game)
    await expect(cards(gm)).to_have_count(1)


async def test_a_system_of_another_release_stops_the_module(start_game, tmp_path):
    system = shutil.copytree(PACKAGES["system"], tmp_path / "amyrith")
    (system / "system.json").write_text((system / "system.json").read_text().replace(VERSION, "0.1.0"))
    game = await start_game(system=system, paired=False)
    await expect_state(game.gm, "other_system")
    await expect(await connection_window(game.gm)).to_contain_text("(Version 0.1.0) passt nicht zum Modul")


async def test_moves_that_an_earlier_module_left_waiting_land_once_or_are_reported(linked):
    game, gm = linked, linked.gm
    hero, bystander = [await game.figure(name, IKIT, owners=["anna"]) for name in ("Ikit", "Eovic")]
    for figure in (hero, bystander):
        await afflict(game, figure, "bleeding", 4)
    await begin_combat(game, hero)
    combat = await gm.eval("() => game.combat.uuid")
    await outage(game)

    def turn(round, step):
        return {
            "name": "combat.next",
            "args": {"combat": combat, "from": {"round": round, "who": hero.id, "step": step}},
        }

    round = {"kind": "clock", "name": "combat.round", "args": {"combat": combat, "by": 1, "characters": [hero.id]}}
    seconds = {"kind": "clock", "name": "time.set", "args": {"by": 6}}
    # Foundry tells of a round and its seconds in either order. The last move starts from a turn that never comes.
    for at, step in enumerate([seconds, round, round, seconds, turn(3, 20), turn(3, 10), turn(4, 7)]):
        entry = {"format": 1, "at": at, "report": "kind" in step, "steps": [step | {"id": f"step{at}"}]}
        await gm.eval(WAIT, [f"{gm.user_id}{at}", json.dumps(entry)])
    await gm.eval(PLAY_ROUNDS, 2)

    await recovery(game)
    for figure in (hero, bystander):
        await expect_health(game, figure, 2, 9)
    assert await gm.eval("() => [game.combat.round, game.time.worldTime]") == [4, 18]
    assert (await game.snapshot())["clocks"]["time"] == 18
    await expect(waiting(gm)).to_have_text([re.compile("Nicht ausgeführt: Nächster Zug.*steht inzwischen woanders")])
