"""The network between one client and the nodes, which the run can cut at a chosen moment."""

import asyncio
from contextlib import suppress


class Cable:
    """A relay on loopback. Each new connection goes to a node that `choose_port` picks."""

    def __init__(self, choose_port):
        self._choose_port = choose_port
        self._ends = set()
        self._trap = None
        self.sprung = asyncio.Event()
        self.answers_swallowed = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/ws"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        """Whether there was a connection to cut."""
        ends, self._ends = self._ends, set()
        for end in ends:
            end.transport.abort()
        return bool(ends)

    def swallow_answer(self, id):
        """Cut when this command's event comes back: after its commit, and before its sender hears of it."""
        self._trap = f'"id":"{id}","name"'.encode()
        self.sprung.clear()

    async def _relay(self, from_client, to_client):
        try:
            from_node, to_node = await asyncio.open_connection("127.0.0.1", self._choose_port())
        except OSError:
            to_client.transport.abort()
            return
        self._ends = {to_client, to_node}
        await asyncio.gather(self._carry(from_client, to_node), self._carry(from_node, to_client))

    async def _carry(self, source, sink):
        with suppress(OSError):
            while (data := await source.read(1 << 16)) and not sink.is_closing():
                if self._trap and self._trap in data:
                    self._trap = None
                    self.answers_swallowed += 1
                    self.sprung.set()
                    self.cut()
                    break
                sink.write(data)
        sink.close()
