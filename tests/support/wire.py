"""A bare socket to the service, which hides nothing that a real client would smooth over."""

import asyncio
import json
import uuid

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

WAIT_SECONDS = 30


def raw_frame(frame):
    """As it travels, so that a test can have several arrive at once."""
    return Frame(Opcode.TEXT, json.dumps(frame).encode()).serialize(mask=True)


class Wire:
    """`async with Wire(service, key, since=3) as wire`; keywords go into the hello, whose answer is `welcome`."""

    def __init__(self, service, key=None, **hello):
        self.url, self.key, self.hello = service.socket_url, key, hello
        self.passed = []
        """Frames that went by while `ask` or `next` waited for another."""

    async def __aenter__(self):
        self.socket = await connect(self.url, proxy=None, max_size=None, max_queue=None)
        if self.key is not None:
            await self.send({"type": "hello", "protocol": 1, "key": self.key, **self.hello})
            self.welcome = await self.receive()
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def send(self, frame):
        await self.socket.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    async def receive(self):
        async with asyncio.timeout(WAIT_SECONDS):
            return json.loads(await self.socket.recv())

    async def next(self, **wanted):
        """The next frame that has these fields."""
        while not wanted.items() <= (frame := await self.receive()).items():
            self.passed.append(frame)
        return frame

    async def ask(self, name, args=None, **more):
        """The answer, be it an event or an error. Use `as_` for `as`."""
        frame = {"type": "command", "id": uuid.uuid4().hex, "name": name, "args": args or {}}
        frame |= {field.rstrip("_"): value for field, value in more.items()}
        await self.send(frame)
        return await self.next(id=frame["id"])

    async def do(self, name, args=None, **more):
        answer = await self.ask(name, args, **more)
        assert answer["type"] == "event", answer
        return answer

    async def closed(self):
        """Read to the end, and return the close code."""
        try:
            while True:
                self.passed.append(await self.receive())
        except ConnectionClosed:
            return self.socket.close_code
