"""Everything that relies on what another library does not promise.

tests/ui/test_internals.py and tests/browser/test_internals.py fail if any of it changes. They also
check the names of Streamlit's elements in `ui/assets`, which are not promised either.
"""

import re
import time
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any, cast

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.components.v1 import declare_component
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx

Container = DeltaGenerator  # the type of st.container() and its like
# What tab.js looks for in Streamlit's page
PAGE_PARTS = {
    "app": "[data-testid=stApp]",
    "connection": "data-test-connection-state",
    "connected": "CONNECTED",
    "uploader": "[data-testid=stFileUploader]",
    "chip": "[data-testid=stFileChip]",
    "chipName": "[data-testid=stFileChipName]",
}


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


def page_font() -> Path:
    """Source Sans, in which Streamlit sets its pages."""
    return next((Path(st.__file__).parent / "static").rglob("SourceSansVF-Upright*.woff2"))


def plotly_script() -> Path:
    return Path(str(files("plotly"))) / "package_data" / "plotly.min.js"


def server_identity() -> int:
    """Components are registered with one server, and a process that runs tests starts many."""
    return id(st.runtime.get_instance())


def press_when_drawn(key: str) -> None:
    """Presses the button with this key once. The browser may still be fetching its script."""
    script = f"""{{ // {time.monotonic_ns()}
        const press = (tries) => {{
            const button = document.querySelector('.{key_class(key)} button:enabled');
            if (button) button.click();
            else if (tries) setTimeout(press, 100, tries - 1);
        }};
        setTimeout(press, 100, 100);
    }}"""
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def start_reading_at(selector: str, occasion: str) -> None:
    """Scrolls to the top and gives an element the focus, whenever `occasion` changes.

    Both must be our own text, never a visitor's.
    """
    script = f"""{{ // {occasion}
        document.querySelector('[data-testid=stMain]').scrollTo(0, 0);
        const start = document.querySelector('{selector}');
        start?.setAttribute('tabindex', -1);
        start?.focus({{ preventScroll: true }});
    }}"""
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def key_class(key: str) -> str:
    """The CSS class of the element with this key."""
    return "st-key-" + re.sub(r"[^\w-]", "-", key)


def _this_run() -> ScriptRunContext:
    return cast(ScriptRunContext, get_script_run_ctx())


def is_history_navigation() -> bool:
    """Whether Back or Forward asked for this run."""
    return _this_run().is_history_navigation


def session_identity() -> str:
    return _this_run().session_id


def release_file(file_id: str) -> None:
    """Streamlit would keep its own copy of an upload for as long as the session."""
    cast(Any, _this_run().uploaded_file_mgr).remove_file(session_identity(), file_id)


def is_connected(session: str) -> bool:
    """Without a server, as in a test of a page, nobody can have left."""
    try:
        return bool(st.runtime.get_instance().is_active_session(session))
    except RuntimeError:
        return True


def end_sessions(sessions: Sequence[str]) -> None:
    """Frees those that are still disconnected. Streamlit waits for another visitor to do so."""
    server: Any = st.runtime.get_instance()

    def end() -> None:
        stored = server._session_mgr._session_storage._cache
        ended = [info for _, info in stored.expire()]  # it no longer lists these
        for session in sessions:
            if not server.is_active_session(session) and (info := stored.get(session)):
                ended.append(info)
                server.close_session(session)
        for info in ended:  # the server's loop still refers to the last session that it served
            _release_callbacks(info.session.session_state)
            info.session.shutdown()

    server._get_async_objs().eventloop.call_soon_threadsafe(end)


def release_callbacks() -> None:
    """A session keeps the callback of every widget that it ever drew, and so the data in it."""
    _release_callbacks(_this_run().session_state._state)


def _release_callbacks(state: Any) -> None:
    widgets = state._new_widget_state.widget_metadata
    for name, widget in list(widgets.items()):
        widgets[name] = replace(
            widget, callback=None, callbacks=None, callback_args=None, callback_kwargs=None
        )
