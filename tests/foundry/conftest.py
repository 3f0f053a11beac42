import json

import pytest


@pytest.fixture
def probe(tmp_path):
    """Writes a module `probe` with this script, and returns its folder."""

    def write(script="", **manifest):
        folder = tmp_path / "probe"
        folder.mkdir(exist_ok=True)
        texts = {"de": {"Hello": "Hallo {name}"}, "en": {"Hello": "Hello {name}", "OnlyEnglish": "Yes"}}
        for language, entries in texts.items():
            (folder / f"{language}.json").write_text(json.dumps({"PROBE": entries}))
        (folder / "probe.js").write_text(script, "utf-8")
        (folder / "part.hbs").write_text('<p>{{localize "PROBE.Hello" name=name}} <a data-action="count">+</a></p>')
        languages = [{"lang": language, "name": language, "path": f"{language}.json"} for language in texts]
        basics = {"id": "probe", "title": "Probe", "version": "1", "esmodules": ["probe.js"], "languages": languages}
        (folder / "module.json").write_text(json.dumps(basics | manifest))
        return folder

    return write
