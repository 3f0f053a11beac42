"""The dice of a command that runs again."""

from collections.abc import Iterable
from itertools import chain, islice, repeat

from ...proof.log import AddedThrow
from ...proof.seeds import Seeds, faces
from ...rules.dice import Dice, Throw

Rolls = dict[str, tuple[int, ...]]


def faces_by_roll(throws: Iterable[Throw], added: Iterable[AddedThrow]) -> Rolls:
    """`added` is what retractions have drawn for this event, in their order."""
    rolls: Rolls = {}
    for throw in throws:
        if throw.roll is not None:
            rolls[throw.roll] = rolls.get(throw.roll, ()) + throw.faces
    for more in added:
        if more.skipped == len(rolls.get(more.roll, ())):
            rolls[more.roll] = rolls.get(more.roll, ()) + more.faces
    return rolls


class KeptDice(Dice):
    """Each roll gets the faces that it had. Any more follow from the event's own seed and the roll's name.

    So they are the same whenever and by whichever retraction they are asked for.
    """

    def __init__(self, event: int, kept: Rolls, seeds: Seeds, sides: int, *, any_entered: bool) -> None:
        super().__init__(repeat(0), repeat(0))
        self.any_entered = any_entered
        self.added: list[AddedThrow] = []
        self._event, self._kept, self._seeds, self._sides = event, kept, seeds, sides

    def _draw(self, count: int, secret: bool, roll: str, repeated: list[int]) -> tuple[int, ...]:
        drawn = self._kept.get(roll, ())[:count]
        drawn += tuple(repeated[len(drawn) : count])
        if len(drawn) < count:
            seed = self._seeds.secret if secret else self._seeds.open
            more = tuple(islice(faces(seed, self._event, roll, self._sides), len(drawn), count))
            self.added.append(AddedThrow(self._event, roll, self._seeds.after, len(drawn), more, secret))
            drawn += more
        if drawn:
            self.throws.append(Throw("earlier", drawn, secret, roll))
        return drawn


def dice_in_order(throws: Iterable[Throw]) -> Dice:
    """For an event of format 1, which did not name its rolls. Past its faces, every die shows 1."""
    thrown = [(throw.source, face) for throw in throws for face in throw.faces]
    rolled = chain((face for source, face in thrown if source == "seed"), repeat(1))
    return Dice(rolled, rolled, (face for source, face in thrown if source == "entered"))
