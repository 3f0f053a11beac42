"""What keeps a ruleset from being played by mouse alone."""

from collections.abc import Iterator, Mapping

from ..interface import Click, Interface, Menu
from ..rules import CommandSpec
from ..ruleset import Ruleset
from .description import BUILT_IN, describe_with, formless_queries
from .fields import Json, walk
from .labels import Labels

# The recap has a button besides.
MOST_FIRST = 15


def problems(ruleset: Ruleset, commands: Mapping[str, CommandSpec], language: str) -> list[str]:
    """Missing labels, commands that nothing leads to, and names that lead nowhere. `commands` are a table's."""
    labels = Labels(ruleset, language)
    described = describe_with(ruleset, commands, labels)["commands"]
    interface = ruleset.interface
    reached = {*_reached(interface), *(each["for_several"] for each in described.values() if "for_several" in each)}
    found = [f"no {language} message {key}" for key in dict.fromkeys(labels.missing)]
    found += [f"nothing leads to {name}" for name in commands if name not in {*reached, *BUILT_IN, "character.put"}]
    found += [f"there is no command {name}" for name in sorted({*reached, *interface.forms} - set(commands))]
    for name, command in described.items():
        found += _form_problems(name, command, interface)
    found += _tab_problems(interface, described)
    found += _menu_problems(interface)
    for window in interface.windows:
        if window.query in commands and not commands[window.query].query:
            found.append(f"the window {window.query} is no query")
    for click in _clicks(interface):
        known = {field["name"] for field in described.get(click.command, {}).get("fields", ())}
        found += [
            f"a click gives {click.command} the unknown {name}"
            for name in (*click.args, *(click.ask or ()))
            if name not in known
        ]
    return found


def _form_problems(name: str, command: Json, interface: Interface) -> Iterator[str]:
    fields = dict(walk(command["fields"]))
    form = interface.forms.get(name)
    for path, field in fields.items():
        if field["type"] == "json" and not field.get("hidden"):
            yield f"{name} would ask for {path} as JSON"
        if field.get("hidden") and field.get("required") and command.get("group"):
            yield f"{name} needs the hidden {path}"
    if form is None:
        return
    if form.group and form.group not in interface.groups:
        yield f"{name} is in the unknown group {form.group}"
    measured = (form.on_map.distance, form.on_map.ask_first, form.on_map.unseen) if form.on_map else ()
    named = (*form.main, *form.hidden, *form.start, form.actor, *measured)
    for path in filter(None, named):
        if path not in fields:
            yield f"{name} has no argument {path}"


def _menu_problems(interface: Interface) -> Iterator[str]:
    listed = [name for name, form in interface.forms.items() if form.group]
    menu = interface.menu or Menu(listed)
    if len(menu.first) > MOST_FIRST:
        yield f"the menu shows more than {MOST_FIRST} actions at first"
    named = [*menu.first, *(name for family in menu.families for name in family.commands)]
    named += [name for sideline in menu.sidelines for name in sideline.commands]
    yield from (f"the menu names {name}, which is in no group" for name in named if name not in listed)


def _tab_problems(interface: Interface, described: Json) -> Iterator[str]:
    tabs = {tab.id for tab in interface.tabs if not tab.stat_block}
    editable = {field["name"] for field in described["character.put"]["fields"]}
    for section in interface.sheet:
        if section.tab and section.tab not in tabs:
            yield f"the section {section.label} is on the unknown tab {section.tab}"
    for tab in interface.tabs:
        yield from (f"the tab {tab.id} edits the unknown {name}" for name in tab.edits if name not in editable)


def _reached(interface: Interface) -> Iterator[str]:
    for name, form in interface.forms.items():
        if form.group or form.on_card:
            yield name
    yield from formless_queries(interface)
    yield from (click.command for click in _clicks(interface))
    yield from (command for tab in interface.tabs for command in tab.commands)
    yield from (window.query for window in interface.windows)
    yield from (refill.command for refill in interface.refills)
    yield from (bar.command for bar in interface.bars if bar.command)
    if interface.initiative:
        yield interface.initiative.command


def _clicks(interface: Interface) -> Iterator[Click]:
    clicks = [click for status in interface.statuses for click in (status.set, status.clear)]
    clicks += [
        interface.take,
        interface.give,
        interface.dragged,
        interface.buy.click if interface.buy else None,
        *(cell.click for cell in interface.head),
    ]
    clicks += [action.click for link in interface.links for action in link.also or ()]
    for section in (*interface.sheet, *interface.panels):
        clicks += [section.click, *(cell.click for cell in section.cells)]
        clicks += [action.click for action in (*(section.actions or ()), *(section.buttons or ()))]
    for group in interface.turns.groups if interface.turns else ():
        clicks += [offer.click for offer in group.offers if offer.click.command not in BUILT_IN]
    return filter(None, clicks)
