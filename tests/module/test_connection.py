"""Pairing, the connection's states, and tables that lose what they had."""

import json
import shutil

import pytest
from playwright.async_api import expect

from tests.module.game import (
    IKIT,
    ORC,
    cards,
    close_window,
    connection_window,
    enter_code,
    eventually,
    expect_state,
    reconnect_and_reload,
    send,
    waiting,
)
from tests.support.processes import ADMIN_KEY, FixedDiceService, free_port

CLIENT = 'await import("/modules/amyrith-bridge/kit/client/index.js")'


async def test_pairing_names_what_is_wrong_and_then_works(start_game):
    game = await start_game(paired=False)
    gm, url = game.gm, game.service.url
    anna = await game.world.join("anna")
    await expect_state(anna, "unpaired")
    for address, code, cause in [
        (url, "", "Trage den Kopplungscode ein"),
        ("ftp://nowhere", "ABCD", "keine gültige Adresse"),
        (f"127.0.0.1:{free_port()}", "ABCD", "antwortet kein Dienst"),
        (url, "AAAA-AAAA", "Der Code ist falsch"),
        (url, game.table.code(role="player", user="anna"), "Code für die Spielleitung"),
    ]:
        window = await enter_code(gm, address, code)
        await expect(window.locator(".am-failure")).to_contain_text(cause)
        await expect_state(gm, "unpaired")
    await game.pair(gm, f" {url}/foundry/module.json ")
    await expect_state(anna, "online")
    await gm.reload()
    await expect_state(gm, "online")


@pytest.mark.parametrize("generation", [14])
async def test_addresses_are_read_as_people_type_them_and_ids_never_change(game):
    typed = {
        "localhost": "http://localhost:8612",
        "192.168.0.7": "http://192.168.0.7:8612",
        "127.0.0.1:9000/": "http://127.0.0.1:9000",
        "WS://127.0.0.1:8612/ws": "http://127.0.0.1:8612",
        "wss://dice.example/amyrith/ws": "https://dice.example/amyrith",
        "dice.example": "https://dice.example",
        "https://dice.example/foundry/system.json": "https://dice.example",
    }
    read = await game.gm.eval(f"async (all) => all.map(({CLIENT}).serviceUrl)", list(typed))
    assert read == list(typed.values())

    # FNV-1a with 128 bits, in base 62 from the lowest digit. Stored messages carry these ids.
    hash = 0x6C62272E07BB014262B821756295C58D
    for byte in '["kärtchen",1]'.encode():
        hash = (hash ^ byte) * (2**88 + 0x13B) % 2**128
    digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    expected = "".join(digits[hash // 62**place % 62] for place in range(16))
    assert await game.gm.eval(f"async () => ({CLIENT}).stableId('kärtchen', 1)") == expected


async def test_a_second_gm_who_cannot_reach_the_service_is_warned_relayed_and_pairs_with_a_code(home_game):
    game = home_game
    orc = await game.figure("Ork", ORC)
    second = await game.world.join("gm2")
    await expect_state(second, "relayed")
    await second.wait_for("() => standIn.notifications.some(([, text]) => text.includes('steht das Spiel'))")
    await send(second, "damage", {"target": orc.id, "amount": 5})
    assert (await game.view(orc.id))["tp"]["value"] == (await game.view(orc.base))["tp"]["value"] - 3

    window = await connection_window(game.gm)
    await window.get_by_role("button", name="Code für Konsole").click()
    code = await window.locator(".am-notice strong").inner_text()
    await game.gm.close()
    await expect_state(second, "no_key")
    await enter_code(second, game.service.url, code)
    await expect_state(second, "online")


async def test_a_tab_that_loses_foundry_hands_the_writing_over(game):
    orc = await game.figure("Ork", ORC)
    second = await game.join("gm2")
    await game.gm.disconnect()
    await game.do("damage", {"target": orc.id, "amount": 5})
    await expect(cards(second)).to_have_count(1)
    await reconnect_and_reload(game.gm)
    await expect_state(game.gm, "online")


async def test_a_waiting_request_outlives_a_reload_and_lands_once(home_game):
    game = home_game
    await game.figure("Ikit", IKIT, owners=["anna"])
    anna = await game.join("anna")
    await game.gm.close()
    await expect_state(anna, "no_gm")
    await anna.chat("/w12 Gew(Athletik)")
    await expect(waiting(anna)).to_have_count(1)
    await anna.reload()
    await expect(waiting(anna)).to_have_count(1)
    await game.join("gm")
    await expect(cards(anna)).to_have_count(1)
    await expect(waiting(anna)).to_have_count(0)
    await anna.reload()
    await game.settle()
    assert len(await game.events("check")) == 1


async def test_a_new_table_is_filled_from_the_actors(game, tmp_path):
    gm = game.gm
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC, hidden=True)
    await gm.advance_time(1000)
    await gm.create_combat([hero.token, orc.token], [9, 5])
    await gm.tracker("startCombat")
    await send(gm, "damage", {"target": orc.id, "amount": 5, "effects": {"bleeding": 3}})
    await send(gm, "damage", {"target": hero.id, "amount": 4, "toxicity": 3})
    await gm.tracker("nextRound")
    await send(gm, "stash.put", {"character": hero.id, "name": IKIT["weapons"][0]["name"]})
    await send(gm, "scene.set", {"weather": "fog"})
    await send(gm, "detox.remedy", {"target": hero.id, "amount": 1, "overrule": True})
    await send(gm, "rest", {"characters": [hero.id], "hours": 0.25})
    await send(gm, "extended.start", {"character": hero.id, "check": "Gew", "goal": 99, "modifier": 1})
    await send(gm, "attack", {"attacker": orc.id, "target": hero.id, "modifier": 8, "bonus_dice": 20, "overrule": True})
    await game.settle()
    before = await game.snapshot()
    assert len(before["prompts"]) == 1
    await gm.sidebar("chat")
    await expect(gm.messages.locator(".am-undo").first).to_be_attached()

    game.table.api("DELETE")
    await expect_state(gm, "unauthorized")
    await expect(await connection_window(gm)).to_contain_text("neuen Kopplungscode")
    game.table = game.service.create_table()
    await game.pair(gm)
    await game.settle()
    after = await game.snapshot()
    assert (after["characters"], after["clocks"]) == (before["characters"], before["clocks"])
    kept = [key for key in before["items"] if key.startswith(("stash:", "scene:", "extended:", "elapsed:", "repose:"))]
    assert (len(kept), [after["items"][key] for key in kept]) == (5, [before["items"][key] for key in kept])
    await expect(gm.page.locator(".am-undo")).to_have_count(0)
    await expect(gm.messages.locator(".am-waiting:visible")).to_contain_text("Verfallen")
    await gm.page.screenshot(path=tmp_path / "lapsed.png")
    await gm.reload()
    await gm.sidebar("chat")
    await expect(gm.messages.locator(".am-waiting:visible")).to_contain_text("Verfallen")
    await expect_state(gm, "online")

    await gm.tracker("nextRound")
    await game.settle()
    assert (await gm.bars(orc.token))[0][0] == before["characters"][orc.id]["tp"]["value"] - 3


@pytest.mark.parametrize(("choice", "lost"), [("Foundrys Stand behalten", 7), ("Stand des Dienstes übernehmen", 3)])
async def test_the_gm_decides_whose_values_count_after_a_backup_is_restored(start_game, tmp_path, choice, lost):
    data, backup = tmp_path / "service" / "data", tmp_path / "backup"
    with FixedDiceService(data.parent) as service:
        game = await start_game(service=service)
        gm, orc = game.gm, await game.figure("Ork", ORC)
        full = (await game.view(orc.id))["tp"]["max"]
        await send(gm, "damage", {"target": orc.id, "amount": 5})
        await send(gm, "stash.restore", {"money": 3})
        shutil.copytree(data, backup)
        await send(gm, "stash.restore", {"money": 7})
        await send(gm, "damage", {"target": orc.id, "amount": 6})
        service.kill()
        shutil.rmtree(data)
        backup.rename(data)
        service.start()
        # A tab that has just loaded has only the actors to go by.
        await gm.reload()
        await expect_state(gm, "question")
        assert (await gm.bars(orc.token))[0][0] == full - 7
        await gm.page.get_by_role("button", name=choice).click()
        await expect_state(gm, "online")
        await eventually(lambda: gm.bars(orc.token), [(full - lost, full), (await gm.bars(orc.token))[1]])
        assert (await game.view(orc.id))["tp"]["value"] == full - lost
        assert (await game.snapshot())["items"]["stash:"]["money"] == lost


async def test_the_gm_alone_is_told_of_a_failing_backup(start_game, tmp_path):
    with FixedDiceService(tmp_path / "service") as service:
        game = await start_game(service=service)
        shutil.rmtree(folder := service.folder / "data" / "backups", ignore_errors=True)
        folder.write_text("in the way")
        assert service.http("POST", "/api/backups", key=ADMIN_KEY)[0] == 503
        anna = await game.join("anna")
        await game.gm.reload()
        await expect(game.gm.page.locator("#notifications")).to_contain_text("keine Sicherung anlegen")
        await expect(await connection_window(game.gm)).to_contain_text("keine Sicherung anlegen")
        assert await anna.notifications() == []


async def test_what_a_later_release_stored_is_left_alone(game):
    gm = game.gm
    copy = json.dumps({"format": 2, "shape": "unknown"})
    actor = await gm.create_actor("Von morgen", flags={"amyrith-bridge": {"character": copy}})
    await game.settle()
    sheet = await gm.open_sheet(actor)
    await expect(sheet).to_contain_text("Aktualisiere das Modul")
    await close_window(sheet)
    assert (await gm.source(actor))["flags"]["amyrith-bridge"]["character"] == copy
    assert await game.view(actor) is None

    await gm.eval("async () => void await game.settings.set('amyrith-bridge', 'ledger', { format: 2 })")
    await gm.reload()
    await expect_state(gm, "newer")
    assert await gm.eval("() => game.settings.get('amyrith-bridge', 'ledger')") == {"format": 2}


async def test_a_table_of_another_ruleset_overwrites_no_sheet(game):
    actor = await game.actor("Ikit", IKIT)
    before = (await game.gm.source(actor))["flags"]
    game.table = game.service.create_table(ruleset="threshold")
    await game.pair(game.gm)
    await game.settle()
    assert (await game.gm.source(actor))["flags"] == before
    sheet = await game.gm.open_sheet(actor)
    await sheet.get_by_role("button", name="leeren Bogen").click()
    await expect(sheet.get_by_role("button", name="Bearbeiten")).to_be_visible()
