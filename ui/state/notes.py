"""What the visitor has written about their work. It is plain text."""

from dataclasses import dataclass

LONGEST_TITLE, LONGEST_TEXT = 120, 20_000


@dataclass(frozen=True)
class Notes:
    title: str = ""
    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.title or self.text)
