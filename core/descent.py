"""The update rules. Each sees only the gradient, and yields the weights after every update."""

from collections.abc import Callable, Iterator

import numpy as np

from .arrays import Floats

Gradient = Callable[[Floats], Floats]  # weights in, the gradient at those weights out
UpdateRule = Callable[[Floats, Gradient, float, Floats | None], Iterator[Floats]]

MOMENTUM = 0.9
BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8  # Adam's usual constants


def descent(w: Floats, gradient: Gradient, rate: float, l1: Floats | None) -> Iterator[Floats]:
    while True:
        w = w - rate * gradient(w)
        w = shrink(w, rate, l1)  # does nothing unless there is an L1 penalty
        yield w


def momentum(w: Floats, gradient: Gradient, rate: float, l1: Floats | None) -> Iterator[Floats]:
    last_move = np.zeros_like(w)
    while True:
        before = w
        w = w - rate * gradient(w) + MOMENTUM * last_move
        w = shrink(w, rate, l1)
        last_move = w - before
        yield w


def adam(w: Floats, gradient: Gradient, rate: float, l1: Floats | None) -> Iterator[Floats]:
    mean = mean_square = np.zeros_like(w)
    updates = 0
    while True:
        g = gradient(w)
        updates += 1
        mean = BETA_1 * mean + (1 - BETA_1) * g
        mean_square = BETA_2 * mean_square + (1 - BETA_2) * g**2
        # Both running means start at zero. Dividing by 1 - beta^updates corrects for that.
        own_rate = rate / (np.sqrt(mean_square / (1 - BETA_2**updates)) + EPSILON)
        w = w - own_rate * mean / (1 - BETA_1**updates)
        w = shrink(w, own_rate, l1)
        yield w


def shrink(w: Floats, rate: float | Floats, l1: Floats | None) -> Floats:
    """The L1 penalty's step: move each weight toward zero by rate * l1, but not past zero."""
    if l1 is None:
        return w
    return w - np.clip(w, -rate * l1, rate * l1)
