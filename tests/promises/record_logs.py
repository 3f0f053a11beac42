"""Record random logs of a release: `python -m tests.promises.record_logs <release> <the Python that has it>`.

Two bystanders take no part in them, so that each log has events on which nothing depends.
"""

import json
import shutil
import sys
import tempfile
from contextlib import suppress
from types import SimpleNamespace

from websockets.sync.client import connect

from tests.campaign.mover import Mover
from tests.campaign.openings import CASTS, GEAR, OPTIONS, new_table, seat
from tests.promises import recordings
from tests.promises.evenings import EVENINGS
from tests.promises.record_stores import LONG_AGO
from tests.support.processes import Service

LOGS = {"amyrith": 14, "swashbuckler": 5, "threshold": 1}
EVENTS = 50
THEMES = ["", "combat.start combat.next combat.round attack damage", "time.set rest poison drug.use status.set"]


class RefusedThen(Exception):
    pass


class ReleasedTable:
    """As much of a `LocalTable` as a `Mover` needs, over a socket. The schemas are today's."""

    def __init__(self, socket, key, ruleset):
        today = new_table(ruleset)
        self.socket, self.ruleset, self.engine, self.log = socket, today.ruleset, today.engine, []
        socket.send(json.dumps({"type": "hello", "protocol": 1, "key": key}))
        self.commands = json.loads(socket.recv())["commands"]
        self._sent = 0

    def do(self, command, args=None, user=None):
        if command == "library.search" and command not in self.commands:
            return {"result": {"entries": []}}
        self._sent += 1
        id = f"c{self._sent}"
        self.socket.send(json.dumps({"type": "command", "id": id, "name": command, "args": args or {}, "as": user}))
        while True:
            frame = json.loads(self.socket.recv(30))
            is_answer = frame.get("id") == id
            if frame["type"] == "event" and not frame.get("transient"):
                self.log.append(SimpleNamespace(args=json.dumps(args if is_answer else {}).encode()))
            if frame["type"] == "error":
                raise RefusedThen(frame)
            if is_answer:
                return frame

    def snapshot(self, user=None):
        state = self.do("state")
        return {part: state.get(part, {}) for part in ("characters", "prompts", "items", "clocks", "settings")}


def play(table, ruleset, seed):
    """Returns the bystanders' events, by who they are about."""
    seat(table, ruleset)
    for command, args in GEAR.get(ruleset, ()) if "gear.add" in table.commands else ():
        table.do(command, args)
    evening = {frame["id"]: frame["args"] for frame in EVENINGS[ruleset].before}
    sheet = evening[evening["open"]["character"]] | {"owners": []}
    for id in ("trader", "scribe"):
        table.do("character.put", sheet | {"id": id, "name": id.title()})
    skilled = sheet | {"id": "trader", "name": "Trader", "skills": sheet["skills"] | {"Feilschen": 2}}
    unrelated = {
        "trader": table.do("character.put", skilled)["seq"],
        "scribe": table.do("check", evening["open"] | {"character": "scribe"})["seq"],
    }
    mover = Mover(table, seed, [name for name in table.commands if name in table.engine.commands], list(CASTS[ruleset]))
    end = len(table.log) + EVENTS
    while len(table.log) < end:
        buttons = [button for prompt in mover.scene().state["prompts"].values() for button in prompt["actions"]]
        if buttons and mover.random.random() < 0.3:
            move = mover.press(mover.random.choice(buttons))
        else:
            move = mover.move(THEMES[seed % len(THEMES)].split())
        with suppress(RefusedThen):
            table.do(*move, user=mover.random.choice([None, None, None, "anna"]))
    return unrelated


def record(release, python, folder):
    files, known = {}, {}
    service = Service(folder, first_table=False)
    service.command = (python, "-c", LONG_AGO)
    with service:
        for ruleset, seed in ((ruleset, seed) for ruleset, count in LOGS.items() for seed in range(count)):
            keys = service.create_table(ruleset=ruleset, options=OPTIONS.get(ruleset, {}))
            with connect(service.socket_url, proxy=None, max_size=None) as socket:
                table = ReleasedTable(socket, keys.key, ruleset)
                unrelated = play(table, ruleset, seed)
                known[f"{ruleset}-{seed}"] = {"key": keys.key, "unrelated": unrelated, "state": table.snapshot()}
            files[f"{ruleset}-{seed}.export.json"] = keys.api("GET", "/export")[1]
    recordings.write(release, "logs", files | {"logs.json": known})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(sys.argv[1], shutil.which(sys.argv[2]), scratch)
