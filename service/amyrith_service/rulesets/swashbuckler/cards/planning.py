"""The window in which a hero is made."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

from ....cards import Action, Block, Buttons, Card, Deck, Row, Table, Text, Tiles, Words
from ....cards.wizard import Wizard
from ....cards.words import number
from ..rules.attributes import ATTRIBUTES
from ..rules.creation import ATTRIBUTE_COST, ATTRIBUTE_POINTS, Bill, Purchase, first_fault
from ..rules.planning import Planned, Step
from .creation import bill
from .pools import term

deck = Deck()


@deck.card
def planned(result: Planned, words: Words) -> Card:
    wizard, costs = Wizard("character.plan", words), result.bill
    left = {"attributes": ATTRIBUTE_POINTS - costs.attribute_cost, "skills": costs.left}
    blocks: list[Block] = [Tiles([(words(f"plan.left.{key}"), number(n)) for key, n in left.items()], stays=True)]
    if result.step == "summary":
        blocks += bill(costs, words).blocks
    else:
        fault = first_fault(costs)
        blocks.append(Text(words(f"plan.help.{result.step}", cap=costs.rank_cap), "faint"))
        blocks += [Text(words(f"error.{fault.reason}", **fault.values), "bad")] if fault else []
        rows = _attributes(costs, wizard) if result.step == "attributes" else _skills(result, wizard)
        blocks.append(Table(["", ""], [*rows], compact=True))
    finish = Action(words("plan.finish"), "character.build", result.build, anyone=True, closes=True)
    framed = wizard.frame(get_args(Step), result.step, blocks, finish if result.name else None)
    return Card(words("ui.command.character.plan"), framed)


def _label(name: str, bought: Purchase | None, words: Words) -> list[Block]:
    return [Text(name), *([Text(words("cost.points", n=bought.cost), "faint")] if bought else ())]


def _attributes(costs: Bill, wizard: Wizard) -> Iterator[Row]:
    for bought in costs.attributes:
        key = bought.name or ""
        name = term(key, wizard.words)
        scale = wizard.scale("attributes", key, name, ATTRIBUTE_COST, bought.value)
        yield Row(key, [_label(name, bought, wizard.words), Buttons(scale)])


def _skills(result: Planned, wizard: Wizard) -> Iterator[Row]:
    words, purchases = wizard.words, {bought.name: bought for bought in result.bill.skills}

    def row(skill: str | None, rank: Callable[[int], dict[str, Any]], by: Callable[[str], dict[str, Any]]) -> Row:
        name, bought = skill or words("ui.label.defense"), purchases.get(skill)
        value = bought.value if bought else 0
        ranks = range(max(result.bill.rank_cap, value) + 1)
        choices: list[Block] = [Buttons([wizard.choice(str(n), rank(n), n == value, f"{name} {n}") for n in ranks])]
        if bought:
            labels = {each: term(each, words) for each in ATTRIBUTES}
            governing = [
                wizard.choice(text, by(each), each == bought.attribute, f"{name}: {text}")
                for each, text in labels.items()
            ]
            choices.append(Buttons(governing))
        return Row(name, [_label(name, bought, words), choices])

    yield row(None, lambda n: {"defense": n}, lambda attribute: {"defense_attribute": attribute})
    for skill in result.skills:
        yield row(skill, _setting("skills", skill), _setting("governed_by", skill))


def _setting(field: str, key: str) -> Callable[[object], dict[str, Any]]:
    return lambda value: {field: {key: value}}
