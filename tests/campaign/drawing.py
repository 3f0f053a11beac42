"""Random arguments for any command, from its JSON Schema and the table's state."""

import math
from collections import defaultdict

# By "argument", "command argument" or "SchemaTitle argument": functions that give the values to choose from.
CHOICES = {}
# By command or schema title: functions that make a drawn object fit together.
FINISHES = defaultdict(list)
# How often an optional argument is given, by the same keys as `CHOICES`.
SHARES = {}

WORDS = ["Alpha", "Beta", "<i>{n}"]
_TYPES = {"string": str, "integer": int, "number": int | float, "boolean": bool, "array": list, "object": dict}


def choices(*keys):
    def register(function):
        CHOICES.update(dict.fromkeys(keys, function))
        return function

    return register


def finish(*keys):
    def register(function):
        for key in keys:
            FINISHES[key].append(function)
        return function

    return register


class Draw:
    """One command's arguments in the making. `scene` is the table as the sender knows it."""

    def __init__(self, random, scene, command):
        self.random, self.scene, self.command = random, scene, command
        self.args = {}
        self.named = []
        """The characters drawn so far."""

    def pick(self, values):
        return self.random.choice(list(values))

    def chance(self, share):
        return self.random.random() < share

    @property
    def actor(self):
        """The view of the first character drawn."""
        return self.scene.state["characters"].get(self.named[0], {}) if self.named else {}

    @property
    def sheet(self):
        return self.actor.get("sheet", {})

    def character(self, among=None):
        """Mostly the sender's own first, and then others."""
        scene = self.scene
        likely = [id for id in scene.characters if id not in self.named] if self.named else scene.likely_actors
        likely = [id for id in likely if among is None or id in among]
        self.named.append(self.pick(likely if likely and self.chance(0.9) else scene.characters or WORDS))
        return self.named[-1]

    def arguments(self, schema):
        return self._object(schema, schema, [self.command], self.args)

    def value(self, schema, root=None, keys=()):
        """`keys` are those under which hints for it may stand, the most exact first."""
        root = root or schema
        while "$ref" in schema or "anyOf" in schema or "oneOf" in schema:
            if "$ref" in schema:
                schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
            else:
                schema = self.pick(one for one in schema.get("anyOf") or schema["oneOf"] if one.get("type") != "null")
        if "const" in schema:
            return schema["const"]
        kind = schema.get("type")
        for key in (*keys, schema.get("format")):
            offered = CHOICES[key](self) if key in CHOICES else ()
            fitting = [one for one in offered if isinstance(one, _TYPES.get(kind, object))]
            if fitting := [one for one in fitting if one in schema.get("enum", fitting)]:
                return self.pick(fitting)
        if "enum" in schema:
            return self.pick(schema["enum"])
        if schema.get("format") == "character":
            return self.character()
        if category := schema.get("library"):
            return self.pick(self.scene.entry_names(self.args.get(category[1:], category)) or WORDS)
        match kind:
            case "object":
                return self._object(schema, root, [], {}) if "properties" in schema else self._map(schema, root, keys)
            case "array":
                return self._list(schema, root, keys)
            case "integer" | "number":
                return self._number(schema)
            case "boolean":
                return self.chance(0.5)
        return self.pick(WORDS)

    def _object(self, schema, root, owners, drawn):
        owners, fields = [*owners, schema.get("title")], schema.get("properties", {})
        # What a name means depends on the character and the category.
        for name in sorted(fields, key=lambda name: (fields[name].get("format") != "character", name != "category")):
            keys = [*(f"{owner} {name}" for owner in owners), name]
            share = next((SHARES[key] for key in keys if key in SHARES), min(0.3, 2 / len(fields)))
            if name in schema.get("required", ()) or self.chance(share):
                drawn[name] = self.value(fields[name], root, keys)
        for owner in owners:
            for function in FINISHES.get(owner, ()):
                function(self, drawn)
        return drawn

    def _map(self, schema, root, keys):
        values = schema.get("additionalProperties")
        if not isinstance(values, dict):
            return {}
        names = schema.get("propertyNames", {}) | {"type": "string"}
        return {
            self.value(names, root, [f"{key} key" for key in keys]): self.value(values, root)
            for _ in range(self.random.randint(1, 2))
        }

    def _list(self, schema, root, keys):
        count = min(max(self.pick([1, 1, 2, 3]), schema.get("minItems", 0)), schema.get("maxItems", 3))
        rows = [self.value(schema.get("items", {}), root, keys) for _ in range(count)]
        return list({str(row.get("name", row) if isinstance(row, dict) else row): row for row in rows}.values())

    def _number(self, schema):
        least = max(schema.get("minimum", -math.inf), schema.get("exclusiveMinimum", -math.inf) + 1)
        return math.ceil(min(max(self.pick([-2, -1, 0, 1, 1, 1, 2, 2, 3, 4, 7]), least), schema.get("maximum", 7)))
