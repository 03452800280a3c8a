"""What helps to read a panel: its legend, and the meaning of its terms."""

import html

from .glossary import terms_in
from .panel import Content, Panel, Spec, tag


def legend_of(figure: Spec) -> list[Spec]:
    """As text, since Plotly's own legend cannot wrap inside a fixed margin."""
    named = (trace for trace in figure["data"] if trace.get("showlegend"))
    return [tag("span", _key(trace), html.unescape(trace["name"])) for trace in named]


def _key(trace: Spec) -> Spec:
    if trace.get("mode") == "lines":
        shape, colour = trace["line"]["dash"], trace["line"]["color"]
    else:
        shape, colour = trace["marker"].get("symbol", "circle"), trace["marker"]["color"]
    return tag("i", class_=f"lp-key lp-{shape}", style=f"color: {colour}")


def terms_of(panel: Panel) -> str:
    """Explains the terms in its heading, axes, legend and caption."""
    parts: list[Content] = [*panel.title]
    if panel.figure:
        parts += [panel.figure["layout"][axis]["title"]["text"] for axis in ("xaxis", "yaxis")]
        parts += legend_of(panel.figure)
    found = terms_in(" | ".join(map(_words, [*parts, panel.caption])))
    return "\n\n".join(map(str, found))


def _words(content: Content) -> str:
    return (
        content if isinstance(content, str) else "".join(map(_words, content.get("children", ())))
    )
