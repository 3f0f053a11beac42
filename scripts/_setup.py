"""Installs what the other scripts need into this folder. It runs on a bare Python, so it imports nothing else."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
# Installing the project fetches what this names: see service/hatch_build.py.
CONSOLE_LOCK = "service/amyrith_service/web/console/package-lock.json"
BIN = "Scripts" if os.name == "nt" else "bin"


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run([str(part) for part in command], cwd=ROOT, check=False).returncode == 0
    except OSError:
        return False


def must(*command: str | Path) -> None:
    if not succeeds(*command):
        sys.exit(f"This step failed, see above: {' '.join(map(str, command))}")


def fingerprint(*names: str) -> str:
    """Of these files and of where the checkout is, since an environment does not survive a move."""
    return hashlib.sha256(os.fsencode(ROOT) + b"".join((ROOT / name).read_bytes() for name in names)).hexdigest()


def uv() -> str:
    folder = TOOLS / "uv"
    search = os.pathsep.join([str(folder / BIN), str(folder / "bin"), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=search):
        print("Installing uv ...", flush=True)
        pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv"]
        if not (succeeds(sys.executable, "-m", "venv", folder) and succeeds(folder / BIN / "python", *pip)):
            succeeds(sys.executable, *pip, "--upgrade", "--target", folder)
    return shutil.which("uv", path=search) or sys.exit(
        "uv could not be installed. Check the internet connection; on Debian or Ubuntu, install python3-venv first."
    )


def environment(dev: bool = False) -> Path:
    """The project's Python. Once it is set up, this needs no network."""
    python = VENV / BIN / ("python.exe" if os.name == "nt" else "python")
    locked = "requirements-dev.txt" if dev else "requirements.txt"
    stamp, wanted = VENV / f"{locked}.installed", fingerprint("pyproject.toml", locked, CONSOLE_LOCK)
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        installer = uv()
        print("Installing the Python packages ...", flush=True)
        if not python.exists():
            recent = sys.executable if sys.version_info[:2] >= (3, 11) else "3.12"
            must(installer, "venv", "--quiet", "--allow-existing", "--python", recent, VENV)
        # mwparserfromhell has no wheel for the newest Pythons. Without its C extension it needs no compiler.
        os.environ["WITH_EXTENSION"] = "0"
        must(installer, "pip", "install", "--quiet", "--python", python, "--requirement", locked)
        must(installer, "pip", "install", "--quiet", "--python", python, "--no-deps", "--editable", ".")
        stamp.write_text(wanted)
    return python


def hand_over(*command: str | Path) -> None:
    """Become the command, so that signals and the exit code are its own."""
    arguments = [str(part) for part in command]
    sys.stdout.flush()
    if os.name != "nt":
        os.execv(arguments[0], arguments)
    with subprocess.Popen(arguments) as child:
        while child.poll() is None:
            try:
                child.wait()
            except KeyboardInterrupt:
                # The child has had the same Ctrl+C and is draining.
                continue
    sys.exit(child.returncode)
