"""One browser tab on the app, in the words of a visitor."""

from contextlib import contextmanager

import numpy as np
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
IDLE = "[data-testid=stApp][data-test-script-state=notRunning]"
ANSWER = "[data-testid=stMain] :is([data-testid=stText], .stAlert, [role=tab], [data-drawn])"

# The axes' values under each pixel of the boundary's dark ink.
INK = """panel => {
  const canvas = panel.querySelector("canvas"), figure = panel.querySelector(".lp-figure");
  const { xaxis, yaxis } = figure._fullLayout;
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const points = [];
  for (let i = 0; i < data.length / 4; i++) {
    if (data[4 * i + 3] < 250 || data[4 * i] + data[4 * i + 1] + data[4 * i + 2] > 130) continue;
    const [x, y] = [(i % width) + 0.5, Math.floor(i / width) + 0.5];
    points.push([xaxis.p2d(x - xaxis._offset), yaxis.p2d(y - yaxis._offset)]);
  }
  return points;
}"""
PIXEL = """(panel, [x, y]) => {
  const figure = panel.querySelector(".lp-figure"), { xaxis, yaxis } = figure._fullLayout;
  const { left, top } = figure.getBoundingClientRect();
  return [left + xaxis._offset + xaxis.d2p(x), top + yaxis._offset + yaxis.d2p(y)];
}"""


class Screen:
    def __init__(self, browser, url, size=(1366, 768), **context):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **context
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)
        self.problems = []
        own = ("/".join(url.split("/")[:3]), "data:", "blob:")
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("request", lambda r: r.url.startswith(own) or self.problems.append(r.url))
        self.page.goto(url)
        self.player = self.page.get_by_test_id("player")

    def settle(self):
        self.page.locator(ANSWER).first.wait_for()
        self.page.wait_for_timeout(300)
        self.page.locator(IDLE).wait_for()
        expect(self.page.get_by_test_id("stSkeleton")).to_have_count(0)  # its script is on the way
        if self.page.get_by_test_id("stBidiComponentRegular").count():
            self.page.locator("[data-drawn]").first.wait_for()
        return self

    @contextmanager
    def redrawing(self):
        before = self.player.get_attribute("data-drawn")
        yield
        expect(self.player).not_to_have_attribute("data-drawn", before)
        self.settle()

    def upload(self, text, name="table.csv", place="stSidebar"):
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        self.page.get_by_test_id(place).locator("input[type=file]").last.set_input_files(file)

    def reload(self):
        self.page.reload()
        return self.settle()

    def pick(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=label)
        box.select_text()
        box.press_sequentially(text)
        box.press("Enter")

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()

    def in_menu(self, name):
        """Opens one of the menus above the player."""
        self.page.get_by_test_id("stPopoverButton").get_by_text(name, exact=True).click()
        return self

    def go(self, page, tab=None):
        self.page.get_by_test_id("stHeader").get_by_role("link", name=page).click()
        self.settle()
        if tab:
            self.press(tab, "tab")
            self.settle()

    def panel(self, name):
        return self.page.locator(f"[data-panel={name}]")

    def numbers(self, table, row=0):
        cells = self.page.locator(f"[data-table={table}] tbody tr").nth(row).locator("td")
        return [
            float(text.split()[0].replace(",", "").replace("undefined", "nan"))
            for text in cells.all_text_contents()
        ]

    def ink(self, name="boundary"):
        return np.array(self.panel(name).evaluate(INK))

    def pixel(self, name, x, y):
        return self.panel(name).evaluate(PIXEL, [x, y])

    def hover(self, name, x, y):
        """The lines of the label that appears at this place on a chart."""
        self.page.mouse.move(*self.pixel(name, x, y), steps=2)
        label = self.panel(name).locator(".hovertext")
        label.wait_for()
        return label.locator("tspan.line").all_text_contents()

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def verdict(self):
        return self.page.locator(".st-key-verdict").inner_text()
