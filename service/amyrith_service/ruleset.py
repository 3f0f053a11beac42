"""What a ruleset hands to the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .cards import Deck, Words
from .interface import Interface
from .rules import Character, CommandSpec, Entity, Options
from .rules.library import Category
from .rules.putting import Sheets
from .rules.recap import RecapRules
from .shelves import Shelf


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    """Each package in `rulesets` exports one as `RULESET`, and the package's name is the ruleset's."""

    sides: int
    character: type[Character]
    options: type[Options]
    commands: Mapping[str, CommandSpec]
    deck: Deck
    messages: Path
    view: Callable[[Any], dict[str, Any]]
    """A character, with `name`, `statuses` and `sheet`. Only the GM gets its secret values, and the key `secret`."""
    items: tuple[type[Entity], ...] = ()
    """Its other kinds of stored items, prompts included."""
    forget: Callable[[Any, Any], None] | None = None
    """`(play, character)`: tidy the items that mention a character who goes. Read only its `id`."""
    counts_rounds: Callable[[Any], bool] = lambda character: False
    """Whether the end of a round would do something to that character."""
    library: tuple[Category[Any], ...] = ()
    """The categories of its library."""
    shelves: Mapping[str, Shelf] = field(default_factory=dict)
    """How each of those is listed, edited and written in a spreadsheet."""
    interface: Interface = field(default_factory=Interface)
    """Its forms, sheet and statuses, from which clients draw."""
    help: Callable[[Any, Words], Mapping[str, str]] = lambda options, words: {}
    """Those `help.<id>` messages that need values, worded for a table's options."""
    recap: RecapRules = field(default_factory=RecapRules)
    sheets: Sheets = field(init=False)
    _words: dict[str, Words] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sheets", Sheets(self.commands["character.put"], self.view, self.library))
        object.__setattr__(self, "commands", {**self.commands, "character.put": self.sheets.command})

    def words(self, language: str) -> Words:
        if language not in self._words:
            self._words[language] = Words(language, self.messages)
        return self._words[language]
