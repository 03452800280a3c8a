import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.screen import Screen
from tests.browser.server import serve


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.ABSENT)
        yield chromium.launch(playwright)


@pytest.fixture(scope="package")
def server(browser):
    with serve() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a link. No test may see a script error, or a request to another host."""
    screens = []

    def open_link(link="?sample=penguins", url=server.url, **options):
        screens.append(Screen(browser, f"{url}/{link}", **{"reduced_motion": "reduce"} | options))
        return screens[-1].settle()

    yield open_link
    problems = [problem for screen in screens for problem in screen.problems]
    for screen in screens:
        problems += screen.page.get_by_test_id("stException").all_inner_texts()
        screen.context.close()
    assert problems == []
