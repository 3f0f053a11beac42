"""The Foundry module and system, as the manifests and zips from which Foundry installs them."""

import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from amyrith_protocol.frames import VERSION

_SERVICE = Path(__file__).parents[1]
# Installed files come first: two folders above the executable's lies the temporary folder, where anyone may write.
_INSTALLED = _SERVICE.parent / "amyrith_foundry"
_FOUNDRY = _INSTALLED if _INSTALLED.is_dir() else _SERVICE.parents[1] / "foundry_module"
PACKAGES = {"module": _FOUNDRY / "amyrith-bridge", "system": _FOUNDRY / "amyrith"}

_COUNTS = {str(count): str(count) for count in range(1, 10)} | {"many": "9+"}
_BADGE = (
    '<circle cx="22.5" cy="22.5" r="9" fill="#fff" stroke="#111"/>'
    '<text x="22.5" y="{baseline}" font-family="Arial,sans-serif" font-size="{size}" font-weight="700" '
    'text-anchor="middle" fill="#111">{count}</text></svg>'
)


def manifest(kind: str, manifests: str, downloads: str | None = None, *, service: str | None = None) -> bytes:
    """`manifests` and `downloads` are the folders' URLs. The module proposes `service` when it is paired."""
    content = json.loads((PACKAGES[kind] / f"{kind}.json").read_text("utf-8"))
    content |= {
        "version": VERSION,
        "manifest": f"{manifests}/{kind}.json",
        "download": f"{downloads or manifests}/{kind}.zip",
    }
    module = PACKAGES["module"].name
    for required in content.get("relationships", {}).get("requires", []):
        if required["id"] == module:
            required |= {"manifest": f"{manifests}/module.json", "compatibility": {"minimum": VERSION}}
    if service and kind == "module":
        content.setdefault("flags", {}).setdefault(module, {})["service"] = service
    return json.dumps(content, indent=2, ensure_ascii=False).encode()


def archive(kind: str, manifest: bytes) -> bytes:
    folder, buffer = PACKAGES[kind], io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        zipped.writestr(f"{kind}.json", manifest)
        for name, path in files_in(folder).items():
            if name != f"{kind}.json":
                zipped.write(path, name)
        for name, drawing in _numbered_icons(folder / "icons"):
            zipped.writestr(f"icons/numbered/{name}", drawing)
    return buffer.getvalue()


def files_in(folder: Path) -> dict[str, Path]:
    """By their name in a URL or a zip, without what editors and file managers leave behind."""
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path for name, path in files.items() if "/." not in f"/{name}"}


def _numbered_icons(folder: Path) -> Iterator[tuple[str, str]]:
    """Each status icon with every count: Foundry shows an effect's image as a file, and has no counter."""
    for icon in sorted(folder.glob("*.svg")):
        drawing = icon.read_text("utf-8")
        for name, count in _COUNTS.items():
            size, baseline = (16, 28) if len(count) == 1 else (12, 27)
            badge = _BADGE.format(count=count, size=size, baseline=baseline)
            yield f"{icon.stem}-{name}.svg", drawing.replace("</svg>", badge)
