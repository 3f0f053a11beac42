"""The six attributes. They are stored under their German names, and answer to English ones too."""

from collections.abc import Mapping

from ....rules import Refusal
from ....rules.names import lookup, nearly
from ....rules.ranks import attribute_spelling, require_distinct

_ENGLISH = {
    "Strength": "Stärke",
    "Dexterity": "Geschick",
    "Constitution": "Konstitution",
    "Intelligence": "Intelligenz",
    "Willpower": "Willenskraft",
    "Presence": "Ausstrahlung",
}
ATTRIBUTES = tuple(_ENGLISH.values())
_SPELLINGS = (*ATTRIBUTES, *_ENGLISH)


def complete(attributes: Mapping[str, int]) -> dict[str, int]:
    """An attribute on which nothing was spent is 1."""
    return dict.fromkeys(ATTRIBUTES, 1) | dict(attributes)


def attribute_name(name: str, own: Mapping[str, int] | None = None) -> str:
    """One of the six, or one that this sheet has besides."""
    found = attribute_spelling(name, dict.fromkeys([*_SPELLINGS, *(own or ())]))
    return _ENGLISH.get(found, found)


def as_stored(attributes: Mapping[str, int]) -> dict[str, int]:
    """A sheet may have further attributes, but a misspelt one would leave the real one at 1."""
    stored = {}
    names = []
    for name, value in attributes.items():
        found = lookup(name, _SPELLINGS)
        if found is None and (meant := nearly(name, _SPELLINGS)):
            retry = {"attributes": {meant if key == name else key: given for key, given in attributes.items()}}
            raise Refusal("invalid", "ranks.attribute_typo", field="attributes", retry=retry, name=name, meant=meant)
        names.append(_ENGLISH.get(found, found) if found else name)
        stored[names[-1]] = value
    require_distinct(names, "attributes")
    return stored
