"""A player cannot tell apart two tables that differ only in hidden and blind facts, whatever commands they send."""

import json
import re

import pytest

from amyrith_service import rulesets
from amyrith_service.table.record import Reader
from tests.campaign.mover import Mover
from tests.campaign.openings import ENTRIES, new_table
from tests.support.local import Refused
from tests.support.party import CHECK, local_party

ANNA = Reader("player", "anna")
MOVES = 250
GAMES = 4
# They move what the whole table shares, so they are no hidden fact even if they name only hidden characters.
SHARED = ("combat.", "rest", "time.", "fight.end", "library.", "stash.", "gear.renew", "character.restore")
# Rolled blind for characters whom Anna can see; they change no view.
BLIND = ("check", "opposed", "extended.start", "chase.start", "odds")

# From the GM they would take up the blind roll, which only one table has.
FOLLOW_UPS = ("support", "reroll", "drama")
HERS, CARE = {"character": "ikit"}, {"healer": "ikit", "target": "orc"}
SPELL = {"name": "Woge", "skills": ["Athletik"], "attribute": "gew", "upgrades": [{"name": "Mehr", "damage": 1}]}
# What chance seldom sets up. `NEWEST` is the id of the prompt or task that the step before has made.
OPENING = [
    ("gm", "table.configure", {"options": {"player_dice": True}}),
    ("gm", "library.import", {category: [entry] for category, entry in ENTRIES.items()}),
    ("anna", "character.edit", {"id": "ikit", "patch": {"spells": [SPELL | {"damage": 1}], "money": 9}}),
    ("anna", "gear.add", HERS | {"category": "weapon", "name": "Armbrust"}),
    ("anna", "gear.add", HERS | {"category": "item", "name": "Trank"}),
    ("gm", "gear.add", HERS | {"category": "item", "entry": {"name": "Bolzen", "count": 5}}),
    ("anna", "attack", {"attacker": "ikit", "target": "orc", "weapon": "Armbrust"}),
    ("gm", "defend", {"pending": "NEWEST", "defense": "none"}),
    ("anna", "gear.reload", HERS | {"weapon": "Armbrust"}),
    ("anna", "gear.equip", HERS | {"name": "Armbrust", "equipped": False}),
    ("anna", "gear.give", HERS | {"name": "Armbrust", "to": "orc"}),
    ("anna", "gear.use", HERS | {"name": "Trank"}),
    ("anna", "money.give", HERS | {"to": "orc", "amount": 1}),
    ("anna", "cast", HERS | {"spell": "Woge", "targets": ["orc"], "upgrades": "ask", "modifier": 5}),
    ("anna", "cast.upgrade", {"pending": "NEWEST", "upgrades": {"Mehr": 1}}),
    ("anna", "extended.start", HERS | {"check": "Gew(Athletik)", "goal": 99}),
    ("anna", "odds.extended.roll", {"id": "NEWEST"}),
    ("anna", "extended.end", {"id": "NEWEST"}),
    ("anna", "initiative", {"characters": ["ikit"]}),
    ("anna", "odds.check.group", {"characters": ["ikit"], "check": "Gew"}),
    ("gm", "poison", {"target": "orc", "name": "Fieber", "kind": "disease", "toxicity": 1}),
    *[("anna", name, CARE) for name in ("odds.cure", "cure", "detox.other")],
    ("gm", "character.set", {"character": "orc", "tp": 0, "lp": 0}),
    *[("anna", name, CARE) for name in ("odds.stabilize", "stabilize")],
    ("gm", "status.set", {"character": "orc", "status": "dead"}),
    ("anna", "gear.loot", HERS | {"target": "orc"}),
    ("gm", "combat.start", {"combat": "c", "characters": ["ikit", "talula"], "initiative": {"ikit": 9, "talula": 2}}),
    ("anna", "combat.next", {"combat": "c"}),
]


class Pair:
    """`full` has a hidden twin of every character, a secret one of every entry, and all that the GM did unseen."""

    def __init__(self, ruleset, seed, untried):
        """It strikes a command off `untried` once Anna has sent it."""
        self.bare, self.full = new_table(ruleset), new_table(ruleset)
        self.untried = untried
        self.mover = Mover(self.full, seed, [*self.full.ruleset.commands, "character.edit"])
        self.chance = self.mover.random
        self.secret_events = set()
        self.twins = {id: f"{id}-twin" for id in self.mover.cast}
        views = self.full.snapshot()["characters"]
        for table in (self.bare, self.full):
            table.do("character.put", views[self.mover.cast[0]]["sheet"], id="pad", name="0", hidden=True)
            # Some commands need two characters of one's own.
            table.do("character.edit", id=self.mover.cast[1], patch={"owners": ["anna" if seed % 3 else "ben"]})
        for id, twin in self.twins.items():
            self.secretly("character.put", views[id]["sheet"] | {"id": twin, "name": "Geheim", "hidden": True})
        self.secretly("library.save", {"character": "pad", "name": "Geheim"})
        for category, entry in ENTRIES.items() if ruleset == "amyrith" else ():
            # So alike that a search finds it, and a refusal would suggest it.
            name = self.twins[entry["name"]] = entry["name"] + "e"
            secret = entry | {"name": name, "notes": "Geheim", "secret": True}
            self.secretly("library.put", {"category": category, "entries": [secret]})
        self.first = len(self.full.log) + 1

    def play_opening(self):
        """Each step is first tried with the twins."""
        for sender, name, args in OPENING:
            args = json.loads(json.dumps(args).replace("NEWEST", str(len(self.full.log))))
            if sender == "gm":
                self.openly(name, args)
                continue
            for twin in sorted(id for id in self.twins if f'"{id}"' in json.dumps(args)):
                self.as_anna(name, json.loads(json.dumps(args).replace(f'"{twin}"', f'"{self.twins[twin]}"')))
            assert isinstance(answer := self.as_anna(name, args), dict), (name, answer)

    def play(self):
        """One random move, by Anna or by the GM."""
        name, args = self.move()
        twins, turn = self.with_twins(args, 1), self.chance.random()
        if turn < 0.5 or name in FOLLOW_UPS:
            self.as_anna(name, self.with_twins(args, 0.2))
        elif name in ("undo", "retract"):
            self.take_back(name, args)
        elif turn < 0.75 and not re.search("-twin|Geheim", json.dumps(args)):
            self.openly(name, args)
        elif name in BLIND and self.chance.random() < 0.7:
            self.secretly(name, args, "blind")
        elif "-twin" in json.dumps(twins) and not name.startswith(SHARED):
            if name == "character.duplicate":
                # Or it would take the id and the number that the GM later wants for an open copy.
                twins |= {"id": "hidden-copy", "name": "Geheim"}
            if name == "effect.add":
                # The library is no secret.
                twins.pop("keep", None)
            hiding = {"hidden": True, "owners": []} if name == "character.put" else {}
            if name == "character.edit" and twins["patch"].keys() & {"hidden", "owners"}:
                return
            self.secretly(name, twins | hiding, self.chance.choice(["public", "public", "blind"]))

    def move(self):
        pick = self.chance.choice
        recent = {"seq": max(self.first, len(self.full.log) - self.chance.randrange(5))}
        own = [
            *[(name, recent) for name in ("undo", "retract", "retract", "retract.preview")],
            ("log", {"limit": 5}),
            ("library.list", {"category": "creature"}),
            ("library.search", {"text": pick(["", "geheim", "trank"])}),
            ("describe", {}),
            ("recap", {}),
        ]
        return pick(own) if self.chance.random() < 0.12 else self.mover.move(self.untried)

    def with_twins(self, args, share):
        text = json.dumps(args)
        for id, twin in self.twins.items():
            if self.chance.random() < share:
                text = text.replace(f'"{id}"', f'"{twin}"')
        return json.loads(text)

    def secretly(self, name, args, visibility="public"):
        before = len(self.full.log)
        self._attempt(self.full, name, args, visibility=visibility)
        self.secret_events.update(range(before + 1, len(self.full.log) + 1))
        self._compare_events(f"the GM's unseen {name} {args}")

    def openly(self, name, args):
        """Only what is an event in both tables, or in neither: it is no secret that one took a number."""
        first, second = (self.full, self.bare) if name in ("undo", "retract") else (self.bare, self.full)
        if isinstance(answer := self._attempt(first, name, args), dict) and not answer.get("transient"):
            self._attempt(second, name, args)
        self._compare_events(f"the GM's {name} {args}")

    def take_back(self, name, args):
        before, is_secret = len(self.full.log), args["seq"] in self.secret_events
        (self.secretly if is_secret else self.openly)(name, args)
        if len(self.full.log) > before:
            self.untried.discard(f"{name} {'secret' if is_secret else 'open'}")

    def as_anna(self, name, args):
        answers = [self._attempt(table, name, args, reader=ANNA) for table in (self.bare, self.full)]
        assert answers[0] == answers[1], f"Anna's {name} {args}"
        self.untried.discard(name)
        self._compare_events(f"Anna's {name} {args}")
        return answers[0]

    def _attempt(self, table, name, args, **how):
        try:
            return plain(table.do(name, args, **how))
        except Refused as refused:
            return refused.code, refused.message, refused.retry

    def _compare_events(self, what):
        """Event numbers are no secret, so the shorter log is padded."""
        shorter, longer = sorted((self.bare, self.full), key=lambda table: len(table.log))
        while len(shorter.log) < len(longer.log):
            shorter.do("character.edit", id="pad", patch={"name": str(len(shorter.log))}, visibility="blind")
        assert plain(self.bare.seen_by("anna")) == plain(self.full.seen_by("anna")), what


def plain(frame):
    """Without a card's random id and its `audience`, which says whether anyone got another variant."""
    return json.loads(re.sub(r'"[0-9a-f]{16}(-\d+|:then)"|(?<="audience": ){[^}]*}', '""', json.dumps(frame)))


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", rulesets.names())
def test_no_answer_to_a_player_depends_on_hidden_or_blind_facts(ruleset):
    commands = new_table(ruleset).engine.commands
    untried = {*commands, "retract secret", "retract open"}
    for seed in range(GAMES):
        pair = Pair(ruleset, seed, untried)
        if ruleset == "amyrith" and seed == 0:
            pair.play_opening()
        for _ in range(MOVES):
            pair.play()
        pair.as_anna("state", {})
        pair.as_anna("log", {"limit": 200})
        pair.as_anna("recap", {})
        assert "Geheim" not in json.dumps([pair.full.snapshot("anna"), pair.full.do("log", reader=ANNA)])
    # The right to send these is checked before any argument.
    for name in [name for name in commands if name in untried and commands[name].gm_only]:
        pair.as_anna(name, {})
    assert sorted(untried) == []


def test_a_hidden_combatant_shows_only_as_a_turn_that_is_nobodys():
    def positions(initiative):
        """What Anna has and is answered at each turn of two rounds, and how often it was nobody's."""
        table, seen, nobodys = local_party(), [], 0
        table.do("combat.start", combat="c", characters=[*initiative], initiative=initiative)
        while (snapshot := table.snapshot("anna"))["clocks"]["combats"]["c"]["round"] < 3:
            if snapshot["items"]["order:c"]["turn"] is None:
                nobodys += 1
                # A guess at who it is gets the same answer whether it is right or wrong.
                guesses = [{"round": 1, "who": who, "step": 20} for who in ("lurker", "nobody")]
                answers = [outcome(table, "combat.next", {"combat": "c", "from": guess}) for guess in guesses]
                assert answers[0] == answers[1]
            else:
                seen.append(snapshot)
            table.do("combat.next", combat="c")
        return seen, nobodys

    def outcome(table, name, args):
        try:
            return table.do(name, args, reader=ANNA)["result"]
        except Refused as refused:
            return refused.message

    alone, ambushed = positions({"ikit": 9, "talula": 6}), positions({"ikit": 9, "lurker": 20, "talula": 6})
    assert (alone[0], alone[1]) == (ambushed[0], 0)
    assert ambushed[1] > 0


def test_players_read_the_alias_of_a_character_that_is_not_theirs():
    table = local_party()
    table.do("attack", attacker="talula", target="ikit", weapon="Schwert", dice=[2, 3, 4, 9])
    event = table.do("character.edit", id="talula", patch={"alias": "Vermummte Gestalt"})
    assert event["characters"]["talula"]["alias"] == event["public"]["characters"]["talula"]["name"]
    told = [table.seen_by("anna"), table.snapshot("anna")]
    table.do("check", CHECK | {"character": "talula"})
    told.append(table.seen_by("anna"))
    assert "Talula" in json.dumps(table.seen_by("ben"))
    with pytest.raises(Refused) as refused:
        table.do("check", CHECK | {"character": "talula"}, user="anna")
    for text in (*map(json.dumps, told), refused.value.message):
        assert "Vermummte Gestalt" in text
        assert "Talula" not in text


def test_a_refusal_shows_no_alias_of_a_hidden_namesake():
    table = local_party()
    table.do("character.edit", id="lurker", patch={"name": "Talula", "alias": "Doppelgängerin"})
    with pytest.raises(Refused, match="Talula"):
        table.do("check", CHECK | {"character": "talula"}, user="anna")


def test_gm_gets_the_players_view_to_pass_on():
    table = local_party()
    table.do("combat.round", combat="c", round=1, characters=["lurker", "ikit"])
    sides = {"quarry": CHECK, "pursuer": CHECK | {"character": "lurker"}}
    event = table.do("chase.start", sides)
    assert event["public"] == {"items": table.seen_by("nobody")["items"]}
    public, players = table.snapshot()["public"], table.snapshot("nobody")
    assert public == {name: players[name] for name in public}
    assert "lurker" not in json.dumps(public)


def test_player_cannot_touch_the_gms_blind_task():
    table = local_party()
    task = table.do("extended.start", CHECK, goal=99, visibility="blind")["result"]["id"]
    for name in ("extended.roll", "extended.end"):
        with pytest.raises(Refused, match="not_found"):
            table.do(name, id=task, user="anna")
    own = table.do("extended.start", CHECK, goal=99, visibility="blind", user="anna")["result"]["id"]
    table.do("extended.roll", id=own, user="anna")


def test_gm_sees_what_a_player_changes_for_themselves_alone():
    table = local_party()
    table.do("damage", target="ikit", amount=5)
    event = table.do("heal", target="ikit", amount=5, user="anna", visibility="self")
    assert [card["audience"] for card in event["cards"]] == [{"gm": True, "players": ["anna"]}]


def test_gm_has_room_for_a_prompt_when_players_have_none():
    table = local_party()
    strike = {"attacker": "ikit", "target": "talula", "weapon": "Schwert", "dice": [2, 3, 4, 9]}
    table.do("table.configure", options={"player_dice": True})
    for _ in range(100):
        table.do("attack", **strike, user="anna")
    with pytest.raises(Refused, match="limit"):
        table.do("attack", **strike, user="anna")
    assert table.do("attack", **strike)["result"]["pending"]
