"""Drives the whole app through AppTest, as a visitor would but with no browser."""

import re
from html import unescape
from urllib.parse import parse_qs

from streamlit.testing.v1 import AppTest

from tests.reference import ROOT


class Visitor:
    def __init__(self, link="sample=penguins", page="playground"):
        """The default scene, unless the link says otherwise. An empty link is a first visit."""
        self.app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
        self.app.query_params.update(parse_qs(link, keep_blank_values=True))
        self.go(page)

    def run(self):
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

    def go(self, page, tab=None):
        self.app.switch_page(f"pages/{page}.py")
        return self.change(tab=tab) if tab else self.run()

    @property
    def visit(self):
        return self.app.session_state["visit"]

    def change(self, **changes):
        self.visit.scene = self.visit.scene.but(**changes)
        return self.run()

    def upload(self, raw, name="table.csv", key="file"):
        raw = raw.encode() if isinstance(raw, str) else raw
        box = next(b for b in self.app.file_uploader if key in (b.key, b.key.rpartition(" ")[0]))
        box.set_value((name, raw, "text/csv"))
        return self.run()

    def set(self, key, value):
        self.app.get_by_key(key).set_value(value)
        return self.run()

    def open(self, section):
        self.app.session_state[f"open {section}"] = True
        return self.run()

    def click(self, label):
        next(button for button in self.app.button if button.label.startswith(label)).click()
        return self.run()

    @property
    def text(self):
        kinds = ("text", "markdown", "caption", "error", "warning", "info", "success")
        texts = [element.value for kind in kinds for element in getattr(self.app, kind)]
        tables = (each.proto.body for each in self.app.get("html") if "<table" in each.proto.body)
        return "\n".join([*texts, *(unescape(re.sub("<.*?>", " ", each)) for each in tables)])

    @property
    def errors(self):
        return " ".join(error.value for error in self.app.error)

    @property
    def link(self):
        values = self.app.query_params.items()
        return {name: [texts] if isinstance(texts, str) else texts for name, texts in values}

    def latest(self, kind):
        return list(self.visit.memory[kind].values())[-1]
