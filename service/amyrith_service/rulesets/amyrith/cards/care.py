"""Cards for healing, toxins, drugs, and what the GM sets."""

from ....cards import Card, Deck, Sum, Text, Verdict, Words
from ..rules.character.overrides import StatusChanged, ValuesSet
from ..rules.healing.commands import Healed
from ..rules.healing.healer_check import Tended
from ..rules.results import Term, Terms, total
from ..rules.toxins.addiction import AddictionSet, DrugUsed
from ..rules.toxins.commands import Poisoned, Remedied
from .parts import first_aid, labelled, roll_blocks, support_buttons, trial_name

deck = Deck()


def healing_blocks(terms: Terms, unused: int, words: Words, detail: str = "") -> tuple[Verdict, *tuple[Sum, ...]]:
    """What came back, and the sum if that is not all that was given."""
    terms += (Term("unhurt", -unused),) if unused else ()
    gained = total(terms)
    verdict = Verdict(words("heal.verdict", n=gained), "good" if gained else "plain", detail)
    return (verdict, Sum(words("heal.left"), gained, labelled(terms, words))) if len(terms) > 1 else (verdict,)


@deck.card
def healed(result: Healed, words: Words) -> Card:
    detail = f"{words(f'heal.{result.source}')}, {words(f'heal.{result.pool}')}"
    blocks = healing_blocks(result.terms, result.unused, words, detail)
    title = words("heal.by", name=words.name(result.healer)) if result.healer else words("heal.title")
    return Card(title, blocks, result.who)


@deck.card
def tended(result: Tended, words: Words) -> Card:
    check = result.check
    blocks = [Text(trial_name(check.trial, words)), *roll_blocks(check, words)]
    if result.repeated:
        blocks.append(Text(words("care.repeated"), "bad"))
    elif result.care == "treat" and check.passed:
        blocks.append(Text(words("care.treated", n=check.successes), "good"))
    title = words(f"care.{result.care}", name=words.name(result.who))
    return Card(
        title, blocks, check.trial.who, first_aid(result.notes, words) + support_buttons([check], result.roll, words)
    )


@deck.card
def poisoned(result: Poisoned, words: Words) -> Card:
    return Card(words("toxin.title"), [Text(words("toxin.added", n=result.toxicity), "bad")], result.who)


@deck.card
def remedied(result: Remedied, words: Words) -> Card:
    removed = result.amount - result.unused
    blocks = [Text(words("toxin.removed", n=removed), "good")] if removed else []
    return Card(words("toxin.remedy"), blocks, result.who)


@deck.card
def drug_used(result: DrugUsed, words: Words) -> Card:
    return Card(words("addiction.used", name=result.name), who=result.who)


@deck.card
def addiction_set(result: AddictionSet, words: Words) -> Card:
    return Card(words("addiction.title"), who=result.who)


@deck.card
def status_changed(result: StatusChanged, words: Words) -> Card:
    actions = first_aid(result.notes, words)
    return Card(words("change.status"), who=result.who, actions=actions, needs_notes=True)


@deck.card
def values_set(result: ValuesSet, words: Words) -> Card:
    actions = first_aid(result.notes, words)
    return Card(words("change.values"), who=result.who, actions=actions, needs_notes=True)
