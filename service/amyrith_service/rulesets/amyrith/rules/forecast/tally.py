"""What the fights of one line-up have come to so far, in a form that a client can hand back."""

from collections import Counter
from collections.abc import Generator, Mapping
from hashlib import blake2b
from math import sqrt

from msgspec import json

from .....rules.clocks import WorldTime
from .....rules.library import Entry
from .....rules.state import Settings
from ..character.model import Figure
from ..time.clock import Elapsed
from ..values import Value
from .fight import MOST_ROUNDS, Arena, Fight

# The categories of the library that a fight reads.
READ_IN_FIGHTS = ("poison", "maneuver")
# For an interval of 95 %.
Z = 1.96


class Share(Value, frozen=True):
    """Of the fights so far, with its interval."""

    value: float
    low: float
    high: float


def share(count: int, fights: int) -> Share:
    """Wilson's interval, which also holds for few fights and for a count of 0."""
    value, spread = min(count / fights, 1), Z * Z / fights
    middle, half = value + spread / 2, sqrt(spread * value * (1 - value) + spread * spread / 4)
    return Share(value, max((middle - half) / (1 + spread), 0), min((middle + half) / (1 + spread), 1))


def library_digest(entries: list[Entry]) -> bytes:
    return blake2b(json.encode([entry.data for entry in entries if entry.category in READ_IN_FIGHTS])).digest()


class Tally:
    """`key` stands for all that the fights depend on. It goes on from the `earlier` counts that have this key."""

    def __init__(self, arena: Arena, seed: int | str, library: bytes, earlier: Mapping[str, Mapping[str, int]]) -> None:
        self._arena, self._seed = arena, seed
        state = arena.state
        is_timed = any(
            each.effects or each.toxins.ailments or each.toxins.load for each in state.of_kind(Figure).values()
        )
        ignored = {Entry.kind, Settings.kind, WorldTime.kind, "" if is_timed else Elapsed.kind}
        entities = {kind: items for kind, items in state.items.items() if kind not in ignored}
        given = json.encode([entities, state.options.model_dump(), arena.heroes, arena.foes, arena.tactics, seed])
        self.key = blake2b(given + library, digest_size=8).hexdigest()
        self.counts = Counter(earlier.get(self.key, {}))

    @property
    def fights(self) -> int:
        return self.counts["fights"]

    def play_one(self) -> Generator[None, None, None]:
        """The same fight as the nth of `forecast`."""
        end = yield from Fight(self._arena, f"{self._seed}:{self.fights}").play()
        won = "costly" if end.dead else "hard" if end.down else "clean"
        facts = ["fights", won if end.win else "wipe" if end.wipe else "draw", f"rounds:{end.rounds}"]
        for fact, ids in (("down", end.down), ("death", end.dead)):
            places = [place for place, id in enumerate(self._arena.heroes) if id in ids]
            facts += [fact, *(f"{fact}:{place}" for place in places)] if places else []
        self.counts.update(facts)

    def share(self, *facts: str) -> Share:
        return share(sum(self.counts[fact] for fact in facts), self.fights)

    def rounds(self, quantile: float) -> int:
        """That share of the fights was over within so many rounds."""
        over = 0
        for rounds in range(1, MOST_ROUNDS):
            over += self.counts[f"rounds:{rounds}"]
            if over >= quantile * self.fights:
                return rounds
        return MOST_ROUNDS
