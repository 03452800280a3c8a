"""Everything that relies on what another library does not promise.

tests/ui/test_internals.py and tests/browser/test_internals.py fail if any of it changes. They also
check the names of Streamlit's elements in `ui/assets`, which are not promised either.
"""

from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.components.v1 import declare_component
from streamlit.delta_generator import DeltaGenerator

Container = DeltaGenerator  # the type of st.container() and its like


def cap_uploads(megabytes: int) -> None:
    """The server checks only this limit, not the widget's."""
    config.set_option(
        "server.maxUploadSize", min(megabytes, config.get_option("server.maxUploadSize"))
    )


def keep_uploads_in_memory() -> None:
    """Starlette would otherwise write any upload over 1 MB to a temporary file."""
    MultiPartParser.spool_max_size = 2**62


def serve_folder(name: str, folder: Path) -> str:
    """Returns its address. Declaring a folder as a component makes Streamlit serve its files."""
    return f"component/{declare_component(name, path=folder).name}"


def plotly_script() -> Path:
    return Path(str(files("plotly"))) / "package_data" / "plotly.min.js"


def server_identity() -> int:
    """Components are registered with one server, and a process that runs tests starts many."""
    return id(st.runtime.get_instance())


def scroll_to_top(occasion: str) -> None:
    """It happens whenever `occasion` changes. That must be our own text, never a visitor's."""
    script = f"document.querySelector('[data-testid=stMain]').scrollTo(0, 0) // {occasion}"
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
