"""A paper's table as HTML and as tab-separated text. The HTML needs no style sheet."""

import csv
import io
from html import escape

import pandas as pd

from data.explaining.paper import Line, PaperTable

from .spreadsheet import guarded

RULE = "1px solid"
NUMBER = "text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums"
WORDS = "text-align:left;overflow-wrap:break-word"


def as_html(table: PaperTable) -> str:
    width, top = len(table.headings), f"border-top:{RULE}"
    spans = [
        _cell("th", words, f"text-align:center;{top};border-bottom:{RULE if words else 0}", size)
        for words, size in table.spans
    ]
    rules = f"border-bottom:{RULE}" if spans else f"border-bottom:{RULE};{top}"
    headings = [
        _cell("th", words, f"{NUMBER if place else WORDS};{rules}")
        for place, words in enumerate(table.headings)
    ]
    small = f"{WORDS};font-size:0.88em"
    notes = [
        _cell("td", note, small if place else f"{small};{top};padding-top:5px", width)
        for place, note in enumerate(table.notes)
    ]
    head = [f"<tr>{''.join(cells)}</tr>" for cells in (spans, headings) if cells]
    return (
        '<table class="lp-paper" style="border-collapse:collapse">'
        '<caption style="caption-side:top;text-align:left;font-weight:600;color:inherit;'
        f'padding:0 8px 4px">{escape(table.title)}</caption><thead>{"".join(head)}</thead>'
        f"<tbody>{''.join(_row(line, width) for line in table.lines)}</tbody>"
        f"<tfoot>{''.join(f'<tr>{note}</tr>' for note in notes)}</tfoot></table>"
    )


def _row(line: Line, width: int) -> str:
    style = f"{WORDS};padding-left:{8 + 16 * line.depth}px;font-weight:400"
    label = _cell("th", line.label, style, 1 if line.cells else width, "row")
    return f"<tr>{label}{''.join(_cell('td', text, NUMBER) for text in line.cells)}</tr>"


def _cell(tag: str, text: str, style: str, columns: int = 1, scope: str = "col") -> str:
    more = f' colspan="{columns}"' if columns > 1 else ""
    more += f' scope="{scope}"' if tag == "th" else ""
    return f'<{tag}{more} style="padding:2px 8px;{style}">{escape(text)}</{tag}>'


def for_clipboard(table: PaperTable) -> tuple[str, str]:
    """As text and as HTML. A spreadsheet reads either, so no cell of them may be a formula."""
    title, *labels = _safe([table.title, *(line.label for line in table.lines)])
    lines = [line._replace(label=label) for line, label in zip(table.lines, labels, strict=True)]
    table = table._replace(title=title, lines=lines, notes=_safe(table.notes))
    spans = [text for words, size in table.spans for text in (words, *[""] * (size - 1))]
    rows = [[title], spans, table.headings, *([line.label, *line.cells] for line in lines)]
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerows([*filter(None, rows), *([note] for note in table.notes)])
    return out.getvalue(), as_html(table)


def _safe(texts: list[str]) -> list[str]:
    return guarded(pd.Series([" ".join(text.split()) for text in texts], dtype="str")).tolist()
