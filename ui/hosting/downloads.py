"""Downloads to the server's own computer go uncompressed: gzip would take most of their time."""

from starlette.types import ASGIApp, Receive, Scope, Send

THIS_COMPUTER = ("127.0.0.1", "::1")


class PlainLocalDownloads:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        host, _ = scope.get("client") or ("", 0)
        if host in THIS_COMPUTER and "/media/" in scope["path"]:
            headers = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
            scope = {**scope, "headers": headers}
        await self.app(scope, receive, send)
