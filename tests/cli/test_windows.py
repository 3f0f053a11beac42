"""The event loop that is used on Windows, as far as it runs elsewhere."""

import asyncio
import select

from amyrith_service.cli import windows


def test_the_loop_serves_more_sockets_than_one_select_takes(monkeypatch):
    sizes, real = [], select.select

    def counted(readers, writers, failed, timeout):
        sizes.append(max(len(readers), len(writers)))
        return real(readers, writers, failed, timeout)

    async def echo(reader, writer):
        writer.write(await reader.readline())
        writer.close()

    async def talk():
        async with await asyncio.start_server(echo, "127.0.0.1", 0) as server, asyncio.timeout(30):
            clients = [await asyncio.open_connection(*server.sockets[0].getsockname()) for _ in range(20)]
            for number, (reader, writer) in enumerate(clients):
                writer.write(b"%d\n" % number)
                assert await reader.read() == b"%d\n" % number
                writer.close()

    monkeypatch.setattr(windows, "SOCKETS_AT_ONCE", 4)
    monkeypatch.setattr(select, "select", counted)
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(windows.ManySockets())) as runner:
        runner.run(talk())
    assert max(sizes) == 4
