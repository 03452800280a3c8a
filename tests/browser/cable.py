"""A loopback proxy between the browser and a server, which a test can unplug."""

import socket
from contextlib import suppress
from threading import Thread


class Cable:
    def __init__(self, server):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://localhost:{self.listener.getsockname()[1]}"
        self.ends = []
        self.plug_into(server)
        Thread(target=self._accept, daemon=True).start()

    def plug_into(self, server):
        self.port = int(server.url.rsplit(":", 1)[1])

    def unplug(self):
        self.port = None
        while self.ends:
            _hang_up(self.ends.pop())

    def close(self):
        self.unplug()
        _hang_up(self.listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self.listener.accept()[0]
                if not (port := self.port):
                    _hang_up(near)
                    continue
                far = socket.create_connection(("127.0.0.1", port))
                self.ends += near, far
                for ends in (near, far), (far, near):
                    Thread(target=_carry, args=ends, daemon=True).start()


def _carry(source, sink):
    with suppress(OSError):
        while chunk := source.recv(2**16):
            sink.sendall(chunk)
    _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
