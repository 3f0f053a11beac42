"""What a real Foundry does otherwise than one would think: sight, levels, pop-ups, and a tracker with two fights."""

import pytest
from playwright.async_api import expect

from tests.foundry.world import SCENE, USERS
from tests.module.game import IKIT, ORC, eventually, send

CELLAR = {"_id": "Cellar0000000001", "name": "Keller", "elevation": {"bottom": -20, "top": 0}}


async def test_a_hero_s_player_sees_a_new_map_until_the_gm_says_otherwise(game):
    gm, anna = game.gm, await game.join("anna")
    scene = await gm.new_scene()
    assert (await gm.source(scene))["grid"] == {"type": 2, "size": 100, "distance": 1.5, "units": "m"}
    # As in Foundry's dialog, a new actor has no owner yet.
    hero = await game.place(await game.actor("Ikit", IKIT), linked=True)
    orc = await game.figure("Ork", ORC)
    await gm.update(hero.base, {f"ownership.{anna.user_id}": 3})
    await expect(anna.token(orc.token)).to_be_visible()
    assert (await gm.source(hero.token.uuid))["disposition"] == 1
    assert (await gm.source(hero.base))["prototypeToken"]["sight"]["enabled"]
    assert not (await gm.source(orc.token.uuid))["sight"]["enabled"]

    await gm.update(hero.token.uuid, {"sight.enabled": False})
    await gm.reload()
    await game.settle()
    await expect(anna.token(orc.token)).to_be_hidden()


async def test_of_an_earlier_world_s_scenes_only_those_get_daylight_that_nobody_has_lit(start_game):
    hero = {"_id": "Hero000000000001", "name": "Ikit", "type": "character", "ownership": {USERS["anna"]["_id"]: 3}}
    token = {"_id": "Token00000000001", "actorId": hero["_id"], "actorLink": True}
    kinds = {
        "forgotten": {"tokens": [token]},
        "night": {"environment": {"darknessLevel": 0.8}},
        "lamps": {"lights": [{"_id": "Light00000000001", "config": {"dim": 6}}]},
        "torch": {"tokens": [token | {"light": {"dim": 6}}]},
        "dark vision": {"tokens": [token | {"sight": {"enabled": True, "range": 9}}]},
    }
    scenes = [{"_id": f"Old{n:013}", "name": name, **data} for n, (name, data) in enumerate(kinds.items())]
    game = await start_game(paired=False, documents={"Actor": [hero], "Scene": [SCENE, *scenes]})
    lit = "() => game.scenes.filter((scene) => scene.environment.globalLight.enabled).map(({ name }) => name)"
    await eventually(lambda: game.gm.eval(lit), ["forgotten"])

    await game.world.settle()
    await game.gm.update(f"Scene.{scenes[0]['_id']}", {"environment.globalLight.enabled": False})
    await game.gm.update(f"Scene.{scenes[0]['_id']}.Token.{token['_id']}", {"sight.enabled": False})
    await game.gm.reload()
    await game.world.settle()
    assert await game.gm.eval(lit) == []


async def test_creatures_land_on_the_level_that_the_gm_looks_at(game):
    gm = game.gm
    scene = await gm.new_scene(levels=[CELLAR])
    await game.do("library.put", {"category": "creature", "entries": [{"name": "Ratte", **ORC}]})
    await gm.page.locator('[data-tool="amyrith-bridge-library"]').click()
    await gm.page.locator('#amyrith-bridge-library [data-name="Ratte"] input').click()
    await gm.page.keyboard.type("3\n")
    await expect(gm.page.locator("#board .token")).to_have_count(3)
    tokens = (await gm.source(scene))["tokens"]
    assert {(token["level"], token["elevation"]) for token in tokens} == {(CELLAR["_id"], -20)}
    assert len({(token["x"], token["y"]) for token in tokens}) == 3


@pytest.mark.foundry(13, 14)
async def test_with_the_tracker_open_a_hit_s_outcome_pops_up_and_a_second_fight_moves_unseen(game):
    gm, anna = game.gm, await game.join("anna")
    ikit, orc = await game.figure("Ikit", IKIT, owners=["anna"]), await game.figure("Ork", ORC)
    rats = [await game.figure(name, ORC) for name in ("Ratte", "Maus")]
    await gm.create_combat([ikit.token, orc.token], [6, 9])
    await gm.tracker("startCombat")
    await anna.sidebar("combat")

    await send(gm, "attack", {"attacker": orc.id, "target": ikit.id, "weapon": "Axt"}, dice=[2, 2])
    await anna.page.locator(".am-prompt").get_by_role("button", name="Keine Abwehr").click()
    for tab in (gm, anna):
        await expect(tab.pop_ups.filter(has=tab.page.locator(".am-verdict"), visible=True)).to_have_count(1)

    await game.do("combat.start", {"combat": "cellar", "characters": [rat.id for rat in rats]})
    await game.do("combat.next", {"combat": "cellar"})
    await game.settle()
    assert len(game.world.documents("Combat")) == 2
    assert game.world.take_problems() == []
