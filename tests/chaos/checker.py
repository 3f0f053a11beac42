"""Judging a table after the run, from its state and its log. It never looks at a command's id."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Receipt:
    """A command that was acknowledged. `points` is what its sender meant it to do to the shared character."""

    user: str | None
    name: str
    points: int
    seq: int
    result: dict


@dataclass(frozen=True)
class Witness:
    """What one client has at the end: the events that it heard, in order, and the shared character's health."""

    heard: list[int]
    health: int
    gaps: int


@dataclass
class Findings:
    lost: int = 0
    doubled: int = 0
    wrong_states: int = 0
    disagreeing_clients: int = 0
    details: list[str] = field(default_factory=list)

    @property
    def clean(self):
        return not (self.lost or self.doubled or self.wrong_states or self.disagreeing_clients)


def judge(findings, table, *, receipts, log, health_before, health_after, witnesses):
    """`log` holds the table's events since play began."""
    logged = {event["seq"]: event for event in log}
    unclaimed = dict(logged)
    for receipt in receipts:
        event = unclaimed.get(receipt.seq, {})
        if (event.get("author"), event.get("name"), event.get("result")) == (
            receipt.user,
            receipt.name,
            receipt.result,
        ):
            del unclaimed[receipt.seq]
        else:
            findings.lost += 1
            findings.details.append(f"{table}: the log does not have {receipt.name} as event {receipt.seq}")
    # Every command was acknowledged in the end, so an event that nobody was told of is one that ran twice.
    findings.doubled += len(unclaimed)
    findings.details += [f"{table}: event {seq} was acknowledged to nobody" for seq in unclaimed]

    expected = health_before + sum(receipt.points for receipt in receipts)
    if health_after != expected:
        findings.wrong_states += 1
        findings.details.append(f"{table}: health is {health_after}, and the commands add up to {expected}")
    for witness in witnesses:
        if witness != Witness(sorted(logged), health_after, 0):
            findings.disagreeing_clients += 1
            missed = Counter(logged.keys()) - Counter(witness.heard)
            findings.details.append(
                f"{table}: a client has health {witness.health}, {witness.gaps} gaps, and missed {list(missed)[:5]}"
            )
