"""The boxes that take a file. A box hands its file on and is empty again, so none goes stale."""

import streamlit as st

from data.limits import limits
from ui.hosting.internals import release_file
from ui.hosting.projects import open_project
from ui.hosting.tab import refusal_in
from ui.hosting.uploads import receive
from ui.safe_text import show_error
from ui.state.project import ENDING, is_project
from ui.state.upload import Upload
from ui.state.visit import visit

WHERE_IT_GOES = (
    "A CSV or other text table, or an .xlsx workbook. It may be in a .zip or .gz. "
    "The file goes to the computer that runs this app, and stays only in its memory, for this "
    "browser tab. It is never saved, and no other visitor can see it."
)
TABLE_OR_PROJECT = f"{WHERE_IT_GOES} A project file ({ENDING}) brings back the work that it holds."


def file_box(
    label: str, name: str, about: str = WHERE_IT_GOES, megabytes: int | None = None
) -> Upload | None:
    """The file that has just arrived, once.

    It takes any type of file, so that the reader can say what is wrong with one in another format.
    """
    state, here = st.session_state, visit()
    uses, refused = f"uses of {name}", f"refusal in {name}"

    def key() -> str:  # a new key is the only way to empty an uploader
        return f"{name} {state[uses]}" if uses in state else name

    def empty_the_box(refusal: str | None) -> None:
        state[uses] = state.get(uses, 0) + 1
        state[refused] = refusal, here.scene

    def take() -> None:
        if file := state.get(key()):
            here.arrived[name] = Upload(file.name, file.getvalue(), file.file_id)
            release_file(file.file_id)
            empty_the_box(None)

    if refusal := refusal_in(key()):
        empty_the_box(refusal)
    most = min(megabytes or limits().megabytes, limits().megabytes)
    st.file_uploader(label, key=key(), on_change=take, max_upload_size=most, help=about)
    refusal, scene = state.pop(refused, (None, None))
    if refusal and scene == here.scene:  # it is shown until the next file or change
        state[refused] = refusal, scene
        show_error(refusal)
    return here.arrived.pop(name, None)


def data_uploader() -> None:
    here = visit()
    here.incoming = (
        file_box("Or upload a table or a project", "file", TABLE_OR_PROJECT) or here.incoming
    )
    if here.incoming:  # it waits there if another change interrupts the reading
        is_work = is_project(here.incoming.raw) or here.incoming.name.lower().endswith(ENDING)
        here.unopened = ""
        (open_project if is_work else receive)(here.incoming)
        here.incoming = None
        if is_work:
            st.rerun()  # a project may change the frame too, as presenter mode does
