"""Reading uploads in a process that can run out of time or memory without harm to any table."""

import subprocess
import sys

import msgspec

from ..rules import Refusal
from . import grids
from .formats.rows import Grid
from .grids import Failure, Upload

MOST_SECONDS = 20


def read_grids(uploads: list[Upload]) -> list[Grid]:
    """It blocks, so call it in a thread."""
    try:
        done = subprocess.run(
            [sys.executable, "-m", grids.__name__],
            input=msgspec.msgpack.encode(uploads),
            capture_output=True,
            timeout=MOST_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise Refusal("limit", "sheet.too_demanding") from None
    outcome: list[Grid] | Failure = msgspec.msgpack.decode(done.stdout, type=list[Grid] | Failure)
    if isinstance(outcome, Failure):
        code = "invalid" if outcome.most is None else "limit"
        raise Refusal(code, f"sheet.{outcome.reason}", field=outcome.file or None, most=outcome.most)  # type: ignore[arg-type]
    return outcome
