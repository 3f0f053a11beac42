"""What the tracker needs, and how new characters look after themselves."""

from ....interface import Cell, Form, Interface, Turns
from ..rules.statuses.status_table import STATUSES
from .actions import TURN_BAR

PART = Interface(
    forms={
        "character.put": Form(main=["auto_defense", "auto_next"]),
    },
    head=[Cell("ready", "action_points.ready", text="ready_points")],
    turns=Turns(
        "action_points.ready",
        groups=TURN_BAR,
        forecast="forecast.window",
        skips=[id for id, rule in STATUSES.items() if rule.skips_steps],
    ),
    new_sheet={"auto_defense": "unowned", "auto_next": "always"},
)
