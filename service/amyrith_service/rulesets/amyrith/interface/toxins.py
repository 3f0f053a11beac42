"""Forms and parts of the sheet for poison, disease and addiction."""

from ....interface import Cell, Click, Form, Interface, Pick, Presets, Section
from .. import examples


def _habit(kind: str) -> Section:
    path = f"secret.addiction.{kind}"
    cells = [
        Cell("points", f"{path}.points", click=Click("addiction.set")),
        Cell("threshold", f"{path}.threshold"),
        Cell("level", f"{path}.level", choices="severity", values=range(4)),
        Cell("withdrawal", f"{path}.withdrawal", choices="severity", values=range(4)),
    ]
    return Section(f"{kind}_addiction", cells, secret=True)


PART = Interface(
    forms={
        "poison": Form(
            "toxins",
            each_target=True,
            rolls=True,
            main=["name", "kind", "hours", "secret"],
            controls={"": Presets(examples.POISONS)},
        ),
        "detox.self": Form("toxins", rolls=True, preview="odds.detox.self"),
        "detox.other": Form("toxins", rolls=True, preview="odds.detox.other"),
        "detox.remedy": Form(
            "toxins", main=["amount", "cures"], controls={"cures": Pick("toxicity.ailments", "target", free=True)}
        ),
        "cure": Form(
            "toxins",
            rolls=True,
            preview="odds.cure",
            main=["name"],
            controls={"name": Pick("toxicity.ailments", "target", free=True)},
        ),
        "drug.use": Form("toxins", main=["toxicity"], controls={"": Presets(examples.DRUGS)}),
        "addiction.assess": Form("toxins", rolls=True, preview="odds.addiction.assess", main=["target"]),
        "addiction.set": Form("gm", main=["physical", "mental"]),
    },
    sheet=[
        Section(
            "ailments",
            [
                Cell("ailment", "name"),
                Cell("kind", "kind", choices="poison.kind", values=("poison", "disease")),
                Cell("level", "level"),
                Cell("active", "active"),
                Cell("left", "seconds", format="duration"),
            ],
            each="toxicity.ailments",
            style="table",
        ),
        _habit("physical"),
        _habit("mental"),
        Section(
            "substances",
            [
                Cell("substance", "name"),
                Cell("kind", "kind", choices="kind", values=("physical", "mental")),
                Cell("uses", "uses"),
            ],
            each="secret.addiction.substances",
            style="table",
            secret=True,
        ),
    ],
)
