"""A real Streamlit session without a browser: it speaks the same WebSocket messages."""

import asyncio
import time
import urllib.request
from http.cookies import SimpleCookie

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Session:
    def __init__(self, url, link="", page=""):
        self.url, self.link, self.page = url, link, page
        self.widgets, self.states, self.errors = {}, {}, []

    async def __aenter__(self):
        reply = await asyncio.to_thread(LOOPBACK.open, f"{self.url}/_stcore/health")
        self.token = SimpleCookie(reply.headers["Set-Cookie"])["_streamlit_xsrf"].value
        self.cookie = {"Cookie": f"_streamlit_xsrf={self.token}"}
        self.socket = await connect(
            f"{self.url.replace('http', 'ws')}/_stcore/stream",
            subprotocols=["streamlit", self.token],
            additional_headers=self.cookie,
            max_size=None,
            ping_interval=None,
            open_timeout=120,
            proxy=None,
        )
        await self.rerun()
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def rerun(self):
        """The seconds until the page is whole."""
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = self.link, self.page
        request.rerun_script.context_info.url = self.url
        request.rerun_script.widget_states.widgets.extend(self.states.values())
        began = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        self.has_answer = False
        while await self._receive("script_finished") == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        assert self.has_answer, "The run ended with nothing to show."
        return time.perf_counter() - began

    async def choose(self, key, text):
        self.states[key] = WidgetState(id=self.widgets[key], string_value=text)
        return await self.rerun()

    async def upload(self, raw):
        request = BackMsg()
        request.file_urls_request.session_id = self.identity
        request.file_urls_request.file_names.append("table.csv")
        await self.socket.send(request.SerializeToString())
        urls = (await self._receive("file_urls_response")).file_urls[0]
        head = b'--cut\r\nContent-Disposition: form-data; name="f"; filename="table.csv"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=cut", "X-Xsrftoken": self.token}
        put = urllib.request.Request(
            self.url + urls.upload_url,
            head + raw + b"\r\n--cut--\r\n",
            headers | self.cookie,
            method="PUT",
        )
        await asyncio.to_thread(LOOPBACK.open, put)
        state = self.states["file"] = WidgetState(id=self.widgets["file"])
        files = state.file_uploader_state_value.uploaded_file_info
        files.add(name="table.csv", size=len(raw), file_id=urls.file_id, file_urls=urls)
        seconds = await self.rerun()
        if self.widgets["file"] != state.id:  # a browser forgets a widget that has left the page
            del self.states["file"]
        return seconds

    async def _receive(self, awaited):
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 300))
            kind = message.WhichOneof("type")
            if kind == awaited:
                return getattr(message, kind)
            if kind == "new_session":
                self.identity = message.new_session.initialize.session_id
            elif kind == "page_info_changed":
                self.link = message.page_info_changed.query_string
            elif name := message.delta.new_element.WhichOneof("type"):
                self._note(name, getattr(message.delta.new_element, name))

    def _note(self, name, element):
        self.has_answer |= name in ("bidi_component", "plotly_chart", "table", "alert")
        if name == "exception":
            self.errors.append(f"exception: {element.message}")
        elif name == "alert" and (element.format == element.ERROR or "not opened" in element.body):
            self.errors.append(element.body)
        elif identity := getattr(element, "id", ""):
            key = identity.split("-", 2)[-1]
            self.widgets[key.rstrip(" 0123456789") if name == "file_uploader" else key] = identity
