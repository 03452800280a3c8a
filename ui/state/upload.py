"""A file that the visitor has sent."""

from dataclasses import dataclass, field

from data import ReadOptions


@dataclass(eq=False)
class Upload:
    name: str
    raw: bytes
    identity: str
    options: ReadOptions = field(default_factory=ReadOptions)  # while it is not the scene's file
    columns: str = ""  # a fingerprint of their names, once it has been read
    table_megabytes: float = 0.0  # of its table and the arrays made from it, once it has been read

    @property
    def megabytes(self) -> float:
        return len(self.raw) / 1e6 + self.table_megabytes
