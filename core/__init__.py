"""Logistic regression in NumPy and nothing else.

How a model learns, in ten minutes
    losses.py      the sigmoid, the two costs and their slopes
    objective.py   the cost of a set of weights, and its gradient
    descent.py     the update: w = w - rate * gradient
    training.py    the loop
    softmax.py     the little that changes with three or more classes

Symbols
    X   (n, k)  a row for each case and a column for each weight, with 1s for the intercept
    y   (n,)    the labels, 0 or 1
    w   (k,)    the weights, intercept first
    z   (n,)    the scores, or log-odds: z = X w
    p   (n,)    the probability of label 1: p = sigmoid(z)

`train` and `Model` take the raw columns, with NaN for a missing cell. `prepare/` makes X of them.

The rest
    settings, solvers, rates                    what can be chosen
    history, run, outcome, overshooting         what a run leaves behind
    diagnosis, separation, inspection           why it ended as it did
    model, model_file, equation, odds           using the result
    metrics, curves, report, validation         how good it is
    class_report                                the same, with three or more classes
    baseline                                    how good guessing is
    inference, intervals                        how sure that is
    effects, aliasing, spread                   how the probability changes with a column
    trust/                                      whether its assumptions hold
    exact/                                      Newton's method and its tricks
"""

from .errors import InputError
from .inference import Inference, infer
from .losses import sigmoid
from .model import Model
from .model_file import dump_model, load_model
from .outcome import Outcome
from .prepare.encoding import Column, encode
from .prepare.split import split_rows
from .run import Run
from .settings import Settings
from .training import train
from .validation import best_penalty, cross_validate

__all__ = [
    "Column",
    "Inference",
    "InputError",
    "Model",
    "Outcome",
    "Run",
    "Settings",
    "best_penalty",
    "cross_validate",
    "dump_model",
    "encode",
    "infer",
    "load_model",
    "sigmoid",
    "split_rows",
    "train",
]
