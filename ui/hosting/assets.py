"""Scripts and styles for a class on one Wi-Fi: compressed once, and kept by the browser.

Streamlit sends its own uncompressed, because its middleware would compress them for every request.
"""

import asyncio
import gzip
import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Both kinds of address change whenever the file does, so a browser may keep them for ever.
VERSIONED = re.compile(r"/static/(?:js|css)/[^/]+$|/component/[\w.]+-[0-9a-f]{12}/[\w.-]+$")
FOR_EVER = "public, max-age=31536000, immutable"
MOST_BYTES = 30_000_000


def versioned_name(name: str, files: list[Path]) -> str:
    """A name for a served folder that changes with its files, so no upgrade leaves stale ones."""
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.name.encode() + file.read_bytes())
    return f"{name}-{digest.hexdigest()[:12]}"


class _Asset(NamedTuple):
    body: bytes
    status: int
    headers: MutableHeaders


class CompressedAssets:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._assets: dict[str, _Asset] = {}
        self._one_at_a_time = asyncio.Lock()  # a whole class asks for the same file at once

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_asset = scope.get("method") == "GET" and VERSIONED.search(scope["path"])
        if not is_asset or "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return await self.app(scope, receive, send)
        asset = self._assets.get(scope["path"]) or await self._compress(scope)
        return await Response(asset.body, asset.status, asset.headers)(scope, receive, send)

    async def _compress(self, scope: Scope) -> _Asset:
        async with self._one_at_a_time:
            if known := self._assets.get(scope["path"]):
                return known
            body, status, headers = await self._fetch(scope)
            if status != 200:
                return _Asset(body, status, headers)
            body = await asyncio.to_thread(gzip.compress, body)
            headers.update({"content-encoding": "gzip", "content-length": str(len(body))})
            headers.update({"cache-control": FOR_EVER, "vary": "Accept-Encoding"})
            if sum(len(each.body) for each in self._assets.values()) < MOST_BYTES:
                self._assets[scope["path"]] = _Asset(body, status, headers)
            return _Asset(body, status, headers)

    async def _fetch(self, scope: Scope) -> _Asset:
        """The whole plain file, with nothing in the answer that is special to this visitor."""
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        # The visitor's own `receive` would cut the file short if they left, and it is kept for all.
        stay: Receive = asyncio.Queue[Message]().get
        host = [header for header in scope["headers"] if header[0] == b"host"]
        await self.app({**scope, "headers": host, "extensions": {}}, stay, keep)
        start, *parts = messages
        headers = MutableHeaders(scope=start)
        del headers["set-cookie"]
        return _Asset(b"".join(part["body"] for part in parts), start["status"], headers)
