"""The sentences that explain statuses and abbreviations. Every number in them comes from the rule that it describes."""

from ...cards import Words
from ...cards.words import number
from .cards.effects import change_text
from .rules.args import AmyrithOptions
from .rules.checks.rolling import BASE_TARGET, SEVERE_WOUNDS, SIDES
from .rules.healing.commands import STABILIZING
from .rules.healing.rest_gains import TP_PER_HOUR
from .rules.statuses.status_table import STATUSES, StatusRule
from .rules.statuses.statuses import HEALING_PER_CRIPPLING

# Where an option is on, `help.<id>_<option>` takes the place of `help.<id>`.
_OPTIONS = {
    "lp": "severe_wounds",
    "dying": "severe_wounds",
    "dead": "creatures_out_at_zero",
    "ap": "defense_costs_point",
    "stunned": "defense_costs_point",
}

_NUMBERS = {
    "base": BASE_TARGET,
    "sides": SIDES,
    "light": number(SEVERE_WOUNDS[0]),
    "heavy": number(SEVERE_WOUNDS[1]),
    "stabilizing": number(STABILIZING.value),
    "hourly": TP_PER_HOUR,
    "healing": HEALING_PER_CRIPPLING,
}


def explain(options: AmyrithOptions, words: Words) -> dict[str, str]:
    def text(id: str, **values: object) -> str:
        option = _OPTIONS.get(id)
        return words(
            f"help.{id}_{option}" if option and getattr(options, option) else f"help.{id}", **_NUMBERS, **values
        )

    terms = {id: text(id) for id in ("tp", "lp", "ap", "target", "die")}
    return terms | {id: text(id, **_of_status(rule, words)) for id, rule in STATUSES.items()}


def _of_status(rule: StatusRule, words: Words) -> dict[str, object]:
    changes = (change_text(change, words) for change in rule.changes)
    values: dict[str, object] = {"changes": ", ".join(changes), "helpless": words("help.helpless")}
    if rule.save:
        values["save"] = words(f"term.{rule.save}")
    if rule.tick:
        values |= {"amount": rule.tick.amount, "fades": rule.tick.fades, "every": rule.tick.every}
    return values
