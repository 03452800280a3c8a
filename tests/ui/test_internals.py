"""Other libraries' internals are used in one module, and still are what it takes them for."""

import ast
import re
from pathlib import Path

import streamlit

from tests.pages.visitor import Visitor
from tests.reference import ROOT
from ui.hosting import internals

PRIVATE = re.compile(
    r"starlette\.formparsers|(streamlit|st)\.(runtime|config|delta_|components\.v1|web)"
)


def test_no_other_module_reaches_inside_streamlit_or_starlette():
    def names_in(path):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{each.name}" for each in node.names)
            elif isinstance(node, ast.Import):
                yield from (each.name for each in node.names)
            elif isinstance(node, ast.Attribute):
                yield ast.unparse(node)

    sources = [*ROOT.glob("ui/**/*.py"), *ROOT.glob("pages/*.py")]
    assert [p.name for p in sources if any(map(PRIVATE.match, names_in(p)))] == ["internals.py"]


def test_plotly_bundles_its_script():
    assert b"plotly.js v" in internals.plotly_script().read_bytes()[:200]


def test_a_container_has_the_type_that_we_name():
    assert isinstance(streamlit.container(), internals.Container)


def test_each_new_server_gets_the_player():
    for _ in range(2):
        assert Visitor("steps=1").app.get("bidi_component")


def test_streamlit_still_has_the_elements_that_we_style_or_scroll():
    ours = [*ROOT.glob("ui/assets/*.css"), Path(internals.__file__)]
    text = "".join(path.read_text(encoding="utf-8") for path in ours)
    names = set(re.findall(r"(?:testid=\"?|\.)(st[A-Z]\w+)", text))
    scripts = Path(streamlit.__file__).parent.glob("static/**/*.js")
    theirs = {name.decode() for p in scripts for name in re.findall(rb"st[A-Z]\w+", p.read_bytes())}
    assert len(names) > 10 and names - theirs == set()
