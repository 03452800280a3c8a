"""The report's page: the visitor's words, and the app's own player with all that it needs."""

import base64
from dataclasses import replace
from html import escape
from pathlib import Path

from core import InputError
from ui.compute.workbench import Workbench
from ui.figures.panel import Panel
from ui.hosting.internals import plotly_script
from ui.player.component import WEB, show_spec, to_json
from ui.player.on_page import description_of, layout_of
from ui.player.show import make_show
from ui.state.fields import WATCH
from ui.state.notes import Notes

HERE = Path(__file__).parent
POLICY = (
    "default-src 'none'; script-src data: 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data: blob:; base-uri 'none'; form-action 'none'"
)
WHOSE_NUMBERS = (
    "These numbers are of the model in the player, at the step on show. "
    "Evaluate and Explain fit their own models, so their numbers can differ."
)


def make_report(bench: Workbench, notes: Notes, is_player_alone: bool = False) -> str:
    title = escape(notes.title or "Logistic regression")
    body = _player(bench)
    if not is_player_alone:
        body = (
            f'<h1>{title}</h1><p class="aside">Data: {escape(bench.title)}</p>'
            f'<p class="notes">{escape(notes.text)}</p>'
            f'<section><h2>How the model learns</h2>{body}<p class="aside">{WHOSE_NUMBERS}</p>'
            "</section>"
        )
    styles = "".join(_text(path) for path in (WEB / "player.css", HERE / "report.css"))
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{styles}</style></head>"
        f'<body class="{"alone" if is_player_alone else "report"}">{body}</body></html>'
    )


def _player(bench: Workbench) -> str:
    try:
        show = make_show(bench.with_scene(replace(bench.scene, hand=WATCH)), is_overview=True)
    except InputError as problem:
        return f"<p>The player could not be made. {escape(str(problem))}</p>"
    panels = [_without_clicks(panel) for panel in show.panels]
    spec = show_spec("player", description_of(show), panels, layout_of(show), show.timeline)
    # With no "<" in it, no name can end the script or open a comment.
    data = to_json(spec).replace("<", "\\u003c")
    modules = {
        path.name: _address(_text(path).replace('from "./', 'from "')) for path in WEB.glob("*.js")
    }
    return (
        '<div id="player"></div>'
        f"<p>Result: {escape(show.verdict)} {escape(show.accuracy)}</p>"
        f'<script type="application/json" id="show">{data}</script>'
        f'<script type="importmap">{to_json({"imports": modules})}</script>'
        f'<script src="{_address(_text(plotly_script()))}"></script>'
        f'<script type="module">{_text(HERE / "report.js")}</script>'
    )


def _without_clicks(panel: Panel) -> Panel:
    """A click trains again, which needs the server."""
    return panel._replace(click="", caption=panel.caption.replace(panel.click, ""))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _address(script: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(script.encode()).decode()}"
