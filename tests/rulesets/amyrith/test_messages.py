import ast
import re

import pytest

from amyrith_service.rulesets.amyrith import RULESET

SOURCE = RULESET.messages.parent


def keys_in(folder, functions, position):
    """The message keys that calls name, as patterns: a field of an f-string stands for anything."""
    for path in (SOURCE / folder).glob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in functions:
                key = call.args[position]
                parts = key.values if isinstance(key, ast.JoinedStr) else [key]
                yield "".join(re.escape(part.value) if isinstance(part, ast.Constant) else ".+" for part in parts)


@pytest.mark.parametrize("language", ["de", "en"])
def test_every_refusal_and_card_has_its_message(language):
    wanted = {f"error\\.{key}" for key in keys_in("rules", {"Refusal"}, 1)}
    wanted |= {f"{key}(\\.one)?" for key in keys_in("cards", {"words", "words.count"}, 0)}
    known = RULESET.words(language).messages
    assert len(wanted) > 100
    assert [key for key in wanted if not any(re.fullmatch(key, name) for name in known)] == []


def test_both_languages_have_the_same_messages_with_the_same_values():
    german, english = (
        {key: set(re.findall(r"{(\w+)}", message)) for key, message in RULESET.words(language).messages.items()}
        for language in ("de", "en")
    )
    assert german == english
