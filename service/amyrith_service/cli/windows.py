"""What a service needs on Windows."""

import ctypes
import select
import selectors
import sys
import time
from collections import defaultdict
from collections.abc import Callable

# Windows' `select` takes 512 sockets.
SOCKETS_AT_ONCE = 500
POLL_SECONDS = 0.002
# Windows ends a program five seconds after its window was closed.
CLOSING_SECONDS = 5
_CLOSE, _SHUTDOWN = 2, 6
# The system calls them for as long as the process lives.
_handlers: list[object] = []


class ManySockets(selectors.SelectSelector):
    """For the selector loop, which we use because the default one stops listening for good when a client hangs up
    while it is accepted, as a phone may (CPython's gh-93821). Beyond what `select` takes, it polls in groups."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if len(self.get_map()) <= SOCKETS_AT_ONCE:
            return super().select(timeout)
        keys = list(self.get_map().values())
        ready: defaultdict[int, int] = defaultdict(int)
        for start in range(0, len(keys), SOCKETS_AT_ONCE):
            group = keys[start : start + SOCKETS_AT_ONCE]
            readers = [key.fd for key in group if key.events & selectors.EVENT_READ]
            writers = [key.fd for key in group if key.events & selectors.EVENT_WRITE]
            readable, writable, failed = select.select(readers, writers, writers, 0)
            for fd in readable:
                ready[fd] |= selectors.EVENT_READ
            for fd in writable + failed:
                ready[fd] |= selectors.EVENT_WRITE
        if not ready:
            time.sleep(POLL_SECONDS if timeout is None else min(max(timeout, 0), POLL_SECONDS))
        return [(self.get_key(fd), events) for fd, events in ready.items()]


def on_window_closing(stop: Callable[[], object]) -> None:
    """Call `stop` from another thread, and give it time: the process is killed once the handler returns."""
    if sys.platform == "win32":

        def handle(event: int) -> bool:
            if event in (_CLOSE, _SHUTDOWN):
                stop()
                time.sleep(CLOSING_SECONDS)
            return False

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
