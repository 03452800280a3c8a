"""What is remembered of a run: every cost, and the weights of enough steps to play it back."""

from .errors import InputError
from .objective import Point
from .settings import Settings

RUNAWAY = 1e100  # a cost beyond this has diverged, and the next one may not fit in a float
EVERY_STEP = 100  # the weights of each step are kept up to here


class History:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.costs: list[float] = []
        self.log_losses: list[float] = []
        self.ran_away = False
        self._frames: dict[int, Point] = {}
        self._next_frame = 0

    def add(self, point: Point) -> None:
        step = len(self.costs)
        if not point.cost < RUNAWAY:
            if step == 0:
                raise InputError("The starting weights are too large for these columns.")
            self.ran_away = True
            return
        self.last = point
        self.costs.append(point.cost)
        self.log_losses.append(point.log_loss)
        if step == self._next_frame:
            self._frames[step] = point
            self._next_frame += 1 + 2 * (step // EVERY_STEP)  # odd, to show both sides of a bounce

    def keeps(self, step: int) -> bool:
        return step in self._frames

    def stay_until(self, step: int) -> None:
        """A solver that has finished, but may not stop early, stays where it is."""
        self._frames = self.frames
        idle = step + 1 - len(self.costs)
        self.costs += [self.last.cost] * idle
        self.log_losses += [self.last.log_loss] * idle

    @property
    def frames(self) -> dict[int, Point]:
        """The points that were kept, by step. The last one always is."""
        return self._frames | {len(self.costs) - 1: self.last}
