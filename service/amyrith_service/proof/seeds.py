"""Seeds, the hashes that commit to them, and the faces that follow from them."""

import hashlib
import hmac
import secrets
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from msgspec import Struct


class Commitment(Struct, frozen=True):
    after: int
    open: str
    secret: str


class Seeds(Struct, frozen=True):
    """They roll the events after `after`: one what everyone sees, the other what only some do."""

    after: int
    made: int
    open: str
    secret: str

    @classmethod
    def fresh(cls, after: int, now: int) -> "Seeds":
        return cls(after, now, secrets.token_hex(32), secrets.token_hex(32))

    def commitment(self) -> Commitment:
        return Commitment(self.after, seed_hash(self.open), seed_hash(self.secret))

    def salted(self, digest: str) -> str:
        """What selects a command's dice. Players get to see it, and must not be able to test a guess against it."""
        return _salted(self.secret, digest)

    def faces(self, seq: int, digest: str, sides: int, *, secret: bool) -> Iterator[int]:
        """Of the command with that digest. Nothing is hashed before the first is drawn, as most commands draw none."""
        yield from faces(self.secret if secret else self.open, seq, self.salted(digest), sides)

    def __repr__(self) -> str:
        return f"Seeds(after={self.after})"


@lru_cache(maxsize=1024)
def _salted(seed: str, digest: str) -> str:
    """A command needs it for its dice, and a stage later for its record."""
    return hmac.digest(seed.encode(), digest.encode(), "sha256").hex()[:32]


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def faces(seed: str, seq: int, digest: str, sides: int) -> Iterator[int]:
    """The endless dice of one event."""
    # Bytes from here up would favour the low faces.
    fair = 256 - 256 % sides
    for block in count():
        for byte in hmac.digest(seed.encode(), f"{seq}:{digest}:{block}".encode(), "sha256"):
            if byte < fair:
                yield byte % sides + 1


def throwaway_faces(sides: int) -> Iterator[int]:
    """Dice for a preview, which must say nothing about those to come."""
    yield from faces(secrets.token_hex(32), 0, "", sides)
