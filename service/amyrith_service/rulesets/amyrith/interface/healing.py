"""Forms for healing, rest and time."""

from ....interface import Among, Duration, Form, Interface, Party, Refill, Shown, TimePreview, Unasked
from ..rules.time.clock import HOUR

_ASKING = {"ask_first": True}

PART = Interface(
    forms={
        "heal": Form("healing", each_target=True, main=["pool", "source"]),
        "stabilize": Form("healing", rolls=True, preview="odds.stabilize"),
        "treat": Form("healing", rolls=True, preview="odds.treat"),
        "rest": Form(
            "healing",
            main=["watches", "healer", "hours", "until_healed", "light", "weather"],
            start={"hours": 8, **_ASKING},
            preview="rest.preview",
            controls={
                "characters": Party(starts=True),
                "watches": Among("characters"),
                "treated": Among("characters"),
                "healer": Party(),
                "hours": Shown(Duration(unit=HOUR), when={"until_healed": [False]}),
            },
        ),
        "repose.restore": Form(hidden=["until", "healing"]),
        "time.pass": Form(
            "gm",
            main=["light", "weather"],
            start={"span": 3600, **_ASKING},
            preview="time.preview",
            controls={"span": Duration()},
        ),
        "time.play_out": Form(on_card=True),
    },
    controls={"ask_first": Unasked()},
    refills=[Refill("repose", "repose.restore", {})],
    time_preview=TimePreview("time.preview", "deaths", "who.id"),
)
