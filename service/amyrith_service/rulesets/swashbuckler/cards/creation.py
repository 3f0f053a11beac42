"""Cards for experience points."""

from ....cards import Block, Card, Deck, Heading, Rows, Sum, Text, Verdict, Words
from ..rules.creation import ATTRIBUTE_POINTS, Bill, Purchase, SkillCost, first_fault
from .pools import term

deck = Deck()


@deck.card
def skill_cost(result: SkillCost, words: Words) -> Card:
    rows = [(words(f"cost.{key}"), words("cost.points", n=getattr(result, key))) for key in ("step", "total")]
    return Card(words("cost.title", rank=result.rank, attribute=result.attribute), [Rows(rows)])


@deck.card
def bill(result: Bill, words: Words) -> Card:
    blocks: list[Block] = [
        Heading(words("ui.label.attributes")),
        Rows([_row(item, words) for item in result.attributes]),
    ]
    spare = [(ATTRIBUTE_POINTS, words("cost.at_start")), (-result.attribute_cost, words("cost.spent"))]
    blocks.append(
        Sum(words("cost.left"), ATTRIBUTE_POINTS - result.attribute_cost, [part for part in spare if part[0]])
    )
    blocks.append(Heading(words("cost.skills", cap=result.rank_cap)))
    if result.skills:
        blocks.append(Rows([_row(item, words) for item in result.skills]))
    terms = [(result.skill_points, "for_skills"), (result.carried, "carried"), (-result.skill_cost, "spent")]
    blocks.append(Sum(words("cost.left"), result.left, [(n, words(f"cost.{key}")) for n, key in terms if n]))
    if fault := first_fault(result):
        blocks += [Verdict(words("cost.invalid"), "bad"), Text(words(f"error.{fault.reason}", **fault.values))]
    else:
        blocks.append(Verdict(words("cost.valid"), "good"))
    return Card(words("cost.creation"), blocks, result.who)


def _row(item: Purchase, words: Words) -> tuple[str, str]:
    name = item.name or words("ui.label.defense")
    label = (
        f"{name} {item.value} ({term(item.attribute, words)})"
        if item.attribute
        else f"{term(name, words)} {item.value}"
    )
    return label, words("cost.points", n=item.cost)
