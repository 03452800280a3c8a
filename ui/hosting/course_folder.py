"""Which files the course folder offers. No visitor's text ever becomes part of a path."""

import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from ui.state.project import ENDING

SETTING = "LOGIT_PLAYGROUND_COURSE"
BESIDE_THE_APP = Path(__file__).parents[2] / "course"
TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".xlsx")
PACKED_ENDINGS = (".zip", ".gz")
ENDINGS = (*TABLE_ENDINGS, *PACKED_ENDINGS, ENDING)


class Listed(NamedTuple):
    """Equal for as long as the file is unchanged."""

    name: str
    path: Path
    size: int
    changed: tuple[int, int]


def list_folder() -> tuple[list[Listed], list[str]]:
    """The files in the order of their names, and what the host should know about the others."""
    chosen = os.environ.get(SETTING)
    if not chosen and not BESIDE_THE_APP.is_dir():
        return [], []
    folder = Path(chosen or BESIDE_THE_APP).expanduser().resolve()
    try:
        paths = sorted(filter(_is_meant, folder.iterdir()), key=_projects_first)
    except OSError as error:
        return [], [f"The folder {str(folder)!r} cannot be read. {error.strerror}."]
    found: dict[str, Listed] = {}
    problems = []
    for path in paths:
        name = name_of(path)
        try:
            if path.is_dir():
                continue
            reason = _why_not_listed(path)
            if not reason and name in found:
                reason = f"{found[name].path.name!r} has the same name. Rename one of them."
            if not reason:
                facts = path.stat()
                changed = facts.st_mtime_ns, facts.st_ctime_ns
                found[name] = Listed(name, path, facts.st_size, changed)
        except OSError as error:
            reason = f"{error.strerror}."
        if reason:
            problems.append(left_out(path, reason))
    return sorted(found.values(), key=lambda file: _natural_order(file.name)), problems


def left_out(path: Path, reason: object) -> str:
    return f"{path.name!r} is left out. {reason}"


def name_of(path: Path) -> str:
    """Without its ending, which may be a double one such as .csv.gz."""
    inner = Path(path.stem)
    is_double = path.suffix.lower() in PACKED_ENDINGS and inner.suffix.lower() in TABLE_ENDINGS
    return unicodedata.normalize("NFC", inner.stem if is_double else path.stem)


def _is_meant(path: Path) -> bool:
    """Excel keeps a file whose name starts with ~$ beside each open workbook."""
    return not path.name.startswith((".", "~$")) and path.name.split(".")[0].lower() != "readme"


def _why_not_listed(path: Path) -> str:
    if not path.is_file():
        return "It is not an ordinary file."
    if path.suffix.lower() not in ENDINGS:
        return f"Its ending is not one of {', '.join(ENDINGS)}."
    if not path.name.isprintable():
        return "Its name has a character that cannot be shown."
    target = path.resolve()
    if target.parent != path.parent or not _is_meant(target):
        return "It is a link to a file that is not in the course."
    return ""


def _projects_first(path: Path) -> tuple[bool, str]:
    """Of two files with one name, a project is likely to hold the other's table."""
    return path.suffix.lower() != ENDING, path.name


def _natural_order(name: str) -> list[str | int]:
    """Week 2 comes before week 10."""
    parts = re.split(r"(\d+)", unicodedata.normalize("NFD", name).casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
