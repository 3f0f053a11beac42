"""The catalog's explanations. They depend on a table's options, and the rest of it does not."""

from collections.abc import Mapping

from ..ruleset import Ruleset
from .fields import Json, compact

_TERM = "ui.term."


def with_help(catalog: Json, ruleset: Ruleset, worded: Mapping[str, str]) -> Json:
    """`help.<id>` explains the status of that id, or the spellings that `ui.term.<id>` lists."""
    words = ruleset.words(catalog["language"])

    def text(id: str) -> str | None:
        return worded.get(id) or words.messages.get(f"help.{id}")

    terms = {key.removeprefix(_TERM): terms for key, terms in words.messages.items() if key.startswith(_TERM)}
    return catalog | {
        "statuses": [status | compact(help=text(status["id"])) for status in catalog["statuses"]],
        "glossary": {term: text(id) for id, spellings in terms.items() for term in spellings.split(", ")},
    }
