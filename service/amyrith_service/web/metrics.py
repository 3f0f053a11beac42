"""`GET /metrics`. Everything is read when it is asked for, and no label holds anything that a user wrote."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import get_args

from aiohttp import web
from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    InfoMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from amyrith_protocol import ErrorCode, Role
from amyrith_protocol.frames import VERSION

from ..store import Cause, StoreError
from ..table.access.tables import Summary, list_tables
from .node import NODE, Node
from .requests import require_admin

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

routes = web.RouteTableDef()


class _Collected(Collector):
    def __init__(self, metrics: Iterable[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> Iterable[Metric]:
        return self._metrics


def _of_store(outage: Cause | None, causes: list[Cause]) -> Iterator[Metric]:
    yield GaugeMetricFamily("amyrith_store_up", "1 while the store takes writes.", outage is None)
    trouble = GaugeMetricFamily("amyrith_store_trouble", "1 for what is wrong with the store.", labels=["cause"])
    for cause in get_args(Cause):
        trouble.add_metric([cause], cause in causes)
    yield trouble


def _of_tables(tables: list[Summary]) -> Iterator[Metric]:
    sizes = GaugeMetricFamily("amyrith_table_bytes", "A table's items and log.", labels=["table"])
    uses = GaugeMetricFamily("amyrith_table_used_seconds", "Unix time of a table's last use.", labels=["table"])
    for table in tables:
        sizes.add_metric([table.table], table.size)
        if table.used is not None:
            uses.add_metric([table.table], table.used)
    yield from (sizes, uses)


def _of_node(node: Node) -> Iterator[Metric]:
    hub = node.hub
    yield InfoMetricFamily("amyrith_build", "The service's version.", {"version": VERSION})
    yield GaugeMetricFamily("amyrith_tables_loaded", "Tables in this node's memory.", len(hub.tables))

    connections = Counter(
        connection.reader.role for table in hub.tables.values() for connection in table.replica.connections
    )
    sockets = GaugeMetricFamily("amyrith_sockets", "Open connections to tables.", labels=["role"])
    for role in get_args(Role):
        sockets.add_metric([role], connections[role])
    yield sockets

    commands = CounterMetricFamily("amyrith_commands", "Commands by their answer.", labels=["outcome"])
    for outcome in ("ok", "fault", *get_args(ErrorCode)):
        commands.add_metric([outcome], hub.outcomes[outcome])
    yield commands
    yield from node.timings.collect()


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    await require_admin(request)
    node, tables = request.app[NODE], []
    outage = await node.watch.outage()
    # A store that is full still answers, and then its tables' sizes matter most.
    if outage != "unreachable" and request.query.get("tables") != "0":
        with suppress(StoreError):
            tables = await list_tables(node.hub.store)
    registry = CollectorRegistry()
    registry.register(_Collected([*_of_node(node), *_of_store(outage, node.watch.causes(outage))]))
    registry.register(_Collected(_of_tables(tables)))
    ProcessCollector(registry=registry)
    return web.Response(body=await asyncio.to_thread(generate_latest, registry), headers={"Content-Type": CONTENT_TYPE})
