"""The load generator's WebSockets. A library's would cost more than some of the servers that they measure."""

import base64
import os
import select
import selectors
import socket
import struct
import time

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
PATIENCE_SECONDS = 120
UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Pragma: no-cache\r\nCache-Control: no-cache\r\nOrigin: http://127.0.0.1:{port}\r\n"
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36\r\n"
    "Accept-Encoding: gzip, deflate, br, zstd\r\nAccept-Language: de-DE,de;q=0.9,en;q=0.8\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"
)


class BenchError(Exception):
    """The run did not do what it was meant to measure."""


class Network:
    """All sockets of one run, served by the calling thread."""

    def __init__(self):
        self.selector = selectors.DefaultSelector()
        self.redials = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for key in list(self.selector.get_map().values()):
            key.data.cut()
        self.selector.close()

    def pump(self, seconds):
        # The selector rounds a timeout up to whole milliseconds, which would show as latency; select() does not.
        if select.select([self.selector], [], [], max(seconds, 0))[0]:
            for key, _ in self.selector.select(0):
                key.data.on_ready()

    def wait_for(self, is_done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            if time.monotonic() > deadline:
                raise BenchError(f"no answer in {PATIENCE_SECONDS} s")
            self.pump(0.05)

    def idle(self, seconds):
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.pump(left)


class Link:
    """One client's socket on loopback. It sends a browser's headers, offers compression, and answers pings."""

    def connect(self, network, port, path):
        self.seated = False
        self._network, self._address, self._buffer = network, (port, path), b""
        self._request = UPGRADE.format(path=path, port=port, key=base64.b64encode(os.urandom(16)).decode())
        self._socket = socket.socket()
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Closing resets the connection, as a broken network does, and frees the port at once.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self._socket.setblocking(False)
        self._socket.connect_ex(("127.0.0.1", port))
        self.on_ready = self._ask_for_upgrade
        network.selector.register(self._socket, selectors.EVENT_WRITE, self)
        return self

    def opened(self):
        """The handshake is done."""

    def received(self, payload):
        raise NotImplementedError

    def send(self, payload, opcode=TEXT):
        size, mask = len(payload), os.urandom(4)
        header = bytes((0x80 | opcode, 0x80 | size)) if size < 126 else struct.pack("!BBH", 0x80 | opcode, 0xFE, size)
        masked = int.from_bytes(payload) ^ int.from_bytes((mask * (size // 4 + 1))[:size])
        self._socket.sendall(header + mask + masked.to_bytes(size))

    def cut(self):
        self._network.selector.unregister(self._socket)
        self._socket.close()

    def _ask_for_upgrade(self):
        try:
            self._socket.sendall(self._request.encode())
        except ConnectionResetError:
            self._redial()
            return
        self._network.selector.modify(self._socket, selectors.EVENT_READ, self)
        self.on_ready = self._read_upgrade

    def _redial(self):
        """The system resets connections that do not fit the server's queue; a real client tries again as well."""
        self._network.redials += 1
        self.cut()
        self.connect(self._network, *self._address)

    def _read(self):
        data = self._socket.recv(65536)
        if not data:
            raise BenchError("the server dropped a connection")
        return self._buffer + data

    def _read_upgrade(self):
        try:
            self._buffer = self._read()
        except ConnectionResetError:
            self._redial()
            return
        head, complete, rest = self._buffer.partition(b"\r\n\r\n")
        if not complete:
            return
        if not head.startswith(b"HTTP/1.1 101") or b"permessage-deflate" in head:
            raise BenchError(f"expected an upgrade without compression, got {head!r}")
        self.on_ready = self._read_frames
        self.opened()
        self._take_frames(rest)

    def _read_frames(self):
        self._take_frames(self._read())

    def _take_frames(self, data):
        at, end = 0, len(data)
        while end - at >= 2:
            opcode, size, start = data[at] & 15, data[at + 1], at + 2
            if size > 125:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            at = start + size
            if opcode <= BINARY:
                self.received(data[start:at])
            elif opcode == PING:
                self.send(data[start:at], PONG)
            elif opcode == CLOSE:
                raise BenchError(f"the server closed a socket: {data[start:at]!r}")
        self._buffer = data[at:]
