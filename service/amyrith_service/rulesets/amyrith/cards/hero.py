"""Making a hero: the window's steps, and the card that the GM gets."""

from typing import get_args

from ....cards import Action, Block, Buttons, Card, Deck, Heading, Meter, Row, Rows, Table, Text, Tiles, Words
from ....cards.chances import percent
from ....cards.wizard import Wizard
from ....cards.words import number
from ....rules.names import lookup
from ..rules.hero.creation import CHOSEN, HIGHEST_ATTRIBUTE, Account, Bought, Created, Planned, Step
from ..rules.hero.offers import Offer, Shortlist, SkillOffer, Species
from .things import signed, summary

deck = Deck()

# With the base of 4, a higher rank helps only against penalties. The scale goes on when its end is chosen.
USUAL_RANKS = 6
_FIELDS = {category: field for field, category in CHOSEN.items()}


@deck.card
def planned(result: Planned, words: Words) -> Card:
    wizard, step = Wizard("character.plan", words), result.step
    blocks: list[Block] = [_figures(result, words)]
    if result.gone:
        blocks.append(Text(words("hero.gone", names=", ".join(result.gone)), "bad"))
    if result.overwrites:
        blocks.append(Text(words("hero.overwrites", name=result.name), "bad"))
    if step == "summary":
        blocks += _summary(result.account, words)
    else:
        blocks.append(Text(words(f"hero.help.{step}", cap=result.account.cap), "faint"))
    if step == "attributes":
        blocks += [*_above_cap(result.account, words), _attributes(result, wizard)]
    elif step == "skills":
        rows = [_skill(offer, result.account.sheet.skills.get(offer.name, 0), wizard) for offer in result.skills]
        blocks += [Table([""], rows, compact=True), *more_found(result.more_skills, words)]
    for shortlist in result.lists:
        if len(result.lists) > 1:
            blocks.append(Heading(words(f"ui.categories.{shortlist.category}")))
        blocks += choices(shortlist, _FIELDS.get(shortlist.category, "species"), wizard)
    finish = Action(words("hero.finish"), "character.create", result.create, anyone=True, closes=True)
    return Card(
        words("ui.command.character.plan"), wizard.frame(get_args(Step), step, blocks, finish if result.name else None)
    )


@deck.card
def created(result: Created, words: Words) -> Card:
    account = result.account
    counts = [
        (words(f"hero.budget.{each.id}"), words("hero.of", n=each.spent, most=each.most)) for each in account.budgets
    ]
    return Card(words("hero.created"), [*_excesses(account, words), Rows(counts), *_sheet(account, words)], result.who)


def _figures(result: Planned, words: Words) -> Tiles:
    sheet, roll = result.account.sheet, result.roll
    left = [
        (words(f"hero.{'left' if each.spent <= each.most else 'over'}.{each.id}"), number(abs(each.most - each.spent)))
        for each in result.account.budgets
        if each.id == result.step
    ]
    check = roll.skill or words(f"term.{roll.attribute}")
    odds = words("hero.roll", check=check, pool=roll.pool, target=roll.target), percent(roll.success, words)
    points = [(words("ui.label.tp"), str(sheet.max_tp)), (words("ui.label.lp"), str(sheet.max_lp))]
    return Tiles([*left, *points, odds], stays=True)


def _attributes(result: Planned, wizard: Wizard) -> Table:
    words, rows = wizard.words, []
    for name in get_args(Bought):
        label, value = words(f"term.{name}"), result.create.get("attributes", {}).get(name, 1)
        values = range(1, min(max(result.account.cap, value) + 1, HIGHEST_ATTRIBUTE) + 1)
        about: list[Block] = [Text(label), Text(words(f"hero.about.{name}"), "faint")]
        if result.attributes[name] != value:
            about.append(Text(words("hero.comes_to", n=result.attributes[name]), "good"))
        rows.append(Row(name, [about], wizard.scale("attributes", name, label, values, value)))
    return Table([""], rows, compact=True)


def _skill(offer: SkillOffer, rank: int, wizard: Wizard) -> Row:
    ranks = range(min(max(USUAL_RANKS, rank + 1), 100) + 1)
    return Row(
        offer.name, [skill_label(offer, wizard.words)], wizard.scale("skills", offer.name, offer.name, ranks, rank)
    )


def skill_label(offer: SkillOffer, words: Words) -> list[Block]:
    remark = words("hero.new_skill") if offer.is_new else offer.attribute and words(f"term.{offer.attribute}")
    return [Text(offer.name), *([Text(remark, "faint")] if remark else ())]


def more_found(count: int, words: Words) -> list[Block]:
    return [Text(words("hero.more", n=count), "faint")] if count else []


def choices(shortlist: Shortlist, field: str, wizard: Wizard) -> list[Block]:
    """`field` is a map of ticks if it is one of a sheet's lists, and otherwise takes one name."""
    words, rows = wizard.words, []
    for offer in shortlist.offers:
        name = offer.thing.name
        args = {field: {name: not offer.chosen} if field in CHOSEN else "" if offer.chosen else name}
        rows.append(Row(name, [Buttons([wizard.choice(name, args, offer.chosen)]), _about(offer, words)]))
    if not rows:
        return [Text(words("hero.none_found"), "faint")]
    remark = "hero.example_species" if shortlist.category == "species" else "hero.examples"
    remarks = [Text(words(remark), "faint")] if shortlist.examples else []
    has_values = any(row.cells[1] for row in rows)
    names = [action for row in rows for action in getattr(row.cells[0], "actions", ())]
    listed: Block = Table(["", ""], rows, compact=True) if has_values else Buttons(names)
    return [listed, *more_found(shortlist.more, words), *remarks]


def _about(offer: Offer, words: Words) -> list[Block]:
    thing = offer.thing
    parts = [summary(thing, words)]
    if isinstance(thing, Species):
        parts += [f"{words(f'term.{name}')} {signed(change)}" for name, change in thing.attributes.items()]
        parts += [words(f"ui.label.{trait}") for trait in ("dark_vision", "social") if getattr(thing, trait)]
        parts += [each.name for each in thing.armor] + [each.name for each in thing.talents]
    if getattr(thing, "count", 1) > 1:
        parts.append(words("hero.count", n=thing.count))
    if getattr(thing, "price", None):
        parts.append(f"{words('ui.label.price')} {thing.price}")
    lines = (Text(" · ".join(filter(None, parts))), Text(offer.notes, "faint"))
    return [line for line in lines if line.text]


def _summary(account: Account, words: Words) -> list[Block]:
    sheet = account.sheet
    meters = [
        Meter(
            each.spent,
            each.most,
            words(f"hero.budget.{each.id}"),
            words("hero.of", n=each.spent, most=each.most),
            "bad" if each.spent > each.most else "plain",
        )
        for each in account.budgets
    ]
    needs = [(each.name, [each.skill]) for each in sheet.weapons] + [
        (each.name, [*each.skills]) for each in sheet.spells
    ]
    untrained = [
        Text(words("hero.untrained", name=name, skill=skills[0]), "faint")
        for name, skills in needs
        if not any(lookup(skill, sheet.skills) for skill in skills)
    ]
    excesses = _excesses(account, words)
    remark = [Text(words("hero.allowed"), "faint")] if excesses else []
    return [*meters, *excesses, *remark, *_sheet(account, words), *untrained]


def _above_cap(account: Account, words: Words) -> list[Block]:
    return [
        Text(words("hero.above_cap", name=words(f"term.{name}"), n=value, cap=account.cap), "bad")
        for name, value in account.above_cap.items()
    ]


def _excesses(account: Account, words: Words) -> list[Block]:
    over = [each for each in account.budgets if each.spent > each.most]
    lines = [f"{words(f'hero.over.{each.id}')}: {each.spent - each.most}" for each in over]
    return [*(Text(line, "bad") for line in lines), *_above_cap(account, words)]


def _sheet(account: Account, words: Words) -> list[Block]:
    sheet = account.sheet
    lists = {
        "species": [sheet.species] if sheet.species else [],
        "attributes": [f"{words(f'term.{name}')}\xa0{value}" for name, value in sheet.base.items()],
        "skills": [f"{name}\xa0{rank}" for name, rank in sheet.skills.items()],
        **{field: [thing.name for thing in getattr(sheet, field)] for field in CHOSEN},
    }
    lines = [f"{words(f'ui.label.{field}')}: {', '.join(names)}" for field, names in lists.items() if names]
    return [*map(Text, lines), *([Text(words("hero.worth", n=account.worth))] if account.worth else ())]
