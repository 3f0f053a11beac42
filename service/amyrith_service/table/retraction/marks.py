"""Which cards no longer count as they were told, and who may learn that."""

import zlib
from collections.abc import Container, Sequence

from msgspec import Raw
from msgspec.structs import replace

from ...rules.step import Outcome
from ..record import Audience, Mark, Variant, encode, readers_of, variant_for_player
from ..views.variants import split
from .logged import Logged
from .timeline import Effect, Timeline


def mark_of(event: Logged, timeline: Timeline, effect: Effect, undos: Container[int]) -> Mark | None:
    record, seq = event.record, event.record.seq
    if retraction := record.retraction:
        # A correction has a card of its own, which stands as long as that is how its event counts.
        is_outdated = retraction.after.corrects and timeline.version_of(retraction.event) != retraction.after
        return Mark(seq, "dropped", None, readers_of(record)) if is_outdated else None
    version = timeline.version_of(seq)
    if version.retracted:
        by = timeline.versions[seq][1]
        return Mark(seq, "undone" if by in undos else "retracted", by, readers_of(record))
    if effect.refusal:
        return Mark(seq, "dropped", None, readers_of(record))
    if version.corrects:
        return Mark(seq, "corrected", timeline.versions[seq][1], readers_of(record))
    has_card = any(variant.cards for variant in record.variants)
    if has_card and effect.outcome and effect.revised and isinstance(event.unchanged, Outcome):
        return _revised(seq, event.unchanged, effect.outcome)
    return None


def changed_mark(seq: int, before: Mark | None, after: Mark | None) -> Mark | None:
    """What readers must be told, if anything."""
    if _gist(before) == _gist(after):
        return None
    return replace(after or Mark(seq, None), cleared=before.readers if before else ())


def _gist(mark: Mark | None) -> object:
    return mark and (mark.state, mark.by, mark.outcome)


def _revised(seq: int, then: Outcome, now: Outcome) -> Mark:
    """A player sees the mark only if their own part of the event has changed."""
    old, new = ([Variant(audience, Raw(encode(told)), ()) for audience, told in split(one)] for one in (then, now))
    users = sorted({user for variant in (*old, *new) for user in variant.audience.named})
    changed = [user for user in users if _differs_for(user, old, new)]
    if _differs_for(None, old, new):
        readers = Audience(False, "all", tuple(user for user in users if user not in changed))
    else:
        readers = Audience(False, tuple(changed))
    return Mark(seq, "revised", None, (readers,), zlib.crc32(new[0].result))


def _differs_for(user: str | None, told: Sequence[Variant], now: Sequence[Variant]) -> bool:
    old, new = variant_for_player(told, user), variant_for_player(now, user)
    return old is not None and (new is None or old.result != new.result)
