"""Example characters, and short ways to ask a table about them."""

import html
import re

import pytest

from tests.support.local import LocalTable, Refused

HOUR, DAY, WEEK = 3600, 86_400, 604_800

# TP 14, LP 9, Reaktion 2, Willenskraft 3, toxic capacity 3
FIGHTER = {
    "attributes": {"aus": 3, "gew": 4, "koer": 3, "int": 2, "wah": 2, "fin": 2, "cha": 2},
    "skills": {
        "Athletik": 2,
        "Schwerter": 2,
        "Bögen": 1,
        "Belastbarkeit": 1,
        "Heilkunde (Wunden)": 2,
        "Heilkunde (Gift)": 1,
        "Heilkunde (Krankheiten)": 3,
        "Drogen & Gifte": 1,
    },
    "weapons": [
        {"name": "Schwert", "skill": "Schwerter", "damage": "Kör+2"},
        {"name": "Bogen", "skill": "Bögen", "damage": 5, "ranged": True},
    ],
}
MAIL = {"name": "Kettenhemd", "kind": "worn", "physical": 3, "thermal": 1, "class": "medium", "encumbrance": 1}


class Table(LocalTable):
    """Anna plays Ikit, Ben plays Talula, and the orc is the GM's."""

    def __init__(self, language="de", seed="seed", **options):
        super().__init__("amyrith", language, options, seed)
        self.put("ikit", owners=["anna"])
        self.put("talula", owners=["ben"])
        self.put("orc")

    def put(self, id, **sheet):
        owners = (self.view(id) or {}).get("owners", [])
        return self.do("character.put", {"id": id, "name": id.title(), "owners": owners, **FIGHTER, **sheet})

    def result(self, command, /, **args):
        return self.do(command, **args)["result"]

    def refusal(self, command, /, **args):
        before = self.items
        with pytest.raises(Refused) as caught:
            self.do(command, **args)
        assert self.items == before
        return caught.value

    def target(self, check, id="ikit"):
        trial = self.result("odds", character=id, check=check)["trial"]
        return 4 + trial["rank"] + sum(term["value"] for term in trial["modifiers"])

    def health(self, id="ikit"):
        view = self.view(id)
        return view["tp"]["value"], view["lp"]["value"]

    def statuses(self, id="ikit"):
        return self.view(id)["statuses"]

    def load(self, id="ikit"):
        return self.view(id)["toxicity"]["load"]

    def hit(self, amount, **more):
        return self.do("damage", target="ikit", amount=amount, **more)

    def set(self, status, id="ikit", **more):
        return self.do("status.set", character=id, status=status, **more)

    def round(self, number, **more):
        return self.do("combat.round", combat="c", round=number, characters=["ikit", "orc"], **more)

    def wait(self, seconds, **more):
        now = self.snapshot()["clocks"]["time"]
        if now is None:
            now = self.result("time.set", seconds=0)["seconds"]
        return self.do("time.set", seconds=now + seconds, **more)


def text(markup):
    """What a card says, a line for each block."""
    lines = re.sub(r"</(p|header|tr)>", "\n", markup).replace("</th>", ": ")
    return html.unescape(re.sub(r"<[^>]+>", "", lines)).replace("\xa0", " ").strip()


def told(event):
    return "\n".join(text(card["html"]) for card in event.get("cards", ()))


def button(card, command):
    return next(action for action in card["actions"] if action["command"] == command)
