"""What ui/hosting/internals.py asks of Streamlit and Starlette, seen on a real server."""

import sys

import pytest
from playwright.sync_api import expect

from data.limits import LIMITS, SETTING
from tests.browser.server import serve
from tests.reference import ROOT

# The app, on a machine where no temporary file can be made
WITHOUT_DISK = f"""
import runpy, sys, tempfile

def refuse(event, arguments):
    if event == "tempfile.mkstemp" or (event == "open" and arguments[0] == tempfile.gettempdir()):
        raise PermissionError("no temporary files")

tempfile.gettempdir()
sys.addaudithook(refuse)
runpy.run_path({str(ROOT / "launcher.py")!r}, run_name="__main__")
"""


@pytest.fixture(scope="module")
def small_server(browser):
    with serve([sys.executable, "-c", WITHOUT_DISK], **{SETTING: "small"}) as running:
        yield running


def send(screen, text):
    """Uploads a table, and returns the server's answer."""
    with screen.page.expect_response("**/upload_file/**") as answer:
        screen.upload(text)
    return answer.value


def test_a_large_upload_never_touches_the_disk(visit, small_server):
    text = "x,y\n" + "".join(f"{n % 97}.{n:040d},{n % 2}\n" for n in range(50_000))
    screen = visit("?steps=1", small_server.url)
    assert len(text) > 2_000_000 and send(screen, text).ok
    expect(screen.panel("metrics")).to_contain_text("Train (35,000 rows)")


def test_the_server_itself_refuses_a_file_over_the_limit(visit, small_server):
    screen = visit("?steps=1", small_server.url)
    request = send(screen, "x,y\n1,0\n2,1\n3,0\n4,1\n").request
    token = {name: value for name, value in request.headers.items() if "xsrf" in name}

    def status_for(megabytes):
        file = {"name": "t.csv", "mimeType": "text/csv", "buffer": bytes(megabytes * 2**20)}
        return screen.page.request.put(request.url, headers=token, multipart={"f": file}).status

    limit = LIMITS["small"].megabytes
    assert (status_for(limit - 1), status_for(limit + 1)) == (204, 413)


def test_our_scripts_and_plotlys_are_served_as_files(visit):
    fetched = visit("?steps=1").page.evaluate(
        "performance.getEntriesByType('resource').map(r => [r.name, r.responseStatus])"
    )
    served = {url.rsplit("/", 1)[1]: status for url, status in fetched if "/component/" in url}
    assert {"player.js", "player.css", "plotly.min.js"} <= set(served)
    assert set(served.values()) == {200}
