"""What the routes of one running service share."""

import secrets
from dataclasses import dataclass, field

from aiohttp import web
from prometheus_client import Histogram

from ..cards import Words
from ..settings import ServiceSettings
from ..store.watch import Watch
from ..table.nodes.hub import Hub
from ..table.views.errors import common_words
from .outlet import Outbox
from .throttle import Throttle

HOST_KEY_PREFIX = "host_"
BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)


def _timings() -> Histogram:
    return Histogram("amyrith_command_seconds", "From a command to its answer.", buckets=BUCKETS, registry=None)


@dataclass(frozen=True)
class Node:
    settings: ServiceSettings
    hub: Hub
    watch: Watch
    admin_key: str = field(repr=False)
    # The host's rights for a console that has signed in. It ends with the process.
    host_key: str = field(default_factory=lambda: HOST_KEY_PREFIX + secrets.token_hex(24), repr=False)
    key_guesses: Throttle = field(default_factory=Throttle)
    code_guesses: Throttle = field(default_factory=Throttle)
    outbox: Outbox = field(default_factory=Outbox)
    timings: Histogram = field(default_factory=_timings)
    # The downloads and imports under way, of which a table and its copies may have one of each kind.
    downloading: set[str] = field(default_factory=set)

    def address_of(self, request: web.Request) -> str:
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", [])).split(",")
        proxies = self.settings.proxies
        return (forwarded[-proxies].strip() if 0 < proxies <= len(forwarded) else "") or request.remote or ""


NODE = web.AppKey("node", Node)


def words_of(request: web.Request) -> Words:
    """The language of a request that belongs to no table yet."""
    return common_words("de" if request.headers.get("Accept-Language", "").lower().startswith("de") else "en")
