"""A seeded walk over every control and page. `Visitor` fails on any traceback."""

import json
import os
import random
from dataclasses import replace

import plotly.graph_objects as go
import pytest

from data.limits import LIMITS, SETTING
from tests.benchmarks.tables import mixed_csv
from tests.pages.visitor import Visitor
from tests.ui.figures.staging import to_json, watch_figures
from ui.frame import PAGES
from ui.state.project import Project, dump_project, load_project
from ui.state.tabs import TABS
from ui.state.visit import OWN

WALKS = int(os.environ.get("WALKS", 6))
SECTIONS = (
    "Split",
    "Preparation",
    "Regularisation",
    "Batches and presets",
    "More",
    "View",
    "Hands on",
    "Share",
    "Units",
    "All effects",
)
# Each walk's link. If its view has axis pickers: their noun, and the field that they set.
STARTS = [
    ("sample=breast_cancer&show=slice&steps=10", "Feature", "axes"),
    ("show=surface&steps=10", "Weight", "pair"),
    ("classes=all&solver=firth&threshold=0.3&steps=10", None, None),
    (
        'sample=loans&logs=income&squares=income&interactions=[["income","years in job"]]&steps=10',
        None,
        None,
    ),
]
ON_EXPLAIN = ("matters", "effects", "coefficients", "tests", "trust", "build")
FILES = [
    mixed_csv(150, numeric=2),
    "x,y\n1,0\n2,1\n3,0\n4,1\n",
    "a,b,c,y\n1,5,,n\n1,6,,p\n1,7,,n\n1,9,,p\n1,2,,p\n",
    "<b>,%{x},=1+1\n" + "\n".join(f"`{n % 3}`,{1e9 + n % 7},$a{n % 2}$" for n in range(30)),
    "big,tiny,y\n" + "\n".join(f"{(n % 9) * 1e30},{(n % 5) * 1e-30},{n % 2}" for n in range(30)),
    "x,g,y\n" + "\n".join(f"{n % 7},{'uv'[n % 2]},<i>{'abcd'[n % 4]}*" for n in range(30)),
    "x,z,y\n" + "\n".join(f"{n % 7},{n % 5},{'abc'[n % 3]}" for n in range(20)) + "\n1,1,d",
    "only\n1\n2\n",
]


def open_every_section(visitor):
    for section in SECTIONS:
        visitor.app.session_state[f"open {section}"] = True
    return visitor


def pick_an_axis(visitor, key, chance):
    picker = open_every_section(visitor).run().app.selectbox(key=key)
    others = [value_of(picker, option) for option in picker.options]
    others.remove(picker.value)
    picker.set_value(chance.choice(others))
    open_every_section(visitor).run()


def move(visitor, chance):
    app = open_every_section(visitor).app
    if chance.random() < 0.2:
        page = chance.choice(["playground", "explain"] * 2 + list(PAGES))
        return visitor.go(page, chance.choice(ON_EXPLAIN if page == "explain" else TABS))
    kinds = ("selectbox", "multiselect", "toggle", "slider", "number_input", "radio", "button")
    kinds += (
        "segmented_control",
        "segmented_control",
        "file_uploader",
        "text_input",
        "select_slider",
        "text_area",
        "checkbox",
    )
    widget = chance.choice([w for kind in kinds for w in getattr(app, kind) if not w.disabled])
    match widget.type:
        case "selectbox" | "select_slider" | "radio" | "button_group" | "segmented_control":
            widget.set_value(value_of(widget, chance.choice(widget.options)))
        case "multiselect":
            picked = chance.sample(widget.options, min(len(widget.options), chance.randint(0, 3)))
            widget.set_value([value_of(widget, option) for option in picked])
        case "toggle" | "checkbox":
            widget.set_value(not widget.value)
        case "slider":
            widget.set_value(type(widget.value)(chance.choice([widget.min, widget.max])))
        case "number_input":
            widget.increment()
        case "text_input":
            widget.set_value(chance.choice(["", "0", "0,1", "8", "100", "1e9", "many"]))
        case "text_area":
            widget.set_value(chance.choice(["", "One\nTwo", "$a$ <b>\n\n*c"]))
        case "button":
            widget.click()
        case "file_uploader":
            raw, name = (
                chance.choice(FILES),
                "m.json" if widget.key.startswith("model") else "t.csv",
            )
            return visitor.upload(raw, name, widget.key)
    return visitor.run()


def value_of(widget, label):
    """AppTest lists the labels of the options, but wants their values."""
    names = getattr(widget.format_func, "__self__", None)
    if isinstance(names, dict | list):
        pairs = names.items() if isinstance(names, dict) else enumerate(names)
        return next(value for value, name in pairs if name == label)
    if widget.label in ("Columns", "Guesses"):
        return int(label.split()[0]) - 1
    return {"Test rows": "test", "Training rows": "train", "L1": "l1", "L2": "l2"}.get(label, label)


@pytest.mark.parametrize("seed", range(WALKS))
def test_no_walk_ends_in_a_traceback_or_an_invalid_figure(seed, monkeypatch):
    monkeypatch.setenv(SETTING, "small")
    monkeypatch.setitem(LIMITS, "small", replace(LIMITS["small"], seconds=2))  # to stay quick
    link, noun, field = STARTS[seed % len(STARTS)]
    figures, chance, visitor = watch_figures(monkeypatch), random.Random(seed), Visitor(link)
    for direction in ("across", "up") if noun else ():
        before = visitor.visit.scene[field]
        pick_an_axis(visitor, f"{noun} {direction}", chance)
        assert visitor.visit.scene[field] != before
    for _ in range(60):
        here = move(visitor, chance).visit
        project = Project(here.upload, here.scenes[OWN], tuple(here.pins))
        assert load_project(dump_project(project)).scene == project.scene
    assert figures
    assert all(go.Figure(json.loads(text)).data for text in set(map(to_json, figures)))
