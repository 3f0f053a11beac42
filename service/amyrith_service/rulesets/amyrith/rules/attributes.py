"""Attributes, and what lowers them."""

from .model import Attribute, Figure, Sheet, StatusId
from .results import Term, Terms, total

PHYSICAL: tuple[Attribute, ...] = ("aus", "gew", "koer")
MENTAL: tuple[Attribute, ...] = ("fin", "int", "wah")
DERIVED: dict[Attribute, tuple[Attribute, Attribute]] = {"rea": ("int", "wah"), "wil": ("int", "aus")}

_STATUS_PENALTIES: dict[StatusId, dict[Attribute, int]] = {
    "frostbitten": dict.fromkeys(PHYSICAL, 1),
    "shocked": {"koer": 2, "gew": 2},
    "poisoned": {"wah": 1},
    "severely_poisoned": {"wah": 1, "gew": 1, "koer": 1},
}

Penalties = list[tuple[str, dict[Attribute, int]]]


def unmodified(sheet: Sheet) -> dict[Attribute, int]:
    values = dict(sheet.attributes)
    for attribute, (first, second) in DERIVED.items():
        values.setdefault(attribute, half(values[first] + values[second]))
    return values


def current(figure: Figure) -> dict[Attribute, int]:
    values = unmodified(figure.sheet)
    if penalties := _penalties(figure):
        return {attribute: total(_terms(figure.sheet, attribute, penalties)) for attribute in values}
    return values


def explain(figure: Figure, attribute: Attribute) -> Terms:
    """The terms that add up to the attribute's current value."""
    return _terms(figure.sheet, attribute, _penalties(figure))


def half(value: int) -> int:
    """Rounded up."""
    return (value + 1) // 2


def _terms(sheet: Sheet, attribute: Attribute, penalties: Penalties) -> Terms:
    base = sheet.attributes.get(attribute)
    if base is None:
        base = half(sum(total(_terms(sheet, part, penalties)) for part in DERIVED[attribute]))
    terms: Terms = (Term(attribute, base),)
    if penalties:
        terms += tuple(Term(reason, -points[attribute]) for reason, points in penalties if points.get(attribute))
        if (shortfall := min(base, 1) - total(terms)) > 0:
            terms += (Term("minimum", shortfall),)
    return terms


def _penalties(figure: Figure) -> Penalties:
    penalties: Penalties = []
    for id, status in figure.statuses.items():
        if id in _STATUS_PENALTIES:
            penalties.append((id, _STATUS_PENALTIES[id]))
        elif id == "crippled":
            penalties.append((id, {"koer": status.koer, "gew": status.gew}))
    for ailment in figure.toxins.ailments:
        if ailment.active:
            penalties.append((ailment.kind, ailment.attributes))
    if addiction := figure.addiction:
        # The whole table reads these reasons, so withdrawal goes by a name that gives nothing away.
        for habit, attributes in ((addiction.physical, PHYSICAL), (addiction.mental, MENTAL)):
            if habit.withdrawal:
                penalties.append(("condition", dict.fromkeys(attributes, habit.withdrawal)))
    return penalties
