"""Every ruleset can be played by mouse, in both languages."""

import ast
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import ConfigDict, TypeAdapter, ValidationError

from amyrith_service import catalog, rulesets
from amyrith_service.cards import Words
from amyrith_service.catalog.fields import walk
from amyrith_service.catalog.format import Catalog
from amyrith_service.catalog.labels import MESSAGES
from amyrith_service.interface import Form
from amyrith_service.web.files import CONSOLE, PACKAGES
from tests.support.local import LocalTable

LANGUAGES = ["de", "en"]
every_ruleset = pytest.mark.parametrize("name", rulesets.names())
both_languages = pytest.mark.parametrize("language", LANGUAGES)


def described(name, language="de"):
    return LocalTable(name, language).do("describe")["result"]


def example_table(name, language):
    table = LocalTable(name, language)
    for command, args in catalog.example_commands(table.ruleset, language):
        table.do(command, args)
    return table


def read(value, path):
    for key in path.split("."):
        value = value[key]
    return value


@every_ruleset
@both_languages
def test_everything_has_a_label_and_a_way_to_it(name, language):
    table = LocalTable(name)
    assert catalog.problems(table.ruleset, table.engine.commands, language) == []


@every_ruleset
def test_the_catalog_has_the_shape_from_which_the_browsers_types_are_made(name):
    shape = TypeAdapter(list[Catalog], config=ConfigDict(extra="forbid", strict=True))
    shape.validate_json(json.dumps([described(name)]))
    with pytest.raises(ValidationError):
        shape.validate_json(json.dumps([described(name) | {"groups": [{"id": "a", "label": "A", "undeclared": 1}]}]))


def test_a_missing_label_is_a_problem(tmp_path):
    table = LocalTable("amyrith")
    messages = Path(shutil.copytree(table.ruleset.messages, tmp_path / "messages"))
    for english in messages.glob("*.en.toml"):
        kept = re.sub(r"(?m)^(hay|meters|ui.status.prone|stabilize) = .*$", "", english.read_text("utf-8"))
        english.write_text(kept, "utf-8")
    found = catalog.problems(replace(table.ruleset, messages=messages), table.engine.commands, "en")
    keys = ["choice.fall.ground.hay", "field.fall.meters", "status.prone", "command.stabilize"]
    assert {f"no en message ui.{key}" for key in keys} <= set(found)


@pytest.mark.parametrize(
    ("form", "problem"),
    [
        (Form(), "nothing leads to fall"),
        (Form("nowhere"), "fall is in the unknown group nowhere"),
        (Form("harm", main=["metres"]), "fall has no argument metres"),
        (Form("harm", hidden=["meters"]), "fall needs the hidden meters"),
        (Form("harm", preview="odds.tumble"), "there is no command odds.tumble"),
    ],
)
def test_a_form_that_cannot_be_used_is_a_problem(form, problem):
    table = LocalTable("amyrith")
    interface = replace(table.ruleset.interface, forms={**table.ruleset.interface.forms, "fall": form})
    found = catalog.problems(replace(table.ruleset, interface=interface), table.engine.commands, "de")
    assert [each for each in found if "odds.fall" not in each] == [problem]


@every_ruleset
def test_both_languages_have_the_same_messages(name):
    german, english = (Words(language, MESSAGES, rulesets.load(name).messages).messages for language in LANGUAGES)
    assert {key for key in german.keys() ^ english.keys() if key.startswith("ui.")} == set()


@every_ruleset
def test_a_command_that_is_left_to_cards_is_on_one(name):
    ruleset = rulesets.load(name)
    sources = [path.read_text("utf-8") for path in (ruleset.messages.parent / "cards").glob("*.py")]
    named = {node.value for source in sources for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)}
    assert {command for command, form in ruleset.interface.forms.items() if form.on_card} <= named


@every_ruleset
def test_every_status_that_can_be_set_has_an_icon_of_its_own(name):
    description = described(name)
    fields = dict(walk(description["commands"].get("status.set", {}).get("fields", ())))
    settable = {choice["value"] for choice in fields.get("status", {}).get("choices", ())}
    icons = {status["id"]: status["icon"] for status in description["statuses"]}
    assert settable <= set(icons)
    assert len(set(icons.values())) == len(icons)
    assert all((PACKAGES["module"] / icon).is_file() for icon in icons.values())


@every_ruleset
def test_every_window_has_its_icon(name):
    assert [each for each in described(name)["windows"] if not (PACKAGES["module"] / each["icon"]).is_file()] == []


@every_ruleset
@both_languages
def test_the_examples_are_labelled_and_their_bars_can_be_set(name, language):
    table = example_table(name, language)
    views = table.snapshot()["characters"]
    assert views
    assert all(view["name"].endswith(("(Beispiel)", "(example)")) for view in views.values())
    description = table.do("describe")["result"]
    id = next(iter(views))
    for bar in description["bars"]:
        command = description["commands"][bar["command"]]
        table.do(bar["command"], {command["actor"]: id, bar["argument"]: 1})
        assert read(table.view(id), bar["value"]) == 1 <= read(table.view(id), bar["max"])


@both_languages
def test_every_preset_is_accepted(language):
    table = example_table("amyrith", language)
    commands = table.do("describe")["result"]["commands"]
    gear = {field["name"]: field["presets"] for field in commands["character.put"]["fields"] if "presets" in field}
    table.do("character.put", id="mule", name="Mule", **gear)
    assert [len(table.view("mule")["sheet"][kind]) for kind in ("weapons", "armor")] == [5, 5]
    for preset in commands["poison"]["presets"]:
        table.do("poison", preset, target="example-brenna")
    for preset in commands["drug.use"]["presets"]:
        table.do("drug.use", preset, character="example-joren")
    assert len(table.view("example-brenna")["toxicity"]["ailments"]) == 2
    assert len(table.view("example-joren")["secret"]["addiction"]["substances"]) == 3


def test_the_paths_into_results_lead_somewhere():
    table = example_table("amyrith", "de")
    description = table.do("describe")["result"]
    paths, preview = description["initiative"], description["time_preview"]
    [entry] = read(table.do(paths["command"], {paths["argument"]: ["example-wolf"]}, dice=[5])["result"], paths["each"])
    assert [read(entry, paths[key]) for key in ("character", "value", "steps")] == ["example-wolf", 9, [9, 5]]
    table.do("combat.end", combat="example")
    table.do("status.set", character="example-wolf", status="dying")
    doomed = read(table.do(preview["command"], seconds=10**6)["result"], preview["each"])
    assert [read(entry, preview["character"]) for entry in doomed] == ["example-wolf"]


def test_fields_follow_the_arguments():
    fields = {field["name"]: field for field in described("amyrith", "en")["commands"]["fall"]["fields"]}
    assert fields["character"] == {"name": "character", "label": "Character", "type": "character", "required": True}
    assert (fields["meters"]["min"], fields["meters"]["fractions"]) == (0, True)
    assert [choice["label"] for choice in fields["ground"]["choices"]] == ["Hard", "Hay or straw", "Deep water"]
    assert fields["skill"]["source"]["path"] == "sheet.skills"
    assert [name for name, field in fields.items() if field.get("advanced")] == ["modifier", "bonus_dice", "untrained"]


@every_ruleset
def test_no_script_names_a_rulesets_commands_or_statuses(name):
    description = described(name)
    everyones = set(described("threshold")["commands"]) - {"check", "odds"} | {"combat.round", "combat.end", "time.set"}
    everyones |= {"time.pass", "combat.start", "combat.next", "combat.back", "combat.join", "combat.leave"}
    names = {command for command in description["commands"] if "." in command} - everyones
    names |= {name, *(status["id"] for status in description["statuses"])}
    scripts = [*(PACKAGES["module"] / "kit").rglob("*.js"), *CONSOLE.glob("*.js")]
    assert len(scripts) > 20
    assert [
        (path.name, word) for path in scripts for word in names if json.dumps(word) in path.read_text("utf-8")
    ] == []
