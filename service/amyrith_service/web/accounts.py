"""Which account of this computer a request comes from. Only Linux tells."""

import ipaddress
import sys
from contextlib import suppress
from pathlib import Path

from aiohttp import web

_SOCKET_LISTS = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))


def comes_from(request: web.Request, account: int) -> bool:
    """A local socket that Linux does not list, as under WSL, belongs to none of its other accounts."""
    if request.transport is None:
        return False
    theirs, ours = (request.transport.get_extra_info(name)[:2] for name in ("peername", "sockname"))
    if theirs[0] != ours[0]:
        return False
    for path in _SOCKET_LISTS:
        with suppress(OSError):
            for line in path.read_text().splitlines()[1:]:
                _, local, remote, _, _, _, _, owner, *_ = line.split()
                if (_endpoint(local), _endpoint(remote)) == (theirs, ours) and int(owner) != account:
                    return False
    return True


def _endpoint(text: str) -> tuple[str, int]:
    """Linux writes an address as words of 32 bits in the machine's byte order."""
    digits, port = text.split(":")
    words = (int(digits[start : start + 8], 16).to_bytes(4, sys.byteorder) for start in range(0, len(digits), 8))
    address = ipaddress.ip_address(b"".join(words))
    return str(getattr(address, "ipv4_mapped", None) or address), int(port, 16)
