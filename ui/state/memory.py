"""What has been worked out for one visitor, so that nothing is worked out twice."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from core import InputError
from data.limits import within_memory

_Result = TypeVar("_Result")


class Memory(dict[str, dict[Hashable, object]]):
    """The latest few results of each kind.

    Streamlit's own caches would replay the progress bar, and hash only a sample of large arrays.
    """

    def __init__(self) -> None:
        self.failures: dict[Hashable, InputError] = {}  # until the page is next drawn

    def remember(
        self, kind: str, key: Hashable, work: Callable[[], _Result], keep: int = 1
    ) -> _Result:
        results = self.setdefault(kind, {})
        if (kind, key) in self.failures:  # several parts of a page ask for the same thing
            raise self.failures[kind, key]
        # Only single steps on `results`: a run that was abandoned may still be finishing its work.
        result = cast(_Result | None, results.pop(key, None))
        if result is None:
            for oldest in list(results)[: max(len(results) + 1 - keep, 0)]:
                results.pop(oldest, None)  # before the work, so that both are never in memory
            try:
                with within_memory():
                    result = work()
            except InputError as error:
                self.failures[kind, key] = error
                raise
        results[key] = result
        return result
