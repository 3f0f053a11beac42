"""A feature has files in `rules`, `cards` and `interface`. Each of these folders gathers its own."""

from importlib import import_module
from pkgutil import walk_packages
from typing import Any


def gather(package: str, name: str) -> dict[str, Any]:
    """What the modules below the package call `name`, by their dotted path from there."""
    prefix = f"{package}."
    found = walk_packages(import_module(package).__path__, prefix)
    modules = {each.name.removeprefix(prefix): import_module(each.name) for each in found if not each.ispkg}
    return {path: getattr(module, name) for path, module in modules.items() if hasattr(module, name)}
