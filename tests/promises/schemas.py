"""Whether one JSON Schema accepts all that another did."""

import math

LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def narrowings(old_root, new_root, cost=len):
    """Each place where the new schema may refuse what the old one took, or reads an omission differently.

    Of a union's new members, the one whose narrowings have the least `cost` counts.
    """

    def variants(schema, root):
        if "$ref" in schema:
            return variants(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
        options = schema.get("anyOf") or schema.get("oneOf")
        return [variant for option in options for variant in variants(option, root)] if options else [schema]

    def compare(old, new, where):
        if old is False or new is True or new == {}:
            return
        if old is True or new is False:
            yield f"{where} is refused"
            return
        was, now = old.get("default"), new.get("default")
        # What an object's default leaves out has a default of its own, which is compared further down.
        is_part = isinstance(was, dict) and isinstance(now, dict) and now.items() <= was.items()
        if None not in (was, now) and was != now and not is_part:
            yield f"{where} has another default"
        for variant in variants(old, old_root):
            yield from min((list(compare_one(variant, other, where)) for other in variants(new, new_root)), key=cost)

    def compare_one(old, new, where):
        if new.get("type") not in (None, old.get("type")) and (old.get("type"), new["type"]) != ("integer", "number"):
            yield f"{where} has another type"
            return
        if values(new) is not None and (values(old) is None or not values(old) <= values(new)):
            yield f"{where} takes fewer values"
        yield from (f"{where} has a higher {key}" for key in LOWER if new.get(key, -math.inf) > old.get(key, -math.inf))
        yield from (f"{where} has a lower {key}" for key in UPPER if new.get(key, math.inf) < old.get(key, math.inf))
        if new.get("pattern") not in (None, old.get("pattern")):
            yield f"{where} has another pattern"
        yield from (
            f"{where}.{name} is required" for name in new.get("required", []) if name not in old.get("required", [])
        )
        for name, member in old.get("properties", {}).items():
            yield from compare(member, new.get("properties", {}).get(name, False), f"{where}.{name}")
        for part in ("items", "additionalProperties", "propertyNames"):
            yield from compare(old.get(part, True), new.get(part, True), f"{where}.<{part}>")

    return list(compare(old_root, new_root, ""))


def values(schema):
    return {schema["const"]} if "const" in schema else set(schema["enum"]) if "enum" in schema else None
