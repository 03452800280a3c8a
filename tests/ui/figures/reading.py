"""What a panel shows at a frame, read as the browser reads it."""

import html
import re
from functools import partial

import numpy as np
import pytest


def near(expected, within=1e-4):
    return pytest.approx(np.asarray(expected, float), abs=within, nan_ok=True)


def values(series, frame=-1):
    if not isinstance(series, dict):
        return np.asarray(series, float)
    row = series["frames"][frame].astype(float)
    row = row @ series["basis"] if "basis" in series else row
    if lookup := series["lookup"]:
        inputs = np.linspace(lookup["low"], lookup["high"], len(lookup["values"]))
        return np.interp(row, inputs, lookup["values"])
    return row


def layers(panel, kind):
    return [layer for layer in panel.layers if layer["kind"] == kind]


def limits(panel, axis):
    return panel.figure["layout"][f"{axis}axis"]["range"]


def ticks(panel, axis):
    return [html.unescape(text) for text in panel.figure["layout"][f"{axis}axis"]["ticktext"]]


def trace(panel, start):
    return next(each for each in panel.figure["data"] if each.get("name", "").startswith(start))


def shading(panel, frame=-1):
    """The x and y of each point of the shaded grid, its score, and the score of the boundary."""
    (field,) = layers(panel, "shading")
    nodes = values(field["scores"], frame).reshape(field["down"].shape[1], -1)
    scores = field["down"] @ nodes @ field["across"]
    x, y = np.meshgrid(
        np.linspace(*limits(panel, "x"), field["columns"]),
        np.linspace(*limits(panel, "y"), field["rows"])[::-1],
    )
    return x.ravel(), y.ravel(), scores.ravel(), field["level"]


def _cell(cells, found):
    return format(cells[int(found[1])], ".15g" if found[2] else "")


def hovers(panel):
    """For each drawn row: where it is, and the lines of its hover label."""
    for each in panel.figure["data"]:
        if "row:" in each.get("hovertemplate", ""):
            template = each["hovertemplate"].removesuffix("<extra></extra>")
            for x, y, cells in zip(each["x"], each["y"], each["customdata"], strict=True):
                label = re.sub(r"%{customdata\[(\d)](:.*?)?}", partial(_cell, cells), template)
                yield x, y, dict(html.unescape(line).split(": ") for line in label.split("<br>"))


def line_of(hover):
    return int((hover.get("training row") or hover["test row"]).removeprefix("from line "))


def number(readout, frame=-1):
    return readout["values"][frame if len(readout["values"]) > 1 else 0]


def text(content, frame=-1):
    """Numbers are rounded as they are on screen."""
    if isinstance(content, str):
        return content
    if isinstance(content, list | tuple):
        return "".join(text(part, frame) for part in content)
    if "tag" in content:
        return text(content["children"], frame) + (" " if content["tag"] in ("th", "td") else "")
    digits = content["digits"][frame] if np.ndim(content["digits"]) else content["digits"]
    shape = f".{digits}{'g' if content.get('significant') else 'f'}"
    return format(number(content, frame), f"+{shape}" if content.get("signed") else shape)


def tags(content):
    """Every element in this content, however deep."""
    for part in content:
        if isinstance(part, dict) and "tag" in part:
            yield part
            yield from tags(part["children"])


def table(panel, name, frame=-1, which=0):
    """The header, and each row's label with its numbers."""
    board = [part for part in tags(panel.board) if part["attributes"].get("data-table") == name][
        which
    ]
    head, body = board["children"]
    header = [text(cell).strip() for cell in head["children"][0]["children"]]
    rows = {}
    for row in body["children"]:
        label, *cells = row["children"]
        rows[text(label).strip()] = [number(cell["children"][0], frame) for cell in cells]
    return header, rows


def words(panel):
    """All that can be read on the panel without pointing at it."""
    parts = [text(panel.title), text(panel.board), panel.caption]
    if panel.figure:
        parts += [panel.figure["layout"][axis]["title"]["text"] for axis in ("xaxis", "yaxis")]
        parts += [each["name"] for each in panel.figure["data"] if each.get("showlegend")]
    return " | ".join(parts)


def by_hand(equation, rows):
    """Follows the written equation: each row's log-odds, and whether it is predicted positive."""
    equation = " ".join(equation.replace("−", "-").split())
    total, cut = re.search(r"” = (.*?) ?Predict .* at least (\S+)\.( |$)", equation).group(1, 2)
    rows = rows.copy()
    for name, fill in re.findall(r"A missing (\S+) counts as (\S+)\.(?: |$)", equation):
        rows[name] = rows[name].fillna(float(fill) if rows[name].dtype.kind == "f" else fill)
    z = np.zeros(len(rows))
    for term in re.split(r" (?=[-+] ?\d)(?![^(]*\))", total):
        coefficient, *factors = term.split(" × ")
        product = float(coefficient.replace(" ", ""))
        for factor in factors:
            product = product * _factor(factor, rows, equation)
        z += np.asarray(product)
    return z, z >= float(cut)


def _factor(written, rows, equation):
    if level := re.fullmatch(r"\[(\S+) = any other level but (.*)]", written):
        return ~rows[level[1]].isin([level[2], *re.findall(rf"\[{level[1]} = (.*?)]", equation)])
    if level := re.fullmatch(r"\[(\S+) = (.*)]", written):
        return rows[level[1]] == level[2]
    name, shift, power = re.fullmatch(r"\(?([a-z_\d]+)( . [\d.]+)?\)?([²³⁴⁵⁶]?)", written).groups()
    power = "²³⁴⁵⁶".index(power) + 2 if power else 1
    return (rows[name] + float((shift or "0").replace(" ", ""))) ** power
