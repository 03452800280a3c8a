"""A file that the visitor has sent."""

from dataclasses import dataclass, field

from data import ReadOptions


@dataclass(eq=False)
class Upload:
    name: str
    raw: bytes
    identity: str
    options: ReadOptions = field(default_factory=ReadOptions)  # while it is not the scene's file
    megabytes: float = 0.0  # in memory, with its table, once it has been read
