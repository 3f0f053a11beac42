"""Write the Foundry packages for a public address into `dist/`: `.venv/bin/python scripts/packages.py URL [ZIP_URL]`.

URL is the folder from which Foundry will fetch the manifests, also for updates. ZIP_URL is that of this version's zips.
"""

import argparse
import re
from pathlib import Path

from _setup import ROOT

from amyrith_protocol.frames import VERSION
from amyrith_service.web import packages


def folder_url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text):
        raise argparse.ArgumentTypeError(f"{text!r} is no address such as https://example.org/amyrith")
    return text.rstrip("/")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", type=folder_url)
    parser.add_argument("zip_url", type=folder_url, nargs="?")
    parser.add_argument("--output", type=Path, default=ROOT / "dist")
    parser.add_argument("--tag", help="Fail unless this is v and the version: Foundry updates only to a higher one.")
    wanted = parser.parse_args()
    if wanted.tag not in (None, f"v{VERSION}"):
        parser.error(f"the tag is {wanted.tag}, but pyproject.toml says {VERSION}")
    wanted.output.mkdir(parents=True, exist_ok=True)
    for kind in packages.PACKAGES:
        manifest = packages.manifest(kind, wanted.url, wanted.zip_url)
        (wanted.output / f"{kind}.json").write_bytes(manifest)
        (wanted.output / f"{kind}.zip").write_bytes(packages.archive(kind, manifest))
