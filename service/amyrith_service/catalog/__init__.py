"""A ruleset's interface as data, from which one generic kit draws sheets, forms and tools."""

from .description import describe, example_commands
from .help import with_help
from .review import problems

__all__ = ["describe", "example_commands", "problems", "with_help"]
