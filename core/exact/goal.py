"""The optimum that a run is heading for. It tells the run when to stop, and how far it got."""

from collections.abc import Iterator

from ..arrays import Floats, Progress
from ..caching import cached_property
from ..objective import Objective, Point
from ..outcome import Outcome
from ..settings import Settings
from ..solvers import FIRTH, NEWTON, SOLVERS
from .firth import firth
from .landscape import Landscape
from .newton import Optimum, follow_to_end
from .optimum import find_optimum

FEW_ROWS = 10_000


class Goal:
    def __init__(self, objective: Objective, settings: Settings, progress: Progress | None) -> None:
        self.landscape = Landscape(objective)
        self.ending: Outcome | None = None  # an exact solver's own reason for stopping
        self._solver, self._tolerance = SOLVERS[settings.solver], settings.tolerance
        self._is_from_zeros, self._progress = settings.start == "zeros", progress

    def solve_from(self, start: Floats) -> Iterator[Point]:
        """The path of an exact solver, which needs no telling when to stop."""
        if solve := self._solver.solve:
            self.ending = yield from solve(self.landscape, start, max(self._tolerance, 1e-9))

    def is_reached(self, point: Point) -> bool:
        if self._solver.solve or self._tolerance == 0:
            return False
        return self.is_near(point, self._best_reachable, self._tolerance)

    def is_near(self, point: Point, optimum: Optimum, distance: float) -> bool:
        """Is every score within `distance` of the optimum's? A flat cost is not enough."""
        best = optimum.point
        if optimum.outcome != Outcome.CONVERGED or point.cost - best.cost > distance**2:
            return False
        return point is best or all(
            rows.distance(point.weights, best.weights) <= distance for rows in self._few_then_all
        )

    @cached_property
    def _few_then_all(self) -> list[Landscape]:
        """A few rows are usually enough to show that a run is not there yet."""
        if self.landscape.count < 4 * FEW_ROWS:
            return [self.landscape]
        return [self.landscape.on_rows(slice(FEW_ROWS)), self.landscape]

    def optimum(self, last: Point) -> Optimum:
        """The best that is known, now that the run has ended at `last`."""
        if self._solver is FIRTH:
            if not (self.ending and self._is_from_zeros):  # far out, its cost has false valleys
                fresh = follow_to_end(firth(self.landscape, 0 * last.weights, 1e-6)).point
                last = last if self.ending and last.cost <= fresh.cost + 1e-9 else fresh
            return Optimum(last, Outcome.CONVERGED)
        if self._solver is NEWTON and self.landscape.is_log_loss and self.ending:
            return Optimum(last, self.ending)
        known = self._best_reachable
        # MSE can have several valleys, and the run may have found a deeper one.
        if known.outcome != Outcome.SEPARATED and last.cost < known.point.cost - 1e-12:
            return find_optimum(self.landscape, last.weights, 1e-3, self._progress)
        return known

    @cached_property
    def _best_reachable(self) -> Optimum:
        """Log-loss goes first even for MSE: it settles separation, and finds the right valley."""
        landscape, progress = self.landscape, self._progress
        if landscape.is_log_loss:
            return find_optimum(landscape, progress=progress)
        likelihood = landscape.but(loss=landscape.objective.log_loss)
        likeliest = find_optimum(likelihood, tolerance=1e-3, progress=progress)
        if likeliest.outcome == Outcome.SEPARATED:
            return likeliest
        return find_optimum(landscape, likeliest.point.weights, 1e-3, progress)
