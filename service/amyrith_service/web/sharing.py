"""What the console needs to hand an invitation to a phone. These routes are no part of the protocol."""

from typing import Annotated

import segno
from aiohttp import web
from pydantic import Field

from amyrith_protocol.frames import Request

from .network import LISTENER, is_loopback
from .node import NODE
from .requests import answer, body_of, require_seat

routes = web.RouteTableDef()


class Link(Request):
    link: Annotated[str, Field(min_length=1, max_length=300, pattern=r"^[!-~]+$")]


@routes.get("/api/tables/{table}/addresses")
async def addresses(request: web.Request) -> web.Response:
    """Addresses that another device can reach, for a page whose own is none."""
    await require_seat(request)
    public, local = request.app[NODE].settings.public_url, is_loopback(request.url.host or "")
    return answer({"urls": [public.rstrip("/")] if public else request.app[LISTENER].lan_urls() if local else []})


@routes.post("/api/tables/{table}/qr")
async def qr_code(request: web.Request) -> web.Response:
    share = request.app[NODE].hub.share_of((await require_seat(request)).table)
    link = (await body_of(request, Link)).link
    share.expect_heavy("qr")
    return answer({"image": await share.compute("qr", _qr_image, link)})


def _qr_image(link: str) -> str:
    return segno.make_qr(link, error="m", mask=0).svg_data_uri(light="#fff", omitsize=True)
