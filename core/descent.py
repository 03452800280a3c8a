"""Solvers that see only gradients. Each is a generator that yields the weights after an update."""

from collections.abc import Callable, Iterator

import numpy as np

from .arrays import Floats

Gradient = Callable[[Floats], Floats]

MOMENTUM = 0.9
ADAM_MEMORY, ADAM_SQUARE_MEMORY, ADAM_FLOOR = 0.9, 0.999, 1e-8


def shrink(w: Floats, rate: float | Floats, l1: Floats | None) -> Floats:
    """The L1 penalty's step: move each weight toward zero, and stop there."""
    return w if l1 is None else w - np.clip(w, -rate * l1, rate * l1)


def descent(w: Floats, gradient: Gradient, rate: float, l1: Floats | None) -> Iterator[Floats]:
    while True:
        # w <- w - rate * gradient
        w = shrink(w - rate * gradient(w), rate, l1)
        yield w


def momentum(w: Floats, gradient: Gradient, rate: float, l1: Floats | None) -> Iterator[Floats]:
    previous = w
    while True:
        # w <- w - rate * gradient + 0.9 * (the last move)
        previous, w = w, shrink(w - rate * gradient(w) + MOMENTUM * (w - previous), rate, l1)
        yield w


def adam(w: Floats, gradient: Gradient, rate: float, l1: Floats | None) -> Iterator[Floats]:
    mean = square = np.zeros_like(w)
    updates = 0
    while True:
        slope = gradient(w)
        updates += 1
        mean = ADAM_MEMORY * mean + (1 - ADAM_MEMORY) * slope
        square = ADAM_SQUARE_MEMORY * square + (1 - ADAM_SQUARE_MEMORY) * slope**2
        # w <- w - rate * mean / sqrt(square), with both averages corrected for starting at zero
        own_rate = rate / (np.sqrt(square / (1 - ADAM_SQUARE_MEMORY**updates)) + ADAM_FLOOR)
        w = shrink(w - own_rate * mean / (1 - ADAM_MEMORY**updates), own_rate, l1)
        yield w


UPDATE_RULES = {"descent": descent, "momentum": momentum, "adam": adam}
