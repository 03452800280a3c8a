"""Giving a column a new name, which changes nothing else."""

import re
from dataclasses import replace

from core import InputError
from data.phrases import quoted
from data.reading.header import tidy_name
from data.reading.labels import label_key
from ui.state.fields import LONGEST_NAME
from ui.state.renaming import rename_columns
from ui.state.scene import Scene

from .workbench import Workbench

UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def checked_name(bench: Workbench, old: str, typed: str) -> str:
    """An empty one stands for the name in the file."""
    file_names, name = bench.table().file_names, tidy_name(re.sub(UNPRINTABLE, " ", typed))
    if not label_key(name) or name == file_names[old]:
        return file_names[old]
    refusal = f"{quoted(old)} keeps its name, because"
    if len(name) > LONGEST_NAME:
        raise InputError(f"{refusal} a name can have at most {LONGEST_NAME} characters.")
    for other, in_file in file_names.items():
        if other != old and label_key(name) == label_key(other):
            raise InputError(f"{refusal} another column is called {quoted(other)}.")
        # A file that is scored may use either name, so each must belong to one column.
        if other != old and label_key(name) == label_key(in_file):
            raise InputError(f"{refusal} {quoted(in_file)} is the file's name for {quoted(other)}.")
    return name


def with_name(bench: Workbench, old: str, new: str) -> Scene:
    """The guesses look at names, so they are fixed as they stand."""
    scene, question, in_file = bench.scene, bench.question(), bench.table().file_names[old]
    scene = replace(scene, target=question.target, features=question.features)
    if not question.suspicion:
        scene = replace(scene, row=question.rows.kind, row_column=question.rows.column or None)
    names = dict(scene.names) | {in_file: new}
    scene = replace(scene, names=tuple(pair for pair in names.items() if pair[0] != pair[1]))
    return rename_columns(scene, lambda name: new if name == old else name)
