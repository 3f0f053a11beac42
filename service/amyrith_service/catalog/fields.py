"""Form fields, derived from the JSON Schema of a command's arguments."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ..interface import (
    Among,
    Choose,
    Compose,
    Control,
    Duration,
    Explained,
    Form,
    FromLibrary,
    Having,
    Notes,
    Party,
    Pick,
    Presets,
    Shown,
    Steps,
    Unasked,
)
from ..rules import Args
from .labels import Labels, longest_match

Json = dict[str, Any]


def compact(**values: Any) -> Json:
    """Leave out what says nothing: None and False."""
    return {name: value for name, value in values.items() if value is not None and value is not False}


def walk(fields: Sequence[Json], prefix: str = "") -> Iterator[tuple[str, Json]]:
    """Every field with its path. A list's entries and a union's variants share the path of the whole."""
    for field in fields:
        yield from _walk_one(field, prefix + field["name"])


def _walk_one(field: Json, path: str) -> Iterator[tuple[str, Json]]:
    yield path, field
    if field["type"] == "union":
        for variant in field["fields"]:
            yield from _walk_one(variant, path)
    elif "item" in field:
        yield from _walk_one(field["item"], path)
    else:
        yield from walk(field.get("fields", ()), f"{path}.")


class FieldMaker:
    def __init__(
        self, command: str, args: type[Args] | Json, form: Form, shared: Mapping[str, Control], labels: Labels
    ):
        self._command = command
        self._schema = args if isinstance(args, dict) else args.model_json_schema()
        self._form = form
        self._shared = shared
        self._labels = labels

    def fields(self) -> list[Json]:
        return self._members(self._schema, "")

    def _members(self, schema: Json, prefix: str) -> list[Json]:
        properties: Json = schema.get("properties", {})
        owner = f"{prefix}character" if "character" in properties else None
        members = []
        for name, member in properties.items():
            path = prefix + name
            control = self._control(path)
            required = name in schema.get("required", ()) or (
                isinstance(control, Pick) and bool(control.needed or control.also)
            )
            if path in self._form.hidden or isinstance(control, Unasked) or member.get("format") == "id":
                hidden = compact(type="json", hidden=True, required=required, start=self._form.start.get(path))
                members.append({"name": name, "label": ""} | hidden | compact(ids_of=member.get("ids_of")))
                continue
            field: Json = {"name": name, "label": self._labels.matching("field", self._key(path))}
            field |= self._shape(member, path, owner)
            # Folding part of a small nested object away saves nothing.
            folds = not prefix or any(main.startswith(prefix) for main in self._form.main)
            in_sight = required or not folds or any(f"{main}.".startswith(f"{path}.") for main in self._form.main)
            shown = self._shown(path)
            field |= compact(
                start=self._form.start.get(path),
                hint=self._labels.optional("hint", self._key(path)),
                blank=self._labels.optional("blank", self._key(path)),
                required=required,
                advanced=shown.folded or not in_sight,
                when=shown.when,
                explain=asdict(control) if isinstance(control, Explained) else None,
            )
            # A choice that the form insists on starts from the sheet, not from what a program may leave out.
            if member.get("default") not in (None, [], {}) and not (required and isinstance(control, Pick)):
                field["default"] = member["default"]
            members.append(field)
        return members

    def _shape(self, schema: Json, path: str, owner: str | None) -> Json:
        options = list(self._alternatives(schema))
        kinds = {option.get("type") for option in options}
        if kinds == {"boolean"} and "anyOf" in schema:
            # Neither yes nor no is an answer of its own here, which a checkbox cannot give.
            answers = [
                {"value": value, "label": self._labels.exact("answer", str(value).lower())} for value in (True, False)
            ]
            return {"type": "choice", "choices": answers}
        if len(options) == 1:
            return self._single(options[0], path, owner)
        if kinds == {"string", "integer"} and not any(_values(option) for option in options):
            return {"type": "text", "numeric": True}
        if all(_values(option) for option in options):
            return {"type": "choice", "choices": self._choices(path, [v for o in options for v in _values(o)])}
        return {"type": "union", "fields": [v for option in options for v in self._variants(option, path, owner)]}

    def _alternatives(self, schema: Json) -> Iterator[Json]:
        if "$ref" in schema:
            schema = self._schema["$defs"][schema["$ref"].rpartition("/")[2]] | {
                key: value for key, value in schema.items() if key != "$ref"
            }
        if options := schema.get("anyOf") or schema.get("oneOf"):
            for option in options:
                yield from self._alternatives(option)
        elif schema.get("type") != "null":
            yield schema

    def _variants(self, schema: Json, path: str, owner: str | None) -> Iterator[Json]:
        """An object that begins with a choice gives one variant for each, so that people choose only once."""
        if values := _values(schema):
            for value in values:
                yield self._variant(path, value, {"type": "constant", "default": value})
            return
        shape = self._single(schema, path, owner)
        first, *rest = shape["fields"] if shape["type"] == "object" else [{}]
        if first.get("type") != "choice":
            yield self._variant(path, shape["type"], shape)
            return
        for choice in first["choices"]:
            fixed = {"name": first["name"], "label": first["label"], "type": "constant", "default": choice["value"]}
            yield {"name": str(choice["value"]), "label": choice["label"], "type": "object", "fields": [fixed, *rest]}

    def _variant(self, path: str, name: object, shape: Json) -> Json:
        return {"name": str(name), "label": self._labels.matching("choice", f"{self._key(path)}.{name}")} | shape

    def _single(self, schema: Json, path: str, owner: str | None) -> Json:
        control = self._control(path)
        kind = schema.get("type")
        if values := _values(schema):
            detail = control.detail if isinstance(control, Choose) else None
            return compact(type="choice", choices=self._choices(path, values, detail), of=detail and owner)
        if schema.get("format") == "character":
            party = ("starts" if control.starts else "first") if isinstance(control, Party) else None
            among = control.field if isinstance(control, Among) else None
            having = compact(**asdict(control)) if isinstance(control, Having) else None
            return compact(type="character", party=party, among=among, having=having)
        if kind == "boolean":
            return {"type": "boolean"}
        if kind in ("integer", "number"):
            return self._number(schema, path, control)
        if kind == "string":
            control = Notes() if schema.get("format") == "multiline" else control
            if "library" in schema and control is None:
                # No view has this path, so there are only the library's entries.
                control = Pick("library", free=True, library=schema["library"])
            return compact(type="text", max=schema.get("maxLength")) | self._text(control, path, owner)
        if kind == "array" and "items" in schema:
            return self._list(schema, path, owner, control)
        if "properties" in schema:
            return {"type": "object", "fields": self._members(schema, f"{path}.")}
        if isinstance(schema.get("additionalProperties"), dict) and schema["additionalProperties"]:
            return self._map(schema, path, owner, control)
        return {"type": "json"}

    def _number(self, schema: Json, path: str, control: Control | None) -> Json:
        whole = schema["type"] == "integer"
        least = schema.get("minimum", schema["exclusiveMinimum"] + whole if "exclusiveMinimum" in schema else None)
        most = schema.get("maximum", schema["exclusiveMaximum"] - whole if "exclusiveMaximum" in schema else None)
        field = compact(type="duration" if isinstance(control, Duration) else "number", min=least, max=most)
        if isinstance(control, Duration) and control.unit > 1:
            field["unit"] = control.unit
        return field | compact(fractions=not whole) | (self._steps(control, path) if isinstance(control, Steps) else {})

    def _steps(self, steps: Steps, path: str) -> Json:
        return compact(type="number", choices=self._choices(path, steps.values) or None, start=steps.start)

    def _text(self, control: Control | None, path: str, owner: str | None) -> Json:
        if isinstance(control, Pick):
            source = compact(path=control.path or None, item=control.item, detail=control.detail, where=control.where)
            source |= compact(also=self._choices(path, control.also) or None, library=control.library)
            return compact(type="choice", source=source, of=control.of or owner, free=control.free)
        if isinstance(control, Choose):
            choices = self._choices(path, control.values, control.detail)
            return compact(type="choice", choices=choices, of=control.detail and owner)
        if isinstance(control, Notes):
            return {"type": "notes"}
        if isinstance(control, Compose):
            parts = [self._part(control, name, f"{path}.{name}", control.of or owner) for name in control.parts]
            return {"type": "composed", "template": control.template, "fields": parts}
        return {}

    def _part(self, whole: Compose, name: str, path: str, owner: str | None) -> Json:
        part = whole.parts[name]
        shape = self._steps(part, path) if isinstance(part, Steps) else self._text(part, path, owner)
        label = self._labels.matching("field", self._key(path))
        blank = self._labels.optional("blank", self._key(path))
        return compact(name=name, label=label, blank=blank) | shape

    def _list(self, schema: Json, path: str, owner: str | None, control: Control | None) -> Json:
        item = self._shape(schema["items"], path, owner)
        limits = compact(min=schema.get("minItems"), max=schema.get("maxItems"))
        if item["type"] == "character":
            return item | {"type": "characters"} | limits
        library = control.category if isinstance(control, FromLibrary) else None
        presets = list(control.values[self._labels.language]) if isinstance(control, Presets) else None
        return compact(type="list", item=self._entry(path, item), presets=presets, library=library) | limits

    def _map(self, schema: Json, path: str, owner: str | None, control: Control | None) -> Json:
        value = schema["additionalProperties"]
        keys = [key for option in self._alternatives(schema.get("propertyNames", {})) for key in _values(option)]
        if isinstance(control, Choose):
            keys = list(control.values)
        if keys:
            return {"type": "object", "fields": self._members({"properties": dict.fromkeys(keys, value)}, f"{path}.")}
        key = self._entry(path, {"type": "text"} | self._text(control, path, owner))
        return {"type": "map", "key": key, "item": self._entry(path, self._shape(value, f"{path}.value", owner))}

    def _entry(self, path: str, shape: Json) -> Json:
        return {"name": "", "label": self._labels.matching("field", self._key(path)), "required": True} | shape

    def _choices(self, path: str, values: Sequence[Any], detail: str | None = None) -> list[Json]:
        return [
            compact(
                value=value,
                label=self._labels.matching("choice", f"{self._key(path)}.{value}"),
                detail=detail and detail.format(value),
            )
            for value in values
        ]

    def _control(self, path: str) -> Control | None:
        return self._shown(path).control

    def _shown(self, path: str) -> Shown:
        found = longest_match(self._form.controls, path) or longest_match(self._shared, self._key(path))
        return found if isinstance(found, Shown) else Shown(found)

    def _key(self, path: str) -> str:
        return f"{self._command}.{path}"


def _values(schema: Json) -> list[Any]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))
