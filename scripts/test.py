"""Install what the tests need, and run them: `python scripts/test.py [pytest's arguments]`."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

from _setup import ROOT, TOOLS, environment, fingerprint, hand_over, must, succeeds, uv

BROWSERS = ("chromium", "chromium-browser")
CONDA = TOOLS / "conda"
# How each package manager installs, and its names for Redis, Caddy and Chromium.
MANAGERS = {
    "apt-get": (["install", "-y", "-qq"], {"redis-server": "redis-server", "caddy": "caddy", "chromium": "chromium"}),
    "dnf": (["install", "-y"], {"redis-server": "redis", "caddy": "caddy", "chromium": "chromium"}),
    "pacman": (["-S", "--noconfirm"], {"redis-server": "redis", "caddy": "caddy", "chromium": "chromium"}),
    "brew": (["install"], {"redis-server": "redis", "caddy": "caddy"}),
}


def missing_programs() -> list[str]:
    missing = [name for name in ("redis-server", "caddy") if not shutil.which(name)]
    has_browser = os.environ.get("AMYRITH_TEST_CHROMIUM") or any(map(shutil.which, BROWSERS))
    return missing if has_browser or (TOOLS / "playwright.installed").exists() else [*missing, "chromium"]


def install_from_system(programs: list[str]) -> None:
    manager = next(filter(shutil.which, MANAGERS), None)
    if manager is None:
        return
    install, names = MANAGERS[manager]
    as_root = [] if manager == "brew" or os.geteuid() == 0 else ["sudo"]
    print(f"Installing {', '.join(programs)} with {manager} ...", flush=True)
    if manager == "apt-get":
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds(*as_root, manager, "update", "-qq")
    for program in programs:
        if program in names:
            succeeds(*as_root, manager, *install, names[program])


def install_programs(python: Path) -> None:
    os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], str(CONDA / "bin"), str(Path(uv()).parent)])
    if missing := missing_programs():
        install_from_system(missing)
    servers = [name for name in missing_programs() if name != "chromium"]
    conda = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if servers and conda:
        succeeds(conda, "create", "-y", "-p", CONDA, "-c", "conda-forge", *servers)
    if "chromium" in missing_programs() and succeeds(python, "-m", "playwright", "install", "chromium"):
        TOOLS.mkdir(exist_ok=True)
        (TOOLS / "playwright.installed").touch()
    if missing := missing_programs():
        sys.exit(f"The tests need {', '.join(missing)} on PATH, and no package manager here could install that.")


def install_node_packages() -> None:
    stamp, wanted = ROOT / "node_modules" / ".installed", fingerprint("package-lock.json")
    if not (stamp.exists() and stamp.read_text() == wanted):
        npm = shutil.which("npm") or sys.exit("The tests need Node.js 20 or newer, with npm.")
        must(npm, "ci", "--no-audit", "--no-fund", "--loglevel=error")
        stamp.write_text(wanted)


if __name__ == "__main__":
    python = environment(dev=True)
    install_node_packages()
    install_programs(python)
    os.chdir(ROOT)
    hand_over(python, "-m", "pytest", *sys.argv[1:])
