"""What Python and the projector in `ui/player/web` share: panels, series, layers and boards."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Indices

Spec = dict[str, Any]
Event = dict[str, Any]  # a click, a drag or a slide, as the projector reports it
Content = str | Spec  # text, an element, or a number that follows the timeline


class Panel(NamedTuple):
    name: str  # a panel keeps its place, and its drawn figure, for as long as it keeps its name
    title: Sequence[Content]
    figure: Spec | None = None
    description: str = ""  # read out in place of the figure
    layers: Sequence[Spec] = ()
    board: Sequence[Content] = ()
    caption: str = ""
    colour_key: Sequence[Content] = ()  # what the shading means
    over: bool = False  # paint the layers over the figure rather than under it
    click: str = ""  # what a click does, if anything
    handles: Sequence[Spec] = ()
    ghost: Spec | None = None  # the outline that follows the handles during a drag


def moving(frames: Floats, basis: Floats | None = None, lookup: Spec | None = None) -> Spec:
    """At each frame: lookup(frames[frame] @ basis)."""
    if basis is not None and len(basis) > len(frames):  # then the product is less to send
        frames, basis = frames @ basis, None
    series = {"frames": _compact(frames), "width": frames.shape[1], "lookup": lookup}
    return series if basis is None else series | {"basis": _compact(basis)}


def bounded(frames: Floats, low: float, high: float) -> Spec:
    """Places in a picture, in half the bytes. One beyond a bound is put at that bound."""
    ends, codes = np.array([low, high], float), np.array([0, np.iinfo(np.uint16).max])
    packed = np.interp(frames, ends, codes).round().astype(np.uint16)
    return {"frames": packed, "width": frames.shape[1], "lookup": lookup_table(codes, ends)}


def lookup_table(inputs: Floats, outputs: Floats) -> Spec:
    """`inputs` are evenly spaced."""
    return {"low": inputs[0], "high": inputs[-1], "values": _compact(outputs)}


def _compact(values: Floats) -> Any:
    return np.clip(values, -1e30, 1e30).astype(np.float32)


def line(x: Floats | Spec, y: Floats | Spec, colour: str = "ink", width: float = 2.5) -> Spec:
    return {"kind": "line", "x": x, "y": y, "colour": colour, "width": width}


def trail(x: Floats, y: Floats, colour: str, width: float = 2.5, dashed: bool = False) -> Spec:
    """One point for each frame. With no width, only the current one shows."""
    return line(x, y, colour, width) | {"kind": "trail", "dashed": dashed}


def readout(values: ArrayLike, digits: int | Indices = 3, **style: bool) -> Spec:
    """A number for each frame, as `digits` may be. `style` may say `significant` or `signed`."""
    return {"values": np.atleast_1d(np.asarray(values, float)), "digits": digits, **style}


def tag(name: str, *children: Content, **attributes: str) -> Spec:
    named = {key.strip("_").replace("_", "-"): value for key, value in attributes.items()}
    return {"tag": name, "attributes": named, "children": children}


def with_notice(panels: list[Panel], sentence: str | None) -> list[Panel]:
    """Says, under the first picture, why the visitor does not see what they asked for."""
    if not sentence:
        return panels
    first, *others = panels
    notice = tag("p", sentence, class_="lp-notice", role="note")
    return [first._replace(board=[*first.board, notice]), *others]


def words_of(content: Content, number: str = "") -> str:
    """Its text, with `number` in place of each number that follows the timeline."""
    if isinstance(content, str):
        return content
    if "tag" not in content:
        return number
    return "".join(words_of(child, number) for child in content["children"])


def swatch(colour: str) -> Spec:
    return tag("span", class_="lp-swatch", style=f"background: {colour}")


def table(name: str, header: Sequence[Content], rows: Iterable[Spec], kind: str = "") -> Spec:
    heads = (tag("th", text, scope="col") if text else tag("td") for text in header)
    parts = tag("thead", tag("tr", *heads)), tag("tbody", *rows)
    return tag("table", *parts, data_table=name, class_=kind)


def row(label: Sequence[Content], cells: Iterable[Content], kind: str = "") -> Spec:
    boxed = (c if isinstance(c, dict) and c.get("tag") == "td" else tag("td", c) for c in cells)
    return tag("tr", tag("th", *label, scope="row"), *boxed, class_=kind)
