"""A teacher's text as Markdown: emphasis, formulas, lists and paragraphs, and nothing else."""

import re

from ui.safe_text import as_typed

_COMMANDS = re.compile(
    "alpha|beta|gamma|delta|epsilon|eta|theta|lambda|mu|pi|rho|sigma|tau|phi|chi|omega|Delta|Sigma"
    "|frac|sqrt|sum|prod|log|ln|exp|min|max|hat|bar|text|mathrm|mathbf|left|right|cdot|times|pm"
    "|le|leq|ge|geq|ne|neq|approx|mid|in|to|infty|partial|nabla|dots|top|quad|[,;%{}|]"
)
# As in Pandoc, a formula has no space inside its dollar signs and no digit after them.
_PIECE = re.compile(
    r"(?<![\w$\\])(?P<dollars>\$\$?)(?P<formula>[^\s$](?:[^$]*[^\s$\\])?)(?P=dollars)(?![\w$])"
    r"|(?<![\w*])(?P<stars>\*{1,3})(?P<stressed>[^\s*](?:[^*]*[^\s*])?)(?P=stars)(?![\w*])"
    r"|(?<!\S)\$(?P<price>\d[\d.,]*[?!]?)(?!\S)"
)
_ITEM = re.compile(r"\s*([-*]|\d{1,3}\.) +(?=\S)")
# Were a formula ever read as text, these could begin HTML, a link or a directive.
_IN_FORMULA = str.maketrans(
    {"<": r"\lt ", ">": r"\gt ", "[": r"\lbrack ", "]": r"\rbrack ", ":": r"\colon "}
)


def as_paragraphs(text: str) -> str:
    lines: list[str] = []
    for line in text.strip().splitlines():
        item = _ITEM.match(line)
        if lines and lines[-1] and line.strip() and not item:
            lines[-1] += "  "  # Markdown's mark for a line break
        lines.append(f"{item[1]} {as_line(line[item.end() :])}" if item else as_line(line))
    return "\n".join(lines)


def as_line(text: str) -> str:
    text = " ".join(text.split())
    parts, done = [], 0
    for piece in _PIECE.finditer(text):
        if markdown := _allowed(piece):
            parts += [_plain(text[done : piece.start()], follows_piece=done > 0), markdown]
            done = piece.end()
    return "".join([*parts, _plain(text[done:], follows_piece=done > 0)])


def in_bold(markdown: str) -> str:
    """Text that has emphasis of its own keeps that."""
    return markdown if "*" in markdown else f"**{markdown}**"


def _allowed(piece: re.Match[str]) -> str:
    if piece["price"]:
        return rf"\${piece['price']}"
    if piece["stressed"]:
        return piece["stars"] + as_line(piece["stressed"]) + piece["stars"]
    formula = piece["formula"]
    commands = re.findall(r"\\([A-Za-z]+|.?)", formula)
    if re.search(r"(?i)[`@&]|www\.|sqrt\[", formula) or not all(map(_COMMANDS.fullmatch, commands)):
        return ""
    return f"${formula.translate(_IN_FORMULA).strip()}$"


def _plain(text: str, follows_piece: bool) -> str:
    """As typed, with the spaces and punctuation that join it to the pieces beside it."""
    words = text.lstrip(" .,;?!)”") if follows_piece else text
    before = text.removesuffix(words)
    if follows_piece and words.startswith(": "):
        before, words = before + ": ", words[2:]
    middle = words.rstrip(" (“")
    return before + as_typed(middle) + words[len(middle) :]
