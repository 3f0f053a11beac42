"""Messages in one language."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..rules import Refusal, Who

COMMON_MESSAGES = Path(__file__).parent / "messages"


class Words:
    """Reads every `*.<language>.toml` of the common folder and of `folders`; tables become dotted keys."""

    def __init__(self, language: str, *folders: Path) -> None:
        self.language = language
        self.messages: dict[str, str] = {}
        for folder in (COMMON_MESSAGES, *folders):
            for path in sorted(folder.glob(f"*.{language}.toml")):
                self.messages.update(_flatten(tomllib.loads(path.read_text("utf-8"))))

    def __call__(self, key: str, /, **values: object) -> str:
        message = self.messages[key]
        return message.format_map(values) if values else message

    def count(self, key: str, n: int, /, **values: object) -> str:
        """`<key>.one` or `<key>.many`, with `{n}`."""
        return self(f"{key}.one" if abs(n) == 1 else f"{key}.many", n=number(n), **values)

    def name(self, who: Who) -> str:
        return who.name or self.messages["card.someone"]

    def refusal(self, refusal: Refusal) -> str:
        message = self(f"error.{refusal.reason}", **refusal.values)
        return f"{refusal.field}: {message}" if refusal.field else message


def number(value: int) -> str:
    return f"−{-value}" if value < 0 else str(value)


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
