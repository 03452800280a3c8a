"""A column's picture: a bar for each level or range, with the classes' shares of its cases."""

from html import escape

from data.modelling.breakdown import Breakdown, Group
from ui.figures.style import class_colour, short_names, shorten


def rates_picture(name: str, breakdown: Breakdown, classes: tuple[str, ...], noun: str) -> str:
    """HTML. `noun` says what is counted."""
    labels = short_names([group.label for group in breakdown.groups], 36)
    if len(classes) == 2:
        about = f"Share that is “{shorten(classes[1], 24)}”"
        bars = [_positive_share(group) for group in breakdown.groups]
    else:
        about = "Each class's share, and the largest"
        names = [f"“{each}”" for each in short_names(classes, 12)]
        bars = [_all_shares(group, names) for group in breakdown.groups]
    head = "".join(f'<th scope="col">{escape(h)}</th>' for h in (shorten(name, 30), about, noun))
    rows = "".join(
        f'<tr><th scope="row">{escape(label)}</th><td>{bar}</td><td>{group.cases:,}</td></tr>'
        for label, bar, group in zip(labels, bars, breakdown.groups, strict=True)
    )
    return f'<table class="lp-rates"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'


def class_key(classes: tuple[str, ...]) -> str:
    """HTML: the colour of each of several classes, in the order of a bar's parts."""
    entries = "".join(
        f'<span><i style="background: {class_colour(code)}"></i>{escape(name)}</span>'
        for code, name in enumerate(short_names(classes, 24))
    )
    return f'<div class="lp-class-key">{entries}</div>'


def _positive_share(group: Group) -> str:
    return f"<div><span>{_part(1, group.shares[1])}</span><b>{group.shares[1]:.1%}</b></div>"


def _all_shares(group: Group, names: list[str]) -> str:
    shares = group.shares
    parts = "".join(_part(code, s, f"{s:.1%} {names[code]}") for code, s in enumerate(shares) if s)
    largest = f"{max(shares):.0%} {names[shares.index(max(shares))]}"
    return f'<div class="lp-several"><span>{parts}</span><b>{escape(largest)}</b></div>'


def _part(code: int, share: float, tip: str = "") -> str:
    style = f"width: {share:.1%}; background: {class_colour(code)}"
    return f'<i style="{style}" title="{escape(tip)}"></i>'
