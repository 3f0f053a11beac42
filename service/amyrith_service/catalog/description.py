"""The answer to `describe`. Its shape is in `format.py`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..interface import Form, Interface, Parts, Presets, Window
from ..rules import CommandSpec, SheetArgs
from ..rules.commands import EACH
from ..ruleset import Ruleset
from .fields import FieldMaker, Json, compact, walk
from .labels import Labels
from .library import describe_library
from .parts import describe_part

# An installed module of 0.1.0 stops at any format above 1, and asks to be updated. Later ones compare versions.
FORMAT = 2

# Clients have controls of their own for these: the log, the tracker, the clock, the table's settings.
BUILT_IN = frozenset(
    {
        "state",
        "describe",
        "log",
        "recap",
        "undo",
        "retract",
        "retract.preview",
        "character.edit",
        "character.restore",
        "table.configure",
        "dice.reveal",
        "combat.round",
        "combat.start",
        "combat.next",
        "combat.back",
        "combat.join",
        "combat.leave",
        "combat.end",
        "time.set",
        "character.remove",
        *(f"library.{verb}" for verb in ("put", "remove", "list", "search", "import")),
    }
)


def _with_recap(interface: Interface) -> Interface:
    """Every table has one, whatever its ruleset."""
    return replace(
        interface,
        forms={**interface.forms, "recap": Form(main=["shared"], hidden=["earlier"])},
        windows=[*interface.windows, Window("recap", printable=True, journal={"shared": True})],
    )


def describe(ruleset: Ruleset, commands: Mapping[str, CommandSpec], language: str) -> Json:
    return describe_with(ruleset, commands, Labels(ruleset, language))


def describe_with(ruleset: Ruleset, commands: Mapping[str, CommandSpec], labels: Labels) -> Json:
    interface = _with_recap(ruleset.interface)
    names = [name for name in dict.fromkeys([*interface.forms, *commands]) if name in commands]
    options = FieldMaker("options", ruleset.options, Form(), interface.controls, labels).fields()
    parts = {name: describe_part(getattr(interface, name), labels) for name in Parts.__annotations__}
    return {
        "format": FORMAT,
        "language": labels.language,
        "sides": ruleset.sides,
        "groups": [{"id": group, "label": labels.exact("group", group)} for group in interface.groups],
        "commands": {name: _command(name, commands, interface, labels) for name in names},
        **compact(**parts),
        "library": describe_library(ruleset, labels),
        "options": [field | {"advanced": False} for field in options],
        "examples": [dict(example) for example in interface.examples.get(labels.language, ())],
    }


def example_commands(ruleset: Ruleset, language: str) -> list[tuple[str, dict[str, Any]]]:
    """The commands that set up the ruleset's example fight on an empty table."""
    interface = ruleset.interface
    sheets = [("character.put", dict(example)) for example in interface.examples.get(language, ())]
    return sheets + [(name, dict(args)) for name, args in interface.fight]


def formless_queries(interface: Interface) -> set[str]:
    """Those that the interface reaches without a form of their own."""
    names = [
        *(form.preview for form in interface.forms.values()),
        *(window.stands_for for window in interface.windows),
        interface.time_preview.command if interface.time_preview else None,
        interface.encounters.creatures if interface.encounters else None,
    ]
    return set(filter(None, names))


def _command(name: str, commands: Mapping[str, CommandSpec], interface: Interface, labels: Labels) -> Json:
    if name.endswith(EACH):
        single = _command(name.removesuffix(EACH), commands, interface, labels)
        return {key: single[key] for key in ("label", "gm", "secret") if key in single} | {"fields": []}
    spec = commands[name]
    form = interface.forms.get(name, Form())
    command = compact(label=labels.exact("command", name), help=labels.help(name), gm=spec.gm_only, query=spec.query)
    command |= compact(secret=name in interface.secret_commands or name.startswith("library."))
    if name in BUILT_IN and name not in interface.forms:
        return command | {"fields": []}
    if name == "character.put":
        form = replace(form, main=(*(form.main or spec.args.model_fields), *SheetArgs.model_fields))
        # Foundry reports it, from the token's name.
        form = replace(form, hidden=(*form.hidden, "alias"))
    if name not in interface.forms and name in formless_queries(interface):
        return command | {"fields": []}
    fields = FieldMaker(name, spec.args, form, interface.controls, labels).fields()
    people = [path for path, field in walk(fields) if field["type"] in ("character", "characters")]
    target = form.target if form.target in people else None
    presets = form.controls.get("")
    return command | compact(
        group=form.group,
        rolls=form.rolls,
        actor=next((path for path in people if path != target), None) if form.actor is None else form.actor or None,
        target=target,
        each_target=form.each_target,
        for_several=name + EACH if name + EACH in commands else None,
        hostile=form.hostile,
        creates=form.creates,
        on_map=describe_part(form.on_map, labels),
        preview=_preview(form, spec, commands),
        fields=fields,
        presets=list(presets.values[labels.language]) if isinstance(presets, Presets) else None,
    )


def _preview(form: Form, spec: CommandSpec, commands: Mapping[str, CommandSpec]) -> Json | None:
    if form.preview is None or form.preview not in commands:
        return None
    ours, theirs = (
        [field.alias or name for name, field in args.model_fields.items()]
        for args in (spec.args, commands[form.preview].args)
    )
    return {"command": form.preview, "args": {name: name for name in theirs if name in ours}}
