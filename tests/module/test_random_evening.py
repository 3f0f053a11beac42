"""One random evening is played twice: undisturbed, and with outages, reloads and writer changes at random moments."""

import os
import random
import re

import pytest

from tests.module.game import API, IKIT, ORC, Figure, expect_state
from tests.module.trouble import Link

# One evening by default. `AMYRITH_TEST_EVENINGS=20` plays as many.
SEEDS = range(int(os.environ.get("AMYRITH_TEST_EVENINGS", "1")))
ACTIONS = [
    *["hit", "roll", "round", "turn"] * 2,
    *["heal", "own roll", "hide", "time", "effect", "attack", "gear"] * 2,
    *["rest", "new", "edit", "retract", "turn"],
]
# So tough that nobody falls, for those rolls would be the service's own.
TOUGH = {
    "attributes": {"aus": 30, "gew": 4, "koer": 30},
    "weapons": [{"name": "Dolch", "skill": "Schwerter", "damage": 2}],
    "skills": {"Schwerter": 3},
    "items": [{"name": "Trank", "count": 9, "use": {"heal": 2}}],
}
REQUEST = f"(call) => void {API}.send(...call).catch(() => {{}})"
STEP = "async (by) => void await game.combat.update({ round: Math.max(1, game.combat.round + by) })"


class Evening:
    def __init__(self, game, link, tabs, figures):
        self.game, self.link, self.tabs, self.figures = game, link, tabs, figures
        self.first_hit = None

    async def request(self, user, command, args, **options):
        await self.tabs[user].eval(REQUEST, [command, args, options])

    async def act(self, action, rng):
        """One thing that someone does at the table."""
        user = rng.choice(["gm", "gm2"])
        tab, hero, anyone = self.tabs[user], self.figures[0], rng.choice(self.figures)
        check = {"check": "Gewandtheit"}
        roll = {"dice": [rng.randint(1, 12) for _ in range(4)], "visibility": rng.choice(["public", "public", "gm"])}
        match action:
            case "hit":
                effects = {"bleeding": rng.randint(1, 3)}
                await self.request(
                    user, "damage", {"target": anyone.id, "amount": rng.randint(3, 6), "effects": effects}
                )
            case "heal":
                await self.request("anna", "heal", {"target": hero.id, "amount": rng.randint(1, 4)})
            case "own roll":
                await self.request("anna", "check", check | {"character": hero.id}, **roll)
            case "roll":
                await self.request(user, "check", check | {"character": anyone.id}, **roll)
            case "hide":
                await tab.update(anyone.token.uuid, {"hidden": not (await tab.source(anyone.token.uuid))["hidden"]})
            case "round":
                await self.until_the_order_is_shown(tab)
                await tab.eval(STEP, rng.choice([1, 1, 1, -1]))
            case "turn":
                for _ in range(2):
                    await self.until_the_order_is_shown(tab)
                    await tab.eval("() => void game.combat.nextTurn()")
            case "attack":
                strike = {"attacker": hero.id, "target": self.figures[1].id, "weapon": "Dolch", "defense": "none"}
                await self.request(user, "attack", strike, **roll)
            case "effect":
                effect = {"name": "Segen", "rounds": 2, "tick": {"every": "round", "heal": rng.randint(1, 3)}}
                await self.request(user, "effect.add", {"targets": [hero.id, anyone.id], "effect": effect})
            case "gear":
                name, more = rng.choice([("gear.use", {}), ("gear.give", {"to": self.figures[1].id, "count": 1})])
                await self.request("anna", name, {"character": hero.id, "name": "Trank", **more})
            case "edit":
                await self.request("anna", "character.edit", {"id": hero.id, "patch": {"level": rng.randint(2, 9)}})
            case "retract":
                await self.request(user, "retract", {"seq": self.first_hit})
            case "time":
                await tab.advance_time(rng.choice([6, 3600]))
            case "rest":
                await self.request(user, "rest", {"characters": [anyone.id], "hours": rng.randint(1, 8)})
            case "new":
                token = await tab.place_token(self.figures[1].base, name=f"Ork {len(self.figures)}")
                self.figures.append(Figure(token.actor_uuid, token, self.figures[1].base))
        await self.game.world.settle()

    async def until_the_order_is_shown(self, tab):
        """A move needs the service, and counts from the turn on the screen."""
        if self.link.loses_answers:
            self.link.cut()
        await self.link.come_back(*self.tabs.values())
        await expect_state(tab, "online")
        await self.game.settle()

    async def disturb(self, rng):
        user = rng.choice(list(self.tabs))
        match rng.choice(["link", "link", "link", "lost answers", "reload", "reload", "closed tab", *["nothing"] * 4]):
            case "link" if self.link.is_up and not self.link.loses_answers:
                self.link.go_down()
            case "link":
                self.link.cut()
                await self.link.come_back(*self.tabs.values())
            case "lost answers":
                self.link.loses_answers = True
            case "reload":
                await self.tabs[user].reload()
            case "closed tab":
                await self.tabs[user].close()
                self.tabs[user] = await self.game.world.join(user)
        await self.game.world.settle()

    async def outcome(self):
        """The table's state, Foundry's, and each message with its readers, with names in place of ids."""
        self.link.cut()
        await self.link.come_back(*self.tabs.values())
        for user in ("gm", "gm2"):
            await expect_state(self.tabs[user], "online")
        await self.game.settle()
        table, gm = await self.game.snapshot(), self.tabs["gm"]
        messages = self.game.world.documents("ChatMessage")
        log = (await self.game.do("log", {"limit": 200}))["result"]["events"]
        orders = [item for key, item in table["items"].items() if key.startswith("order:")]
        return {
            "commands": {event["name"] for event in log},
            "characters": [table["characters"][figure.id] for figure in self.figures],
            "clocks": (table["clocks"]["time"], [combat["round"] for combat in table["clocks"]["combats"].values()]),
            "turn": [(order["turn"]["who"]["name"], order["turn"]["step"]) for order in orders],
            "foundry": await gm.eval("() => [game.time.worldTime, game.combat.round]"),
            "tokens": [(await gm.bars(figure.token), await gm.statuses(figure.token)) for figure in self.figures],
            "chat": [(re.sub("<.*?>", " ", message["content"]).split(), message["whisper"]) for message in messages],
        }


async def play(start_game, seed, *, disturbed):
    game = await start_game(paired=False, options={"player_dice": True})
    async with Link(game.service) as link:
        await game.pair(game.gm, link.url)
        tabs = {"gm": game.gm, "gm2": await game.join("gm2"), "anna": await game.join("anna")}
        figures = [
            await game.figure("Ikit", IKIT | TOUGH, owners=["anna"]),
            await game.figure("Ork", ORC | TOUGH, name="Ork 1"),
        ]
        await game.gm.create_combat([figure.token for figure in figures], [9, 5])
        await game.gm.eval("async () => void await game.combat.startCombat()")
        await game.settle()
        evening = Evening(game, link, tabs, figures)
        hit = await game.do("damage", {"target": figures[0].id, "amount": 9, "effects": {"bleeding": 1}})
        evening.first_hit = hit["seq"]
        actions, mishaps = random.Random(seed), random.Random(-1 - seed)
        for action in actions.sample(ACTIONS, len(ACTIONS)):
            await evening.act(action, actions)
            await (evening.disturb(mishaps) if disturbed else game.settle())
        outcome = await evening.outcome()
        for tab in tabs.values():
            await tab.close()
        return outcome


@pytest.mark.parametrize("seed", SEEDS)
async def test_trouble_changes_neither_the_state_nor_who_reads_what(start_game, seed):
    calm = await play(start_game, seed, disturbed=False)
    assert len({tuple(readers) for _, readers in calm["chat"]}) > 1
    assert {"combat.next", "effect.add", "retract", "character.edit"} <= calm["commands"]
    disturbed = await play(start_game, seed, disturbed=True)
    for part in calm:
        assert disturbed[part] == calm[part], part
