"""The module's files agree with each other."""

import ast
import json
import re
import tomllib
from functools import cache
from pathlib import Path

from amyrith_protocol.frames import VERSION
from amyrith_service import rulesets
from amyrith_service.web.files import CONSOLE
from amyrith_service.web.packages import PACKAGES

MODULE = PACKAGES["module"]
SOURCE = "\n".join(file.read_text("utf-8") for file in MODULE.rglob("*.js"))
BROWSER = "\n".join([SOURCE, *(file.read_text("utf-8") for file in CONSOLE.glob("*.js"))])


@cache
def words(language):
    def flatten(node, prefix):
        for key, value in node.items():
            yield from flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]

    # Without its comments, and with its keys in quotes, the file's one object is a Python literal.
    source = re.sub(r"(?m)^\s*//.*", "", (MODULE / "lang" / f"{language}.js").read_text("utf-8"))
    literal = re.search(r"export const \w+ = (\{.*\});", source, re.DOTALL)[1]
    return dict(flatten(ast.literal_eval(re.sub(r"(?m)^(\s*)(\w+):", r'\1"\2":', literal)), ""))


def test_both_languages_have_the_same_words_and_placeholders():
    de, en = ({key: set(re.findall(r"\{\w+\}", text)) for key, text in words(lang).items()} for lang in ("de", "en"))
    assert de == en


def test_no_word_is_missing():
    used = set(re.findall(r'(?:\bt\(\s*"|\(host\)\("|"AMYRITH_BRIDGE\.)(\w[\w.]+)"', BROWSER))
    used |= {f"foundry.refused.{code}" for code in re.findall(r'Refused\.local\("(\w+)"\)', SOURCE)}
    assert len(used) > 300
    assert used - words("de").keys() == set()


def test_no_word_is_unused():
    written = set(re.findall(r'"(?:AMYRITH_BRIDGE\.)?(\w+\.[\w.]+)"', BROWSER))
    # A key that is put together, such as `role.${role}`, uses every word that fits it.
    templates = re.findall(r"`(?:AMYRITH_BRIDGE\.)?(\w+\.[\w.]*\$\{[^`]*)`", BROWSER)
    patterns = [r"[\w-]+".join(map(re.escape, re.split(r"\$\{.*?\}", template))) for template in templates]
    assert [key for key in words("de").keys() - written if not re.fullmatch("|".join(patterns), key)] == []


def test_the_module_names_no_ruleset():
    names = [folder.parent.name for folder in Path(rulesets.__file__).parent.glob("*/__init__.py")]
    assert len(names) >= 3
    assert [name for name in names if f'"{name}"' in SOURCE] == []


def test_every_part_has_the_same_version():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    manifests = [json.loads((folder / f"{kind}.json").read_text("utf-8")) for kind, folder in PACKAGES.items()]
    (browser,) = re.findall(r'const VERSION = "(.*)"', SOURCE)
    assert [part["version"] for part in (project, *manifests)] + [browser] == [VERSION] * 4
