"""The parts of a window in which one chooses step by step. Its query has the arguments `step` and `search`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .blocks import Action, Block, Buttons, Text
from .words import Words


@dataclass(frozen=True)
class Wizard:
    """Each button sets a value outright, so quick clicks on content that lags behind cannot miscount."""

    query: str
    words: Words

    def choice(self, label: str, args: dict[str, Any], chosen: bool, spoken: str | None = None) -> Action:
        return Action(label, self.query, args, anyone=True, chosen=chosen, spoken=spoken)

    def scale(self, field: str, key: str, name: str, values: Iterable[int], value: int, base: int = 0) -> list[Action]:
        """A button for each value of `key` in the map `field`. Its label is that value on top of `base`."""
        labels = {each: str(base + each) for each in values}
        return [self.choice(text, {field: {key: n}}, n == value, f"{name} {text}") for n, text in labels.items()]

    def frame(self, steps: Sequence[str], step: str, blocks: Sequence[Block], finish: Action | None) -> list[Block]:
        """The blocks between the steps and the buttons to go on. Without `finish`, the last step asks for a name."""
        words, at = self.words, steps.index(step)
        tabs = [self.choice(words(f"wizard.step.{each}"), _going_to(each), each == step) for each in steps]
        foot = [self._step(words("wizard.back"), steps[at - 1])] if at else []
        if at + 1 < len(steps):
            foot.append(self._step(words("wizard.next"), steps[at + 1]))
        elif finish:
            foot.append(finish)
        else:
            blocks = [Text(words("error.creation.no_name"), "bad"), *blocks]
        return [Buttons(tabs, "stages"), *blocks, Buttons(foot, "foot")]

    def _step(self, label: str, step: str) -> Action:
        return Action(label, self.query, _going_to(step), anyone=True)


def _going_to(step: str) -> dict[str, Any]:
    return {"step": step, "search": ""}
