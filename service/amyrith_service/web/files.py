"""Serving the console's files and the Foundry packages."""

import asyncio
from functools import lru_cache
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from . import packages
from .node import NODE
from .packages import PACKAGES

CONSOLE = Path(__file__).parent / "console"

# Named here because the system's own table is often wrong on Windows, and browsers refuse a mislabelled module.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".hbs": "text/plain",
}
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
}

_LEAVING_WORKER = "oninstall = () => skipWaiting(); onactivate = () => registration.unregister();"

routes = web.RouteTableDef()


@web.middleware
async def remove_service_workers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """We have none. One that another program left at this address could read the console's keys, so when the
    browser looks for its update, that is a worker which removes itself."""
    if request.headers.get("Service-Worker") == "script":
        return web.Response(text=_LEAVING_WORKER, content_type="text/javascript", headers={"Cache-Control": "no-store"})
    return await handler(request)


def _base_url(request: web.Request) -> str:
    return (request.app[NODE].settings.public_url or f"{request.scheme}://{request.host}").rstrip("/")


def _manifest(kind: str, base: str) -> bytes:
    return packages.manifest(kind, f"{base}/foundry", service=base)


@lru_cache(maxsize=8)
def _zip(kind: str, base: str) -> bytes:
    return packages.archive(kind, _manifest(kind, base))


@lru_cache
def _files(folder: Path) -> dict[str, Path]:
    return {name: path for name, path in packages.files_in(folder).items() if path.suffix in _TYPES}


def _file(folder: Path, name: str) -> web.FileResponse:
    path = _files(folder).get(name)
    if path is None:
        raise web.HTTPNotFound
    charset = "; charset=utf-8" if _TYPES[path.suffix].startswith("text/") else ""
    return web.FileResponse(path, headers=_PAGE_HEADERS | {"Content-Type": _TYPES[path.suffix] + charset})


@routes.get("/foundry/{kind:module|system}.json")
async def manifest(request: web.Request) -> web.Response:
    return web.Response(body=_manifest(request.match_info["kind"], _base_url(request)), content_type="application/json")


@routes.get("/foundry/{kind:module|system}.zip")
async def download(request: web.Request) -> web.Response:
    body = await asyncio.to_thread(_zip, request.match_info["kind"], _base_url(request))
    return web.Response(body=body, content_type="application/zip")


@routes.get("/")
async def console(request: web.Request) -> web.FileResponse:
    return _file(CONSOLE, "index.html")


@routes.get("/console/{name:.+}")
async def console_file(request: web.Request) -> web.FileResponse:
    return _file(CONSOLE, request.match_info["name"])


# Under its folder's name, the console's imports of the kit are the same on disk and in the browser.
@routes.get("/amyrith-bridge/{name:.+}")
async def shared_file(request: web.Request) -> web.FileResponse:
    return _file(PACKAGES["module"], request.match_info["name"])
