"""A real server on a free loopback port, for as long as a `with` block lasts."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from typing import NamedTuple

from tests.reference import ROOT

OUR_APP = (sys.executable, ROOT / "launcher.py")


class Server(NamedTuple):
    url: str
    pid: int


@contextmanager
def serve(command=OUR_APP, options=(), **environment):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [*command, f"--server.port={port}", "--server.headless=true", *options]
    with tempfile.TemporaryDirectory() as elsewhere:
        process = subprocess.Popen(
            arguments, cwd=elsewhere, env=os.environ | environment, stdout=subprocess.DEVNULL
        )
        try:
            _wait_for(port, process)
            yield Server(f"http://localhost:{port}", process.pid)
        finally:
            process.kill()
            process.wait()


def _wait_for(port, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")
