"""L-BFGS: the curvature, as far as the last few moves have shown it."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

REMEMBERED = 10


class _Move(NamedTuple):
    of_weights: Floats
    of_gradient: Floats
    product: float


class RecentMoves:
    def __init__(self) -> None:
        self._moves: deque[_Move] = deque(maxlen=REMEMBERED)

    def remember(self, of_weights: Floats, of_gradient: Floats) -> bool:
        """False if the cost did not bend upward along this move, which then tells nothing."""
        product = float(np.vdot(of_weights, of_gradient))
        if product > 0:
            self._moves.append(_Move(of_weights, of_gradient, product))
        return product > 0

    def divide(self, gradient: Floats, guess: Callable[[Floats], Floats]) -> Floats:
        """inverse(curvature) gradient. What the moves do not explain is divided by a guess."""
        shares = []
        for move in reversed(self._moves):
            shares.append(np.vdot(move.of_weights, gradient) / move.product)
            gradient = gradient - shares[-1] * move.of_gradient
        result = guess(gradient)
        if self._moves:  # the last move tells how much too large or small the guess is
            last = self._moves[-1]
            result *= last.product / np.vdot(last.of_gradient, guess(last.of_gradient))
        for move in self._moves:
            back = shares.pop() - np.vdot(move.of_gradient, result) / move.product
            result += back * move.of_weights
        return result
