import ast
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from amyrith_service.rulesets.amyrith import RULESET
from amyrith_service.rulesets.amyrith.rules import results, values
from amyrith_service.rulesets.amyrith.rules.character.changes import AGAINST
from amyrith_service.rulesets.amyrith.rules.checks import scene
from amyrith_service.rulesets.amyrith.rules.effects import model as effect
from amyrith_service.rulesets.amyrith.rules.healing import commands as healing
from amyrith_service.rulesets.amyrith.rules.statuses.status_table import STATUSES, StatusRule

SOURCE = RULESET.messages.parent
ICONS = Path(__file__).parents[3] / "foundry_module" / "amyrith-bridge" / "icons"

# Keys that are put together from a closed set of values.
COMPUTED = {
    "term": (*get_args(values.Attribute), *get_args(values.AilmentKind)),
    "outcome": get_args(results.Outcome),
    "damage": (*get_args(values.DamageType), *get_args(values.Element)),
    "heal": (*get_args(healing.Pool), *get_args(healing.Source)),
    "scene": (*scene.WEATHER, *scene.LIGHT),
    "addiction": get_args(values.HabitKind),
}


def messages(language):
    return RULESET.words(language).messages


def arguments(folder, functions, position):
    for path in (SOURCE / folder).rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in functions and len(call.args) > position:
                yield call.args[position]


def literal(node):
    """The texts that an argument can be, where the source spells them out."""
    if isinstance(node, ast.IfExp):
        return [*literal(node.body), *literal(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) else []


def missing(keys, known):
    return sorted(key for key in keys if key not in known and not {f"{key}.one", f"{key}.many"} <= known.keys())


def words_of(id, rule):
    """Every message that a status with this rule can call for."""
    changed = {*rule.lowers, *(change.on for change in rule.changes)}
    wanted = {
        f"ui.status.{id}": True,
        f"ended.{id}": True,
        f"term.{id}": rule.save or changed - {"action_points", *AGAINST},
        f"term.{id}_target": changed & {*AGAINST},
        f"tick.{id}": rule.tick,
        f"save.{id}": rule.save or rule.on_hit == "save",
        f"error.unable.{id}": rule.forbids,
        f"gained.{id}": rule.tick and not rule.counts,
    }
    keys = [key for key, needed in wanted.items() if needed]
    if rule.tick and rule.tick.kind == "damage":
        keys.append(f"term.{id}")
    return keys + [f"{kind}.{id}.{number}" for kind in ("gained", "ui.label") for number in rule.numbers]


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("id", STATUSES)
def test_a_status_has_its_words_and_its_icon(id, language):
    assert missing(words_of(id, STATUSES[id]), messages(language)) == []
    assert (ICONS / f"{STATUSES[id].icon}.svg").is_file()


def test_every_icon_that_an_effect_may_have_exists():
    assert [icon for icon in get_args(effect.Icon) if not (ICONS / f"{icon}.svg").is_file()] == []


def test_a_new_status_without_words_is_noticed():
    keys = words_of("wordless", STATUSES["shocked"])
    assert missing(keys, messages("de")) == ["ended.wordless", "term.wordless", "ui.status.wordless"]


def test_a_rule_that_lacks_a_part_is_refused():
    with pytest.raises(TypeError, match="lasts"):
        StatusRule(icon="dot", stacks="longer")
    with pytest.raises(ValueError, match="needs a value"):
        replace(STATUSES["bleeding"], value=None)
    with pytest.raises(ValueError, match="needs a tick"):
        replace(STATUSES["bleeding"], tick=None)


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_refusal_and_card_has_its_message(language):
    wanted = {f"error.{key}" for node in arguments("rules", {"Refusal"}, 1) for key in literal(node)}
    wanted |= {key for node in arguments("cards", {"words", "words.count"}, 0) for key in literal(node)}
    wanted |= {f"{table}.{value}" for table, options in COMPUTED.items() for value in options}
    assert len(wanted) > 150
    assert missing(wanted, messages(language)) == []


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_reason_in_a_sum_has_its_word(language):
    nameless = [
        call.args[0]
        for path in (SOURCE / "rules").rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "Term" and len(call.args) == 2
    ]
    # A fall's damage is the only part of its sum, which is then not spelt out.
    wanted = {f"term.{reason}" for node in nameless for reason in literal(node)} - {"term.fall"}
    assert len(wanted) > 20
    assert missing(wanted, messages(language)) == []


def test_both_languages_have_the_same_messages_with_the_same_values():
    german, english = (
        {key: set(re.findall(r"{(\w+)}", message)) for key, message in messages(language).items()}
        for language in ("de", "en")
    )
    assert german == english
