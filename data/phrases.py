"""The small pieces that notes and messages are made of."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice

SHOWN = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: object) -> str:
    whole = " ".join(str(text).split())
    return f"“{whole if len(whole) <= 60 else whole[:59] + '…'}”"


def listed(items: Iterable[object], total: int, most: int = SHOWN) -> str:
    """The first few of `total` items: "a, b and c", or "a, b, c, d, e and 12 more"."""
    words = [str(item) for item in islice(items, total if total == most + 1 else most)]
    if total > len(words):
        words.append(f"{total - len(words):,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def named(names: Sequence[object], most: int = SHOWN) -> str:
    return listed(map(quoted, names), len(names), most)


def bulleted(sentences: Iterable[str]) -> str:
    return "\n".join(f"• {sentence}" for sentence in sentences)


def on_lines(lines: Collection[int]) -> str:
    return f"line{'' if len(lines) == 1 else 's'} {listed(lines, len(lines))}"
