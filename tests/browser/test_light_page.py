"""How much a visit transfers, and that an upgrade reaches a browser that has kept the scripts."""

import pytest

from tests.browser.screen import Screen
from ui.hosting.assets import VERSIONED, versioned_name


def megabytes_for(screen, link):
    """The files, as the browser counts them. The scene's own numbers come over the WebSocket."""
    sizes, tools = [], screen.context.new_cdp_session(screen.page)
    tools.send("Network.enable")
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    screen.page.goto(link)
    count = None
    while count != len(sizes):  # some scripts are fetched only once their element is drawn
        count = len(sizes)
        screen.settle().page.wait_for_timeout(400)
    tools.detach()
    return sum(sizes) / 1e6


@pytest.mark.parametrize("link", ["", "lessons?lesson=race", "predict?tab=export"])
def test_a_first_visit_is_under_3_megabytes_and_a_later_one_under_a_tenth(browser, server, link):
    screen = Screen(browser, "about:blank", reduced_motion="reduce")
    first, later = (megabytes_for(screen, f"{server.url}/{link}") for _ in range(2))
    screen.context.close()
    assert 1 < first <= 3 and 0 < later <= 0.1


def test_a_changed_script_gets_a_new_address(tmp_path):
    script, addresses = tmp_path / "player.js", set()
    for text in ("old", "new"):
        script.write_text(text)
        addresses.add(f"/component/ui.{versioned_name('web', [script])}/player.js")
    assert len(addresses) == 2 and all(map(VERSIONED.search, addresses))
    assert not VERSIONED.search("/component/ui.web/player.js") and not VERSIONED.search("/")
