import shutil

from aiohttp import web
from playwright.async_api import expect

START_HOOKS = """window.order = [];
for (const name of ["ready", "canvasReady", "setup", "i18nInit", "init"]) {
    Hooks.once(name, () => order.push([name, game.i18n.has("PROBE.Hello"), Boolean(game.actors), game.ready]));
}"""
SETTINGS = """Hooks.once("init", () => {
    for (const scope of ["client", "world"]) game.settings.register("probe", scope, {scope, type: String, default: ""});
});"""
WINDOW = """const {ApplicationV2, HandlebarsApplicationMixin} = foundry.applications.api;
class Counter extends HandlebarsApplicationMixin(ApplicationV2) {
    static DEFAULT_OPTIONS = {actions: {count() { this.name += "!"; this.render(); }}};
    static PARTS = {main: {template: "modules/probe/part.hbs"}};
    name = "<Welt>";
    async _prepareContext() { return {name: this.name}; }
}
Hooks.on("getSceneControlButtons", ({tokens}) => {
    const onChange = () => new Counter().render({force: true});
    tokens.tools.counter = {name: "counter", order: 9, title: "Counter", icon: "fa fa-plus", button: true, onChange};
});"""


async def test_a_module_installs_from_a_url_and_starts_in_order(foundry, probe, tmp_path):
    folder = probe(START_HOOKS)
    shutil.make_archive(tmp_path / "probe", "zip", folder)

    async def manifest(request):
        return web.json_response({"id": "probe", "download": str(request.url.with_path("/files/probe.zip"))})

    app = web.Application()
    app.add_routes([web.get("/module.json", manifest), web.static("/files", tmp_path)])
    runner = web.AppRunner(app)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        world = await foundry.launch(modules=[f"http://127.0.0.1:{runner.addresses[0][1]}/module.json"])
    finally:
        await runner.cleanup()
    assert await (await world.join("gm")).eval("() => order") == [
        ["init", False, False, False],
        ["i18nInit", True, False, False],
        ["setup", True, True, False],
        ["canvasReady", True, True, False],
        ["ready", True, True, True],
    ]


async def test_sockets_settings_and_presence_among_tabs(foundry, probe):
    world = await foundry.launch(modules=[probe(SETTINGS, socket=True)])
    tabs = gm, second_tab, gm2, anna = [await world.join(user) for user in ("gm", "gm", "gm2", "anna")]
    for tab in tabs:
        await tab.eval("() => { window.got = []; game.socket.on('module.probe', (...args) => got.push(args)); }")
    await gm.eval("() => void game.socket.emit('module.probe', 'all')")
    await world.settle()
    await anna.eval("(id) => void game.socket.emit('module.probe', 'one', {recipients: [id]})", gm.user_id)
    await world.settle()
    to_all, to_one = ["all", gm.user_id], ["one", anna.user_id]
    assert [await tab.eval("() => got") for tab in tabs] == [[to_one], [to_all, to_one], [to_all], [to_all]]

    await gm.eval("() => Promise.all(['client', 'world'].map((key) => game.settings.set('probe', key, 'set')))")
    await world.settle()
    read = "() => ['client', 'world'].map((key) => game.settings.get('probe', key))"
    assert [await tab.eval(read) for tab in (second_tab, anna)] == [["set", "set"], ["", "set"]]

    await gm.close()
    await world.settle()
    assert await anna.eval("() => game.users.activeGM.id") == gm.user_id
    await second_tab.close()
    await anna.wait_for("(id) => game.users.activeGM.id === id", gm2.user_id)


async def test_origins_bring_the_browsers_own_limits(foundry):
    facts = "() => [location.protocol, 'randomUUID' in crypto, 'subtle' in crypto]"
    lan = await (await foundry.launch(origin="lan")).join("gm")
    assert await lan.eval(facts) == ["http:", False, False]
    https = await (await foundry.launch(origin="https")).join("gm")
    assert await https.eval(facts) == ["https:", True, True]
    connect = "(url) => { try { new WebSocket(url); } catch (error) { return error.name; } }"
    assert await https.eval(connect, lan.world.url.replace("http", "ws")) == "SecurityError"


async def test_a_window_opens_from_the_scene_controls_and_answers_clicks(foundry, probe):
    world = await foundry.launch(modules=[probe(WINDOW)], language="en")
    gm = await world.join("gm", theme="light")
    await gm.page.get_by_label("Counter", exact=True).click()
    await gm.windows.get_by_text("+").click()
    await expect(gm.windows).to_contain_text("Hello <Welt>!")
    await expect(gm.page.locator("body.theme-light")).to_have_count(1)
    await gm.windows.get_by_label("Close Window").click()
    await expect(gm.windows).to_have_count(0)


async def test_a_new_scene_is_black_to_a_player_until_their_token_has_sight_light_and_no_wall_in_the_way(foundry):
    world = await foundry.launch()
    gm, anna = await world.join("gm"), await world.join("anna")
    hero = await gm.place_token(await gm.create_actor("Ikit", owners=["anna"]), linked=True)
    foe = await gm.place_token(await gm.create_actor("Ork"))
    await gm.update(hero.uuid, {"x": 100, "y": 100})
    await gm.update(foe.uuid, {"x": 500, "y": 100})
    await gm.eval("() => void canvas.scene.update({tokenVision: new Scene.implementation({name: 'New'}).tokenVision})")
    await expect(anna.token(hero)).to_be_hidden()
    await gm.update(hero.uuid, {"sight.enabled": True})
    await expect(anna.token(hero)).to_be_visible()
    await expect(anna.token(foe)).to_be_hidden()
    await gm.eval("() => void canvas.scene.update({'environment.globalLight.enabled': true})")
    await expect(anna.token(foe)).to_be_visible()
    await gm.eval("() => void canvas.scene.createEmbeddedDocuments('Wall', [{c: [300, 0, 300, 800], door: 1}])")
    await expect(anna.token(foe)).to_be_hidden()
    await expect(gm.token(foe)).to_be_visible()
    await gm.eval("() => void canvas.scene.walls.contents[0].update({ds: 1})")
    await expect(anna.token(foe)).to_be_visible()
