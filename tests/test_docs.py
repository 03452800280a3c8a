import doctest
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from core.losses import LOSSES
from core.solvers import SOLVERS
from data.limits import LIMITS
from tests.reference import ROOT
from ui.figures.views import VIEWS
from ui.lessons import LESSONS
from ui.state.fields import FIELDS, PRESENTABLE
from ui.state.links import read_link
from ui.state.scene import Scene

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_workbench_example_runs_as_printed():
    failed, tried = doctest.testfile(str(ROOT / "docs/architecture.md"), False, encoding="utf-8")
    assert tried and not failed


def test_every_path_in_the_architecture_exists():
    paths = re.findall(r"`((?:core|data|ui|pages|tests)/[\w/.]*)`", text_of("architecture.md"))
    assert len(paths) > 15 and [path for path in paths if not (ROOT / path).exists()] == []


def test_every_solver_loss_view_and_control_is_documented():
    names = [*SOLVERS, *LOSSES, *VIEWS, *PRESENTABLE]
    assert [name for name in names if f"`{name}`" not in text_of("links.md")] == []


def test_the_example_runs_as_printed():
    failed, tried = doctest.testfile(str(ROOT / "docs/maths.md"), False, encoding="utf-8")
    assert tried > 10 and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in map(urlsplit, re.findall(r"\]\((.+?)\)", page.read_text(encoding="utf-8"))):
        if link.netloc:
            assert read_link(parse_qs(link.query), Scene())[1] == []
        else:
            assert (page.parent / link.path).exists()


def test_the_class_plan_links_every_lesson():
    assert re.findall(r"lesson=(\w+)", text_of("teaching.md")) == list(LESSONS)


def test_every_parameter_and_limit_is_documented():
    assert [name for name in FIELDS if f"`{name}`" not in text_of("links.md")] == []
    for local, small in zip(*(vars(limits).values() for limits in LIMITS.values()), strict=True):
        assert re.search(rf"\| {local:,}( \w+)? \| {small:,}( \w+)? \|", text_of("files.md"))
