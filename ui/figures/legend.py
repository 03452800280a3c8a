"""A figure's legend as text. Plotly's own cannot wrap inside a fixed margin."""

import html

from .panel import Spec, tag


def legend_of(figure: Spec) -> list[Spec]:
    named = (trace for trace in figure["data"] if trace.get("showlegend"))
    return [tag("span", _key(trace), html.unescape(trace["name"])) for trace in named]


def _key(trace: Spec) -> Spec:
    if trace.get("mode") == "lines":
        shape, colour = trace["line"]["dash"], trace["line"]["color"]
    else:
        shape, colour = trace["marker"].get("symbol", "circle"), trace["marker"]["color"]
    return tag("i", class_=f"lp-key lp-{shape}", style=f"color: {colour}")
