"""The report's page: the visitor's words, and the app's own player with all that it needs."""

import base64
from collections.abc import Collection
from html import escape
from pathlib import Path

from core import InputError
from data.explaining.paper import PaperTable
from data.export.paper import as_html
from ui.compute.workbench import Workbench
from ui.hosting.internals import page_font, plotly_script
from ui.player.component import WEB, to_json
from ui.state.notes import Notes

from .parts import PARTS, PLAYER, Block

CHARTS = '<div class="charts">'
HERE = Path(__file__).parent
POLICY = (
    "default-src 'none'; script-src data: 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'"
)


def make_report(bench: Workbench, notes: Notes, parts: Collection[str] = tuple(PARTS)) -> str:
    title, is_player_alone = escape(notes.title or "Logistic regression"), list(parts) == [PLAYER]
    if is_player_alone:
        body = _part(bench, PLAYER)
    else:
        body = (
            f'<h1>{title}</h1><p class="aside">Data: {escape(bench.title)}</p>'
            f'<p class="notes">{escape(notes.text)}</p>'
        ) + "".join(
            f"<section><h2>{name}</h2>{_part(bench, name)}</section>"
            for name in PARTS
            if name in parts
        )
    if CHARTS in body:
        body += _scripts()
    styles = _font() + "".join(_text(path) for path in (WEB / "player.css", HERE / "report.css"))
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{styles}</style></head>"
        f'<body class="{"alone" if is_player_alone else "report"}">{body}</body></html>'
    )


def _part(bench: Workbench, name: str) -> str:
    try:
        return "".join(map(_block, PARTS[name](bench)))
    except InputError as problem:
        return _block(f"This part could not be made. {problem}")


def _block(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, list):
        return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in block)}</ul>"
    if isinstance(block, PaperTable):
        return as_html(block)
    # With no "<" in it, no name can end the script or open a comment.
    data = to_json(block.show).replace("<", "\\u003c")
    return f'{CHARTS}<script type="application/json">{data}</script></div>'


def _scripts() -> str:
    modules = {
        path.name: _address(_text(path).replace('from "./', 'from "')) for path in WEB.glob("*.js")
    }
    return (
        f'<script type="importmap">{to_json({"imports": modules})}</script>'
        f'<script src="{_address(_text(plotly_script()))}"></script>'
        f'<script type="module">{_text(HERE / "report.js")}</script>'
    )


def _font() -> str:
    """The charts leave room for their labels as the app's font sets them."""
    source = f"url(data:font/woff2;base64,{base64.b64encode(page_font().read_bytes()).decode()})"
    credit = "/* Source Sans, copyright Adobe, under the SIL Open Font License 1.1 */"
    return f'{credit}@font-face{{font-family:"Source Sans";font-weight:200 900;src:{source}}}'


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _address(script: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(script.encode()).decode()}"
