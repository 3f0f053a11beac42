"""Seeded random commands for a table as it stands. They may well be refused."""

import json
import random
from functools import cache, cached_property

from tests.campaign import hints
from tests.campaign.drawing import Draw


@cache
def schema_of(args):
    return args.model_json_schema()


class Scene:
    """What the GM, or the player `user`, knows of the table at one moment."""

    def __init__(self, table, cast, first, user):
        self.table, self.cast, self.user = table, cast, user
        self.first, self.seq = first, len(table.log)
        """The first event that may be taken back, and the newest."""
        self.state = table.snapshot(user)
        self.characters = [id for id in cast if id in self.state["characters"]]
        self.categories = {category.id: category for category in table.ruleset.library}

    @cached_property
    def likely_actors(self):
        """The sender's own characters; above all one whose turn it is, or who has just been named."""
        views = self.state["characters"]
        own = [id for id in self.characters if self.user is None or self.user in views[id].get("owners", ())]
        turns = [item["turn"]["who"]["id"] for item in self.state["items"].values() if item.get("turn")]
        named = self.logged_args(self.seq).values()
        return own + [id for id in own if id in turns] * 4 + [id for id in own if id in named] * 2

    @cached_property
    def entries(self):
        return self.table.do("library.search", user=self.user)["result"]["entries"]

    def entry_names(self, category):
        return [found["entry"]["name"] for found in self.entries if found["category"] == category]

    def logged_args(self, seq):
        return json.loads(bytes(self.table.log[seq - 1].args))

    def schema(self, command):
        return schema_of(self.table.engine.commands[command].args)


class Mover:
    """It names only the characters of `cast`, by default those at the table now."""

    def __init__(self, table, seed, commands=None, cast=None):
        self.table = table
        self.random = random.Random(seed)
        self.cast = cast or list(table.snapshot()["characters"])
        self.first = len(table.log) + 1
        specs = table.engine.commands
        self.weights = {name: hints.WEIGHTS.get(name, 0.3 if specs[name].query else 1) for name in commands or specs}
        self._scenes = {}

    def scene(self, user=None):
        if user not in self._scenes or self._scenes[user].seq != len(self.table.log):
            self._scenes[user] = Scene(self.table, self.cast, self.first, user)
        return self._scenes[user]

    def command(self, wanted=()):
        """Half the time one of the `wanted`."""
        wanted = [name for name in self.weights if name in wanted]
        if wanted and self.random.random() < 0.5:
            return self.random.choice(wanted)
        return self.random.choices(list(self.weights), self.weights.values())[0]

    def arguments(self, command, user=None):
        scene = self.scene(user)
        return Draw(self.random, scene, command).arguments(scene.schema(command))

    def move(self, wanted=()):
        command = self.command(wanted)
        return command, self.arguments(command)

    def press(self, button, user=None):
        """The command of a card's or a prompt's button, with what it asks for filled in."""
        command, args = button["command"], dict(button["args"])
        scene = self.scene(user)
        draw, schema = Draw(self.random, scene, command), scene.schema(command)
        for name in button.get("ask", ()):
            offered = [value for value, _ in button.get("choices", {}).get(name, ())]
            field = schema["properties"][name]
            takes_list = field.get("type") == "array"
            value = draw.pick(offered) if offered else draw.value(field, schema, [f"{command} {name}", name])
            args[name] = [value] if offered and takes_list else value
        return command, args
