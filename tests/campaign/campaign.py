"""One table, played at random by the GM and two players, with every invariant checked after every command."""

import json
import os
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from amyrith_service.table.record import GM, Reader
from tests.campaign.hints import NEWCOMERS
from tests.campaign.mover import Mover
from tests.campaign.openings import CASTS, equipped_table
from tests.support.local import Refused

TIMES = int(os.environ.get("AMYRITH_TEST_CAMPAIGNS", "1"))
# None is the GM. Carla owns nothing.
USERS = [None, "anna", "ben", "carla"]
BYSTANDER = "trader"
"""No random command names her."""


@dataclass
class Step:
    command: str
    args: dict
    user: str | None
    visibility: str
    items_before: dict
    state_before: dict
    """The GM's snapshot."""
    answer: dict | None = None
    """As its sender's connection got it."""
    refusal: Refused | None = None
    items_after: dict | None = None
    frames: dict = field(default_factory=lambda: defaultdict(list))
    """By user: its event, and any that the service sent after it."""

    @property
    def event(self):
        """As the GM got it. None after a refusal or a query."""
        return next(iter(self.frames[None]), None)

    def __str__(self):
        outcome = f"event {self.event['seq']}" if self.event else self.refusal or "no event"
        args = json.dumps(self.args, ensure_ascii=False)
        return f"{self.user or 'GM'}, {self.visibility}: {self.command} {args} -> {outcome}"


class Campaign:
    """`invariants` are called with it and each `Step`. After an event, each of `experiments` runs with its `share`."""

    def __init__(self, ruleset, seed, invariants=(), experiments=(), commands=None):
        self.ruleset, self.seed = ruleset, seed
        self.invariants, self.experiments = invariants, experiments
        self.table = equipped_table(ruleset, ("de", "en")[seed % 2], str(seed))
        self.table.do("character.put", id=BYSTANDER, name="Händlerin")
        switches = [name for name, value in self.table.snapshot()["settings"]["options"].items() if value is False]
        self.table.do("table.configure", options={name: Random(f"{seed} {name}").random() < 0.4 for name in switches})
        self.mover = Mover(self.table, seed, commands, [*CASTS[ruleset], *NEWCOMERS])
        self.random = self.mover.random
        self.steps = []
        self.received = {user: [self.table.snapshot(user)] for user in USERS}
        """By user, all that they were sent: the snapshot, events, queries' answers, and refusals."""
        self.memory = {}
        """For invariants and experiments, by their own keys."""
        self._delayed = []
        self._frames = defaultdict(list)
        self._listen()

    def _listen(self):
        accept = self.table.engine.accept

        def announce(*args):
            frames = accept(*args)
            for user in USERS:
                frame = json.loads(frames.frame(Reader("player", user) if user else GM))
                self._frames[user].append(frame)
                self.received[user].append(frame)
            return frames

        self.table.engine.accept = announce

    def state(self, user=None):
        return self.mover.scene(user).state

    def send(self, command, args, user=None, visibility="public"):
        """A player sends with their own key, or as in Foundry through the GM's."""
        step = Step(command, args, user, visibility, self.table.items, self.state())
        self.steps.append(step)
        self._frames = step.frames
        sender = {"reader": Reader("player", user)} if user and len(self.steps) % 2 else {"user": user}
        try:
            step.answer = self.table.do(command, args, visibility=visibility, **sender)
            if not step.event:
                self.received[user].append(step.answer if "reader" in sender or not user else _passed_on(step.answer))
        except Refused as refusal:
            step.refusal = refusal
            self.received[user].append({"type": "error", "message": refusal.message, "retry": refusal.retry})
        self._frames, step.items_after = defaultdict(list), self.table.items
        for invariant in self.invariants:
            invariant(self, step)
        return step

    def attempt(self, command, user=None):
        with self._telling_the_last_steps():
            return self.send(command, self.mover.arguments(command, user), user)

    def play(self, events, wanted=()):
        """The `wanted` commands are tried more often."""
        end = len(self.table.log) + events
        with self._telling_the_last_steps():
            while len(self.table.log) < end:
                self._play_once(wanted)
        return self

    @contextmanager
    def _telling_the_last_steps(self):
        try:
            yield
        except Exception as error:
            recent = [step for step in self.steps[:-1] if step.event][-15:] + self.steps[-1:]
            error.add_note("\n".join(["The last events, and the last command:", *map(str, recent)]))
            raise

    def _play_once(self, wanted):
        chance = self.random.random
        move = self._button() if chance() < 0.25 else None
        move = (*(move or self._command(wanted)), self.random.choice(["public"] * 9 + ["gm", "blind", "self"]))
        # Some wait, as in an open editor or a queue, and so arrive with an old `base` or `from`.
        if chance() < (0.4 if move[0] == "character.edit" else 0.05):
            self._delayed.append(move)
            return
        if self._delayed and chance() < 0.2:
            move = self._delayed.pop(0)
        command, args, user, visibility = move
        step = self.send(*move)
        if step.refusal and step.refusal.retry and chance() < 0.5:
            step = self.send(command, _merged(args, step.refusal.retry), user, visibility)
        for experiment in self.experiments if step.event else ():
            if self.steps[-1] is step and chance() < experiment.share:
                experiment(self, step)

    def _command(self, wanted):
        command = self.mover.command(wanted)
        players_share = 0.02 if self.table.engine.commands[command].gm_only else 0.4
        user = self.random.choice(USERS[1:3]) if self.random.random() < players_share else None
        # Now and then a player names what only the GM knows of.
        return command, self.mover.arguments(command, user if self.random.random() < 0.9 else None), user

    def _button(self):
        """One on an open prompt or a recent card, pressed by someone who has it."""
        user = self.random.choice([None, *USERS[:3]])
        cards = [card for frame in self.received[user][-3:] for card in frame.get("cards") or ()]
        shown = [*self.state(user)["prompts"].values(), *cards]
        buttons = [button for one in shown for button in one.get("actions", ())]
        buttons = [button for button in buttons if button["command"] in self.mover.weights]
        return (*self.mover.press(self.random.choice(buttons), user), user) if buttons else None


def _passed_on(answer):
    return {part: answer[part] for part in ("result", "preview") if part in answer}


def _merged(args, changes):
    merged = dict(args)
    for name, value in changes.items():
        is_nested = isinstance(value, dict) and isinstance(args.get(name), dict)
        merged[name] = _merged(args[name], value) if is_nested else value
    return merged
