"""Secrets are in no document, and a player's lists hold only whom they could know of."""

import copy
import json

from playwright.async_api import expect

from tests.campaign.marked import COMMANDS, CREATURE, KINDS, MARK, THINGS, kinds_in, planting, secret_campaign
from tests.foundry.database import WORLD_TYPES
from tests.module.game import API, IKIT, ORC, eventually, field, form, send, submit
from tests.module.trouble import begin_combat, outage, recovery
from tests.rulesets.amyrith.cast import FIGHTER
from tests.support.wire import Wire

SPAWN = """async (name) => {
    const { spawn } = await import("/modules/amyrith-bridge/scripts/applications/spawn.js");
    await spawn(name, 2);
}"""
PASTE = """async () => {
    const { _id, ...token } = canvas.scene.tokens.contents[0].toObject();
    await canvas.scene.createEmbeddedDocuments("Token", [token]);
}"""


def documents(world):
    return [world.documents(kind) for kind in WORLD_TYPES]


async def plant(game, *ids):
    for command, args, visibility in planting(ids):
        await send(game.gm, command, args, visibility=visibility)


async def secrets_of_tokens(game):
    await game.settle()
    characters = (await game.snapshot())["characters"]
    return [kinds_in(view.get("secret")) for id, view in characters.items() if id.startswith("Scene.")]


async def test_a_random_campaign_leaves_no_secret_in_any_document(game):
    anna = await game.join("anna")
    cast = {"ikit": ["anna"], "talula": ["ben"], "orc": []}
    ids = {id: (await game.figure(id.title(), FIGHTER, owners=owners)).id for id, owners in cast.items()}
    await plant(game, *ids.values())
    # Event numbers differ here, and Foundry makes its characters itself.
    left_out = ("retract", "character.duplicate", "character.spawn", "encounter.")
    commands = [name for name in COMMANDS if not name.startswith(left_out)]
    campaign = secret_campaign(0, commands=commands)
    planted = len(campaign.steps)
    landed = 0
    async with Wire(game.service, game.table.key) as wire:
        for step in (step for step in campaign.play(40).steps[planted:] if step.event):
            args = json.dumps(step.args)
            for id, uuid in ids.items():
                args = args.replace(f'"{id}"', f'"{uuid}"')
            sender = {"as_": game.world.user_id(step.user)} if step.user else {}
            landed += "code" not in await wire.ask(step.command, json.loads(args), visibility=step.visibility, **sender)
    await game.settle()
    assert landed > 15
    assert kinds_in(await game.snapshot()) >= KINDS - {"entry", "effect"}
    assert kinds_in([documents(game.world), game.world.received("anna"), await anna.page.content()]) == set()

    # The search sees a document.
    await game.gm.chat(f"{MARK} chat")
    await game.world.settle()
    assert kinds_in(documents(game.world)) == kinds_in(game.world.received("anna")) == {"chat"}


async def test_new_tokens_get_their_secrets_from_the_service(game):
    gm, carried = game.gm, {*THINGS, "poison", "drug"}
    await game.join("anna")
    await plant(game)
    await gm.eval(SPAWN, CREATURE["name"])
    await eventually(lambda: secrets_of_tokens(game), [carried] * 2)
    [actor] = game.world.documents("Actor")
    base = f"Actor.{actor['_id']}"

    await game.place(base)
    await gm.eval(PASTE)
    await eventually(lambda: secrets_of_tokens(game), [carried] * 4)

    # Tokens follow their actor's sheet, in its secrets too.
    sheet = await gm.open_sheet(base)
    await expect(sheet.locator("tr", has_text=THINGS["talent"]["name"]).locator(".am-tag")).to_have_text(
        "nur Spielleitung"
    )
    await send(gm, "gear.remove", {"character": base, "name": THINGS["talent"]["name"]})
    await eventually(lambda: secrets_of_tokens(game), [carried - {"talent"}] * 4)
    assert kinds_in([documents(game.world), game.world.received("anna")]) == set()


async def test_an_item_holds_no_secret_and_its_entry_loses_none(game):
    gm = game.gm
    await plant(game)
    await (await gm.entry("items", "Dorn")).click()
    window = gm.page.locator(".application", has=gm.page.locator('[data-path="damage"]'))
    await expect(window).to_contain_text(f"{MARK} weapon")
    await gm.eval("async () => void await Item.create({ ...game.items.getName('Dorn').toObject(), name: 'Stachel' })")

    async def weapons():
        entries = (await game.do("library.list", {"category": "weapon"}))["result"]["entries"]
        return [kinds_in(entry) for entry in entries]

    await eventually(weapons, [{"weapon", "poison"}] * 2)
    await game.settle()
    assert kinds_in(documents(game.world)) == set()


async def test_a_world_that_holds_secrets_is_cleaned(game):
    await plant(game)
    await game.gm.eval(SPAWN, CREATURE["name"])
    await eventually(lambda: secrets_of_tokens(game), [{*THINGS, "poison", "drug"}] * 2)
    [entry] = (await game.do("library.list", {"category": "creature"}))["result"]["entries"]
    views = (await game.snapshot())["characters"]

    # As 0.1.0 wrote them.
    backup = copy.deepcopy(game.world.backup())
    [actor] = backup["Actor"]
    for document in (actor, *(token["delta"] for token in backup["Scene"][0]["tokens"])):
        flags = document["flags"]["amyrith-bridge"]
        stored = json.loads(flags["character"])
        stored["view"]["sheet"] = views[stored["id"]]["secret"]["whole"]["sheet"]
        flags["character"] = json.dumps(stored)
    actor["flags"]["amyrith-bridge"]["creature"] = json.dumps({"format": 1, "entry": entry})
    await game.world.restore(backup)
    assert kinds_in(documents(game.world)) > set()

    async def found():
        return kinds_in(documents(game.world))

    game.gm = await game.join("gm")
    await eventually(found, set())
    await game.gm.eval(SPAWN, CREATURE["name"])
    await eventually(lambda: secrets_of_tokens(game), [{*THINGS, "poison", "drug"}] * 4)
    assert len(game.world.documents("Actor")) == 1


async def expect_targets(tab, *names):
    async def offered():
        options = await field(form(tab, "attack"), "target").locator("option:not([value=''])").all_text_contents()
        return sorted(options)

    await eventually(offered, sorted(names))


async def test_whom_foundry_hides_is_in_no_list_and_no_turn_bar_even_while_the_service_is_away(linked):
    game, gm = linked, linked.gm
    anna = await game.join("anna")
    hero, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    await begin_combat(game, orc, hero)
    await anna.eval(f"() => {API}.open('attack')")
    bar = anna.page.locator("#amyrith-bridge-turn")

    async def expect_known(is_known):
        await expect_targets(anna, "Ikit", *["Ork"] * is_known)
        await (expect(bar).to_contain_text if is_known else expect(bar).not_to_contain_text)("Ork")

    await expect_known(True)
    await gm.eval("async () => void await game.combat.turns[0].update({ hidden: true })")
    await expect_known(False)
    await game.settle()
    assert (await game.view(orc.id))["hidden"]

    # Showing its token shows it in the tracker too.
    for hidden in (True, False):
        await gm.update(orc.token.uuid, {"hidden": hidden})
    await expect_known(True)

    await outage(game)
    await gm.update(orc.token.uuid, {"hidden": True})
    await expect_known(False)
    await recovery(game)
    await expect_known(False)


async def test_a_players_lists_hold_their_party_and_what_their_canvas_shows(game):
    gm, anna = game.gm, await game.join("anna")
    hero, friend = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Talula", IKIT, owners=["ben"])
    orc = await game.figure("Ork", ORC)
    for figure, x, y in ((hero, 100, 100), (friend, 500, 300), (orc, 500, 100)):
        await gm.update(figure.token.uuid, {"x": x, "y": y, "sight.enabled": True})
    await gm.eval("""async () => {
        await canvas.scene.update({ tokenVision: true, "environment.globalLight.enabled": true });
        await canvas.scene.createEmbeddedDocuments("Wall", [{ c: [300, 0, 300, 800], door: 1 }]);
    }""")
    await anna.eval(f"() => {API}.open('attack')")
    await expect_targets(anna, "Ikit", "Talula")

    # So do the choices that a button offers.
    for figure in (orc, await game.figure("Wache", ORC)):
        await send(gm, "status.set", {"character": figure.id, "status": "asleep"})
    await gm.update(figure.token.uuid, {"x": 100, "y": 300})
    await anna.eval(f"() => {API}.open('stash')")
    await anna.page.get_by_role("button", name="Beute einsammeln").click()
    await expect(form(anna, "stash.loot").locator(".am-chip")).to_have_text(["Wache"])

    await gm.eval("async () => void await canvas.scene.walls.contents[0].update({ ds: 1 })")
    await expect_targets(anna, "Ikit", "Ork", "Talula", "Wache")


async def test_a_blind_caster_chooses_the_upgrade_in_the_form(game):
    anna = await game.join("anna")
    spell = {"name": "Hauch", "skills": ["Schwerter"], "modifier": 20, "upgrades": [{"name": "Weiter"}]}
    await game.figure("Ikit", IKIT | {"attributes": {"int": 12}, "spells": [spell]}, owners=["anna"])
    await anna.set_roll_mode("blind")
    await anna.eval(f"() => {API}.open('cast', {{ args: {{ spell: 'Hauch' }} }})")
    casting = form(anna, "cast")
    await casting.locator("summary").last.click()
    await field(casting, "upgrade").select_option(label="Weiter")
    await submit(casting)
    [event] = await game.events("cast")
    assert (event["visibility"], list(event["result"]["bought"])) == ("blind", ["Weiter"])
