"""What today's release changes on purpose. The tests allow these breaks and no others."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Break:
    changelog: str
    """Words from its row under "Changed" in CHANGELOG.md."""
    pattern: str
    """Finds the losses that it explains, as a failing test prints them."""


# Flags, variables, names in `amyrith_protocol`, and commands' arguments.
OF_THE_SURFACE = [
    Break(
        "reads a view that has `saved` from that alone",
        r"character\.restore\.view\.((\w+|secret\.addiction) is refused|saved (is required|has another type))",
    ),
    Break("`attack` refuses `ask_helpless`", r"attack\.ask_helpless is refused"),
    Break("Events no longer have `undoes`", r"Event\.undoes is gone"),
]

# Fields of frames and views.
OF_FRAMES = [
    Break("Views no longer have `progress`", r"\.progress is gone"),
    Break("Events no longer have `undoes`", r"^\.undoes is gone"),
]


def unexplained(losses, breaks):
    return [loss for loss in losses if not any(re.search(one.pattern, loss) for one in breaks)]
