"""Where each page's file is."""

from pathlib import Path


def page_file(name: str) -> Path:
    return Path(__file__).parents[2] / "pages" / f"{name}.py"
