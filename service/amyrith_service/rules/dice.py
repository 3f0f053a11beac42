"""Where a command's dice come from, and the account of them that the log keeps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Literal

from msgspec import Struct

from .refusal import Refusal

MOST_DICE = 50_000

Source = Literal["seed", "entered", "earlier"]


class Throw(Struct, frozen=True, omit_defaults=True, gc=False):
    """Faces from one source. `earlier` ones were first rolled in another event."""

    source: Source
    faces: tuple[int, ...]
    secret: bool = False
    # `purpose:number:roller`, which no other roll of the event has. None for faces that are only shown again.
    roll: str | None = None


class Dice:
    """Hands out entered faces first, then those to be repeated, then new ones.

    Secret rolls have a stream of their own, so that the seed of the open rolls says nothing about them.
    """

    __slots__ = ("_entered", "_open", "_repeating", "_rolled", "_rolls", "_secret", "any_entered", "throws")

    def __init__(self, open_faces: Iterator[int], secret_faces: Iterator[int], entered: Iterable[int] = ()) -> None:
        self._open = open_faces
        self._secret = secret_faces
        self._entered = list(entered)
        self.any_entered = bool(self._entered)
        self._rolled = 0
        self._rolls: dict[tuple[str, str], int] = {}
        self._repeating: tuple[Mapping[str, Sequence[int]], str, dict[str, list[int]]] | None = None
        self.throws: list[Throw] = []

    @property
    def left_over(self) -> int:
        return len(self._entered)

    def roll(self, count: int, secret: bool, roller: str, purpose: str) -> tuple[int, ...]:
        self._rolled += count
        if self._rolled > MOST_DICE:
            raise Refusal("limit", "too_many_dice", most=MOST_DICE)
        number = self._rolls[roller, purpose] = self._rolls.get((roller, purpose), 0) + 1
        name = f"{purpose}:{number}:{roller}"
        if self._repeating is None:
            return self._draw(count, secret, name, [])
        earlier, topic, rolled = self._repeating
        so_far = rolled.setdefault(topic + roller, [])
        faces = self._draw(count, secret, name, list(earlier.get(topic + roller, ())[len(so_far) :]))
        so_far += faces
        return faces

    def roll_unentered(self, count: int, roller: str, purpose: str) -> tuple[int, ...]:
        """A secret roll that leaves the entered faces to later ones."""
        entered, self._entered = self._entered, []
        faces = self.roll(count, True, roller, purpose)
        self._entered = entered
        return faces

    @contextmanager
    def repeating(self, earlier: Mapping[str, Sequence[int]], topic: str) -> Iterator[dict[str, list[int]]]:
        """Rollers first get their `earlier` faces, under `topic + roller`. Yields all that they get, likewise."""
        rolled: dict[str, list[int]] = {}
        self._repeating = earlier, topic, rolled
        try:
            yield rolled
        finally:
            self._repeating = None

    def _draw(self, count: int, secret: bool, roll: str, repeated: list[int]) -> tuple[int, ...]:
        faces = self._take(self._entered, count, "entered", secret, roll) if self._entered else ()
        if repeated:
            faces += self._take(repeated, count - len(faces), "earlier", secret, roll)
        if len(faces) < count:
            new = tuple(islice(self._secret if secret else self._open, count - len(faces)))
            self.throws.append(Throw("seed", new, secret, roll))
            faces += new
        return faces

    def _take(self, waiting: list[int], count: int, source: Source, secret: bool, roll: str) -> tuple[int, ...]:
        faces = tuple(waiting[:count])
        del waiting[:count]
        if faces:
            self.throws.append(Throw(source, faces, secret, roll))
        return faces
