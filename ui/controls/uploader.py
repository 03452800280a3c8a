"""The boxes that take a file."""

import streamlit as st
from streamlit.typing import UploadedFile

from data.limits import limits
from ui.hosting.uploads import receive
from ui.state.upload import Upload
from ui.state.visit import visit

WHERE_IT_GOES = (
    "A CSV or other text table, or an .xlsx workbook. It may be in a .zip or .gz. "
    "The file goes to the computer that runs this app, and stays only in its memory, with your "
    "session. It is never saved, and no other visitor can see it."
)


def table_uploader(label: str, key: str) -> UploadedFile | None:
    """It takes any type of file, so that one in another format is told how to become a CSV."""
    return st.file_uploader(label, key=key, max_upload_size=limits().megabytes, help=WHERE_IT_GOES)


def data_uploader() -> None:
    file = table_uploader("Or upload your own table", "file")
    here = visit()
    here.incoming = new_upload(file) or here.incoming
    if here.incoming:  # it waits there if another change interrupts the reading
        receive(here.incoming)
        here.incoming = None


def new_upload(file: UploadedFile | None) -> Upload | None:
    """The file, the first time that it is seen. An uploader forgets it once it leaves the page."""
    seen = st.session_state.setdefault("files seen", set())
    if file is None or file.file_id in seen:
        return None
    seen.add(file.file_id)
    return Upload(file.name, file.getvalue(), file.file_id)
