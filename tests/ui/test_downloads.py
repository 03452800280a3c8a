import asyncio

import pytest

from ui.hosting.downloads import PlainLocalDownloads


@pytest.mark.parametrize(
    ("host", "path", "is_compressed"),
    [
        ("127.0.0.1", "/media/a.csv", False),
        ("192.0.2.7", "/media/a.csv", True),
        ("127.0.0.1", "/component/a.js", True),
    ],
)
def test_only_a_download_to_this_computer_goes_uncompressed(host, path, is_compressed):
    seen = {}

    async def app(scope, receive, send):
        seen.update(scope["headers"])

    headers = [(b"accept-encoding", b"gzip"), (b"host", b"localhost")]
    request = {"client": (host, 1), "path": path, "headers": headers}
    asyncio.run(PlainLocalDownloads(app)(request, None, None))
    assert b"host" in seen and (b"accept-encoding" in seen) == is_compressed
