"""`GET /healthz`."""

from aiohttp import web

from amyrith_protocol import PROTOCOL
from amyrith_protocol.frames import VERSION

from .node import NODE
from .requests import answer

routes = web.RouteTableDef()


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    node = request.app[NODE]
    outage = await node.watch.outage()
    status = "store_unavailable" if outage else "draining" if node.hub.draining else "ok"
    body: dict[str, object] = {"status": status, "version": VERSION, "protocol": PROTOCOL}
    if trouble := node.watch.causes(outage):
        body["trouble"] = trouble
    return answer(body, 200 if status == "ok" else 503)
