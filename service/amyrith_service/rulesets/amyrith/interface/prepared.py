"""Encounters, their forecast, and dangers."""

from ....interface import Click, Encounters, Form, Interface, Party, Pick, RowAction, Shortcut, Shown, Window

CREATURE_NAMES = Pick("library", free=True, library="creature")
PLACE = RowAction("place_encounter", Click("encounter.place", {"encounter": "$name"}))
START = RowAction(
    "start_encounter",
    Click("encounter.start", {"encounter": "$name"}, ask=["heroes", "heroes_surprised", "foes_surprised"]),
)
FORECAST = RowAction("forecast", Click("forecast.window", {"encounter": "$name", "foes": []}))

_NEW_FIGHT = {"combat": [None]}
_DANGERS = {
    "Schaden": "8 Feuer",
    "Sturz": "6 m",
    "Gift": "Bilsenkraut",
    "Effekt": "Segen",
    "Falle": "Gew(Athletik-2): Sturz 6 m",
    "Damage": "8 fire",
    "Fall": "6 m",
    "Poison": "Henbane",
    "Effect": "Blessing",
    "Trap": "Agility(Athletics-2): Fall 6 m",
}

PART = Interface(
    forms={
        "encounter.place": Form("gm", hidden=["characters"], creates=True),
        "encounter.start": Form(
            "gm", main=["heroes", "heroes_surprised", "foes_surprised"], controls={"heroes": Party(starts=True)}
        ),
        "forecast.window": Form(
            actor="",
            target="foes",
            main=["encounter"],
            hidden=["combat", "seed", "counts", "counted", "varied", "tallies"],
            controls={
                "foes": Shown(when=_NEW_FIGHT),
                "encounter": Shown(when=_NEW_FIGHT),
                "creatures": Shown(CREATURE_NAMES, when=_NEW_FIGHT),
            },
            hostile=True,
        ),
        "danger": Form("harm", target="targets"),
    },
    windows=[Window("forecast.window", place="button", icon="chart", stands_for="forecast")],
    encounters=Encounters("encounter", "encounter.creatures", "encounter.place", "encounter.start"),
    links=[
        *(Shortcut(name, "danger", "text", example=example, whole=True) for name, example in _DANGERS.items()),
        *(Shortcut(name, "encounter.creatures", "text") for name in ("Kreatur", "Creature")),
        *(
            Shortcut(name, "encounter.place", "encounter", also=[START, FORECAST])
            for name in ("Begegnung", "Encounter")
        ),
    ],
    secret_commands=["danger", "encounter.place", "encounter.start"],
)
