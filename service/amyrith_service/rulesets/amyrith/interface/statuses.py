"""The statuses on the sheet and the token, from their rules."""

from ....interface import Cell, Click, Form, Interface, Status
from ..rules.statuses.status_table import STATUSES, StatusRule


def _status(id: str, rule: StatusRule) -> Status:
    details = [Cell("", number, text=f"{id}.{number}") for number in rule.numbers]
    ask = ["value"] if rule.counts or rule.value else []
    if rule.value == "hit":
        ask.append("damage")
    if "gew" in rule.numbers:
        details.append(Cell("", "healing_left", text="healing_left"))
        ask.append("gew")
    if rule.counts and rule.lasts != "next_round":
        details.append(Cell("", "rounds", text="rounds_left"))
    if id == "dying":
        details.append(Cell("", "view.death_in", text="death_in"))
    return Status(
        id,
        rule.icon,
        "value" if rule.numbers and rule.value == "x" else "rounds" if rule.counts else None,
        details,
        set=Click("status.set", {"status": id}, ask),
        clear=Click("status.clear", {"status": id}),
        defeated=id == "dead",
        final=id == "dead",
    )


PART = Interface(
    forms={"status.set": Form("gm", target="character", each_target=True, main=["value"]), "status.clear": Form()},
    statuses=[_status(id, rule) for id, rule in STATUSES.items()],
)
