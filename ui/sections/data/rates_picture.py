"""A column's picture: a bar for the share of positive cases in each level or range."""

from html import escape

from data.modelling.breakdown import Breakdown, Group
from ui.figures.style import CLASS_COLOURS, short_names, shorten


def rates_picture(name: str, breakdown: Breakdown, positive: str, noun: str) -> str:
    """HTML. `noun` says what is counted."""
    labels = short_names([group.label for group in breakdown.groups], 36)
    headings = (shorten(name, 30), f"Share that is “{shorten(positive, 24)}”", noun)
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    rows = "".join(map(_row, labels, breakdown.groups))
    return f'<table class="lp-rates"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'


def _row(label: str, group: Group) -> str:
    bar = f'<i style="width: {group.rate:.1%}; background: {CLASS_COLOURS[1]}"></i>'
    return (
        f'<tr><th scope="row">{escape(label)}</th>'
        f"<td><div><span>{bar}</span><b>{group.rate:.1%}</b></div></td>"
        f"<td>{group.cases:,}</td></tr>"
    )
