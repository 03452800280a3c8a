"""Imports run one way: pages -> ui -> data -> core."""

import ast
import sys

import pytest

from tests.reference import ROOT

ALLOWED = {
    "core": {"numpy"},
    "data": {"data", "core", "numpy", "pandas", "pyarrow", "openpyxl", "chardet"},
    "ui/figures": {"core", "data", "numpy"},
    "ui": {
        "ui",
        "data",
        "core",
        "streamlit",
        "numpy",
        "pandas",
        "starlette",
        "threadpoolctl",
        "pyarrow",
    },
    "pages": {"ui", "data", "core", "streamlit"},
}


@pytest.mark.parametrize("folder", ALLOWED)
def test_a_folder_imports_only_what_lies_beneath_it(folder):
    imported = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and (node.level != 1 or folder == "pages"):
                imported.add("." * node.level + (node.module or "").split(".")[0])
    assert imported and imported - sys.stdlib_module_names <= ALLOWED[folder]
