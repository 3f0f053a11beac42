"""Weaknesses and resistances: what they make of damage before it meets armour."""

from fractions import Fraction
from math import ceil

from .....rules.names import fold
from ..character.sheet import Resistance, Sheet, Weakness
from ..results import Term, Terms
from ..values import DamageType, Element


def susceptibility(
    sheet: Sheet, amount: int, type: DamageType, element: Element | None = None, material: str | None = None
) -> Terms:
    """The worst weakness that applies, then the best resistance."""
    if not (amount and (sheet.weaknesses or sheet.resistances)):
        return ()

    def applies(trait: Weakness | Resistance) -> bool:
        same_material = trait.material and material and fold(trait.material) == fold(material)
        return bool(same_material or (element and trait.element == element))

    weaknesses = filter(applies, sheet.weaknesses)
    extra = max((amount * (weakness.factor - 1) + weakness.bonus for weakness in weaknesses), default=0)
    factor = min((each.factor for each in sheet.resistances if each.type == type or applies(each)), default=1)
    # By its decimals: 10 × 0.7 must not be rounded up to 8.
    left = ceil((amount + extra) * Fraction(str(factor)))
    terms = (Term("weakness", extra), Term("resistance" if factor else "immunity", left - amount - extra))
    return tuple(term for term in terms if term.value)
