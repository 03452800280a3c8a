"""app.py as the launcher serves it: warmed up before its first visitor, with light pages.

app.py is right without this, on hosts that can run only a plain Streamlit script.
"""

import gc
import importlib
import pkgutil
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread

import streamlit as st
from starlette.middleware import Middleware

import ui
from ui.compute.workbench import Workbench
from ui.hosting.assets import CompressedAssets
from ui.hosting.course import course
from ui.hosting.downloads import PlainLocalDownloads
from ui.hosting.startup import prepare_server
from ui.player.show import make_show
from ui.state.scene import Scene


@asynccontextmanager
async def warmed_up(_: st.App) -> AsyncIterator[None]:
    prepare_server()
    for module in pkgutil.walk_packages(ui.__path__, "ui."):
        importlib.import_module(module.name)
    course()
    make_show(Workbench(Scene()))
    # Freezing keeps whatever exists, so it is safe only now, when no visitor's work does. It spares
    # every later collection the imported modules.
    gc.collect()
    gc.freeze()
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=(_own_address(),), daemon=True).start()
    yield


def _own_address() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host, port, path = (st.get_option(f"server.{n}") for n in ("address", "port", "baseUrlPath"))
    host = "localhost" if host in (None, "0.0.0.0", "::") else host
    return f"{scheme}://{host}:{port}/{path.strip('/')}"


app = st.App(
    Path(__file__).with_name("app.py"),
    lifespan=warmed_up,
    middleware=[Middleware(CompressedAssets), Middleware(PlainLocalDownloads)],
)
