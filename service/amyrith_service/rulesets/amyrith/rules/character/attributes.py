"""A character's current attributes, action points and toxic capacity."""

from collections.abc import Sequence

from ..results import Term, Terms, total
from ..values import Attribute, half
from .model import Figure
from .modifiers import Sourced, modifiers, terms_on
from .sheet import DERIVED, Sheet


def current(figure: Figure) -> dict[Attribute, int]:
    sheet = figure.sheet
    if found := modifiers(figure):
        return {attribute: total(attribute_terms(sheet, attribute, found)) for attribute in sheet.base}
    return sheet.base


def explain(figure: Figure, attribute: Attribute) -> Terms:
    """The terms that add up to the attribute's current value."""
    return attribute_terms(figure.sheet, attribute, modifiers(figure))


def attribute_terms(sheet: Sheet, attribute: Attribute, found: Sequence[Sourced]) -> Terms:
    base = sheet.base[attribute]
    if not found:
        return (Term(attribute, base),)
    if getattr(sheet.attributes, attribute) is None:
        base = half(sum(total(attribute_terms(sheet, part, found)) for part in DERIVED[attribute]))
    terms = (Term(attribute, base), *terms_on(found, attribute))
    shortfall = min(base, 1) - total(terms)
    return (*terms, Term("minimum", shortfall)) if shortfall > 0 else terms


def action_points(figure: Figure, *, stun: bool = True) -> int:
    """Without `stun`, the number of the character's steps, of which a stun takes the first."""
    points = figure.sheet.action_points
    for each in modifiers(figure):
        if each.change.on == "action_points" and (stun or each.reason != "stunned"):
            points += each.change.value
    return max(points, 0)


def capacity(figure: Figure) -> int:
    """The toxic capacity, which goes by the unmodified Ausdauer."""
    sheet = figure.sheet
    changed = total(terms_on(found, "capacity")) if (found := modifiers(figure)) else 0
    return max(sheet.attributes.aus + sheet.capacity_bonus + changed, 0)
