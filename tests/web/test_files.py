"""The Foundry packages and the console's files."""

import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from amyrith_service.web import packages
from tests.support.processes import Service


@pytest.mark.parametrize("kind", ["module", "system"])
def test_zip_holds_the_served_manifest_and_all_that_it_names(sqlite_service, kind):
    manifest = sqlite_service.http("GET", f"/foundry/{kind}.json")[1]
    assert "verified" not in manifest["compatibility"]
    archive = zipfile.ZipFile(
        io.BytesIO(sqlite_service.http("GET", manifest["download"].removeprefix(sqlite_service.url))[1])
    )
    assert json.loads(archive.read(f"{kind}.json")) == manifest
    languages = [entry["path"] for entry in manifest.get("languages", [])]
    named = [*manifest["esmodules"], *manifest.get("styles", []), *languages]
    assert {entry["src"] if isinstance(entry, dict) else entry for entry in named} <= set(archive.namelist())


def test_zip_holds_packs_and_numbered_icons_and_no_litter(tmp_path, monkeypatch):
    files = {"packs/spells/000005.ldb": "", "packs/spells/CURRENT": "", "a.mjs": "", "icons/drop.svg": "<svg></svg>"}
    for name, text in (files | {"packs/.DS_Store": ""}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setitem(packages.PACKAGES, "module", tmp_path)
    archive = zipfile.ZipFile(io.BytesIO(packages.archive("module", b"{}")))
    numbered = {f"icons/numbered/drop-{count}.svg" for count in [*range(1, 10), "many"]}
    assert set(archive.namelist()) == {"module.json", *files, *numbered}
    assert "".join(ElementTree.fromstring(archive.read("icons/numbered/drop-many.svg")).itertext()) == "9+"


def test_the_systems_address_brings_the_module_which_knows_its_service(sqlite_service):
    (required,) = sqlite_service.http("GET", "/foundry/system.json")[1]["relationships"]["requires"]
    module = sqlite_service.http("GET", required["manifest"].removeprefix(sqlite_service.url))[1]
    assert (required["id"], required["type"]) == (module["id"], "module")
    assert module["flags"]["amyrith-bridge"]["service"] == sqlite_service.url


def test_public_url_makes_the_manifests_right(tmp_path):
    with Service(tmp_path, public_url="https://wuerfel.example/bridge/") as service:
        manifest = service.http("GET", "/foundry/system.json")[1]
    assert manifest["download"] == "https://wuerfel.example/bridge/foundry/system.zip"
    assert "127.0.0.1" not in json.dumps(manifest)


@pytest.mark.parametrize(
    "path", ["/console/../api.py", "/console/%2e%2e/api.py", "/amyrith-bridge/../amyrith/system.json"]
)
def test_only_the_listed_files_are_served(sqlite_service, path):
    assert sqlite_service.http("GET", "/amyrith-bridge/kit/client/index.js")[0] == 200
    assert sqlite_service.http("GET", path)[0] == 404
