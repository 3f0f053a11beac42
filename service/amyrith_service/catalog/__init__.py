"""A ruleset's interface as data, from which one generic kit draws sheets, forms and tools."""

from .description import describe, example_commands
from .review import problems

__all__ = ["describe", "example_commands", "problems"]
