"""The limit: aiohttp on the service's event loop, answering each frame with one to every socket of its room."""

import sys
from collections import defaultdict

import uvloop
from aiohttp import WSMsgType, web

rooms = defaultdict(list)
EVENT = b"x" * int(sys.argv[2])


async def relay(request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    room = rooms[request.match_info["room"]]
    room.append(socket)
    async for _ in socket:
        for reader in room:
            await reader.send_frame(EVENT, WSMsgType.TEXT)
    room.remove(socket)
    return socket


app = web.Application()
app.router.add_get("/{room}", relay)
web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), backlog=4096, access_log=None, loop=uvloop.new_event_loop())
