"""What helps to read a panel: its legend, and the meaning of its terms."""

import html
from collections.abc import Iterable, Iterator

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
    """Explains the terms that do not explain themselves, such as those on the axes."""
    parts: list[Content] = [*panel.title, *panel.board, panel.caption]
    if panel.figure:
        parts += [panel.figure["layout"][axis]["title"]["text"] for axis in ("xaxis", "yaxis")]
        parts += legend_of(panel.figure)
    return "\n\n".join(map(str, terms_in(" | ".join(_plain_texts(parts)))))


def _plain_texts(contents: Iterable[Content]) -> Iterator[str]:
    for content in contents:
        if isinstance(content, str):
            yield content
        elif "tag" in content and "data-explanation" not in content["attributes"]:
            yield from _plain_texts(content["children"])
