import asyncio
import gzip

from starlette.responses import FileResponse

from ui.hosting.assets import CompressedAssets


def test_a_visitor_who_reloads_while_a_script_loads_spoils_it_for_nobody(tmp_path):
    script = tmp_path / "script.js"
    script.write_text("export {};" * 100_000)
    assets, sent = CompressedAssets(FileResponse(script)), []
    headers = [(b"accept-encoding", b"gzip")]
    request = {"type": "http", "method": "GET", "path": "/static/js/a.js", "headers": headers}

    async def leave():
        await asyncio.sleep(0.001)
        return {"type": "http.disconnect"}

    async def keep(message):
        sent.append(message)

    for _ in range(2):
        asyncio.run(assets(request, leave, keep))
    assert len(gzip.decompress(sent[-1]["body"])) == script.stat().st_size
