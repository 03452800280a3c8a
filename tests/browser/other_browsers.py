"""One visit in Firefox and one in WebKit: `make other-browsers`.

It needs firefox, geckodriver, WebKitWebDriver (in webkit2gtk-driver), and a screen or Xvfb.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.benchmarks.tables import mixed_csv
from tests.browser.server import serve

PLAYER = "[data-testid=player]"


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.forceResolve", "127.0.0.1")  # it calls no other host
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def a_screen():
    if display := os.environ.get("DISPLAY"):
        yield display
        return
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit():
    with a_screen() as display:
        environment = os.environ | {"DISPLAY": display}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_open_play_upload_type_a_rate_and_reload(browser, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_bytes(mixed_csv(200, numeric=2))
    with serve() as server, browser() as driver:
        until = WebDriverWait(driver, 60, ignored_exceptions=[WebDriverException]).until

        def find(selector):
            return driver.find_element(By.CSS_SELECTOR, selector)

        def shows_my_table(_):
            return "60 " in find(f"{PLAYER} [data-panel=metrics]").get_property("textContent")

        driver.set_window_size(1366, 860)
        driver.get(server.url)
        first = until(lambda _: find(PLAYER).get_attribute("data-step"))
        until(lambda _: find(PLAYER).get_attribute("data-step") != first)

        find("input[type=file]").send_keys(str(file))
        until(shows_my_table)

        rate = find("input[aria-label*='earning rate']:not([type=range])")
        rate.click()
        rate.send_keys(Keys.CONTROL, "a")
        rate.send_keys("0,15", Keys.ENTER)
        until(lambda _: "learning_rate=0.15" in driver.current_url)

        driver.refresh()
        until(shows_my_table)
        assert "learning_rate=0.15" in driver.current_url
        assert not driver.find_elements(By.CSS_SELECTOR, "[data-testid=stException]")
