"""What the tracker needs, and how new creatures look after themselves."""

from ....interface import Cell, Form, Interface, Turns
from ..rules.statuses.status_table import STATUSES

PART = Interface(
    forms={
        "character.put": Form(main=["auto_defense"]),
    },
    head=[Cell("ready", "action_points.ready", text="ready_points")],
    turns=Turns(
        "action_points.ready",
        offers=["sheet.weapons", "sheet.spells"],
        skips=[id for id, rule in STATUSES.items() if rule.skips_steps],
    ),
    new_sheet={"auto_defense": "unowned", "auto_next": "unowned"},
)
