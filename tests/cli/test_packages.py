"""The Foundry packages of a release."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

from amyrith_protocol.frames import VERSION

LATEST, TAGGED = "https://example.org/latest", "https://example.org/tagged"


def write(folder, *arguments):
    script = Path(__file__).parents[2] / "scripts" / "packages.py"
    return subprocess.run([sys.executable, script, "--output", folder, *arguments], capture_output=True, text=True)


def test_manifests_update_from_one_address_and_download_their_own_version(tmp_path):
    assert write(tmp_path, f"{LATEST}/", TAGGED, "--tag", f"v{VERSION}").returncode == 0
    system, module = (json.loads((tmp_path / f"{kind}.json").read_bytes()) for kind in ("system", "module"))
    for kind, manifest in (("system", system), ("module", module)):
        assert (manifest["manifest"], manifest["download"]) == (f"{LATEST}/{kind}.json", f"{TAGGED}/{kind}.zip")
        assert json.loads(zipfile.Path(tmp_path / f"{kind}.zip", f"{kind}.json").read_bytes()) == manifest
    assert system["relationships"]["requires"][0]["manifest"] == module["manifest"]
    # No service lives at such an address, so pairing must not propose it.
    assert LATEST not in json.dumps(module.get("flags", {}))


def test_a_tag_that_is_not_the_version_is_refused(tmp_path):
    assert VERSION in write(tmp_path, LATEST, "--tag", "v0.0.0").stderr
    assert list(tmp_path.iterdir()) == []
