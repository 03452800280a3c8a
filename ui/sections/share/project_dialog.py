"""The dialog that saves a project file."""

from pathlib import PurePath

import streamlit as st

from data.phrases import counted, quoted
from ui.controls.notes import edit_notes
from ui.hosting.bench import visitor_bench
from ui.hosting.projects import current_project, save_project
from ui.safe_text import as_typed, show_caption
from ui.state.project import ENDING, Project
from ui.state.visit import visit

from .saving import Saved, file_name, save_button


def project_dialog() -> None:
    st.markdown(
        "One file holds all your work. To go on later, or to open someone else's work, drop the "
        "file on the upload box in the sidebar."
    )
    edit_notes()
    project, title = current_project(), visitor_bench().title
    with st.container(key="project-contents", gap="xxsmall"):
        for line in _contents(project, title):
            st.markdown(f":material/check: {as_typed(line)}")
    if (own := visit().upload) and own is not project.upload:
        show_caption(f"Your file {quoted(own.name)} is not on show, so it is not saved.")
    save_button("Save the project file", lambda: _saved(project, PurePath(title).stem))


def _saved(project: Project, if_untitled: str) -> Saved:
    raw, problem = save_project(project)
    warning = problem and f"This server could not open the file again. {problem}"
    return Saved(file_name(project.notes.title or if_untitled, ENDING), raw, warning)


def _contents(project: Project, title: str) -> list[str]:
    lines = [
        f"The whole file {quoted(title)}. Anyone who has the project file can read all of it."
        if project.upload
        else f"The sample {quoted(title)}",
        "All your settings, and your changes to the data",
    ]
    if project.pins:
        lines.append(counted(len(project.pins), "pinned run"))
    if project.lesson:
        lines.append(f"The lesson {quoted(project.lesson.title)}")
    return lines
